"""Chooses the form that a file is read as. Where it asks instead, it tries each answer that it suggests."""

import re
from contextlib import ExitStack
from itertools import islice
from typing import IO

from ejd.core.errors import EjdError
from ejd.core.messages import Words, as_typed, listed, msg
from ejd.fairness.captions import contradictions
from ejd.fairness.rollfile import cells, counts, exports, matching, outcome, rolls, source
from ejd.fairness.rollfile.layout import Layout
from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError
from ejd.fairness.rollfile.source import Sheet


def read_file(stream: IO[bytes], name: str | Words, choice: Choice) -> Reading:
    """`name` is what messages call the file. UnclearFileError: only the user can tell how to read it."""
    with ExitStack() as files:
        try:
            sheets = source.sheets_of(stream, files)
            return _read_sheets(sheets, choice)
        except RollFileError as error:
            if isinstance(error, UnclearFileError):
                error.offers = _offers(sheets, list(error.candidates))
            place = listed([name if isinstance(name, Words) else as_typed(name), *_place(error)])
            words = msg("{place}: {message}").fill(place=place, message=error.words)
            EjdError.__init__(error, words, hint=error.advice().en)
            raise


def _place(error: RollFileError) -> list[Words]:
    place = [msg("sheet {name}").fill(name=repr(error.sheet))] if error.sheet else []
    if error.sheet and error.column is not None:
        from openpyxl.utils import get_column_letter  # slow to import

        return [*place, msg("cell {cell}").fill(cell=f"{get_column_letter(error.column + 1)}{error.line}")]
    return [*place, msg("line {line}").fill(line=error.line)] if error.line else place


def _offers(sheets: list[Sheet], choices: list[Choice]) -> list[tuple[Choice, Reading]]:
    """The choices that give different counts. One that leads to another question gives way to its answers."""
    offers: dict[tuple[int, ...], tuple[Choice, Reading]] = {}
    for choice in islice(choices, 24):
        try:
            reading = _read_sheets(sheets, choice)
            offers.setdefault(tuple(reading.counts), (choice, reading))
        except UnclearFileError as further:
            choices += [answer for answer in further.candidates if answer not in choices]
        except RollFileError:
            continue
    return list(offers.values())


def _read_sheets(sheets: list[Sheet], choice: Choice) -> Reading:
    wanted = (choice.sheet or "all").casefold()
    chosen = {
        str(number): sheet
        for number, sheet in enumerate(sheets, 1)
        if wanted in (str(number), sheet.name.casefold())
        or (wanted == "all" and any(map(re.compile(r"\d").search, sheet.content())))
    }
    if not chosen and wanted != "all":
        raise RollFileError(msg("it has no sheet {name}."), name=wanted)
    if len(chosen) > 1 and not choice.sheet:
        question = UnclearFileError(msg("several sheets hold numbers."))
        question.candidates = [choice._replace(sheet=name) for name in ["all", *chosen]]
        raise question
    reading = Reading()
    for sheet in chosen.values():
        try:
            reading = _read_sheet(sheet, choice, reading)
        except RollFileError as error:
            error.sheet = sheet.name
            if isinstance(error, UnclearFileError):
                error.candidates = [answer._replace(sheet=choice.sheet) for answer in error.candidates]
            raise
        if sheet.name:
            reading.forms[-1] = msg("{how} (sheet {name})").fill(how=reading.forms[-1], name=repr(sheet.name))
    if not any(reading.counts):
        only_others = reading.left_out["dice"] and msg("none of its rolls is of a six-sided die.")
        raise RollFileError(contradictions(reading.sets) or only_others or msg("it holds no rolls."))
    return reading


def _read_sheet(sheet: Sheet, choice: Choice, reading: Reading) -> Reading:
    if choice.match:
        matching.read_matches(sheet, choice, reading)
        return reading
    table = sheet
    if not sheet.name and re.match(r'\s*(\[\s*)?\{\s*"\D', next(sheet.content())):
        keys = next(one for _, batch in source.json_batches(sheet) for one in batch if one)
        if exports.is_export(keys):
            return exports.read_json(sheet)
        table = source.json_table(sheet, tuple(keys))
    layout = Layout(table)
    has_words = [cells.WORDS.search(text) and not cells.face_and_count(text) for text in layout.texts]
    is_log = layout.delimiter == " " and not layout.header and cells.mostly(bool, has_words)
    is_table = choice.form != "list" and bool(
        choice.column or len(layout.header) > 1 or (not is_log and rolls.has_odd_column(layout))
    )
    try:
        _read_form(layout, choice, reading, is_log, is_table)
    except UnclearFileError as question:
        question.candidates = [] if is_log else _answers(layout)
        has_columns = is_table and (rolls.face_columns(layout) or len(layout.body) == 6)
        if not has_columns and any(has_words):
            matching.suggest(sheet, question)
        else:
            question.rows = [
                [cell[:24] for cell in row[:30]] for row in [layout.header, *layout.body[:5]] if row
            ]
        raise
    return reading


def _read_form(layout: Layout, choice: Choice, reading: Reading, is_log: bool, is_table: bool) -> None:
    titles = " ".join(layout.titles + layout.header).lower()
    # "D1" and "D2" are titles of a first and a second die.
    if (die := cells.other_die(titles)) and not (choice.column or is_log or re.search(r"d[16]\b", titles)):
        raise RollFileError(outcome.OTHER_DIE, die=die)
    reading.left_out["titles"] += len(layout.titles) if choice.form != "list" else 0
    if exports.is_export(layout.header) and (choice.column or "face").lower() == "face":
        return exports.read_csv(layout, reading)
    if choice.form in (None, "counts") and counts.read_counts(layout, choice, reading):
        return None
    if choice.form == "counts":
        raise RollFileError(outcome.NO_COUNTS)
    return (rolls.read_table if is_table else rolls.read_list)(layout, choice, reading)


def _answers(layout: Layout) -> list[Choice]:
    """What to try for any question about rows and columns."""
    found = [str(index + 1) for index in rolls.face_columns(layout)] if layout.width > 1 else []
    titled = ",".join(name for name in found if int(name) - 1 in layout.titled("face", "rolls"))
    columns = filter(None, [titled, *(found if len(found) < 4 else []), "all" if found else ""])
    may_be_counts = len(layout.body) < 8 or layout.titled("count") or "6" in layout.header
    answers = [Choice(form="rolls"), *(Choice(name, "rolls" if may_be_counts else None) for name in columns)]
    if may_be_counts:
        numbers = range(2, len(layout.header) + 1) if layout.width < 6 else ()
        answers = [Choice(form="counts"), *(Choice(str(number), "counts") for number in numbers), *answers]
    is_list = cells.mostly(cells.faces, layout.texts) and not any(map(cells.WORDS.search, layout.header[1:]))
    return [*answers, Choice(form="list"), Choice(match=("{}",))] if is_list else answers
