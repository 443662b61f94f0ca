"""Reads a side's move, and says which rule forbids it if one does."""

from collections.abc import Callable
from typing import Any

from ejd.errors import EjdError
from ejd.rules.games.event import Event
from ejd.rules.games.ohama.combat import Outcome
from ejd.rules.games.ohama.laws import WITH_THE_CARD
from ejd.rules.games.ohama.terms import ACTIONS, ACTIONS_A_TURN, SIDES, TURNS
from ejd.rules.games.ohama_map.board import is_led
from ejd.rules.games.ohama_map.playing import Play
from ejd.rules.games.ohama_map.telling import GIVES_WAY, place
from ejd.rules.games.ohama_map.war import PLOTS, Task
from ejd.rules.games.words import Line
from ejd.words import Words

__all__ = ["HIGHEST_ID", "MOVES", "refusal"]

HIGHEST_ID = 999
_NOT_NOW = ("That is not {side}'s to do now.", "いまは{side}がそれを行う場面ではありません。")


def refusal(english: str, japanese: str, **values: object) -> EjdError:
    return EjdError(Words(english, japanese).fill(**values))


def _task(play: Play[Any], side: str, *kinds: str) -> Task:
    task: Task | None = play.war.task
    if not task or task.kind not in kinds or side not in play.war.waiting_for():
        raise refusal(*_NOT_NOW, side=SIDES[side])
    return task


def _aside(play: Play[Any], side: str, english: str, japanese: str) -> None:
    play.lines.append(Line(Words(english, japanese).fill(side=SIDES[side]), side, minor=True))


def _assign(play: Play[Any], side: str, event: Event) -> None:
    war = play.war
    if side != "ohama" or war.assigned:
        raise refusal(
            "Only Ohama assigns cards to turns, and only before the first.",
            "札をターンに割り当てるのは、開始前の大海人だけです。",
        )
    order = event.numbers("order", 0, TURNS - 1)
    if sorted(order) != list(range(TURNS)):
        raise refusal(
            "Give each of the nine cards one turn.", "9枚の札を1枚ずつ各ターンに割り当ててください。"
        )
    play.change(assigned=True, hands={**war.hands, side: tuple(war.hands[side][dealt] for dealt in order)})
    _aside(play, side, "{side} has assigned his cards", "{side}が札を割り当てました")


def _plot(play: Play[Any], side: str, event: Event) -> None:
    war = play.war
    if not war.plotting or side in war.plots:
        raise refusal(*_NOT_NOW, side=SIDES[side])
    if side == "ohama" and not war.assigned:
        raise refusal("Assign the cards to turns first.", "先に札をターンに割り当ててください。")
    chits = event.whole("chits") if "chits" in event else None
    kinds = tuple(chits) if isinstance(chits, list) else ()
    if len(kinds) != ACTIONS_A_TURN or not all(isinstance(kind, str) and kind in ACTIONS for kind in kinds):
        raise refusal("A plot is three actions, in order.", "計画には3つの手番を順に並べてください。")
    if sum(kind in WITH_THE_CARD for kind in kinds) > 1:
        raise refusal(
            "There is one card a turn, so only one action may use it.",
            "札は1ターンに1枚です。札を使う手番は1つまでです。",
        )
    if kinds not in PLOTS[war.laws["chits"]]:
        raise refusal(
            "Plot one March, one Recruit and the card.", "行軍・増援・札を1つずつ計画してください。"
        )
    play.change(plots={**war.plots, side: kinds})
    _aside(play, side, "{side} has plotted", "{side}が計画を伏せました")
    if len(play.war.plots) == len(SIDES):
        play.begin_turn()


def _unplot(play: Play[Any], side: str, _: Event) -> None:
    if not play.war.plotting or side not in play.war.plots:
        raise refusal(
            "A plot can be changed only until the other side has plotted.",
            "計画を変更できるのは、相手が計画を伏せるまでです。",
        )
    play.change(plots={})
    _aside(play, side, "{side} is plotting again", "{side}が計画を立て直しています")


