"""Reads a side's move, and says which rule forbids it if one does."""

from collections.abc import Callable
from typing import Any

from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.games.engine.event import Event
from ejd.games.engine.log import Line
from ejd.games.ohama.map.board import is_led
from ejd.games.ohama.map.messages import GIVES_WAY, place
from ejd.games.ohama.map.resolution import Resolution
from ejd.games.ohama.map.war import PLOTS, Task
from ejd.games.ohama.rules.card_and_victory import WITH_THE_CARD
from ejd.games.ohama.rules.combat import Outcome
from ejd.games.ohama.rules.terms import ACTIONS, ACTIONS_A_TURN, SIDES, TURNS

__all__ = ["HIGHEST_ID", "MOVES", "refusal"]

HIGHEST_ID = 999
_NOT_NOW = msg("{side} cannot do that now.")


def refusal(words: Words, **values: object) -> EjdError:
    return EjdError(words.fill(**values))


def _task(play: Resolution[Any], side: str, *kinds: str) -> Task:
    task: Task | None = play.war.task
    if not task or task.kind not in kinds or side not in play.war.waiting_for():
        raise refusal(_NOT_NOW, side=SIDES[side])
    return task


def _log_minor(play: Resolution[Any], side: str, words: Words) -> None:
    play.lines.append(Line(words.fill(side=SIDES[side]), side, minor=True))


def _assign(play: Resolution[Any], side: str, event: Event) -> None:
    war = play.war
    if side != "ohama" or war.assigned:
        raise refusal(msg("Only Ohama assigns cards to turns, and only before turn 1."))
    order = event.numbers("order", 0, TURNS - 1)
    if sorted(order) != list(range(TURNS)):
        raise refusal(msg("Assign each of the nine cards to a different turn."))
    play.change(assigned=True, hands={**war.hands, side: tuple(war.hands[side][dealt] for dealt in order)})
    _log_minor(play, side, msg("{side} has assigned his cards"))


def _plot(play: Resolution[Any], side: str, event: Event) -> None:
    war = play.war
    if not war.plotting or side in war.plots:
        raise refusal(_NOT_NOW, side=SIDES[side])
    if side == "ohama" and not war.assigned:
        raise refusal(msg("Assign the cards to turns first."))
    chits = event.whole("chits") if "chits" in event else None
    kinds = tuple(chits) if isinstance(chits, list) else ()
    if len(kinds) != ACTIONS_A_TURN or not all(isinstance(kind, str) and kind in ACTIONS for kind in kinds):
        raise refusal(msg("A plot needs three actions, in order."))
    if sum(kind in WITH_THE_CARD for kind in kinds) > 1:
        raise refusal(msg("There is one card a turn, so only one action may use it."))
    if kinds not in PLOTS[war.rules["chits"]]:
        raise refusal(msg("Plot one March, one Recruit and the card."))
    play.change(plots={**war.plots, side: kinds})
    _log_minor(play, side, msg("{side} has plotted"))
    if len(play.war.plots) == len(SIDES):
        play.begin_turn()


def _unplot(play: Resolution[Any], side: str, _: Event) -> None:
    if not play.war.plotting or side not in play.war.plots:
        raise refusal(msg("A plot can be changed only until the other side has plotted."))
    play.change(plots={})
    _log_minor(play, side, msg("{side} is plotting again"))


def _march(play: Resolution[Any], side: str, event: Event) -> None:
    war, task = play.war, _task(play, side, "march")
    origin, box = event.choice("from", war.scenario.boxes), event.choice("to", war.scenario.boxes)
    wanted = set(event.numbers("pieces", 0, HIGHEST_ID))
    force = tuple(
        piece for piece in war.board.stacks.get(origin, ()) if piece.id in wanted and piece.side == side
    )
    names = {"side": SIDES[side], "origin": place(war, origin), "box": place(war, box)}
    if len(force) != len(wanted):
        raise refusal(msg("{side} has no such force at {origin}."), **names)
    if task.box and not wanted <= {piece.id for piece in task.force}:
        raise refusal(msg("Only the force that has just marched may march further."))
    if war.rules["force"] == "led" and not is_led(force):
        raise refusal(msg("A force needs a leader to march."))
    if box not in war.scenario.neighbours[origin]:
        raise refusal(msg("A march goes to an adjacent box, and no road joins {origin} to {box}."), **names)
    play.march(origin, box, force)


def _recruit(play: Resolution[Any], side: str, event: Event) -> None:
    war, task = play.war, _task(play, side, "recruit")
    box = event.choice("box", war.scenario.boxes)
    if box not in war.recruiting_boxes(side) or not war.pools[side]:
        raise refusal(
            msg("Recruits must be placed in a recruiting box that {side} holds, and {box} is not one."),
            side=SIDES[side],
            box=place(war, box),
        )
    play.change(task=None)
    play.recruit(side, box, task.amount)


def _retreat(play: Resolution[Any], side: str, event: Event) -> None:
    war, task = play.war, _task(play, side, "retreat")
    box = event.choice("box", war.scenario.boxes)
    if box not in war.retreat_boxes(task):
        raise refusal(
            msg("The force cannot retreat to {box}. Choose an adjacent box, away from the enemy."),
            box=place(war, box),
        )
    play.retreat(task, box)


def _tie(play: Resolution[Any], side: str, event: Event) -> None:
    task, loser = _task(play, side, "tie"), event.choice("loser", SIDES)
    play.log(GIVES_WAY, loser, ("overruled",))
    play.decide(task, Outcome(loser))


def _remove(play: Resolution[Any], side: str, event: Event) -> None:
    task, wanted = _task(play, side, "remove-commander", "remove-unit"), event.number("piece", 0, HIGHEST_ID)
    found = [(box, piece) for box, piece in play.war.targets(side, task.kind) if piece.id == wanted]
    if not found:
        raise refusal(msg("This card cannot remove that piece."))
    [(box, piece)] = found
    play.change(task=None)
    play.remove(box, (piece,))
    if task.amount > 1:
        play.ask(task._replace(amount=task.amount - 1))


def _pass(play: Resolution[Any], side: str, _: Event) -> None:
    task = _task(play, side, "march", "recruit", "remove-commander", "remove-unit")
    if not play.war.may_pass():
        raise refusal(msg("This action must be carried out."))
    play.change(task=None)
    if task.box:
        _log_minor(play, side, msg("{side} halts"))
    else:
        play.log(msg("{side} does not march"), side, play.war.assumption_marks("passing"))


def _done(play: Resolution[Any], side: str, _: Event) -> None:
    task = _task(play, side, "ruling", "go-on")
    waits = task.kind == "ruling" and not task.finished
    play.change(task=task._replace(finished=(side,)) if waits else None)
    _log_minor(play, side, msg("{side} is ready to go on"))


MOVES: dict[str, Callable[[Resolution[Any], str, Event], None]] = {
    "assign": _assign,
    "plot": _plot,
    "unplot": _unplot,
    "march": _march,
    "recruit": _recruit,
    "retreat": _retreat,
    "tie": _tie,
    "remove": _remove,
    "pass": _pass,
    "done": _done,
}
