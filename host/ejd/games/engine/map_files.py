"""Reads and writes map files. Each game validates the fields; this module finds an error's line."""

import json
from collections.abc import Mapping
from typing import Any

from ejd.charts.lenient_toml import ChartError, located, parse_toml, strict_toml
from ejd.core.fields import FieldError
from ejd.core.messages import msg
from ejd.games.engine.refereed import Refereed

__all__ = ["FORMAT", "MAX_BYTES", "check_map", "parse_map", "to_toml"]

FORMAT = 1
MAX_BYTES = 100_000  # a copy goes into every game that is played on it
_WIDTH = 80


def parse_map(game: type[Refereed], data: bytes, file: str) -> dict[str, Any]:
    """The map in these bytes, ready for JSON. `file` is what messages call it."""
    if len(data) > MAX_BYTES:
        raise ChartError(file, None, _TOO_LARGE)
    text = strict_toml(data, file)
    fields = parse_toml(text, file)
    with located(text, file):
        check_map(game, fields)
    return fields


def check_map(game: type[Refereed], fields: Mapping[str, Any]) -> None:
    version = fields.get("format")
    if type(version) is int and version > FORMAT:
        raise FieldError(_NEWER.fill(version=version, ours=FORMAT), "format")
    if type(version) is not int or version != FORMAT:
        raise FieldError(_NO_FORMAT.fill(ours=FORMAT), "format")
    if fields.get("game") != game.kind:
        raise FieldError(_OTHER_GAME.fill(title=game.title, kind=game.kind), "game")
    game.read_map(fields)
    for key, value in fields.items():
        try:
            json.dumps(value, allow_nan=False)
        except (TypeError, ValueError):
            raise FieldError(_NOT_PLAIN.fill(key=key), key) from None


def to_toml(fields: Mapping[str, Any]) -> bytes:
    """The map as TOML. A long list gets one item to a line, so that a drawn board keeps its shape."""
    import tomlkit

    def formatted(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {key: formatted(item) for key, item in value.items() if item is not None}
        if not isinstance(value, list):
            return value
        items = [formatted(item) for item in value]
        if len(repr(items)) <= _WIDTH or any(isinstance(item, dict) for item in items):
            return items
        return tomlkit.item(items).multiline(True)

    return tomlkit.dumps(formatted(fields)).encode(errors="replace")


_TOO_LARGE = msg("it is over 100 kB, so it cannot be a map. Check that it is the right file.")
_NEWER = msg("This map has format {version}, but this ejd reads format {ours}. Upgrade ejd to open it.")
_NO_FORMAT = msg("A map file must begin with format = {ours}.")
_OTHER_GAME = msg('This is not a map for {title}: it lacks game = "{kind}". Check that it is the right file.')
_NOT_PLAIN = msg("{key} holds a date, inf or nan, which a map cannot store. Put it in quotes.")
