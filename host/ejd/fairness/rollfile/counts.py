"""Counts: six numbers, or faces with their counts, down the page or across it."""

import re

from ejd.core.messages import msg
from ejd.fairness.rollfile import cells, outcome
from ejd.fairness.rollfile.layout import Layout
from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError

_BETWEEN_PAIRS = re.compile(r"""\n|[,、;] *(?=["']?[1-6]["']?(?: *[:=]|の目))""")  # {1: 12, 2: 9}
_MOST_ROWS = 8  # six, and a brace above and below


def read_counts(layout: Layout, choice: Choice, reading: Reading) -> bool:
    """False if the sheet does not look like counts. Unasked, each face may have only one."""
    faces, columns = _columns(layout, choice)
    entries = [
        (layout.header[index] if faces is None else cells.at(row, faces), cells.at(row, index), line, index)
        for line, row in (layout.rows(reading.left_out, "derived") if columns else ())
        for index in columns
    ] or [(label, cell, layout.start, 0) for label, cell in _without_columns(layout, choice)]
    if not entries:
        return False
    if not choice.form and len({label for label, *_ in entries}) < len(entries):
        raise UnclearFileError(outcome.SEVERAL_COUNTS)
    for label, cell, line, column in entries:
        if not (face := cells.face_label(label)):
            raise RollFileError(outcome.NOT_A_FACE, line, faces, cell=label)
        if (count := cells.count(cell)) is None:
            raise RollFileError(msg("{cell} is not a count. Write a whole number."), line, column, cell=cell)
        reading.rolls.tallied[face - 1] += count
    may_be_rolls = all(cells.faces(cell, len(cell) > 4) for _, cell, *_ in entries if cell)
    if not (choice.form or layout.titled("count")) and (may_be_rolls or (columns and len(entries) < 6)):
        raise UnclearFileError(msg("these numbers could be rolls, or a count for each face."))
    form = msg("a table of six counts") if faces is None else msg("a table with the counts in {columns}")
    reading.forms.append(form.fill(columns=layout.names(columns)))
    return True


def _columns(layout: Layout, choice: Choice) -> tuple[int | None, list[int]]:
    """The column of faces, or None if the header has them; and the columns of counts."""
    across = [index for index, title in enumerate(layout.header) if cells.face_label(title)]
    if len(across) == 6 and "7" not in layout.header and not choice.column:
        return None, across
    labels = [i for i in range(layout.width) if cells.mostly(cells.face_label, layout.column(i))]
    labels = [
        i for i in layout.titled("face", "die") + labels if i in labels and i not in layout.titled("count")
    ]
    is_once_each = labels and len(set(layout.column(labels[0]))) == len(layout.body) <= _MOST_ROWS
    if not labels or len(layout.body) < 2 or not (choice.form or (layout.header and is_once_each)):
        return None, []
    others = [i for i in range(layout.width) if i not in (labels[0], *layout.titled("derived", "face"))]
    numeric = [index for index in others if any(map(cells.count, layout.column(index)))]
    columns = (
        layout.titled("count") or [index for index in numeric if index in layout.titled("rolls")] or numeric
    )
    if choice.column not in (None, "all"):
        return labels[0], [index for index in layout.chosen(choice.column) if index != labels[0]]
    # Tally marks beside their figures say the same thing twice.
    is_same = len({tuple(map(cells.count, layout.column(index))) for index in columns}) == 1
    has_marks = not all("".join(layout.column(index)).isdecimal() for index in columns)
    return labels[0], columns[-1:] if is_same and has_marks else columns


def _without_columns(layout: Layout, choice: Choice) -> list[tuple[str, str]]:
    """Each face before its count, or six numbers and nothing else."""
    text = "\n".join(layout.texts).strip("{} \n")
    if len(layout.body) > _MOST_ROWS or (layout.titled("face", "rolls") and not choice.form):
        return []
    pairs = dict(filter(None, map(cells.face_and_count, parts := _BETWEEN_PAIRS.split(text))))
    if len(pairs) == len(parts) > 1:
        return list(pairs.items())
    ways = [cells.ITEM.findall(text), [item.strip(',;[]"') for item in text.split()]]  # the second for 3,246
    if choice.column not in (None, "all"):
        ways = [[cell for index in layout.chosen(choice.column) for cell in layout.column(index)]]
    for items in ways:
        if len(items) == 6 and all(0 < len(item) < 10 and cells.count(item) is not None for item in items):
            return list(zip("123456", items, strict=True))
    return []
