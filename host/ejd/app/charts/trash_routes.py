"""The routes that list the deleted and replaced charts and maps, and bring one back."""

from ejd.app.app import App
from ejd.app.requests import Values, required
from ejd.app.route import Route
from ejd.charts import trash
from ejd.core.paths import data_dir


def list_trash(app: App, _: Values) -> list[Values]:
    return [
        {"number": item.number, "name": item.name, "game": item.game, "when": item.when}
        for item in trash.trashed(app.home or data_dir())
    ]


def restore(app: App, values: Values) -> Values:
    name = trash.restore(required(values, "number", int), app.home or data_dir())
    app.combat.reread_chart()
    app.events.publish("shelf", None)
    app.events.publish("maps", {"name": name})
    return {"name": name}


routes = [
    Route("GET", "/api/trash", list_trash),
    Route("POST", "/api/trash/restore", restore),
]
