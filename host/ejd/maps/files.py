"""A map as TOML. Its game checks what it says; a fault gets its line here."""

import json
import tomllib
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ejd.charts.typed import ChartError, parse_toml, strict_toml
from ejd.rules.games.refereed import MapError, Refereed
from ejd.words import Words

__all__ = ["FORMAT", "MAX_BYTES", "check_map", "parse_map", "written"]

FORMAT = 1
MAX_BYTES = 100_000  # a copy goes into every game that is played on it
_CLOSERS = ("", "]", "]]", "}]", "]}", "]}]")
_LONGEST_VALUE = 20  # lines
_WIDTH = 80


def parse_map(game: type[Refereed], data: bytes, file: str) -> dict[str, Any]:
    """The map in these bytes, ready for JSON. `file` is what messages call it."""
    if len(data) > MAX_BYTES:
        raise ChartError(file, None, _TOO_LARGE)
    text = strict_toml(data, file)
    fields = parse_toml(text, file)
    try:
        check_map(game, fields)
    except MapError as error:
        raise ChartError(file, _line_of(text.split("\n"), error.where), error.words) from None
    return fields


def check_map(game: type[Refereed], fields: Mapping[str, Any]) -> None:
    version = fields.get("format")
    if type(version) is int and version > FORMAT:
        raise MapError(_NEWER.fill(version=version, ours=FORMAT), "format")
    if type(version) is not int or version != FORMAT:
        raise MapError(_NO_FORMAT.fill(ours=FORMAT), "format")
    if fields.get("game") != game.kind:
        raise MapError(_OTHER_GAME.fill(title=game.title, kind=game.kind), "game")
    game.read_map(fields)
    for key, value in fields.items():
        try:
            json.dumps(value, allow_nan=False)
        except (TypeError, ValueError):
            raise MapError(_NOT_PLAIN.fill(key=key), key) from None


def written(fields: Mapping[str, Any]) -> bytes:
    """With a long list one item to a line, so that a drawn board keeps its shape."""
    import tomlkit

    def laid_out(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {key: laid_out(item) for key, item in value.items() if item is not None}
        if not isinstance(value, list):
            return value
        items = [laid_out(item) for item in value]
        if len(repr(items)) <= _WIDTH or any(isinstance(item, dict) for item in items):
            return items
        return tomlkit.item(items).multiline(True)

    return tomlkit.dumps(laid_out(fields)).encode(errors="replace")


def _line_of(lines: Sequence[str], where: Sequence[str | int]) -> int | None:
    """TOML's parser keeps no positions, so this finds the shortest beginning of the file that has the key."""

    def beginning(count: int) -> Any:
        for length in range(count, min(count + _LONGEST_VALUE, len(lines)) + 1):
            for closer in _CLOSERS:
                with suppress(tomllib.TOMLDecodeError):
                    return tomllib.loads("\n".join([*lines[:length], closer]))
        return whole

    def depth(value: Any) -> int:
        for found, key in enumerate(where):
            try:
                value = value[key]
            except (LookupError, TypeError):
                return found
        return len(where)

    whole = tomllib.loads("\n".join(lines))
    deepest = depth(whole)  # a missing key is reported at the table that lacks it
    return bisect_left(range(len(lines) + 1), deepest, key=lambda count: depth(beginning(count))) or None


_TOO_LARGE = Words(
    "it is over 100 kB, so it cannot be a map. Check that it is the right file.",
    "100 kB を超えているため、マップではありません。ファイルを確かめてください。",
)
_NEWER = Words(
    "This map has format {version}, but this ejd reads format {ours}. Upgrade ejd to open it.",
    "このマップは形式 {version} ですが、この ejd が読めるのは形式 {ours} です。ejd を更新してください。",
)
_NO_FORMAT = Words("A map begins with format = {ours}.", "マップの先頭には format = {ours} と書きます。")
_OTHER_GAME = Words(
    'This is no map of {title}, which would say game = "{kind}". Check that it is the right file.',
    '{title}のマップではありません（game = "{kind}" がありません）。ファイルを確かめてください。',
)
_NOT_PLAIN = Words(
    "{key} holds a date, or a number without end. Put it in quotes.",
    "{key} に日付または無限の数があります。引用符で囲んでください。",
)
