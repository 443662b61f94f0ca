"""What a game's step costs as the game grows, and what a long list of games costs."""

import json
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import cycle, islice
from pathlib import Path

from benchmarks.figure import Figure
from ejd.app import router
from ejd.app.app import App
from ejd.app.events import EventBus
from ejd.logbook import Logbook

__all__ = ["SPEED"]

_BEGINNING = {"format": 1, "game": "ohama", "settings": {"first": "ohama"}}
_PLAY: tuple[dict[str, object], ...] = (
    {"type": "turn", "turn": 1},
    {"type": "action", "side": "ohama", "action": "march"},
    {"type": "action", "side": "ohtomo", "action": "recruit"},
    {"type": "undo"},
    {"type": "note", "text": "Tea"},
    {"type": "turn", "turn": 2},
)


@contextmanager
def _app(games: int, steps: int) -> Iterator[App]:
    """With games as the first release stored them."""
    with tempfile.TemporaryDirectory() as home, Logbook(Path(home, "logbook.sqlite")) as logbook:
        with logbook.transaction():
            for _ in range(games):
                game = logbook.append("game", _BEGINNING).id
                for event in islice(cycle(_PLAY), steps):
                    logbook.append("game-step", event, game=game)
        with closing(App(logbook, EventBus(), home=Path(home))) as app:
            yield app


def _seconds(app: App, method: str, url: str, body: object = None) -> float:
    started = time.perf_counter()
    reply = router.answer(app, method, url, json.dumps(body or {}).encode())
    if reply.status != 200 or '"error"' in str(reply.body):
        raise RuntimeError(reply.body)
    return time.perf_counter() - started


def _step_ms(steps: int) -> float:
    with _app(1, steps) as app:
        events = islice(cycle(_PLAY), 120)
        return 1000 * statistics.median(
            _seconds(app, "POST", "/api/games/1/events", {"event": event}) for event in events
        )


def games() -> Iterator[Figure]:
    short, long = _step_ms(300), _step_ms(10_002)
    yield Figure("A step of a game of 300, stored and published", short, "ms")
    yield Figure("A step of a game of 10,000", long, "ms", round(short * 1.5, 1))
    with _app(500, 300) as app:
        first = _seconds(app, "GET", "/api/games?newest=30")
        yield Figure("The page's list of 500 games of 300 steps, never listed before", first, "s", 1)
        yield Figure("All 500, the first time", _seconds(app, "GET", "/api/games"), "s")
        yield Figure("All 500 from then on", _seconds(app, "GET", "/api/games"), "s", 1)


SPEED = {"games": games}
