"""The routes that list the deleted and replaced charts and maps, and bring one back."""

from ejd.app.app import Table
from ejd.app.requests import Route, Values, required
from ejd.charts import trash
from ejd.core.paths import data_dir

__all__ = ["routes"]


def list_trash(table: Table, _: Values) -> list[Values]:
    return [
        {"number": item.number, "name": item.name, "game": item.game, "when": item.when}
        for item in trash.trashed(table.home or data_dir())
    ]


def restore(table: Table, values: Values) -> Values:
    name = trash.restore(required(values, "number", int), table.home or data_dir())
    table.reread_chart()
    table.events.publish("shelf", None)
    table.events.publish("maps", {"name": name})
    return {"name": name}


routes = [
    Route("GET", "/api/trash", list_trash),
    Route("POST", "/api/trash/restore", restore),
]
