"""The application's tabs, and the way in for a transport: `open_table`, then `answer` and `Table.step`.

A tab called NAME is `static/views/NAME.js`, `static/views/NAME.css` and a module. The module has `routes`,
and may have `start(table)`, which runs once.
"""

import importlib
import time
from collections.abc import Callable
from pathlib import Path

from ejd.app.app import Table
from ejd.app.events import EventBus
from ejd.app.games.seats import NOT_FROM_A_SEAT, seat_of
from ejd.app.once import Intentions
from ejd.app.requests import Reply, Route, Values, refusal, reply_with, values_of
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.link.base import Connector
from ejd.logbook import Logbook

__all__ = ["TABS", "answer", "find_route", "open_table", "perform", "routes"]

TABS = {
    "table": "ejd.app.combat.routes",
    "games": "ejd.app.games.routes",
    "fairness": "ejd.app.fairness.routes",
    "charts": "ejd.app.charts.routes",
    "records": "ejd.app.records.routes",
    "device": "ejd.app.device.routes",
}
# Modules like a tab's, with no view of their own.
_BEHIND_TABS = (
    "ejd.app.games.map_routes",
    "ejd.app.games.opponent",
    "ejd.app.games.plain_keeper",
    "ejd.app.games.seat_routes",
)


def open_table(
    logbook: Logbook,
    news: EventBus,
    *,
    chart: str | None = None,
    real: Connector | None = None,
    virtual: bool = True,
    home: Path | None = None,
    clock: Callable[[], float] = time.time,
) -> Table:
    """A table with every tab started. `table.close()` gives up its devices."""
    table = Table(logbook, news, chart, real, virtual, home=home, clock=clock)
    try:
        for module in map(importlib.import_module, (*TABS.values(), *_BEHIND_TABS)):
            if hasattr(module, "start"):
                module.start(table)
    except BaseException:
        table.close()
        raise
    return table


def routes() -> list[Route]:
    own = [
        route for name in (*TABS.values(), *_BEHIND_TABS) for route in importlib.import_module(name).routes
    ]
    return [Route("GET", "/api/views", _tabs_for, seats=True), *own]


def _tabs_for(table: Table, values: Values) -> list[str]:
    return ["games"] if seat_of(table, values) else list(TABS)


def find_route(method: str, url: str) -> tuple[Route, Values] | None:
    """The route, and the values in its path."""
    path = url.partition("?")[0]
    matches = ((route, route.match(method, path)) for route in routes())
    return next(((route, in_path) for route, in_path in matches if in_path is not None), None)


def answer(table: Table, method: str, url: str, body: bytes | Path = b"") -> Reply:
    found = find_route(method, url)
    if found is None:
        unknown = msg("This ejd does not know that request. Reload the page.")
        return refusal(EjdError(unknown), 404)
    route, in_path = found
    try:
        return reply_with(perform(table, route, values_of(route, url.partition("?")[2], in_path, body)))
    except EjdError as error:
        return refusal(error)


def perform(table: Table, route: Route, values: Values) -> object:
    """Every request of every transport passes here."""
    if seat_of(table, values) and not route.seats:
        raise EjdError(NOT_FROM_A_SEAT)
    if route.once is None:
        return route.handler(table, values)
    with table.part(Intentions).once((route.path, route.once(values)), values, table.clock()):
        return route.handler(table, values)
