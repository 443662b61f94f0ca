"""Either format of `ejd export`. These loops may run a million times."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from typing import Any

from ejd.fairness.rollfile import cells, messages
from ejd.fairness.rollfile.layout import Layout
from ejd.fairness.rollfile.outcome import Reading, RollFileError
from ejd.fairness.rollfile.source import Sheet, json_objects
from ejd.fairness.rollfile.tables import skip_or_refuse
from ejd.fairness.sets import RollSet, RollSets

MAX_DEVICES = 100

_IDENTITY = ("device", "journal", "number")


class _Numbers:
    """Those seen of one journal. Exports joined together hold rolls twice, which would double any bias."""

    def __init__(self) -> None:
        self.rising = array("i", [-1])
        self._others: set[int] = set()

    def is_repeat(self, number: int) -> bool:
        """For a number that cannot be added to `rising`."""
        at = bisect_left(self.rising, number)
        if number in self._others or number in self.rising[at : at + 1]:
            return True
        self._others.add(number)
        return False


class _Export:
    def __init__(self) -> None:
        self.reading = Reading([], messages.AN_EXPORT)
        self.place = lru_cache(maxsize=1024)(self._place)
        self._sets = RollSets()
        self._numbers: defaultdict[tuple[str, str], _Numbers] = defaultdict(_Numbers)

    def _place(self, *labels: object) -> tuple[RollSet, list[int] | None, _Numbers]:
        """From a roll's device, kind, side and journal: its set, its side's counts, and the numbers seen."""
        device, kind, side, journal = (
            cells.printable(str(label or ""), 200).strip(" '").lower() for label in labels
        )
        rolls = self._sets.of(device or None, kind, side)
        self.reading.sets = self._sets.all()
        if len(self.reading.sets) > MAX_DEVICES:
            raise RollFileError(messages.TOO_MANY_DEVICES.fill(most=MAX_DEVICES))
        return rolls, rolls.by_side.get(side), self._numbers[device, journal]


def is_export(names: list[str]) -> bool:
    """From its titles, or the keys of its first object."""
    return "taken_back" in names or {"journal", "number", "face"} <= {name.lower() for name in names}


def read_csv(layout: Layout) -> Reading:
    export = _Export()
    place, reading, plain_faces = export.place, export.reading, cells.FACES
    # A column that the file lacks reads the empty cell that is added to each row.
    at = defaultdict(lambda: -1, {title.lower(): index for index, title in enumerate(layout.header)})
    labels = itemgetter(at["device"], at["kind"], at["side"], at["journal"])
    face_at, journal, number, count, draw = itemgetter("face", "journal", "number", "count", "draw")(at)
    width = len(layout.header)
    for line, row in layout.rows():
        row.append("")
        if len(row) <= width:
            row += [""] * width
        face = plain_faces.get(row[face_at]) or cells.face(row[face_at])
        if not face:
            skip_or_refuse(layout, reading, line, row, face_at)
            continue
        if not row[journal] and cells.label(row).startswith("total"):
            reading.left_out[messages.TOTALS] += 1
            continue
        rolls, button, seen = place(*labels(row))
        try:
            if (int(row[count]) + int(row[draw])) % 6 + 1 != face:
                rolls.leave_out(cells.printable(row[journal], 40), cells.printable(row[number], 20))
                continue
        except ValueError:
            pass  # A roll entered by hand has no count and draw.
        digits = row[number]
        if digits.isdecimal() and len(digits) < 10:
            if (serial := int(digits)) > seen.rising[-1]:
                seen.rising.append(serial)
            elif seen.is_repeat(serial):
                reading.left_out[messages.REPEATS] += 1
                continue
        rolls.faces.append(face)
        if button:
            button[face - 1] += 1
    return reading


def read_json(sheet: Sheet) -> Reading:
    """`ejd log --by-hand --json` takes a roll back after printing it, so such a file is read twice."""
    taken_back: set[str] = set()
    reading = _read_objects(json_objects(sheet), taken_back)
    return _read_objects(json_objects(sheet), taken_back) if taken_back else reading


def _read_objects(objects: Iterator[tuple[int, Any]], taken_back: set[str]) -> Reading:
    export = _Export()
    place, reading = export.place, export.reading
    for line, roll in objects:
        try:
            if "taken_back" in roll:
                taken_back.add(_identity(roll["taken_back"]))
                continue
            if taken_back and _identity(roll) in taken_back:
                reading.left_out[messages.TAKEN_BACK] += 1
                continue
            face, get = roll["face"], roll.get
            if (type(face) is not int or not 0 < face < 7) and not (face := cells.face(str(face))):
                raise RollFileError(messages.NOT_A_FACE.fill(cell=cells.quoted(str(roll["face"]))), line)
            rolls, button, seen = place(get("device"), get("kind"), get("side"), get("journal"))
            number, count, draw = get("number"), get("count"), get("draw")
            if count is not None and draw is not None and (int(count) + int(draw)) % 6 + 1 != face:
                rolls.leave_out(cells.printable(str(get("journal")), 40), cells.printable(str(number), 20))
                continue
            if type(number) is int and seen.rising[-1] < number < 2**31:
                seen.rising.append(number)
            elif type(number) is int and seen.is_repeat(number):
                reading.left_out[messages.REPEATS] += 1
                continue
            rolls.faces.append(face)
            if button:
                button[face - 1] += 1
            if "question" in roll:
                rolls.add_verdict(face, roll)
        except (ValueError, LookupError, TypeError, ArithmeticError, AttributeError) as error:
            raise RollFileError(messages.BAD_JSON, line) from error
    return reading


def _identity(roll: dict[str, Any]) -> str:
    return " ".join(str(roll[key]) for key in _IDENTITY)
