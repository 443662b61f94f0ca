"""What one cell or title says. A title that is not known here leads to a question."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

DICE = re.compile(r"(?<![a-z\d])(\d{0,3})(?:d|(?<=\d)b)(\d{1,3})(?![a-z\d])", re.IGNORECASE)  # 2D6, d20, 3B6
WORDS = re.compile(rf"[a-z]{{2}}|[>→]|[^\W\x00-\x7f]|{DICE.pattern}", re.IGNORECASE)
_SEPARATORS = r"""\s,;|+\[\]()"'・、"""
ITEM = re.compile(rf"[^{_SEPARATORS}]+")  # what stands between the separators of a list

_FACE = r"[1-6](?:(?: ?[-/.] ?[1-6]){3,}|[.,]0+)?(?:E\+00)?"  # A shorter chain could be a date.
_FACES, _RUNS = (
    re.compile(rf"[{_SEPARATORS}]*+(?:(?:{one})(?:[{_SEPARATORS}]++|$))++") for one in (_FACE, "[1-6]+")
)
_TO_FACES = bytes.maketrans(b"123456", bytes(range(1, 7))), bytes(set(range(256)) - set(b"123456"))
_NUMBER = re.compile(r"['#]?([-+]?\d{1,15}(?:[.,]\d+)?(?:E[-+]?\d\d?)?)\.?", re.IGNORECASE)
_COUNT = re.compile(
    r"(\d{1,15}|[1-9]\d{0,2}(?:[,、 ']\d{3}){1,4})(?:[.,]00?)? ?(?:回|times?)?", re.IGNORECASE
)
_FACE_LABEL = re.compile(r"(?:face|出目)? ?([1-6])(?:\.0|の目|'?s)?|(one|two|three|four|five|six)e?s?")
_PAIR = re.compile(r"""\W*((?i:face )?\w+(?:'s)?)["']?[ \t,、;:=-]+"?(.{1,300}?)[ \t,、;"]*""")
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
    "extreme": "min|max",  # or a player's name
    "sides": "sides|faces?count|面数",
    "side": "side|button|ボタン",
}


@lru_cache(maxsize=256)
def meaning(title: str) -> str:
    """A key of _TITLES, or "". "Roll 2" and "Roll (red)" mean what "Roll" does."""
    name = re.sub(r"\([^%]*\)|[^\w%#]|_", "", title[:80].casefold())
    return next((kind for kind, words in _TITLES.items() if re.fullmatch(rf"({words})\d*", name)), "")


def faces(text: str, in_runs: bool = False) -> bytes:
    """The faces of a text that holds only faces and separators; otherwise none. A run is 31415."""
    is_list = _FACES.fullmatch(text) or (in_runs and _RUNS.fullmatch(text))
    return text.encode().translate(*_TO_FACES) if is_list else b""


@lru_cache(maxsize=256)
def faces_in_cell(cell: str) -> bytes:
    """In a table, "2,5" may be a decimal."""
    return b"" if re.fullmatch(r" *\d,[1-6] *", cell) else faces(cell)


def number(cell: str) -> float | None:
    return float(found[1].replace(",", ".")) if (found := _NUMBER.fullmatch(cell.strip())) else None


def face_label(cell: str) -> int | None:
    """The face that a row or column of counts is for: 3, "Face 3", "3の目" or "threes"."""
    found = _FACE_LABEL.fullmatch(cell.strip(" '").casefold())
    return found and int(found[1] or _SPELLED.index(found[2]) + 1)


def count(cell: str) -> int | None:
    """An empty cell is a tally of none."""
    if set(cell) <= _TALLY_MARKS.keys():
        return sum(map(_TALLY_MARKS.__getitem__, cell))
    return int(re.sub(r"\D", "", found[1])) if (found := _COUNT.fullmatch(cell.strip(" '"))) else None


def face_and_count(text: str) -> tuple[str, str] | None:
    """The two halves of "3: 12" or "3の目 12回"."""
    found = _PAIR.fullmatch(text)
    return (found[1], found[2]) if found and face_label(found[1]) and count(found[2]) is not None else None


def other_die(text: str) -> str | None:
    """The first die named here that is not six-sided."""
    return next((die[0] for die in DICE.finditer(text) if die[2] != "6"), None)


def is_blank(text: str) -> bool:
    """Empty, or only separators, or a rule under a header."""
    return not text.strip('-=_|:+ ,、;\t"[]()')


def is_total(text: str) -> bool:
    return meaning(re.split(r"[\d=]", text, maxsplit=1)[0]) == "total"


def is_numbering(texts: list[str], fewest: int) -> bool:
    """Whether the numbers among these are 1, 2, 3..."""
    numbers = [value for value in map(number, texts) if value is not None]
    return len(numbers) >= fewest and numbers == list(range(1, len(numbers) + 1))


def at(row: list[str], index: int) -> str:
    return row[index].strip() if index < len(row) else ""


def mostly(test: Callable[[Any], object], items: Sequence[object]) -> bool:
    return 2 * sum(map(bool, map(test, items))) > len(items)
