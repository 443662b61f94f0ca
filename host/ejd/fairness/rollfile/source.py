"""A file as sheets of text that can be read more than once, a block of whole lines at a time."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from ejd.core.decoding import open_text
from ejd.core.errors import EjdError
from ejd.fairness.rollfile import messages
from ejd.fairness.rollfile.outcome import RollFileError

MAX_LINE = 4_000_000  # characters
BLOCK = 1 << 13  # characters

_PLAIN = (
    {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | {ord(pips): f"{face} " for face, pips in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
    | {ord("、"): ",", 0x3000: " ", 0xA0: " ", 0x202F: " ", 0xFEFF: "", 0x200B: ""}
)
_NOT_PLAIN = re.compile("[{0}][{0}]*".format("".join(map(chr, _PLAIN))))  # faster than translating all
# A # does not start a comment in "#,Roll", "#12" or a spreadsheet's "#N/A".
_COMMENT = re.compile(
    r"^ *(?:#(?![,;|\t\d]|N/A|[A-Z/0]+[!?])|//|```).*|(?<=\d) +#(?!\d)[^\n,;\t]*$", re.MULTILINE
)


class Sheet(NamedTuple):
    blocks: Callable[[], Iterator[str]]
    name: str = ""  # in a workbook
    delimiter: str | None = None  # if it is known
    json: "Sheet | None" = None  # what it was made from; its first row then holds the keys

    def content(self) -> Iterator[str]:
        """The blocks, with full-width characters made plain and comments blanked."""
        for block in map(plain, self.blocks()):
            has_marks = "#" in block or "`" in block or ("/" in block and "//" in block)
            yield _COMMENT.sub("", block) if has_marks else block


def plain(text: str) -> str:
    return text if text.isascii() else _NOT_PLAIN.sub(lambda run: run[0].translate(_PLAIN), text)


def lines(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(block.removesuffix("\n").split("\n") for block in blocks)


def text_sheet(stream: IO[bytes]) -> Sheet:
    try:
        text = open_text(stream)
    except EjdError as error:
        raise RollFileError(messages.NOT_TEXT) from error

    def blocks() -> Iterator[str]:
        text.seek(0)
        while block := text.read(BLOCK):
            block += text.readline(MAX_LINE)
            if len(block) - block.rfind("\n", 0, -1) > MAX_LINE:
                raise RollFileError(messages.TOO_LONG.fill(most=MAX_LINE))
            if "\0" in block or block.startswith(("%PDF", "{\\rtf")):
                raise RollFileError(messages.NOT_TEXT)
            yield block.replace("\x1a", "").removeprefix("\ufeff")

    return Sheet(blocks)


def json_batches(sheet: Sheet) -> Iterator[tuple[int, list[Any]]]:
    """The objects of consecutive lines, with the first line's number; or with 0, those of one JSON value."""
    first, *more = islice(filter(None, map(str.strip, lines(sheet.content()))), 2)
    if not (more and first.startswith("{") and first.endswith(("}", "},"))):
        whole = "".join(islice(sheet.content(), MAX_LINE // BLOCK + 1))
        if len(whole) > MAX_LINE:
            raise RollFileError(messages.TOO_LONG.fill(most=MAX_LINE))
        yield 0, _objects(whole if first.startswith("[") else f"[{whole}]", 0)
        return
    line = 1
    for block in sheet.blocks():
        texts = block.removesuffix("\n").split("\n")
        try:
            yield line, _objects(f"[{','.join(texts)}]", line)  # much faster than a call for each line
        except RollFileError:
            for at, text in enumerate(texts, line):
                yield at, _objects("[" + _COMMENT.sub("", text).strip(" \t,\ufeff") + "]", at)
        line += len(texts)


def _objects(array: str, line: int) -> list[Any]:
    try:
        found: list[Any] = json.loads(array)
    except (ValueError, RecursionError) as error:
        raise RollFileError(messages.BAD_JSON, line or getattr(error, "lineno", 0)) from error
    if set(map(type, found)) - {dict}:
        raise RollFileError(messages.BAD_JSON, line)
    return found


def json_table(sheet: Sheet, titles: tuple[str, ...]) -> Sheet:
    """JSON objects as rows under these titles. Any other keys follow them."""

    def blocks() -> Iterator[str]:
        for _, batch in chain([(0, [{title: title for title in titles}])], json_batches(sheet)):
            is_regular = set(map(tuple, batch)) == {titles}
            objects = batch if is_regular else [dict.fromkeys(titles) | one for one in batch]
            text = io.StringIO()
            csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(dict.values, objects))
            # An empty line stays one. JSON can hold half a character, which no page can show.
            yield plain(text.getvalue() or "\n").encode(errors="replace").decode()

    return Sheet(blocks, delimiter="\t", json=sheet)
