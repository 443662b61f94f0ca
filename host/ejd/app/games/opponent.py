"""The computer's seat in the open game: one action a step, at a pace that a person can follow.

It declares an attack as a player does, and the next press decides it. It presses the virtual device's
button itself. With a real device or a die, the player rolls for it. It acts only while a page shows the game.
"""

from itertools import takewhile
from random import Random

from ejd.app.combat.service import Combat
from ejd.app.devices import Devices
from ejd.app.events import EventBus
from ejd.app.games.current_game import VIEW, CurrentGame
from ejd.app.presence import GAME, Presence
from ejd.app.state_store import StateStore
from ejd.charts.model import Side
from ejd.core.roll import StoredRoll
from ejd.games.engine.record import Record
from ejd.games.engine.refereed import Action, Refereed
from ejd.games.engine.storage import StoredGame, UnreadableGameError

_OWN_DIE_FORMAT = 1
_HURRIED = 0.25  # of each pause
_HOLD_S = 0.12  # a press of the virtual button
_MODE_DELAY_S = 0.02  # the device must read a new mode before the press that is to use it
_LOOK_AGAIN_S = 0.2
_PRESS_AGAIN_S = 3.0  # if a press has started no roll


class Opponent:
    def __init__(
        self,
        events: EventBus,
        state: StateStore,
        presence: Presence,
        devices: Devices,
        combat: Combat,
        current_game: CurrentGame,
    ) -> None:
        self._events = events
        self._state = state
        self._presence = presence
        self._devices = devices
        self._combat = combat
        self._current_game = current_game
        self._hurried = False
        self._by_hand = False  # the open game's players roll a die, so the virtual device is to stay dark
        self._is_shown = False
        self._changed = True
        self._seen: tuple[int, int] | None = None
        self._due: float | None = None  # None while it is not the computer's turn
        self._holding: Side | None = None
        self._quick_mode_sent = False

    def start(self) -> None:
        self._hurried = bool(self._state.load("hurried"))
        self._publish()

    def set_hurried(self, hurried: bool) -> None:
        self._state.save("hurried", hurried)
        self._hurried = hurried
        self._publish()

    def set_by_hand(self, stored: StoredGame, by_hand: bool) -> None:
        games = self._own_die_choices() | {str(stored.id): by_hand}
        self._state.save("own-die", {"format": _OWN_DIE_FORMAT, "games": games})
        self._publish()

    def combat_changed(self, rolls: list[StoredRoll]) -> None:
        self._changed = True

    def step(self, now: float) -> float | None:
        stored = self._current_game.stored
        if self._is_shown != self._presence.is_shown(GAME):
            self._is_shown = not self._is_shown
            self._seen, self._changed = None, True  # A player who comes back gets a whole pause.
        if self._changed and stored:
            self._changed = False
            self._publish()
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
        if not game or not self._is_shown:
            self._due = None
        elif _undone_attack(record):
            self._due = now  # The player is about to enter the right roll.
        else:
            self._due = now + self._paced(game.pause((record.last or record.opening).event))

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
        chance = Random(f"{stored.began}/{record.revision}")
        action = _undone_attack(record) or game.players[game.level](game.view(seat), seat, chance)
        if action["type"] == "roll":
            self._current_game.declare(stored, action["declared"])
        else:
            self._current_game.take_step(stored, action)
        return self._paced(game.pause(action))

    def _press(self, side: Side) -> float:
        device = self._devices.describe()
        if self._by_hand or (device["kind"], device["state"]) != ("virtual", "connected"):
            return _LOOK_AGAIN_S
        if self._hurried and not self._quick_mode_sent:
            self._devices.send("mode", name="quick", seconds=1)
            self._quick_mode_sent = True
            return _MODE_DELAY_S
        self._quick_mode_sent = False
        self._devices.push(side, True)
        self._holding = side
        return _HOLD_S

    def _publish(self) -> None:
        stored = self._current_game.stored
        self._by_hand = stored is not None and self._rolls_by_hand(stored)
        state = {"hurried": self._hurried, "game": stored and stored.number, "by_hand": self._by_hand}
        self._events.publish("opponent", state, keep=True)

    def _own_die_choices(self) -> dict[str, bool]:
        """By the id of each game."""
        saved = self._state.load("own-die") or {}
        return dict(saved["games"]) if saved.get("format") == _OWN_DIE_FORMAT else {}

    def _rolls_by_hand(self, stored: StoredGame) -> bool:
        """A game with no stored choice, such as an imported one, goes on as its last roll was made."""
        if (choice := self._own_die_choices().get(str(stored.id))) is not None:
            return choice
        try:
            record = stored.read()
        except UnreadableGameError:
            return False
        if not (isinstance(record.game, Refereed) and record.game.computer):
            return False
        rolls = (step for step in reversed(record.steps) if step.roll is not None)
        return next((step.is_roll_by_hand for step in rolls), False)

    def _paced(self, seconds: float) -> float:
        return seconds * _HURRIED if self._hurried else seconds


def _undone_attack(record: Record) -> Action | None:
    """The attack whose mistyped roll has just been undone, which the computer must not think better of."""
    undone = list(takewhile(lambda step: step.undone, reversed(record.steps)))
    if undone and undone[-1].is_roll_by_hand:
        return {"type": "roll", "declared": undone[-1].event["declared"]}
    return None


def _to_act(record: Record) -> Refereed | None:
    """The game, if it waits for the computer."""
    game = record.game
    if isinstance(game, Refereed) and game.computer in game.waiting_for() and not record.position.result():
        return game
    return None
