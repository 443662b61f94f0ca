"""Asks a player first about a step that is legal, but probably a slip."""

from typing import Any, NamedTuple

from ejd.app.requests import Caller
from ejd.core.messages import msg
from ejd.games.engine.event import Event
from ejd.games.engine.storage import StoredGame

# Both players reach for these. The second one's screen has changed by then, but he has not seen it.
_SHARED_EVENTS = ("phase", "go", "turn", "undo")
_TIME_TO_NOTICE_S = 2.0

_JUST_DONE = msg("The other screen has just done that. This would do it a second time.")


class _Step(NamedTuple):
    game: int
    kind: object
    screen: str | None
    time: float


class Slips:
    def __init__(self) -> None:
        self._last: _Step | None = None

    def check(self, stored: StoredGame, event: dict[str, Any], caller: Caller, now: float) -> None:
        if caller.screen is None:  # a program
            return
        if self._repeats_another_screen(stored, event.get("type"), caller, now):
            caller.require_confirmation(_JUST_DONE, msg("Do it a second time"))
        if warning := stored.read().game.warning_before(Event(event)):
            caller.require_confirmation(warning.text, warning.button)

    def note(self, stored: StoredGame, event: dict[str, Any], caller: Caller, now: float) -> None:
        self._last = _Step(stored.id, event.get("type"), caller.screen, now)

    def _repeats_another_screen(self, stored: StoredGame, kind: object, caller: Caller, now: float) -> bool:
        last = self._last
        if last is None or caller.seat or kind not in _SHARED_EVENTS:  # A seat acts only for itself.
            return False
        is_recent = 0 <= now - last.time < _TIME_TO_NOTICE_S
        is_the_same = (last.game, last.kind) == (stored.id, kind)
        return is_recent and is_the_same and last.screen not in (None, caller.screen)
