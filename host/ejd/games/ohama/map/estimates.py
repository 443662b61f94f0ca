"""The computer's model of the game: each force's expected strength, and the odds of a fight."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import erf, sqrt
from statistics import fmean
from typing import NamedTuple

from ejd.games.ohama.map.board import Force
from ejd.games.ohama.map.war import War
from ejd.games.ohama.rules.terms import ENEMY, SIDES

__all__ = ["Army", "Estimator", "Forecast"]


class Army(NamedTuple):
    """A force, with its hidden strength as a mean and a variance."""

    side: str
    mean: float
    variance: float
    units: int
    leaders: int  # the prince included
    prince: bool

    def plus(self, other: "Army", sign: int = 1) -> "Army":
        return Army(
            self.side,
            self.mean + sign * other.mean,
            max(0.0, self.variance + sign * other.variance),
            self.units + sign * other.units,
            self.leaders + sign * other.leaders,
            self.prince != other.prince,
        )


class Forecast(NamedTuple):
    """A simplified board that the search can play moves on."""

    armies: Mapping[str, Army]
    holders: Mapping[str, str | None]
    slain: str | None = None  # the side whose prince has fallen

    def adding(self, box: str, army: Army) -> "Forecast":
        there = self.armies.get(box)
        holders = self.holders if self.holders[box] == army.side else {**self.holders, box: army.side}
        return Forecast({**self.armies, box: there.plus(army) if there else army}, holders, self.slain)


class Estimator:
    """Made from one seat's view, so that it cannot use a secret."""

    def __init__(self, view: War) -> None:
        self.view, self.rules, self.neighbours = view, view.rules, view.scenario.neighbours
        seen = [*(piece for _, piece in view.board.pieces()), *view.lost]
        self.recruit: dict[str, Army] = {}
        for side in SIDES:
            tried = Counter(it.strength for it in seen if it.side == side and it.rank == "unit" and it.tried)
            mix = Counter(view.scenario.mix[side])
            unseen = [strength for strength in mix for _ in range(mix[strength] - tried[strength])] or [0]
            mean = fmean(unseen)
            self.recruit[side] = Army(side, mean, fmean((it - mean) ** 2 for it in unseen), 1, 0, False)
        armies = {box: self.army(stack) for box, stack in view.board.stacks.items()}
        self.now = Forecast(armies, view.board.holders)

    def army(self, force: Force) -> Army:
        side, untried = force[0].side, sum(not piece.tried for piece in force)
        recruit, ranks = self.recruit[side], [piece.rank for piece in force]
        mean = sum(piece.strength or 0 for piece in force) + untried * recruit.mean
        units = ranks.count("unit")
        return Army(side, mean, untried * recruit.variance, units, len(force) - units, "prince" in ranks)

    def removing(self, forecast: Forecast, box: str, army: Army) -> Forecast:
        armies, holders = dict(forecast.armies), forecast.holders
        left = armies.pop(box).plus(army, -1)
        if left.units or left.leaders:
            armies[box] = left
        elif self.rules["holding"] == "lapses":
            holders = {**holders, box: None}
        return Forecast(armies, holders, forecast.slain)

    def march(
        self, forecast: Forecast, origin: str, box: str, army: Army
    ) -> Iterator[tuple[float, Forecast]]:
        """The possible results of a march, each with its probability."""
        forecast, enemy = self.removing(forecast, origin, army), forecast.armies.get(box)
        if not enemy or enemy.side == army.side:
            yield 1.0, forecast.adding(box, army)
            return
        wins = self.chance_to_win(army, enemy)
        if wins > 0.02:
            taken = self.removing(forecast, box, enemy).adding(box, army)
            retreat_box = next(self.retreat_boxes(taken, box, enemy.side, origin), None)
            yield from self._defeats(taken, wins, army, enemy, retreat_box)
        if wins < 0.98:
            yield from self._defeats(forecast, 1 - wins, enemy, army, origin)

    def chance_to_win(self, attacker: Army, defender: Army) -> float:
        return _chance(attacker, defender, 1, 0 if self.rules["tie"] == "defender" else 1)

    def chance_to_kill_prince(self, winner: Army, prince: Army, cornered: bool) -> float:
        if cornered and self.rules["trapped"] == "eliminated":
            return self.chance_to_win(winner, prince)
        pieces = prince.units + prince.leaders
        return (
            _chance(winner, prince, pieces + 1, 0) if pieces <= 2 and self.rules["leaders"] == "fall" else 0.0
        )

    def retreat_boxes(self, forecast: Forecast, box: str, side: str, origin: str) -> Iterator[str]:
        for retreat_box in self.neighbours[box]:
            there = forecast.armies.get(retreat_box)
            if (retreat_box != origin or self.rules["retreat"] == "any") and not (
                there and there.side == ENEMY[side]
            ):
                yield retreat_box

    def _defeats(
        self, forecast: Forecast, chance: float, winner: Army, loser: Army, retreat_box: str | None
    ) -> Iterator[tuple[float, Forecast]]:
        doubled, tripled = (min(chance, _chance(winner, loser, times, 0)) for times in (2, 3))
        for losses, share in enumerate((chance - doubled, doubled - tripled, tripled)):
            if share < 0.01:
                continue
            left = self._after_losses(loser, losses) if retreat_box else None
            if left and retreat_box:
                yield share, forecast.adding(retreat_box, left)
            else:
                yield share, forecast._replace(slain=loser.side) if loser.prince else forecast

    def _after_losses(self, army: Army, losses: int) -> Army | None:
        units = max(0, army.units - losses)
        leaders = army.leaders - (losses - (army.units - units)) * (self.rules["leaders"] == "fall")
        if leaders <= 0 and not units:
            return None
        # The weakest go first, so a force keeps more than its share of strength.
        share_left = sqrt((units + leaders) / (army.units + army.leaders))
        return Army(army.side, army.mean * share_left, 0.0, units, leaders, army.prince)


def _chance(one: Army, other: Army, times: int, margin: int) -> float:
    """The probability that `one` totals `times` * `other` + `margin` or more, assuming normal totals."""
    lead = one.mean - times * other.mean - margin + 0.5
    spread = one.variance + times * times * other.variance
    return 0.5 + 0.5 * erf(lead / sqrt(2 * spread)) if spread > 1e-9 else float(lead > 0)
