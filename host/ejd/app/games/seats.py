"""The seats of a game with secrets. On two screens, each seat has a link of its own."""

import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ejd.app.events import EventBus
from ejd.app.requests import Caller
from ejd.app.state_store import StateStore
from ejd.core.errors import EjdError
from ejd.core.messages import msg

NOT_FROM_A_SEAT = msg(
    "A player's link is only for playing that side. Do this on the screen that began the game."
)
STALE_LINK = msg(
    "This link is no longer valid: a new one was made, or the game has moved to one screen. "
    "Look at the screen that began the game."
)


class Seat(NamedTuple):
    game: int  # the id of the game's first entry
    side: str
    taken: bool = False  # its link has been opened, and is shown no more
    browsers: Sequence[str] = ()  # the random names of those that have opened it


class Seats:
    """`by_token` is replaced and never changed, so any thread may read it."""

    def __init__(self, state: StateStore, events: EventBus) -> None:
        self._state = state
        self._events = events
        self.by_token = {token: Seat(*seat) for token, seat in (state.load("seats") or {}).items()}

    def of_caller(self, caller: Caller) -> Seat | None:
        """None for a screen that has no seat's link, and so has full access."""
        if caller.seat is None:
            return None
        if not (seat := self.find(caller.seat)):
            raise EjdError(STALE_LINK)
        return seat

    def find(self, token: str) -> Seat | None:
        given = token.encode(errors="replace")
        alike = (
            seat for known, seat in self.by_token.items() if secrets.compare_digest(known.encode(), given)
        )
        return next(alike, None)

    def of_game(self, game: int) -> dict[str, Seat]:
        return {token: seat for token, seat in self.by_token.items() if seat.game == game}

    def issue(self, game: int, sides: Iterable[str]) -> None:
        """New links, in place of any that these seats had."""
        fresh = {secrets.token_urlsafe(16): Seat(game, side) for side in sides}
        self.revoke(game, [seat.side for seat in fresh.values()])
        self._store(self.by_token | fresh)

    def revoke(self, game: int, sides: Iterable[str]) -> None:
        gone = {token for token, seat in self.of_game(game).items() if seat.side in sides}
        self._store({token: seat for token, seat in self.by_token.items() if token not in gone})
        for token in gone:
            self._events.publish("game", None, keep=True, seat=token)

    def take(self, token: str, browser: str) -> None:
        seat = self.by_token[token]
        taken = seat._replace(taken=True, browsers=[*seat.browsers, browser])
        self._store(self.by_token | {token: taken})

    def _store(self, by_token: dict[str, Seat]) -> None:
        self._state.save("seats", {token: list(seat) for token, seat in by_token.items()})
        self.by_token = by_token
