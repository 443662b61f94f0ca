"""The released name of ejd.app.charts."""

from starlette.responses import Response

from ejd.app import charts as _moved
from ejd.app.charts import change, choose, create, list_charts, receive
from ejd.app.requests import Values, reply_with
from ejd.app.table import Table
from ejd.web.routing import response_to, served

__all__ = ["card", "change", "choose", "create", "download", "list_charts", "receive", "routes"]

routes = list(map(served, _moved.routes))


def download(table: Table, _: Values) -> Response:
    return response_to(reply_with(_moved.download(table, _)))


def card(table: Table, values: Values) -> Response:
    return response_to(reply_with(_moved.card(table, values)))
