"""Looks over a logbook from elsewhere before any of it is merged: what goes in can never be taken out."""

import json
import sqlite3
import zlib
from contextlib import closing
from datetime import datetime
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from typing import Any

from ejd.errors import EjdError
from ejd.logbook import file
from ejd.logbook.kinds import CHOICE, GAME, TAKEN_BACK
from ejd.logbook.problems import BAD_CHECKSUM
from ejd.roll import HAND
from ejd.rules.wording import told
from ejd.words import Words

__all__ = ["LONGEST_ENTRY", "ForeignError", "NewerError", "UnsoundError", "inspect"]

LONGEST_ENTRY = 8_000_000  # bytes

_LONGEST_REMEMBERED = 2000
_CONFLICT_KEYS = {"device", "journal", "number", "face", "side", "boot", "count", "draw", "oscillator"}


def _is_time(column: str) -> str:
    return f"({column} GLOB '????-??-??[T ]*' AND julianday({column}) NOT NULL)"


_ODD_ROLL = Words("a roll holds an impossible value", "ありえない値の出目があります")
_ODD_ENTRY = Words("an entry holds an impossible value", "ありえない値の記録があります")
_MUST_FIND_NOTHING = {
    "PRAGMA foreign_key_check": Words("a part that it refers to is missing", "参照先の記録がありません"),
    """SELECT 1 FROM journals WHERE typeof(device) || typeof(name) || typeof(kind) != 'texttexttext'
           OR length(device || name || kind) > 500
           OR device || name || kind GLOB '*[' || char(1, 45, 31) || ']*'""": _ODD_ROLL,
    f"""SELECT 1 FROM rolls WHERE NOT (
            typeof(number) = 'integer' AND typeof(face) = 'integer' AND typeof(boot) = 'integer'
            AND typeof(count) = 'integer' AND typeof(draw) = 'integer' AND number >= 0
            AND side IN ('left', 'right', 'either', 'host')
            AND oscillator IN ('healthy', 'absent', 'faulty', 'untested')
            AND {_is_time("stored")} AND (time IS NULL OR time = stored OR {_is_time("time")}))""": _ODD_ROLL,
    f"""SELECT 1 FROM entries AS entry WHERE NOT {_is_time("time")} OR typeof(kind) != 'text'
            OR kind IN ('verdict', 'conflict', '{TAKEN_BACK}') AND (roll IS NULL OR game NOT NULL)
            OR kind = '{GAME}' AND coalesce(roll, game) NOT NULL
            OR game NOT NULL AND (game >= id OR (SELECT kind FROM entries WHERE id = entry.game) != '{GAME}')
            OR kind = '{TAKEN_BACK}' AND '{HAND}' != (
                SELECT kind FROM rolls JOIN journals ON journals.id = journal WHERE rolls.id = entry.roll)
    """: _ODD_ENTRY,
}


class ForeignError(Exception):
    """It is some other program's database."""


class NewerError(Exception):
    def __init__(self, version: int, known: int) -> None:
        self.version, self.known = version, known


class UnsoundError(Exception):
    """It is a logbook, and damaged. A finding in one language is SQLite's own."""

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
                raise UnsoundError(finding.splitlines()[-1])
            for query, fault in _MUST_FIND_NOTHING.items():
                if connection.execute(query).fetchone():
                    raise UnsoundError(fault)
            _check_entries(connection)
    except sqlite3.Error as error:
        raise UnsoundError(str(error)[:200]) from error
    except UnicodeDecodeError as error:
        raise UnsoundError(_ODD_ENTRY) from error


def _check_schema(connection: sqlite3.Connection) -> None:
    application, version = connection.execute(
        "SELECT * FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != file.APPLICATION_ID or version < 1:
        raise ForeignError
    if version > file.SCHEMA_VERSION:
        raise NewerError(version, file.SCHEMA_VERSION)
    with closing(sqlite3.connect(":memory:")) as model:
        file.migrate(model, 0, version)
        expected = _schema(model)
    found = _schema(connection)
    if any(found.get(name) != made_by for name, made_by in expected.items()):
        raise UnsoundError(Words("its tables are not a logbook's", "表の構造が記録簿と異なります"))
    file.migrate(connection, version, file.SCHEMA_VERSION)


def _schema(connection: sqlite3.Connection) -> dict[str, list[str]]:
    rows = connection.execute("SELECT name, sql FROM sqlite_master WHERE type != 'trigger' AND sql NOT NULL")
    return {name: str(sql).split() for name, sql in rows}


def _check_entries(connection: sqlite3.Connection) -> None:
    def check(kind: str, text: object, crc: object) -> None:
        if not isinstance(text, str) or zlib.crc32(text.encode()) != crc:
            raise UnsoundError(BAD_CHECKSUM)
        body = json.loads(text, parse_constant=int)  # No page can read NaN.
        json.dumps(body, ensure_ascii=False).encode()  # Nor can half a surrogate pair be printed.
        if not isinstance(body, dict) or not _makes_sense(kind, body):
            raise UnsoundError(_ODD_ENTRY)

    check_once = lru_cache(maxsize=1024)(check)  # Most verdicts are alike.
    try:
        for time, kind, text, crc in connection.execute("SELECT time, kind, body, crc FROM entries"):
            datetime.fromisoformat(time)
            (check_once if len(text) < _LONGEST_REMEMBERED else check)(kind, text, crc)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, EjdError) as error:
        raise UnsoundError(_ODD_ENTRY) from error


def _makes_sense(kind: str, body: dict[str, Any]) -> bool:
    """A game is not looked into: one that cannot be replayed says so, and harms no other."""
    if kind == "verdict":
        return not body.get("question") or (isinstance(body["chart"], str) and bool(told(body)))
    if kind == "hole":
        first, last = body["first"], body["last"]
        named = isinstance(body["device"], str) and isinstance(body["journal"], str)
        return named and type(first) is type(last) is int and 0 <= first <= last < 2**62
    if kind == "conflict":
        return body.keys() >= _CONFLICT_KEYS
    if fnmatchcase(kind, CHOICE):
        return isinstance(body.get("chart", None if kind == "chart-chosen" else ""), str)
    return True
