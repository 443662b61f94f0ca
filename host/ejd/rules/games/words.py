"""A game's record in English and Japanese. The page and the report show the same lines."""

from dataclasses import dataclass
from typing import Literal

from ejd.words import Language, Words, as_typed, listed

__all__ = ["MARKS", "Language", "Line", "Mark", "Words", "as_typed", "jump", "listed"]

Mark = Literal["assumed", "overruled", "illegal", "afterwards", "by-hand"]


@dataclass(frozen=True)
class Line:
    """What one event did."""

    words: Words
    side: str | None = None  # whom it concerns, or favours
    marks: tuple[Mark, ...] = ()
    face: int | None = None
    minor: bool = False  # book-keeping, which a report leaves out
    key: str | None = None  # the question that it answers: a later answer in the same stage supersedes it


def jump(now: Words, then: Words) -> Line:
    """The players leave the sequence of play."""
    words = Words("Play moves from “{now}” to “{then}”", "「{now}」から「{then}」へ移る")
    return Line(words.fill(now=now, then=then), marks=("overruled",))


MARKS: dict[str, Words] = {
    "assumed": Words("assumed rule", "仮定ルール"),
    "overruled": Words("players' ruling", "プレイヤー裁定"),
    "illegal": Words("illegal", "反則"),
    "afterwards": Words("declared after the roll", "判定後に宣言"),
    "by-hand": Words("entered by hand", "手入力"),
    "undone": Words("undone", "取り消し済み"),
}
