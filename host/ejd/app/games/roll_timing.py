"""Tells whether a roll was made during the open game.

A fetched roll has no time. It is known to belong to the game only if its device was connected while the game
was open, and had not made that roll yet.
"""

from dataclasses import dataclass, field
from datetime import datetime

from ejd.app.app import Table
from ejd.core.roll import StoredRoll
from ejd.games.engine.storage import StoredGame
from ejd.link.press import Position

__all__ = ["made_during", "note_device"]

_KEY = "game-start"


@dataclass
class _GameStart:
    """Each device's position when it was first connected with this game open."""

    game: int | None = None
    positions: dict[str, Position] = field(default_factory=dict)


def note_device(table: Table, kept: StoredGame | None) -> None:
    """Call it whenever the open game or the connected device may have changed."""
    if kept is None:
        return
    start, position = _start_of(table, kept), table.devices.position
    if position and position.device not in start.positions:
        start.positions[position.device] = position
        table.keep(_KEY, {"game": kept.id, "positions": list(map(list, start.positions.values()))})


def made_during(table: Table, kept: StoredGame, roll: StoredRoll) -> bool:
    if roll.time is not None:
        return datetime.fromisoformat(roll.time) >= datetime.fromisoformat(kept.began)
    position = _start_of(table, kept).positions.get(roll.device)
    return position is not None and position.rolls_until(roll) > 0


def _start_of(table: Table, kept: StoredGame) -> _GameStart:
    start = table.part(_GameStart)
    if start.game != kept.id:
        stored = table.kept(_KEY)
        positions = stored["positions"] if stored and stored["game"] == kept.id else []
        start.game = kept.id
        start.positions = {device: Position(device, numbers) for device, numbers in positions}
    return start
