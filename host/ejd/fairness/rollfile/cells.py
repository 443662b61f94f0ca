"""What one cell can mean: a face, a count, a button, or the name of a column."""

import re
import unicodedata
from functools import lru_cache

from ejd.errors import EjdError
from ejd.fairness.rollfile.names import meaning
from ejd.words import Words

Row = tuple[int, list[str]]  # its line, and its cells

_SIDES = {"left": "left", "l": "left", "左": "left", "right": "right", "r": "right", "右": "right"}
_SPELLED = ("one", "two", "three", "four", "five", "six")
_PIPS = "⚀⚁⚂⚃⚄⚅"


class RollFileError(EjdError):
    """The message completes "FILE: "."""

    def __init__(self, message: Words | str, line: int | None = None, hint: str = "") -> None:
        super().__init__(message, hint=hint)
        self.line = line

    def placed(self) -> Words:
        """With its line."""
        at_line = Words("line {line}: {words}", "{line}行目：{words}")
        return at_line.fill(line=self.line, words=self.words) if self.line else self.words

    def place_in(self, name: str | Words) -> None:
        """Begin the message with the name of the file, or of its sheet."""
        form = (
            Words("{name}, {words}", "{name} の {words}")
            if self.line
            else Words("{name}: {words}", "{name}：{words}")
        )
        EjdError.__init__(self, form.fill(name=name, words=self.placed()), hint=self.hint)
        self.line = None


def plain(cell: str) -> str:
    """Without the quotes, brackets, padding and full-width forms that typing and spreadsheets add."""
    return unicodedata.normalize("NFKC", cell).strip().strip("'\"=[]‘’“”\u200b").strip()


def name(cell: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"\(.{0,40}\)", "", plain(cell[:200]))).casefold()


def shown(cell: str) -> str:
    cell = cell.strip()
    return repr(cell if len(cell) <= 24 else cell[:24] + "...")


def face(cell: str) -> int | None:
    return _face(cell) if len(cell) < 80 else None


@lru_cache(maxsize=256)
def _face(cell: str) -> int | None:
    text = plain(cell)
    if len(text) == 1 and text in _PIPS:
        return _PIPS.index(text) + 1
    found = re.fullmatch(r"\+?0*([1-6])([.,]0*)?([eE][-+]?0+)?", text)
    return int(found[1]) if found else None


def label(cell: str) -> int | None:
    """The face that heads a row or column of counts, such as 3, "Face 3", "3s" or "threes"."""
    text = name(cell)
    spelled = [number for number, word in enumerate(_SPELLED, 1) if re.fullmatch(f"{word}(e?s)?", text)]
    found = re.fullmatch(r"(?:face|side|出目)?([1-6])(?:s|の目)?", text)
    return face(cell) or (
        spelled[0] if spelled else int(found[1]) if found and plain(cell)[0] != "-" else None
    )


def is_number(cell: str) -> bool:
    return bool(face(cell) or re.fullmatch(r"[-+]?\d[\d.,' ]*(%|[eE][-+]?\d+)?", plain(cell)))


@lru_cache(maxsize=256)
def side(cell: str) -> str:
    text = name(cell)
    return _SIDES.get(text, text)


def names_faces(cell: str) -> bool:
    return meaning(name(cell)) in ("face", "roll", "rolls", "die")


def names_counts(cell: str) -> bool:
    return meaning(name(cell)) == "count"


def is_failed_entry(cell: str) -> bool:
    """Not a title, though it is not a number either."""
    return bool(
        re.fullmatch(
            r"-?(nan|inf(inity)?|n/?a|null|\?+|#[A-Z].*|FORMULA\(\.\.\.\))", plain(cell[:80]), re.IGNORECASE
        )
    )


def is_total(cells: list[str]) -> bool:
    """A row that a spreadsheet adds under the data."""
    return any(meaning(name(cell)) == "summary" for cell in cells[:20])


def at(cells: list[str], column: int) -> str:
    return cells[column].strip() if column < len(cells) else ""
