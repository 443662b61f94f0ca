"""Counts: six numbers, or faces with their counts, down the page or across it."""

import re

from ejd.core.messages import listed
from ejd.fairness.rollfile import cells, messages
from ejd.fairness.rollfile.layout import Layout
from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError
from ejd.fairness.sets import RollSet

_Entry = tuple[str, str, int, int | None]  # a face's label, its count, and the count's line and column
_RUN = re.compile("[1-6]{5,}")
_PAIR = re.compile(r"""["']?([1-6])["']? *[:=] *(\d{1,15})""")


def read_counts(layout: Layout, choice: Choice) -> Reading | None:
    """None if the sheet does not look like counts. Unasked, each face may have only one."""
    faces, columns = _columns(layout, choice)
    entries = _in_columns(layout, faces, columns) if columns else _pairs(layout) or _six(layout, choice)
    if not entries:
        return None
    counts = [0] * 6
    for label, cell, line, column in entries:
        if not (face := cells.face_label(label)):
            raise RollFileError(messages.NOT_A_FACE.fill(cell=cells.quoted(label)), line, faces)
        if (count := cells.count(cell or "0")) is None:
            raise RollFileError(messages.NOT_A_COUNT.fill(cell=cells.quoted(cell)), line, column)
        counts[face - 1] += count
    if not choice.form:
        is_titled = bool(layout.titled("count"))
        if len({label for label, *_ in entries}) < len(entries):
            raise UnclearFileError(messages.WHICH_COUNTS)
        may_be_rolls = all(cells.faces(cell) or _RUN.fullmatch(cell) for _, cell, *_ in entries if cell)
        if not is_titled and (may_be_rolls or (layout.header and len(entries) < 6)):
            raise UnclearFileError(messages.ROLLS_OR_COUNTS)
    how = messages.COUNTS_IN.fill(columns=listed(map(layout.name, columns)))
    return Reading([RollSet("file", table=counts)], messages.SIX_COUNTS if faces is None else how)


def _columns(layout: Layout, choice: Choice) -> tuple[int | None, list[int]]:
    """The column of faces, or None if the header has them; and the columns of counts."""
    across = [index for index, title in enumerate(layout.header) if cells.face_label(title)]
    if (len(across) == 6 or (layout.sheet.json and across)) and "7" not in layout.header:
        return None, [] if choice.column else across
    by_title = [*layout.titled("face", "die"), *range(layout.width)]
    labels = [index for index in by_title if cells.mostly(cells.face_label, layout.column(index))]
    faces = next((index for index in labels if index not in layout.titled("count")), None)
    if faces is None or len(layout.body) < 2:
        return None, []
    numeric = [
        index
        for index in range(layout.width)
        if index not in (faces, *layout.titled("derived", "face"))
        and (index in layout.titled("count") or any(map(cells.count, layout.column(index))))
    ]
    named = [index for index in numeric if index in layout.titled("count", "rolls")]
    columns = layout.chosen(choice.column) if choice.column not in (None, "all") else named or numeric
    is_once_each = len(set(layout.column(faces))) == len(layout.column(faces)) and layout.is_whole
    is_titled = any(index in layout.titled("count") and not layout.rises(index) for index in columns)
    is_pairs = layout.width < 4 and all(map(cells.FACE_AND_COUNT.fullmatch, layout.texts))
    is_pairs |= layout.width == 2 and not any(map(cells.WORDS.search, layout.texts))
    if faces in columns or not (choice.form or is_titled or (is_once_each and (layout.header or is_pairs))):
        return None, []
    tables = {tuple(map(cells.count, layout.column(index))) for index in columns}
    is_tally_with_figures = len(tables) == 1 and not all(
        "".join(layout.column(i)).isdecimal() for i in columns
    )
    return faces, columns[-1:] if is_tally_with_figures else columns


def _in_columns(layout: Layout, faces: int | None, columns: list[int]) -> list[_Entry]:
    return [
        (layout.header[index] if faces is None else cells.at(row, faces), cells.at(row, index), line, index)
        for line, row in layout.rows()
        if not cells.is_blank("".join(row)) and cells.label(row) not in ("total", "derived")
        for index in columns
    ]


def _pairs(layout: Layout) -> list[_Entry]:
    """{1: 12, 2: 9, ...}"""
    text = " ".join(layout.texts)
    if not layout.is_whole or _PAIR.sub("", text).strip("{} ,;\t"):
        return []
    return [(face, count, layout.start, None) for face, count in _PAIR.findall(text)]


def _six(layout: Layout, choice: Choice) -> list[_Entry]:
    """Six numbers and nothing else."""
    if not layout.is_whole or (layout.titled("face", "rolls") and not choice.form):
        return []
    text = " ".join(layout.texts)
    ways = [cells.split(text), [item.strip(',;[]"') for item in text.split()]]  # the second for 3,246
    if choice.column not in (None, "all"):
        ways = [[cell for index in layout.chosen(choice.column) for cell in layout.column(index)]]
    for items in ways:
        if len(items) == 6 and all(cells.count(item) is not None and len(item) < 10 for item in items):
            return [(face, item, layout.start, None) for face, item in zip(cells.FACES, items, strict=True)]
    return []
