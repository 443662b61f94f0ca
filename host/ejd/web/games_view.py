"""The released name of ejd.app.games."""

from starlette.responses import Response

from ejd.app import games as _moved
from ejd.app.games import VIEW, add_event, begin, declare, preview, resume, start, use_spare_roll
from ejd.app.requests import Values, reply_with
from ejd.app.table import Table
from ejd.web.routing import response_to, served

__all__ = [
    "VIEW",
    "add_event",
    "begin",
    "declare",
    "list_games",
    "preview",
    "report",
    "resume",
    "routes",
    "start",
    "use_spare_roll",
]

routes = list(map(served, _moved.routes))


def list_games(table: Table, _: Values) -> Values:
    return _moved.list_games(table, _)


def report(table: Table, values: Values) -> Response:
    return response_to(reply_with(_moved.report(table, values)))
