"""The war in words. Every line is public: none may rest on a secret."""

from collections.abc import Iterator

from ejd.rules.games.ohama.terms import ACTIONS, FAULTS, SIDES
from ejd.rules.games.ohama_map.board import Force, total
from ejd.rules.games.ohama_map.settings import SETTINGS
from ejd.rules.games.ohama_map.war import War
from ejd.rules.games.words import Line
from ejd.words import Words, counted, listed

__all__ = [
    "GIVES_WAY",
    "OBSTACLES",
    "closing",
    "force_in_words",
    "held",
    "place",
    "rule",
    "sum_in_words",
    "thwarted",
]

OBSTACLES = {
    "no-wakyo": FAULTS["no-wakyo"],
    "no-force": Words("but has no force that can march", "行軍できる軍勢がない"),
    "no-box": Words("but holds no recruiting box", "増援マスを支配していない"),
    "no-recruits": Words("but has no recruits left", "増援の駒が残っていない"),
    "no-target": Words("but the enemy has no such piece", "除去できる敵の駒がない"),
}
_PLOTTED = {
    "march": Words("{side} plotted a march", "{side}：行軍できず"),
    "recruit": Words("{side} plotted to recruit", "{side}：増援できず"),
    "card": Words("{side} plotted the card", "{side}：札を使えず"),
    "card-march": Words("{side} plotted to give up the card and march", "{side}：札を捨てての行軍はできず"),
    "card-recruit": Words(
        "{side} plotted to give up the card and recruit", "{side}：札を捨てての増援はできず"
    ),
}
GIVES_WAY = Words("Equal totals: {side} gives way", "戦力が同じ：{side}が退く")
_LABELLED = Words("{topic}: {choice}", "{topic}：{choice}")
_BUT = Words("{words}, {fault}", "{words}（{fault}）")


def place(war: War, box: str) -> Words:
    return war.scenario.boxes[box].name


def force_in_words(war: War, force: Force) -> Words:
    """Such as "Ohama, Oyori, 3 units"."""
    names = [war.scenario.leaders[piece.id].name for piece in force if piece.rank != "unit"]
    units = len(force) - len(names)
    return listed(names + ([counted(units, "unit", "units", "部隊")] if units else []))


def sum_in_words(force: Force) -> str:
    parts = "+".join(str(piece.strength) for piece in force)
    return f"{total(force)} ({parts})" if len(force) > 1 else parts


def thwarted(side: str, what: Words | str, fault: str) -> Words:
    """`what` is the kind of a chit, or words of its own."""
    words = what if isinstance(what, Words) else _PLOTTED[what].fill(side=SIDES[side])
    return _BUT.fill(words=words, fault=OBSTACLES[fault])


def held(war: War, box: str) -> Line:
    if not (holder := war.board.holders[box]):
        return Line(Words("Nobody holds {box}", "{box}は空白").fill(box=place(war, box)))
    return Line(
        Words("{side} holds {box}", "{side}が{box}を支配").fill(side=SIDES[holder], box=place(war, box)),
        holder,
    )


def rule(war: War, key: str) -> Line:
    topic, choices = SETTINGS[key]
    return Line(_LABELLED.fill(topic=topic, choice=choices[war.laws[key]]), marks=war.resting_on(key))


def closing(war: War) -> Iterator[Line]:
    """The end of a report. It tells all that `war` holds, so give it a view until the game is over."""
    for box, stack in war.board.stacks.items():
        known = all(piece.strength is not None for piece in stack)
        words = Words("{side} at {box}: {force}", "{box}の{side}軍：{force}")
        if known:
            words = Words("{side} at {box}: {force}, strength {sum}", "{box}の{side}軍：{force}、戦力 {sum}")
        side, force = stack[0].side, force_in_words(war, stack)
        yield Line(
            words.fill(side=SIDES[side], box=place(war, box), force=force, sum=sum_in_words(stack)), side
        )
    yield from (held(war, city) for city in ("wakyo", "ootsu"))
    for side, hand in war.hands.items():
        if cards := _cards(war, hand):
            words = Words("{side}'s cards, by turn: {cards}", "{side}の札（ターン順）：{cards}")
            yield Line(words.fill(side=SIDES[side], cards=cards), side)
    if cards := _cards(war, war.put_away):
        yield Line(Words("Put away unseen: {cards}", "使われなかった札：{cards}").fill(cards=cards))
    for side, plot in war.plots.items():
        if told := [ACTIONS[kind].fill(side=SIDES[side]) for kind in plot if kind]:
            yield Line(
                Words("Plotted, and not reached: {plot}", "未実行の計画：{plot}").fill(plot=listed(told)),
                side,
            )
    yield from (rule(war, key) for key in SETTINGS)


def _cards(war: War, cards: tuple[int | None, ...]) -> Words | None:
    names = [war.scenario.cards[card].name for card in cards if card is not None]
    return listed(names) if names else None
