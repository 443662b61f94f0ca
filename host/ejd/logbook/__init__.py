"""The logbook: every roll, and the entries about rolls and games, in one append-only SQLite file."""

from ejd.logbook.book import Entry, Logbook
from ejd.logbook.errors import LogbookError

__all__ = ["Entry", "Logbook", "LogbookError"]
