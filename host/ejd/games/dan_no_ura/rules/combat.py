"""A fight between two units, for the keeper and the map alike. The chart's bars decide it."""

from collections.abc import Collection, Mapping

from ejd.charts.model import Chart, Side, Unit
from ejd.charts.questions import Attack, Verdict
from ejd.charts.verdict_text import told_apart
from ejd.core.messages import Words
from ejd.games.dan_no_ura.rules import messages
from ejd.games.dan_no_ura.rules.sequence import ENEMY, SIDES
from ejd.games.engine.log import Line, Mark

__all__ = ["ON_CHART", "attack", "effects", "log_line"]

ON_CHART: dict[str, Side] = {"heike": "left", "genji": "right"}


def attack(chart: Chart, units: Mapping[str, Unit], damaged: Collection[str], shooter: str | None) -> Attack:
    """With no `shooter` it is a melee."""
    hurt = frozenset(ON_CHART[side] for side in damaged)
    return Attack(chart, units["heike"], units["genji"], hurt, ON_CHART[shooter] if shooter else None)


def effects(verdict: Verdict) -> dict[str, str]:
    return {side: verdict[ON_CHART[side]] for side in SIDES}


def log_line(
    acting: str, fighters: Mapping[str, tuple[Words, bool]], verdict: Verdict, afterwards: bool
) -> Line:
    """`fighters` has each side's unit: its name, and whether it was damaged."""
    names = told_apart(verdict, {ON_CHART[side]: fighters[side][0] for side in SIDES})
    attacker, target = (
        messages.named(names[ON_CHART[side]], fighters[side][1]) for side in (acting, ENEMY[acting])
    )
    unharmed = [side for side, effect in effects(verdict).items() if effect == "unharmed"]
    marks: list[Mark] = ["assumed"] if verdict["assumed"] else []
    if afterwards:
        marks.append("afterwards")
    words = messages.fight(attacker, target, names, verdict)
    return Line(words, unharmed[0] if len(unharmed) == 1 else None, tuple(marks), verdict["face"])
