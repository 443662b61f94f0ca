"""What kind of file it is, and so how it becomes rows of cells."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any, TypeVar

from ejd.fairness.rollfile import cells, text
from ejd.fairness.rollfile.cells import RollFileError, Row
from ejd.fairness.rollfile.names import meaning

__all__ = ["SAMPLE_SIZE", "Objects", "first_of", "opened"]

Item = TypeVar("Item")
Objects = Iterator[tuple[int | None, Any]]  # JSON objects that each have a "face", with their lines

SAMPLE_SIZE = 100_000  # characters
_SAMPLE_LINES = 5000


def opened(stream: IO[bytes]) -> list[text.Sheet] | Callable[[], Objects]:
    """The stream must be able to seek: a file with two readings is read twice."""
    start = stream.tell()

    def lines() -> Iterator[str]:
        stream.seek(start)
        return text.lines(stream)

    def comments() -> Iterator[str]:
        stream.seek(start)
        return text.comments(stream)

    if stream.read(4) == b"PK\x03\x04":
        from ejd.fairness.rollfile.workbook import sheets_of

        return sheets_of(stream)
    head = first_of(lines(), _SAMPLE_LINES, len)
    content = [line for line in head if text.is_content(line)]
    if re.match(r'\s*(\[\s*)?\{\s*"', "".join(content[:3])):
        whole = content[0].lstrip().startswith("[") or not content[0].rstrip(", \t").endswith("}")
        objects = text.json_array if whole else text.json_lines
        first = next(objects(lines()))[1]
        if not isinstance(first, dict):
            raise RollFileError(text.BAD_JSON, 1)
        is_roll = "taken_back" in first or ("face" in first and not isinstance(first["face"], list))
        if is_roll and ("journal" in first or not any(map(cells.names_counts, first))):
            return lambda: objects(lines())
        return [text.Sheet(lambda: _json_rows(objects(lines())))]
    if mark := text.separator(content):
        return [text.Sheet(lambda: text.rows(lines(), mark), comments=comments)]
    if _has_titles_parted_by_spaces(content):
        return [text.Sheet(lambda: text.rows(lines(), ""), comments=comments)]
    return [text.Sheet(lambda: text.whole_lines(lines()), comments=comments)]


def first_of(items: Iterable[Item], most: int, size_of: Callable[[Item], int]) -> list[Item]:
    """So many, or fewer if they are large."""
    taken: list[Item] = []
    size = 0
    for item in islice(items, most):
        taken.append(item)
        if (size := size + size_of(item)) > SAMPLE_SIZE:
            break
    return taken


def _has_titles_parted_by_spaces(content: list[str]) -> bool:
    """Whether a line of known titles has one word for each of the next lines' columns."""
    rows = [row for _, row in text.rows((line[:500] for line in content[:16]), "")]
    for index, titles in enumerate(rows[:-1]):
        below = rows[index + 1 : index + 4]
        if len(titles) > 1 and not any(map(cells.is_number, titles)) and any(map(cells.is_number, below[0])):
            known = sum(
                meaning(cells.name(title)) not in ("", "die", "rolls") or title == "#"
                for title in titles
                if title != "d6"
            )
            if 2 * known >= len(titles) + (len(titles) > 3) and all(len(row) == len(titles) for row in below):
                return True
    return False


def _json_rows(objects: Objects) -> Iterator[Row]:
    """One object is a row for each of its keys. Several are a table, with the first one's keys as titles."""
    head = list(islice(objects, 2))
    if len(head) == 1:
        yield from enumerate(_members(head[0][1]), 1)
        return
    keys = list(head[0][1])
    yield -1, list(map(_cell, keys))
    for index, (line, found) in enumerate(chain(head, objects), 1):
        if not isinstance(found, dict):
            raise RollFileError(text.BAD_JSON, line)
        values = [found.get(key) for key in keys] + [value for key, value in found.items() if key not in keys]
        yield line or index, [_cell(value) for value in values]


def _members(found: dict[str, Any], depth: int = 0) -> Iterator[list[str]]:
    for key, value in found.items():
        if isinstance(value, dict) and depth < 3:
            yield from _members(value, depth + 1)
        else:
            yield [_cell(key), *map(_cell, value if isinstance(value, list) else [value])]


def _cell(value: object) -> str:
    shown = (
        "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    )
    return shown.encode(errors="replace").decode()  # JSON can hold half a character, which no page can show.
