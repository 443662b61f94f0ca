"""Finds where a short file keeps a number for each face: down, across, in pairs, or bare."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ejd.fairness.rollfile import cells
from ejd.fairness.rollfile.body import trailing_faces
from ejd.fairness.rollfile.cells import Row, at
from ejd.fairness.rollfile.tokens import Line, Slot, column_number, normalized, parse
from ejd.rules.chart import FACES

__all__ = ["GROUPED", "Series", "Tally", "find_tally"]

GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,.' ’])\d{3})(?:\1\d{3})*")

_MOST_ASIDES = 12
_SPELLED = re.compile(r"\b(one|two|three|four|five|six)(?:e?s)?\b|([一二三四五六])(?=の目)", re.IGNORECASE)
_TIMES = re.compile(r"(?<=\d)[x×](?=\d)")
_HAS_MARKS = re.compile(r"\|\||///|III|###|\*\*\*|██|卌|正(?![^\W正一丅T下止])")
_MARKS = re.compile(r"(?<!\w)[|/I#*█卌正一丅T下止]+(?: +[|/I卌正一丅T下止]+)*(?!\w)")
_STROKES = {"卌": 5, "正": 5, "止": 4, "下": 3, "丅": 2, "T": 2, " ": 0}
_GROUP_OF_FOUR = re.compile(r"(?<!\S)[|/I]{4} ")  # four, or five with a stroke that the text has lost


class Series(NamedTuple):
    """A column or row that has something for each face."""

    number: str
    title: str
    values: list[tuple[int, str]]  # each with its line, in the order of the tally's faces
    is_marks: bool = False


class Tally(NamedTuple):
    faces: list[int]
    faces_title: str | None  # None if the file names no faces, and the counts are simply in order
    series: list[Series]
    asides: list[Line]  # titles, totals and notes
    has_names: bool = False  # bare counts with words beside them that are not known as faces


class _Entry(NamedTuple):
    line: Line
    values: dict[Slot, str]
    marks: set[int]  # the cells that were tally marks

    @property
    def texts(self) -> list[str]:
        return list(self.values.values())


def find_tally(rows: Sequence[Row]) -> Tally | None:
    """None unless every row is part of it, or is plainly a title, a note or a total."""
    with_marks = any(_HAS_MARKS.search(cell) for _, row in rows for cell in row)
    entries = [_entry(line, row, with_marks) for line, row in rows]
    numbered = [entry for entry in entries if entry.values]
    data = [entry for entry in numbered if not _is_total(entry)]
    for find in (_down, _across, _in_pairs, _bare, _down_with_a_gap):
        for tally, used in find(numbered if find is _across else data, entries):
            others = [entry for entry in entries if all(entry is not one for one in used)]
            if len(others) <= _MOST_ASIDES and all(_is_aside(entry, used, tally) for entry in others):
                return tally._replace(asides=[entry.line for entry in others])
    return None


def _entry(number: int, row: list[str], with_marks: bool) -> _Entry:
    texts = [_TIMES.sub(" x ", normalized(cell).strip()) for cell in row]
    marks = {index for index, text in enumerate(texts) if with_marks and _MARKS.search(text)}
    digits = [_MARKS.sub(_strokes, text) if index in marks else text for index, text in enumerate(texts)]
    line = parse(number, [_SPELLED.sub(_as_digit, text) for text in digits])
    line.cells = row
    values: dict[Slot, str] = {}
    places: Counter[int] = Counter()
    for token in line.tokens:
        whole = texts[token.cell]
        if len(row) > 1 and GROUPED.fullmatch(whole):
            values[token.cell, 0] = whole
        elif token.kind in ("number", "label", "share"):
            values[token.cell, places[token.cell]] = token.text
            places[token.cell] += 1
    return _Entry(line, values, marks)


def _as_digit(match: re.Match[str]) -> str:
    return f"{cells.label(match[1]) if match[1] else '一二三四五六'.index(match[2]) + 1} "


def _strokes(match: re.Match[str]) -> str:
    strokes = sum(_STROKES.get(mark, 1) for mark in match[0])
    return f" {-strokes if _GROUP_OF_FOUR.search(match[0]) else strokes} "  # Negative, it is no count.


def _is_total(entry: _Entry) -> bool:
    summary, first = entry.line.summary, entry.line.tokens[0]
    return bool(summary and (summary[0] < first.cell or (summary[0] == first.cell and first.start > 0)))


def _is_aside(entry: _Entry, used: list[_Entry], tally: Tally) -> bool:
    line = entry.line
    if not entry.values or _is_total(entry):
        return True
    if not line.words:
        totals = {
            str(sum(int(text) for _, text in one.values if _is_small_integer(text))) for one in tally.series
        }
        return entry.texts[0] in totals and line.line > used[-1].line.line and not cells.face(entry.texts[0])
    if len(trailing_faces(line)) > 2:
        return False
    last = used[-1]
    if set(line.words) != set(last.line.words) or set(entry.values) != set(last.values):
        return len(entry.values) < 6 and not (len(line.cells) > 1 and set(entry.values) > set(last.values))
    usual = frozenset.intersection(*(one.line.all_words for one in used[1:] or used))
    return bool(usual) and not usual <= line.all_words


def _is_small_integer(text: str) -> bool:
    return text.isdecimal() and len(text) < 13


def _header(entries: list[_Entry], first: _Entry) -> list[str]:
    """The nearest row of words above, if it has a cell for each column."""
    above = [one.line for one in entries if one.line.line < first.line.line and one.line.words]
    wanted = {cell for cell, _ in first.values}
    for line in reversed(above[-2:]):
        if len(wanted - set(line.words)) <= (len(wanted) > 1 and 0 not in line.words) or "%" in line.cells:
            return line.cells
    return []


def _down_with_a_gap(data: list[_Entry], entries: list[_Entry]) -> Iterator[tuple[Tally, list[_Entry]]]:
    """A tally with a face missing is worth saying so."""
    for height in range(5, 1, -1):
        for tally, rows in _down(data, entries, height):
            if all(row.values.keys() == rows[0].values.keys() for row in rows):
                yield tally, rows


def _down(data: list[_Entry], entries: list[_Entry], height: int = 6) -> Iterator[tuple[Tally, list[_Entry]]]:
    for start in range(len(data) - height + 1):
        rows = data[start : start + height]
        slots = sorted({slot for row in rows for slot in row.values})
        labels = [slot for slot in slots if _distinct_faces([row.values.get(slot, "") for row in rows])]
        if labels and len(slots) > 1:
            header = _header(entries, rows[0]) if slots[-1][0] else []
            label = next((slot for slot in labels if cells.names_faces(at(header, slot[0]))), labels[0])
            series = [_column(rows, slot, slots, header) for slot in slots if slot != label]
            faces = [cells.face(row.values[label]) or 0 for row in rows]
            yield Tally(faces, at(header, label[0]), series, []), rows


def _column(rows: list[_Entry], slot: Slot, slots: list[Slot], header: list[str]) -> Series:
    cell, place = slot
    in_one_cell = slots[-1][0] == 0
    values = [
        (row.line.line, row.values.get(slot, "" if in_one_cell else at(row.line.cells, cell))) for row in rows
    ]
    is_marks = any(cell in row.marks for row in rows) and (not in_one_cell or place == 1)
    return Series(column_number(slot, in_one_cell), at(header, cell), values, is_marks)


def _across(numbered: list[_Entry], _: list[_Entry]) -> Iterator[tuple[Tally, list[_Entry]]]:
    for index, top in enumerate(numbered):
        faces = [cells.face(text) or 0 for text in top.texts]
        if tuple(faces) not in (FACES, FACES[::-1]):
            continue
        rows = [row for row in numbered[index + 1 :] if len(row.values) >= 6]
        by_cell = len({cell for cell, _ in top.values}) == 6
        series = []
        for number, row in enumerate(rows, 1):
            texts = [row.values.get(slot, "") for slot in top.values] if by_cell else row.texts
            beside = len(row.values) - 6
            if beside > 2 or (not by_cell and beside and not (texts := _without_total(texts))):
                return
            title = (
                row.line.cells[0] if by_cell and 0 in row.line.words else " ".join(row.line.words.get(0, []))
            )
            series.append(Series(str(number), title, [(row.line.line, text) for text in texts]))
        if series:
            yield Tally(faces, " ".join(top.line.words.get(0, [])), series, []), [top, *rows]


def _in_pairs(data: list[_Entry], _: list[_Entry]) -> Iterator[tuple[Tally, list[_Entry]]]:
    """As in "1: 12, 2: 9, ..." or "12 ones, 9 twos, ...", on one line or a few."""
    rows = [row for row in data if len(row.values) >= 4]
    found = [(row.line.line, text) for row in rows for text in row.texts]
    if len(found) != 12:
        return
    are_paired = all(row.line.words or re.search(r"[:=]", row.line.text) for row in rows[:1])
    are_paired &= not any(len(trailing_faces(row.line)) > 2 and row.line.text.count(":") < 2 for row in rows)
    for labels, values in ((found[::2], found[1::2]), (found[1::2], found[::2])):
        faces = [cells.face(text) or 0 for _, text in labels]
        could_be_rolls = all(cells.face(text) for _, text in values)
        if sorted(faces) == list(FACES) and (are_paired or not could_be_rolls or tuple(faces) == FACES):
            yield Tally(faces, "", [Series("1", "", values)], []), rows


def _bare(data: list[_Entry], entries: list[_Entry]) -> Iterator[tuple[Tally, list[_Entry]]]:
    """Six numbers in a row or a column, or seven if the last is their total."""
    lone = [row for row in data if len(row.values) == 1]
    wordless = [row for row in lone if not row.line.words]
    for rows in [*([row] for row in data), wordless, lone[-7:], lone[-6:]]:
        found = [(row.line.line, text) for row in rows for text in row.texts]
        if len(found) == 6 or (len(found) == 7 and _without_total([text for _, text in found])):
            (cell, _), first = next(iter(rows[0].values)), rows[0].line
            title = " ".join(first.words.get(0, [])) if len(rows) == 1 else ""
            title = title or at(_header(entries, rows[0]._replace(values={(cell, 0): ""})), cell)
            has_names = len(rows) > 1 and any(row.line.words for row in rows)
            yield Tally(list(FACES), None, [Series("1", title, found[:6])], [], has_names), rows


def _without_total(texts: list[str]) -> list[str]:
    if (
        len(texts) == 7
        and all(map(_is_small_integer, texts))
        and sum(map(int, texts[:6])) == int(texts[6]) > 6
    ):
        return texts[:6]
    return []


def _distinct_faces(texts: list[str]) -> bool:
    faces = set(map(cells.face, texts))
    return None not in faces and len(faces) == len(texts)
