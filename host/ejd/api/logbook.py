"""The logbook, for reading."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from ejd.api.errors import path_text, system_errors
from ejd.api.roll import Roll
from ejd.backup import exporting
from ejd.core.errors import EjdError
from ejd.core.roll import StoredRoll
from ejd.logbook import LogbookError, book
from ejd.logbook.details import with_details

__all__ = ["Logbook", "open_logbook"]


class Logbook:
    """Every roll that has been logged. Use it in the thread that opened it."""

    def __init__(self, path: Path | None) -> None:
        self._book = book.Logbook.to_read(path)
        self._closed = False

    @property
    def path(self) -> Path:
        return self._book.path

    def rolls(self) -> Iterator[Roll]:
        """Every roll, oldest first. They are read a page at a time, and other programs may log meanwhile."""
        self._check_open()
        games = exporting.select(self._book).games
        return map(Roll, with_details(self._book, self._stored_rolls(), games))

    def close(self) -> None:
        self._closed = True
        self._book.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<ejd.Logbook {str(self.path)!r}{' closed' * self._closed}>"

    def _stored_rolls(self) -> Iterator[StoredRoll]:
        try:
            yield from self._book.rolls()
        except LogbookError:
            self._check_open()
            raise

    def _check_open(self) -> None:
        if self._closed:
            raise EjdError("The logbook is closed. Read its rolls inside the `with` block.") from None


def open_logbook(path: str | os.PathLike[str] | None = None) -> Logbook:
    """Open your logbook, or the one in this file."""
    with system_errors():
        return Logbook(None if path is None else Path(path_text("path", path)))
