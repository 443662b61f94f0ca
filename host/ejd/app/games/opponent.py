"""Lets the computer take a seat in the game on the table: one action a step, at a pace one can follow.

It declares an attack as a player does, and the next press decides it. It presses the virtual device's
button itself. A real button, or a real die, needs a hand.
"""

from random import Random

from ejd.app.app import Table
from ejd.app.games.routes import VIEW, CurrentGame, declare_in_game, take_step
from ejd.app.requests import Route, Values, required
from ejd.charts.model import Side
from ejd.games.engine.record import Record
from ejd.games.engine.refereed import Refereed
from ejd.games.engine.storage import StoredGame, UnreadableGameError

__all__ = ["routes", "start"]

_HURRIED = 0.25  # of each pause
_HOLD_S = 0.12  # a press of the virtual button
_LOOK_AGAIN_S = 0.2
_PRESS_AGAIN_S = 3.0  # if a press has started no roll


class _Opponent:
    def __init__(self) -> None:
        self.hurried = False
        self.by_hand = False  # the players roll a die, so the virtual device is to stay dark
        self.changed = True
        self._seen: tuple[int, int] | None = None
        self._due: float | None = None  # None while it is not the computer's turn
        self._holding: Side | None = None

    def step(self, table: Table, now: float) -> float | None:
        kept = table.part(CurrentGame).kept
        if self.changed and kept:
            self.changed = False
            self._look(table, kept, now)
        if self._due is not None and abs(self._due - now) > _PRESS_AGAIN_S * 2:
            self._due = now  # the clock has been set
        if self._holding and (self._due is None or now >= self._due):
            table.devices.push(self._holding, False)
            self._holding, self._due = None, self._due and now + _PRESS_AGAIN_S
        elif kept and self._due is not None and now >= self._due:
            self._due = None  # so that a fault is not repeated at every step
            self._due = now + self._act(table, kept)
        return None if self._due is None else max(self._due - now, 0)

    def _look(self, table: Table, kept: StoredGame, now: float) -> None:
        try:
            record = kept.read()
        except UnreadableGameError:
            self._due = None
            return
        if self._seen == (kept.id, record.revision):
            return
        self._seen = (kept.id, record.revision)
        game = _to_act(record)
        self._due = now + self._paced(game.pause((record.last or record.opening).event)) if game else None

    def _act(self, table: Table, kept: StoredGame) -> float:
        """Gives the seconds until it is to act again."""
        record = kept.read()
        game, waiting = _to_act(record), table.declaration
        # It takes no press away from another view.
        if not game or table.devices.rolling or (waiting and waiting.view != VIEW):
            return _LOOK_AGAIN_S
        seat = str(game.computer)
        if waiting:
            return self._press(table, "left" if seat == next(iter(game.sides)) else "right")
        action = game.players["computer"](game.view(seat), seat, Random(f"{kept.began}/{record.revision}"))
        if action["type"] == "roll":
            declare_in_game(table, kept, action["declared"])
        else:
            take_step(table, kept, action)
        return self._paced(game.pause(action))

    def _press(self, table: Table, side: Side) -> float:
        device = table.devices.describe()
        if self.by_hand or (device["kind"], device["state"]) != ("virtual", "connected"):
            return _LOOK_AGAIN_S
        if self.hurried:
            table.devices.send("mode", name="quick", seconds=1)
        table.devices.push(side, True)
        self._holding = side
        return _HOLD_S

    def _paced(self, seconds: float) -> float:
        return seconds * _HURRIED if self.hurried else seconds


def start(table: Table) -> None:
    opponent = table.part(_Opponent)
    table.on_change(lambda _: setattr(opponent, "changed", True))
    table.on_step(lambda now: opponent.step(table, now))
    _set_pace(table, bool(table.kept("hurried")))


def adjust(table: Table, values: Values) -> None:
    if "by_hand" in values:
        table.part(_Opponent).by_hand = required(values, "by_hand", bool)
    if "hurried" in values:
        table.keep("hurried", required(values, "hurried", bool))
        _set_pace(table, values["hurried"])


def _set_pace(table: Table, hurried: bool) -> None:
    table.part(_Opponent).hurried = hurried
    table.events.publish("opponent", {"hurried": hurried}, keep=True)


def _to_act(record: Record) -> Refereed | None:
    """The game, if it waits for the computer."""
    game = record.game
    if isinstance(game, Refereed) and game.computer in game.waiting_for() and not record.position.result():
        return game
    return None


routes = [Route("POST", "/api/opponent", adjust)]
