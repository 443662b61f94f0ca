"""Two players who reach for the same thing at once mean it once. A page stops its own double taps."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ejd.app.requests import AreYouSureError, Values, caller_of
from ejd.core.messages import msg

__all__ = ["AT_ONCE_S", "Intentions"]

# About the time in which a player sees that the other has done it, and holds back.
AT_ONCE_S = 0.8

_DONE_ALREADY = msg("The other screen has just done that, so it counts once.")


class _Done(NamedTuple):
    intention: object
    screen: str
    time: float


class Intentions:
    def __init__(self) -> None:
        self._recent: list[_Done] = []

    @contextmanager
    def once(self, intention: object, values: Values, now: float) -> Iterator[None]:
        caller = caller_of(values)
        # Seats act for themselves, and must not learn from a refusal what the other has done.
        intention = (intention, caller.seat)
        self._recent = [done for done in self._recent if 0 <= now - done.time < AT_ONCE_S]
        by_another = any(
            done.intention == intention and done.screen != caller.screen for done in self._recent
        )
        if caller.screen and by_another and not caller.confirmed:
            raise AreYouSureError(_DONE_ALREADY)
        yield
        if caller.screen:
            self._recent.append(_Done(intention, caller.screen, now))
