"""An Excel workbook's sheets as tab-separated text, with a line for each row."""

import warnings
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

import openpyxl

from ejd.fairness.rollfile import messages
from ejd.fairness.rollfile.outcome import RollFileError
from ejd.fairness.rollfile.source import BLOCK, Sheet, plain

MAX_UNPACKED = 200_000_000  # bytes

_ONE_CELL = str.maketrans('\t\r\n"', "    ")


def sheets_of(stream: IO[bytes]) -> list[Sheet]:
    try:
        if sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) <= MAX_UNPACKED:
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
                return [Sheet(partial(iter, list(_blocks(one))), one.title, "\t") for one in book.worksheets]
    except Exception as error:  # A damaged workbook can raise anything, from any parser under openpyxl.
        raise RollFileError(messages.BAD_WORKBOOK) from error
    raise RollFileError(messages.TOO_LARGE_UNPACKED.fill(megabytes=MAX_UNPACKED // 1_000_000))


def _blocks(sheet: Any) -> Iterator[str]:
    sheet.reset_dimensions()  # The stored size may be too small, or stretched by one formatted cell.
    block, last = "", 0
    for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if row and (texts := ["" if value is None else plain(str(value)) for value in row]) and any(texts):
            block += "\n" * (line - last - 1) + "\t".join(text.translate(_ONE_CELL) for text in texts) + "\n"
            last = line
            if len(block) > BLOCK:
                yield block
                block = ""
    yield block
