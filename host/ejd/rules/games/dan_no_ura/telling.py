"""The battle's events in words."""

from collections.abc import Mapping, Sequence

from ejd.rules.chart import RULE_WORDS
from ejd.rules.games.dan_no_ura.fleets import SIZES, Count, Group
from ejd.rules.games.dan_no_ura.sequence import FORCES, SET_UP, stage
from ejd.rules.games.words import Line, Words, listed
from ejd.rules.questions import Verdict
from ejd.words import counted

DEEDS = {
    "moved": Words("moved", "移動済み"),
    "shot": Words("shot", "射撃済み"),
    "fought": Words("fought", "攻撃済み"),
}
STATES = {
    "healthy": Words("healthy", "無傷"),
    "damaged": Words("damaged", "損傷"),
    "eliminated": Words("eliminated", "除去"),
}
SETTINGS_CHANGED = Line(Words("Settings changed", "設定を変更"), minor=True)
_AFLOAT = Words("{side}: {afloat} of {size} afloat", "{side}：{size} 隻中 {afloat} 隻が健在")
_THROUGH = Words("Genji ships over the western line", "西の線を越えた源氏の船")
_HURT = Words("{name} (damaged)", "{name}（損傷）")
# The words that the page needs as well.
LABELS = {
    **FORCES,
    **STATES,
    **DEEDS,
    **{
        f"{rule}.{choice}": words for rule, choices in RULE_WORDS.items() for choice, words in choices.items()
    },
    "afloat": _AFLOAT,
    "through": _THROUGH,
    "hurt": _HURT,
    "setUp": stage(SET_UP),
}


def named(name: Words, damaged: bool) -> Words:
    return _HURT.fill(name=name) if damaged else name


def unit(group: Group, damaged: bool) -> Words:
    return named(group.name, damaged)


def fight(attacker: Words, target: Words, names: Mapping[str, Words], verdict: Verdict) -> Words:
    """`names` are those of the left and the right unit."""
    harmed = [
        Words("{name} {state}", "{name}は{state}").fill(name=name, state=STATES[verdict[side]])
        for side, name in names.items()
        if verdict[side] != "unharmed"
    ]
    if verdict["arrows"]:
        words = Words("{attacker} shoots at {target}: {outcome}", "{attacker}が{target}を射る：{outcome}")
        nothing = Words("a miss", "外れ")
    else:
        words = Words("{attacker} attacks {target}: {outcome}", "{attacker}が{target}を攻撃：{outcome}")
        nothing = Words("a draw", "引き分け") if verdict["under"] else Words("no effect", "効果なし")
    return words.fill(attacker=attacker, target=target, outcome=listed(harmed or [nothing]))


def condition(group: Group, count: Count) -> Words:
    parts = [
        STATES[state]
        if group.size == 1
        else Words("{n} {state}", "{state} {n}").fill(n=n, state=STATES[state])
        for state, n in count._asdict().items()
        if n
    ]
    return Words("{name}: {parts}", "{name}：{parts}").fill(name=group.name, parts=listed(parts))


def score(points: Mapping[str, int | None]) -> Words:
    heike, genji = points["heike"], points["genji"]
    first = Words("? points", "? 点") if heike is None else counted(heike, "point", "points", " 点")
    words = Words("Heike {heike}, Genji {genji}", "平家 {heike}、源氏 {genji} 点")
    return words.fill(heike=first, genji="?" if genji is None else f"{genji:,}")


def ships_through(count: int) -> Words:
    return Words("{what}: {count}", "{what}：{count} 隻").fill(what=_THROUGH, count=count)


def summary(
    groups: Sequence[tuple[Group, Count]], through: int, points: Mapping[str, int | None]
) -> list[Line]:
    lines = []
    for side, size in SIZES.items():
        fleet = [(group, count) for group, count in groups if group.side == side]
        afloat = sum(count.healthy + count.damaged for _, count in fleet)
        lines.append(_AFLOAT.fill(side=FORCES[side], afloat=afloat, size=size))
        lines += (condition(group, count) for group, count in fleet)
    return [Line(words) for words in (*lines, ships_through(through), score(points))]
