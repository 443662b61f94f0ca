"""A game's record in English and Japanese. The page and the report show the same lines."""

from dataclasses import dataclass
from typing import Literal

from ejd.core.messages import Words, msg

__all__ = ["MARKS", "Line", "Mark", "jump"]

Mark = Literal["assumed", "overruled", "illegal", "afterwards", "by-hand"]


@dataclass(frozen=True)
class Line:
    """What one event did."""

    words: Words
    side: str | None = None  # whom it concerns, or favours
    marks: tuple[Mark, ...] = ()
    face: int | None = None
    minor: bool = False  # book-keeping, which a report leaves out
    key: str | None = None  # a later line with the same key in the same stage replaces this one


def jump(now: Words, then: Words) -> Line:
    """The log line for a jump out of the normal sequence of play."""
    words = msg("Play jumps from “{now}” to “{then}”")
    return Line(words.fill(now=now, then=then), marks=("overruled",))


MARKS: dict[str, Words] = {
    "assumed": msg("assumed rule"),
    "overruled": msg("players' ruling"),
    "illegal": msg("illegal"),
    "afterwards": msg("chosen after the roll"),
    "by-hand": msg("entered by hand"),
    "undone": msg("undone"),
}
