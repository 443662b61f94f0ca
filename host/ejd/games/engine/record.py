"""Replays a game's events into its state and log. An undo is stored as an event, and erases nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.games.engine.event import Event
from ejd.games.engine.game import Game
from ejd.games.engine.position import LONGEST_NAME, Position
from ejd.games.engine.steps import Step, Steps

__all__ = ["BOOKKEEPING", "NOTHING_TO_UNDO", "Record", "advance", "begin"]

BOOKKEEPING = ("note", "player", "settings")  # the events that are not moves
NOTHING_TO_UNDO = msg("There is nothing left to undo in this game.")


@dataclass(frozen=True)
class Record:
    opening: Step
    steps: Sequence[Step] = ()
    revision: int = 0  # how many events there have been, undos included

    @cached_property
    def chain(self) -> Steps:
        return self.steps if isinstance(self.steps, Steps) else Steps(self.steps)

    @property
    def standing(self) -> list[Step]:
        return [step for step in self.steps if not step.undone]

    @property
    def standing_count(self) -> int:
        return self.chain.standing_count

    @property
    def last(self) -> Step | None:
        """The step that an undo would take back."""
        return self.chain.last_standing

    @property
    def position(self) -> Position:
        return (self.last or self.opening).position

    @property
    def game(self) -> Game:
        return self.position.game


def begin(game: type[Game], settings: Mapping[str, Any]) -> Record:
    event = Event({**settings, "type": "settings"})
    position, lines = Position(game()).after(event)
    return Record(Step(event.read, lines, position))


def advance(record: Record, fields: object, roll: int | None = None) -> tuple[Record, dict[str, Any]]:
    """The record after one more event, and that event as it is to be stored."""
    event = Event(fields)
    if event.text("type", LONGEST_NAME) != "undo":
        position, lines = record.position.after(event)
        reveals = position.game.reveals(record.game, bool(position.result() and not record.position.result()))
        steps = record.chain.plus(Step(event.read, lines, position, roll, reveals=reveals))
    elif record.last:
        steps = record.chain.with_last_undone()
    else:
        raise EjdError(NOTHING_TO_UNDO)
    return Record(record.opening, steps, record.revision + 1), event.read
