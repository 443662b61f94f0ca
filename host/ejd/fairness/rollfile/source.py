"""A file as sheets of text that can be read more than once, a block of whole lines at a time."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat
from typing import IO, Any, NamedTuple

from ejd.decoding import open_text
from ejd.errors import EjdError
from ejd.fairness.rollfile import cells, messages
from ejd.fairness.rollfile.outcome import RollFileError

MAX_LINE = 4_000_000  # characters
BLOCK = 1 << 15  # characters

_PLAIN = (
    {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | {ord(pips): f"{face} " for face, pips in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
    | {ord("、"): ",", 0x3000: " ", 0xA0: " ", 0x202F: " ", 0xFEFF: "", 0x200B: ""}
)
_ONE_CELL = str.maketrans('\t\r\n"', "    ")
# A # does not start a comment in "#,Roll", "#12" or a spreadsheet's "#N/A".
_COMMENT = re.compile(
    r"^ *(?:#(?![,;|\t\d]|N/A|[A-Z/0]+[!?])|//|```).*|(?<=\d) +#(?!\d)[^\n,;\t]*$", re.MULTILINE
)


class Sheet(NamedTuple):
    blocks: Callable[[], Iterator[str]]
    name: str | None = None  # in a workbook
    delimiter: str | None = None  # if it is known

    def content(self) -> Iterator[str]:
        """The blocks, with their comments blanked."""
        for block in self.blocks():
            has_marks = "#" in block or "`" in block or ("/" in block and "//" in block)
            yield _COMMENT.sub("", block) if has_marks else block


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def lines(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(block.removesuffix("\n").split("\n") for block in blocks)


def tab_separated(row: Iterable[str]) -> str:
    return "\t".join(plain(cell).translate(_ONE_CELL) for cell in row) + "\n"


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
            yield plain(block.replace("\x1a", ""))

    return Sheet(blocks)


def is_json(sheet: Sheet) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', next(sheet.content(), "")))


def json_objects(sheet: Sheet) -> Iterator[tuple[int, Any]]:
    """Each with its line, or with 0 if the file is one JSON value."""
    first = next(filter(str.strip, lines(sheet.content()))).strip()
    line = 0
    try:
        if first.startswith("{") and first.endswith(("}", "},")):
            decode = json.JSONDecoder().raw_decode
            for line, text in enumerate(lines(sheet.content()), 1):
                if text := text.strip(" \t,"):
                    found, end = decode(text)
                    if end < len(text):
                        raise RollFileError(messages.BAD_JSON, line)
                    yield line, found
            return
        whole = ""
        for block in sheet.content():
            if len(whole := whole + block) > MAX_LINE:
                raise RollFileError(messages.TOO_LONG.fill(most=MAX_LINE))
        found = json.loads(whole)
        yield from zip(repeat(0), found if isinstance(found, list) else [found])
    except (ValueError, RecursionError) as error:
        raise RollFileError(messages.BAD_JSON, line or getattr(error, "lineno", 0)) from error


def json_sheet(sheet: Sheet) -> Sheet:
    """JSON objects as a table, with the first one's keys as its titles."""

    def blocks() -> Iterator[str]:
        titles: list[str] = []
        for line, found in json_objects(sheet):
            if not isinstance(found, dict):
                raise RollFileError(messages.BAD_JSON, line)
            found = _flattened(found)
            if not titles:
                yield tab_separated(map(_cell, titles := list(found)))
            values = [found.pop(title, None) for title in titles] + list(found.values())
            yield tab_separated(map(_cell, values))

    return Sheet(blocks, delimiter="\t")


def _flattened(found: dict[str, Any]) -> dict[str, Any]:
    """With the members of each inner object in its place, unless their names are taken."""
    flat: dict[str, Any] = {}
    for key, value in found.items():
        is_inner = isinstance(value, dict) and value.keys().isdisjoint([*found, *flat])
        if isinstance(value, list) and len(value) == len(cells.FACES) and cells.meaning(key) == "count":
            is_inner, value = True, dict(zip(cells.FACES, value, strict=True))
        flat |= value if is_inner else {key: value}
    return flat


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    return text.encode(errors="replace").decode()  # JSON can hold half a character, which no page can show.
