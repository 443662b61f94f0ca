"""Takes every row under one plan. Each number is a roll, goes in the ledger, or stops the reading."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from ejd.fairness.rollfile import cells, problems
from ejd.fairness.rollfile.account import Ledger, Notes
from ejd.fairness.rollfile.body import ROLL_WORDS, trailing_faces
from ejd.fairness.rollfile.cells import RollFileError, Row
from ejd.fairness.rollfile.collector import Collector
from ejd.fairness.rollfile.names import meaning
from ejd.fairness.rollfile.slots import Columns, Plan, is_patterned
from ejd.fairness.rollfile.tokens import NOTATION, Line, Token, is_run, parse

__all__ = ["Walk", "numbering_rows"]

_SHAPE = str.maketrans("123456789", "000000000")
_FACES = bytes.maketrans(b"123456", bytes(range(1, 7)))
_PARTING = b" \t,;+|/"
_PLAIN = {str(face): face for face in range(1, 7)}
_MOST_SHAPES = 5000
_FEW_ROWS = 5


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
        self._later: list[
            tuple[tuple[int, int], int, list[str]]
        ] = []  # rolls that wait for their block's turn
        self._lone_word: Line | None = None

    def read(self, rows: Iterable[Row]) -> None:
        """This loop may run a million times. Rows that differ only in their digits are parsed once."""
        faces = self.collector.plain_set().faces
        simple = not (self._place or self._sides or self._plan.in_blocks)
        bare_list = simple and self._is_list and not self._body.is_prose
        known: dict[object, tuple[list[int], list[Token]]] = {}
        uses: Counter[object] = Counter()
        first_line, set_apart = self._body.first_line, self._numbering
        before = 0
        for line, row in rows:
            is_next, before = line == before + 1, line
            if line < first_line or line in set_apart or self._lone_word or not simple:
                self._take(parse(line, row), is_next)
                continue
            text = "\t".join(row)
            if bare_list:
                if face := _PLAIN.get(text):
                    faces.append(face)
                    continue
                if found := self._bare_faces(text):
                    faces += found
                    continue
            shape = text.translate(_SHAPE)
            key: object = (shape, *NOTATION.findall(text)) if "d0" in shape or "D0" in shape else shape
            if key in known:
                offsets, named = known[key]
                values = [_PLAIN.get(text[offset], 0) for offset in offsets]
                if 0 not in values:
                    faces.extend(values)
                    if named:
                        uses[key] += 1
                    continue
            parsed = parse(line, row)
            taken = self._take(parsed, is_next)
            if taken and len(known) < _MOST_SHAPES and (offsets := _offsets(row, text, taken)):
                known[key] = (offsets, [token for token in parsed.tokens if token.kind != "number"])
        for key, times in uses.items():
            self._pass_named(known[key][1], times)
        for _, face, row in sorted(self._later, key=lambda roll: roll[0]):
            self._add(face, row, "")

    def _bare_faces(self, text: str) -> bytes:
        """The faces of a row that has nothing else; or nothing."""
        digits = text.encode().translate(None, _PARTING)
        if digits.translate(None, b"123456") or (not self._runs and "00" in text.translate(_SHAPE)):
            return b""
        return b"" if "," in text and len(digits) == 2 else digits.translate(_FACES)

    def _take(self, line: Line, is_next: bool) -> list[Token]:
        """Returns the tokens that were rolls, if every row of this shape may be read the same way."""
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

    def _take_rolls(self, line: Line) -> list[Token]:
        if self._lone_word:
            raise problems.not_a_face(self._lone_word.text, self._lone_word.line)
        taken, reusable = [], True
        for slot, token in line.numbers.items():
            if slot in self._taken or (self._plan.open_ended and slot not in self._passed):
                taken.append(token)
                for face in self._faces_of(token, line):
                    if self._plan.in_blocks:
                        self._later.append((slot, face, line.cells))
                    else:
                        self._add(face, line.cells, self._sides.get(slot, ""))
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
        faces = [token for token in line.numbers.values() if self._may_be_faces(token)]
        tail = trailing_faces(line)
        if (
            body.header
            and line.all_words == body.header.all_words
            and len(tail) < 2
            and not faces[len(body.header.numbers) :]
        ):
            self.ledger.add("title", line.text)
        elif summary or (summary is None and not faces):
            self.ledger.add("total", line.text)
        elif line.names_another_die(len(faces)) and faces and not is_above:
            self.ledger.add("other die", line.text)
        elif not faces:
            self._take_words(line, is_above, is_next)
        elif self._is_list and len(tail) > 2 and len(tail) == sum(map(_width, faces)) and line.words:
            self._take_rolls(line)  # a list with a word before it
        elif is_above and self._is_title(line, faces, tail):
            self.ledger.add("title", line.text)
        elif self._asks_to_read(line):
            if self._is_list or body.is_prose:
                for token in faces:
                    for face in self._faces_of(token, line):
                        self._add(face, line.cells, "")
            else:
                self._take_rolls(line)

    def _take_words(self, line: Line, is_above: bool, is_next: bool) -> None:
        """A row with no face in it: a heading, or a roll that went wrong."""
        self._refuse_failed_entry(line)
        if not line.words:
            if line.numbers and self._is_list:
                raise problems.not_a_face(next(iter(line.numbers.values())).text, line.line)
            self.ledger.add("title" if is_above else "empty", line.text if is_above else "")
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
            if cells.is_failed_entry(line.cells[cell]) or (
                in_a_row and self._body.header and line.line > self._header_line
            ):
                raise problems.not_a_face(line.cells[cell], line.line)
        verbs = [word for word in self._body.markers & line.all_words if meaning(word) in ROLL_WORDS]
        if verbs and line.line > self._body.first_line and any(map(cells.label, line.all_words)):
            raise problems.not_a_face(line.text, line.line)

    def _is_title(self, line: Line, faces: list[Token], tail: str) -> bool:
        """Above the rolls, a number that follows a word is part of a title, as in "Die 2"."""
        among_words = all(token.cell in line.words and (token.word or token.start > 0) for token in faces)
        is_set_apart = not self._body.is_prose or bool(self._body.markers)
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

    def _add(self, face: int, row: list[str], side: str) -> None:
        rolls, button = self._place(row) if self._place else (self.collector.plain_set(), side)
        rolls.add(face, button)

    def _pass_named(self, tokens: list[Token], times: int) -> None:
        for token in tokens:
            self.ledger.add(token.kind, token.text, times)


def numbering_rows(lines: Sequence[Line]) -> dict[int, bool]:
    """The lines that number a grid's columns, or list its players. False where rolls could look the same."""
    rows = [
        (line, [cells.face(token.text) or token.text for token in line.numbers.values()]) for line in lines
    ]
    rows = [(line, values) for line, values in rows if len(values) > 2]
    found: dict[int, bool] = {}
    for index, (line, values) in enumerate(rows):
        numbers = [int(value) for value in values if str(value).isdecimal() and len(str(value)) < 9]
        if len(numbers) < len(values) or len(rows) < 2:
            continue
        label = (
            meaning(cells.name(line.words[0][0]))
            if 0 in line.words and len(line.tokens) == len(values)
            else ""
        )
        if numbers == list(range(numbers[0], numbers[0] + len(numbers))) and (
            numbers[-1] > 6 or not numbers[0]
        ):
            if len(numbers) > 4 or not index:
                found[line.line] = True
        elif not index and numbers == list(range(1, len(numbers) + 1)) and values != rows[1][1]:
            has_corner = not cells.at(line.cells, 0) and bool(cells.at(rows[1][0].cells, 0))
            if has_corner or len(numbers) > 3:
                found[line.line] = has_corner or label == "other"
        elif len(rows) <= _FEW_ROWS and len(numbers) > 6:
            rest = [
                value
                for other, values in rows
                if other is not line
                for value in values
                if isinstance(value, int)
            ]
            patterned = line.words and len(set(rest)) > 2 and is_patterned(numbers, rest)
            if label == "other" or patterned:
                found[line.line] = label == "other" and bool(patterned)
    return found


def _width(token: Token) -> int:
    return 1 if cells.face(token.text) else len(token.text)


def _offsets(row: list[str], text: str, taken: list[Token]) -> list[int]:
    """Where the rolls are in the joined row, if each is one plain digit."""
    if len(text) > 500 or any(token.start < 0 or len(token.text) > 1 for token in taken):
        return []
    if not text.isascii() and len(unicodedata.normalize("NFKC", text)) != len(text):
        return []
    offsets = [sum(map(len, row[: token.cell])) + token.cell + token.start for token in taken]
    return offsets if all(text[offset] in _PLAIN for offset in offsets) else []
