"""A table's header and first rows, with its columns counted from 0."""

from dataclasses import dataclass

from ejd.fairness.rollfile import cells, problems
from ejd.fairness.rollfile.account import Choice
from ejd.fairness.rollfile.body import Body
from ejd.fairness.rollfile.cells import RollFileError, Row, at
from ejd.fairness.rollfile.column import Column, counts_up, named
from ejd.fairness.rollfile.slots import Columns
from ejd.fairness.rollfile.tokens import parse
from ejd.words import Words

_MOST_COLUMNS = 200  # that are looked at: a wider row is a list, not a table


@dataclass(frozen=True)
class Sample:
    header: list[str]
    rows: list[Row]  # the first rows of data

    @property
    def width(self) -> int:
        return min(_MOST_COLUMNS, max((len(row) for _, row in self.rows), default=0))

    def column(self, index: int) -> list[str]:
        """The cells that hold something, totals left out."""
        return [at(row, index) for _, row in self.rows if at(row, index)]

    def titled(self, *names: str) -> int | None:
        return next((index for index, cell in enumerate(self.header) if cells.name(cell) in names), None)

    def chosen(self, wanted: str) -> int:
        """The column that --column names."""
        index = self.titled(cells.name(wanted))
        if index is None and wanted.isdecimal() and len(wanted) < 4 and 1 <= int(wanted) <= self.width:
            index = int(wanted) - 1
        if index is None:
            raise problems.no_such_column(wanted, self.named(range(self.width)))
        return index

    def listed(self, columns: range | list[int]) -> str:
        return self.named(columns).en

    def named(self, columns: range | list[int]) -> Words:
        return named([Column((index, 0), str(index + 1), at(self.header, index), []) for index in columns])

    def numbers_rows(self, index: int) -> bool:
        """Whether the column only counts 1, 2, 3... down the side, or back."""
        texts = [cells.plain(cell).strip(".):#") for cell in self.column(index)]
        numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 10]
        return self.width > 1 and counts_up(numbers)

    def mostly_faces(self, index: int) -> bool:
        column = self.column(index)
        return 2 * sum(bool(cells.face(cell)) for cell in column) > len(column)


def find_data(rows: list[Row]) -> Sample:
    """Drops the titles. The header is the last row of words above the data."""
    body = Body([parse(*row) for row in rows])
    if not body.rows:
        raise RollFileError(problems.NO_ROLLS)
    return Sample(
        body.header.cells if body.header else [], [row for row in rows if row[0] >= body.first_line]
    )


def face_columns(sample: Sample, wanted: str | None) -> list[int] | None:
    """The columns to read; None for every cell, as in a list."""
    header = [(-1, sample.header)] if sample.header else []
    plan, *rivals = Columns(Body([parse(*row) for row in header + sample.rows])).plans(Choice(wanted))
    if rivals:
        columns = ", ".join(one.taken[0].described() for one in (plan, *rivals) if len(one.taken) == 1)
        question = problems.SEVERAL_COLUMNS.fill(columns=columns, what=Words("faces", "出目"))
        raise RollFileError(question, hint="Choose one with --column, or read them all with --column all.")
    return None if plan.open_ended and not plan.passed else sorted({one.slot[0] for one in plan.taken})
