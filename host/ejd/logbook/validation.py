"""Validates an imported logbook before it is merged, since ours is append-only."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from typing import Any

from ejd.charts.verdict_text import verdict_texts
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.core.roll import HAND
from ejd.logbook import file
from ejd.logbook.entry_kinds import CHOICE, GAME, TAKEN_BACK
from ejd.logbook.errors import BAD_CHECKSUM
from ejd.logbook.trials import TRIAL

__all__ = [
    "INVALID_ENTRY",
    "INVALID_JOURNAL",
    "INVALID_ROLL",
    "LONGEST_ENTRY",
    "CorruptLogbookError",
    "ForeignError",
    "NewerError",
    "inspect",
    "invalid_entries",
    "schema_version",
]

LONGEST_ENTRY = 8_000_000  # bytes

_LONGEST_CACHED = 2000
_CONFLICT_KEYS = {"device", "journal", "number", "face", "side", "boot", "count", "draw", "oscillator"}


def _is_time(column: str) -> str:
    return f"({column} GLOB '????-??-??[T ]*' AND julianday({column}) NOT NULL)"


# The conditions that a damaged row meets.
INVALID_JOURNAL = """(typeof(device) || typeof(name) || typeof(kind) != 'texttexttext'
    OR length(device || name || kind) > 500
    OR device || name || kind GLOB '*[' || char(1, 45, 31) || ']*')"""
INVALID_ROLL = f"""NOT (
    typeof(number) = 'integer' AND typeof(face) = 'integer' AND typeof(boot) = 'integer'
    AND typeof(count) = 'integer' AND typeof(draw) = 'integer' AND number >= 0 AND face BETWEEN 1 AND 6
    AND side IN ('left', 'right', 'either', 'host')
    AND oscillator IN ('healthy', 'absent', 'faulty', 'untested')
    AND {_is_time("stored")} AND (time IS NULL OR time = stored OR {_is_time("time")}))"""
INVALID_ENTRY = f"""(NOT {_is_time("time")} OR typeof(kind) != 'text'
    OR kind IN ('verdict', 'conflict', '{TAKEN_BACK}') AND (roll IS NULL OR game NOT NULL)
    OR kind = '{GAME}' AND coalesce(roll, game) NOT NULL
    OR game NOT NULL AND (game >= id OR (SELECT kind FROM entries WHERE id = entry.game) IS NOT '{GAME}')
    OR kind = '{TAKEN_BACK}' AND '{HAND}' != (
        SELECT kind FROM rolls JOIN journals ON journals.id = journal WHERE rolls.id = entry.roll))"""

_IMPOSSIBLE_ROLL = msg("a roll holds an impossible value")
_IMPOSSIBLE_ENTRY = msg("an entry holds an impossible value")
_ERROR_QUERIES = {
    "PRAGMA foreign_key_check": msg("a part that it refers to is missing"),
    f"SELECT 1 FROM journals WHERE {INVALID_JOURNAL}": _IMPOSSIBLE_ROLL,
    f"SELECT 1 FROM rolls WHERE {INVALID_ROLL}": _IMPOSSIBLE_ROLL,
    f"SELECT 1 FROM entries AS entry WHERE {INVALID_ENTRY}": _IMPOSSIBLE_ENTRY,
}


class ForeignError(Exception):
    """It is some other program's database."""


class NewerError(Exception):
    def __init__(self, version: int, known: int) -> None:
        self.version, self.known = version, known


class CorruptLogbookError(Exception):
    """It is a logbook, but damaged. A `finding` that is a plain string comes from SQLite."""

    def __init__(self, finding: Words | str) -> None:
        self.finding = finding


