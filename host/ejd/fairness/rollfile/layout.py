"""A sheet as title lines, a header and rows of cells. The first rows decide which is which."""

import csv
import re
from collections.abc import Iterator
from itertools import islice, pairwise

from ejd.core.messages import Words
from ejd.fairness.rollfile import cells, messages
from ejd.fairness.rollfile.outcome import RollFileError
from ejd.fairness.rollfile.source import MAX_LINE, Sheet, lines

Row = tuple[int, list[str]]  # with its line number

_HEAD_LINES = 200
_HEAD_WIDTH = 2000  # characters of each line
_MOST_TITLES = 12
# What separates cells when there is no delimiter. The colon of a time does not.
_SPACES = re.compile(r"(?:[\s=()\[\]]|(?<!\dE)\+|:(?!\d\d\b(?!,|$)|(?<=\d\d:)\d\d))+")
_NOT_DELIMITED = re.compile(r'"[^"]*"|\[[^]]*\]|\|\|+|\(\d*[db]\d.*', re.IGNORECASE)
_DATE_TITLE = re.compile(r"(?:(?:19|20)\d\d|\d+[-/]\d+|\d+[-/.]\d+[-/.]\d+)(?:[ T]\d+:[\d:]+)?[ ,;\t]*")
_ENDS_IN_FACE = re.compile(r"(?<![\d/.:-])\b[1-6]\W*$")
_DATA_BESIDE_WORDS = re.compile(
    r"[:=>] *[1-6] *$"  # Ann: 3
    r"|(?<![\d/.:-])\b[1-6][ ,;\t]+[1-6]\b(?![/.:-])"  # Ann 3 1
    r"|\b[1-6]{5,}\b"  # Ann 31415
    r"|^\W*[1-6] *[(?*!]"  # 3 (cocked)
    r"|\d\) *[>→]"  # (2D6) > 7
    r"|^\d+\W.* [1-6]\b"  # 17 Ann 3
)


