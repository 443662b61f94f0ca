"""Finds every number in a row, with what its own spelling and the words beside it say of it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from ejd.fairness.rollfile import cells
from ejd.fairness.rollfile.names import NUMBERED_THINGS, meaning

__all__ = ["NOTATION", "Line", "Slot", "Token", "column_number", "is_run", "normalized", "parse"]

Slot = tuple[int, int]  # a cell, and which of its bare numbers
# Only a "number" can be a roll. A "label" heads what follows it, as in "3: 12" or "3. 5".
Kind = Literal["number", "label", "name", "date", "share", "dice"]

NOTATION = re.compile(r"(?<![a-z\d])(\d*)[dw](\d+)(?![a-z\d])([-+]\d)?|(\d+)(?:[- ]?sided|面)", re.IGNORECASE)
_MONTH = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
)
_DATE = rf"""
    \d{{4}}[-/.]\d\d?[-/.]\d\d?T? | \d\d?[-/.]\d\d?[-/.]\d{{4}}(?!\d)
  | (?:\d\d[-.]\d\d[-.] | \d\d?/\d\d?/)\d\d(?![-/.]?\d)
  | (?:\d\d:\d\d(?::\d\d)? | \d:\d\d:\d\d | \d:\d\d(?=\ ?[ap]m))
    (?:[.,]\d{{3,}})? (?:Z|[-+]\d\d:?\d\d|\ ?[ap]m\b)?
  | \d\d?(?:st|nd|rd|th)?[-.\ ]+{_MONTH}[-,\ ]+\d{{4}}
  | {_MONTH}\ \d\d?(?:st|nd|rd|th)?,?\ \d{{4}}
  | \d+[年月日時分秒](?!目)"""
_SCAN = re.compile(
    rf"""(?P<date>{_DATE})
      | (?P<dice>{NOTATION.pattern})
      | (?P<share>\d+(?:[.,]\d+)?\ ?%)
      | (?P<name>(?:{NUMBERED_THINGS}|total|sum|合計)[.\ ]{{0,2}}\#?\d+(?![.,]?\d) | \#\d+ | \(1[-~〜]6\)
          | (?:total|sum|合計)\ ?[:=]\ ?\d+ | \d\d+\ (?:rolls|throws)\b(?=\)) | ^\[\d+\](?=\ +\d)
          | \d+(?:(?:st|nd|rd|th)\b|[回投日戦人個]目|番|号|ターン) | (?!x\d)[a-z]+\d[a-z\d]*)
      | (?P<number>(?:(?<![\w)\]])[-−])?
          (?:\d{{1,3}}(?:[,.'’]\d{{3}}){{2}}(?![.,]?\d) | (?<!\d[.,])\d+[.,'’]\d+(?![.,]?\d) | \d+)
          (?:e[-+]?\d+)?
          | [⚀-⚅])
      | (?P<word>[a-zà-ɏ]+ | [^\W\d_](?:(?!{NUMBERED_THINGS})[^\W\d_a-z])*)""",
    re.VERBOSE | re.IGNORECASE,
)
_HEADS = re.compile(r"[:.)]\s+[\[(]?[\d⚀-⚅]")
_SPELLED = {
    word: str(face)
    for words in (("one", "two", "three", "four", "five", "six"), "一二三四五六")
    for face, word in enumerate(words, 1)
}
_SPELLED_WORD = re.compile("|".join(_SPELLED))
_ALL_SPELLED = re.compile(rf"(?:\W*(?:{_SPELLED_WORD.pattern}))+\W*")
_ARTICLES = ("a", "an", "eine", "un")
_NOT_DIGITS = str.maketrans("¹²³¼½¾", "ðððððð")
_RUN = re.compile(r"[1-6]+")


class Token(NamedTuple):
    kind: Kind
    text: str
    cell: int
    start: int  # in its cell
    word: str  # the last word before it, if no number came between


@dataclass
class Line:
    line: int
    cells: list[str]
    tokens: list[Token]
    words: dict[int, list[str]]  # of each cell that has any, in lower case

    @cached_property
    def numbers(self) -> dict[Slot, Token]:
        """The bare ones, which nothing beside them explains."""
        found: dict[Slot, Token] = {}
        cell, place = -1, 0
        for token in self.tokens:
            if token.kind == "number":
                cell, place = token.cell, place + 1 if token.cell == cell else 0
                found[cell, place] = token
        return found

    @property
    def text(self) -> str:
        return " ".join(filter(None, map(str.strip, self.cells[:20])))

    @cached_property
    def all_words(self) -> frozenset[str]:
        return frozenset(word for words in self.words.values() for word in words)

    @cached_property
    def summary(self) -> tuple[int, str] | None:
        """The cell and the name of a label such as "Total" or "Median"."""
        for cell, words in self.words.items():
            for name in ("".join(words), words[0]):
                if meaning(name) == "summary":
                    return cell, name
        return None

    def names_another_die(self, faces: int) -> bool:
        """A d20, a d6 with something added, or the sum of more dice than the `faces` that are listed."""
        found = [NOTATION.fullmatch(token.text) for token in self.tokens if token.kind == "dice"]
        return bool(found) and not any(
            die and (die[2] or die[4]) == "6" and not die[3] and int((die[1] or "1")[:9]) <= faces
            for die in found
        )


def normalized(cell: str) -> str:
    """With full-width and circled digits as plain ones. Superscripts and fractions are not rolls."""
    return unicodedata.normalize("NFKC", cell.translate(_NOT_DIGITS))


def column_number(slot: Slot, in_one_cell: bool) -> str:
    """As the user names it. 3.2 is the second number in the third cell."""
    cell, place = slot
    return str(place + 1) if in_one_cell else f"{cell + 1}.{place + 1}" if place else str(cell + 1)


def is_run(text: str) -> bool:
    """Whether it could be faces typed one after another, as in 3141526."""
    return bool(_RUN.fullmatch(text))


def parse(line: int, row: list[str]) -> Line:
    parsed = Line(line, row, [], {})
    for index, cell in enumerate(row):
        if cell.isascii() and cell.isdigit():
            parsed.tokens.append(Token("number", cell, index, 0, ""))
        elif cell:
            words: list[str] = []
            parsed.tokens += _with_labels(cell := normalized(cell), _scan(cell, index, words))
            if words or (cells.is_failed_entry(cell) and not any(map(str.isdigit, cell))):
                parsed.words[index] = words or [cell.strip()]
    return parsed


def _scan(cell: str, index: int, words: list[str]) -> list[Token]:
    """Adds the cell's words to `words`."""
    if len(cell) < 2000 and _ALL_SPELLED.fullmatch(lower := cell.lower()):
        return [Token("number", _SPELLED[one[0]], index, -1, "") for one in _SPELLED_WORD.finditer(lower)]
    found, word = [], ""
    for match in _SCAN.finditer(cell):
        kind, text = match.lastgroup, match[0]
        if kind == "word":
            words.append(text.casefold())
            word = word if words[-1] in _ARTICLES else words[-1]
            continue
        if kind in ("name", "dice") and (letters := re.sub(r"[\W\d_]", "", text)):
            words.append("d6" if kind == "dice" else letters.casefold())
        found.append(Token(kind, text, index, match.start(), word))  # type: ignore[arg-type]
        word = "d6" if kind == "dice" else ""
    return found


def _with_labels(cell: str, tokens: list[Token]) -> Iterator[Token]:
    """A label is followed by a mark and a number. Where every number is, the mark only parts them."""
    heads = [token.start >= 0 and bool(_HEADS.match(cell, token.start + len(token.text))) for token in tokens]
    bare = [token.kind == "number" and head for token, head in zip(tokens, heads, strict=True)]
    for token, before, here, after in zip(tokens, [False, *bare], bare, [*bare[1:], False], strict=False):
        closes_bracket = token.start > 0 and cell[token.start - 1] == "("
        # "Ann rolled 4. 2 hits": after a verb of rolling, a number is the roll.
        is_label = here and not (before or after or closes_bracket or token.word in ("rolled", "d6"))
        yield token._replace(kind="label") if is_label else token
