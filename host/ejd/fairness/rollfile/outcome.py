"""What goes into a read, and what comes out: a reading, a question or a refusal."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ejd.core.errors import EjdError
from ejd.core.messages import Words, listed, sentences
from ejd.fairness.captions import rolls
from ejd.fairness.rollfile import cells, messages
from ejd.fairness.sets import RollSet


class Choice(NamedTuple):
    """What the user has said about a file. Each field is one of the command's options."""

    column: str | None = None
    form: str | None = None  # "rolls", "counts" or "list"
    sheet: str | None = None
    match: tuple[str, ...] = ()

    def flags(self) -> str:
        options = [("--sheet", self.sheet), ("--column", self.column), ("--as", self.form)]
        options += [("--match", pattern) for pattern in self.match]
        return " ".join(f"{flag} {shlex.quote(value)}" for flag, value in options if value)


@dataclass
class Reading:
    sets: list[RollSet]
    how: Words
    left_out: Counter[Words] = field(default_factory=Counter)  # how many of each kind of line

    @property
    def counts(self) -> list[int]:
        return [sum(column) for column in zip(*(one.counts for one in self.sets), strict=True)]

    def summary(self) -> Words:
        return messages.SUMMARY.fill(rolls=rolls(sum(self.counts)), counts=", ".join(map(str, self.counts)))

    def describe(self, name: str | Words) -> Words:
        """What was read, and what was left out."""
        read = messages.READ.fill(name=name, how=self.how)
        kinds = [messages.TIMES.fill(kind=kind, times=times) for kind, times in (+self.left_out).items()]
        return sentences(read, messages.LEFT_OUT.fill(kinds=listed(kinds))) if kinds else read


class RollFileError(EjdError):
    """The message completes "FILE, line N: ". `column` counts from 0."""

    def __init__(self, message: Words, line: int = 0, column: int | None = None, hint: str = "") -> None:
        super().__init__(message, hint=hint)
        self.line, self.column = line, column
        self.sheet = ""

    def advice(self) -> Words:
        """For a terminal."""
        return Words(self.hint, self.hint)

    def locate(self, name: Words) -> None:
        """Start the message with the file's name and the place in it."""
        place = [messages.LINE.fill(line=self.line)] if self.line else []
        if self.sheet:
            from openpyxl.utils import get_column_letter  # slow to import

            if self.column is not None:
                place = [messages.CELL.fill(cell=f"{get_column_letter(self.column + 1)}{self.line}")]
            place.insert(0, messages.SHEET.fill(name=cells.quoted(self.sheet)))
        words = messages.AT.fill(place=listed([name, *place]), message=self.words)
        EjdError.__init__(self, words, hint=self.advice().en)


class Piece(NamedTuple):
    """Part of a sample line. A number that may be a face has the `--match` text that selects it."""

    text: str
    match: str | None = None


class UnclearFileError(RollFileError):
    """Only the user knows how to read the file. The `candidates` that work become `offers`."""

    def __init__(self, message: Words, candidates: Sequence[Choice] = (), line: int = 0) -> None:
        super().__init__(message, line)
        self.candidates = candidates
        self.offers: list[tuple[Choice, Reading]] = []
        self.rows: list[list[str]] = []  # the start of a table
        self.lines: list[list[Piece]] = []  # or some lines of a log

    def advice(self) -> Words:
        sample = [" | ".join(row) for row in self.rows]
        sample += ["".join(piece.text for piece in line) for line in self.lines]
        shown = "".join(f"\n    {line}" for line in sample)
        width = min(max((len(choice.flags()) for choice, _ in self.offers), default=0), 40)
        offers = [
            messages.OFFER.fill(flags=choice.flags().ljust(width), summary=one.summary(), how=one.how)
            for choice, one in self.offers
        ]
        general = messages.USE_MATCH if self.lines else messages.USE_COLUMN
        heading = (messages.CHOOSE if offers else general).fill(sample=shown)
        return Words(*("".join(parts) for parts in zip(heading, *offers, strict=True)))
