"""Rebuilds a damaged scratch copy of a logbook from the records that can be read, and names the others."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from ejd.core.messages import Words, msg
from ejd.logbook import file, validation
from ejd.logbook.entry_kinds import GAME, SCREEN_STATE

__all__ = ["salvage"]

_MAX_LOSSES_LISTED = 50
_SMALLEST_ROW = 20  # bytes, which bounds the ids that a file can hold
# SQLite has no checksums, but an index holds a second copy of these columns.
_INDEXES = {
    "journals": ("sqlite_autoindex_journals_1", "device, name"),
    "rolls": ("sqlite_autoindex_rolls_1", "journal, number"),
    "entries": ("entries_by_kind", "kind, roll"),
}

_DAMAGED = msg("The logbook is damaged ({finding}). Every record that could be read is saved.")
_ROLLS = msg("Left out as damaged: roll {numbers} of journal {journal} on {device}.")
_UNKNOWN_ROLLS = msg("Left out as damaged: {count:,} rolls whose journal cannot be read.")
_ABOUT_A_ROLL = msg(
    "Left out as damaged: a verdict or note on roll {number} of journal {journal} on {device}."
)
_WHOLE_GAME = msg("Left out as damaged: game {number}, whose beginning cannot be read.")
_END_OF_A_GAME = msg("Left out as damaged: game {number} from its step {step} on.")
_GAMES_CUT = msg(
    "Game {number} is saved without its steps from {step} on, since one before them may be lost."
)
_ENTRY = msg("Left out as damaged: entry {id} ({kind}).")
_ROWS = msg("Left out as unreadable: row {ids} of the table {table}.")
_LAST_ROWS = msg("Left out as unreadable: any rows of the table {table} from {first} on.")
_MORE = msg("{count:,} more items were left out.")


def salvage(scratch: Path) -> list[Words]:
    """Repair a scratch copy so that it passes `inspect`, or raise that function's error.

    Returns messages that list what was lost. The list is empty if the copy was not damaged.
    """
    try:
        validation.inspect(scratch)
    except validation.CorruptLogbookError as error:
        rebuilt = scratch.with_name(f"{scratch.name}-rebuilt")
        try:
            losses = _rebuild(scratch, rebuilt)
        except (sqlite3.Error, UnicodeDecodeError):
            raise error from None
        rebuilt.replace(scratch)
        validation.inspect(scratch)
        if len(losses) > _MAX_LOSSES_LISTED:
            losses[_MAX_LOSSES_LISTED:] = [_MORE.fill(count=len(losses) - _MAX_LOSSES_LISTED)]
        return [_DAMAGED.fill(finding=error.finding), *losses]
    return []


def _rebuild(source: Path, target: Path) -> list[Words]:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.text_factory = _text
        old.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, validation.LONGEST_ENTRY)
        old.execute("PRAGMA trusted_schema = OFF")
        old.execute("PRAGMA writable_schema = ON")  # SQLite then reads a short file, or a broken schema.
        version = validation.schema_version(old)
        new.execute("PRAGMA synchronous = OFF")
        new.execute("PRAGMA ignore_check_constraints = ON")
        new.execute(f"PRAGMA application_id = {file.APPLICATION_ID}")
        new.execute(f"PRAGMA user_version = {version}")
        file.migrate(new, 0, version)
        triggers = new.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        for name, _ in triggers:
            new.execute(f"DROP TRIGGER {name}")

        losses: list[Words] = []
        for table in _INDEXES:
            losses += _copy_table(old, new, table, source.stat().st_size // _SMALLEST_ROW)
        _flag_misplaced_steps(old, new)
        losses += _drop_rolls(new)
        losses += _drop_entries(new)
        for _, sql in triggers:
            new.execute(sql)
        new.commit()
        new.execute("VACUUM")
        return losses


def _text(data: bytes) -> str | bytes:
    """Text that is not UTF-8 stays bytes, so that the type checks reject it."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data


def _copy_table(old: sqlite3.Connection, new: sqlite3.Connection, table: str, highest: int) -> list[Words]:
    """Copy the readable rows, and list in `doubtful_TABLE` those that contradict their index."""
    if old.execute("SELECT type FROM sqlite_master WHERE name = ?", (table,)).fetchone() != ("table",):
        raise sqlite3.DatabaseError(f"no table {table}")
    width = len(new.execute(f"PRAGMA table_info({table})").fetchall())
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * width)})"
    unread: list[int] = []
    for row in _readable_rows(old, table, highest, unread):
        if not new.execute(insert, row).rowcount:
            unread.append(row[0])

    index, columns = _INDEXES[table]
    new.execute(f"CREATE TEMP TABLE doubtful_{table} (id INTEGER PRIMARY KEY)")
    with suppress(sqlite3.DatabaseError):  # The index may be the damaged part.
        new.executemany(
            f"INSERT OR IGNORE INTO doubtful_{table} SELECT id FROM {table} "
            f"WHERE id = ? AND ({columns}) IS NOT (?, ?)",
            old.execute(f"SELECT id, {columns} FROM {table} INDEXED BY {index} ORDER BY {columns}"),
        )

    [(last,)] = new.execute(f"SELECT coalesce(max(id), 0) FROM {table}")
    new.execute(f"CREATE TEMP TABLE unread_{table} (id INTEGER PRIMARY KEY)")
    new.executemany(f"INSERT OR IGNORE INTO unread_{table} VALUES (?)", ((row,) for row in unread))
    losses = [_ROWS.fill(table=table, ids=run) for run in _runs([row for row in unread if row <= last])]
    if any(row > last for row in unread):
        losses.append(_LAST_ROWS.fill(table=table, first=last + 1))
    return losses


