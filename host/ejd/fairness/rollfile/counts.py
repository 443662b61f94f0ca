"""Counts: six numbers, or faces with their counts, down the page or across it."""

import re
from collections import Counter

from ejd.core.messages import Words, listed
from ejd.fairness.rollfile import cells, messages
from ejd.fairness.rollfile.layout import Layout, Row, is_blank
from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError
from ejd.fairness.sets import RollSet

_FACES = list(cells.FACES.values())
_PAIR = re.compile(r"""["']?([1-6])["']? *[:=] *(\d{1,15})""")


def read_counts(layout: Layout, choice: Choice) -> Reading | None:
    """None if the sheet does not look like counts."""
    return _across(layout, choice) or _pairs(layout) or _down(layout, choice) or _six(layout, choice)


def _reading(counts: list[int], how: Words = messages.SIX_COUNTS, skipped: int = 0) -> Reading:
    return Reading([RollSet("file", table=counts)], how, Counter({messages.TOTALS: skipped}))


def _either(choice: Choice) -> UnclearFileError:
    forms = [choice._replace(form=form) for form in ("rolls", "counts")]
    return UnclearFileError(messages.ROLLS_OR_COUNTS, forms)


def _count(line: int, row: list[str], column: int) -> int:
    cell = row[column].strip() if column < len(row) else ""
    if (count := cells.count(cell) if cell else 0) is None:
        raise RollFileError(messages.NOT_A_COUNT.fill(cell=cells.quoted(cell)), line, column)
    return count


def _data_rows(layout: Layout) -> tuple[list[Row], int]:
    """The rows, and how many of totals or percentages were left out."""
    rows = [(line, row) for line, row in layout.rows() if not is_blank("".join(row))]
    kept = [(line, row) for line, row in rows if cells.label(row) not in ("total", "derived")]
    return kept, len(rows) - len(kept)


def _pairs(layout: Layout) -> Reading | None:
    """On one line: {1: 12, 2: 9, ...}."""
    text = " ".join(layout.texts)
    is_one_line = len(layout.texts) == 1 or "{" in text
    if not (layout.is_whole and is_one_line) or _PAIR.sub("", text).strip("{} ,;\t"):
        return None
    pairs = _PAIR.findall(text)
    found = {int(face): int(count) for face, count in pairs}
    return _reading([found.get(face, 0) for face in _FACES]) if len(found) == len(pairs) > 1 else None


def _across(layout: Layout, choice: Choice) -> Reading | None:
    """The faces are the titles of the columns."""
    for top in filter(None, [layout.header, layout.body[0]]):
        labelled = [(at, face) for at, cell in enumerate(top) if (face := cells.face_label(cell))]
        labels = [face for _, face in labelled]
        has_numbers = any(cells.number(cell) is not None and not cells.face(cell) for cell in top)
        is_from_json = (
            layout.sheet.delimiter and layout.sheet.name is None and len(set(labels)) == len(top) > 1
        )
        if (labels == _FACES or is_from_json) and not has_numbers:
            break
    else:
        return None
    is_bare = all(cell in cells.FACES for row in layout.body for cell in row) and not layout.sheet.delimiter
    if (top is not layout.header and layout.body[1:2] in ([], [top])) or choice.column:
        return None
    if is_bare and top is not layout.header and not choice.form:
        raise _either(choice)
    rows, skipped = _data_rows(layout)
    rows = rows if top is layout.header else rows[1:]
    counts = [0] * len(_FACES)
    for column, face in labelled:
        counts[face - 1] += sum(_count(line, row, column) for line, row in rows)
    if len(rows) > 1 and not choice.form:
        raise UnclearFileError(messages.WHICH_COUNTS, [choice._replace(form="counts")])
    return _reading(counts, skipped=skipped)


