"""Single rolls: a list of faces in any layout, or a table with the faces in some of its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice, pairwise, zip_longest
from math import inf, nan
from operator import lt

from ejd.core.messages import msg
from ejd.fairness.rollfile import cells, outcome
from ejd.fairness.rollfile.layout import Layout
from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError

_HAS_WORDS = msg("{text} has words in it, so it is not clear which numbers are rolls.")
_UNEXPLAINED = msg("{name} holds {cell}, which may change what counts as a roll.")
_NOT_SIX = msg("{cell} is not a face of a six-sided die, and counts would be exactly six numbers.")
_SIDES = {"left": "left", "l": "left", "左": "left", "right": "right", "r": "right", "右": "right"}
_NOT_TEXT = re.compile(r"(?!\d+[-/.]\d+[-/.]\d|\d+:\d\d)\W*\d[\W\dE]*|\d*d(?!6)\d+", re.IGNORECASE)
_D6 = ("", "6", "6.0", "d6", "1d6")


def read_list(layout: Layout, choice: Choice, reading: Reading) -> None:
    """With `--as list`, any line that holds more than faces is left out."""
    lengths = list(map(len, re.findall(r"\d+", " ".join(layout.texts))))
    median_length = sorted(lengths or [0])[len(lengths) // 2]
    in_runs = median_length >= (2 if choice.form else 5)  # A shorter run of digits may be a number.
    is_log = any(map(cells.WORDS.search, layout.texts[:10]))
    start, next_line = 1 if choice.form == "list" else layout.start, layout.sheet.first_line
    for block in layout.sheet.content():
        first_line, next_line = next_line, next_line + block.count("\n")
        if first_line >= start and (faces := cells.faces(block, in_runs)):
            reading.rolls.faces += faces
            continue
        for line, text in enumerate(block.split("\n"), first_line):
            if line < start or cells.is_blank(text):
                continue
            if faces := cells.faces(text, in_runs):
                reading.rolls.faces += faces
            elif cells.is_total(text) or choice.form == "list" or [text.strip()] == layout.header:
                reading.left_out["totals" if cells.is_total(text) else "lines"] += 1
            else:
                stray = next((one for one in cells.ITEM.findall(text) if not cells.faces(one, in_runs)), text)
                if (is_log or cells.WORDS.search(text)) and stray[0] != "#":  # as in a spreadsheet's #DIV/0!
                    raise UnclearFileError(_HAS_WORDS, line, text=text.strip())
                error = UnclearFileError if median_length > 1 and cells.faces(text, True) else RollFileError
                message = _NOT_SIX if len(lengths) < 10 and stray.isdecimal() else outcome.NOT_A_FACE
                raise error(message, line, text.count("\t", 0, text.find(stray)), cell=stray)
    reading.forms.append(msg("a list of faces"))


def has_odd_column(layout: Layout) -> bool:
    """Whether a grid has a column that is unlike rolls: numbers of rows, turns or players, or a copy."""
    every = [
        column for column in map(layout.column, range(layout.width)) if 2 * len(column) > len(layout.body)
    ]
    has_faces = {cells.mostly(cells.faces, column) for column in every if len(column) > 1}
    columns = [column for column in every if len(column) > 11]  # enough rows for a pattern not to be chance
    is_narrow = {(min(len(set(column)), 6) / 6) ** len(column) < 1e-5 for column in columns}
    is_sorted = len(columns) > 1 and any(column == sorted(column) for column in columns)
    is_copied = any(a == b for a, b in pairwise(columns))
    is_numbered = layout.width > 1 and cells.is_numbering(layout.column(0)[:6], 2)
    return is_numbered or is_sorted or is_copied or len(is_narrow) > 1 or len(has_faces) > 1


def face_columns(layout: Layout) -> list[int]:
    """What `--column all` reads: each column that holds mostly faces and does not number the rows."""
    found = [index for index in range(layout.width) if cells.mostly(cells.faces, layout.column(index))]
    numbering = [i for i in found if layout.rises(i) and (i == found[0] or len(layout.body) > 5)]
    return [index for index in found if index not in numbering + layout.titled("sides")]


def read_table(layout: Layout, choice: Choice, reading: Reading) -> None:
    """Unless the user chose the columns, the others must hold only text, dates or rising numbers."""
    columns = _columns(layout, choice)
    others = [index for index in range(layout.width) if index not in columns]
    dice = layout.titled("sides") + [i for i in others if any(map(cells.DICE.fullmatch, layout.column(i)))]
    highest = {index: -inf for index in others if layout.rises(index)}
    # Rows of Min and Max are a summary, unless that is a player's name.
    summary = {"min", "max"} - {name.lower() for name, n in Counter(layout.column(0)).items() if n > 1}
    is_summary = len(summary) == 2 and (choice.column or 0 in highest)
    rows = layout.rows(reading.left_out, "extreme" if is_summary else "total")
    while batch := list(islice(rows, 200)):  # Checking a column at a time is several times faster.
        if choice.column and dice:
            of_d6 = [(line, row) for line, row in batch if all(cells.at(row, i).lower() in _D6 for i in dice)]
            reading.left_out["dice"] += len(batch) - len(of_d6)
            batch = of_d6
        table = list(zip_longest(*[row for _, row in batch], fillvalue=""))
        table += [("",) * len(batch)] * (layout.width - len(table))
        for index, column in sorted(enumerate(table), key=lambda pair: pair[0] not in columns):
            if index in columns:
                wrong = [cell for cell in set(column) if cell.strip() and not cells.faces_in_cell(cell)]
            elif choice.column:
                continue
            elif index in dice:
                wrong = [cell for cell in set(column) if cell.strip().lower() not in _D6]
            elif index in highest:
                wrong, highest[index] = _not_rising(column, highest[index])
            else:
                wrong = [
                    x for x in set(column) if _NOT_TEXT.fullmatch(x) or (not index and x.lower() in summary)
                ]
            if wrong:
                at = min(map(column.index, wrong))
                if index in columns:
                    raise RollFileError(outcome.NOT_A_FACE, batch[at][0], index, cell=column[at])
                raise UnclearFileError(
                    _UNEXPLAINED, batch[at][0], name=layout.names([index]), cell=column[at]
                )
        by_row = chain.from_iterable(zip(*(table[index] for index in columns), strict=True))
        found = list(map(cells.faces_in_cell, by_row))
        reading.rolls.faces += b"".join(found)
        reading.left_out["empty"] += found.count(b"") if len(columns) == 1 else 0
        for index in layout.titled("side")[:1]:
            buttons = (button for button in table[index] for _ in columns)
            for (button, faces), times in Counter(zip(buttons, found, strict=True)).items():
                for face in faces if (side := _SIDES.get(button.strip().lower(), "")) else ():
                    reading.rolls.by_side[side][face - 1] += times
    reading.forms.append(msg("a table with the faces in {columns}").fill(columns=layout.names(columns)))


def _columns(layout: Layout, choice: Choice) -> list[int]:
    if choice.column:
        return face_columns(layout) if choice.column == "all" else layout.chosen(choice.column)
    titled = layout.titled("face", "rolls", "die")
    titled = [i for i in titled if any(re.match(r"\W*\d+(?![dD\d])", cell) for cell in layout.column(i))]
    if len(titled) == 1 and layout.column(titled[0]) == list("123456"):  # a tally with no readable counts
        raise UnclearFileError(outcome.NO_COUNTS)
    titled = [i for i in titled if len(layout.body) < 4 or not layout.rises(i)]  # "Roll" may number the rows.
    if not all(map(layout.rises, layout.titled("count"))):
        raise UnclearFileError(outcome.SEVERAL_COUNTS)
    if len(titled) != 1:
        raise UnclearFileError(msg("the column titles do not show which column holds the faces."))
    return titled


def _not_rising(column: Sequence[str], highest: float) -> tuple[list[str], float]:
    """The first cell that is not above the one before, if any; and the last value."""
    try:
        values = list(map(float, column))
    except ValueError:
        values = [nan if (value := cells.number(cell)) is None else value for cell in column]
    rises = list(map(lt, [highest, *values], values))
    return [] if all(rises) else [column[rises.index(False)]], values[-1]
