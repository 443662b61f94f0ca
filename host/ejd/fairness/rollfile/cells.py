"""What one cell or title says. A title that is not known here leads to a question."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

FACES = {str(face): face for face in range(1, 7)}
SIDES = {"left": "left", "l": "left", "左": "left", "right": "right", "r": "right", "右": "right"}

DICE = re.compile(r"(?<![a-z\d])(\d{0,3})(?:d|(?<=\d)b)(\d{1,3})(?![a-z\d])", re.IGNORECASE)  # 2D6, d20, 3B6
WORDS = re.compile(rf"[a-z]{{2}}|[>→]|[^\W\x00-\x7f]|{DICE.pattern}", re.IGNORECASE)
RUN = re.compile("[1-6]+")
FACE_AND_COUNT = re.compile(
    r"\W*(?:face ?|出目)?(?:[1-6]|one|two|three|four|five|six)(?:の目|'?e?s)?[ \t,;:=|]+"
    r'"?[\d,|/正卌一丅下止 ]+(?:回|times?)?(?:[\W\d]*%)?\W*',
    re.IGNORECASE,
)
_BLANK = re.compile(r"[-=_|:+ ,;\t\"\[\]]*")
_NUMBER = re.compile(r"[-+]?\d{1,18}(?:[.,]\d+)?(?:e[-+]?\d{1,2})?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, ']\d{3}){1,4}")
_SEPARATORS = re.compile(r"""(?:[\s,;|\[\]()"'・]|(?<!\dE)\+)+""")
_CHAIN = re.compile(r"[1-6](?:[-/.][1-6]){3,}")  # a shorter one could be a date
_FACE_LABEL = re.compile(r"(?:face|出目)? ?([1-6])(?:の目|'?s)?")
_SPELLED = ["one", "two", "three", "four", "five", "six"]
_TALLY_MARKS = {"|": 1, "/": 1, "正": 5, "卌": 5, "一": 1, "丅": 2, "下": 3, "止": 4, " ": 0}
_TITLES = {
    "face": r"(d6|die|dice)?(faces?|roll|rolled|results?|values?|outcomes?|throw|pips)(value|result)?|1?d6|"
    "出目|出た目|目|結果|ダイス目|augenzahl|augen|wurf|ergebnis|lancer|r[ée]sultat|cara|tirada|resultado",
    "rolls": "rolls|throws|würfe|lancers|tiradas",  # the rolls themselves, or how many there were
    "die": "die|dice|サイコロ|さいころ|ダイス|würfel|dé|dado",  # what it showed, or which one it was
    "count": "(observed)?(counts?|frequency|freq|times|tally|occurrences|observed)|度数|出現回?数|回数|頻度|"
    "anzahl|häufigkeit|effectif|fréquence|frecuencia",
    "derived": ".*(%|percent|share|proportion|probability|expected|cumulative|割合|期待|累積|率).*",
    "total": "(grand|sub)?(totals?|sum|mean|average|avg)(rolls)?|median|mode|std?dev|minimum|maximum|"
    "(合計|総計|小計|平均|最小|最大|中央)値?|計|summe|gesamt|somme|moyenne|suma",
    "extreme": "min|max",  # or a name
    "sides": "sides|faces?count|面数",
    "side": "side|button|ボタン",
}


@lru_cache(maxsize=1024)
def meaning(title: str) -> str:
    """A key of _TITLES, or "". "Roll 2" and "Roll (red)" mean what "Roll" does."""
    if title[:2].isdecimal():  # for speed, in a column of dates
        return ""
    name = re.sub(r"\([^%]*\)|[^\w%#]|_", "", title[:80].casefold())
    stems = (name, name.rstrip("0123456789"))
    return next((kind for stem in stems for kind, words in _TITLES.items() if re.fullmatch(words, stem)), "")


def number(cell: str) -> float | None:
    text = cell.strip().lstrip("'#").removesuffix(".")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def face(cell: str) -> int | None:
    """Also as a spreadsheet may write it: 3.0, '3."""
    text = cell.strip().lstrip("'")
    value = number(text) if text[:1].isdigit() and text[-1].isdigit() else None
    return int(value) if value and value in FACES.values() else None


def split(text: str) -> list[str]:
    """The items of a list."""
    text = _CHAIN.sub(lambda chain: " ".join(chain[0][::2]), text)
    return [item for item in _SEPARATORS.split(text) if item]


@lru_cache(maxsize=256)
def faces(cell: str) -> bytes:
    """The one or more faces of a cell; none if it holds anything else. "2,5" may be a decimal."""
    if number(cell) is not None:
        return bytes(filter(None, [face(cell)]))
    found = [FACES.get(item, 0) for item in split(cell)]
    return bytes(found) if all(found) else b""


def face_label(cell: str) -> int | None:
    """The face that a row or column of counts is for: 3, "Face 3", "3の目" or "threes"."""
    text = cell.strip().casefold()
    if (word := re.sub("(?<=x)es$|s$", "", text)) in _SPELLED:
        return _SPELLED.index(word) + 1
    return int(found[1]) if (found := _FACE_LABEL.fullmatch(text)) else face(text)


def count(cell: str) -> int | None:
    text = re.sub(r" ?(回|times?)$", "", cell.strip())
    if text and set(text) <= _TALLY_MARKS.keys():
        return sum(map(_TALLY_MARKS.__getitem__, text))
    if _THOUSANDS.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    value = None if re.fullmatch(r"\d{1,3}\.\d{3}", text) else number(text)  # a decimal, or thousands?
    return int(value) if value is not None and 0 <= value < 1e15 and value.is_integer() else None


def other_die(text: str) -> str | None:
    """The first die named here that is not six-sided."""
    return next((die[0] for die in DICE.finditer(text) if die[2] != "6"), None)


def is_blank(text: str) -> bool:
    """Empty, or only separators, or a rule under a header."""
    return bool(_BLANK.fullmatch(text))


def is_total(text: str) -> bool:
    return (
        meaning(re.split(r"[\d=]", text, maxsplit=1)[0]) == "total"
        and len(re.findall(r"\d[\d,.]*", text)) < 3
    )


def is_numbering(numbers: list[float | None]) -> bool:
    return len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))


def mostly(test: Callable[[Any], object], items: Sequence[object]) -> bool:
    return 2 * sum(map(bool, map(test, items))) > len(items)


def at(row: list[str], index: int) -> str:
    return row[index].strip() if index < len(row) else ""


def label(row: list[str]) -> str:
    """The meaning of a row's first cell that is not empty."""
    return meaning(next(filter(str.strip, row), ""))


def printable(text: str, most: int) -> str:
    shown = "".join(char if char.isprintable() else " " for char in text[:most])
    return shown + "…" * (len(text) > most)


def quoted(text: str) -> str:
    return f"'{printable(text.strip(), 60)}'"
