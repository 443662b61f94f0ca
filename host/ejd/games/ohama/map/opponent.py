"""The computer, and the greedy player that it is measured against. Each is given one seat's view.

Both weigh every legal move by its likely outcomes. The greedy player stops there. The computer follows the
best few through the rest of its turn, and allows for the enemy's reply and the time left.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from ejd.games.engine.refereed import Action
from ejd.games.ohama.map.estimates import Army, Estimator, Forecast
from ejd.games.ohama.map.evaluation import greedy_score, strategic_score
from ejd.games.ohama.map.war import PLOTS, War
from ejd.games.ohama.rules.card_and_victory import lacks_wakyo
from ejd.games.ohama.rules.terms import ACTIONS_A_TURN, ENEMY, TURNS

__all__ = ["computer", "greedy"]

Outcomes = list[tuple[float, Forecast]]
# The order in which the computer assigns its cards: recruit early, then move fast, then attack.
_CARDS_IN_ORDER = ("reinforcements", "remove-commander", "extra-movement", "remove-unit", "ruling")
_JITTER = 0.15  # random noise that breaks near ties, so that its plots are not predictable
_WASTED_CHIT = 0.5  # the penalty for a chit that does nothing


class _Plan(NamedTuple):
    """A sequence of actions. Only a fight's likeliest outcome is followed; `banked` values the others."""

    value: float
    forecast: Forecast
    chits: tuple[str, ...] = ()
    first: int = 0  # the index of its first move
    chance: float = 1.0
    banked: float = 0.0
    extra_moves: int = 0


def computer(view: War, seat: str, rng: Random) -> Action:
    return _Search(view, seat, rng, strategic_score, breadth=8).choose()


def greedy(view: War, seat: str, rng: Random) -> Action:
    return _Search(view, seat, rng, greedy_score, breadth=1).choose()


