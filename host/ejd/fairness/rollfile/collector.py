"""Takes a file's rolls into sets, and reads our own exports. These loops may run a million times."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from functools import lru_cache
from operator import itemgetter
from typing import Any

from ejd.fairness.captions import contradictions
from ejd.fairness.rollfile import cells, problems, text
from ejd.fairness.rollfile.account import Account, Choice, Ledger
from ejd.fairness.rollfile.cells import RollFileError, Row
from ejd.fairness.rollfile.layout import Sample
from ejd.fairness.sets import RollSet, RollSets
from ejd.rules.chart import FACES
from ejd.words import Words, as_typed

MAX_SETS = 100

_PLAIN_FACES: dict[object, int] = {str(face): face for face in FACES}
_SIDE_TITLES = ("side", "button", "ボタン")
_TOO_MANY = Words(
    "it names over {most} devices. Rename or remove that column.",
    "装置が {most} 台を超えています。その列の見出しを変えるか、列を削除してください。",
).fill(most=MAX_SETS)


class _Numbers:
    """Those seen of one journal. Exports joined together hold rolls twice, which would double any bias."""

    def __init__(self) -> None:
        self.rising = array("q", [-1])
        self._others: set[int] = set()

    def add(self, number: int) -> bool:
        """Whether it is new."""
        rising = self.rising
        if number > rising[-1]:
            rising.append(number)
        elif number in self._others or rising[bisect_left(rising, number)] == number:
            return False
        else:
            self._others.add(number)
        return True


class Collector:
    def __init__(self, taken_back: Set[str] = frozenset()) -> None:
        """`taken_back` is what an earlier pass over the same file found."""
        self.taken_back = set(taken_back)
        self._sets = RollSets()
        self._numbers: defaultdict[tuple[str, str], _Numbers] = defaultdict(_Numbers)
        self.ledger = Ledger()
        self._place = lru_cache(maxsize=1024)(self._find_place)

    def plain_set(self) -> RollSet:
        """That of rolls which name no device."""
        return self._sets.of(None, "", "")

    def placer(self, header: list[str]) -> Callable[[list[str]], tuple[RollSet, str]] | None:
        """What gives a row's set and button, if the header has columns for them."""
        titled = Sample(header, []).titled
        columns = [titled("device"), titled("kind"), titled(*_SIDE_TITLES)]
        if columns[0] is None and columns[2] is None:
            return None
        return lambda row: self._place(*("" if at is None else cells.at(row, at) for at in columns), "")[:2]

    def read_list(self, rows: Iterable[Row], header: list[str]) -> None:
        for line, row in rows:
            words = [word for cell in row for word in cells.plain(cell).split()]
            found = [cells.face(word) for word in words]
            if all(found):
                self.plain_set().faces.extend(filter(None, found))
            else:
                self._skip_or_refuse(line, row, words[found.index(None)], header)

    def read_table(self, rows: Iterable[Row], sample: Sample, columns: list[int]) -> None:
        titles = [("device",), ("kind",), ("journal",), ("number",), _SIDE_TITLES, ("count",), ("draw",)]
        # A column that the file lacks reads the empty cell that is added to the end of each row.
        device, kind, journal, number, side, count, draw = (
            -1 if (index := sample.titled(*names)) is None else index for names in titles
        )
        width = max(len(sample.header), *columns) + 1
        place, labels = self._place, itemgetter(device, kind, side, journal)
        places: dict[tuple[str, ...], tuple[RollSet, list[int] | None, _Numbers | None]] = {}
        for line, row in rows:
            row.append("")
            if len(row) < width:
                row += [""] * (width - len(row))
            for column in columns:
                face = _PLAIN_FACES.get(row[column]) or cells.face(row[column])
                if not face or (not row[journal] and _is_total(row[0])):
                    self._skip_or_refuse(line, row, row[column], sample.header)
                    continue
                if (key := labels(row)) not in places:
                    rolls, button, seen = place(*key)
                    places[key] = rolls, rolls.by_side.get(button), seen
                rolls, counts, seen = places[key]
                if seen:
                    try:
                        if (int(row[count]) + int(row[draw])) % 6 + 1 != face:
                            rolls.leave_out(cells.plain(row[journal][:40]), row[number][:20])
                            continue
                    except ValueError:
                        pass  # The file has no count and draw to check it by.
                    digits = row[number]
                    if digits.isdecimal() and len(digits) < 10:
                        if (serial := int(digits)) > seen.rising[-1]:
                            seen.rising.append(serial)
                        elif not seen.add(serial):
                            self.ledger.add("twice")
                            continue
                rolls.faces.append(face)
                if counts:
                    counts[face - 1] += 1

    def read_json(self, objects: Iterable[tuple[int | None, Any]]) -> None:
        place, struck = self._place, frozenset(self.taken_back)
        for line, roll in objects:
            try:
                if "taken_back" in roll:  # `ejd log --by-hand --json` says so after the roll itself.
                    self.taken_back.add(_identity(roll["taken_back"]))
                    continue
                if struck and "journal" in roll and _identity(roll) in struck:
                    self.ledger.add("taken back")
                    continue
                face, get = roll["face"], roll.get
                if (type(face) is not int or not 0 < face < 7) and not (face := cells.face(str(face))):
                    raise problems.not_a_face(str(roll["face"]), line)
                rolls, button, seen = place(get("device"), get("kind"), get("side"), get("journal"))
                if seen:
                    number = get("number")
                    draw, count = get("draw"), get("count")
                    if draw is not None and count is not None and (int(count) + int(draw)) % 6 + 1 != face:
                        rolls.leave_out(cells.plain(str(roll["journal"])[:40]), str(number)[:20])
                        continue
                    if type(number) is int and number > seen.rising[-1]:
                        seen.rising.append(number)
                    elif type(number) is int and not seen.add(number):
                        self.ledger.add("twice")
                        continue
                rolls.faces.append(face)
                if button in rolls.by_side:
                    rolls.by_side[button][face - 1] += 1
                if "question" in roll:
                    rolls.add_verdict(face, roll)
            except (ValueError, LookupError, TypeError, ArithmeticError, AttributeError) as error:
                raise RollFileError(text.BAD_JSON, line) from error
        self.ledger.parts.append(Words("every other key", "他のキー"))

    def account(self, how: Words, choice: Choice) -> Account:
        sets = [rolls for rolls in self._sets.all() if rolls.faces or rolls.contradicted]
        if not any(rolls.faces for rolls in sets):
            if warning := contradictions(sets):
                raise RollFileError(warning)
            if self.ledger.times["other die"]:
                raise problems.another_die(self.ledger.firsts["other die"].strip("'\""))
            raise RollFileError(problems.NO_ROLLS)
        return Account(sets, how, self.ledger, choice)

    def finish(self, how: str) -> tuple[list[RollSet], str]:
        """The sets, and `how` with whatever was left out."""
        account = self.account(as_typed(how), Choice())
        return account.sets, account.in_brief()

    def _find_place(self, *labels: object) -> tuple[RollSet, str, _Numbers | None]:
        """From a roll's device, kind, side and journal: its set, its button and its journal's numbers."""
        device, kind, side, journal = (cells.plain(str(label or "")[:200]).lower() for label in labels)
        button = cells.side(side)
        rolls = self._sets.of("".join(filter(str.isprintable, device)) or None, cells.name(kind), button)
        if len(self._sets.all()) > MAX_SETS:
            raise RollFileError(_TOO_MANY)
        return rolls, button, self._numbers[device, journal] if journal else None

    def _skip_or_refuse(self, line: int, row: list[str], cell: str, header: list[str]) -> None:
        if cells.is_total(row):
            self.ledger.add("total")
        elif not cells.plain(cell):
            self.ledger.add("empty")
        elif cells.name("".join(row)) != cells.name("".join(header)) or not header:
            raise problems.not_a_face(cell, line)


_is_total = lru_cache(maxsize=256)(lambda cell: cell[:1].isalpha() and cells.is_total([cell]))


def _identity(roll: dict[str, Any]) -> str:
    return f"{roll['device']} {roll['journal']} {roll['number']}"
