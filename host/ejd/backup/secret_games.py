"""Unfinished two-player games with secrets are left out of files. If one is included, its report says so."""

from pathlib import Path

from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.games.engine.storage import StoredGame, stored_games
from ejd.logbook import Logbook
from ejd.logbook.editing_copies import copy_entry, remove_games

__all__ = ["SecretGameError", "copy_notices", "left_out", "secret_games", "withhold_or_disclose"]

_LEFT_OUT = msg(
    "Game {number}, begun {when}, is left out: it is not over, and it holds both players' secrets."
)
_NOT_SAVED = msg("Game {number} is not saved: it is not over, and its file would show both players' secrets.")


class SecretGameError(EjdError):
    """The one game that was asked for has secrets."""

    def __init__(self, number: int) -> None:
        super().__init__(_NOT_SAVED.fill(number=number))


def secret_games(logbook: Logbook) -> list[StoredGame]:
    return [stored for stored in stored_games(logbook) if stored.holds_players_secrets()]


def left_out(games: list[StoredGame]) -> list[Words]:
    return [_LEFT_OUT.fill(number=stored.number, when=stored.began_at) for stored in games]


def withhold_or_disclose(logbook: Logbook, scratch: Path, with_secrets: bool) -> list[Words]:
    """Remove these games from the copy and name them; or, `with_secrets`, add a notice to each."""
    with Logbook(scratch) as copy:
        games = secret_games(copy)
        if with_secrets:
            for stored in games:
                copy_entry(stored.add_notice("saved"), logbook)
            return []
        remove_games(copy, [stored.id for stored in games])
        return left_out(games)


def copy_notices(stored: StoredGame, scratch: Path) -> None:
    """Copy a game's notices into the logbook that is being written for it."""
    if notices := stored.notice_entries():
        with Logbook(scratch) as copy:
            for entry in notices:
                copy_entry(entry, copy)
