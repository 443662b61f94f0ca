"""The chart editor's routes. Each request names its chart, which need not be the one in use."""

from ejd.app.app import App
from ejd.app.charts.current_chart import described, revision_of
from ejd.app.requests import Values, caller_of, required
from ejd.app.route import Revision, Route
from ejd.charts.editing import OwnCharts
from ejd.charts.field_edits import added, entered, neighbour, row_of
from ejd.charts.store import ChartFile, chart_files, find_chart
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.games.engine.game_chart import GameChartEditor, game_with_chart

_GONE = msg("The chart {chart} is no longer there, so nothing was saved. Choose another under More > Charts.")
_REMOVE_ROW = msg("This removes {row} from the chart.")


def own_charts(app: App) -> OwnCharts:
    return OwnCharts(app.home, lock_timeout_s=0)  # a roll never waits for a lock


def available_charts(app: App) -> dict[str, ChartFile]:
    """The charts that a page may name. The only file among them is the one that --chart named."""
    files = chart_files(app.home)
    if app.current_chart.path_at_start:
        files[app.current_chart.path_at_start] = find_chart(app.current_chart.path_at_start)
    return files


def asked_for(app: App, values: Values) -> ChartFile:
    chart_id = required(values, "chart", str)
    if (file := available_charts(app).get(chart_id)) is None:
        raise EjdError(_GONE.fill(chart=chart_id))
    return file


def show(app: App, values: Values) -> Values:
    file = _to_edit(app, values)
    return described(file.load(), file)


def enter(app: App, values: Values) -> None:
    changes = entered(_to_edit(app, values).load(), required(values, "place", list), values.get("value"))
    _saved(app, _editor(app, values["chart"]).change(values["chart"], changes))


def add(app: App, values: Values) -> None:
    changes = added(_to_edit(app, values).load(), required(values, "kind", str))
    _saved(app, _editor(app, values["chart"]).change(values["chart"], changes))


def move(app: App, values: Values) -> None:
    group, key = required(values, "group", str), required(values, "key", str)
    if beside := neighbour(_to_edit(app, values).load(), group, key, required(values, "step", int)):
        _saved(app, _editor(app, values["chart"]).swap_rows(values["chart"], group, key, beside))


def remove_row(app: App, values: Values) -> None:
    group, key = required(values, "group", str), required(values, "key", str)
    file = _to_edit(app, values)
    row, caller = row_of(file.load(), group, key), caller_of(values)
    caller.require_confirmation(_REMOVE_ROW.fill(row=row.called), msg("Remove the row"))
    if file.origin in ("yours", "file"):
        own_charts(app).keep_copy(file)
    _saved(app, _editor(app, values["chart"]).change(values["chart"], {group: {key: None}}))


def _editor(app: App, chart_id: str) -> OwnCharts:
    if stored := game_with_chart(app.logbook, chart_id):
        return GameChartEditor(app.home, lock_timeout_s=0, logbook=app.logbook, game=stored)
    return own_charts(app)


def _to_edit(app: App, values: Values) -> ChartFile:
    editor = _editor(app, required(values, "chart", str))
    return editor.file() if isinstance(editor, GameChartEditor) else asked_for(app, values)


def _saved(app: App, file: ChartFile) -> None:
    app.combat.reread_chart()
    app.combat.refresh()  # The open game may be played on it.
    app.events.publish("chart-edited", described(file.load(), file))


_CHART = Revision(
    lambda app, values: revision_of(_to_edit(app, values).load()),
    msg("Nothing was saved, because the chart had just been changed. Check the chart, then try again."),
)

routes = [
    Route("GET", "/api/chart", show),
    Route("POST", "/api/chart/enter", enter, revision=_CHART),
    Route("POST", "/api/chart/add", add, revision=_CHART),
    Route("POST", "/api/chart/move", move, revision=_CHART),
    Route("POST", "/api/chart/remove-row", remove_row, revision=_CHART),
]
