"""The computer, and the greedy player that it is measured against. Each is given one seat's view.

Both weigh every legal move by its likely outcomes. The greedy player stops there. The computer follows the
best few through the rest of its turn, and judges with an eye to the enemy's reply and to the time left.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from ejd.games.engine.refereed import Action
from ejd.games.ohama.map.estimates import Host, Reckoner, Sketch
from ejd.games.ohama.map.evaluation import at_a_glance, with_foresight
from ejd.games.ohama.map.war import PLOTS, War
from ejd.games.ohama.rules.card_and_victory import lacks_wakyo
from ejd.games.ohama.rules.terms import ACTIONS_A_TURN, ENEMY, TURNS

__all__ = ["computer", "greedy"]

Outcomes = list[tuple[float, Sketch]]
# Recruits are wanted while the army gathers, speed once it sets out, and a blow just before it fights.
_CARDS_IN_ORDER = ("reinforcements", "remove-commander", "extra-movement", "remove-unit", "ruling")
_WHIM = 0.15  # enough to part moves that are about as good, so that a plot cannot be foretold
_WASTE = 0.5  # of a chit that does nothing, where a march could at least have answered the enemy


class _Line(NamedTuple):
    """A way through the turn. Only a fight's likeliest outcome is followed; the others are `banked`."""

    value: float
    sketch: Sketch
    chits: tuple[str, ...] = ()
    first: int = 0  # the move that began it
    chance: float = 1.0
    banked: float = 0.0
    haste: int = 0


def computer(view: War, seat: str, rng: Random) -> Action:
    return _Mind(view, seat, rng, with_foresight, breadth=8).choose()


def greedy(view: War, seat: str, rng: Random) -> Action:
    return _Mind(view, seat, rng, at_a_glance, breadth=1).choose()


