"""Finds every reading of a file that accounts for all its numbers. One is taken; two are a question."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple, TypeVar

from ejd.fairness.rollfile import cells, problems, sources, text
from ejd.fairness.rollfile.account import Account, Choice, Form, settle
from ejd.fairness.rollfile.cells import RollFileError
from ejd.fairness.rollfile.collector import Collector
from ejd.fairness.rollfile.readings import readings_of
from ejd.fairness.sets import RollSet
from ejd.words import Words, as_typed

__all__ = ["Form", "Item", "Reading", "read_file", "read_rolls"]

Item = TypeVar("Item")

_IN_MEMORY = 10_000_000  # bytes of a pipe; more go to a temporary file


class Reading(NamedTuple):
    sets: list[RollSet]
    how: str  # what the file was taken for


def read_file(stream: IO[bytes], name: str | Words, choice: Choice) -> Account:
    """`name` is what messages call the file. UnclearFileError: only the user can tell how to read it."""
    try:
        with _seekable(stream) as whole:
            source = sources.opened(whole)
            if isinstance(source, list):
                return settle(_of_sheets(source, choice), choice)
            collector = Collector()
            collector.read_json(source())
            if collector.taken_back:
                collector = Collector(collector.taken_back)
                collector.read_json(source())
            return collector.account(as_typed("JSON"), choice)
    except RollFileError as error:
        error.place_in(name)
        raise


def read_rolls(stream: IO[bytes], name: str, column: str | None = None, form: Form | None = None) -> Reading:
    """`read_file`, with its account in brief, and in English."""
    account = read_file(stream, name, Choice(column, form))
    return Reading(account.sets, account.in_brief())


@contextmanager
def _seekable(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    if stream.seekable():
        here = stream.tell()
        if stream.seek(0, 2) > text.MAX_BYTES:
            raise text.too_large()
        stream.seek(here)
        yield stream
        return
    with SpooledTemporaryFile(_IN_MEMORY) as copy:
        while chunk := stream.read(1 << 20):
            if copy.tell() + copy.write(chunk) > text.MAX_BYTES:
                raise text.too_large()
        copy.seek(0)
        yield copy


def _of_sheets(sheets: list[text.Sheet], choice: Choice) -> list[Account]:
    """A sheet of numbers that cannot be read may be the one that was meant, so no other is taken unasked."""
    if sheets and sheets[0].name is None:
        if choice.sheet:
            raise RollFileError(problems.NO_SHEETS)
        return readings_of(sheets[0], choice)
    numbered = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    filled = {number: sheet for number, sheet in numbered.items() if _has_numbers(sheet)}
    wanted = filled
    if choice.sheet:
        by_name = {
            number: one
            for number, one in numbered.items()
            if str(one.name).casefold() == choice.sheet.casefold()
        }
        wanted = {choice.sheet: numbered[choice.sheet]} if choice.sheet in numbered else by_name
        if not wanted:
            raise problems.no_such_sheet(choice.sheet, [str(sheet.name) for sheet in sheets])
    readings: list[Account] = []
    refusals: list[RollFileError] = []
    for number, sheet in wanted.items():
        try:
            found = readings_of(sheet, choice)
        except RollFileError as error:
            if len(filled) > 1:
                error.place_in(problems.sheet_named(sheet.name))
            refusals.append(error)
            continue
        for reading in found:
            reading.ledger.parts += [
                problems.sheet_named(one.name) for one in filled.values() if one is not sheet
            ]
            if len(filled) > 1:
                reading = replace(
                    reading.chosen(sheet=choice.sheet or number), sheet=problems.sheet_named(sheet.name)
                )
            readings.append(reading)
    if not readings:
        raise refusals[0] if refusals else RollFileError(problems.NO_ROLLS)
    return [replace(reading, doubt=refusals[0].words) for reading in readings] if refusals else readings


def _has_numbers(sheet: text.Sheet) -> bool:
    return any(
        cells.is_number(cell) or cells.label(cell) or cell[:1].isdigit()
        for _, row in sheet.rows()
        for cell in row
    )
