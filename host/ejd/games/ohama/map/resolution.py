"""Resolves one step: a player's choice, then everything automatic, up to the next choice."""

from dataclasses import replace
from typing import Any, Generic, TypeVar

from ejd.core.messages import Plural, Words, msg
from ejd.games.engine.log import Line, Mark
from ejd.games.ohama.map.board import Force, Piece, casualties, total, turned_up
from ejd.games.ohama.map.messages import failed_action, force_in_words, held, place, sum_in_words
from ejd.games.ohama.map.war import Chit, Fight, Task, War
from ejd.games.ohama.rules.combat import Outcome, resolve
from ejd.games.ohama.rules.terms import ACTIONS, ACTIONS_A_TURN, CITIES, ENEMY, SIDES

__all__ = ["Resolution"]

State = TypeVar("State", bound=War)

_MARCHES = msg("{side} marches from {origin} to {box}: {force}")
_RECRUITS = msg("{side} recruits {units} at {box}")
_PLAYS = msg("{side} plays “{card}”")
_FIGHT = msg("Battle of {box}: {attacker} {attack} against {defender} {defence}")
_LOSES = msg("{side} loses {force} at {box}")
_RETREATS = msg("{side} retreats from {origin} to {box}")
_TRAPPED = msg("{side} has nowhere to retreat to")