def _march(play: Play[Any], side: str, event: Event) -> None:
    war, task = play.war, _task(play, side, "march")
    origin, box = event.choice("from", war.scenario.boxes), event.choice("to", war.scenario.boxes)
    wanted = set(event.numbers("pieces", 0, HIGHEST_ID))
    force = tuple(
        piece for piece in war.board.stacks.get(origin, ()) if piece.id in wanted and piece.side == side
    )
    names = {"side": SIDES[side], "origin": place(war, origin), "box": place(war, box)}
    if len(force) != len(wanted):
        raise refusal(
            "{side} has no such force at {origin}.", "{origin}に{side}のその軍勢はいません。", **names
        )
    if task.box and not wanted <= {piece.id for piece in task.force}:
        raise refusal(
            "Only the force that has just marched may go on.", "さらに進めるのは、いま行軍した軍勢だけです。"
        )
    if war.laws["force"] == "led" and not is_led(force):
        raise refusal("A force needs a leader to march.", "行軍には指揮官が必要です。")
    if box not in war.scenario.neighbours[origin]:
        raise refusal(
            "A march goes to an adjacent box, and no road joins {origin} to {box}.",
            "行軍は隣のマスまでです。{origin}と{box}を結ぶ道はありません。",
            **names,
        )
    play.march(origin, box, force)


def _recruit(play: Play[Any], side: str, event: Event) -> None:
    war, task = play.war, _task(play, side, "recruit")
    box = event.choice("box", war.scenario.boxes)
    if box not in war.musters(side) or not war.pools[side]:
        raise refusal(
            "Recruits come to a recruiting box that {side} holds, and {box} is not one.",
            "増援は{side}が支配する増援マスに置きます。{box}には置けません。",
            side=SIDES[side],
            box=place(war, box),
        )
    play.change(task=None)
    play.recruit(side, box, task.amount)


def _retreat(play: Play[Any], side: str, event: Event) -> None:
    war, task = play.war, _task(play, side, "retreat")
    box = event.choice("box", war.scenario.boxes)
    if box not in war.refuges(task):
        raise refusal(
            "The force cannot retreat to {box}: it goes one box, and not towards the enemy.",
            "{box}へは退却できません。退却は1マスで、敵のいる方へは行けません。",
            box=place(war, box),
        )
    play.retreat(task, box)


def _tie(play: Play[Any], side: str, event: Event) -> None:
    task, loser = _task(play, side, "tie"), event.choice("loser", SIDES)
    play.tell(GIVES_WAY, loser, ("overruled",))
    play.decide(task, Outcome(loser))


def _remove(play: Play[Any], side: str, event: Event) -> None:
    task, wanted = _task(play, side, "remove-commander", "remove-unit"), event.number("piece", 0, HIGHEST_ID)
    found = [(box, piece) for box, piece in play.war.targets(side, task.kind) if piece.id == wanted]
    if not found:
        raise refusal("This card cannot remove that piece.", "この札では、その駒は除去できません。")
    [(box, piece)] = found
    play.change(task=None)
    play.remove(box, (piece,))
    if task.amount > 1:
        play.ask(task._replace(amount=task.amount - 1))


def _pass(play: Play[Any], side: str, _: Event) -> None:
    task = _task(play, side, "march", "recruit", "remove-commander", "remove-unit")
    if not play.war.may_pass():
        raise refusal("This action must be carried out.", "この手番は見送れません。")
    play.change(task=None)
    if task.box:
        _aside(play, side, "{side} halts", "{side}：停止")
    else:
        play.tell(Words("{side} stands fast", "{side}：動かず"), side, play.war.resting_on("passing"))


def _done(play: Play[Any], side: str, _: Event) -> None:
    task = _task(play, side, "ruling", "go-on")
    waits = task.kind == "ruling" and not task.finished
    play.change(task=task._replace(finished=(side,)) if waits else None)
    _aside(play, side, "{side} is ready to go on", "{side}：続行の準備完了")


MOVES: dict[str, Callable[[Play[Any], str, Event], None]] = {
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
