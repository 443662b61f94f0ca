"""Tells whether a roll was made during the open game.

A fetched roll has no time. It is known to belong to the game only if its device was connected while the game
was open, and had not made that roll yet.
"""

from dataclasses import dataclass, field
from datetime import datetime

from ejd.app.devices import Devices
from ejd.app.state_store import StateStore
from ejd.core.roll import StoredRoll
from ejd.games.engine.storage import StoredGame
from ejd.link.press import Position

_KEY = "game-start"


@dataclass
class _GameStart:
    """Each device's position when it was first connected with this game open."""

    game: int | None = None
    positions: dict[str, Position] = field(default_factory=dict)


class RollTiming:
    def __init__(self, state: StateStore, devices: Devices) -> None:
        self._state = state
        self._devices = devices
        self._start = _GameStart()

    def note_device(self, stored: StoredGame | None) -> None:
        """Call it whenever the open game or the connected device may have changed."""
        if stored is None:
            return
        start, position = self._start_of(stored), self._devices.position
        if position and position.device not in start.positions:
            start.positions[position.device] = position
            self._state.save(
                _KEY, {"game": stored.id, "positions": list(map(list, start.positions.values()))}
            )

    def made_during(self, stored: StoredGame, roll: StoredRoll) -> bool:
        if roll.time is not None:
            return datetime.fromisoformat(roll.time) >= datetime.fromisoformat(stored.began)
        position = self._start_of(stored).positions.get(roll.device)
        return position is not None and position.rolls_until(roll) > 0

    def _start_of(self, stored: StoredGame) -> _GameStart:
        start = self._start
        if start.game != stored.id:
            saved = self._state.load(_KEY)
            positions = saved["positions"] if saved and saved["game"] == stored.id else []
            start.game = stored.id
            start.positions = {device: Position(device, numbers) for device, numbers in positions}
        return start
