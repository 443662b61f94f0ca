"""Who sits where in a game with secrets. On two screens, each seat has a link of its own."""

import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ejd.app.app import Table
from ejd.app.requests import Values, caller_of
from ejd.core.errors import EjdError
from ejd.core.messages import msg

__all__ = ["NOT_FROM_A_SEAT", "STALE_LINK", "Seat", "Seats", "seat_of"]

NOT_FROM_A_SEAT = msg("A seat's link is for playing that seat. Do this on the screen that began the game.")
STALE_LINK = msg(
    "This seat's link is no longer valid: the seat has a new link, or play has moved to one screen. "
    "Look at the screen that began the game."
)


class Seat(NamedTuple):
    game: int  # the id of the game's first entry
    side: str
    taken: bool = False  # its link has been opened, and is shown no more
    browsers: Sequence[str] = ()  # the random names of those that have opened it


class Seats:
    """`by_token` is replaced and never changed, so any thread may read it."""

    def __init__(self) -> None:
        self.by_token: dict[str, Seat] = {}

    def load(self, table: Table) -> None:
        self.by_token = {token: Seat(*seat) for token, seat in (table.kept("seats") or {}).items()}

    def find(self, token: str) -> Seat | None:
        given = token.encode(errors="replace")
        alike = (
            seat for known, seat in self.by_token.items() if secrets.compare_digest(known.encode(), given)
        )
        return next(alike, None)

    def of_game(self, game: int) -> dict[str, Seat]:
        return {token: seat for token, seat in self.by_token.items() if seat.game == game}

    def issue(self, table: Table, game: int, sides: Iterable[str]) -> None:
        """New links, in place of any that these seats had."""
        fresh = {secrets.token_urlsafe(16): Seat(game, side) for side in sides}
        self.revoke(table, game, [seat.side for seat in fresh.values()])
        self._store(table, self.by_token | fresh)

    def revoke(self, table: Table, game: int, sides: Iterable[str]) -> None:
        gone = {token for token, seat in self.of_game(game).items() if seat.side in sides}
        self._store(table, {token: seat for token, seat in self.by_token.items() if token not in gone})
        for token in gone:
            table.events.publish("game", None, keep=True, seat=token)

    def take(self, table: Table, token: str, browser: str) -> None:
        seat = self.by_token[token]
        taken = seat._replace(taken=True, browsers=[*seat.browsers, browser])
        self._store(table, self.by_token | {token: taken})

    def _store(self, table: Table, by_token: dict[str, Seat]) -> None:
        table.keep("seats", {token: list(seat) for token, seat in by_token.items()})
        self.by_token = by_token


def seat_of(table: Table, values: Values) -> Seat | None:
    """None for a screen that is no seat's: whoever has that holds the logbook."""
    token = caller_of(values).seat
    if token is None:
        return None
    if not (seat := table.part(Seats).find(token)):
        raise EjdError(STALE_LINK)
    return seat
