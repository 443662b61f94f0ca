"""Writes a backup, or one game, as an archive."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import IO, NamedTuple

from ejd.backup import archive, errors
from ejd.backup.secret_games import (
    SecretGameError,
    copy_notices,
    left_out,
    secret_games,
    withhold_or_disclose,
)
from ejd.backup.staged_files import LARGEST_FILE, UserFile, own_files
from ejd.backup.summary import amounts
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.core.scratch import scratch_folder
from ejd.games.engine.game_chart import game_chart
from ejd.games.engine.storage import stored_game
from ejd.logbook import Logbook, LogbookError, notices
from ejd.logbook.copies import copy_game, copy_whole
from ejd.logbook.entry_kinds import GAME

__all__ = ["Packed", "file_name", "survey", "write_backup", "write_game"]


class Packed(NamedTuple):
    rolls: int
    games: int
    charts: int
    maps: int
    warnings: list[Words]
    left_out: Sequence[Words] = ()  # names each game with secrets that is not in it

    def contents(self) -> Words:
        return amounts({"rolls": self.rolls, "games": self.games, "charts": self.charts, "maps": self.maps})


def file_name(game: int | None, today: date) -> str:
    return f"ejd-{'backup' if game is None else f'game-{game}'}-{today}{archive.SUFFIX}"


def survey(logbook: Logbook, home: Path) -> Packed:
    """What a backup would hold."""
    try:
        secret = secret_games(logbook)
    except LogbookError:  # A damaged logbook can be backed up: the check is repeated on the salvaged copy.
        secret = []
    games = logbook.count_games() - len(secret)
    return _counted(logbook.path, own_files(home), logbook.count_rolls(), games)._replace(
        left_out=left_out(secret)
    )


def write_backup(logbook: Logbook, home: Path, output: IO[bytes], with_secrets: bool = False) -> Packed:
    """The logbook as it is at one moment, with the user's charts, maps and choices."""
    with _scratch() as copy:
        rolls, games, losses = copy_whole(logbook, copy)
        withheld = withhold_or_disclose(logbook, copy, with_secrets)
        packed = _pack(output, "backup", copy, own_files(home), rolls, games - len(withheld))
    packed.warnings.extend(losses)
    if found := notices.contradictions(logbook):
        packed.warnings.append(found)
    return packed._replace(left_out=withheld)


def write_game(
    logbook: Logbook, home: Path, number: int, output: IO[bytes], with_secrets: bool = False
) -> Packed:
    """One game with its rolls and its chart."""
    stored = stored_game(logbook, number)
    if stored.holds_players_secrets():
        if not with_secrets:
            raise SecretGameError(number)
        stored.add_notice("saved")
    beginning = logbook.entries(GAME)[number - 1].id
    with suppress(EjdError):  # A game that this ejd cannot replay can still be passed on.
        game_chart(logbook, home, stored)  # stores the owner's latest edits with the game
    with _scratch() as copy:
        rolls = copy_game(logbook, beginning, copy)
        copy_notices(stored, copy)
        return _pack(output, "game", copy, [], rolls, 1)


def _pack(
    output: IO[bytes], holds: archive.Holds, copy: Path, files: list[UserFile], rolls: int, games: int
) -> Packed:
    archive.write_archive(output, holds, copy, [file for file in files if len(file.data) <= LARGEST_FILE])
    return _counted(copy, files, rolls, games)


def _counted(logbook: Path, files: list[UserFile], rolls: int, games: int) -> Packed:
    too_large = msg("{folder}/{name}.toml is left out: it is over {limit}, and so cannot be read.")
    warnings = [
        too_large.fill(folder=file.folder, name=file.name, limit=errors.size(LARGEST_FILE))
        for file in files
        if len(file.data) > LARGEST_FILE
    ]
    files = [file for file in files if len(file.data) <= LARGEST_FILE]
    if not archive.within_limits(logbook, files):
        warnings.append(
            msg("This backup is too large to be imported, so keep a copy of the whole data folder as well.")
        )
    charts = sum(file.folder == "charts" for file in files)
    return Packed(rolls, games, charts, len(files) - charts, warnings)


@contextmanager
def _scratch() -> Iterator[Path]:
    with scratch_folder() as folder:
        yield folder / "logbook.sqlite"