def _readable_rows(old: sqlite3.Connection, table: str, highest: int, unread: list[int]) -> Iterator[Any]:
    """Reads on past a broken page by asking for one id after another. Those that fail go into `unread`."""
    rows = f"SELECT * FROM {table} NOT INDEXED"
    wanted, failures = 1, 0
    while wanted <= highest:
        with suppress(sqlite3.DatabaseError):
            for row in old.execute(f"{rows} WHERE rowid >= ?", (wanted,)):
                yield row
                failures = 0
                wanted = row[0] + 1 if wanted <= row[0] <= highest else wanted
            return
        try:
            yield from old.execute(f"{rows} WHERE rowid = ?", (wanted,)).fetchall()
            wanted += 1
        except sqlite3.DatabaseError:
            failures += 1
            unread.append(wanted)
            wanted += 1 + failures // 20_000  # Skip ahead faster after many failures, so that this ends soon.


def _flag_misplaced_steps(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """If the table and the index disagree on the game of a step, count the step as unreadable."""
    with suppress(sqlite3.DatabaseError):
        for step in old.execute(
            "SELECT id, game FROM entries INDEXED BY entries_by_game WHERE game NOT NULL"
        ):
            if new.execute("SELECT 1 FROM entries WHERE id = ? AND game IS NOT ?", step).fetchone():
                new.execute("INSERT OR IGNORE INTO doubtful_entries VALUES (?)", step[:1])
                new.execute("INSERT OR IGNORE INTO unread_entries VALUES (?)", step[:1])


def _drop_rolls(new: sqlite3.Connection) -> list[Words]:
    new.execute(f"DELETE FROM journals WHERE id IN doubtful_journals OR {validation.INVALID_JOURNAL}")
    orphans = new.execute("DELETE FROM rolls WHERE journal NOT IN (SELECT id FROM journals)").rowcount
    losses = [_UNKNOWN_ROLLS.fill(count=orphans)] if orphans else []
    damaged = f"id IN doubtful_rolls OR {validation.INVALID_ROLL}"
    named = new.execute(
        f"""SELECT device, name, CAST(number AS INTEGER) FROM (SELECT * FROM rolls WHERE {damaged})
            JOIN journals ON journals.id = journal ORDER BY 1, 2, 3"""
    )
    for (device, journal), rolls in groupby(named, lambda roll: roll[:2]):
        runs = _runs([roll[2] for roll in rolls])
        losses += [_ROLLS.fill(device=device, journal=journal, numbers=run) for run in runs]
    new.execute(f"DELETE FROM rolls WHERE {damaged}")
    return losses


def _drop_entries(new: sqlite3.Connection) -> list[Words]:
    new.execute("DELETE FROM entries WHERE kind GLOB ? AND id IN doubtful_entries", (SCREEN_STATE,))
    # A game's step stores its own face, so it is kept without its roll. A verdict is not.
    without_roll = "roll NOT IN (SELECT id FROM rolls) AND roll NOT NULL AND id NOT IN doubtful_entries"
    new.execute(f"UPDATE entries SET roll = NULL WHERE game NOT NULL AND {without_roll}")
    new.execute(f"DELETE FROM entries WHERE {without_roll}")

    new.execute(
        f"INSERT OR IGNORE INTO doubtful_entries SELECT id FROM entries AS entry "
        f"WHERE {validation.INVALID_ENTRY}"
    )
    new.text_factory = _text
    invalid = [(entry,) for entry, _ in validation.invalid_entries(new)]
    new.executemany("INSERT OR IGNORE INTO doubtful_entries VALUES (?)", invalid)

    losses = _truncate_games(new)
    for entry, kind, device, journal, number in new.execute(
        """SELECT entries.id, entries.kind, device, name, number FROM entries
           LEFT JOIN rolls ON rolls.id = roll LEFT JOIN journals ON journals.id = journal
           WHERE entries.id IN doubtful_entries AND entries.kind NOT GLOB ? ORDER BY 1""",
        (SCREEN_STATE,),
    ):
        if device:
            losses.append(_ABOUT_A_ROLL.fill(device=device, journal=journal, number=number))
        else:
            losses.append(_ENTRY.fill(id=entry, kind=ascii(kind)[:40]))
    new.execute("DELETE FROM entries WHERE id IN doubtful_entries")
    return losses


def _truncate_games(new: sqlite3.Connection) -> list[Words]:
    """A game ends before a damaged step: replayed without it, the later steps would be another game."""
    losses = []
    games = new.execute("SELECT id, id IN doubtful_entries FROM entries WHERE kind = ? ORDER BY id", (GAME,))
    for number, (game, is_damaged) in enumerate(games.fetchall(), 1):
        if is_damaged:
            new.execute("DELETE FROM entries WHERE id = ?1 OR game = ?1", (game,))
            losses.append(_WHOLE_GAME.fill(number=number))
            continue
        [(damaged, unread)] = new.execute(
            """SELECT (SELECT min(id) FROM entries WHERE game = ?1 AND id IN doubtful_entries
                       AND kind NOT GLOB ?2),
                      (SELECT min(id) FROM unread_entries WHERE id > ?1)""",
            (game, SCREEN_STATE),
        )
        end = min(filter(None, (damaged, unread)), default=None)
        if new.execute("DELETE FROM entries WHERE game = ? AND id >= ?", (game, end)).rowcount:
            steps = "SELECT count(*) FROM entries WHERE game = ? AND kind NOT GLOB ?"
            [(kept,)] = new.execute(steps, (game, SCREEN_STATE))
            words = _END_OF_A_GAME if end == damaged else _GAMES_CUT
            losses.append(words.fill(number=number, step=kept + 1))
    return losses


def _runs(numbers: list[int]) -> list[str]:
    """[1, 2, 3, 7] as "1-3" and "7"."""
    runs = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        runs.append(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]))
    return runs
