"""The file that `-o` names."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ejd.errors import EjdError
from ejd.saving import writing_whole

__all__ = ["output_file"]


@contextmanager
def output_file(path: Path, logbook: Path) -> Iterator[BinaryIO]:
    """It appears whole or not at all, and never in place of a logbook."""
    try:
        if path.exists() and path.samefile(logbook):
            raise EjdError(f"{path} is the logbook itself. Name another file.")
        if path.is_file() and _is_database(path):
            raise EjdError(f"{path} is a logbook, or another database. Name another file.")
        with writing_whole(path) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        as_it_was = " It is as it was." if path.is_file() else ""
        raise EjdError(
            f"{path} cannot be written ({error.strerror}).{as_it_was} Name another file."
        ) from error


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
