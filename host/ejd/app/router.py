"""Finds the route of a request, and runs its handler."""

from functools import partial
from pathlib import Path

from ejd.app.app import App
from ejd.app.charts import editor_routes, trash_routes
from ejd.app.charts import routes as charts_routes
from ejd.app.combat import routes as combat_routes
from ejd.app.device import routes as device_routes
from ejd.app.fairness import routes as fairness_routes
from ejd.app.games import map_routes, seat_routes
from ejd.app.games import routes as games_routes
from ejd.app.games.seats import NOT_FROM_A_SEAT
from ejd.app.records import routes as records_routes
from ejd.app.requests import Reply, Values, caller_of, error_reply, reply_with, required
from ejd.app.route import Route, values_of
from ejd.app.steps import ScreenSteps, StaleStepError
from ejd.core.errors import EjdError
from ejd.core.messages import msg


def _report_presence(app: App, values: Values) -> None:
    app.presence.show(caller_of(values).screen, map(str, required(values, "shows", list)))


ROUTES = (
    Route("POST", "/api/presence", _report_presence),
    *combat_routes.routes,
    *games_routes.routes,
    *fairness_routes.routes,
    *charts_routes.routes,
    *editor_routes.routes,
    *trash_routes.routes,
    *records_routes.routes,
    *device_routes.routes,
    *map_routes.routes,
    *seat_routes.routes,
)


def find_route(method: str, url: str) -> tuple[Route, Values] | None:
    """The route, and the values in its path."""
    path = url.partition("?")[0]
    matches = ((route, route.match(method, path)) for route in ROUTES)
    return next(((route, in_path) for route, in_path in matches if in_path is not None), None)


def answer(app: App, method: str, url: str, body: bytes | Path = b"") -> Reply:
    found = find_route(method, url)
    if found is None:
        unknown = msg("This ejd does not know that request. Reload the page.")
        return error_reply(EjdError(unknown), 404)
    route, in_path = found
    try:
        return reply_with(perform(app, route, values_of(route, url.partition("?")[2], in_path, body)))
    except EjdError as error:
        return error_reply(error)


def perform(app: App, route: Route, values: Values) -> object:
    """Every request of every transport passes here."""
    if app.seats.of_caller(caller_of(values)) and not route.seats:
        raise EjdError(NOT_FROM_A_SEAT)
    if route.method == "GET" or route.slow:
        return route.handler(app, values)
    try:
        return app.steps.perform_once(caller_of(values), partial(_perform_step, app, route, values))
    except StaleStepError:
        app.current_game.publish()  # A command in a terminal may have made the change.
        raise


def _perform_step(app: App, route: Route, values: Values, screen: ScreenSteps) -> object:
    revision = route.revision
    if revision is None:
        return route.handler(app, values)
    return screen.on_revision(
        subject=(revision, values.get("number")),
        values=values,
        current=partial(revision.current, app, values),
        still_applies=partial(revision.still_applies, app, values),
        refusal=revision.refusal,
        perform=partial(route.handler, app, values),
    )
