"""Reads rolls of a die from a few stated forms of file, and asks about all else. See docs/fairness.md."""

from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError
from ejd.fairness.rollfile.reader import read_file

__all__ = ["Choice", "Reading", "RollFileError", "UnclearFileError", "read_file"]
