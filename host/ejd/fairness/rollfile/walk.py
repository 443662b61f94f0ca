"""Takes every row under one plan. Each number is a roll, goes in the ledger, or stops the reading."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ejd.fairness.rollfile import cells, problems
from ejd.fairness.rollfile.account import Ledger, Notes
from ejd.fairness.rollfile.body import ROLL_WORDS, trailing_faces
from ejd.fairness.rollfile.cells import RollFileError, Row
from ejd.fairness.rollfile.collector import Collector
from ejd.fairness.rollfile.layout import Sample
from ejd.fairness.rollfile.names import meaning
from ejd.fairness.rollfile.slots import Columns, Plan
from ejd.fairness.rollfile.tokens import Line, Slot, Token, is_run, normalized, parse
from ejd.fairness.sets import RollSet

__all__ = ["Walk"]

_SHAPE = bytes.maketrans(b"123456789D", b"000000000d")
_D = ord("d")
_DIE = re.compile(rb"\d*[dD]\d+")
_FACES = bytes.maketrans(b"123456", bytes(range(1, 7)))
_PARTING = b" \t,;+|/"
_PLAIN = {str(face): face for face in range(1, 7)}
_MOST_SHAPES = 5000
_MOST_SPOTS = 200

_Spot = tuple[int, bytearray, list[int] | None]  # a roll's offset, its set's faces, and its button's counts


@dataclass(slots=True)
class _Shape:
    """How to read any row that differs only in its digits from one that has been parsed."""

    spots: list[_Spot]
    named: list[Token]
    uses: int = 0

    def take(self, text: bytes) -> bool:
        """False, with nothing taken, if one of its digits is not a face."""
        if len(self.spots) > 1 and not all(48 < text[spot[0]] < 55 for spot in self.spots):
            return False
        for offset, faces, counts in self.spots:
            if not 0 < (face := text[offset] - 48) < 7:
                return False
            faces.append(face)
            if counts:
                counts[face - 1] += 1
        self.uses += 1
        return True


class Walk:
    def __init__(self, columns: Columns, plan: Plan, notes: Notes | None, numbering: dict[int, bool]) -> None:
        """`numbering` is from `numbering_rows`."""
        body = columns.body
        self.collector = Collector()
        self.ledger: Ledger = self.collector.ledger
        self.unsure: Line | None = None  # the first row that may or may not hold rolls
        self._body, self._plan, self._notes, self._runs = body, plan, notes, columns.runs
        self._numbering = numbering
        self._taken = {column.slot: column for column in plan.taken}
        self._taken_cells = {cell for cell, _ in self._taken}
        self._passed = {column.slot for column in plan.passed}
        self._is_list = plan.open_ended and not plan.passed
        self._header_line = body.header.line if body.header else -2
        self._place = self.collector.placer(body.header.cells if body.header else [])
        self._sides = {slot: cells.side(column.title) for slot, column in self._taken.items()}
        if len(plan.taken) < 2 or not {"left", "right"} & set(self._sides.values()):
            self._sides = {}
        # Each block's rolls wait their turn. A table that names devices or buttons is read row by row.
        self._blocks = {slot: RollSet("file") for slot in self._taken if plan.in_blocks and not self._place}
        self._lone_word: Line | None = None

    def read(self, rows: Iterable[Row]) -> None:
        """This loop may run a million times. Rows that differ only in their digits are parsed once."""
        plain, body, set_apart = self.collector.plain_set(), self._body, self._numbering
        faces, first_line = plain.faces, body.first_line
        is_bare = self._is_list and not (body.is_prose or self._place or self._sides or self._blocks)
        device = Sample(body.header.cells if body.header else [], []).titled("device")
        column, width = self._plain_column()
        shapes: dict[object, _Shape] = {}
        before = 0
        for line, row in rows:
            previous, before = before, line
            if line < first_line or line in set_apart or self._lone_word:
                self._take(parse(line, row), line == previous + 1)
                continue
            if (
                len(row) == width
                and row[column] in _PLAIN
                and (width == 1 or (row[0] and "".join(row).isdecimal()))
            ):
                faces.append(_PLAIN[row[column]])
                continue
            text = "\t".join(row).encode()
            if is_bare and (found := self._bare_faces(text)):
                faces += found
                continue
            key: Any = text.translate(_SHAPE)
            if device is not None or (_D in key and b"d0" in key):
                key = (key, device is not None and cells.at(row, device), *_DIE.findall(text))
            if (shape := shapes.get(key)) and shape.take(text):
                continue
            parsed = parse(line, row)
            taken = self._take(parsed, line == previous + 1)
            if not shape and len(shapes) < _MOST_SHAPES and (spots := self._spots(parsed, taken)):
                shapes[key] = _Shape(spots, [token for token in parsed.tokens if token.kind != "number"])
        for shape in shapes.values():
            self._pass_named(shape.named, shape.uses)
        for block in self._blocks.values():
            faces += block.faces

    def _plain_column(self) -> tuple[int, int]:
        """The column of faces, and the width, of the rows that need no parsing if they are all digits."""
        if self._body.is_prose or self._place:
            return 0, 0
        if self._is_list and not (self._sides or self._blocks):
            return 0, 1
        slots = sorted([*self._taken, *self._passed])
        is_plain = len(self._taken) == 1 and slots == [(cell, 0) for cell in range(len(slots))]
        return min(self._taken_cells), len(slots) if is_plain else 0

    def _bare_faces(self, text: bytes) -> bytes:
        """The faces of a row that has nothing else; or nothing."""
        digits = text.translate(None, _PARTING)
        if digits.translate(None, b"123456") or (not self._runs and b"00" in text.translate(_SHAPE)):
            return b""
        return b"" if len(digits) == 2 and b"," in text else digits.translate(_FACES)

    def _spots(self, line: Line, taken: list[Slot]) -> list[_Spot]:
        """Where the rolls are in the row's bytes, and where they go; nothing unless each is a plain digit."""
        spots = []
        for slot in taken if len(taken) <= _MOST_SPOTS else ():
            token = line.numbers[slot]
            cell = line.cells[token.cell]
            if (
                token.start < 0
                or token.text not in _PLAIN
                or cell[token.start : token.start + 1] != token.text
            ):
                return []
            if len(normalized(cell)) != len(cell):
                return []
            start = "\t".join([*line.cells[: token.cell], cell[: token.start]])
            rolls, side = self._target(slot, line)
            spots.append((len(start.encode()), rolls.faces, rolls.by_side.get(side)))
        return spots

    def _take(self, line: Line, is_next: bool) -> list[Slot]:
        """Returns the slots that were rolls, if every row of this shape may be read the same way."""
        body = self._body
        if line.line == self._header_line:
            if len(line.words) == 1:
                self.ledger.add("title", line.text)
            return []
        if line.line in self._numbering:
            if self._numbering[line.line]:
                self.ledger.add("heading", line.text)
            elif self._asks_to_read(line):
                self._take_rolls(line)
        elif line.line < self._header_line and len(trailing_faces(line)) < 3:
            self.ledger.add("title", line.text)
        elif not (line.numbers and body.is_usual(line)):
            self._take_unusual(line, is_next)
        elif line.names_another_die(len(line.numbers)):
            self.ledger.add("other die", line.text)
        else:
            return self._take_rolls(line)
        return []

    def _take_rolls(self, line: Line) -> list[Slot]:
        if self._lone_word:
            raise problems.not_a_face(self._lone_word.text, self._lone_word.line)
        taken, reusable = [], True
        for slot, token in line.numbers.items():
            if slot in self._taken or (self._plan.open_ended and slot not in self._passed):
                taken.append(slot)
                self._add(slot, line)
            elif slot not in self._passed and not self._has_own_title(slot[0]):
                if cells.face(token.text):
                    raise problems.stray_number(token.text, line.line)
                self.ledger.add("name", token.text)
                reusable = False
        if not taken:
            # Among words, a number is known only by its place in the row.
            for (cell, _), token in line.numbers.items():
                if cell in self._taken_cells and line.words and cells.face(token.text):
                    raise problems.stray_number(token.text, line.line)
            self._refuse_failed_entry(line)
            self.ledger.add("empty")
        self._pass_named([token for token in line.tokens if token.kind != "number"], 1)
        return taken if reusable else []

    def _take_unusual(self, line: Line, is_next: bool) -> None:
        body, is_above = self._body, line.line < self._body.first_line
        summary = body.is_summary(line)
        # The cells that number a row, or name its player, are no more likely to be rolls in an odd row.
        elsewhere = body.numeric - self._taken_cells - set(line.words)
        faces = {
            slot: token
            for slot, token in line.numbers.items()
            if self._may_be_faces(token) and token.cell not in elsewhere
        }
        if not summary:
            self._refuse_failed_entry(line)
        tail = trailing_faces(line)
        if (
            body.header
            and line.all_words == body.header.all_words
            and len(tail) < 2
            and len(faces) <= len(body.header.numbers)
        ):
            self.ledger.add("title", line.text)
        elif summary or (summary is None and not faces):
            self.ledger.add("total", line.text)
        elif line.names_another_die(len(faces)) and faces and not is_above:
            self.ledger.add("other die", line.text)
        elif not faces:
            self._take_words(line, is_above, is_next)
        elif self._is_list and len(tail) > 2 and len(tail) == sum(map(_width, faces.values())) and line.words:
            self._take_rolls(line)  # a list with a word before it
        elif is_above and self._is_title(line, list(faces.values()), tail):
            self.ledger.add("title", line.text)
        elif self._asks_to_read(line):
            if self._is_list or body.is_prose:
                for slot in faces:
                    self._add(slot, line)
            else:
                self._take_rolls(line)

    def _take_words(self, line: Line, is_above: bool, is_next: bool) -> None:
        """A row with no face in it: a heading, or a roll that went wrong."""
        if not line.words:
            if line.numbers and self._is_list:
                raise problems.not_a_face(next(iter(line.numbers.values())).text, line.line)
            kind = "title" if is_above else "total" if line.numbers else "empty"
            self.ledger.add(kind, "" if kind == "empty" else line.text)
            return
        # A word between single rolls stands for one, unless a gap or a colon makes it a heading.
        single = len(self._taken) == 1 and self._is_list and not (self._runs or self._body.is_prose)
        if single and is_next and not is_above and line.text.isalpha():
            self._lone_word = line
        self.ledger.add("title" if is_above else "note", line.text)

    def _refuse_failed_entry(self, line: Line) -> None:
        """Where the other columns are as usual, a word in the place of a face is not a heading."""
        others = self._body.numeric - self._taken_cells
        in_a_row = any(token.cell in others and token.cell not in line.words for token in line.tokens)
        in_a_row |= any(token.kind == "label" for token in line.tokens)
        for cell in self._taken_cells & self._body.numeric & set(line.words):
            in_its_place = in_a_row and self._body.header and line.line > self._header_line
            if cells.is_failed_entry(line.cells[cell]) or (in_its_place and (cell, 0) not in line.numbers):
                raise problems.not_a_face(line.cells[cell], line.line)
        verbs = [word for word in self._body.markers & line.all_words if meaning(word) in ROLL_WORDS]
        if (
            verbs
            and not line.numbers
            and line.line > self._body.first_line
            and any(map(cells.label, line.all_words))
        ):
            raise problems.not_a_face(line.text, line.line)

    def _is_title(self, line: Line, faces: list[Token], tail: str) -> bool:
        """Above the rolls, a number that follows a word is part of a title, as in "Die 2"."""
        among_words = all(token.cell in line.words and (token.word or token.start > 0) for token in faces)
        is_set_apart = not self._body.is_prose or bool(self._body.markers)
        is_set_apart &= not (self._body.header and len(self._body.header.words) > 1)
        return among_words and is_set_apart and (len(tail) < 2 or line.text.endswith("1-6"))

    def _asks_to_read(self, line: Line) -> bool:
        """For a row whose faces may or may not be rolls. Only the user can say."""
        self.unsure = self.unsure or line
        if self._notes != "read":
            self.ledger.add("note", line.text)
        return self._notes == "read"

    def _has_own_title(self, cell: int) -> bool:
        return cell not in self._taken_cells and bool(self._body.title(cell))

    def _may_be_faces(self, token: Token) -> bool:
        return bool(cells.face(token.text) or (is_run(token.text) and self._runs and len(token.text) > 4))

    def _faces_of(self, token: Token, line: Line) -> Sequence[int]:
        if face := cells.face(token.text):
            return [face]
        if self._runs and is_run(token.text):
            return token.text.encode().translate(_FACES)
        raise self._not_a_face(token, line)

    def _not_a_face(self, token: Token, line: Line) -> RollFileError:
        numbers = [number for column in self._plan.taken for number in column.integers]
        high = sum(6 < number <= 100 for number in numbers)
        return problems.not_a_face(token.text, line.line, many=high > 2 and 8 * high > len(numbers))

    def _add(self, slot: Slot, line: Line) -> None:
        rolls, side = self._target(slot, line)
        for face in self._faces_of(line.numbers[slot], line):
            rolls.add(face, side)

    def _target(self, slot: Slot, line: Line) -> tuple[RollSet, str]:
        if self._place:
            return self._place(line.cells)
        return self._blocks.get(slot) or self.collector.plain_set(), self._sides.get(slot, "")

    def _pass_named(self, tokens: list[Token], times: int) -> None:
        for token in tokens:
            self.ledger.add(token.kind, token.text, times)


def _width(token: Token) -> int:
    return 1 if cells.face(token.text) else len(token.text)
