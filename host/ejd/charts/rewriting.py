"""Changes a chart's text, and keeps its comments and its layout."""

from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable

from ejd.charts.fields import GROUPS
from ejd.charts.model import fold
from ejd.charts.reader import FORMAT, NEWEST_FORMAT, format_needed, parse_chart

__all__ = ["merged", "swapped"]


def merged(text: str, changes: Mapping[str, Any]) -> str:
    """The text with `changes` applied, in the oldest format that can hold it.

    `changes` is nested like the file. A value of None removes the key.
    """
    document = tomlkit.parse(text)
    states_format = _key(document, "format") in document or "format" in changes
    _merge(document, changes)
    for group in GROUPS:
        if not document.get(_key(document, group), True):
            del document[_key(document, group)]
    _merge(document, {"format": NEWEST_FORMAT})
    needed = format_needed(parse_chart(tomlkit.dumps(document).encode(errors="replace"), "chart"))
    _merge(document, {"format": needed if states_format or needed > FORMAT else None})
    return tomlkit.dumps(document)


def swapped(text: str, group: str, one: str, another: str) -> str:
    """The text with two rows of a group swapped."""
    document = tomlkit.parse(text)
    rows: Any = document[_key(document, group)]
    order = list(rows)
    first, second = sorted(order.index(_key(rows, key)) for key in (one, another))
    order[first], order[second] = order[second], order[first]
    moved = {key: rows.item(key) if isinstance(rows, InlineTable) else rows[key] for key in order[first:]}
    for key in moved:
        del document[_key(document, group)][key]
    document.setdefault(_key(document, group), tomlkit.table(is_super_table=True))
    for key, row in moved.items():
        document[_key(document, group)][key] = row
    return tomlkit.dumps(document)


def _key(table: Mapping[str, Any], wanted: str) -> str:
    """A key as the file spells it."""
    return next((typed for typed in table if fold(typed) == fold(wanted)), wanted)


def _merge(table: MutableMapping[str, Any], changes: Mapping[str, Any]) -> None:
    for wanted, value in changes.items():
        key = _key(table, wanted)
        if value is None:
            table.pop(key, None)
        elif isinstance(value, Mapping):
            if not isinstance(table.get(key), MutableMapping):
                table[key] = tomlkit.inline_table() if isinstance(table, InlineTable) else tomlkit.table()
            _merge(table[key], value)
        elif table.get(key) != value:
            if isinstance(table.get(key), AoT):
                del table[key]
            is_tables = isinstance(value, list) and any(isinstance(item, Mapping) for item in value)
            table[key] = _one_a_line(value) if is_tables else value


def _one_a_line(tables: list[Mapping[str, Any]]) -> Array:
    array = tomlkit.array().multiline(True)
    for table in tables:
        inline = tomlkit.inline_table()
        inline.update({key: value for key, value in dict(table).items() if value is not None})
        array.append(inline)
    return array
