"""The game's log lines. Both sides see them all, so none may depend on a secret."""

from collections.abc import Iterator
from dataclasses import replace

from ejd.core.messages import Plural, Words, listed, msg
from ejd.games.engine.log import Line
from ejd.games.ohama.map.board import Force, total
from ejd.games.ohama.map.settings import SETTINGS
from ejd.games.ohama.map.war import War
from ejd.games.ohama.rules.terms import ACTIONS, FAULTS, SIDES

__all__ = [
    "GIVES_WAY",
    "OBSTACLES",
    "closing",
    "failed_action",
    "force_in_words",
    "held",
    "place",
    "rule",
    "sum_in_words",
]

OBSTACLES = {
    "no-wakyo": FAULTS["no-wakyo"],
    "no-force": msg("but has no force that can march"),
    "no-box": msg("but holds no recruiting box"),
    "no-recruits": msg("but has no recruits left"),
    "no-target": msg("but the enemy has no such piece"),
}
_PLOTTED = {
    "march": msg("{side} plotted a march"),
    "recruit": msg("{side} plotted to recruit"),
    "card": msg("{side} plotted the card"),
    "card-march": msg("{side} plotted to give up the card and march"),
    "card-recruit": msg("{side} plotted to give up the card and recruit"),
}
# During these tasks a force is in no box's stack.
_OFF_THE_BOARD = {
    "retreat": msg("{force}, yet to retreat"),
    "tie": msg("{force}, attacking in an undecided battle"),
}
GIVES_WAY = msg("Equal totals: {side} retreats")
_LABELLED = msg("{topic}: {choice}")
_BUT = msg("{words}, {fault}")


def place(war: War, box: str) -> Words:
    return war.scenario.boxes[box].name


def force_in_words(war: War, force: Force) -> Words:
    """Such as "Ohama, Oyori, 3 units"."""
    names = [war.scenario.leaders[piece.id].name for piece in force if piece.rank != "unit"]
    units = len(force) - len(names)
    return listed(names + ([Plural("{count} unit", "{count} units").of(units)] if units else []))


def sum_in_words(force: Force) -> str:
    parts = "+".join(str(piece.strength) for piece in force)
    return f"{total(force)} ({parts})" if len(force) > 1 else parts


def failed_action(side: str, what: Words | str, fault: str) -> Words:
    """`what` is the kind of a chit, or words of its own."""
    words = what if isinstance(what, Words) else _PLOTTED[what].fill(side=SIDES[side])
    return _BUT.fill(words=words, fault=OBSTACLES[fault])


def held(war: War, box: str) -> Line:
    if not (holder := war.board.holders[box]):
        return Line(msg("Nobody holds {box}").fill(box=place(war, box)))
    return Line(msg("{side} holds {box}").fill(side=SIDES[holder], box=place(war, box)), holder)


def rule(war: War, key: str) -> Line:
    topic, choices = SETTINGS[key]
    return Line(_LABELLED.fill(topic=topic, choice=choices[war.rules[key]]), marks=war.assumption_marks(key))


def closing(war: War) -> Iterator[Line]:
    """The end of a report. It shows everything in `war`, so pass a view until the game is over."""
    for box, stack in war.board.stacks.items():
        yield _whereabouts(war, box, stack)
    if (task := war.task) and task.box and task.kind in _OFF_THE_BOARD:
        line = _whereabouts(war, task.box, task.force)
        yield replace(line, words=_OFF_THE_BOARD[task.kind].fill(force=line.words))
    yield from (held(war, city) for city in ("wakyo", "ootsu"))
    for side, hand in war.hands.items():
        if cards := _cards(war, hand):
            words = msg("{side}'s cards, by turn: {cards}")
            yield Line(words.fill(side=SIDES[side], cards=cards), side)
    if cards := _cards(war, war.put_away):
        yield Line(msg("Put away unseen: {cards}").fill(cards=cards))
    for side, plot in war.plots.items():
        if actions := [ACTIONS[kind].fill(side=SIDES[side]) for kind in plot if kind]:
            yield Line(msg("Plotted, but not carried out: {plot}").fill(plot=listed(actions)), side)
    yield from (rule(war, key) for key in SETTINGS)


def _whereabouts(war: War, box: str, force: Force) -> Line:
    words = msg("{side} at {box}: {force}")
    if all(piece.strength is not None for piece in force):
        words = msg("{side} at {box}: {force}, strength {sum}")
    side, pieces = force[0].side, force_in_words(war, force)
    return Line(
        words.fill(side=SIDES[side], box=place(war, box), force=pieces, sum=sum_in_words(force)), side
    )


def _cards(war: War, cards: tuple[int | None, ...]) -> Words | None:
    names = [war.scenario.cards[card].name for card in cards if card is not None]
    return listed(names) if names else None