class _Mind:
    def __init__(
        self, view: War, seat: str, rng: Random, judge: Callable[[Reckoner, Sketch, str], float], breadth: int
    ) -> None:
        self._view, self._seat, self._rng, self._judge, self._breadth = view, seat, rng, judge, breadth
        self._reckoner = Reckoner(view)
        self._turn = view.turn + view.plotting

    def choose(self) -> Action:
        legal = self._view.legal(self._seat)
        kind = legal[0]["type"]
        if kind == "assign":
            hand = [self._view.scenario.cards[card or 0].effect for card in self._view.hands[self._seat]]
            return {**legal[0], "order": sorted(range(TURNS), key=lambda n: _CARDS_IN_ORDER.index(hand[n]))}
        if kind == "plot":
            return {**legal[0], "chits": list(self._plot())}
        if kind == "tie" or len(legal) == 1:
            return legal[0]  # in a tie it gives way, rather than rule in its own favour
        start = _Line(0.0, self._reckoner.now, haste=self._view.haste.get(self._seat, 0))
        lines = [self._follow(start._replace(first=n), self._outcomes(it)) for n, it in enumerate(legal)]
        if self._breadth > 1:
            task = self._view.task
            onward = ["march"] * (task.amount - 1) if task and task.kind == "march" else []
            for chit in [*onward, *self._view.plots[self._seat]][:ACTIONS_A_TURN]:
                # A good move now is worth a little more than the promise of one.
                lines = [
                    later._replace(value=later.value + 0.2 * line.value)
                    for line in self._best(lines)
                    for later in self._after(line, chit or "march")
                ]
        return legal[self._best(lines)[0].first]

    def _plot(self) -> tuple[str, ...]:
        plots = PLOTS[self._view.laws["chits"]]
        if self._view.laws["chits"] == "repeats":  # giving the card up would then gain nothing
            plots = [plot for plot in plots if not any(kind.startswith("card-") for kind in plot)]
        if self._breadth > 1 and self._wakyo_is_lost():
            plots = [plot for plot in plots if "card" not in plot]
        lines = [_Line(0.0, self._reckoner.now)]
        for slot in range(ACTIONS_A_TURN):
            found = []
            for line in lines:
                for chit in dict.fromkeys(plot[slot] for plot in plots if plot[:slot] == line.chits):
                    found += self._best(self._after(line._replace(chits=(*line.chits, chit)), chit))[:3]
            lines = self._best(found)
        return lines[0].chits

    def _wakyo_is_lost(self) -> bool:
        """Whether the enemy acts first, and can walk in."""
        now, enemy = self._reckoner.now, ENEMY[self._seat]
        near = (now.hosts.get(box) for box in self._reckoner.neighbours["wakyo"])
        open_gates = self._view.laws["first"] == enemy and "wakyo" not in now.hosts
        return open_gates and any(host and host.side == enemy and host.leaders for host in near)

    def _best(self, lines: Sequence[_Line]) -> list[_Line]:
        return sorted(lines, key=lambda line: _WHIM * self._rng.random() - line.value)[: self._breadth]

    def _follow(self, line: _Line, outcomes: Outcomes) -> _Line:
        whole = sum(share for share, _ in outcomes)
        judged = [(share / whole, self._judge(self._reckoner, it, self._seat), it) for share, it in outcomes]
        value = line.banked + line.chance * sum(share * worth for share, worth, _ in judged)
        share, worth, sketch = max(judged, key=lambda outcome: outcome[0])
        chance = line.chance * share
        return _Line(value, sketch, line.chits, line.first, chance, value - chance * worth, line.haste)

    def _after(self, line: _Line, chit: str) -> list[_Line]:
        """Each way to carry out a chit, doing nothing included."""
        view, seat, sketch = self._view, self._seat, line.sketch
        ways: list[Outcomes] = []
        if sketch.slain or lacks_wakyo(seat, chit, sketch.holders, view.laws):
            pass
        elif chit.endswith("march"):
            ways = list(self._marches(sketch, line.haste))
        elif chit.endswith("recruit"):
            ways = list(self._recruitings(sketch, 1))
        elif (number := view.hands[seat][self._turn - 1]) is None:
            ways = list(self._recruitings(sketch, 1.3))  # an unseen card is worth a recruit and a bit
        else:
            card = view.scenario.cards[number]
            if card.effect == "reinforcements":
                ways = list(self._recruitings(sketch, card.amount))
            elif card.effect == "extra-movement":
                line = line._replace(haste=card.amount)
            elif card.effect != "ruling":
                ways = list(self._removals(sketch, card.effect))
        if not ways and not sketch.slain:
            line = line._replace(banked=line.banked - _WASTE)
        return [self._follow(line, way) for way in (*ways, [(1.0, sketch)])]

    def _marches(self, sketch: Sketch, haste: int) -> Iterator[Outcomes]:
        reckoner = self._reckoner
        for box, host in sketch.hosts.items():
            if host.side == self._seat and (host.leaders or reckoner.laws["force"] == "any"):
                for to in reckoner.neighbours[box]:
                    outcomes = list(reckoner.march(sketch, box, to, host))
                    yield outcomes
                    there = sketch.hosts.get(to)
                    if haste and not (there and there.side != host.side):
                        further = (beyond for beyond in reckoner.neighbours[to] if beyond != box)
                        yield from (list(reckoner.march(outcomes[0][1], to, it, host)) for it in further)

    def _recruitings(self, sketch: Sketch, amount: float) -> Iterator[Outcomes]:
        for box in self._view.scenario.recruiting:
            if sketch.holders[box] == self._seat and self._view.pools[self._seat]:
                yield [(1.0, sketch.adding(box, self._recruits(amount)))]

    def _recruits(self, amount: float) -> Host:
        one, amount = self._reckoner.recruit[self._seat], min(amount, len(self._view.pools[self._seat]))
        return one._replace(mean=one.mean * amount, variance=one.variance * amount, units=int(amount))

    def _removals(self, sketch: Sketch, effect: str) -> Iterator[Outcomes]:
        enemy = ENEMY[self._seat]
        for box, host in sketch.hosts.items():
            units, commanders = (1, 0) if effect == "remove-unit" else (0, 1)
            if host.side == enemy and host.units >= units and host.leaders - host.prince >= commanders:
                piece = Host(enemy, host.mean / (host.units + host.leaders), 0.0, units, commanders, False)
                yield [(1.0, self._reckoner.lifting(sketch, box, piece))]

    def _outcomes(self, action: Action) -> Outcomes:
        reckoner, task, now = self._reckoner, self._view.task, self._reckoner.now
        assert task
        if action["type"] == "march":
            force = tuple(it for it in self._view.board.stacks[action["from"]] if it.id in action["pieces"])
            return list(reckoner.march(now, action["from"], action["to"], reckoner.host(force)))
        if action["type"] == "recruit":
            now = now.adding(action["box"], self._recruits(task.amount))
        elif action["type"] == "retreat":
            now = now.adding(action["box"], reckoner.host(task.force))
        elif action["type"] == "remove":
            box, piece = next(found for found in self._view.board.pieces() if found[1].id == action["piece"])
            now = reckoner.lifting(now, box, reckoner.host((piece,)))
        return [(1.0, now)]
