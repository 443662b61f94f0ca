"""What the players have tapped on the panel: up to two bars and arrows, a table, or a contest's strengths."""

from typing import Any

from ejd.charts.contest import MAX_STRENGTH, fight
from ejd.charts.model import SIDES, Chart, Side
from ejd.charts.questions import Question, Verdict, attack, lookup
from ejd.core.errors import EjdError
from ejd.core.messages import msg

__all__ = [
    "NOTHING",
    "Pairing",
    "checked",
    "counted",
    "is_begun",
    "pairing_of",
    "question_of",
    "without_strengths",
]

# left and right: {"unit": key, "damaged": bool}; arrows: a side; table: a key. Each may be None.
# A contest adds contest: a key; and left_strengths and right_strengths: the numbers to add up.
Pairing = dict[str, Any]

NOTHING: Pairing = {"left": None, "right": None, "arrows": None, "table": None}
_STRENGTHS: dict[Side, str] = {side: f"{side}_strengths" for side in SIDES}
_KEYS = (*NOTHING, "contest", *_STRENGTHS.values())
_MOST_STRENGTHS = 40  # the pieces in a box

_NOT_A_PAIRING = msg("A fight is an object with any of: {keys}.")
_NOT_ARROWS = msg('"arrows" is the side that shoots: "left" or "right", or null for a melee.')
_NOT_A_BAR = msg('"{side}" must look like {{"unit": "heike", "damaged": false}}.')
_OTHER_SIDE = msg("{unit} is on the {its} of the chart. Choose a unit from the {side}.")
_NOT_STRENGTHS = msg(
    "A side can have up to {count} pieces, with whole-number strengths that add up to {most} at "
    "most. Clear it and start again."
)
_HANDS = {"left": msg("left"), "right": msg("right")}


def checked(chart: Chart, taps: object) -> Pairing:
    """A page's taps as a pairing of this chart, with keys in place of any names."""
    if not isinstance(taps, dict) or taps.keys() - _KEYS:
        raise EjdError(_NOT_A_PAIRING.fill(keys=", ".join(_KEYS)))
    pairing = {key: taps.get(key) for key in NOTHING}
    if pairing["table"] is not None:
        return NOTHING | {"table": chart.table(str(pairing["table"])).key}
    if pairing == NOTHING and taps.get("contest") is not None:
        contest = chart.contest(str(taps["contest"])).key
        return (
            NOTHING | {"contest": contest} | {key: _strengths(taps.get(key)) for key in _STRENGTHS.values()}
        )
    if pairing["arrows"] not in (None, *SIDES):
        raise EjdError(_NOT_ARROWS)
    for side in SIDES:
        if (tap := pairing[side]) is None:
            continue
        if not isinstance(tap, dict) or not isinstance(tap.get("damaged", False), bool):
            raise EjdError(_NOT_A_BAR.fill(side=side))
        unit = chart.unit(str(tap.get("unit")))
        if unit.side != side:
            raise EjdError(_OTHER_SIDE.fill(unit=unit.called, its=_HANDS[unit.side], side=_HANDS[side]))
        pairing[side] = {"unit": unit.key, "damaged": tap.get("damaged", False)}
    return pairing


def is_begun(pairing: Pairing) -> bool:
    """Whether a unit, a table or a strength is selected. Arrows or a contest alone does not count."""
    return any(pairing.get(key) for key in ("left", "right", "table", *_STRENGTHS.values()))


def without_strengths(pairing: Pairing) -> Pairing:
    return pairing | {key: [] for key in _STRENGTHS.values() if key in pairing}


def question_of(chart: Chart, pairing: Pairing) -> Question | None:
    """None while the pairing is incomplete."""
    if pairing["table"] is not None:
        return lookup(chart, pairing["table"])
    if pairing.get("contest") is not None:
        left, right = (pairing[key] for key in _STRENGTHS.values())
        # A river's -1 may be tapped before the piece that stands in it.
        is_complete = left and right and min(sum(left), sum(right)) >= 0
        return fight(chart, sum(left), sum(right), pairing["contest"]) if is_complete else None
    if not (pairing["left"] and pairing["right"]):
        return None
    damaged = [side for side in SIDES if pairing[side]["damaged"]]
    return attack(chart, pairing["left"]["unit"], pairing["right"]["unit"], damaged, pairing["arrows"])


def pairing_of(chart: Chart, verdict: Verdict) -> Pairing | None:
    """The taps that ask a verdict's question again; None if this chart cannot."""
    if verdict["chart"] != chart.name:
        return None
    if verdict["question"] == "table":
        taps = {"table": verdict["table"]["key"]}
    elif verdict["question"] == "contest":
        taps = {key: [verdict["strengths"][side]] for side, key in _STRENGTHS.items()}
        taps["contest"] = verdict["contest"]["key"]
    else:
        units, damaged = verdict["units"], verdict["damaged"]
        taps = {side: {"unit": units[side]["key"], "damaged": side in damaged} for side in SIDES}
        taps["arrows"] = verdict["arrows"]
    try:
        return checked(chart, taps)
    except EjdError:
        return None


def counted(pairing: Pairing, side: Side, strength: int, removes: bool) -> Pairing:
    """The taps that count one more piece for a side, or take the last such piece out again."""
    strengths = list(pairing.get(_STRENGTHS[side], []))
    if not removes:
        strengths.append(strength)
    elif strength in strengths:
        del strengths[max(index for index, each in enumerate(strengths) if each == strength)]
    else:
        raise EjdError(msg("That piece has already been taken out of the total."))
    return {key: pairing.get(key, []) for key in _STRENGTHS.values()} | {_STRENGTHS[side]: strengths}


def _strengths(tapped: object) -> list[int]:
    numbers = [] if tapped is None else tapped
    if (
        not isinstance(numbers, list)
        or len(numbers) > _MOST_STRENGTHS
        or any(type(number) is not int or abs(number) > MAX_STRENGTH for number in numbers)
        or sum(numbers) > MAX_STRENGTH
    ):
        raise EjdError(_NOT_STRENGTHS.fill(count=_MOST_STRENGTHS, most=MAX_STRENGTH))
    return numbers
