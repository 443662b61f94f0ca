"""Turns an edit in the chart editor into changes to the chart's file.

Typed text is used for both languages, since its old translation would now be wrong.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any

from ejd.charts.model import RULES, SIDES, Chart, Contest, Table, Unit, other
from ejd.core.errors import EjdError
from ejd.core.fields import FieldError
from ejd.core.messages import msg

__all__ = ["KINDS", "Changes", "added", "blank_rows", "entered", "neighbour", "row_of"]

Changes = dict[str, Any]  # shaped like the file; None removes a key
KINDS = ("left", "right", "contest", "table")
_UNKNOWN = "unknown"
_BLANK_OUTCOME = {"from": _UNKNOWN, "result": _UNKNOWN}

_GONE = msg("That part of the chart is no longer there, so nothing was saved. Look at the chart again.")
_NOT_MORE = msg("This must be more than {margin}, the margin in the row above.")
_NOT_LESS = msg("This must be less than {margin}, the margin in the row below.")


def entered(chart: Chart, place: Sequence[Any], value: Any) -> Changes:
    """`place` is a path of keys and positions, such as ["tables", "weather", "cells", 3]. None clears it."""
    match place:
        case ["title"]:
            return {"title": value, "title_ja": None}
        case ["left" | "right" as side]:
            return {side: {"name": value, "name_ja": None}, "units": _by_side(chart)}
        case ["rules", str(rule)] if rule in RULES:
            return {"rules": {rule: value}}
        case [str(group), str(key), *within]:
            return {group: {key: _in_row(row_of(chart, group, key), within, value)}}
    raise EjdError(_GONE)


def added(chart: Chart, kind: str) -> Changes:
    """One more row of one of the `KINDS`, with nothing entered."""
    taken = {row.key for rows in (chart.units, chart.tables, chart.contests) for row in rows}
    return _blank(kind, next(number for number in count(1) if f"{kind}-{number}" not in taken))


def blank_rows(kinds: Sequence[str]) -> Changes:
    """The contents of a new chart, with one row of each of these `KINDS`."""
    contents: Changes = {}
    for kind in kinds:
        for group, rows in _blank(kind, 1).items():
            contents[group] = contents.get(group, {}) | rows
    return contents


def neighbour(chart: Chart, group: str, key: str, step: int) -> str | None:
    """The key of the row that is drawn `step` places below this one."""
    row = row_of(chart, group, key)
    keys = [
        same.key for same in (chart.units_of(row.side) if isinstance(row, Unit) else getattr(chart, group))
    ]
    place = keys.index(key) + step
    return keys[place] if 0 <= place < len(keys) else None


def _blank(kind: str, number: int) -> Changes:
    row: Changes
    if kind in SIDES:
        row = {"side": kind, "name": f"Unit {number}", "name_ja": f"部隊{number}", "unnamed": True}
    elif kind == "table":
        row = {"name": f"Table {number}", "name_ja": f"表{number}", "cells": [""] * 6}
    elif kind == "contest":
        suffix = f" {number}" if number > 1 else ""
        row = {"name": f"Combat{suffix}", "name_ja": f"戦闘{suffix}", "compare": _UNKNOWN}
        row |= {"left_bonus": _UNKNOWN, "right_bonus": _UNKNOWN, "outcomes": [_BLANK_OUTCOME]}
    else:
        raise EjdError(_GONE)
    return {"units" if kind in SIDES else f"{kind}s": {f"{kind}-{number}": row}}


def _by_side(chart: Chart) -> Changes:
    """Rewrite each unit's side as left or right, since a file may give it by the army's old name."""
    return {unit.key: {"side": unit.side} for unit in chart.units}


def row_of(chart: Chart, group: str, key: str) -> Unit | Table | Contest:
    rows: dict[str, Sequence[Unit | Table | Contest]]
    rows = {"units": chart.units, "tables": chart.tables, "contests": chart.contests}
    for row in rows.get(group, ()):
        if row.key == key:
            return row
    raise EjdError(_GONE)


def _in_row(row: Unit | Table | Contest, within: Sequence[Any], value: Any) -> Changes:
    match row, within:
        case _, ["name"]:
            return {"name": value, "name_ja": None, "unnamed": None}
        case Unit(), ["white" | "yellow" as colour]:
            return {colour: value}
        case Table() as table, ["cells", int(lamp)] if 0 <= lamp < 6:
            return _cell(table, lamp, value or "")
        case Contest(), ["compare"]:
            return {"compare": _or_unknown(value)}
        case Contest() as contest, ["left_bonus" | "right_bonus" as key, int(lamp)] if 0 <= lamp < 6:
            return _bonus(contest, key, lamp, value)
        case Contest() as contest, ["outcomes", int(place), *field] if 0 <= place <= len(contest.outcomes):
            return {"outcomes": _outcomes(contest, place, field, value)}
    raise EjdError(_GONE)


def _cell(table: Table, lamp: int, text: Any) -> Changes:
    """Set a cell. If another cell has the same text, that cell's translation is reused."""
    pairs = list(zip(table.cells, table.cells_ja or table.cells, strict=True))
    pairs = [("", "") if at in table.blank else pair for at, pair in enumerate(pairs)]
    pairs[lamp] = next((pair for at, pair in enumerate(pairs) if at != lamp and text in pair), (text, text))
    cells, cells_ja = (list(texts) for texts in zip(*pairs, strict=True))
    return {"cells": cells, "cells_ja": None if cells_ja == cells else cells_ja}


