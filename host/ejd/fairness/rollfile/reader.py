"""Chooses the form that a file is read as. Where it asks instead, it tries each answer that it suggests."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from ejd.core.messages import Words, as_typed, listed
from ejd.fairness.captions import contradictions
from ejd.fairness.rollfile import cells, exports, matching, messages, source
from ejd.fairness.rollfile.counts import read_counts
from ejd.fairness.rollfile.layout import Layout
from ejd.fairness.rollfile.lists import has_odd_column, is_log, read_list
from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError
from ejd.fairness.rollfile.source import Sheet
from ejd.fairness.rollfile.tables import read_table
from ejd.fairness.sets import RollSet

MAX_BYTES = 500_000_000

_MOST_TRIED = 16


def read_file(stream: IO[bytes], name: str | Words, choice: Choice) -> Reading:
    """`name` is what messages call the file. UnclearFileError: only the user can tell how to read it."""
    try:
        with _seekable(stream) as whole:
            sheets = _sheets(whole)
            try:
                return _read_sheets(sheets, choice)
            except UnclearFileError as question:
                _try_candidates(sheets, question)
                raise
    except RollFileError as error:
        error.locate(name if isinstance(name, Words) else as_typed(name))
        raise


@contextmanager
def _seekable(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    too_large = RollFileError(messages.TOO_LARGE.fill(megabytes=MAX_BYTES // 1_000_000))
    if stream.seekable() and stream.tell() == 0:
        if stream.seek(0, 2) > MAX_BYTES:
            raise too_large
        stream.seek(0)
        yield stream
        return
    from tempfile import SpooledTemporaryFile  # slow to import, and only a pipe needs it

    with SpooledTemporaryFile(1 << 22) as copy:
        while chunk := stream.read(1 << 18):
            if copy.tell() + copy.write(chunk) > MAX_BYTES:
                raise too_large
        copy.seek(0)
        yield copy


def _sheets(stream: IO[bytes]) -> list[Sheet]:
    signature = stream.read(16)
    stream.seek(0)
    if signature.startswith(b"SQLite format 3"):
        raise RollFileError(messages.DATABASE, hint="If it is a logbook, name it with --db.")
    if signature.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from ejd.fairness.rollfile.workbook import sheets_of  # openpyxl is slow to import

        return sheets_of(stream)
    return [source.text_sheet(stream)]


def _try_candidates(sheets: list[Sheet], question: UnclearFileError) -> None:
    """Fill in the question's offers. A candidate that leads to another question gives way to its answers."""
    waiting = list(question.candidates)
    tried: list[Choice] = []
    refusals = []
    while waiting and len(tried) < _MOST_TRIED:
        if (choice := waiting.pop(0)) in tried:
            continue
        tried.append(choice)
        try:
            reading = _read_sheets(sheets, choice)
        except UnclearFileError as further:
            waiting += further.candidates
        except RollFileError as refusal:
            refusals.append(refusal)
        else:
            if all(reading.counts != offered.counts for _, offered in question.offers):
                question.offers.append((choice, reading))
    if refusals and not question.offers and not question.lines:
        raise refusals[0]


def _read_sheets(sheets: list[Sheet], choice: Choice) -> Reading:
    numbered = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    if choice.sheet and choice.sheet != "all":
        by_name = {sheet.name.casefold(): sheet for sheet in sheets if sheet.name}
        if not (sheet := (by_name | numbered).get(choice.sheet.casefold())):
            raise RollFileError(messages.NO_SHEET.fill(name=cells.quoted(choice.sheet)))
        return _read_named(sheet, choice)
    if len(sheets) > 1:
        numbered = {
            key: one for key, one in numbered.items() if any(map(re.compile(r"\d").search, one.blocks()))
        }
    if not numbered:
        raise RollFileError(messages.NO_ROLLS)
    if len(numbered) > 1 and not choice.sheet:
        names = ["all", *numbered]
        raise UnclearFileError(messages.WHICH_SHEET, [choice._replace(sheet=name) for name in names])
    readings = [_read_named(sheet, choice) for sheet in numbered.values()]
    return readings[0] if len(readings) == 1 else _joined(readings)


