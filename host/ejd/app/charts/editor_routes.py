"""The chart editor's routes. Each names its chart, so what is typed goes there whichever is on the table."""

from ejd.app.app import Table
from ejd.app.charts.current_chart import described
from ejd.app.requests import AreYouSureError, Route, Values, caller_of, required
from ejd.charts.editing import OwnCharts
from ejd.charts.field_edits import added, entered, neighbour, row_of
from ejd.charts.store import ChartFile, chart_files, find_chart
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.games.engine.game_chart import GameChartEditor, game_with_chart

__all__ = [
    "add",
    "asked_for",
    "change",
    "enter",
    "move",
    "own_charts",
    "remove_row",
    "routes",
    "shelved",
    "show",
]

_GONE = msg("The chart {chart} is no longer there, so nothing was saved. Choose another on the Charts tab.")
_SWITCHED = msg("Another page has changed to a different chart, so nothing was saved. Try again.")
_REMOVE_ROW = msg("This removes {row} from the chart.")


def own_charts(table: Table) -> OwnCharts:
    return OwnCharts(table.home, patience_s=0)  # a roll never waits for a lock


def shelved(table: Table) -> dict[str, ChartFile]:
    """The charts that a page may name. The only file among them is the one that the table was opened with."""
    files = chart_files(table.home)
    if table.chart_from_file:
        files[table.chart_from_file] = find_chart(table.chart_from_file)
    return files


def asked_for(table: Table, values: Values) -> ChartFile:
    chart_id = required(values, "chart", str)
    if (file := shelved(table).get(chart_id)) is None:
        raise EjdError(_GONE.fill(chart=chart_id))
    return file


def show(table: Table, values: Values) -> Values:
    file = _to_edit(table, values)
    return described(file.load(), file)


def change(table: Table, values: Values) -> None:
    """Merge changes, shaped like the file, into the chart on the table."""
    if required(values, "chart", str) != table.chart.name:
        raise EjdError(_SWITCHED)
    _saved(table, _editor(table, table.chart_id).change(table.chart_id, required(values, "changes", dict)))


def enter(table: Table, values: Values) -> None:
    changes = entered(_to_edit(table, values).load(), required(values, "place", list), values.get("value"))
    _saved(table, _editor(table, values["chart"]).change(values["chart"], changes))


def add(table: Table, values: Values) -> None:
    changes = added(_to_edit(table, values).load(), required(values, "kind", str))
    _saved(table, _editor(table, values["chart"]).change(values["chart"], changes))


def move(table: Table, values: Values) -> None:
    group, key = required(values, "group", str), required(values, "key", str)
    if beside := neighbour(_to_edit(table, values).load(), group, key, required(values, "step", int)):
        _saved(table, _editor(table, values["chart"]).swap_rows(values["chart"], group, key, beside))


def remove_row(table: Table, values: Values) -> None:
    group, key = required(values, "group", str), required(values, "key", str)
    file = _to_edit(table, values)
    row, caller = row_of(file.load(), group, key), caller_of(values)
    if caller.screen and not caller.confirmed:
        raise AreYouSureError(_REMOVE_ROW.fill(row=row.called))
    if file.origin in ("yours", "file"):
        own_charts(table).keep_copy(file)
    _saved(table, _editor(table, values["chart"]).change(values["chart"], {group: {key: None}}))


def _editor(table: Table, chart_id: str) -> OwnCharts:
    if kept := game_with_chart(table.logbook, chart_id):
        return GameChartEditor(table.home, patience_s=0, logbook=table.logbook, kept=kept)
    return own_charts(table)


def _to_edit(table: Table, values: Values) -> ChartFile:
    editor = _editor(table, required(values, "chart", str))
    return editor.file() if isinstance(editor, GameChartEditor) else asked_for(table, values)


def _saved(table: Table, file: ChartFile) -> None:
    table.reread_chart()
    table.refresh()  # The open game may be played on it.
    table.events.publish("chart-edited", described(file.load(), file))


def _a_removal(values: Values) -> object:
    """Outcomes go by position, so removing one twice would take the next as well."""
    return dict(values) if values.get("value") is None else object()


routes = [
    Route("GET", "/api/chart", show),
    Route("POST", "/api/chart", change),
    Route("POST", "/api/chart/enter", enter, once=_a_removal),
    Route("POST", "/api/chart/add", add, once=dict),
    Route("POST", "/api/chart/move", move, once=dict),
    Route("POST", "/api/chart/remove-row", remove_row),
]
