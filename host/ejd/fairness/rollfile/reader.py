"""Chooses the form that a file is read as. Where it asks instead, it tries each answer that it suggests."""

import re
from collections import Counter
from contextlib import ExitStack
from itertools import islice
from typing import IO

from ejd.core.messages import Words, as_typed, listed
from ejd.fairness.captions import contradictions
from ejd.fairness.rollfile import cells, exports, matching, messages, source
from ejd.fairness.rollfile.counts import read_counts
from ejd.fairness.rollfile.layout import Layout
from ejd.fairness.rollfile.lists import has_odd_column, read_list
from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError
from ejd.fairness.rollfile.source import Sheet
from ejd.fairness.rollfile.tables import face_columns, read_table
from ejd.fairness.sets import RollSet

MAX_BYTES = 500_000_000

_MOST_TRIED = 24


def read_file(stream: IO[bytes], name: str | Words, choice: Choice) -> Reading:
    """`name` is what messages call the file. UnclearFileError: only the user can tell how to read it."""
    try:
        with ExitStack() as files:
            sheets = _sheets(stream, files)
            try:
                return _read_sheets(sheets, choice)
            except UnclearFileError as question:
                _try_candidates(sheets, question)
                raise
    except RollFileError as error:
        error.locate(name if isinstance(name, Words) else as_typed(name))
        raise


