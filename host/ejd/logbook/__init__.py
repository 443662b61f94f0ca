"""The logbook: every roll, and everything said about rolls, in one SQLite file that only grows."""

from ejd.logbook.book import Entry, Logbook
from ejd.logbook.errors import LogbookError

__all__ = ["Entry", "Logbook", "LogbookError"]