def _bonus(contest: Contest, key: str, lamp: int, value: Any) -> Changes:
    """Set a bonus. If the other side's bonus for that lamp is unknown, it becomes 0."""
    side = SIDES[key == "right_bonus"]
    bonuses = {each: list(contest.bonus(each)) for each in SIDES}
    bonuses[side][lamp] = value
    if value and bonuses[other(side)][lamp] is None:
        bonuses[other(side)][lamp] = 0
    return {f"{each}_bonus": [_or_unknown(bonus) for bonus in bonuses[each]] for each in SIDES}


def _outcomes(contest: Contest, place: int, field: Sequence[Any], value: Any) -> list[Changes]:
    """Edit an outcome. An index one past the end adds a new one, and so does the field "above"."""
    outcomes = [
        {
            "from": _or_unknown(outcome.start),
            "result": _or_unknown(outcome.result),
            "result_ja": outcome.result_ja,
        }
        for outcome in contest.outcomes
    ]
    if place == len(outcomes):
        outcomes.append(dict(_BLANK_OUTCOME))
    match field:
        case [] if value is None:
            del outcomes[place]
        case ["above"]:
            outcomes.insert(place, dict(_BLANK_OUTCOME))
        case ["from"]:
            _check_order(contest, place, value)
            outcomes[place]["from"] = _or_unknown(value)
        case ["result"]:
            outcomes[place] |= {"result": _or_unknown(value), "result_ja": None}
        case _:
            raise EjdError(_GONE)
    return outcomes


def _check_order(contest: Contest, place: int, margin: Any) -> None:
    """The reader would blame the later of two rows, which may not be the one that was typed in."""
    if not isinstance(margin, int | float):
        return
    where = ("contests", contest.key, "outcomes", place, "from")
    above = [outcome.start for outcome in contest.outcomes[:place] if outcome.start]
    below = [outcome.start for outcome in contest.outcomes[place + 1 :] if outcome.start]
    if above and margin <= above[-1]:
        raise FieldError(_NOT_MORE.fill(margin=above[-1]), *where)
    if below and margin >= below[0]:
        raise FieldError(_NOT_LESS.fill(margin=below[0]), *where)


def _or_unknown(value: Any) -> Any:
    return _UNKNOWN if value is None else value
