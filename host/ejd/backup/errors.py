"""Why a file cannot be imported."""

from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg, sentences

__all__ = ["RefusedFileError", "cut_short", "damaged", "foreign", "newer", "oversized", "size", "unreadable"]

_NOTHING_CHANGED = msg("Nothing was changed.")
_COPY_AGAIN = msg("Copy or download it again, or use another backup.")


class RefusedFileError(EjdError):
    def __init__(self, cause: Words, fix: Words, hint: str = "") -> None:
        super().__init__(sentences(cause, _NOTHING_CHANGED, fix), hint=hint)


def foreign(name: str) -> RefusedFileError:
    cause = msg("{name} is not a backup, a logbook or a game of ejd's, or its start is damaged.")
    fix = msg(
        "An export of rolls cannot be imported. "
        "Make a backup on the computer that it came from, and import that."
    )
    return RefusedFileError(cause.fill(name=name), fix, hint="For a chart, see `ejd chart --help`.")


def cut_short(name: str, hint: str = "") -> RefusedFileError:
    cause = msg("{name} is cut short: its end is missing or damaged.")
    return RefusedFileError(cause.fill(name=name), _COPY_AGAIN, hint)


def damaged(name: str, finding: Words | str) -> RefusedFileError:
    cause = msg("{name} is damaged ({finding}).")
    return RefusedFileError(cause.fill(name=name, finding=finding), _COPY_AGAIN)


def newer(name: str, version: int, known: int) -> RefusedFileError:
    cause = msg("{name} was written by a newer ejd (format {version}; this one reads up to {known}).").fill(
        name=name, version=version, known=known
    )
    return RefusedFileError(cause, msg("Upgrade ejd."))


def oversized(name: str, what: Words, limit: Words | str) -> RefusedFileError:
    cause = msg("{name} is too large: {what} is over the limit of {limit}.")
    fix = msg("Check that it is the right file.")
    return RefusedFileError(cause.fill(name=name, what=what, limit=limit), fix)


def unreadable(name: str, error: OSError) -> RefusedFileError:
    cause = msg("{name} cannot be read or unpacked ({cause}).")
    fix = msg("Check its name, and the disk's free space.")
    return RefusedFileError(cause.fill(name=name, cause=error.strerror or error), fix)


def size(count: int) -> str:
    return f"{count / 1e9:g} GB" if count >= 1e9 else f"{count / 1e6:g} MB"
