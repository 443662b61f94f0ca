"""A list: faces and separators only, in any layout."""

import re
from collections import Counter
from itertools import pairwise

from ejd.fairness.rollfile import cells, matching, messages
from ejd.fairness.rollfile.layout import Layout, is_blank
from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError
from ejd.fairness.sets import RollSet

_SEPARATORS = b" \t\n,;"
_TO_FACES = bytes.maketrans(b"123456", bytes(range(1, 7)))
_TO_ONES = bytes.maketrans(b"123456", b"111111")
_RUN = re.compile("[1-6]+")
_FORMULA = re.compile(r"=[A-Z]+\(\S*|#[A-Z/0]{3,}[!?]?")  # or a formula's error
_ENOUGH_ROWS = 12  # for a pattern not to be chance
_SHORTEST_RUN = 5  # A shorter run of digits is more likely a number.


def is_log(layout: Layout) -> bool:
    """Whether many of its lines have words."""
    return 5 * sum(bool(cells.WORDS.search(text)) for text in layout.texts) > len(layout.texts)


def has_odd_column(layout: Layout) -> bool:
    """Whether a grid with no header has a column that is unlike rolls: row numbers, names or players."""
    rows = layout.body
    if layout.width < 2 or len(rows) < 2 or 5 * sum(len(row) == layout.width for row in rows) < 4 * len(rows):
        return False
    columns = [column for column in map(layout.column, range(layout.width)) if column]
    if any(2 * sum(map(_may_be_faces, column)) <= len(column) for column in columns):
        return True
    is_numbered = len(rows) > 2 and columns[0][:6] == list(cells.FACES)[: len(rows)]
    variety = [len(set(column)) for column in columns]
    is_too_even = min(variety) < min(max(variety), 6) and (min(variety) / 6) ** len(rows) < 1e-5
    # Numbers of turns never fall, and a log may show each roll twice.
    is_sorted = any(column == sorted(column) and column[0] != column[-1] for column in columns)
    is_copied = any(a == b and len(set(a)) > 1 for a, b in pairwise(columns))
    is_patterned = len(rows) >= _ENOUGH_ROWS and (is_sorted or is_copied)
    return len(columns) > 1 and (is_numbered or is_too_even or is_patterned)


def read_list(layout: Layout, choice: Choice) -> Reading:
    rolls = RollSet("file")
    reading = Reading([rolls], messages.A_LIST, Counter({messages.TITLES: len(layout.titles)}))
    has_runs = _has_runs(layout, choice)
    first_line = 1
    for block in layout.sheet.content():
        data = block.encode()
        digits = data.translate(None, _SEPARATORS)
        is_clean = first_line >= layout.start and not digits.strip(b"123456")
        if is_clean and (has_runs or b"11" not in data.translate(_TO_ONES)):
            rolls.faces += digits.translate(_TO_FACES)
        else:
            for line, text in enumerate(block.split("\n"), first_line):
                if text in cells.FACES and line >= layout.start:
                    rolls.faces.append(cells.FACES[text])
                elif line >= layout.start and not is_blank(text):
                    _read_line(layout, choice, reading, line, text, has_runs)
        first_line += block.count("\n")
    return reading


def _may_be_faces(cell: str) -> bool:
    return bool(cells.faces(cell) or (len(cell) > 2 and _RUN.fullmatch(cell)))


def _has_runs(layout: Layout, choice: Choice) -> bool:
    """Whether the faces are written with nothing between them, as in 31415."""
    items = [item for text in layout.texts for item in cells.split(text) if item.isdecimal()]
    runs = [item for item in items if len(item) > 1 and _RUN.fullmatch(item)]
    if 2 * len(runs) < len(items):
        return False
    if choice.form or 2 * sum(len(run) >= _SHORTEST_RUN for run in runs) >= len(items):
        return bool(runs)
    if all(map(_RUN.fullmatch, items)) and len(runs) > 1:
        raise UnclearFileError(messages.RUNS, [choice._replace(form="rolls")])
    return False


def _read_line(layout: Layout, choice: Choice, reading: Reading, line: int, text: str, runs: bool) -> None:
    items = cells.split(text)
    found = bytearray()
    for item in items:
        if runs and _RUN.fullmatch(item):
            found += item.encode().translate(_TO_FACES)
        elif face := cells.FACES.get(item) or cells.face(item):
            found.append(face)
        else:
            break
    else:
        reading.sets[0].faces += found
        return
    label, *rest = re.split(r"[\d=]", text, maxsplit=1)
    is_total = cells.meaning(label) == "total" and (not rest or len(re.findall(r"\d[\d,.]*", text)) < 3)
    formula = _FORMULA.search(text)
    if is_total or (formula and cells.meaning(label) == "total"):
        reading.left_out[messages.TOTALS] += 1
    elif layout.header and text.strip() == layout.header[0]:
        reading.left_out[messages.TITLES] += 1
    elif formula or not (cells.WORDS.search(text) or is_log(layout)):
        cell = formula[0] if formula else item
        column = text.count("\t", 0, text.find(item))
        is_short = layout.is_whole and len(cells.split(" ".join(layout.texts))) < 10
        message = (
            messages.NOT_SIX_COUNTS
            if is_short and len(item) > 1 and item.isdecimal()
            else messages.NOT_A_FACE
        )
        raise RollFileError(message.fill(cell=cells.quoted(cell)), line, column)
    elif choice.form == "list":
        reading.left_out[messages.OTHER_LINES] += 1
    else:
        raise matching.question(layout.sheet, choice, line, text)
