"""The war as the computer reckons it: forces by their likely strength, and the odds of a fight."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import erf, sqrt
from statistics import fmean
from typing import NamedTuple

from ejd.games.ohama.map.board import Force
from ejd.games.ohama.map.war import War
from ejd.games.ohama.rules.terms import ENEMY, SIDES

__all__ = ["Host", "Reckoner", "Sketch"]


class Host(NamedTuple):
    side: str
    mean: float
    variance: float
    units: int
    leaders: int  # the prince included
    prince: bool

    def plus(self, other: "Host", sign: int = 1) -> "Host":
        return Host(
            self.side,
            self.mean + sign * other.mean,
            max(0.0, self.variance + sign * other.variance),
            self.units + sign * other.units,
            self.leaders + sign * other.leaders,
            self.prince != other.prince,
        )


class Sketch(NamedTuple):
    hosts: Mapping[str, Host]
    holders: Mapping[str, str | None]
    slain: str | None = None  # the side whose prince has fallen

    def adding(self, box: str, host: Host) -> "Sketch":
        there = self.hosts.get(box)
        holders = self.holders if self.holders[box] == host.side else {**self.holders, box: host.side}
        return Sketch({**self.hosts, box: there.plus(host) if there else host}, holders, self.slain)


class Reckoner:
    """Made from one seat's view, so that it cannot use a secret."""

    def __init__(self, view: War) -> None:
        self.view, self.laws, self.neighbours = view, view.laws, view.scenario.neighbours
        seen = [*(piece for _, piece in view.board.pieces()), *view.lost]
        self.recruit: dict[str, Host] = {}
        for side in SIDES:
            tried = Counter(it.strength for it in seen if it.side == side and it.rank == "unit" and it.tried)
            mix = Counter(view.scenario.mix[side])
            unseen = [strength for strength in mix for _ in range(mix[strength] - tried[strength])] or [0]
            mean = fmean(unseen)
            self.recruit[side] = Host(side, mean, fmean((it - mean) ** 2 for it in unseen), 1, 0, False)
        hosts = {box: self.host(stack) for box, stack in view.board.stacks.items()}
        self.now = Sketch(hosts, view.board.holders)

    def host(self, force: Force) -> Host:
        side, untried = force[0].side, sum(not piece.tried for piece in force)
        recruit, ranks = self.recruit[side], [piece.rank for piece in force]
        mean = sum(piece.strength or 0 for piece in force) + untried * recruit.mean
        units = ranks.count("unit")
        return Host(side, mean, untried * recruit.variance, units, len(force) - units, "prince" in ranks)

    def lifting(self, sketch: Sketch, box: str, host: Host) -> Sketch:
        hosts, holders = dict(sketch.hosts), sketch.holders
        left = hosts.pop(box).plus(host, -1)
        if left.units or left.leaders:
            hosts[box] = left
        elif self.laws["holding"] == "lapses":
            holders = {**holders, box: None}
        return Sketch(hosts, holders, sketch.slain)

    def march(self, sketch: Sketch, origin: str, box: str, host: Host) -> Iterator[tuple[float, Sketch]]:
        """What may come of it, each with its chance."""
        sketch, enemy = self.lifting(sketch, origin, host), sketch.hosts.get(box)
        if not enemy or enemy.side == host.side:
            yield 1.0, sketch.adding(box, host)
            return
        wins = self.chance_to_win(host, enemy)
        if wins > 0.02:
            taken = self.lifting(sketch, box, enemy).adding(box, host)
            refuge = next(self.refuges(taken, box, enemy.side, origin), None)
            yield from self._routs(taken, wins, host, enemy, refuge)
        if wins < 0.98:
            yield from self._routs(sketch, 1 - wins, enemy, host, origin)

    def chance_to_win(self, attacker: Host, defender: Host) -> float:
        return _chance(attacker, defender, 1, 0 if self.laws["tie"] == "defender" else 1)

    def chance_to_slay(self, winner: Host, prince: Host, cornered: bool) -> float:
        if cornered and self.laws["trapped"] == "eliminated":
            return self.chance_to_win(winner, prince)
        pieces = prince.units + prince.leaders
        return (
            _chance(winner, prince, pieces + 1, 0) if pieces <= 2 and self.laws["leaders"] == "fall" else 0.0
        )

    def refuges(self, sketch: Sketch, box: str, side: str, origin: str) -> Iterator[str]:
        for refuge in self.neighbours[box]:
            there = sketch.hosts.get(refuge)
            if (refuge != origin or self.laws["retreat"] == "any") and not (
                there and there.side == ENEMY[side]
            ):
                yield refuge

    def _routs(
        self, sketch: Sketch, chance: float, winner: Host, loser: Host, refuge: str | None
    ) -> Iterator[tuple[float, Sketch]]:
        doubled, tripled = (min(chance, _chance(winner, loser, times, 0)) for times in (2, 3))
        for losses, share in enumerate((chance - doubled, doubled - tripled, tripled)):
            if share < 0.01:
                continue
            left = self._after_losses(loser, losses) if refuge else None
            if left and refuge:
                yield share, sketch.adding(refuge, left)
            else:
                yield share, sketch._replace(slain=loser.side) if loser.prince else sketch

    def _after_losses(self, host: Host, losses: int) -> Host | None:
        units = max(0, host.units - losses)
        leaders = host.leaders - (losses - (host.units - units)) * (self.laws["leaders"] == "fall")
        if leaders <= 0 and not units:
            return None
        # The weakest go first, so a force keeps more than its share of strength.
        kept = sqrt((units + leaders) / (host.units + host.leaders))
        return Host(host.side, host.mean * kept, 0.0, units, leaders, host.prince)


def _chance(one: Host, other: Host, times: int, margin: int) -> float:
    """That `one` reaches `times` the other's total plus `margin`, taking the totals to be normal."""
    lead = one.mean - times * other.mean - margin + 0.5
    spread = one.variance + times * times * other.variance
    return 0.5 + 0.5 * erf(lead / sqrt(2 * spread)) if spread > 1e-9 else float(lead > 0)