def _sheets(stream: IO[bytes], files: ExitStack) -> list[Sheet]:
    if not stream.seekable() or stream.tell():
        from tempfile import SpooledTemporaryFile  # slow to import, and only a pipe needs it

        pipe, stream = stream, files.enter_context(SpooledTemporaryFile(1 << 22))  # noqa: SIM115
        while stream.tell() <= MAX_BYTES and (chunk := pipe.read(1 << 18)):
            stream.write(chunk)
    if stream.seek(0, 2) > MAX_BYTES:
        raise RollFileError(messages.TOO_LARGE.fill(megabytes=MAX_BYTES // 1_000_000))
    stream.seek(0)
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
    choices = list(dict.fromkeys(question.candidates))
    for choice in islice(choices, _MOST_TRIED):
        try:
            reading = _read_sheets(sheets, choice)
        except UnclearFileError as further:
            choices += [answer for answer in further.candidates if answer not in choices]
        except RollFileError as refusal:
            if choice == choices[0] and question.line and refusal.line and not question.lines:
                raise refusal from None  # No answer can mend that cell.
        else:
            if all(reading.counts != offered.counts for _, offered in question.offers):
                question.offers.append((choice, reading))


def _read_sheets(sheets: list[Sheet], choice: Choice) -> Reading:
    wanted = (choice.sheet or "all").casefold()
    chosen = {
        str(number): sheet
        for number, sheet in enumerate(sheets, 1)
        if wanted in (str(number), sheet.name.casefold())
        or (wanted == "all" and any(map(re.compile(r"\d").search, sheet.content())))
    }
    if not chosen:
        raise RollFileError(
            messages.NO_ROLLS if wanted == "all" else messages.NO_SHEET.fill(name=cells.quoted(wanted))
        )
    if len(chosen) > 1 and not choice.sheet:
        raise UnclearFileError(
            messages.WHICH_SHEET, [choice._replace(sheet=name) for name in ["all", *chosen]]
        )
    readings = [_read_sheet(sheet, choice) for sheet in chosen.values()]
    return readings[0] if len(readings) == 1 else _joined(readings)


def _joined(readings: list[Reading]) -> Reading:
    sets = [rolls for reading in readings for rolls in reading.sets]
    joined = RollSet("file", faces=bytearray().join(rolls.faces for rolls in sets))
    for side in joined.by_side:
        joined.by_side[side] = [sum(rolls.by_side[side][face] for rolls in sets) for face in range(6)]
    if any(rolls.table for rolls in sets):
        joined = RollSet("file", table=Reading(sets, messages.SIX_COUNTS).counts)
    left_out = sum((reading.left_out for reading in readings), Counter[Words]())
    return Reading([joined], listed(reading.how for reading in readings), left_out)


def _read_sheet(sheet: Sheet, choice: Choice) -> Reading:
    try:
        if choice.match:
            reading = matching.read_matches(sheet, choice)
        elif sheet.name or not re.match(r'\s*(\[\s*)?\{\s*"', next(sheet.content())):
            reading = _read_rows(sheet, choice)
        elif exports.is_export(keys := next(batch[0] for _, batch in source.json_batches(sheet) if batch)):
            reading = exports.read_json(sheet)
        else:
            reading = _read_rows(sheet := source.json_table(sheet, tuple(keys)), choice)
        reading.sets = [rolls for rolls in reading.sets if any(rolls.counts) or rolls.contradicted]
        if not any(reading.counts):
            only_others = messages.ONLY_OTHER_DICE if reading.left_out[messages.OTHER_DICE] else None
            raise RollFileError(contradictions(reading.sets) or only_others or messages.NO_ROLLS)
    except RollFileError as error:
        error.sheet = sheet.name
        if error.line and sheet.json and error.words != messages.BAD_JSON:
            error.line -= 1  # JSON's row of titles is not a line of the file.
        if isinstance(error, UnclearFileError):
            error.candidates = [answer._replace(sheet=choice.sheet) for answer in error.candidates]
        raise
    if sheet.name:
        name = messages.SHEET.fill(name=cells.quoted(sheet.name))
        reading.how = messages.IN_SHEET.fill(how=reading.how, sheet=name)
    return reading


def _read_rows(sheet: Sheet, choice: Choice) -> Reading:
    layout = Layout(sheet)
    if not layout.body:
        raise RollFileError(messages.NO_ROLLS)
    if exports.is_export(layout.header) and (choice.column or "face").lower() == "face":
        return exports.read_csv(layout)
    try:
        return _read_form(layout, choice)
    except UnclearFileError as question:
        if question.words == messages.WHICH_COLUMN and not face_columns(layout) and len(layout.body) != 6:
            # There is no column of faces or of six counts, so the rolls may be in sentences.
            raise matching.question(sheet, layout.start, layout.texts[0]) from None
        if not question.lines:
            rows = [layout.header] * bool(layout.header) + layout.body[:5]
            question.rows = [[cells.printable(cell, 24) for cell in row[:30]] for row in rows]
            question.candidates = [*question.candidates, *_answers(layout)]
        raise


def _read_form(layout: Layout, choice: Choice) -> Reading:
    is_log = cells.mostly(cells.WORDS.search, layout.texts) and layout.delimiter == " "
    is_log |= cells.mostly(re.compile(r"\w: +[1-6]$").search, layout.column(0))  # Turn 1: 3, 1, 4
    titles = " ".join(layout.titles + layout.header * (len(layout.header) == 1))
    if (die := cells.other_die(titles)) and not (choice.column or is_log or "d6" in titles.lower()):
        raise RollFileError(messages.OTHER_DIE.fill(die=cells.quoted(die)))
    has_year = bool(layout.titles) and layout.titles[0].strip(" ,;\t").isdecimal()
    if has_year and not (layout.header or choice.form or choice.column):
        raise UnclearFileError(messages.NUMBER_AS_TITLE.fill(text=cells.quoted(layout.titles[0])))
    if choice.form in (None, "counts") and (reading := read_counts(layout, choice)):
        return reading
    if choice.form == "counts":
        raise RollFileError(messages.NO_COUNTS)
    is_table = choice.column or len(layout.header) > 1 or (not is_log and has_odd_column(layout))
    return read_table(layout, choice) if is_table and choice.form != "list" else read_list(layout, choice)


def _answers(layout: Layout) -> list[Choice]:
    """What to try for any question about rows and columns."""
    found = face_columns(layout)
    titled = [str(index + 1) for index in layout.titled("face", "rolls") if index in found]
    singly = [str(index + 1) for index in found if len(found) < 4]
    may_be_counts = len(layout.body) < 8 or layout.titled("count") or "6" in layout.header
    answers = [Choice(form="counts")] if may_be_counts else []
    if may_be_counts and layout.width < 6:
        answers += [Choice(str(index + 1), "counts") for index in range(1, len(layout.header))]
    answers.append(Choice(form="rolls"))
    if layout.width > 1:
        names = filter(None, [",".join(titled), *singly, "all"])
        answers += [Choice(name, "rolls" if may_be_counts else None) for name in names]
    is_bare = not any(map(cells.WORDS.search, layout.texts + layout.header))
    return [*answers, Choice(form="list")] if is_bare else answers