class Resolution(Generic[State]):
    """A step being resolved. Its methods assume that their arguments are legal."""

    def __init__(self, war: State) -> None:
        self.war = war
        self.lines: list[Line] = []
        self._endings = {ending.key for ending in war.endings()}
        self._cities = {city: war.board.holders[city] for city in CITIES}

    def change(self, **changes: Any) -> None:
        self.war = replace(self.war, **changes)

    def log(
        self, words: Words, side: str | None = None, marks: tuple[Mark, ...] = (), **values: object
    ) -> None:
        self.lines.append(Line(words.fill(side=side and SIDES[side], **values), side, marks))

    def log_holder(self, box: str, marks: tuple[Mark, ...] = ()) -> None:
        if box in self._cities:
            self._cities[box] = self.war.board.holders[box]
        self.lines.append(replace(held(self.war, box), marks=marks))

    def finish(self) -> tuple[State, list[Line]]:
        """Reveal chits until one needs a choice, the turn is over, or the game is."""
        self._log_cities()
        while not self.war.task and self.war.queue:
            if any(ending.key not in self._endings for ending in self.war.endings()):
                self.change(task=Task("go-on", self.war.queue[0]))  # in case the players play on
            else:
                self._reveal()
                self._log_cities()
        if self.war.between_turns and any(not plot for plot in self.war.plots.values()):
            self.change(plots={}, extra_moves={})
        return self.war, self.lines

    def begin_turn(self) -> None:
        first = self.war.rules["first"]
        queue = (first, ENEMY[first]) * ACTIONS_A_TURN
        if self.war.rules["order"] == "together":
            queue = queue[0::2] + queue[1::2]
        self.change(turn=self.war.turn + 1, queue=queue, trail=(), fight=None)

    def march(self, origin: str, box: str, force: Force) -> None:
        war, side = self.war, force[0].side
        further = war.task.amount - 1 if war.task else 0
        self.log(
            _MARCHES, side, origin=place(war, origin), box=place(war, box), force=force_in_words(war, force)
        )
        board, trail = war.board.removing(origin, force, war.rules), (*war.trail, (side, origin, box))
        if board.occupier(box) == ENEMY[side]:
            self.change(board=board, trail=trail)
            self._fight(Task("tie", side, 1, box, turned_up(force), origin, side))
        else:
            onward = Task("march", side, further, box, force) if further else None
            self.change(board=board.adding(box, force), trail=trail, task=onward)

    def recruit(self, side: str, box: str, amount: int, marks: tuple[Mark, ...] = ()) -> None:
        war = self.war
        pool, left = war.pools[side], sum(map(len, war.pools.values()))
        first = len(war.scenario.leaders) + sum(map(len, war.scenario.mix.values())) - left
        units = tuple(
            Piece(first + n, side, "unit", strength, False) for n, strength in enumerate(pool[:amount])
        )
        self.change(board=war.board.adding(box, units), pools={**war.pools, side: pool[amount:]})
        self.log(
            _RECRUITS,
            side,
            marks,
            units=Plural("{count} unit", "{count} units").of(len(units)),
            box=place(war, box),
        )

    def remove(self, box: str, force: Force, marks: tuple[Mark, ...] = ()) -> None:
        self.change(board=self.war.board.removing(box, force, self.war.rules))
        self._lose(box, force, marks)
        self._mark_prince_loss(force, marks)

    def retreat(self, task: Task, box: str) -> None:
        assert task.box
        war = self.war
        trail = (*war.trail, (task.side, task.box, box))
        self.change(board=war.board.adding(box, task.force), task=None, trail=trail)
        self.log(_RETREATS, task.side, origin=place(war, task.box), box=place(war, box))

    def decide(self, attack: Task, outcome: Outcome) -> None:
        """The attackers are off the board, in `attack`, and the defenders are in their box."""
        assert attack.box
        assert attack.origin
        assert outcome.loser
        war, box, loser = self.war, attack.box, outcome.loser
        forces = {attack.side: attack.force, ENEMY[attack.side]: war.board.stacks[box]}
        lost = casualties(forces[loser], outcome.losses, war.rules)
        left = tuple(piece for piece in forces[loser] if piece not in lost)
        retreat_task = attack._replace(kind="retreat", side=loser, force=left)
        retreat_boxes = war.retreat_boxes(retreat_task) if left else []
        cornered = bool(left) and not retreat_boxes
        holds_out = cornered and war.rules["trapped"] == "stays"
        if loser != attack.side:
            board = war.board.removing(box, lost if holds_out else forces[loser], war.rules)
            self.change(board=board if holds_out else board.adding(box, attack.force))
        self._lose(
            box, lost, war.assumption_marks("leaders") if any(it.rank != "unit" for it in lost) else ()
        )
        self._mark_prince_loss(lost, war.assumption_marks("leaders", outcome.setting))
        if cornered:
            self.log(_TRAPPED, loser, war.assumption_marks("trapped"))
        if holds_out:
            self.retreat(attack, attack.origin)
        elif cornered:
            self._lose(box, left)
            self._mark_prince_loss(left, war.assumption_marks("trapped", outcome.setting))
            lost += left
        self.change(
            task=retreat_task if retreat_boxes else None, fight=Fight(box, attack.side, forces, loser, lost)
        )
        if len(retreat_boxes) == 1:
            self.retreat(retreat_task, retreat_boxes[0])

    def ask(self, task: Task) -> None:
        """Set a task, or do it if there is only one way."""
        war = self.war
        if task.kind == "recruit" and len(boxes := war.recruiting_boxes(task.side)) == 1:
            self.recruit(task.side, boxes[0], task.amount)
        elif (
            task.kind.startswith("remove-")
            and len(targets := war.targets(task.side, task.kind)) <= task.amount
        ):
            for box, piece in targets:
                self.remove(box, (piece,))
        else:
            self.change(task=task)

    def _reveal(self) -> None:
        war, side = self.war, self.war.queue[0]
        kind, *later = war.plots[side]
        assert kind
        fault = war.fault(side, kind)
        card = war.hands[side][war.turn - 1] if kind == "card" and not fault else None
        self.change(
            queue=war.queue[1:],
            plots={**war.plots, side: tuple(later)},
            chits=(*war.chits, Chit(war.turn, side, kind, fault, card)),
            disclosures=war.disclosures + 1,
        )
        if fault:
            marks = war.assumption_marks("giving-up") if fault == "no-wakyo" and kind != "card" else ()
            self.lines.append(Line(failed_action(side, kind, fault), side, marks))
        elif card is not None:
            self._play(side, card)
        else:
            if kind.startswith("card-"):
                self.log(ACTIONS[kind], side)
            marching = kind.endswith("march")
            self.ask(
                Task("march", side, 1 + war.extra_moves.get(side, 0)) if marching else Task("recruit", side)
            )

    def _play(self, side: str, number: int) -> None:
        card = self.war.scenario.cards[number]
        played = _PLAYS.fill(side=SIDES[side], card=card.name)
        task = "recruit" if card.effect == "reinforcements" else card.effect
        if task not in ("extra-movement", "ruling") and (fault := self.war.obstacle(side, task)):
            self.lines.append(Line(failed_action(side, played, fault), side))
            return
        self.log(msg("{played}: {text}"), side, played=played, text=card.explained())
        if task == "extra-movement":
            self.change(extra_moves={**self.war.extra_moves, side: card.amount})
        else:
            self.ask(Task(task, side, card.amount))

    def _fight(self, attack: Task) -> None:
        assert attack.box
        war, box, attacker, defender = self.war, attack.box, attack.side, ENEMY[attack.side]
        forces = {attacker: attack.force, defender: turned_up(war.board.stacks[box])}
        board = war.board._replace(stacks={**war.board.stacks, box: forces[defender]})
        self.change(
            board=board, task=attack, fight=Fight(box, attacker, forces), disclosures=war.disclosures + 1
        )
        outcome = resolve({side: total(force) for side, force in forces.items()}, attacker, war.rules)
        self.log(
            _FIGHT,
            outcome.loser and ENEMY[outcome.loser],
            war.assumption_marks(outcome.setting),
            box=place(war, box),
            attacker=SIDES[attacker],
            defender=SIDES[defender],
            attack=sum_in_words(forces[attacker]),
            defence=sum_in_words(forces[defender]),
        )
        if outcome.loser:
            self.decide(attack, outcome)

    def _lose(self, box: str, force: Force, marks: tuple[Mark, ...] = ()) -> None:
        if force:
            self.change(lost=(*self.war.lost, *force))
            self.log(
                _LOSES, force[0].side, marks, force=force_in_words(self.war, force), box=place(self.war, box)
            )

    def _mark_prince_loss(self, lost: Force, marks: tuple[Mark, ...]) -> None:
        """The victory that follows from a prince's loss carries these marks."""
        if princes := {piece.side: marks for piece in lost if piece.rank == "prince"}:
            self.change(prince_marks={**self.war.prince_marks, **princes})

    def _log_cities(self) -> None:
        for city, holder in self._cities.items():
            if self.war.board.holders[city] != holder:
                self.log_holder(city)
