"""Reads a chart file, and gives each mistake its place and cause."""

from ejd.charts import mistakes
from ejd.charts.contests import read_contest
from ejd.charts.section import MAX_NAME, Section, is_unknown
from ejd.charts.typed import ChartError, parse_toml, strict_toml
from ejd.rules.chart import RULES, SIDES, Chart, Force, Side, Table, Unit, fold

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
    top = Section(parse_toml(text, file), (), text, file)
    version = top.number("format")
    if version is not None and version > NEWEST_FORMAT:
        top.fail("format", mistakes.NEWER_FORMAT.fill(version=version, newest=NEWEST_FORMAT))
    if version is not None and version < 1:
        top.fail("format", mistakes.NO_SUCH_FORMAT.fill(version=version))
    top.allow(_CHART_KEYS)
    forces = {side: _force(top.section(side), getattr(Chart, side)) for side in SIDES}
    bar_range = _bar_range(top)
    units = tuple(_unit(row, forces, bar_range) for row in top.rows("units", 2 * MAX_ROWS))
    if any(sum(unit.side == side for unit in units) > MAX_ROWS for side in SIDES):
        top.fail("units", mistakes.CROWDED_SIDE.fill(most=MAX_ROWS))
    tables = tuple(_table(row) for row in top.rows("tables", MAX_ROWS))
    contests = tuple(read_contest(row) for row in top.rows("contests", MAX_ROWS))
    if not (units or tables or contests):
        raise ChartError(file, None, mistakes.NO_ROWS, hint="`ejd chart show practice --toml` is an example.")
    chart = Chart(
        name=name,
        title=top.text("title") or name,
        title_ja=top.text("title_ja"),
        source=top.text("source", MAX_SOURCE),
        left=forces["left"],
        right=forces["right"],
        units=units,
        tables=tables,
        settled=_rules(top.section("rules")),
        bar_range=bar_range,
        contests=contests,
    )
    if version is not None and version < format_needed(chart):
        top.fail("format", mistakes.NEEDS_FORMAT_2)
    return chart


def format_needed(chart: Chart) -> int:
    """The oldest format that holds this chart."""
    return NEWEST_FORMAT if chart.contests or any(table.unknown for table in chart.tables) else FORMAT


def _force(section: Section, default: Force) -> Force:
    section.allow(("name", "name_ja"))
    name, name_ja = section.text("name"), section.text("name_ja")
    return Force(name, name_ja) if name else Force(default.name, name_ja or default.name_ja)


def _bar_range(top: Section) -> tuple[int, int]:
    value = top.get("bar_range")
    if value is None:
        return Chart.bar_range
    ends = [top.whole("bar_range", end) for end in value] if isinstance(value, list) else []
    if len(ends) != 2 or not 0 <= ends[0] <= ends[1] <= 6:
        top.fail("bar_range", mistakes.BAR_RANGE)
    return ends[0], ends[1]


def _rules(section: Section) -> dict[str, str]:
    section.allow(RULES)
    settled = {rule: fold(choice) for rule in RULES if (choice := section.text(rule))}
    for rule, choice in settled.items():
        if choice not in RULES[rule]:
            section.fail(rule, mistakes.NOT_A_CHOICE.fill(typed=repr(choice), choices=", ".join(RULES[rule])))
    return settled


def _unit(row: Section, forces: dict[Side, Force], bar_range: tuple[int, int]) -> Unit:
    row.allow(_UNIT_KEYS)
    bars = {colour: row.number(colour) for colour in ("white", "yellow")}
    shortest, longest = bar_range
    for colour, length in bars.items():
        if length is not None and not shortest <= length <= longest:
            row.fail(colour, mistakes.BAR_LENGTH.fill(length=length, shortest=shortest, longest=longest))
    if not isinstance(row.get("unnamed"), bool | None):
        row.fail("unnamed", mistakes.NOT_A_FLAG)
    return Unit(
        key=fold(row.path[-1]),
        side=_side(row, forces),
        name=row.name(),
        name_ja=row.text("name_ja"),
        white=bars["white"],
        yellow=bars["yellow"],
        unnamed=bool(row.get("unnamed")),
    )


def _side(row: Section, forces: dict[Side, Force]) -> Side:
    typed = row.text("side")
    if typed is None:
        row.fail(None, mistakes.NO_SIDE)
    by_word = [side for side in SIDES if fold(typed) in (side, getattr(Chart, side).name_ja)]
    by_force = [
        side for side in SIDES if fold(typed) in (fold(forces[side].name), fold(forces[side].name_ja or ""))
    ]
    sides = by_word or by_force
    if len(sides) != 1:
        row.fail("side", mistakes.NOT_A_SIDE.fill(typed=repr(typed)))
    return sides[0]


def _table(row: Section) -> Table:
    row.allow(_TABLE_KEYS)
    key, name_ja = fold(row.path[-1]), row.text("name_ja")
    if is_unknown(row.get("cells")) and row.get("cells_ja") is None:
        return Table(key, row.name(), ("-",) * 6, name_ja, unknown=True)
    cells_ja = _cells(row, "cells_ja")
    cells = _cells(row, "cells") or cells_ja
    if cells is None:
        row.fail(None, mistakes.NO_CELLS)
    return Table(key, row.name(), cells, name_ja, cells_ja)


def _cells(row: Section, key: str) -> tuple[str, ...] | None:
    if row.get(key) is None:
        return None
    cells = row.six(key, '["a", "b", "c", "d", "e", "f"]')
    return tuple(row.clean(key, cell, MAX_NAME) or "-" for cell in cells)
