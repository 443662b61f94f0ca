"""The released name of ejd.app.fairness."""

from ejd.app import fairness as _moved
from ejd.app.fairness import begin_trial, keep_trial, reports, start, stop_trial
from ejd.web.routing import served

__all__ = ["begin_trial", "keep_trial", "reports", "routes", "start", "stop_trial"]

routes = list(map(served, _moved.routes))
