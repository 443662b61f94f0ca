"""What the players do to the board themselves: to carry out a card's text, or to overrule the referee."""

from collections.abc import Callable
from typing import Any

from ejd.core.messages import msg
from ejd.games.engine.event import Event
from ejd.games.engine.log import Mark
from ejd.games.ohama.map.board import Force, turned_up
from ejd.games.ohama.map.messages import force_in_words, place, sum_in_words
from ejd.games.ohama.map.moves import HIGHEST_ID, refusal
from ejd.games.ohama.map.resolution import Resolution
from ejd.games.ohama.rules.terms import ENEMY, SIDES

__all__ = ["carry_out"]

_RULED: tuple[Mark, ...] = ("overruled",)


def carry_out(play: Resolution[Any], event: Event) -> None:
    if play.war.task and play.war.task.force:
        raise refusal(msg("Finish this march or combat first."))
    _RULINGS[event.choice("do", _RULINGS)](play, event.choice("box", play.war.scenario.boxes), event)


def _chosen(play: Resolution[Any], box: str, event: Event) -> Force:
    wanted = set(event.numbers("pieces", 0, HIGHEST_ID))
    force = tuple(piece for piece in play.war.board.stacks.get(box, ()) if piece.id in wanted)
    if len(force) != len(wanted):
        raise refusal(msg("Those pieces are not at {box}."), box=place(play.war, box))
    return force


def _check_free(play: Resolution[Any], box: str, side: str) -> None:
    if play.war.board.occupier(box) == ENEMY[side]:
        raise refusal(
            msg("The enemy is at {box}. Move or remove those pieces first."), box=place(play.war, box)
        )


def _move(play: Resolution[Any], box: str, event: Event) -> None:
    war, force = play.war, _chosen(play, box, event)
    to = event.choice("to", war.scenario.boxes)
    _check_free(play, to, force[0].side)
    play.change(board=war.board.removing(box, force, war.rules).adding(to, force))
    words = msg("{side} moves from {origin} to {box}: {force}")
    play.log(
        words,
        force[0].side,
        _RULED,
        origin=place(war, box),
        box=place(war, to),
        force=force_in_words(war, force),
    )


def _remove(play: Resolution[Any], box: str, event: Event) -> None:
    play.remove(box, _chosen(play, box, event), _RULED)


def _turn_up(play: Resolution[Any], box: str, event: Event) -> None:
    war, force = play.war, turned_up(_chosen(play, box, event))
    play.change(
        board=war.board.removing(box, force, war.rules).adding(box, force), disclosures=war.disclosures + 1
    )
    words = msg("{side} shows {sum} at {box}")
    play.log(words, force[0].side, _RULED, sum=sum_in_words(force), box=place(war, box))


def _recruit(play: Resolution[Any], box: str, event: Event) -> None:
    side = event.choice("for", SIDES)
    _check_free(play, box, side)
    if not play.war.pools[side]:
        raise refusal(msg("{side} has no recruits left."), side=SIDES[side])
    play.recruit(side, box, 1, _RULED)


def _hold(play: Resolution[Any], box: str, event: Event) -> None:
    war, holder = play.war, event.choice("for", [*SIDES, None])
    if war.board.occupier(box) or holder == war.board.holders[box]:
        raise refusal(msg("You can change who holds a box only while it is empty."))
    play.change(board=war.board._replace(holders={**war.board.holders, box: holder}))
    play.log_holder(box, _RULED)


def _bring_back(play: Resolution[Any], box: str, event: Event) -> None:
    war, wanted = play.war, set(event.numbers("pieces", 0, HIGHEST_ID))
    force = tuple(piece for piece in war.lost if piece.id in wanted)
    if len(force) != 1:
        raise refusal(msg("Choose one piece that was eliminated."))
    _check_free(play, box, force[0].side)
    play.change(board=war.board.adding(box, force), lost=tuple(it for it in war.lost if it.id not in wanted))
    words = msg("{side} regains {force} at {box}")
    play.log(words, force[0].side, _RULED, force=force_in_words(war, force), box=place(war, box))


_RULINGS: dict[str, Callable[[Resolution[Any], str, Event], None]] = {
    "move": _move,
    "remove": _remove,
    "turn-up": _turn_up,
    "recruit": _recruit,
    "hold": _hold,
    "bring-back": _bring_back,
}
