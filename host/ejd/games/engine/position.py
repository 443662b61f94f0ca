"""A game's state together with what all games share: the players' names and the result."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from ejd.core.errors import EjdError
from ejd.core.messages import Words, as_typed, listed, msg
from ejd.games.engine.event import Event
from ejd.games.engine.game import Game
from ejd.games.engine.log import Line, Mark

__all__ = ["LONGEST_NAME", "Position", "Result"]

LONGEST_NOTE = 500
LONGEST_NAME = 40


@dataclass(frozen=True)
class Result:
    """With no `winner`, it is a draw if `settled`, and otherwise for the players to decide."""

    winner: str | None
    headline: Words
    why: Words
    marks: tuple[Mark, ...] = ()
    settled: bool = True
    final: bool = False  # nothing is left to play, so playing on would lead nowhere


class Ruling(NamedTuple):
    """The players' choice of a result. Its reason is read from the position, which may still be corrected."""

    winner: str | None
    breaks_a_tie: bool  # the rules had left the result to the players


@dataclass(frozen=True)
class Position:
    """A game's own state, and what every game has besides."""

    game: Game
    players: Mapping[str, str] = field(default_factory=dict)
    ruling: Ruling | None = None
    set_aside: frozenset[str] = frozenset()  # endings that the players chose to play past

    def named_players(self) -> dict[str, str]:
        return {side: self.players[side] for side in self.game.sides if self.players.get(side)}

    def result(self) -> Result | None:
        return self._result

    @cached_property
    def _result(self) -> Result | None:
        by_the_rules = self._result_by_the_rules()
        if not self.ruling:
            return by_the_rules
        why = msg("Agreed by the players")
        if by_the_rules and not by_the_rules.settled:
            why = by_the_rules.why
        elif by_the_rules and self.ruling.breaks_a_tie:
            why = msg("Agreed by the players before a correction. By the rules now: {why}").fill(
                why=by_the_rules.why
            )
        winner, final = self.ruling.winner, any(ending.final for ending in self.game.endings())
        return Result(winner, self._headline(winner), why, ("overruled",), final=final)

    def _result_by_the_rules(self) -> Result | None:
        endings = [ending for ending in self.game.endings() if ending.key not in self.set_aside]
        if not endings:
            return None
        winner, why = endings[0].winner, listed(ending.why for ending in endings)
        marks = tuple(dict.fromkeys(mark for ending in endings for mark in ending.marks))
        final = any(ending.final for ending in endings)
        if winner and all(ending.winner == winner for ending in endings):
            return Result(winner, self._headline(winner), why, marks, final=final)
        return Result(None, msg("The players decide"), why, marks, False, final)

    def after(self, event: Event) -> tuple["Position", list[Line]]:
        kind = event.text("type", LONGEST_NAME)
        if kind == "note":
            return self, [_note(event)]
        if kind == "player":
            return self._after_player(event)
        if kind == "result":
            return self._after_ruling(event)
        if kind == "play-on":
            return self._after_playing_on()
        if kind != "settings":
            self.raise_if_over()
        game, lines = self.game.after(event)
        if kind == "roll" and event.flag("by_hand"):
            lines = [replace(line, marks=(*line.marks, "by-hand")) if line.face else line for line in lines]
        # A set-aside ending is forgotten once it stops applying, so it counts if it recurs.
        set_aside = self.set_aside and self.set_aside & {ending.key for ending in game.endings()}
        return replace(self, game=game, set_aside=set_aside), lines

    def raise_if_over(self) -> None:
        if self.result():
            raise EjdError(msg("This game is over. Undo its last step, or choose to play on."))

    def possible_results(self) -> list[dict[str, Any]]:
        """The results that the players may agree on."""
        return [{"winner": side, "headline": self._headline(side)} for side in (*self.game.sides, None)]

    def _headline(self, winner: str | None) -> Words:
        if winner is None:
            return msg("A draw")
        return msg("Victory for {side}").fill(side=self.game.sides[winner])

    def _after_player(self, event: Event) -> tuple["Position", list[Line]]:
        side, name = event.choice("side", self.game.sides), event.text("name", LONGEST_NAME)
        words = msg("{side}: played by {name}")
        line = Line(words.fill(side=self.game.sides[side], name=name or "?"), side, minor=True)
        return replace(self, players={**self.players, side: name}), [line]

    def _after_ruling(self, event: Event) -> tuple["Position", list[Line]]:
        winner = event.choice("winner", (*self.game.sides, None))
        by_the_rules = self._result_by_the_rules()
        ruling = Ruling(winner, breaks_a_tie=by_the_rules is not None and not by_the_rules.settled)
        return replace(self, ruling=ruling), [Line(self._headline(winner), winner, ("overruled",))]

    def _after_playing_on(self) -> tuple["Position", list[Line]]:
        result = self.result()
        if not result:
            raise EjdError(msg("This game is not over, so there is no result to cancel."))
        words = msg("The players play on, ignoring this result: {why}").fill(why=result.why)
        set_aside = self.set_aside | {ending.key for ending in self.game.endings()}
        return replace(self, ruling=None, set_aside=set_aside), [Line(words, marks=("overruled",))]


def _note(event: Event) -> Line:
    text = event.text("text", LONGEST_NOTE)
    if not text:
        raise EjdError(msg("The note is empty. Type something first."))
    return Line(msg("Note: {text}").fill(text=as_typed(text)))
