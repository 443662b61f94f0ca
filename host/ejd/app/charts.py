"""The charts' routes: choose, change, create, share and print."""

from ejd.app.requests import File, Route, Values, required
from ejd.app.table import Table
from ejd.charts.editing import change_chart, create_chart, import_chart
from ejd.charts.shelf import chart_files, find_chart
from ejd.charts.typed import strict_toml
from ejd.errors import EjdError


def list_charts(table: Table, _: Values) -> list[Values]:
    files = chart_files()
    if table.chart_from_file:
        files[table.chart_from_file] = find_chart(table.chart_from_file)
    listed = []
    for chart_id, file in files.items():
        row: Values = {"id": chart_id, "name": file.name, "origin": file.origin}
        try:
            chart = file.load()
            row |= {"title": chart.title, "title_ja": chart.title_ja}
        except EjdError as error:
            row["error"] = str(error)
        listed.append(row)
    return listed


def choose(table: Table, values: Values) -> None:
    table.choose_chart(required(values, "chart", str))


def change(table: Table, values: Values) -> None:
    if required(values, "chart", str) != table.chart.name:
        raise EjdError("Another page has changed to a different chart, so nothing was saved. Try again.")
    change_chart(table.chart_id, required(values, "changes", dict))
    table.reread_chart()


def create(table: Table, values: Values) -> None:
    table.choose_chart(create_chart(required(values, "title", str), required(values, "contents", dict)).name)


def receive(table: Table, values: Values) -> None:
    table.choose_chart(import_chart(required(values, "name", str), values["file"]).name)


def download(table: Table, _: Values) -> File:
    file = table.chart_file
    text = strict_toml(file.read(), file.name)
    return File(f"{file.name}.toml", "application/toml", text if isinstance(text, bytes) else text.encode())


def card(table: Table, values: Values) -> File:
    from ejd.charts.card import PAPERS, card_pdf  # slow to import, and seldom needed

    chart, paper = table.chart, str(values.get("paper", "a4"))
    if paper not in PAPERS:
        raise EjdError(f"The paper is one of: {', '.join(PAPERS)}.")
    printed = card_pdf(chart, paper)
    if printed.warning:
        table.events.publish("warning", printed.warning)
    return File(f"{chart.name}-card.pdf", "application/pdf", printed.data, inline=True)


routes = [
    Route("GET", "/api/charts", list_charts, slow=True),
    Route("POST", "/api/charts", create),
    Route("POST", "/api/charts/import", receive, upload=True),
    Route("POST", "/api/chart", change),
    Route("POST", "/api/chart/choose", choose),
    Route("GET", "/api/chart/file", download),
    Route("GET", "/api/chart/card.pdf", card, slow=True),
]