class Layout:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        numbered = enumerate(lines(sheet.content()), 1)
        filled = ((line, text[:_HEAD_WIDTH]) for line, text in numbered if not cells.is_blank(text))
        head = dict(islice(filled, _HEAD_LINES))
        texts = list(head.values())
        self.is_whole = len(texts) < _HEAD_LINES and all(len(text) < _HEAD_WIDTH for text in texts)
        self.delimiter = sheet.delimiter or _delimiter(texts)
        rows = [_trimmed(self._split(text)) for text in texts]
        first = self._first_data_row(rows, texts)
        self.start = [*head, 1][first]  # the line of the first row of data
        self.titles = texts[:first]
        self.texts = [text for text in texts[first:] if not cells.is_total(text)]
        self.body = [row for row in rows[first:] if cells.label(row) != "total"]
        self.width = max(map(len, self.body), default=0)
        self.header: list[str] = []
        if first and self._is_header(rows[first - 1]):
            self.header = rows[first - 1]
            self.titles.pop()
        self.width = max(self.width, len(self.header))

    def rows(self) -> Iterator[Row]:
        """Every row from the first with data, blank ones too."""
        texts = islice(lines(self.sheet.content()), self.start - 1, None)
        if self.delimiter == " ":
            yield from enumerate(map(self._split, texts), self.start)
            return
        csv.field_size_limit(MAX_LINE)
        # Unless it is strict, one stray quotation mark swallows the rows below it.
        reader = csv.reader(texts, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        line = self.start
        try:
            for row in reader:
                yield line, row
                line = self.start + reader.line_num
        except csv.Error as error:
            raise RollFileError(messages.OPEN_QUOTE, line) from error

    def column(self, index: int) -> list[str]:
        """Its first cells that are not empty."""
        return [row[index] for row in self.body if index < len(row) and row[index]]

    def titled(self, *meanings: str) -> list[int]:
        return [index for index, title in enumerate(self.header) if cells.meaning(title) in meanings]

    def name(self, index: int) -> Words:
        title = cells.at(self.header, index)
        form = messages.TITLED_COLUMN if title else messages.COLUMN
        return form.fill(number=index + 1, title=cells.quoted(title))

    def rises(self, index: int) -> bool:
        numbers = [value for value in map(cells.number, self.column(index)) if value is not None]
        return len(numbers) > 1 and all(a < b for a, b in pairwise(numbers))

    def chosen(self, wanted: str) -> list[int]:
        """The columns that `--column` names: a title, 2, 2,4 or 2-11."""
        titled = [at for at, title in enumerate(self.header) if title.casefold() == wanted.strip().casefold()]
        if titled and not wanted.isdecimal():
            return titled
        columns: set[int] = set()
        for part in wanted.split(","):
            span = re.fullmatch(r" *(\d{1,5})(?:-(\d{1,5}))? *", part)
            if not span or not 0 < int(span[1]) <= int(span[2] or span[1]) <= self.width:
                raise RollFileError(messages.NO_COLUMN.fill(name=cells.quoted(wanted)))
            columns.update(range(int(span[1]) - 1, int(span[2] or span[1])))
        return sorted(columns)

    def _split(self, text: str) -> list[str]:
        if self.delimiter == " ":
            return _SPACES.split(text.strip())
        return next(csv.reader([text], delimiter=self.delimiter, skipinitialspace=True))

    def _first_data_row(self, rows: list[list[str]], texts: list[str]) -> int:
        if self.sheet.json:
            return min(1, len(rows))
        is_data = list(map(self._is_data, rows[:_MOST_TITLES], texts))
        if texts and _DATE_TITLE.fullmatch(texts[0]):  # a title, unless it is the first of six large counts
            is_data[0] = any(re.fullmatch(r"\d{3,4}", text) for text in texts[1:2])
        first = is_data.index(True) if any(is_data) else len(is_data)
        with_faces = [index for index in range(first) if _ENDS_IN_FACE.search(texts[index])]
        if len(with_faces) > 1 or not any(is_data):  # One may be a title, as "Die 1" is. Several are a log.
            return min(with_faces, default=0)
        for index in range(first, len(is_data) - 1):  # Lines above a header may hold numbers: "Rolls:,40".
            if any(map(cells.faces, rows[index])):
                break
            if not is_data[index] and self.delimiter != " " and "face" in map(cells.meaning, rows[index]):
                return index + 1
        is_below_header = first > 0 and self.delimiter != " " and len(rows[first - 1]) == len(rows[first])
        return first + (
            len(rows) > first + 1 and not is_below_header and _numbers_columns(*rows[first : first + 2])
        )

    def _is_data(self, row: list[str], text: str) -> bool:
        if _DATA_BESIDE_WORDS.search(text) or cells.FACE_AND_COUNT.fullmatch(text.strip()):
            return True
        if not cells.WORDS.search(text):
            return bool(re.match(r"\W*\d", text) or any(map(cells.faces, row))) and not _DATE_TITLE.fullmatch(
                text
            )
        return self.delimiter != " " and any(
            cells.count(cell) is not None or cells.faces(cell) for cell in row
        )

    def _is_header(self, row: list[str]) -> bool:
        is_known = any(map(cells.meaning, row))
        if self.sheet.json or (self.body and _numbers_columns(row, self.body[0])):
            return True
        if self.delimiter != " ":
            return len(row) == self.width or (is_known and sum(map(bool, row)) > 1)
        is_known = is_known and not any(map(cells.number, row))
        return is_known and all(len(one) == len(row) and sum(map(str.isalpha, one)) < 2 for one in self.body)


def _numbers_columns(row: list[str], below: list[str]) -> bool:
    """Whether the row's numbers are 1, 2, 3...: faces above their counts, or a grid's column numbers."""
    numbers = [cells.number(cell) for cell in row if cells.number(cell) is not None]
    is_numbered_row = len(numbers) == 2 and (len(row) > 2 or cells.face(below[0]) == 2)
    return cells.is_numbering(numbers) and row != below and len(below) > 1 and not is_numbered_row


def _trimmed(row: list[str]) -> list[str]:
    row = [cell.strip() for cell in row]
    while len(row) > 1 and not row[-1]:
        row.pop()
    return row or [""]


def _delimiter(texts: list[str]) -> str:
    """The mark that most lines with a digit have, or a space if no mark is in half of them."""
    bare = [_NOT_DELIMITED.sub("", text) for text in texts if re.search(r"\d", text)]
    lines_with = {mark: sum(mark in text for text in bare) for mark in "\t;,|"}
    best = max(lines_with, key=lines_with.__getitem__)
    return best if 2 * lines_with[best] >= max(len(bare), 1) else " "
