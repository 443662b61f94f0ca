"""Either format of `ejd export`. These loops may run a million times."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count
from operator import itemgetter
from typing import Any

from ejd.core.messages import msg
from ejd.fairness.rollfile import cells
from ejd.fairness.rollfile.layout import Layout
from ejd.fairness.rollfile.outcome import NOT_A_FACE, Reading, RollFileError
from ejd.fairness.rollfile.source import BAD_JSON, Sheet, json_batches
from ejd.fairness.sets import RollSet

MAX_DEVICES = 100

_FIELDS = ("device", "kind", "side", "journal", "number", "face", "count", "draw")
_FACES: dict[object, int] = {key: face for face in range(1, 7) for key in (face, str(face))}
_identity = itemgetter("device", "journal", "number")


def is_export(names: Iterable[str]) -> bool:
    """From its titles, or the keys of its first object."""
    return "taken_back" in names or {"journal", "number", "face"} <= {name.lower() for name in names}


def read_csv(layout: Layout, reading: Reading) -> None:
    _read(layout.rows(reading.left_out), [title.lower() for title in layout.header], reading, set())


def read_json(sheet: Sheet, taken_back: frozenset[object] = frozenset()) -> Reading:
    """`ejd log --by-hand --json` takes a roll back after printing it, so such a file is read twice."""
    reading, found = Reading(), set(taken_back)
    records = chain.from_iterable(zip(count(line, bool(line)), batch) for line, batch in json_batches(sheet))
    _read(records, [], reading, found)
    return reading if found == taken_back else read_json(sheet, frozenset(found))


def _read(
    records: Iterable[tuple[int, Any]], titles: list[str], reading: Reading, taken_back: set[object]
) -> None:
    """A record is a JSON object, or a row under `titles`. A roll that joined exports repeat counts once."""
    fields = itemgetter(*(titles.index(name) if name in titles else name for name in _FIELDS))
    reading.forms.append(msg("an ejd export"))
    seen: dict[object, tuple[array[int], set[int]]] = defaultdict(lambda: (array("i", [-1]), set()))

    @lru_cache(maxsize=1024)
    def place(*labels: object) -> tuple[RollSet, list[int] | None, "array[int]", set[int]]:
        """A roll's set, its side's counts, and its journal's numbers so far: those in order, and the rest."""
        device, kind, side, journal = (_name(x).lower() for x in labels)
        rolls = reading.of(device or None, kind, side)
        if len(reading.all()) > MAX_DEVICES + 1:
            raise RollFileError(msg("it names over {most} devices. Split the file."), most=MAX_DEVICES)
        return rolls, rolls.by_side.get(side), *seen[device, journal]

    for line, roll in records:
        try:
            try:
                device, kind, side, journal, number, cell, edges, draw = fields(roll)
            except (LookupError, TypeError):  # It lacks a field.
                roll = dict(zip(titles, roll, strict=False)) if titles else roll
                if not roll or "taken_back" in roll:  # An empty line gives an empty object.
                    taken_back.update(map(_identity, roll.values()))
                    continue
                device, kind, side, journal, number, cell, edges, draw = map(roll.get, _FIELDS)
            if not (face := _FACES.get(cell) or cells.face_label(str(cell))):
                raise RollFileError(NOT_A_FACE, line, cell=str(cell))
            if taken_back and _identity(roll) in taken_back:
                reading.left_out["taken back"] += 1
                continue
            rolls, button, in_order, others = place(device, kind, side, journal)
            try:
                number, is_sound = int(number), (int(edges) + int(draw)) % 6 + 1 == face
            except (ValueError, TypeError):  # A roll by hand has no count, and a spreadsheet writes 1,024.
                number, is_sound = cells.count(str(number or "none")), True
            if not is_sound:
                rolls.leave_out(_name(journal), number)
                continue
            if number is not None and in_order[-1] < number < 2**31:
                in_order.append(number)
            elif number in others or number == in_order[bisect_left(in_order, number or 0) % len(in_order)]:
                reading.left_out["repeats"] += 1
                continue
            elif number is not None:
                others.add(number)
            rolls.faces.append(face)
            if button:
                button[face - 1] += 1
            if not titles and "question" in roll:
                rolls.add_verdict(face, roll)
        except (ValueError, LookupError, TypeError, ArithmeticError, AttributeError) as error:
            raise RollFileError(BAD_JSON, line) from error


def _name(value: object) -> str:
    return "".join(filter(str.isprintable, str(value or "")[:200])).strip(" '")
