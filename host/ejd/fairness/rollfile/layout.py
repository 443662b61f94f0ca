"""The start of a sheet: its delimiter, its title lines, its header and its first rows."""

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
# What parts the cells of a line with no delimiter. The colon of a time does not.
_SPACES = re.compile(r"(?:[\s=()]|(?<!\dE)\+|:(?!\d\d\b(?!,|$)|(?<=\d\d:)\d\d))+")
_NOT_DELIMITED = re.compile(r'"[^"]*"|\[[^]]*\]|\|\|+|\(\d*[db]\d.*', re.IGNORECASE)
_RULE = re.compile(r"[-=_|:+ ,;\t\"]*")
# Beside words, these are more likely rolls than part of a title.
_ROLL_IN_TITLE = re.compile(
    r"[:=>] *[1-6] *$"  # Ann: 3
    r"|(?<![\d/.:-])\b[1-6][ ,;\t]+[1-6]\b(?![/.:-])"  # Ann 3 1
    r"|\b[1-6]{5,}\b"  # Ann 31415
    r"|^\W*[1-6] *[(?*!]"  # 3 (cocked)
    r"|\d\) *[>→]"  # (2D6) > 7
)


class Layout:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        filled = ((line, text) for line, text in enumerate(lines(sheet.content()), 1) if not is_blank(text))
        head = [(line, text[:_HEAD_WIDTH]) for line, text in islice(filled, _HEAD_LINES)]
        self.is_whole = len(head) < _HEAD_LINES and all(len(text) < _HEAD_WIDTH for _, text in head)
        self.delimiter = sheet.delimiter or _delimiter([text for _, text in head])
        rows = [(line, _trimmed(self._split(text))) for line, text in head]
        first = self._first_data_row(rows, [text for _, text in head])
        self.titles, self.texts = [text for _, text in head[:first]], [text for _, text in head[first:]]
        self.head = rows[first:]
        self.start = rows[first][0] if self.head else 1  # the line of the first row of data
        self.body = [row for _, row in self.head if cells.label(row) != "total"]
        self.width = max(map(len, self.body), default=0)
        self.header = rows[first - 1][1] if first and self._is_header(rows[first - 1][1]) else []
        if self.header:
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

    def title(self, index: int) -> str:
        return self.header[index] if index < len(self.header) else ""

    def titled(self, *meanings: str) -> list[int]:
        return [index for index, title in enumerate(self.header) if cells.meaning(title) in meanings]

    def name(self, index: int) -> Words:
        title = self.title(index)
        form = messages.TITLED_COLUMN if title else messages.COLUMN
        return form.fill(number=index + 1, title=cells.quoted(title))

    def rises(self, index: int) -> bool:
        numbers = [value for value in map(cells.number, self.column(index)) if value is not None]
        return len(numbers) > 1 and all(a < b for a, b in pairwise(numbers))

    def holds_faces(self, index: int) -> bool:
        """Whether most of the column's first cells do."""
        column = self.column(index)
        return 2 * sum(bool(cells.faces(cell)) for cell in column) > len(column)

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

    def sample(self) -> list[list[str]]:
        rows = [self.header, *self.body[:5]] if self.header else self.body[:5]
        return [[cells.printable(cell, 24) for cell in row[:30]] for row in rows]

    def _split(self, text: str) -> list[str]:
        if self.delimiter == " ":
            return _SPACES.split(text.strip())
        return next(csv.reader([text], delimiter=self.delimiter, skipinitialspace=True))

    def _first_data_row(self, rows: list[Row], texts: list[str]) -> int:
        """The row below a header with known titles, or else the first that cannot be a title line."""
        top = [row for _, row in rows[:_MOST_TITLES]]
        is_data = [self._is_data(row, text) for row, text in zip(top, texts, strict=False)]
        for index, row in enumerate(top[:-1]):
            if is_data[index] and (cells.number(row[0]) is not None or any(map(cells.faces, row))):
                break
            is_known = len(row) > 1 and self._is_header(row, by_width=False)
            if is_known and not is_data[index] and is_data[index + 1] and self.delimiter != " ":
                return index + 1
        first = is_data.index(True) if any(is_data) else len(top)
        with_faces = [index for index in range(first) if re.search(r"(?<![\d/.:-])\b[1-6]\W*$", texts[index])]
        if len(with_faces) > 1:  # One may be a title, such as "Die 1". Several are a log.
            return with_faces[0]
        return first if any(is_data) else 0

    def _is_data(self, row: list[str], text: str) -> bool:
        if self.delimiter == " " and (cells.WORDS.search(text) or row[0].isalpha()):
            is_count = re.fullmatch(r"(?:face ?)?(\w+)[ :=]+(.+)", text.strip(), re.IGNORECASE)
            if is_count and cells.face_label(is_count[1]) and cells.count(is_count[2]) is not None:
                return True
            is_numbered = cells.number(row[0]) is not None and any(map(cells.face, row[1:]))
            return is_numbered or bool(_ROLL_IN_TITLE.search(text))
        if any(cells.count(cell) is not None or cells.faces(cell) for cell in row):
            return True
        is_date = re.fullmatch(r"\W*\d+[-/.]\d+[-/.]\d+[\d :T]*\W*", text)
        has_only_numbers = not re.search(r"[^\W\d]", text) and not is_date
        return has_only_numbers or bool(_ROLL_IN_TITLE.search(text)) or bool(re.match(r"[1-6]\w?\d*$", text))

    def _is_header(self, row: list[str], by_width: bool = True) -> bool:
        known = sum(bool(cells.meaning(cell)) for cell in row)
        if not by_width:
            return known > 0
        if self.width < 2 and self.delimiter == " ":
            return known == len(row) == 1
        if self.delimiter == " ":
            if not all(re.fullmatch(r"[^\W\d][\w.]*|#|%|[1-6]s?|", cell) for cell in row):
                return False
            # Rows of several words may be sentences.
            regular = [one for one in self.body if len(one) == len(row) and sum(map(str.isalpha, one)) < 2]
            return len(row) == self.width and 5 * len(regular) >= 4 * len(self.body)
        return len(row) == self.width or (known > 0 and sum(map(bool, row)) > 1)


def is_blank(text: str) -> bool:
    """Empty, or only separators, or a rule under a header."""
    return bool(_RULE.fullmatch(text))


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
