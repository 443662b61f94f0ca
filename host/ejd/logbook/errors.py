"""Why a logbook cannot be used, and what to do about it."""

import sqlite3
from pathlib import Path

from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg, sentences

__all__ = [
    "BAD_CHECKSUM",
    "DamagedLogbookError",
    "LogbookError",
    "absent",
    "beyond_repair",
    "changed_meanwhile",
    "damaged",
    "emptied",
    "explain",
    "newer",
    "no_folder",
    "not_a_logbook",
]

BAD_CHECKSUM = msg("an entry does not match its checksum")

_ANOTHER = "You can name another with --db."
_UNTOUCHED = msg("It is untouched.")
_ROLLS_WAIT = msg("Rolls made with the buttons stay on the device, and are fetched next time.")
_START_AGAIN = msg(
    "Move it aside, and import a backup: a new logbook also fetches every roll that the device still holds."
)
_DAMAGED = msg("The logbook {path} is damaged ({finding}).")
_SALVAGE = msg(
    "Move it aside, import your last backup if you have one, and then import the damaged file. "
    "Every record that can be read is saved, and the others are named."
)


class LogbookError(EjdError):
    """The logbook cannot be opened, read or written."""


class DamagedLogbookError(LogbookError):
    """Some of its records may still be readable."""


def explain(path: Path, error: sqlite3.Error) -> LogbookError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_FULL:
        full = msg("The disk that holds {path} is full. Free some space.")
        return LogbookError(sentences(full.fill(path=path), _ROLLS_WAIT))
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        locked = msg("Another program keeps the logbook {path} locked. Close it.")
        return LogbookError(sentences(locked.fill(path=path), _ROLLS_WAIT))
    if code == sqlite3.SQLITE_NOTADB:
        return not_a_logbook(path)
    if code == sqlite3.SQLITE_CORRUPT:
        return damaged(path, str(error))
    unusable = msg(
        "The logbook {path} cannot be used ({error}). Check that its disk has room and that you may "
        "write to its folder."
    )
    return LogbookError(sentences(unusable.fill(path=path, error=error), _ROLLS_WAIT), hint=_ANOTHER)


def absent(path: Path) -> LogbookError:
    words = msg("There is no logbook at {path}.")
    return LogbookError(words.fill(path=path), hint="Check the name, or leave out --db.")


def changed_meanwhile(path: Path) -> LogbookError:
    words = msg("An import changed the logbook {path} while it was being read. Try again.")
    return LogbookError(words.fill(path=path))


def no_folder(path: Path, error: OSError) -> LogbookError:
    words = msg("The logbook's folder {folder} cannot be made ({cause}).")
    return LogbookError(words.fill(folder=path.parent, cause=error.strerror), hint=_ANOTHER)


def not_a_logbook(path: Path) -> LogbookError:
    words = msg("{path} is not an ejd logbook, or its start is damaged.")
    return LogbookError(sentences(words.fill(path=path), _UNTOUCHED), hint=_ANOTHER)


def newer(path: Path, version: int, known: int) -> LogbookError:
    words = msg(
        "The logbook {path} was written by a newer ejd (format {version}; this one reads up to {known})."
    ).fill(path=path, version=version, known=known)
    upgrade = msg("Upgrade ejd.")
    return LogbookError(sentences(words, _UNTOUCHED, upgrade), hint=_ANOTHER)


def emptied(path: Path) -> LogbookError:
    words = msg("The logbook {path} is empty: it has been cut short, and whatever it held is gone.")
    return LogbookError(sentences(words.fill(path=path), _UNTOUCHED, _START_AGAIN))


def damaged(path: Path, finding: Words | str) -> LogbookError:
    """A `finding` that is a plain string comes from SQLite, and is not translated."""
    return DamagedLogbookError(
        sentences(_DAMAGED.fill(path=path, finding=finding), _UNTOUCHED, _SALVAGE),
        hint="`ejd backup` also saves what can be read.",
    )


def beyond_repair(path: Path, finding: Words | str) -> LogbookError:
    """For a logbook so damaged that its tables cannot be found."""
    return LogbookError(sentences(_DAMAGED.fill(path=path, finding=finding), _UNTOUCHED, _START_AGAIN))