def inspect(scratch: Path) -> None:
    """Bring a scratch copy up to today's schema, or raise one of this module's errors."""
    try:
        with closing(sqlite3.connect(scratch, isolation_level=None)) as connection:
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_ENTRY)
            connection.execute("PRAGMA trusted_schema = OFF")
            _check_schema(connection)
            (finding,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if finding != "ok":
                raise CorruptLogbookError(finding.splitlines()[-1])
            for query, reason in _ERROR_QUERIES.items():
                if connection.execute(query).fetchone():
                    raise CorruptLogbookError(reason)
            for _, reason in invalid_entries(connection):
                raise CorruptLogbookError(reason)
    except sqlite3.Error as error:
        # An error with no code is Python's, about text that it cannot decode, and quotes that record.
        from_sqlite = hasattr(error, "sqlite_errorcode")
        raise CorruptLogbookError(str(error)[:200] if from_sqlite else _IMPOSSIBLE_ENTRY) from error
    except UnicodeDecodeError as error:
        raise CorruptLogbookError(_IMPOSSIBLE_ENTRY) from error


def schema_version(connection: sqlite3.Connection) -> int:
    [(application,)] = connection.execute("PRAGMA application_id")
    [(version,)] = connection.execute("PRAGMA user_version")
    if application != file.APPLICATION_ID or version < 1:
        raise ForeignError
    if version > file.SCHEMA_VERSION:
        raise NewerError(version, file.SCHEMA_VERSION)
    return int(version)


def _check_schema(connection: sqlite3.Connection) -> None:
    version = schema_version(connection)
    with closing(sqlite3.connect(":memory:")) as model:
        file.migrate(model, 0, version)
        expected = _schema(model)
    found = _schema(connection)
    if any(found.get(name) != made_by for name, made_by in expected.items()):
        raise CorruptLogbookError(msg("its tables are not a logbook's"))
    file.migrate(connection, version, file.SCHEMA_VERSION)


def _schema(connection: sqlite3.Connection) -> dict[str, list[str]]:
    rows = connection.execute("SELECT name, sql FROM sqlite_master WHERE type != 'trigger' AND sql NOT NULL")
    return {name: str(sql).split() for name, sql in rows}


def invalid_entries(connection: sqlite3.Connection) -> Iterator[tuple[int, Words]]:
    """The id of each entry whose time or body cannot be trusted, and why."""
    cached_body_error = lru_cache(maxsize=1024)(_body_error)  # Most verdicts are alike.
    for entry, time, kind, text, crc in connection.execute("SELECT id, time, kind, body, crc FROM entries"):
        try:
            datetime.fromisoformat(time)
            reason = (cached_body_error if len(text) < _LONGEST_CACHED else _body_error)(kind, text, crc)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, EjdError):
            reason = _IMPOSSIBLE_ENTRY
        if reason:
            yield entry, reason


def _body_error(kind: str, text: object, crc: object) -> Words | None:
    if not isinstance(text, str) or zlib.crc32(text.encode()) != crc:
        return BAD_CHECKSUM
    body = json.loads(text, parse_constant=int)  # int() rejects NaN, which a browser cannot parse.
    json.dumps(body, ensure_ascii=False).encode()  # Rejects a lone surrogate, which cannot be printed.
    return None if isinstance(body, dict) and _is_valid_body(kind, body) else _IMPOSSIBLE_ENTRY


def _is_valid_body(kind: str, body: dict[str, Any]) -> bool:
    """Games are not checked here: one that cannot be replayed reports that itself, and affects no other."""
    if kind == "verdict":
        return not body.get("question") or (isinstance(body["chart"], str) and bool(verdict_texts(body)))
    if kind == "hole":
        first, last = body["first"], body["last"]
        named = isinstance(body["device"], str) and isinstance(body["journal"], str)
        return named and type(first) is type(last) is int and 0 <= first <= last < 2**62
    if kind == TRIAL:
        runs_are_sound = all(list(map(type, run)) == [str, str, int, int] for run in body["rolls"])
        in_range = all(0 <= run[2] <= run[3] < 2**62 for run in body["rolls"])
        return type(body["format"]) is type(body["presses"]) is int and runs_are_sound and in_range
    if kind == "conflict":
        return body.keys() >= _CONFLICT_KEYS
    if fnmatchcase(kind, CHOICE):
        return isinstance(body.get("chart", None if kind == "chart-chosen" else ""), str)
    return True
