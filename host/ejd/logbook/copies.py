"""Copies a logbook for a backup or for sharing: all of it, or one game."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from ejd.core.messages import Words
from ejd.core.paths import default_logbook
from ejd.core.scratch import scratch_folder
from ejd.logbook.book import Logbook
from ejd.logbook.entry_kinds import SCREEN_STATE
from ejd.logbook.errors import DamagedLogbookError, beyond_repair, explain
from ejd.logbook.file import LOCK_TIMEOUT_S, read_only
from ejd.logbook.salvage import salvage
from ejd.logbook.trials import record_finished_trials
from ejd.logbook.validation import CorruptLogbookError

__all__ = [
    "attached",
    "copy_even_if_damaged",
    "copy_game",
    "copy_pages",
    "copy_whole",
    "count_lacking_rolls",
    "open_for_backup",
    "salvaged_copy",
]


@contextmanager
def attached(logbook: Logbook, other: Path) -> Iterator[None]:
    """Attach a scratch copy, so that SQL can name its tables as `other.rolls` and so on."""
    logbook.query("ATTACH ? AS other", (str(other),))
    try:
        # Otherwise a commit would span two files, and recovery after a crash would look for the scratch one.
        logbook.query("PRAGMA other.journal_mode = MEMORY")
        logbook.query("PRAGMA other.synchronous = OFF")
        yield
    finally:
        logbook.query("DETACH other")


def copy_pages(source: Path, target: Path) -> None:
    """A consistent snapshot of the file. Writers are blocked only while it is read."""
    with (
        closing(sqlite3.connect(read_only(source), timeout=LOCK_TIMEOUT_S, uri=True)) as reading,
        closing(sqlite3.connect(target)) as writing,
    ):
        writing.execute("PRAGMA synchronous = OFF")
        # Take the read lock first, since that can time out. `backup` itself would wait for ever.
        reading.execute("BEGIN")
        reading.execute("PRAGMA schema_version").fetchall()
        reading.backup(writing)


@contextmanager
def salvaged_copy(path: Path) -> Iterator[tuple[Logbook, list[Words]]]:
    """A scratch copy of every record that can be read, and what had to be left out."""
    with scratch_folder() as folder:
        target = folder / "logbook.sqlite"
        losses = _copy_readable(path, target)
        with Logbook(target) as copy:
            copy.query("PRAGMA synchronous = OFF")
            yield copy, losses


@contextmanager
def open_for_backup(path: Path | None) -> Iterator[tuple[Logbook, list[Words]]]:
    """The logbook; or, if it is too damaged to open, `salvaged_copy`."""
    with ExitStack() as stack:
        try:
            opened: tuple[Logbook, list[Words]] = stack.enter_context(Logbook.to_read(path)), []
        except DamagedLogbookError:
            opened = stack.enter_context(salvaged_copy(path or default_logbook()))
        yield opened


def _copy_readable(path: Path, target: Path) -> list[Words]:
    try:
        copy_even_if_damaged(path, target)
        return salvage(target)
    except CorruptLogbookError as error:
        raise beyond_repair(path, error.finding) from error
    except sqlite3.Error as error:
        raise explain(path, error) from error


def copy_even_if_damaged(source: Path, target: Path) -> None:
    try:
        copy_pages(source, target)
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_CORRUPT:
            raise
        shutil.copyfile(source, target)  # SQLite cannot open it, so nothing is writing to it.


def count_lacking_rolls(logbook: Logbook, rolls: Iterable[tuple[str, str, int, int]]) -> int:
    """How many of these rolls, each a device, journal, number and face, the logbook does not hold."""
    logbook.query("CREATE TEMP TABLE asked (device, name, number, face)")
    try:
        logbook.query("BEGIN")  # Not `transaction`, which would keep a logger waiting.
        try:
            logbook.execute_many("INSERT INTO asked VALUES (?, ?, ?, ?)", rolls)
        finally:
            logbook.query("COMMIT")
        [(lacking,)] = logbook.query(
            """SELECT count(*) FROM asked LEFT JOIN journals USING (device, name)
               LEFT JOIN rolls ON journal = journals.id AND rolls.number = asked.number
                   AND rolls.face = asked.face
               WHERE rolls.id IS NULL"""
        )
        return int(lacking)
    finally:
        logbook.query("DROP TABLE asked")


def copy_whole(logbook: Logbook, target: Path) -> tuple[int, int, list[Words]]:
    """Returns how many rolls and games the copy holds, and which damaged records it leaves out."""
    losses = _copy_readable(logbook.path, target)
    with Logbook(target) as copy:
        copy.query("PRAGMA synchronous = OFF")
        record_finished_trials(copy)
        if copy.query("SELECT 1 FROM entries WHERE kind GLOB ? LIMIT 1", (SCREEN_STATE,)):
            copy.query("PRAGMA foreign_keys = OFF")
            with copy.temporarily_dropped("entries_no_delete"):
                copy.query("DELETE FROM entries WHERE kind GLOB ?", (SCREEN_STATE,))
            copy.query("VACUUM")  # Deleted text would linger in the file's free space.
        return copy.count_rolls(), copy.count_games(), losses


def copy_game(logbook: Logbook, game: int, target: Path) -> int:
    """Copy one game, with its rolls and their entries. Returns the number of rolls.

    `game` is the id of its first entry.
    """
    Logbook(target).close()
    its_rolls = "SELECT roll FROM main.entries WHERE game = ?1"
    with attached(logbook, target), logbook.transaction():
        logbook.query(
            "INSERT INTO other.journals SELECT * FROM main.journals "
            f"WHERE id IN (SELECT journal FROM main.rolls WHERE id IN ({its_rolls}))",
            (game,),
        )
        # Numbered afresh, since the rolls of every logbook have the ids from 1 up.
        logbook.query(
            "INSERT INTO other.rolls SELECT NULL, journal, number, face, side, boot, count, draw, "
            f"oscillator, time, stored, place FROM main.rolls WHERE id IN ({its_rolls})",
            (game,),
        )
        logbook.query(
            f"""INSERT INTO other.entries
                SELECT said.id, said.time, kind, copy.id, game, body, crc FROM main.entries AS said
                LEFT JOIN main.rolls AS own ON own.id = said.roll
                LEFT JOIN other.rolls AS copy ON (copy.journal, copy.number) = (own.journal, own.number)
                WHERE (said.id = ?1 OR game = ?1 OR game IS NULL AND said.roll IN ({its_rolls}))
                      AND kind NOT GLOB ?2
                ORDER BY said.id""",
            (game, SCREEN_STATE),
        )
        return int(logbook.query("SELECT count(*) FROM other.rolls")[0][0])
