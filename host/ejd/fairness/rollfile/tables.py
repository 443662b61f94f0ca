"""A table with rolls in one or more of its columns. For speed, rows are checked a batch at a time."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from math import inf, nan
from operator import lt

from ejd.core.messages import listed
from ejd.fairness.rollfile import cells, messages
from ejd.fairness.rollfile.layout import Layout, Row
from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError
from ejd.fairness.sets import RollSet

_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d|\d+:\d\d")


def face_columns(layout: Layout) -> list[int]:
    """What `--column all` reads: each column that holds mostly faces and does not number the rows."""
    found = [index for index in range(layout.width) if cells.mostly(cells.faces, layout.column(index))]
    others = layout.titled("sides") + [
        i for i in found if layout.rises(i) and (i == found[0] or len(layout.body) > 5)
    ]
    return [index for index in found if index not in others] or found


def read_table(layout: Layout, choice: Choice) -> Reading:
    if choice.column:
        columns = face_columns(layout) if choice.column == "all" else layout.chosen(choice.column)
        if not columns:
            raise RollFileError(messages.NO_ROLLS)
        return _Table(layout, columns, is_chosen=True).read()
    titled = layout.titled("face", "rolls", "die")
    titled = [
        index for index in titled if any(re.match(r"\W*\d+(?![dD\d])", cell) for cell in layout.column(index))
    ]
    if len(titled) > 1 and len(layout.body) > 5:  # "Roll" may number the rows, beside "Result".
        titled = [index for index in titled if not layout.rises(index)]
    if not titled and (die := cells.other_die(" ".join(layout.header))) and die.lower() != "d1":  # D1, D2
        raise RollFileError(messages.OTHER_DIE.fill(die=cells.quoted(die)))
    if len(titled) != 1:
        raise UnclearFileError(messages.WHICH_COLUMN)
    if layout.column(titled[0]) == list(cells.FACES):  # a tally whose counts could not be read
        raise UnclearFileError(messages.NO_COUNTS)
    return _Table(layout, titled, is_chosen=False).read()


class _Table:
    """Unless the user chose the columns, the others must hold only text, dates or rising numbers."""

    def __init__(self, layout: Layout, columns: list[int], is_chosen: bool) -> None:
        self.layout, self.columns, self.is_chosen = layout, columns, is_chosen
        how = messages.FACES_IN.fill(columns=listed(map(layout.name, columns[:12])))
        self.reading = Reading([RollSet("file")], how, Counter({messages.TITLES: len(layout.titles)}))
        others = [index for index in range(layout.width) if index not in columns]
        self.highest = {index: -inf for index in others if layout.rises(index)}
        named = [index for index in others if any(map(cells.DICE.fullmatch, layout.column(index)))]
        self.dice = named + layout.titled("sides")

    def read(self) -> Reading:
        [rolls], sides = self.reading.sets, self.layout.titled("side")
        for batch, table in self._batches():
            for index, column in enumerate(table):
                if not self.is_chosen and index not in self.columns:
                    self._check(index, column, batch)
            columns = [table[index] for index in self.columns]
            chosen = chain.from_iterable(zip(*columns, strict=True) if len(columns) > 1 else columns)
            if not sides:
                rolls.faces += b"".join(map(cells.faces, chosen))
                continue
            for at, cell in enumerate(chosen):
                side = table[sides[0]][at // len(self.columns)]
                for face in cells.faces(cell):
                    rolls.add(face, cells.SIDES.get(side.strip().lower(), ""))
        return self.reading

    def _batches(self) -> Iterator[tuple[list[Row], list[tuple[str, ...]]]]:
        """The rows that hold rolls, and the same as columns."""
        rows = self.layout.rows()
        while batch := list(islice(rows, 200)):
            table = self._transposed(batch)
            labels = set() if "".join(table[0]).isdecimal() and all(table[0]) else set(table[0])
            may_have_total = any(not cell or cells.meaning(cell) in ("total", "extreme") for cell in labels)
            has_gap = not all(cells.faces(cell) for index in self.columns for cell in set(table[index]))
            if may_have_total or has_gap or self.dice:
                batch = [(line, row) for line, row in batch if self._holds_rolls(line, row)]
                table = self._transposed(batch)
            yield batch, table

    def _transposed(self, batch: list[Row]) -> list[tuple[str, ...]]:
        table = list(zip_longest(*[row for _, row in batch], fillvalue=""))
        return table + [("",) * len(batch)] * (self.layout.width - len(table))

    def _holds_rolls(self, line: int, row: list[str]) -> bool:
        label, left_out = cells.label(row), self.reading.left_out
        if cells.is_blank("".join(row)) or row == self.layout.header:
            return False
        is_maximum = label == "extreme" and self.layout.column(0).count(row[0]) < 2  # or a player, Max
        if label == "total" or (is_maximum and (0 in self.highest or left_out[messages.TOTALS])):
            left_out[messages.TOTALS] += 1
            return False
        if is_maximum and not self.is_chosen:
            raise self._doubt(line, 0, row[0])
        for index in self.dice:
            if (die := cells.at(row, index).lower()) not in ("", "6", "6.0", "d6", "1d6"):
                if not self.is_chosen:
                    raise self._doubt(line, index, die)
                left_out[messages.OTHER_DICE] += 1
                return False
        filled = [index for index in self.columns if cells.at(row, index)]
        for index in filled:
            if not cells.faces(row[index]):
                raise RollFileError(messages.NOT_A_FACE.fill(cell=cells.quoted(row[index])), line, index)
        left_out[messages.EMPTY] += not filled
        return bool(filled)

    def _check(self, index: int, column: Sequence[str], batch: list[Row]) -> None:
        if index in self.highest:
            try:
                values = list(map(float, column))
            except ValueError:
                values = [nan if (value := cells.number(cell)) is None else value for cell in column]
            passed = list(map(lt, [self.highest[index], *values], values))
            self.highest[index] = values[-1] if values else self.highest[index]
        else:
            numbers = set(filter(_is_not_text, set(column)))
            passed = [cell not in numbers for cell in column] if numbers else []
        if not all(passed):
            at = passed.index(False)
            raise self._doubt(batch[at][0], index, column[at])

    def _doubt(self, line: int, index: int, cell: str) -> UnclearFileError:
        message = messages.UNEXPLAINED.fill(column=self.layout.name(index), cell=cells.quoted(cell))
        return UnclearFileError(message, [Choice(column=str(self.columns[0] + 1))], line)


def _is_not_text(cell: str) -> bool:
    return not _DATE.match(cell) and bool(
        cells.number(cell) is not None or cells.faces(cell) or cells.other_die(cell)
    )
