"""What a game's module provides. Undo, notes, players' names and rulings on the result come with Record."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from ejd.charts.model import Chart
from ejd.charts.questions import Question
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.games.engine.event import Event
from ejd.games.engine.log import Line, Mark


class SlipWarning(NamedTuple):
    text: Words
    button: Words  # says what going ahead does


@dataclass(frozen=True)
class Ending:
    """A condition that ends the game. With no `winner`, the players have to settle the result."""

    key: str
    winner: str | None
    why: Words
    marks: tuple[Mark, ...] = ()
    final: bool = False  # nothing is left to play


class Game(ABC):
    """The state of one game: a frozen dataclass whose defaults are the state before set-up."""

    name: ClassVar[str]  # stored in the logbook, and the name of its view
    title: ClassVar[Words]
    sides: ClassVar[Mapping[str, Words]]
    chart: ClassVar[str | None] = None  # the chart that its rolls are read from, if it rolls
    rules_version: ClassVar[int] = 1  # stored with each game; any change to what `after` does is a new one
    earlier_rules: ClassVar[Mapping[int, type["Game"]]] = {}  # the class that replays each older version
    # Events that players make side by side, such as counting. One of them makes no other step stale.
    independent_events: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def under(cls, version: object) -> type["Game"]:
        """The class that replays a game played under this version of the rules."""
        for known, game in {**cls.earlier_rules, cls.rules_version: cls}.items():
            if known == version:
                return game
        raise EjdError(
            msg(
                "It was played under version {version} of the rules, but this ejd has only up to {newest}."
            ).fill(version=version, newest=cls.rules_version)
        )

    @abstractmethod
    def after(self, event: Event) -> tuple[Self, list[Line]]:
        """The next state, and at least one line for the record. An impossible event raises EjdError."""

    @abstractmethod
    def stage(self) -> Words:
        """Where the game stands, such as "Turn 2". The report starts a section when it changes."""

    @abstractmethod
    def endings(self) -> list[Ending]:
        """Every condition that now ends the game."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """All that the game's view needs, ready for JSON."""

    def counted(self, tap: Event) -> dict[str, Any]:
        """The event for a tap on a counter, which says only `by` how much. So quick taps all add up."""
        raise EjdError(msg("{title} has no such counter.").fill(title=self.title))

    def together(self, request: Event) -> list[dict[str, Any]]:
        """The ordinary events that move a group as one. Each after the first has `follows`."""
        raise EjdError(msg("{title} has no formations to move together.").fill(title=self.title))

    def is_invented(self) -> bool:
        """Whether it is played on an invented map, where no rule is marked as assumed."""
        return False

    def warning_before(self, event: Event) -> SlipWarning | None:
        """What to ask a player first, if this event is legal but probably a slip."""
        return None

    def reveals(self, before: Self, ended: bool) -> bool:
        """Whether the step from `before` revealed a secret. `ended` is true if that step ended the game."""
        return False

    def turn_number(self) -> int | None:
        """The turn that a roll made now belongs to, for the export."""
        return None

    def summary(self) -> list[Line]:
        """The last section of the report."""
        return []

    def remembered(self) -> dict[str, Any]:
        """The owner's settings, which the next game of this kind starts with."""
        return {}

    @classmethod
    def fits(cls, chart: Chart) -> bool:
        return chart.name == cls.chart

    def chart_name(self) -> str | None:
        """The name of the chart that it began with. None if it reads no chart."""
        return self.chart

    def taken_from(self, chart: Chart) -> dict[str, Any]:
        """Chart data to copy into the next event, so that a replay never needs the chart."""
        return {}

    def question(self, chart: Chart, declared: Event) -> Question:
        """What a roll will decide. The result reaches `after` as a "roll" event: `declared`, `verdict`."""
        raise EjdError(msg("{title} uses no rolls.").fill(title=self.title))
