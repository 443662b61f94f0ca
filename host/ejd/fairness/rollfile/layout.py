"""A sheet as title lines, a header and rows of cells. The first rows decide which is which."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, pairwise, takewhile
from typing import Any

from ejd.core.messages import Words, listed, msg
from ejd.fairness.rollfile import cells
from ejd.fairness.rollfile.outcome import RollFileError
from ejd.fairness.rollfile.source import MAX_LINE, Sheet, lines

_HEAD_LINES, _HEAD_WIDTH, _MOST_TITLES = 200, 2000, 11
_OPEN_QUOTE = msg("a cell opens a quotation mark that is never closed, or goes on after it.")
_SPACES = re.compile(r"""(?: [-/] |[\s:=+"()\[\]])+""")  # between cells that have no delimiter
_NOT_DELIMITERS = re.compile(r'"[^"]*"|\[[^]]*\]|\|\|+|\(\d*[db]\d.*', re.IGNORECASE)
_DATE = re.compile(r"(?:\d+[-/]\d+|\d+[-/.]\d+[-/.]\d+(?:[ T][\d:]+)?)\W*")
_ENDS_IN_FACE = re.compile(r"(?<![\d/.:-])\b[1-6]\W*$")
_NOT_A_TITLE = re.compile(
    r"[:=>] *[1-6] *$|\d\) *[>→]"  # Ann: 3, or (2D6) > 7
    r"|(?<![\d/.:-])\b[1-6][ ,;\t]+[1-6]\b(?![/.:-])|\b[1-6]{5,}\b"  # Ann 3 1, or Ann 31415
    r"|^\W*[1-6] *[(?*!]|^\W*\d+\W.* [1-6]\b"  # 3 (cocked), or 17 Ann 3
)


class Layout:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        numbered = enumerate(lines(sheet.content()), sheet.first_line)
        filled = (pair for pair in numbered if not cells.is_blank(pair[1]))
        head = {line: text[:_HEAD_WIDTH] for line, text in islice(filled, _HEAD_LINES)}
        texts = list(head.values())
        self.delimiter = "\t" if sheet.name or not sheet.first_line else _delimiter(texts)
        rows = [_trimmed(next(self._split([text], strict=False))) for text in texts]
        first = self._first_data_row(rows, texts) if sheet.first_line else 1
        self.start = next(islice(head, first, None), 1)  # the line of the first row of data
        self.texts = [text for text in texts[first:] if not cells.is_total(text)]
        self.body = [row for row in rows[first:] if _label(row) != "total"]
        self.header = rows[first - 1] if first and self.body and self._is_header(rows[first - 1]) else []
        self.titles = texts[: first - bool(self.header)]
        self.width = max(map(len, [self.header, *self.body]))

    def rows(self, left_out: Counter[str], skipped: str = "total") -> Iterator[tuple[int, list[str]]]:
        """Each row of data, with its line. Totals are left out, and rows whose label means `skipped`."""
        texts = islice(lines(self.sheet.content()), self.start - self.sheet.first_line, None)
        reader, line = self._split(texts, strict=True), self.start

        @lru_cache
        def is_name(cell: str) -> bool:
            return cell[:1].isalpha() and not cells.meaning(cell) and cell not in self.header

        try:
            for row in reader:
                if row and ("0" <= row[0] < ":" or is_name(row[0])):  # a digit or a name first: most rows
                    yield line, row
                elif _label(row) in ("total", skipped):
                    left_out["totals"] += 1
                elif not cells.is_blank("".join(row)) and row != self.header:
                    yield line, row
                line = self.start + reader.line_num
        except csv.Error as error:
            raise RollFileError(_OPEN_QUOTE, line) from error

    def column(self, index: int) -> list[str]:
        """Its first cells that are not empty."""
        return [row[index] for row in self.body if cells.at(row, index)]

    def titled(self, *meanings: str) -> list[int]:
        return [index for index, title in enumerate(self.header) if cells.meaning(title) in meanings]

    def rises(self, index: int) -> bool:
        numbers = [value for value in map(cells.number, self.column(index)) if value is not None]
        return len(numbers) > 1 and all(a < b for a, b in pairwise(numbers))

    def names(self, columns: list[int]) -> Words:
        titles = {index + 1: cells.at(self.header, index)[:60] for index in columns[:12]}
        bare, titled = msg("column {number}"), msg("column {number} ({title})")
        return listed(
            (titled if text else bare).fill(number=n, title=repr(text)) for n, text in titles.items()
        )

    def chosen(self, wanted: str) -> list[int]:
        """The columns that `--column` names: a title, 2, 2,4 or 2-11."""
        columns = [at for at, title in enumerate(self.header) if title.casefold() == wanted.casefold()]
        if re.fullmatch(r"\d{1,5}(?:[-,] ?\d{1,5})*", wanted):
            spans = [list(map(int, part.split("-"))) for part in wanted.split(",")]
            columns = sorted({index for span in spans for index in range(span[0] - 1, span[-1])})
        if not columns or columns[0] < 0 or columns[-1] >= self.width:
            raise RollFileError(msg("it has no column {name}."), name=wanted)
        return columns

    def _split(self, texts: Iterable[str], strict: bool) -> Any:
        if self.delimiter == " ":
            texts = (_SPACES.sub(" ", text).strip() for text in texts)
        csv.field_size_limit(MAX_LINE)
        # Unless it is strict, one stray quotation mark swallows the rows below it.
        return csv.reader(texts, delimiter=self.delimiter, skipinitialspace=True, strict=strict)

    def _first_data_row(self, rows: list[list[str]], texts: list[str]) -> int:
        is_data = list(map(self._is_data, rows[: _MOST_TITLES + 1], texts))
        if len(texts) > 7 and re.fullmatch(r"(19|20)\d\d\W*", texts[0]):  # a year, not one of six counts
            is_data[0] = False
        first = is_data.index(True) if any(is_data) else len(is_data)
        with_faces = [index for index in range(first) if _ENDS_IN_FACE.search(texts[index])]
        if len(with_faces) > 1 or not any(is_data):  # One may be a title, as "Die 1" is. Several are a log.
            return min(with_faces, default=0)
        # A known header decides. Lines above it may hold numbers ("Rolls:,40"), and the next may be faulty.
        above = takewhile(lambda index: not any(map(cells.faces, rows[index])), range(len(is_data) - 1))
        titles = [index for index in above if not is_data[index] and len(rows[index]) > 1]
        headers = [index for index in titles if "face" in map(cells.meaning, rows[index])]
        if headers and self.delimiter != " ":
            return headers[-1] + 1
        # Faces above their counts, or a grid's column numbers, are a header.
        return first + (len(rows) > first + 1 and cells.is_numbering(rows[first], 3))

    def _is_data(self, row: list[str], text: str) -> bool:
        if _NOT_A_TITLE.search(text) or cells.face_and_count(text):
            return True
        if not cells.WORDS.search(text):
            return bool(re.search(r"\d", text)) and not _DATE.fullmatch(text)
        return self.delimiter != " " and any(cells.count(cell) or cells.faces(cell) for cell in row)

    def _is_header(self, row: list[str]) -> bool:
        is_known, widths = any(map(cells.meaning, row)), set(map(len, self.body))
        if self.delimiter != " " or cells.is_numbering(row, 3):
            return (is_known and len(row) > 1) or len(row) == max(widths) or not self.sheet.first_line
        return is_known and widths == {len(row)} and not any(map(cells.number, row))  # not "Die 1"


def _label(row: list[str]) -> str:
    return cells.meaning(next(filter(str.strip, row), ""))


def _trimmed(row: list[str]) -> list[str]:
    while len(row) > 1 and not row[-1].strip():
        row.pop()
    return [cell.strip() for cell in row]


def _delimiter(texts: list[str]) -> str:
    """The mark that most lines with a digit have, or a space if no mark is in six or half of them."""
    bare = [_NOT_DELIMITERS.sub("", text) for text in texts if re.search(r"\d", text)]
    lines_with = {mark: sum(mark in text for text in bare) for mark in "\t;,|、"}
    best = max(lines_with, key=lines_with.__getitem__)
    return best if lines_with[best] >= min(6, len(bare) / 2 or 1) else " "
