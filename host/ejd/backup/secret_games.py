"""An unfinished game with secrets between two people is left out of a file, or its report says otherwise."""

from pathlib import Path

from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.games.engine.storage import StoredGame, stored_games
from ejd.logbook import Logbook
from ejd.logbook.editing_copies import copy_entry, remove_games

__all__ = ["SecretGameError", "copy_notices", "left_out", "secret_games", "settle_secrets"]

_LEFT_OUT = msg(
    "Game {number}, begun {when}, is left out: it is not over, and it holds both players' secrets."
)
_NOT_SAVED = msg("Game {number} is not saved: it is not over, and its file would show both players' secrets.")


class SecretGameError(EjdError):
    """The one game that was asked for has secrets."""

    def __init__(self, number: int) -> None:
        super().__init__(_NOT_SAVED.fill(number=number))


def secret_games(logbook: Logbook) -> list[StoredGame]:
    return [kept for kept in stored_games(logbook) if kept.holds_players_secrets()]


def left_out(games: list[StoredGame]) -> list[Words]:
    return [_LEFT_OUT.fill(number=kept.number, when=kept.began_at) for kept in games]


def settle_secrets(logbook: Logbook, scratch: Path, with_secrets: bool) -> list[Words]:
    """Take such games out of a whole copy, and name them; or give each a notice, in both logbooks."""
    with Logbook(scratch) as copy:
        games = secret_games(copy)
        if with_secrets:
            for kept in games:
                copy_entry(kept.add_notice("saved"), logbook)
            return []
        remove_games(copy, [kept.id for kept in games])
        return left_out(games)


def copy_notices(kept: StoredGame, scratch: Path) -> None:
    """A game's file carries its notices."""
    if notices := kept.notice_entries():
        with Logbook(scratch) as copy:
            for entry in notices:
                copy_entry(entry, copy)
