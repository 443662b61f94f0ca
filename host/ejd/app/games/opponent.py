"""The computer's seat in the open game: one action a step, at a pace that a person can follow.

It declares an attack as a player does, and the next press decides it. It presses the virtual device's
button itself. With a real device or a die, the player rolls for it.
"""

from random import Random

from ejd.app.combat.service import Combat
from ejd.app.devices import Devices
from ejd.app.events import EventBus
from ejd.app.games.current_game import VIEW, CurrentGame
from ejd.app.state_store import StateStore
from ejd.charts.model import Side
from ejd.core.roll import StoredRoll
from ejd.games.engine.record import Record
from ejd.games.engine.refereed import Refereed
from ejd.games.engine.storage import StoredGame, UnreadableGameError

_HURRIED = 0.25  # of each pause
_HOLD_S = 0.12  # a press of the virtual button
_MODE_DELAY_S = 0.02  # the device must read a new mode before the press that is to use it
_LOOK_AGAIN_S = 0.2
_PRESS_AGAIN_S = 3.0  # if a press has started no roll


class Opponent:
    def __init__(
        self, events: EventBus, state: StateStore, devices: Devices, combat: Combat, current_game: CurrentGame
    ) -> None:
        self._events = events
        self._state = state
        self._devices = devices
        self._combat = combat
        self._current_game = current_game
        self._hurried = False
        self.by_hand = False  # the players roll a die, so the virtual device is to stay dark
        self._changed = True
        self._seen: tuple[int, int] | None = None
        self._due: float | None = None  # None while it is not the computer's turn
        self._holding: Side | None = None
        self._quick_mode_sent = False

    def start(self) -> None:
        self._set_pace(bool(self._state.load("hurried")))

    def set_hurried(self, hurried: bool) -> None:
        self._state.save("hurried", hurried)
        self._set_pace(hurried)

    def combat_changed(self, rolls: list[StoredRoll]) -> None:
        self._changed = True

    def step(self, now: float) -> float | None:
        stored = self._current_game.stored
        if self._changed and stored:
            self._changed = False
            self._schedule(stored, now)
        if self._due is not None and abs(self._due - now) > _PRESS_AGAIN_S * 2:
            self._due = now  # the clock has been set
        if self._holding and (self._due is None or now >= self._due):
            self._devices.push(self._holding, False)
            self._holding, self._due = None, self._due and now + _PRESS_AGAIN_S
        elif stored and self._due is not None and now >= self._due:
            self._due = None  # so that a fault is not repeated at every step
            self._due = now + self._act(stored)
        return None if self._due is None else max(self._due - now, 0)

    def _schedule(self, stored: StoredGame, now: float) -> None:
        try:
            record = stored.read()
        except UnreadableGameError:
            self._due = None
            return
        if self._seen == (stored.id, record.revision):
            return
        self._seen = (stored.id, record.revision)
        game = _to_act(record)
        self._due = now + self._paced(game.pause((record.last or record.opening).event)) if game else None

    def _act(self, stored: StoredGame) -> float:
        """Returns the seconds until its next action."""
        record = stored.read()
        game, waiting = _to_act(record), self._combat.due
        # Never replace a fight that was selected on the Combat screen.
        if not game or self._devices.rolling or (waiting and waiting.view != VIEW):
            return _LOOK_AGAIN_S
        seat = str(game.computer)
        if waiting:
            return self._press("left" if seat == next(iter(game.sides)) else "right")
        action = game.players["computer"](game.view(seat), seat, Random(f"{stored.began}/{record.revision}"))
        if action["type"] == "roll":
            self._current_game.declare(stored, action["declared"])
        else:
            self._current_game.take_step(stored, action)
        return self._paced(game.pause(action))

    def _press(self, side: Side) -> float:
        device = self._devices.describe()
        if self.by_hand or (device["kind"], device["state"]) != ("virtual", "connected"):
            return _LOOK_AGAIN_S
        if self._hurried and not self._quick_mode_sent:
            self._devices.send("mode", name="quick", seconds=1)
            self._quick_mode_sent = True
            return _MODE_DELAY_S
        self._quick_mode_sent = False
        self._devices.push(side, True)
        self._holding = side
        return _HOLD_S

    def _set_pace(self, hurried: bool) -> None:
        self._hurried = hurried
        self._events.publish("opponent", {"hurried": hurried}, keep=True)

    def _paced(self, seconds: float) -> float:
        return seconds * _HURRIED if self._hurried else seconds


def _to_act(record: Record) -> Refereed | None:
    """The game, if it waits for the computer."""
    game = record.game
    if isinstance(game, Refereed) and game.computer in game.waiting_for() and not record.position.result():
        return game
    return None
