"""An Excel workbook's sheets as rows of cells, as the spreadsheet shows them."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

from ejd.fairness.rollfile import text
from ejd.fairness.rollfile.cells import RollFileError, Row
from ejd.words import Words

__all__ = ["MAX_UNPACKED", "sheets_of"]

MAX_UNPACKED = 200_000_000  # bytes

_TOO_LARGE = Words(
    "it is over the limit of {megabytes} MB when unpacked. Save the sheet as CSV.",
    "展開すると上限の {megabytes} MB を超えます。シートを CSV で保存してください。",
).fill(megabytes=MAX_UNPACKED // 1_000_000)


def sheets_of(stream: IO[bytes]) -> list[text.Sheet]:
    import openpyxl  # Late, since it takes longer to load than most files take to read.

    with _as_refusal():
        if sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) > MAX_UNPACKED:
            raise RollFileError(_TOO_LARGE)
        values, formulas = (
            openpyxl.load_workbook(stream, read_only=True, data_only=way) for way in (True, False)
        )
        pairs = zip(values.worksheets, formulas.worksheets, strict=True)
        return [text.Sheet(partial(_rows, shown, typed), shown.title) for shown, typed in pairs]


@contextmanager
def _as_refusal() -> Iterator[None]:
    """A damaged workbook can raise anything, from any of the parsers under openpyxl."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except RollFileError:
        raise
    except Exception as error:
        raise RollFileError(text.SAVE_AS_CSV) from error


def _rows(shown: Any, typed: Any) -> Iterator[Row]:
    for sheet in (shown, typed):
        sheet.reset_dimensions()  # Some programs store a wrong size, which would cut the rows short.
    pairs = enumerate(zip(shown.iter_rows(), typed.iter_rows(values_only=True), strict=True), 1)
    while True:
        with _as_refusal():
            line, (values, formulas) = next(pairs, (0, ((), ())))
            row = [_shown(cell, formula) for cell, formula in zip(values, formulas, strict=True)]
        if not line:
            return
        if any(map(str.strip, row)):
            yield line, row


def _shown(cell: Any, formula: object) -> str:
    if cell.value is None:
        # A formula that no spreadsheet has computed yet must not pass for an empty cell.
        uncomputed = isinstance(formula, str) and formula.startswith("=") and cell.data_type != "str"
        return "=FORMULA(…)" if uncomputed else ""
    if isinstance(cell.value, int | float) and "%" in (cell.number_format or ""):
        return f"{100 * cell.value:.1f}%"
    return str(cell.value)
