"""A file as sheets of text that can be read more than once, a block of whole lines at a time."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, islice
from typing import IO, Any, NamedTuple

from ejd.core.decoding import open_text
from ejd.core.errors import EjdError
from ejd.fairness.rollfile import cells, messages
from ejd.fairness.rollfile.outcome import RollFileError

MAX_LINE = 4_000_000  # characters
BLOCK = 1 << 15  # characters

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
    name: str | None = None  # in a workbook
    delimiter: str | None = None  # if it is known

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


def is_json(sheet: Sheet) -> bool:
    return bool(re.match(r'\s*(\[\s*)?\{\s*"', next(sheet.content(), "")))


def json_objects(sheet: Sheet) -> Iterator[tuple[int, Any]]:
    """Each with its line, or with 0 if the file is one JSON value."""
    batches = _json_batches(sheet)
    return chain.from_iterable(zip(count(line, bool(line)), batch) for line, batch in batches)


def _json_batches(sheet: Sheet) -> Iterator[tuple[int, list[Any]]]:
    """The values of consecutive lines, with the first line's number."""
    first, *more = islice(filter(None, map(str.strip, lines(sheet.content()))), 2)
    if not (more and first.startswith("{") and first.endswith(("}", "},"))):
        whole = ""
        for block in sheet.content():
            if len(whole := whole + block) > MAX_LINE:
                raise RollFileError(messages.TOO_LONG.fill(most=MAX_LINE))
        found = _parsed(whole, 0)
        yield 0, found if isinstance(found, list) else _unwrapped(found)
        return
    line = 1
    for block in sheet.blocks():
        texts = block.removesuffix("\n").split("\n")
        try:
            batch = json.loads(f"[{','.join(texts)}]")  # much faster than a call for each line
        except (ValueError, RecursionError):
            batch = []
        if len(batch) == len(texts):
            yield line, batch
        else:
            for at, text in enumerate(texts, line):
                if (text := text.strip(" \t,\ufeff")) and not _COMMENT.match(text):
                    yield at, [_parsed(text, at)]
        line += len(texts)


def _unwrapped(found: dict[str, Any]) -> list[Any]:
    """{"sides": 6, "data": [{"roll": 3}, ...]} as an object for each roll."""
    for key, items in found.items():
        if isinstance(items, list) and set(map(type, items)) == {dict}:
            shared = {name: value for name, value in found.items() if name != key}
            return [shared | item for item in items]
    return [found]


def _parsed(text: str, line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise RollFileError(messages.BAD_JSON, line or getattr(error, "lineno", 0)) from error


def json_sheet(sheet: Sheet) -> Sheet:
    """JSON objects as a table, with the first one's keys as its titles."""

    def blocks() -> Iterator[str]:
        titles: tuple[str, ...] = ()
        for line, batch in _json_batches(sheet):
            if set(map(type, batch)) != {dict}:
                raise RollFileError(messages.BAD_JSON, line)
            writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
            if not titles:
                writer.writerow(titles := tuple(_flattened(batch[0])))
            if set(map(tuple, batch)) == {titles}:
                writer.writerows(map(dict.values, batch))
            else:
                for found in map(_flattened, batch):
                    writer.writerow([found.pop(title, None) for title in titles] + list(found.values()))
            # JSON can hold half a character, which no page can show.
            yield plain(text.getvalue()).encode(errors="replace").decode()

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