class _Search:
    def __init__(
        self,
        view: War,
        seat: str,
        rng: Random,
        judge: Callable[[Estimator, Forecast, str], float],
        breadth: int,
    ) -> None:
        self._view, self._seat, self._rng, self._judge, self._breadth = view, seat, rng, judge, breadth
        self._estimator = Estimator(view)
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
        start = _Plan(0.0, self._estimator.now, extra_moves=self._view.extra_moves.get(self._seat, 0))
        plans = [self._follow(start._replace(first=n), self._outcomes(it)) for n, it in enumerate(legal)]
        if self._breadth > 1:
            task = self._view.task
            onward = ["march"] * (task.amount - 1) if task and task.kind == "march" else []
            for chit in [*onward, *self._view.plots[self._seat]][:ACTIONS_A_TURN]:
                # A good move now is worth a little more than the promise of one.
                plans = [
                    later._replace(value=later.value + 0.2 * plan.value)
                    for plan in self._best(plans)
                    for later in self._after(plan, chit or "march")
                ]
        return legal[self._best(plans)[0].first]

    def _plot(self) -> tuple[str, ...]:
        plots = PLOTS[self._view.rules["chits"]]
        if self._view.rules["chits"] == "repeats":  # giving the card up would then gain nothing
            plots = [plot for plot in plots if not any(kind.startswith("card-") for kind in plot)]
        if self._breadth > 1 and self._wakyo_is_lost():
            plots = [plot for plot in plots if "card" not in plot]
        plans = [_Plan(0.0, self._estimator.now)]
        for slot in range(ACTIONS_A_TURN):
            found = []
            for plan in plans:
                for chit in dict.fromkeys(plot[slot] for plot in plots if plot[:slot] == plan.chits):
                    found += self._best(self._after(plan._replace(chits=(*plan.chits, chit)), chit))[:3]
            plans = self._best(found)
        return plans[0].chits

    def _wakyo_is_lost(self) -> bool:
        """Whether the enemy acts first, and can walk in."""
        now, enemy = self._estimator.now, ENEMY[self._seat]
        near = (now.armies.get(box) for box in self._estimator.neighbours["wakyo"])
        open_gates = self._view.rules["first"] == enemy and "wakyo" not in now.armies
        return open_gates and any(army and army.side == enemy and army.leaders for army in near)

    def _best(self, plans: Sequence[_Plan]) -> list[_Plan]:
        return sorted(plans, key=lambda plan: _JITTER * self._rng.random() - plan.value)[: self._breadth]

    def _follow(self, plan: _Plan, outcomes: Outcomes) -> _Plan:
        whole = sum(share for share, _ in outcomes)
        judged = [(share / whole, self._judge(self._estimator, it, self._seat), it) for share, it in outcomes]
        value = plan.banked + plan.chance * sum(share * worth for share, worth, _ in judged)
        share, worth, forecast = max(judged, key=lambda outcome: outcome[0])
        chance = plan.chance * share
        return _Plan(
            value, forecast, plan.chits, plan.first, chance, value - chance * worth, plan.extra_moves
        )

    def _after(self, plan: _Plan, chit: str) -> list[_Plan]:
        """Each way to carry out a chit, doing nothing included."""
        view, seat, forecast = self._view, self._seat, plan.forecast
        ways: list[Outcomes] = []
        if forecast.slain or lacks_wakyo(seat, chit, forecast.holders, view.rules):
            pass
        elif chit.endswith("march"):
            ways = list(self._marches(forecast, plan.extra_moves))
        elif chit.endswith("recruit"):
            ways = list(self._recruit_options(forecast, 1))
        elif (number := view.hands[seat][self._turn - 1]) is None:
            ways = list(self._recruit_options(forecast, 1.3))  # an unseen card is worth a recruit and a bit
        else:
            card = view.scenario.cards[number]
            if card.effect == "reinforcements":
                ways = list(self._recruit_options(forecast, card.amount))
            elif card.effect == "extra-movement":
                plan = plan._replace(extra_moves=card.amount)
            elif card.effect != "ruling":
                ways = list(self._removals(forecast, card.effect))
        if not ways and not forecast.slain:
            plan = plan._replace(banked=plan.banked - _WASTED_CHIT)
        return [self._follow(plan, way) for way in (*ways, [(1.0, forecast)])]

    def _marches(self, forecast: Forecast, extra_moves: int) -> Iterator[Outcomes]:
        estimator = self._estimator
        for box, army in forecast.armies.items():
            if army.side == self._seat and (army.leaders or estimator.rules["force"] == "any"):
                for to in estimator.neighbours[box]:
                    outcomes = list(estimator.march(forecast, box, to, army))
                    yield outcomes
                    there = forecast.armies.get(to)
                    if extra_moves and not (there and there.side != army.side):
                        further = (beyond for beyond in estimator.neighbours[to] if beyond != box)
                        yield from (list(estimator.march(outcomes[0][1], to, it, army)) for it in further)

    def _recruit_options(self, forecast: Forecast, amount: float) -> Iterator[Outcomes]:
        for box in self._view.scenario.recruiting:
            if forecast.holders[box] == self._seat and self._view.pools[self._seat]:
                yield [(1.0, forecast.adding(box, self._recruits(amount)))]

    def _recruits(self, amount: float) -> Army:
        one, amount = self._estimator.recruit[self._seat], min(amount, len(self._view.pools[self._seat]))
        return one._replace(mean=one.mean * amount, variance=one.variance * amount, units=int(amount))

    def _removals(self, forecast: Forecast, effect: str) -> Iterator[Outcomes]:
        enemy = ENEMY[self._seat]
        for box, army in forecast.armies.items():
            units, commanders = (1, 0) if effect == "remove-unit" else (0, 1)
            if army.side == enemy and army.units >= units and army.leaders - army.prince >= commanders:
                piece = Army(enemy, army.mean / (army.units + army.leaders), 0.0, units, commanders, False)
                yield [(1.0, self._estimator.removing(forecast, box, piece))]

    def _outcomes(self, action: Action) -> Outcomes:
        estimator, task, now = self._estimator, self._view.task, self._estimator.now
        assert task
        if action["type"] == "march":
            force = tuple(it for it in self._view.board.stacks[action["from"]] if it.id in action["pieces"])
            return list(estimator.march(now, action["from"], action["to"], estimator.army(force)))
        if action["type"] == "recruit":
            now = now.adding(action["box"], self._recruits(task.amount))
        elif action["type"] == "retreat":
            now = now.adding(action["box"], estimator.army(task.force))
        elif action["type"] == "remove":
            box, piece = next(found for found in self._view.board.pieces() if found[1].id == action["piece"])
            now = estimator.removing(now, box, estimator.army((piece,)))
        return [(1.0, now)]
