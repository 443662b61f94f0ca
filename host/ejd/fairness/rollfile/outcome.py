"""What goes into a read, and what comes out: a reading, a question or a refusal."""

import shlex
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ejd.core.errors import EjdError
from ejd.core.messages import Words, listed, msg, sentences
from ejd.fairness import captions
from ejd.fairness.sets import RollSet, RollSets

NOT_A_FACE = msg("{cell} is not a face of a six-sided die. Correct it or remove it.")
NO_COUNTS = msg("it does not hold counts. Give six numbers, or each face with its count.")
SEVERAL_COUNTS = msg("several rows or columns could hold the counts.")
OTHER_DIE = msg("{die} is not a six-sided die.")
_LEFT_OUT = {
    "titles": msg("title lines"),
    "totals": msg("rows of totals"),
    "empty": msg("rows with no face"),
    "lines": msg("other lines"),
    "dice": msg("rolls of other dice"),
    "repeats": msg("rows that repeated an earlier roll"),
    "taken back": msg("rolls taken back"),
}
_TIMES = msg("{kind} ({times:,})")
_CHOOSE = msg("{sample}\nSay how to read it, for example:")
_OFFER = msg("\n  {flags}  {summary} ({how})")
_NO_OFFER = msg("{sample}\nSay what to read with --column, --as, --sheet or --match 'rolled a {{}}'.")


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


class Reading(RollSets):
    """The rolls of a file. Each sheet adds its own."""

    def __init__(self) -> None:
        super().__init__()
        self.rolls = self.of(None, "", "")  # those of no device
        self.forms: list[Words] = []  # what each sheet was read as
        self.left_out = Counter[str]()  # how many of each kind in _LEFT_OUT

    @property
    def sets(self) -> list[RollSet]:
        return [rolls for rolls in self.all() if any(rolls.counts) or rolls.contradicted]

    @property
    def counts(self) -> list[int]:
        return [sum(column) for column in zip(*(rolls.counts for rolls in self.all()), strict=True)]

    def summary(self) -> Words:
        total, counts = captions.rolls(sum(self.counts)), ", ".join(map(str, self.counts))
        return msg("{rolls}; faces 1-6: {counts}").fill(rolls=total, counts=counts)

    def describe(self, name: str | Words) -> Words:
        read = msg("Read {name} as {how}.").fill(name=name, how=listed(self.forms))
        kinds = [_TIMES.fill(kind=_LEFT_OUT[kind], times=n) for kind, n in self.left_out.items() if n]
        return sentences(read, msg("Left out: {kinds}.").fill(kinds=listed(kinds))) if kinds else read


class RollFileError(EjdError):
    """The message completes "FILE, line N: ". `column` counts from 0, and each text in `values` is quoted."""

    sheet = ""

    def __init__(self, message: Words, line: int = 0, column: int | None = None, **values: object) -> None:
        short = {
            name: repr(value[:60]) if isinstance(value, str) else value for name, value in values.items()
        }
        super().__init__(message.fill(**short) if values else message)
        self.line, self.column = line, column

    def advice(self) -> Words:
        """What a terminal prints after the message."""
        return Words(self.hint, self.hint)


class UnclearFileError(RollFileError):
    """Only the user knows how to read the file. The `candidates` that work become `offers`."""

    candidates: Sequence[Choice] = ()
    offers: Sequence[tuple[Choice, Reading]] = ()
    rows: Sequence[list[str]] = ()  # the start of a table
    lines: Sequence[list[tuple[str, str | None]]] = ()  # or of a log: pieces of text, each with its --match

    def advice(self) -> Words:
        texts = [*map(" | ".join, self.rows), *("".join(text for text, _ in line) for line in self.lines)]
        sample = "".join("\n    " + "".join(c if c.isprintable() else " " for c in text) for text in texts)
        offers = [
            _OFFER.fill(flags=c.flags(), summary=r.summary(), how=listed(r.forms)) for c, r in self.offers
        ]
        heading = (_CHOOSE if offers else _NO_OFFER).fill(sample=sample)
        return Words(*map("".join, zip(heading, *offers, strict=True)))
