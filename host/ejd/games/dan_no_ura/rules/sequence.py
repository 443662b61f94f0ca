"""Turns, phases and the tide."""

from typing import Any, NamedTuple

from ejd.core.messages import Words, msg
from ejd.games.engine.event import Event
from ejd.games.engine.game import SlipWarning
from ejd.games.engine.log import Line, jump
from ejd.games.engine.position import LONGEST_NAME

SIDES = {"heike": msg("the Heike"), "genji": msg("the Genji")}
FORCES = {"heike": msg("Heike"), "genji": msg("Genji")}
ENEMY = {"heike": "genji", "genji": "heike"}
PHASES = {
    "move": msg("movement"),
    "arrows": msg("arrows"),
    "melee": msg("melee"),
}
TIDES = {1: "heike", 2: "heike", 3: None, 4: "genji", 5: "genji"}  # whom each turn's tide favours
ALLOWANCES = {"healthy": 12, "damaged": 8}


class Moment(NamedTuple):
    turn: int
    side: str | None = None
    phase: str | None = None


SET_UP = Moment(0)
END = Moment(len(TIDES) + 1)
MOMENTS = (SET_UP, *(Moment(turn, side, phase) for turn in TIDES for side in SIDES for phase in PHASES), END)


def hex_costs(turn: int) -> dict[str, int]:
    return {"with": 1, "across": 2, "against": 3} if TIDES[turn] else {"slack": 2}


def in_sequence(now: Moment, then: Moment) -> bool:
    """A side may pass up the rest of its phases, but going back, or past the other side, is a ruling."""
    later = MOMENTS[MOMENTS.index(now) + 1 :]
    handover = next((moment for moment in later if moment[:2] != now[:2]), None)
    return then in later and (then[:2] == now[:2] or then == handover)


def after_phase(now: Moment, event: Event, earliest: Moment = SET_UP) -> tuple[Moment, Line]:
    """The moment that a "phase" event leads to."""
    then = Moment(event.number("turn", earliest.turn, END.turn))
    if then.turn in TIDES:
        then = Moment(then.turn, event.choice("side", SIDES), event.choice("phase", PHASES))
    if in_sequence(now, then):
        return then, Line(in_words(then), then.side, minor=True)
    return then, jump(in_words(now), in_words(then))


def warning_before_leaving(now: Moment, event: Event) -> SlipWarning | None:
    """For a side that has moved nothing: what to ask if this event ends its move phase."""
    if now.phase != "move" or event.text("type", LONGEST_NAME) != "phase":
        return None
    then, _ = after_phase(now, event)
    if not in_sequence(now, then):
        return None
    return SlipWarning(
        msg("No ship has moved yet. End the move phase anyway?"),
        msg("End the move phase", context="confirming"),
    )


def stage(moment: Moment) -> Words:
    if moment == SET_UP:
        return msg("Set-up")
    if moment == END:
        return msg("After the last turn")
    favoured = TIDES[moment.turn]
    if not favoured:
        return msg("Turn {turn}, slack tide").fill(turn=moment.turn)
    words = msg("Turn {turn}, tide with {side}")
    return words.fill(turn=moment.turn, side=SIDES[favoured])


def in_words(moment: Moment) -> Words:
    if not (moment.side and moment.phase):
        return stage(moment)
    words = msg("Turn {turn}: {side} {phase}")
    return words.fill(turn=moment.turn, side=FORCES[moment.side], phase=PHASES[moment.phase])


def describe(moment: Moment) -> dict[str, Any]:
    return {
        **moment._asdict(),
        "next": None if moment == END else MOMENTS[MOMENTS.index(moment) + 1]._asdict(),
        "tides": list(TIDES.values()),
        "costs": hex_costs(moment.turn) if moment.side else None,
        "allowances": ALLOWANCES,
        "moments": [{**one._asdict(), "words": in_words(one)} for one in MOMENTS],
    }
