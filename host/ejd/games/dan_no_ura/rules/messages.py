"""The battle's events in words."""

from collections.abc import Mapping, Sequence

from ejd.charts.model import RULE_WORDS, Side
from ejd.charts.questions import Verdict
from ejd.core.messages import Plural, Words, listed, msg
from ejd.games.dan_no_ura.rules.fleets import SIZES, Count, Group
from ejd.games.dan_no_ura.rules.sequence import FORCES, SET_UP, stage
from ejd.games.engine.log import Line

DEEDS = {
    "moved": msg("moved"),
    "shot": msg("shot"),
    "fought": msg("fought"),
}
STATES = {
    "healthy": msg("healthy"),
    "damaged": msg("damaged"),
    "eliminated": msg("eliminated"),
}
SETTINGS_CHANGED = Line(msg("Settings changed"), minor=True)
_AFLOAT = msg("{side}: {afloat} of {size} afloat")
_HARM = {"damaged": msg("{name} damaged"), "eliminated": msg("{name} eliminated")}
_THROUGH = msg("Genji ships over the western line")
_HURT = msg("{name} (damaged)")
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


def fight(attacker: Words, target: Words, names: Mapping[Side, Words], verdict: Verdict) -> Words:
    """`names` are those of the left and the right unit."""
    harmed = [
        _HARM[verdict[side]].fill(name=name) for side, name in names.items() if verdict[side] != "unharmed"
    ]
    if verdict["arrows"]:
        words = msg("{attacker} shoots at {target}: {outcome}")
        nothing = msg("a miss")
    else:
        words = msg("{attacker} attacks {target}: {outcome}")
        nothing = msg("a draw") if verdict["under"] else msg("no effect")
    return words.fill(attacker=attacker, target=target, outcome=listed(harmed or [nothing]))


def condition(group: Group, count: Count) -> Words:
    parts = [
        STATES[state] if group.size == 1 else msg("{n} {state}").fill(n=n, state=STATES[state])
        for state, n in count._asdict().items()
        if n
    ]
    return msg("{name}: {parts}").fill(name=group.name, parts=listed(parts))


def score(points: Mapping[str, int | None]) -> Words:
    heike, genji = points["heike"], points["genji"]
    first = (
        msg("? points")
        if heike is None
        else Plural("{count} point", "{count} points", context="Dan-no-ura").of(heike)
    )
    words = msg("Heike {heike}, Genji {genji}")
    return words.fill(heike=first, genji="?" if genji is None else f"{genji:,}")


def ships_through(count: int) -> Words:
    return msg("{what}: {count}").fill(what=_THROUGH, count=count)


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
