"""Changes to a scratch copy of a logbook, before it leaves the machine."""

import json
import zlib
from collections.abc import Collection

from ejd.logbook.book import Entry, Logbook

__all__ = ["copy_entry", "remove_games"]


def remove_games(copy: Logbook, games: Collection[int]) -> None:
    """`games` are the ids of their first entries. Nothing of them stays in the file."""
    if not games:
        return
    copy.query("PRAGMA synchronous = OFF")
    copy.query("PRAGMA foreign_keys = OFF")
    with copy.temporarily_dropped("entries_no_delete"):
        copy.query(
            "DELETE FROM entries WHERE coalesce(game, id) IN (SELECT value FROM json_each(?))",
            (json.dumps(list(games)),),
        )
    copy.query("VACUUM")  # Deleted text would linger in the file's free space.


def copy_entry(entry: Entry, target: Logbook) -> None:
    """Copy an entry that has no roll and no game. It keeps its identity, so a merge will not duplicate it."""
    text = json.dumps(entry.body)
    target.append_raw(entry.time, entry.kind, text, zlib.crc32(text.encode()))
