"""Opens the logbook's file, and creates or migrates it. A file that it cannot use is left unchanged."""

import json
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ejd.core.messages import msg
from ejd.logbook.errors import LogbookError, damaged, emptied, explain, newer, no_folder, not_a_logbook

__all__ = [
    "APPLICATION_ID",
    "LOCK_TIMEOUT_S",
    "MIGRATIONS",
    "SCHEMA_VERSION",
    "LogbookError",
    "connect",
    "damaged",
    "explain",
    "migrate",
    "peek_choice",
    "read_only",
]

APPLICATION_ID = int.from_bytes(b"EJDL")
LOCK_TIMEOUT_S = 30


def _append_only_triggers(table: str) -> list[str]:
    return [
        f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table} "
        "BEGIN SELECT RAISE(ABORT, 'the logbook only grows'); END"
        for change in ("update", "delete")
    ]


# Step N takes a file from schema version N to N + 1. A released step is never edited.
MIGRATIONS = [
    [
        """CREATE TABLE journals (
            id INTEGER PRIMARY KEY, device TEXT NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL,
            UNIQUE (device, name))""",
        """CREATE TABLE rolls (
            id INTEGER PRIMARY KEY, journal INTEGER NOT NULL REFERENCES journals, number INTEGER NOT NULL,
            face INTEGER NOT NULL CHECK (face BETWEEN 1 AND 6), side TEXT NOT NULL, boot INTEGER NOT NULL,
            count INTEGER NOT NULL, draw INTEGER NOT NULL, oscillator TEXT NOT NULL,
            time TEXT, stored TEXT NOT NULL, place INTEGER NOT NULL,
            UNIQUE (journal, number))""",
        "CREATE INDEX rolls_in_order ON rolls (place, number)",
        """CREATE TABLE entries (
            id INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL,
            roll INTEGER REFERENCES rolls, game INTEGER REFERENCES entries, body TEXT NOT NULL,
            crc INTEGER NOT NULL)""",
        "CREATE INDEX entries_by_kind ON entries (kind, roll)",
        "CREATE INDEX entries_by_game ON entries (game) WHERE game IS NOT NULL",
        *_append_only_triggers("journals"),
        *_append_only_triggers("rolls"),
        *_append_only_triggers("entries"),
    ],
]
SCHEMA_VERSION = len(MIGRATIONS)


def connect(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise no_folder(path, error) from error
    # A logbook is also empty while it is being made, or if that was interrupted. A marker tells which.
    being_made = path.with_name(f"{path.name}-new")
    with suppress(OSError):  # SQLite says what is wrong with the folder.
        if not path.exists():
            being_made.touch()
        elif _is_empty(path) and not being_made.exists() and _is_empty(path):
            raise emptied(path)
    try:
        # The rollback journal, not WAL: after a crash the one file is still all that a user need copy.
        connection = sqlite3.connect(path, timeout=LOCK_TIMEOUT_S, isolation_level=None)
    except sqlite3.Error as error:
        raise explain(path, error) from error
    try:
        _prepare(connection, path)
    except BaseException as error:
        connection.close()
        if isinstance(error, sqlite3.Error):
            raise explain(path, error) from error
        if isinstance(error, UnicodeDecodeError):  # SQLite's message quotes the damaged schema.
            raise damaged(path, msg("its schema cannot be read")) from error
        raise
    with suppress(OSError):
        if _is_empty(being_made):
            being_made.unlink()
    return connection


def read_only(path: Path) -> str:
    """A read-only URI. Its authority is empty, so that a Windows share's server stays in the path."""
    address = path.resolve().as_uri().removeprefix("file:")
    return f"file:{'' if address.startswith('///') else '//'}{address}?mode=ro"


def peek_choice(path: Path, kind: str) -> dict[str, Any] | None:
    """The body of the newest entry of this kind.

    For speed it skips all checks, and gives None on any error.
    """
    newest = "SELECT body FROM entries WHERE kind = ? AND roll IS NULL ORDER BY id DESC LIMIT 1"
    with (
        suppress(sqlite3.Error, OSError, ValueError, TypeError),
        closing(sqlite3.connect(read_only(path), timeout=0.05, uri=True)) as connection,
    ):
        return dict(json.loads(connection.execute(newest, (kind,)).fetchone()[0]))
    return None


def migrate(connection: sqlite3.Connection, version: int, wanted: int) -> None:
    for step in MIGRATIONS[version:wanted]:
        for statement in step:
            connection.execute(statement)


def _is_empty(path: Path) -> bool:
    """SQLite takes a file of one byte for a new database, as it does an empty one."""
    return path.is_file() and path.stat().st_size <= 1


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    if _version(connection, path) > 0:
        (finding,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if finding != "ok":
            raise damaged(path, finding.splitlines()[-1])
    if _version(connection, path) < SCHEMA_VERSION:
        connection.execute("BEGIN IMMEDIATE")
        # Asked again under the lock: another command may have got here first.
        migrate(connection, _version(connection, path), SCHEMA_VERSION)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        connection.execute("COMMIT")
    connection.execute("PRAGMA foreign_keys = ON")


def _version(connection: sqlite3.Connection, path: Path) -> int:
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or version or tables):
        raise not_a_logbook(path)
    if version > SCHEMA_VERSION:
        raise newer(path, version, SCHEMA_VERSION)
    return int(version)