def _down(layout: Layout, choice: Choice) -> Reading | None:
    """A column of faces, and one or more of counts."""
    named = layout.titled("count")
    by_title = sorted(range(layout.width), key=lambda index: index not in layout.titled("face", "die"))
    faces = next((index for index in by_title if index not in named and _labels_faces(layout, index)), None)
    if faces is None:
        return None
    numeric = [index for index in range(layout.width) if index != faces and _holds_counts(layout, index)]
    numeric = [index for index in numeric if index not in layout.titled("derived", "sides", "period", "face")]
    named = [index for index in numeric if index in layout.titled("count", "rolls")]
    columns = layout.chosen(choice.column) if choice.column and choice.column != "all" else named or numeric
    if not columns or faces in columns:
        return None
    labels = [cells.face_label(cell) for cell in layout.column(faces)]
    is_once_each = len(set(labels)) == len(labels) and layout.is_whole
    is_named = set(columns) <= set(named) and (is_once_each or set(columns) <= set(layout.titled("count")))
    if not choice.form:
        if not (is_named or is_once_each) or _has_sentences(layout):
            return None
        could_be_rolls = all(cells.faces(cell) for index in columns for cell in layout.column(index))
        if not is_named:
            if not layout.rises(faces) and (could_be_rolls or all(map(layout.rises, columns))):
                return None
            if could_be_rolls and len(columns) > 1:
                return None
            if could_be_rolls or (layout.header and len(labels) < len(_FACES)):
                raise _either(choice)
        elif could_be_rolls and faces not in layout.titled("face", "die") and not layout.titled("count"):
            return None  # "Game, Rolls"
        elif not is_once_each and layout.rises(columns[0]) and len(labels) > len(_FACES):
            return None  # "Count" numbers the rows.
    rows, skipped = _data_rows(layout)
    tables = {column: [0] * len(_FACES) for column in columns}
    for line, row in rows:
        cell = row[faces] if faces < len(row) else ""
        if cells.meaning(cell) == "total or name":
            skipped += 1
            continue
        if not (face := cells.face_label(cell)):
            message = messages.NOT_A_FACE.fill(cell=cells.quoted(cell)) if cell.strip() else messages.NO_FACE
            raise RollFileError(message, line, faces)
        for column in columns:
            tables[column][face - 1] += _count(line, row, column)
    if not choice.column and len(columns) > 1:
        has_marks = any(cells.number(cell) is None for index in columns for cell in layout.column(index))
        if not (has_marks and len({tuple(table) for table in tables.values()}) == 1):
            names = [*(str(index + 1) for index in columns[:6]), "all"]
            each = [choice._replace(column=name, form="counts") for name in names]
            raise UnclearFileError(messages.WHICH_COUNTS, each)
        columns = columns[-1:]  # tally marks, and the same counts in figures
    if not is_once_each and not choice.form:
        forms = [choice._replace(form="counts"), choice._replace(column=str(faces + 1), form="rolls")]
        raise UnclearFileError(messages.WHICH_COUNTS, forms)
    counts = [sum(tables[column][face - 1] for column in columns) for face in _FACES]
    return _reading(counts, messages.COUNTS_IN.fill(columns=listed(map(layout.name, columns))), skipped)


def _labels_faces(layout: Layout, index: int) -> bool:
    column = layout.column(index)
    return 2 * sum(bool(cells.face_label(cell)) for cell in column) > len(column) > 1


def _holds_counts(layout: Layout, index: int) -> bool:
    column = layout.column(index)
    counted = sum(cells.count(cell) is not None for cell in column)
    if index in layout.titled("count"):
        return True
    return 2 * counted > len(column) and (2 * len(column) > len(layout.body) or bool(layout.title(index)))


def _has_sentences(layout: Layout) -> bool:
    words = {cell for row in layout.body for cell in row if cell.isalpha() and cell != "x"}
    unknown = [word for word in words if not (cells.meaning(word) in ("face", "count") or cells.count(word))]
    return not layout.header and any(not cells.face_label(word) for word in unknown)


def _six(layout: Layout, choice: Choice) -> Reading | None:
    """Six numbers and nothing else."""
    if not layout.is_whole or (layout.titled("face", "rolls") and not choice.form):
        return None
    if choice.column and choice.column != "all":
        ways = [[cell for index in layout.chosen(choice.column) for cell in layout.column(index)]]
    elif len(layout.header) > 1 and len(layout.body) > 1:
        return None
    else:
        texts = [text for text, (_, row) in zip(layout.texts, layout.head, strict=True) if row in layout.body]
        text = " ".join(texts)
        spaced = [item.strip(',;[]"') for item in text.split()]  # for 3,246
        ways = [cells.split(text), spaced, [cell for row in layout.body for cell in row if cell]]
    for items in ways:
        counts = [count for count in map(cells.count, items) if count is not None]
        if len(counts) != len(items) or len(items) != len(_FACES):
            continue
        shortest = min(map(len, items))
        is_faces = all(map(cells.face, items)) or (shortest > 4 and not "".join(items).strip("123456"))
        if is_faces and not (choice.form or layout.titled("count")):
            if shortest > 7:  # Nobody has counted ten million of each face.
                return None
            raise _either(choice)
        return _reading(counts, skipped=len(layout.head) - len(layout.body))
    return None
