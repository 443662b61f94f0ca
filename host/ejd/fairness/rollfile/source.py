"""A file as sheets of text that can be read more than once, a block of whole lines at a time."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from ejd.core.decoding import open_text
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.fairness.rollfile.outcome import RollFileError

MAX_BYTES = 500_000_000
MAX_UNPACKED = 200_000_000  # bytes of a workbook
MAX_LINE = 4_000_000  # characters
BLOCK = 1 << 15  # characters

BAD_JSON = msg("this is not a roll. Write an array of JSON objects, or one object a line.")
_NOT_TEXT = msg("it is not a text file in a known encoding. Save the rolls as UTF-8 text, CSV or .xlsx.")
_TOO_LARGE = msg("it is over the limit of {megabytes} MB. Give six counts instead.")
_TOO_LARGE_UNPACKED = msg("it is over the limit of {megabytes} MB when unpacked. Save the sheet as CSV.")
_TOO_LONG = msg("a line or a JSON array is over the limit of {most:,} characters. Put one roll a line.")
_BAD_WORKBOOK = msg(
    "it is an archive, a damaged or locked workbook, or another spreadsheet's own format. "
    "Save the sheet as CSV, or as .xlsx."
)
# A wide comma in a note must not become a CSV file's delimiter.
_PLAIN = {"，": "、", "\u200b": ""} | {pips: f"{face} " for face, pips in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
# A # does not start a comment in "#,Roll", "#12" or a spreadsheet's "#N/A".
_COMMENT = re.compile(r"^ *(?:#(?![,;|\t\d]|N/A|[A-Z/0]+[!?])|//|```).*|(?<=\d) +#(?!\d)[^\n,;\t]*$", re.M)


class Sheet(NamedTuple):
    blocks: Callable[[], Iterator[str]]
    name: str = ""  # in a workbook
    first_line: int = 1  # 0 for JSON objects, whose row of keys is not a line of the file

    def content(self) -> Iterator[str]:
        """The blocks in plain characters, with comments blanked."""
        for block in map(plain, self.blocks()):
            yield _COMMENT.sub("", block) if "#" in block or "`" in block or "//" in block else block


def sheets_of(stream: IO[bytes], files: ExitStack) -> list[Sheet]:
    if not stream.seekable() or stream.tell():
        from tempfile import SpooledTemporaryFile  # slow to import, and only a pipe needs it

        pipe, stream = stream, files.enter_context(SpooledTemporaryFile(1 << 18))  # noqa: SIM115
        while stream.tell() <= MAX_BYTES and (chunk := pipe.read(1 << 18)):
            stream.write(chunk)
    if stream.seek(0, io.SEEK_END) > MAX_BYTES:
        raise RollFileError(_TOO_LARGE, megabytes=MAX_BYTES // 1_000_000)
    stream.seek(0)
    signature = stream.read(16)
    stream.seek(0)
    if signature.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _worksheets(stream)
    if signature.startswith(b"SQLite format 3"):
        database = RollFileError(msg("it is a database, not a file of rolls."))
        database.hint = "If it is a logbook, name it with --db."
        raise database
    try:
        text = open_text(stream)
    except EjdError as error:
        raise RollFileError(_NOT_TEXT) from error

    def blocks() -> Iterator[str]:
        text.seek(0)
        while block := text.read(BLOCK):
            block += text.readline(MAX_LINE)
            if len(block) - block.rfind("\n", 0, -1) > MAX_LINE:
                raise RollFileError(_TOO_LONG, most=MAX_LINE)
            if "\0" in block or block.startswith(("%PDF", "{\\rtf")):
                raise RollFileError(_NOT_TEXT)
            yield block.replace("\x1a", "").replace("\ufeff", "")

    return [Sheet(blocks)]


def plain(text: str) -> str:
    """Full-width characters and pips become ASCII."""
    for odd, usual in _PLAIN.items():
        text = text.replace(odd, usual)
    return unicodedata.normalize("NFKC", text)


def lines(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(block.removesuffix("\n").split("\n") for block in blocks)


def json_batches(sheet: Sheet) -> Iterator[tuple[int, list[Any]]]:
    """The objects of consecutive lines, with the first line's number; or with 0, those of one JSON value."""
    start = "".join(islice(sheet.content(), 2)).lstrip()
    if not re.match(r"\{.*\} *\n", start):
        whole = "".join(islice(sheet.blocks(), MAX_LINE // BLOCK + 1))
        if len(whole) > MAX_LINE:
            raise RollFileError(_TOO_LONG, most=MAX_LINE)
        yield 0, _objects(whole if start.startswith("[") else f"[{whole}]", 1)
        return
    line = 1
    for block in sheet.blocks():  # One call for a block is much faster than one for each line.
        texts = list(lines([block]))
        if min(texts) < "{":  # An empty line or a comment becomes an empty object, to keep the numbering.
            texts = [_COMMENT.sub("", text).strip() or "{}" for text in texts]
        yield line, _objects("[" + ",\n".join(texts) + "]", line)
        line += len(texts)


def json_table(sheet: Sheet, keys: tuple[str, ...]) -> Sheet:
    """JSON objects as rows under these keys. The values of any other keys follow."""

    def blocks() -> Iterator[str]:
        yield _as_text([keys])
        for _, batch in json_batches(sheet):
            is_regular = set(map(tuple, batch)) == {keys}
            objects = batch if is_regular else [dict.fromkeys(keys) | one for one in batch]
            yield _as_text(map(dict.values, objects))

    return Sheet(blocks, first_line=0)


def _objects(array: str, line: int) -> list[Any]:
    try:
        found: list[Any] = json.loads(array)
    except (ValueError, RecursionError) as error:
        raise RollFileError(BAD_JSON, line + getattr(error, "lineno", 1) - 1) from error
    if set(map(type, found)) - {dict}:
        raise RollFileError(BAD_JSON, line)
    return found


def _worksheets(stream: IO[bytes]) -> list[Sheet]:
    import warnings
    import zipfile

    import openpyxl  # slow to import

    def sheet_of(page: Any) -> Sheet:
        page.reset_dimensions()  # The stored size may be too small, or stretched by one formatted cell.
        blocks, rows = [], page.values
        for batch in iter(lambda: list(islice(rows, 1000)), []):
            blocks.append(_as_text(batch) if any(batch) else "\n" * len(batch))
        while blocks and not re.search(r"\w", blocks[-1]):
            blocks.pop()
        return Sheet(blocks.__iter__, page.title)

    try:
        if sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) <= MAX_UNPACKED:
            with warnings.catch_warnings(action="ignore"):
                return list(map(sheet_of, openpyxl.load_workbook(stream, read_only=True, data_only=True)))
    except Exception as error:  # A damaged workbook can raise anything, from any parser under openpyxl.
        raise RollFileError(_BAD_WORKBOOK) from error
    raise RollFileError(_TOO_LARGE_UNPACKED, megabytes=MAX_UNPACKED // 1_000_000)


def _as_text(rows: Iterable[Iterable[object]]) -> str:
    """Tab-separated values, a line for each row."""
    csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\0").writerows(rows)
    one_line_each = text.getvalue().replace("\n", " ").replace("\r", " ").replace("\0", "\n")
    return one_line_each.encode(errors="replace").decode()  # JSON can hold half a character.
