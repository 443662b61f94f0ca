"""A scorekeeper for any title: the turn, the side to move, points and rolls. It knows no rules."""

from dataclasses import dataclass, replace
from typing import Any, Self

from ejd.charts.model import FACES, SIDES, Chart, Side, other
from ejd.charts.verdict_text import verdict_texts
from ejd.core.messages import Plural, Words, as_typed, msg
from ejd.games.engine.event import Event
from ejd.games.engine.game import Ending, Game
from ejd.games.engine.log import Line, Mark

__all__ = ["Plain"]

_MOST_TURNS, _MOST_POINTS, _LONGEST_NAME = 999, 9999, 200
_NAMES = ("title", *SIDES)
_UNNAMED = (msg("Any title"), msg("Left"), msg("Right"))


@dataclass(frozen=True)
class Plain(Game):
    name = "plain"
    title = _UNNAMED[0]
    sides = dict(zip(SIDES, _UNNAMED[1:], strict=True))  # noqa: RUF012
    independent_events = ("points", "roll")

    names: tuple[Words, ...] = _UNNAMED  # of the title and of each side
    began_with: str = ""  # the chart's name
    first: Side = "left"
    turn: int = 1
    side: Side = "left"
    points: tuple[int, int] = (0, 0)
    untouched: bool = True  # nothing has been played, so the names still follow the chart

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", self.names[0])
        object.__setattr__(self, "sides", dict(zip(SIDES, self.names[1:], strict=True)))

    def after(self, event: Event) -> tuple[Self, list[Line]]:
        kind = event.choice("type", ("settings", "go", "points", "roll"))
        if kind == "settings":
            return self._after_settings(event)
        played = replace(self, untouched=False)
        if kind == "roll":
            return played, [self._roll(event)]
        side = event.choice("side", SIDES)
        if kind == "go":
            line = Line(msg("{side} to play").fill(side=self.sides[side]), side, minor=True)
            return replace(played, turn=event.number("turn", 1, _MOST_TURNS), side=side), [line]
        total = event.number("total", 0, _MOST_POINTS)
        played = replace(
            played, points=(total, self.points[1]) if side == "left" else (self.points[0], total)
        )
        return played, [replace(played._score(side), key=f"points {side}")]

    def counted(self, tap: Event) -> dict[str, Any]:
        side = tap.choice("side", SIDES)
        total = self.points[SIDES.index(side)] + tap.number("by", -1, 1)
        return {"type": "points", "side": side, "total": min(max(total, 0), _MOST_POINTS)}

    def stage(self) -> Words:
        return msg("Turn {turn}, {side}").fill(turn=self.turn, side=self.sides[self.side])

    def turn_number(self) -> int:
        return self.turn

    def endings(self) -> list[Ending]:
        return []

    def describe(self) -> dict[str, Any]:
        following = {"turn": self.turn + (self.side != self.first), "side": other(self.side)}
        points = dict(zip(SIDES, self.points, strict=True))
        now = {"turn": self.turn, "side": self.side, "first": self.first, "next": following}
        return now | {"points": points, "chart": self.began_with}

    def summary(self) -> list[Line]:
        return [self._score(side) for side in SIDES] if any(self.points) else []

    @classmethod
    def fits(cls, chart: Chart) -> bool:
        return True

    def chart_name(self) -> str | None:
        return self.began_with or None

    def taken_from(self, chart: Chart) -> dict[str, Any]:
        if not self.untouched or chart.name == self.began_with:
            return {}
        forces = [(force.name, force.name_ja) for force in (chart.left, chart.right)]
        names = zip(_NAMES, [(chart.title, chart.title_ja), *forces], strict=True)
        return {"chart": {"name": chart.name} | {key: {"en": en, "ja": ja or en} for key, (en, ja) in names}}

    def _after_settings(self, event: Event) -> tuple[Self, list[Line]]:
        game = self
        if "chart" in event:
            chart = event.part("chart")
            names = tuple(
                Words(*(part.text(key, _LONGEST_NAME) for key in Words._fields))
                for part in map(chart.part, _NAMES)
            )
            game = replace(game, names=names, began_with=chart.text("name", _LONGEST_NAME))
        for index, key in enumerate(_NAMES):
            if f"{key}_name" in event and (typed := event.text(f"{key}_name", _LONGEST_NAME)):
                names = (*game.names[:index], as_typed(typed), *game.names[index + 1 :])
                game = replace(game, names=names, untouched=False)
        if "first" in event:
            first = event.choice("first", SIDES)
            game = replace(game, first=first, side=first if self.untouched else game.side)
        return game, [Line(msg("Set-up changed"), minor=True)]

    def _roll(self, event: Event) -> Line:
        """A later event with the same `roll` corrects this one, or takes it back."""
        verdict, key = event.whole("verdict"), event.text("roll", _LONGEST_NAME)
        face = Event(verdict).choice("face", FACES)
        if event.flag("taken_back"):
            return Line(msg("The {face} entered by hand is undone").fill(face=face), key=key)
        marks: tuple[Mark, ...] = ("afterwards",) if event.flag("afterwards") else ()
        if not verdict["question"]:
            return Line(msg("A roll"), None, marks, face, key=key)
        parts = verdict_texts(verdict)
        words = msg("{matchup}: {outcome}").fill(**parts)
        return Line(
            words, parts["winner"], (*marks, "assumed") if parts["assumptions"] else marks, face, key=key
        )

    def _score(self, side: Side) -> Line:
        total = Plural("{count} point", "{count} points").of(self.points[SIDES.index(side)])
        return Line(msg("{side}: {total}").fill(side=self.sides[side], total=total), side)
