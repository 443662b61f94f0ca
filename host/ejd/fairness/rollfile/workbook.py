"""An Excel workbook's sheets as tab-separated text, with a line for each row."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from operator import itemgetter
from typing import IO, Any

import openpyxl

from ejd.fairness.rollfile import messages
from ejd.fairness.rollfile.outcome import RollFileError
from ejd.fairness.rollfile.source import BLOCK, Sheet, plain

MAX_UNPACKED = 200_000_000  # bytes

_ONE_CELL = str.maketrans('\t\r\n"', "    ")
_SUMMARY = re.compile(r"=(SUM|AVERAGE|MIN|MAX|MEDIAN|MODE)\(\$?([A-Z]+)\$?\d+:\$?\2\$?\d+\)")


def sheets_of(stream: IO[bytes]) -> list[Sheet]:
    with _as_refusal():
        if sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) > MAX_UNPACKED:
            raise RollFileError(messages.TOO_LARGE_UNPACKED.fill(megabytes=MAX_UNPACKED // 1_000_000))
        book = openpyxl.load_workbook(stream, read_only=True)
        return [
            Sheet(partial(iter, list(_blocks(stream, sheet))), sheet.title, "\t") for sheet in book.worksheets
        ]


@contextmanager
def _as_refusal() -> Iterator[None]:
    """A damaged workbook can raise anything, from any of the parsers under openpyxl."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except RollFileError:
        raise
    except Exception as error:
        raise RollFileError(messages.BAD_WORKBOOK) from error


def _blocks(stream: IO[bytes], sheet: Any) -> Iterator[str]:
    results = _results(stream, sheet.title)
    block, last = "", 0
    for line, row in _stored_rows(sheet):
        values = row
        if any(cell.data_type == "f" for cell in row):
            values = next(computed for at, computed in results if at == line)
        texts = [_text(cell, computed.value) for cell, computed in zip(row, values, strict=True)]
        if text := "\t".join(plain(text).translate(_ONE_CELL) for text in texts).rstrip():
            block += "\n" * (line - last - 1) + text + "\n"
            last = line
        if len(block) > BLOCK:
            yield block
            block = ""
    yield block


def _stored_rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # The stored size may be too small, or stretched by one formatted cell.
    return filter(itemgetter(1), enumerate(sheet.iter_rows(), 1))


def _results(stream: IO[bytes], name: str) -> Iterator[tuple[int, Any]]:
    """openpyxl gives either formulas or their results, so a sheet with a formula is read twice."""
    yield from _stored_rows(openpyxl.load_workbook(stream, read_only=True, data_only=True)[name])


def _text(cell: Any, value: object) -> str:
    if cell.data_type == "f":
        formula = str(cell.value)
        # A column's average must not pass for a roll, nor an uncomputed formula for an empty cell.
        if _SUMMARY.fullmatch(formula) or (value is None and '""' not in formula):
            return formula
    if isinstance(value, int | float) and "%" in (cell.number_format or ""):
        return f"{value:.1%}"
    return "" if value is None else str(value)
