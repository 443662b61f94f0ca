"""A list: faces and separators only, in any layout."""

from collections import Counter
from itertools import pairwise

from ejd.fairness.rollfile import cells, matching, messages
from ejd.fairness.rollfile.layout import Layout
from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError
from ejd.fairness.sets import RollSet

_TO_FACES = bytes.maketrans(b"123456", bytes(range(1, 7)))
_TO_ONES = bytes.maketrans(b"123456", b"111111")
_ENOUGH_ROWS = 12  # for a pattern not to be chance


def has_odd_column(layout: Layout) -> bool:
    """Whether a grid has a column that is unlike rolls: numbers of rows, turns or players, or a copy."""
    if layout.width < 2 or not cells.mostly(lambda row: len(row) > 1, layout.body):
        return False
    columns = [column for column in map(layout.column, range(layout.width)) if column]
    has_faces = {
        cells.mostly(cells.faces, column) for column in columns if 2 * len(column) > len(layout.body) > 1
    }
    is_numbered = cells.is_numbering(list(map(cells.number, columns[0][:6]))) or layout.body[0] == ["1", "2"]
    if is_numbered or len(has_faces) > 1:
        return True
    columns = [column for column in columns if len(column) >= _ENOUGH_ROWS]
    is_sorted = any(column == sorted(column) and column[0] != column[-1] for column in columns)
    is_copied = any(a == b and len(set(a)) > 1 for a, b in pairwise(columns))
    is_narrow = [(min(len(set(column)), 6) / 6) ** len(column) < 1e-5 for column in columns]
    return is_sorted or is_copied or len(set(is_narrow)) > 1


def read_list(layout: Layout, choice: Choice) -> Reading:
    """With `--as list`, any line that holds more than faces is left out."""
    rolls = RollSet("file")
    start = 1 if choice.form == "list" else layout.start
    reading = Reading([rolls], messages.A_LIST, Counter({messages.TITLES: len(layout.titles) * (start > 1)}))
    items = [item for item in cells.split(" ".join(layout.texts)) if item.isdecimal()]
    shortest = 2 if choice.form else 5  # A shorter run of digits may be a number.
    runs = [item for item in items if len(item) >= shortest and cells.RUN.fullmatch(item)]
    has_runs = 2 * len(runs) >= max(len(items), 1)
    next_line = 1
    for block in layout.sheet.content():
        first_line, next_line = next_line, next_line + block.count("\n")
        if first_line >= start and (found := _plain_faces(block, has_runs)):
            rolls.faces += found
            continue
        for line, text in enumerate(block.split("\n"), first_line):
            if line < start or cells.is_blank(text):
                continue
            items = cells.split(text)
            faces = [cells.faces(item) or _plain_faces(item, has_runs) for item in items]
            if all(faces):
                rolls.faces += b"".join(faces)
            elif cells.is_total(text):
                reading.left_out[messages.TOTALS] += 1
            elif choice.form == "list" or [text.strip()] == layout.header:
                reading.left_out[messages.OTHER_LINES] += 1
            else:
                raise _stray(layout, line, text, items[faces.index(b"")])
    return reading


def _plain_faces(text: str, has_runs: bool) -> bytes:
    data = text.encode()
    digits = data.translate(None, b" \t\n,;")
    if digits.strip(b"123456") or (not has_runs and b"11" in data.translate(_TO_ONES)):
        return b""
    return digits.translate(_TO_FACES)


def _stray(layout: Layout, line: int, text: str, item: str) -> RollFileError:
    is_log = 5 * sum(bool(cells.WORDS.search(one)) for one in layout.texts) > len(layout.texts)
    if is_log or (cells.WORDS.search(text) and not item.startswith("#")):  # as in a spreadsheet's #DIV/0!
        return matching.question(layout.sheet, line, text)
    items = cells.split(" ".join(layout.texts))
    if all(map(cells.RUN.fullmatch, items)) and cells.mostly(lambda one: 1 < len(one) < 5, items):
        return UnclearFileError(messages.RUNS)
    message = messages.NOT_SIX_COUNTS if len(items) < 10 and item.isdecimal() else messages.NOT_A_FACE
    return RollFileError(message.fill(cell=cells.quoted(item)), line, text.count("\t", 0, text.find(item)))
