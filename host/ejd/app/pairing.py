"""What the players have tapped on the panel: up to two bars and arrows, or a table."""

from typing import Any

from ejd.errors import EjdError
from ejd.rules.chart import SIDES, Chart
from ejd.rules.questions import Question, Verdict, attack, lookup

# left and right: {"unit": key, "damaged": bool}; arrows: a side; table: a key. Each may be None.
Pairing = dict[str, Any]

NOTHING: Pairing = {"left": None, "right": None, "arrows": None, "table": None}


def checked(chart: Chart, taps: object) -> Pairing:
    """A page's taps as a pairing of this chart, with keys in place of any names."""
    if not isinstance(taps, dict) or taps.keys() - NOTHING.keys():
        raise EjdError(f"A pairing is an object with any of: {', '.join(NOTHING)}.")
    pairing = NOTHING | taps
    if pairing["table"] is not None:
        return NOTHING | {"table": chart.table(str(pairing["table"])).key}
    if pairing["arrows"] not in (None, *SIDES):
        raise EjdError('"arrows" is the side that shoots: "left" or "right", or null for a melee.')
    for side in SIDES:
        if (tap := pairing[side]) is None:
            continue
        if not isinstance(tap, dict) or not isinstance(tap.get("damaged", False), bool):
            raise EjdError(f'"{side}" must look like {{"unit": "heike", "damaged": false}}.')
        unit = chart.unit(str(tap.get("unit")))
        if unit.side != side:
            raise EjdError(f"{unit.name} is on the {unit.side} of the chart. Choose a unit of the {side}.")
        pairing[side] = {"unit": unit.key, "damaged": tap.get("damaged", False)}
    return pairing


def question_of(chart: Chart, pairing: Pairing) -> Question | None:
    """None while the pairing is incomplete."""
    if pairing["table"] is not None:
        return lookup(chart, pairing["table"])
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
    else:
        units, damaged = verdict["units"], verdict["damaged"]
        taps = {side: {"unit": units[side]["key"], "damaged": side in damaged} for side in SIDES}
        taps["arrows"] = verdict["arrows"]
    try:
        return checked(chart, taps)
    except EjdError:
        return None
