"""The state of a war, what a seat may see of it, and what it may do next."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, NamedTuple, Self

from ejd.games.engine.game import Ending
from ejd.games.engine.log import Mark
from ejd.games.ohama.map.board import Board, Force, Piece, face_down, is_led
from ejd.games.ohama.map.scenario import Scenario
from ejd.games.ohama.map.settings import SETTINGS
from ejd.games.ohama.rules.card_and_victory import WITH_THE_CARD, lacks_wakyo, victories
from ejd.games.ohama.rules.terms import ACTIONS, ACTIONS_A_TURN, ENEMY, SIDES, TURNS

__all__ = ["PLOTS", "Chit", "Fight", "Task", "War", "rules_in_force"]

_ANY_PLOT = [
    plot
    for plot in product(ACTIONS, repeat=ACTIONS_A_TURN)
    if sum(kind in WITH_THE_CARD for kind in plot) <= 1
]
# Every legal plot, under each choice of the "chits" setting.
PLOTS = {"repeats": _ANY_PLOT, "one-each": [plot for plot in _ANY_PLOT if len(set(plot)) == len(plot)]}


class Chit(NamedTuple):
    """A plotted action that has been revealed."""

    turn: int
    side: str
    kind: str
    fault: str | None = None  # why it could not be carried out
    card: int | None = None  # the card that it played


class Task(NamedTuple):
    """A choice that play is waiting for."""

    kind: str  # march, recruit, retreat, tie, remove-commander, remove-unit, ruling or go-on
    side: str
    amount: int = 1  # of units to raise or remove, or of boxes that a force may yet march
    box: str | None = None  # where `force` is
    force: Force = ()  # the force that may march on, or is off the board in a retreat or a tie
    origin: str | None = None  # where the attack came from
    attacker: str | None = None
    finished: tuple[str, ...] = ()  # the sides that have finished carrying out a card's text


class Fight(NamedTuple):
    box: str
    attacker: str
    forces: Mapping[str, Force]
    loser: str | None = None
    lost: Force = ()


@dataclass(frozen=True)
class War:
    scenario: Scenario = field(default_factory=Scenario)
    computer: str | None = None
    level: str = "computer"
    settled: Mapping[str, str | None] = field(default_factory=dict)  # the players' choices, which win
    rules: Mapping[str, str] = field(default_factory=lambda: rules_in_force({}, {}))  # in force
    turn: int = 0  # the last whose plots were revealed
    board: Board = field(default=Board({}, {}))
    lost: Force = ()
    prince_marks: Mapping[str, tuple[Mark, ...]] = field(default_factory=dict)  # what his loss rested on
    chits: tuple[Chit, ...] = ()
    queue: tuple[str, ...] = ()  # whose chits are yet to be revealed this turn
    task: Task | None = None
    extra_moves: Mapping[str, int] = field(default_factory=dict)  # extra boxes per march
    assigned: bool = False
    trail: tuple[tuple[str, str, str], ...] = ()  # this turn's moves: side, from, to
    fight: Fight | None = None  # the last, until play moves on
    disclosures: int = 0
    # The secrets. In a view, each that is hidden is None.
    pools: Mapping[str, tuple[int | None, ...]] = field(default_factory=dict)  # in the order of drawing
    hands: Mapping[str, tuple[int | None, ...]] = field(default_factory=dict)  # a card for each turn
    put_away: tuple[int | None, ...] = ()
    plots: Mapping[str, tuple[str | None, ...]] = field(default_factory=dict)  # what is not yet revealed

    def view(self, seat: str | None) -> Self:
        def blank(secrets: tuple[Any, ...], known: bool = False) -> tuple[Any, ...]:
            return secrets if known else (None,) * len(secrets)

        stacks = {box: face_down(stack) for box, stack in self.board.stacks.items()}
        return replace(
            self,
            board=Board(stacks, self.board.holders),
            lost=face_down(self.lost),
            task=self.task and self.task._replace(force=face_down(self.task.force)),
            pools={side: blank(pool) for side, pool in self.pools.items()},
            hands={side: blank(hand, side == seat == "ohama") for side, hand in self.hands.items()},
            put_away=blank(self.put_away),
            plots={side: blank(plot, side == seat) for side, plot in self.plots.items()},
        )

    @property
    def between_turns(self) -> bool:
        return not self.task and not self.queue

    @property
    def plotting(self) -> bool:
        return self.between_turns and self.turn < TURNS

    def assumption_marks(self, *settings: str | None) -> tuple[Mark, ...]:
        sourced = () if self.scenario.invented else self.scenario.rules
        assumed = any(key and not self.settled.get(key) and key not in sourced for key in settings)
        return ("assumed",) if assumed else ()

    def endings(self) -> list[Ending]:
        fallen = {it.side: self.prince_marks.get(it.side, ()) for it in self.lost if it.rank == "prince"}
        time_is_up = self.between_turns and self.turn == TURNS
        return victories(fallen, self.board.holders, time_is_up, self.rules, self.assumption_marks)

    def waiting_for(self) -> tuple[str, ...]:
        if self.task and self.task.kind == "ruling":
            return tuple(side for side in SIDES if side not in self.task.finished)
        if self.task:
            return (self.task.side,)
        return tuple(side for side in SIDES if side not in self.plots) if self.plotting else ()

    def fault(self, side: str, kind: str) -> str | None:
        """Why this action could not be carried out now, if it could not."""
        if lacks_wakyo(side, kind, self.board.holders, self.rules):
            return "no-wakyo"
        return None if kind == "card" else self.obstacle(side, kind.removeprefix("card-"))

    def obstacle(self, side: str, task: str) -> str | None:
        if task == "march":
            return None if self.marchers(side) else "no-force"
        if task == "recruit":
            return (
                "no-recruits" if not self.pools[side] else None if self.recruiting_boxes(side) else "no-box"
            )
        return None if self.targets(side, task) else "no-target"

    def marchers(self, side: str) -> dict[str, Force]:
        """The stacks from which a force may march."""
        if self.task and self.task.kind == "march" and self.task.side == side and self.task.box:
            return {self.task.box: self.task.force}
        return {
            box: stack
            for box, stack in self.board.stacks.items()
            if stack[0].side == side and (self.rules["force"] == "any" or is_led(stack))
        }

    def recruiting_boxes(self, side: str) -> list[str]:
        return [box for box in self.scenario.recruiting if self.board.holders[box] == side]

    def targets(self, side: str, effect: str) -> list[tuple[str, Piece]]:
        rank = effect.removeprefix("remove-")
        return [(box, it) for box, it in self.board.pieces() if it.side != side and it.rank == rank]

    def retreat_boxes(self, task: Task) -> list[str]:
        """Where the beaten force may go."""
        assert task.box
        assert task.origin
        free = [
            box for box in self.scenario.neighbours[task.box] if self.board.occupier(box) != ENEMY[task.side]
        ]
        if self.rules["retreat"] == "any":
            return free
        return [task.origin] if task.side == task.attacker else [box for box in free if box != task.origin]

    def may_pass(self) -> bool:
        task = self.task
        if not task or task.kind in ("retreat", "tie", "ruling", "go-on"):
            return False
        declined = task.kind == "march" and bool(task.box or self.rules["passing"] == "may")
        return declined or bool(self.obstacle(task.side, task.kind))  # a ruling can leave nothing to do

    def legal(self, seat: str) -> list[dict[str, Any]]:
        """Card orders and splits of a force are too many to list, so only a sample of each is given."""
        if seat not in self.waiting_for():
            return []
        passing = [{"type": "pass"}] if self.may_pass() else []
        return [{**action, "side": seat} for action in (*self._choices(seat), *passing)]

    def _choices(self, seat: str) -> Iterator[dict[str, Any]]:
        task = self.task
        if not task and seat == "ohama" and not self.assigned:
            turns = list(range(TURNS))
            yield from ({"type": "assign", "order": turns[cut:] + turns[:cut]} for cut in turns)
        elif not task:
            yield from ({"type": "plot", "chits": list(plot)} for plot in PLOTS[self.rules["chits"]])
        elif task.kind == "march":
            for box, stack in self.marchers(seat).items():
                for force, to in product(self.detachments(stack), self.scenario.neighbours[box]):
                    yield {"type": "march", "from": box, "to": to, "pieces": [piece.id for piece in force]}
        elif task.kind == "recruit":
            yield from (
                {"type": "recruit", "box": box} for box in self.recruiting_boxes(seat) if self.pools[seat]
            )
        elif task.kind == "retreat":
            yield from ({"type": "retreat", "box": box} for box in self.retreat_boxes(task))
        elif task.kind == "tie":
            yield from ({"type": "tie", "loser": side} for side in (seat, ENEMY[seat]))
        elif task.kind in ("ruling", "go-on"):
            yield {"type": "done"}
        else:
            yield from ({"type": "remove", "piece": piece.id} for _, piece in self.targets(seat, task.kind))

    def detachments(self, stack: Force) -> list[Force]:
        """The whole stack; one leader alone; and all but one leader, or but one unit."""
        leaders = [piece for piece in stack if piece.rank != "unit"]
        singles = leaders + [piece for piece in stack if piece.rank == "unit"][-1:]
        forces = [
            stack,
            *((one,) for one in singles),
            *(tuple(p for p in stack if p != one) for one in singles),
        ]
        return [
            force
            for force in dict.fromkeys(forces)
            if force and (self.rules["force"] == "any" or is_led(force))
        ]


def rules_in_force(of_the_scenario: Mapping[str, str], settled: Mapping[str, str | None]) -> dict[str, str]:
    return {
        key: settled.get(key) or of_the_scenario.get(key) or next(iter(setting.choices))
        for key, setting in SETTINGS.items()
    }
