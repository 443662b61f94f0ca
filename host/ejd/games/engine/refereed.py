"""A game that knows its whole board, so it can enforce rules, hide secrets and have a computer player."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, ClassVar, Self

from ejd.charts.model import Chart
from ejd.charts.questions import Question
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.games.engine.event import Event
from ejd.games.engine.game import Game

__all__ = ["LEVELS", "Action", "Player", "Refereed", "at_random"]

# An event's fields. One that needs the die is {"type": "roll", "declared": {...}}, as yet with no verdict.
Action = dict[str, Any]
# Chooses one action from a seat's view, the seat, and a seeded Random.
Player = Callable[[Any, str, Random], Action]
LEVELS = ("computer", "greedy", "random")


class Refereed(Game):
    """Its opening "settings" event has a copy of the map, and may give `computer` and `level`."""

    kind: ClassVar[str]  # the `game` of its map files, and its name in a simulation
    players: ClassVar[Mapping[str, Player]]  # one for each of LEVELS
    computer: str | None  # the seat that the computer has taken
    level: str  # which of the players it is

    @classmethod
    @abstractmethod
    def read_map(cls, fields: Mapping[str, Any]) -> object:
        """Validate a map, except its `format` and `game`. Raises FieldError."""

    @classmethod
    def opening(cls, fields: Mapping[str, Any], rng: Random) -> dict[str, Any]:
        """The settings of a new game on this map, including any shuffles."""
        return {"map": fields}

    @classmethod
    def blank_map(cls, chart: Chart) -> dict[str, Any]:
        """The data for a new map in the editor, prefilled from the owner's chart."""
        return {}

    @abstractmethod
    def waiting_for(self) -> tuple[str, ...]:
        """The seats that may act now."""

    def view(self, seat: str | None) -> Self:
        """The game with all that this seat may not know left out. An onlooker has no seat."""
        return self

    @abstractmethod
    def legal(self, seat: str) -> list[Action]:
        """All that the seat may do now. It is the same in the seat's view as in the whole game."""

    def ask(self, declared: Event) -> Question:
        """What a roll is to decide. The bars are the map's own, so no chart is needed."""
        raise EjdError(msg("{title} uses no rolls.", context="refereed game").fill(title=self.title))

    def question(self, chart: Chart, declared: Event) -> Question:
        return self.ask(declared)

    def pause(self, action: Action) -> float:
        """The seconds that a person needs to follow this action of the computer's."""
        return 0.7


def at_random(view: Refereed, seat: str, rng: Random) -> Action:
    return rng.choice(view.legal(seat))
