"""The released name of ejd.app.rolling."""

from ejd.app import rolling as _moved
from ejd.app.rolling import judge, pair_afterwards, push, rolls
from ejd.web.routing import served

__all__ = ["judge", "pair_afterwards", "push", "rolls", "routes"]

routes = list(map(served, _moved.routes))
