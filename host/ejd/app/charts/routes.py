"""The Charts tab's routes: choose, start, share, print and remove charts. editor_routes.py edits one."""

from contextlib import suppress

from ejd.app.app import App
from ejd.app.charts import editor_routes
from ejd.app.charts.editor_routes import available_charts, own_charts
from ejd.app.requests import File, Values, caller_of, required
from ejd.app.route import Revision, Route
from ejd.charts.editing import previous_name
from ejd.charts.field_edits import blank_rows
from ejd.charts.lenient_toml import strict_toml
from ejd.charts.model import SIDES, Chart
from ejd.charts.store import DEFAULT_CHART, ChartFile, built_in_files
from ejd.charts.titles import TITLES
from ejd.core.errors import EjdError
from ejd.core.fields import FieldError
from ejd.core.messages import Words, msg

_HOLDS = {"bars": SIDES, "totals": ("contest",), "tables": ("table",)}

_HOLDS_NOTHING = msg("Tick what the printed panel has: bars, totals or tables.")
_DELETE = msg("This deletes {chart}. You can bring it back on this screen. Past verdicts stay as they are.")
_RESET = msg(
    "This clears what you entered in {chart}. You can bring it back on this screen. "
    "Past verdicts stay as they are."
)
_REMOVED = msg("The other screen has removed the chart {chart}.")
_NO_COPY = msg("{chart} is not a copy of a built-in chart, so it cannot replace one.")
_PAPER = msg("Choose one of these paper sizes: {papers}.")


def list_charts(app: App, _: Values) -> list[Values]:
    return [_row(chart_id, file) for chart_id, file in available_charts(app).items()]


def list_titles(app: App, _: Values) -> list[Values]:
    return [{"key": title.key, "number": title.number, "title": title.title} for title in TITLES]


def choose(app: App, values: Values) -> None:
    app.combat.choose_chart(required(values, "chart", str))


def start_chart(app: App, values: Values) -> Values:
    """A blank chart, for the title of the `series` with this key, or under a `title` of the owner's."""
    holds = required(values, "holds", list)
    contents = blank_rows([kind for held, kinds in _HOLDS.items() if held in holds for kind in kinds])
    if not contents:
        raise FieldError(_HOLDS_NOTHING, "holds")
    known = next((title for title in TITLES if title.key == values.get("series")), None)
    if known is None:
        return _choose_new(app, own_charts(app).create(required(values, "title", str), contents))
    armies: Values = {
        side: {"name": army.en, "name_ja": army.ja} for side, army in zip(SIDES, known.armies, strict=True)
    }
    contents = {"title": known.title.en, "title_ja": known.title.ja, **armies, **contents}
    return _choose_new(
        app, available_charts(app).get(known.key) or own_charts(app).create(known.key, contents)
    )


def receive(app: App, values: Values) -> Values:
    """Import a chart file. One that is already here is only chosen."""
    name, data = required(values, "name", str), values["file"]
    return _choose_new(app, own_charts(app).identical_to(name, data) or own_charts(app).receive(name, data))


def adopt(app: App, values: Values) -> None:
    """Let a friend's copy of a built-in chart be the one that its game and the commands use."""
    file = editor_routes.asked_for(app, values)
    original = _original_of(file.load())
    if original is None:
        raise EjdError(_NO_COPY.fill(chart=file.name))
    own_charts(app).adopt(file.name, original.name)
    app.combat.choose_chart(original.name)
    app.combat.reread_chart()
    app.events.publish("shelf", None)


def remove(app: App, values: Values) -> None:
    """Delete one of the owner's charts; for a copy of a built-in one, that is a reset."""
    file, caller = editor_routes.asked_for(app, values), caller_of(values)
    resets = file.name in built_in_files()
    called = Words(file.name, file.name)
    with suppress(EjdError):
        called = file.load().called
    warning, button = (_RESET, msg("Reset the chart")) if resets else (_DELETE, msg("Delete the chart"))
    caller.require_confirmation(warning.fill(chart=called), button)
    own_charts(app).remove(file.name)
    if app.current_chart.id == file.name and not resets:
        app.notices.toast(_REMOVED.fill(chart=called), except_screen=caller.screen)
        app.combat.choose_chart(_readable(app))
    app.combat.reread_chart()
    app.events.publish("shelf", None)


def download(app: App, _: Values) -> File:
    file = app.current_chart.file
    return File(f"{file.name}.toml", "application/toml", strict_toml(file.read(), file.name).encode())


def card(app: App, values: Values) -> File:
    from ejd.charts.card import PAPERS, card_pdf  # slow to import, and seldom needed

    chart, paper = app.current_chart.chart, str(values.get("paper", "a4"))
    if paper not in PAPERS:
        raise EjdError(_PAPER.fill(papers=", ".join(PAPERS)))
    printed = card_pdf(chart, paper)
    if printed.warning_words:
        app.events.publish("warning", printed.warning_words)
    return File(f"{chart.name}-card.pdf", "application/pdf", printed.data, inline=True)


def _choose_new(app: App, file: ChartFile) -> Values:
    app.combat.choose_chart(file.name)
    return _row(file.name, file)


def _readable(app: App) -> str:
    for name, file in available_charts(app).items():
        with suppress(EjdError):
            file.load()
            return name
    return DEFAULT_CHART


def _row(chart_id: str, file: ChartFile) -> Values:
    row: Values = {"id": chart_id, "name": file.name, "origin": file.origin}
    row["resets"] = file.origin == "yours" and file.name in built_in_files()
    try:
        chart = file.load()
    except EjdError as error:
        return row | {"error": str(error), "words": error.words}
    original = _original_of(chart) if file.origin == "yours" else None
    names = {"title": chart.title, "title_ja": chart.title_ja}
    row["previous"] = bool(original and file.name.startswith(previous_name(original.name)))
    return row | names | {"blank": _is_blank(chart), "copy_of": original and original.called}


def _is_blank(chart: Chart) -> bool:
    """Nothing can be read from it yet."""
    return (
        all(unit.white is None and unit.yellow is None for unit in chart.units)
        and all(contest.unknown for contest in chart.contests)
        and all(set(table.cells) == {"-"} for table in chart.tables)
    )


def _original_of(chart: Chart) -> Chart | None:
    """The built-in chart of which this is a copy under another name: it has its title, or all its units."""
    built_in = built_in_files()
    for file in built_in.values() if chart.name not in built_in else ():
        original = file.load()
        units = {unit.key for unit in original.units}
        if chart.title == original.title or (units and units <= {unit.key for unit in chart.units}):
            return original
    return None


_CHART_IN_USE = Revision(
    lambda app, _: app.current_chart.id,
    msg("No chart was made, because another one had just been chosen. Check the list, then try again."),
)

routes = [
    Route("GET", "/api/charts", list_charts, slow=True),
    Route("GET", "/api/titles", list_titles),
    Route("POST", "/api/charts/start", start_chart, revision=_CHART_IN_USE),
    Route("POST", "/api/charts/import", receive, upload=True),
    Route("POST", "/api/charts/adopt", adopt),
    Route("POST", "/api/charts/remove", remove),
    Route("POST", "/api/chart/choose", choose),
    Route("GET", "/api/chart/file", download),
    Route("GET", "/api/chart/card.pdf", card, slow=True),
]
