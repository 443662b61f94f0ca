"""Reads anyone's rolls of a die, in the forms that people save them. docs/fairness.md gives the principle."""

from ejd.fairness.rollfile.account import Account, Choice, UnclearFileError
from ejd.fairness.rollfile.cells import RollFileError
from ejd.fairness.rollfile.reader import Reading, read_file, read_rolls

__all__ = ["Account", "Choice", "Reading", "RollFileError", "UnclearFileError", "read_file", "read_rolls"]
