"""The chart that a game is played on, stored with the game.

The chart is not one of the game's steps, so two copies that differ only in their charts are the same game.
"""

import json
import zlib
from typing import NamedTuple

from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.logbook.book import Logbook
from ejd.logbook.entry_kinds import GAME_CHART

__all__ = ["StoredChart", "has_chart", "source_of", "store_chart", "stored_chart"]

FORMAT = 1
# Screen state, so it is not exported: a shared game must not be linked to a chart on the recipient's disk.
_SOURCE = "kept-chart-source"

_UNREADABLE = msg("This game's chart cannot be read. If a newer ejd has played the game, upgrade this one.")


class StoredChart(NamedTuple):
    name: str
    text: str  # of its file


def has_chart(logbook: Logbook, game: int) -> bool:
    return _newest(logbook, game, GAME_CHART) is not None


def stored_chart(logbook: Logbook, game: int) -> StoredChart | None:
    match _newest(logbook, game, GAME_CHART):
        case None:
            return None
        case {"format": version, "name": str(name), "text": str(text)} if version == FORMAT:
            return StoredChart(name, text)
    raise EjdError(_UNREADABLE)


def store_chart(logbook: Logbook, game: int, chart: StoredChart, source: str | None = None) -> None:
    """`source` is the name or path of the owner's chart that this is a copy of."""
    with logbook.transaction():
        if chart != stored_chart(logbook, game):
            logbook.append(GAME_CHART, {"format": FORMAT, **chart._asdict()}, game=game)
        if source and source != source_of(logbook, game):
            logbook.append(_SOURCE, {"source": source, "checksum": _checksum(chart)}, game=game)


def source_of(logbook: Logbook, game: int) -> str | None:
    """The owner's chart that the game's chart was copied from.

    None if the game was imported, or an import has changed its chart since.
    """
    chart, noted = stored_chart(logbook, game), _newest(logbook, game, _SOURCE)
    return str(noted["source"]) if chart and noted and noted["checksum"] == _checksum(chart) else None


def _checksum(chart: StoredChart) -> int:
    return zlib.crc32(json.dumps(chart).encode())


def _newest(logbook: Logbook, game: int, kind: str) -> dict[str, object] | None:
    # The + makes SQLite search by kind, since a game may have thousands of steps.
    rows = logbook.query(
        "SELECT body, crc FROM main.entries WHERE kind = ? AND roll IS NULL AND +game = ? "
        "ORDER BY id DESC LIMIT 1",
        (kind, game),
    )
    return logbook.body_of(*rows[0]) if rows else None
