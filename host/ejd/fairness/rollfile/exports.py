"""Either format of `ejd export`. These loops may run a million times."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain, count
from operator import itemgetter
from typing import Any

from ejd.fairness.rollfile import cells, messages
from ejd.fairness.rollfile.layout import Layout
from ejd.fairness.rollfile.outcome import Reading, RollFileError
from ejd.fairness.rollfile.source import Sheet, json_batches
from ejd.fairness.sets import RollSet, RollSets

MAX_DEVICES = 100

_FIELDS = ("device", "kind", "side", "journal", "number", "face", "count", "draw")
_FACES: dict[object, int] = {key: face for text, face in cells.FACES.items() for key in (text, face)}
_identity = itemgetter("device", "journal", "number")


def is_export(names: Iterable[str]) -> bool:
    """From its titles, or the keys of its first object."""
    return "taken_back" in names or {"journal", "number", "face"} <= {name.lower() for name in names}


def read_csv(layout: Layout) -> Reading:
    # A column that the file lacks reads the last of the empty cells that are added to each row.
    titles, padding = {title.lower(): at for at, title in enumerate(layout.header)}, [""] * len(layout.header)
    rows = ((line, row + padding) for line, row in layout.rows())
    return _read(rows, itemgetter(*(titles.get(name, -1) for name in _FIELDS)), set())


def read_json(sheet: Sheet) -> Reading:
    """`ejd log --by-hand --json` takes a roll back after printing it, so such a file is read twice."""
    taken_back: set[object] = set()

    def read() -> Reading:
        batches = (zip(count(line, bool(line)), batch) for line, batch in json_batches(sheet))
        return _read(chain.from_iterable(batches), itemgetter(*_FIELDS), taken_back)

    reading = read()
    return read() if taken_back else reading


def _read(
    records: Iterable[tuple[int, Any]], fields: Callable[[Any], Any], taken_back: set[object]
) -> Reading:
    """A record is a row or a JSON object. Joined exports hold rolls twice, which would double any bias."""
    reading, sets = Reading([], messages.AN_EXPORT), RollSets()
    seen: dict[object, tuple[array[int], set[int]]] = defaultdict(lambda: (array("i", [-1]), set()))

    @lru_cache(maxsize=1024)
    def place(*labels: object) -> tuple[RollSet, list[int] | None, "array[int]", set[int]]:
        """A roll's set, its side's counts, and its journal's numbers so far: those in order, and the rest."""
        device, kind, side, journal = (cells.printable(str(x or ""), 200).strip(" '").lower() for x in labels)
        rolls = sets.of(device or None, kind, side)
        reading.sets = sets.all()
        if len(reading.sets) > MAX_DEVICES:
            raise RollFileError(messages.TOO_MANY_DEVICES.fill(most=MAX_DEVICES))
        return rolls, rolls.by_side.get(side), *seen[device, journal]

    for line, roll in records:
        try:
            try:
                device, kind, side, journal, number, cell, edges, draw = fields(roll)
            except KeyError:
                if "taken_back" in roll:
                    taken_back.add(_identity(roll["taken_back"]))
                    continue
                device, kind, side, journal, number, cell, edges, draw = map(roll.get, _FIELDS)
            if not journal and type(roll) is list and cells.label(roll) in ("total", "extreme"):
                continue
            if not (face := _FACES.get(cell) or cells.face(str(cell))):
                if cell in ("", "face"):  # an empty row, or the header again
                    continue
                raise RollFileError(messages.NOT_A_FACE.fill(cell=cells.quoted(str(cell))), line)
            if taken_back and _identity(roll) in taken_back:
                reading.left_out[messages.TAKEN_BACK] += 1
                continue
            rolls, button, in_order, others = place(device, kind, side, journal)
            try:
                is_sound = (int(edges) + int(draw)) % 6 + 1 == face
            except (ValueError, TypeError):
                is_sound = True  # A roll entered by hand has no count and draw.
            if not is_sound:
                rolls.leave_out(cells.printable(str(journal), 40), cells.printable(str(number), 20))
                continue
            if type(number) is int or (number and number.isdecimal()):
                if in_order[-1] < (number := int(number)) < 2**31:
                    in_order.append(number)
                elif number in others or number == in_order[bisect_left(in_order, number) % len(in_order)]:
                    reading.left_out[messages.REPEATS] += 1
                    continue
                else:
                    others.add(number)
            rolls.faces.append(face)
            if button:
                button[face - 1] += 1
            if type(roll) is dict and "question" in roll:
                rolls.add_verdict(face, roll)
        except (ValueError, LookupError, TypeError, ArithmeticError, AttributeError) as error:
            raise RollFileError(messages.BAD_JSON, line) from error
    return reading
