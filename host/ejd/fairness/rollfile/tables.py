"""A table with rolls in one or more of its columns."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from operator import lt

from ejd.core.messages import listed
from ejd.fairness.rollfile import cells, matching, messages
from ejd.fairness.rollfile.layout import Layout, Row, is_blank
from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError
from ejd.fairness.sets import RollSet

_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d|\d+:\d\d")


def read_table(layout: Layout, choice: Choice) -> Reading:
    if choice.column:
        columns = _face_columns(layout) if choice.column == "all" else layout.chosen(choice.column)
        return _read_columns(layout, choice, columns, watched=[])
    titled = [index for index in layout.titled("face", "rolls", "die") if _has_numbers(layout, index)]
    if len(titled) > 1:  # "Roll" may number the rows, beside "Result".
        titled = [index for index in titled if not layout.rises(index) or len(layout.body) < 3] or titled
    if len(titled) == 1:
        if layout.column(titled[0]) == list(cells.FACES):  # a tally whose counts could not be read
            raise UnclearFileError(messages.NO_COUNTS, _candidates(layout, choice))
        others = [index for index in range(layout.width) if index not in titled]
        return _read_columns(layout, choice, titled, others)
    if not titled and (die := cells.other_die(" ".join(layout.header))):
        raise RollFileError(messages.OTHER_DIE.fill(die=cells.quoted(die)))
    if not _face_columns(layout) and cells.WORDS.search(layout.texts[0]):  # The rolls may be in sentences.
        raise matching.question(layout.sheet, choice, layout.start, layout.texts[0])
    raise UnclearFileError(messages.WHICH_COLUMN, _candidates(layout, choice))


def skip_or_refuse(layout: Layout, reading: Reading, line: int, row: list[str], column: int) -> None:
    """For a row with no face in this column."""
    if is_blank("".join(row)):
        return
    if cells.label(row) == "total":
        reading.left_out[messages.TOTALS] += 1
    elif not row[column].strip():
        reading.left_out[messages.EMPTY] += 1
    elif row[column].strip() != layout.title(column):
        raise RollFileError(messages.NOT_A_FACE.fill(cell=cells.quoted(row[column])), line, column)


def _has_numbers(layout: Layout, index: int) -> bool:
    return any(
        cell.lstrip("'[-")[:1].isdigit() and not cells.DICE.match(cell) for cell in layout.column(index)
    )


def _face_columns(layout: Layout) -> list[int]:
    columns = [index for index in range(layout.width) if layout.holds_faces(index)]
    columns = [index for index in columns if index not in layout.titled("sides")]
    return [index for index in columns if len(layout.body) < 3 or not layout.rises(index)] or columns


def _candidates(layout: Layout, choice: Choice) -> list[Choice]:
    columns = _face_columns(layout)
    titled = layout.titled("face", "rolls")
    names = [str(index + 1) for index in sorted(columns, key=lambda index: index not in titled)][:6]
    together = ["all"] if len(columns) > 1 else []
    if 1 < len(titled) < len(columns):
        together.insert(0, ",".join(str(index + 1) for index in titled))
    form = "rolls" if len(layout.body) == len(cells.FACES) else None  # Six numbers could be counts.
    return [choice._replace(column=name, form=form) for name in names + together]


def _read_columns(layout: Layout, choice: Choice, columns: list[int], watched: list[int]) -> Reading:
    """Each `watched` column must hold only text, dates or rising numbers, or the user is asked."""
    rolls = RollSet("file")
    how = messages.FACES_IN.fill(columns=listed(map(layout.name, columns[:12])))
    reading = Reading([rolls], how, Counter({messages.TITLES: len(layout.titles)}))
    side = next(iter(layout.titled("side")), None)
    dice = [index for index in range(layout.width) if index not in columns and _names_dice(layout, index)]
    watch = _Watch(layout, watched)
    width = layout.width
    is_simple = len(columns) == 1 and side is None and not dice
    for line, row in _take_clean_rows(layout, columns[0], watch, rolls) if is_simple else layout.rows():
        if len(row) != width:
            watch.check_width(line, row)
            row += [""] * (width - len(row))
        if not row[0].isdecimal() and watch.is_total(line, row):
            reading.left_out[messages.TOTALS] += 1
            continue
        if dice and (others := [index for index in dice if _is_other_die(row[index])]):
            reading.left_out[messages.OTHER_DICE] += 1
            watch.doubt(line, others[0], row[others[0]])
            continue
        for column in columns:
            if found := cells.faces(row[column]):
                for face in found:
                    rolls.add(face, "" if side is None else cells.SIDES.get(row[side].strip().lower(), ""))
            else:
                skip_or_refuse(layout, reading, line, row, column)
                continue
            if watch.highest:
                watch.check(line, row)
    if watched and (doubt := watch.first_doubt()):
        line, column, cell = doubt
        message = messages.UNEXPLAINED.fill(column=layout.name(column), cell=cells.quoted(cell))
        own = choice._replace(column=str(columns[0] + 1))
        raise UnclearFileError(message, [own, *_candidates(layout, choice)], line)
    return reading


def _take_clean_rows(layout: Layout, column: int, watch: "_Watch", rolls: RollSet) -> Iterator[Row]:
    """For speed, takes each batch of rows with nothing unusual in it, and yields the other rows."""
    rows = layout.rows()
    while batch := list(islice(rows, 200)):
        table = [row for _, row in batch]
        if set(map(len, table)) == {layout.width}:
            columns = list(zip(*table, strict=True))
            if set(columns[column]) <= cells.FACES.keys() and watch.passes(columns):
                rolls.faces.extend(map(cells.FACES.__getitem__, columns[column]))
                continue
        yield from batch


def _names_dice(layout: Layout, index: int) -> bool:
    return index in layout.titled("sides") or any(map(cells.DICE.fullmatch, layout.column(index)))


@lru_cache(maxsize=256)
def _is_other_die(cell: str) -> bool:
    return cell.strip().lower() not in ("", "d6", "1d6") and cells.face(cell) != 6 and not cell.isalpha()


class _Watch:
    """Looks for the first sign that a row is not simply one roll."""

    def __init__(self, layout: Layout, columns: list[int]) -> None:
        self.highest = dict.fromkeys(columns, float("-inf"))
        self._layout = layout
        self._may_repeat = layout.titled("period")
        self._numbering = [index for index in range(layout.width) if layout.rises(index)]
        self._filled = [
            index for index in self._numbering if len(layout.column(index)) > len(layout.body) / 2
        ]
        self._doubt: tuple[int, int, str] | None = None
        self._names: dict[str, list[tuple[int, int, str]]] = {}
        self._last_total = -1

    def doubt(self, line: int, column: int, cell: str) -> None:
        self._doubt = self._doubt or (line, column, cell)
        self.highest = {}

    def first_doubt(self) -> tuple[int, int, str] | None:
        """A Max who rolls only once may be a maximum."""
        return self._doubt or next((seen[0] for seen in self._names.values() if len(seen) == 1), None)

    def is_total(self, line: int, row: list[str]) -> bool:
        label = cells.label(row) if not row[0][:1].isdecimal() else ""
        if label == "total or name" and 0 not in self._numbering and self._last_total != line - 1:
            seen = self._names.setdefault(row[0], [])
            seen[1:] = [(line, 0, row[0])]
        elif label in ("total", "total or name"):
            self._last_total = line
        return self._last_total == line

    def passes(self, columns: list[tuple[str, ...]]) -> bool:
        """Whether these rows hold no total, and `check` would pass them all."""
        if not "".join(columns[0]).isdecimal() or "" in columns[0]:
            labels = {cell for cell in columns[0] if not cell[:1].isdecimal()}
            if any(not cell.strip() or cells.meaning(cell).startswith("total") for cell in labels):
                return False
        highest = {}
        for column, last in self.highest.items():
            if all(map(str.isdecimal, columns[column])):
                values = list(map(float, columns[column]))
                if not all(map(lt, [last, *values], values)):
                    return False
                highest[column] = values[-1]
            elif column in self._filled or any(_value(cell) is not None for cell in set(columns[column])):
                return False
        self.highest |= highest
        return True

    def check_width(self, line: int, row: list[str]) -> None:
        for column in range(self._layout.width, len(row)):
            if cells.faces(row[column]):
                self.doubt(line, column, row[column])

    def check(self, line: int, row: list[str]) -> None:
        highest = self.highest
        for column, last in highest.items():
            cell = row[column]
            value = float(cell) if cell.isdecimal() else _value(cell)
            if value is None:
                if column in self._filled:
                    self.doubt(line, column, cell)
            elif value > last or (value == last and column in self._may_repeat):
                highest[column] = value
            else:
                self.doubt(line, column, cell)


def _value(cell: str) -> float | None:
    """None for text or a date. Several faces, or another die's name, are NaN, which never rises."""
    return None if _DATE.match(cell) else _value_of_text(cell)


@lru_cache(maxsize=256)
def _value_of_text(cell: str) -> float | None:
    if (value := cells.number(cell)) is not None:
        return value
    return float("nan") if cells.faces(cell) or cells.other_die(cell) else None