def _joined(readings: list[Reading]) -> Reading:
    joined = RollSet("file")
    sets = [rolls for reading in readings for rolls in reading.sets]
    for rolls in sets:
        joined.faces += rolls.faces
        for side, counts in rolls.by_side.items():
            joined.by_side[side] = [a + b for a, b in zip(joined.by_side[side], counts, strict=True)]
    if any(rolls.table for rolls in sets):
        joined = RollSet("file", table=Reading(sets, messages.SIX_COUNTS).counts)
    left_out = sum((reading.left_out for reading in readings), Counter[Words]())
    return Reading([joined], listed(reading.how for reading in readings), left_out)


def _read_named(sheet: Sheet, choice: Choice) -> Reading:
    """With a workbook's sheet and cell named in whatever comes out."""
    name = messages.SHEET.fill(name=cells.quoted(sheet.name or ""))
    try:
        reading = _read_sheet(sheet, choice)
        reading.sets = [rolls for rolls in reading.sets if any(rolls.counts) or rolls.contradicted]
        if not any(reading.counts):
            only_others = messages.ONLY_OTHER_DICE if reading.left_out[messages.OTHER_DICE] else None
            raise RollFileError(contradictions(reading.sets) or only_others or messages.NO_ROLLS)
    except RollFileError as error:
        if sheet.name:
            from openpyxl.utils import get_column_letter

            error.place.append(name)
            if error.column is not None:
                error.place.append(
                    messages.CELL.fill(cell=f"{get_column_letter(error.column + 1)}{error.line}")
                )
                error.line = 0
        raise
    if sheet.name:
        reading.how = messages.IN_SHEET.fill(how=reading.how, sheet=name)
    return reading


def _read_sheet(sheet: Sheet, choice: Choice) -> Reading:
    if choice.match:
        return matching.read_matches(sheet, choice)
    if sheet.name is None and source.is_json(sheet):
        _, first = next(source.json_objects(sheet))
        if exports.is_export(list(first)):
            return exports.read_json(sheet)
        try:
            return _read_rows(source.json_sheet(sheet), choice)
        except RollFileError as error:
            if error.words != messages.BAD_JSON:
                error.line = max(error.line - 1, 0)  # The row of titles is not a line of the file.
            raise
    return _read_rows(sheet, choice)


def _read_rows(sheet: Sheet, choice: Choice) -> Reading:
    layout = Layout(sheet)
    if not layout.body:
        raise RollFileError(messages.NO_ROLLS)
    if exports.is_export(layout.header) and (choice.column or "face").lower() == "face":
        return exports.read_csv(layout)
    titles = " ".join(layout.titles + layout.header * (len(layout.header) == 1))
    if (die := cells.other_die(titles)) and not (choice.column or is_log(layout) or "d6" in titles.lower()):
        raise RollFileError(messages.OTHER_DIE.fill(die=cells.quoted(die)))
    try:
        return _read_layout(layout, choice)
    except UnclearFileError as question:
        if not question.lines:
            question.rows = layout.sample()
        raise


def _read_layout(layout: Layout, choice: Choice) -> Reading:
    if choice.form in (None, "counts") and (reading := read_counts(layout, choice)):
        return reading
    if choice.form == "counts":
        raise RollFileError(messages.NO_COUNTS)
    if choice.form == "list":
        return read_list(layout, choice)
    if choice.column or len(layout.header) > 1:
        return read_table(layout, choice)
    has_sentences = layout.delimiter == " " and is_log(layout)
    has_face_column = any(map(layout.holds_faces, range(layout.width)))
    if not has_sentences and has_face_column and has_odd_column(layout):
        return read_table(layout, choice)
    return read_list(layout, choice)
