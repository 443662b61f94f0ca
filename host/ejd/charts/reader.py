"""Parses a chart file. Each error gives its line and cause."""

from ejd.charts import errors
from ejd.charts.contest_reader import read_contest
from ejd.charts.fields import MAX_NAME, ChartField
from ejd.charts.lenient_toml import located, parse_toml, strict_toml
from ejd.charts.model import RULES, SIDES, Chart, Force, Side, Table, Unit, fold
from ejd.core.fields import FieldError

__all__ = ["FORMAT", "MAX_NAME", "MAX_ROWS", "MAX_SOURCE", "NEWEST_FORMAT", "format_needed", "parse_chart"]

FORMAT = 1  # of a chart that uses nothing newer
NEWEST_FORMAT = 2
MAX_ROWS = 24  # units on a side, tables, and contests
MAX_SOURCE = 2000

_CHART_KEYS = (
    "format", "title", "title_ja", "source", "bar_range", "left", "right", "rules", "units", "tables",
    "contests",
)  # fmt: skip
_UNIT_KEYS = ("side", "name", "name_ja", "white", "yellow", "unnamed")
_TABLE_KEYS = ("name", "name_ja", "cells", "cells_ja")


def parse_chart(data: bytes | str, name: str, file: str | None = None) -> Chart:
    """The chart in these bytes, or in this text. `file` is what messages call it."""
    file = file or name
    text = strict_toml(data, file)
    top = ChartField(parse_toml(text, file))
    with located(text, file):
        return _chart(top.table(), name)


def format_needed(chart: Chart) -> int:
    """The oldest format that holds this chart."""
    return NEWEST_FORMAT if chart.contests or any(table.unknown for table in chart.tables) else FORMAT


def _chart(top: ChartField, name: str) -> Chart:
    version = top["format"].whole_or_none()
    if version is not None and version > NEWEST_FORMAT:
        raise top["format"].error(errors.NEWER_FORMAT, version=version, newest=NEWEST_FORMAT)
    if version is not None and version < 1:
        raise top["format"].error(errors.NO_SUCH_FORMAT, version=version)
    top.table(_CHART_KEYS)
    forces = {side: _force(top[side], getattr(Chart, side)) for side in SIDES}
    bar_range = _bar_range(top["bar_range"])
    units = tuple(_unit(row, forces, bar_range) for row in top["units"].rows(2 * MAX_ROWS))
    if any(sum(unit.side == side for unit in units) > MAX_ROWS for side in SIDES):
        raise top["units"].error(errors.CROWDED_SIDE, most=MAX_ROWS)
    tables = tuple(_table(row) for row in top["tables"].rows(MAX_ROWS))
    contests = tuple(read_contest(row) for row in top["contests"].rows(MAX_ROWS))
    if not (units or tables or contests):
        raise FieldError(errors.NO_ROWS, hint="`ejd chart show practice --toml` is an example.")
    chart = Chart(
        name=name,
        title=top["title"].text() or name,
        title_ja=top["title_ja"].text() or None,
        source=top["source"].text(MAX_SOURCE) or None,
        left=forces["left"],
        right=forces["right"],
        units=units,
        tables=tables,
        settled=_rules(top["rules"].table(RULES)),
        bar_range=bar_range,
        contests=contests,
    )
    if version is not None and version < format_needed(chart):
        raise top["format"].error(errors.NEEDS_FORMAT_2)
    return chart


def _force(field: ChartField, default: Force) -> Force:
    section = field.table(("name", "name_ja"))
    name, name_ja = section["name"].text(), section["name_ja"].text() or None
    return Force(name, name_ja) if name else Force(default.name, name_ja or default.name_ja)


def _bar_range(field: ChartField) -> tuple[int, int]:
    if field.value is None:
        return Chart.bar_range
    if not isinstance(field.value, list) or len(field.value) != 2:
        raise field.error(errors.BAR_RANGE)
    shortest, longest = (end.whole() for end in field.items(2))
    if not 0 <= shortest <= longest <= 6:
        raise field.error(errors.BAR_RANGE)
    return shortest, longest


def _rules(section: ChartField) -> dict[str, str]:
    return {rule: section[rule].folded().choice(RULES[rule]) for rule in RULES if section[rule].text()}


def _unit(row: ChartField, forces: dict[Side, Force], bar_range: tuple[int, int]) -> Unit:
    row.table(_UNIT_KEYS)
    bars = {colour: row[colour].whole_or_none() for colour in ("white", "yellow")}
    shortest, longest = bar_range
    for colour, length in bars.items():
        if length is not None and not shortest <= length <= longest:
            raise row[colour].error(errors.BAR_LENGTH, length=length, shortest=shortest, longest=longest)
    return Unit(
        key=fold(str(row.where[-1])),
        side=_side(row, forces),
        name=row.name(),
        name_ja=row["name_ja"].text() or None,
        white=bars["white"],
        yellow=bars["yellow"],
        unnamed=row["unnamed"].flag(),
    )


def _side(row: ChartField, forces: dict[Side, Force]) -> Side:
    typed = row["side"].text()
    if not typed:
        raise row.error(errors.NO_SIDE)
    by_word = [side for side in SIDES if fold(typed) in (side, getattr(Chart, side).name_ja)]
    by_force = [
        side for side in SIDES if fold(typed) in (fold(forces[side].name), fold(forces[side].name_ja or ""))
    ]
    sides = by_word or by_force
    if len(sides) != 1:
        raise row["side"].error(errors.NOT_A_SIDE, typed=repr(typed))
    return sides[0]


def _table(row: ChartField) -> Table:
    row.table(_TABLE_KEYS)
    key, name_ja = fold(str(row.where[-1])), row["name_ja"].text() or None
    if row["cells"].is_unknown() and row["cells_ja"].value is None:
        return Table(key, row.name(), ("-",) * 6, name_ja, unknown=True, blank=tuple(range(6)))
    cells_ja = _cells(row["cells_ja"])
    cells = _cells(row["cells"]) or cells_ja
    if cells is None:
        raise row.error(errors.NO_CELLS)
    typed = row["cells"] if row["cells"].value is not None else row["cells_ja"]
    is_untouched = all(cell.text() == "-" for cell in typed.items(6))  # how 0.2 wrote a new table
    blank = tuple(lamp for lamp, cell in enumerate(typed.items(6)) if is_untouched or not cell.text())
    return Table(key, row.name(), cells, name_ja, cells_ja, blank=blank)


def _cells(field: ChartField) -> tuple[str, ...] | None:
    if field.value is None:
        return None
    return tuple(cell.text() or "-" for cell in field.six('["a", "b", "c", "d", "e", "f"]'))
