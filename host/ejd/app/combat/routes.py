"""The Table tab's routes: taps, rolls and the virtual buttons."""

from ejd.app.app import Table
from ejd.app.combat import history
from ejd.app.combat.pairing import checked, intention_of, question_of
from ejd.app.devices import LIGHT_RUNS
from ejd.app.requests import AreYouSureError, Route, Values, caller_of, required
from ejd.charts.model import SIDES, Side
from ejd.core.errors import EjdError
from ejd.core.messages import msg

__all__ = ["enter", "judge", "pair_afterwards", "push", "rolls", "routes", "take_back", "tap"]


def tap(table: Table, values: Values) -> None:
    caller, declaration = caller_of(values), table.declaration
    overtakes = declaration is not None and declaration.view is not None
    if overtakes and caller.screen and not caller.confirmed:
        raise AreYouSureError(msg("A game's fight is waiting for the next press. This would cancel it."))
    table.tap(values)
    if overtakes:
        cancelled = msg("A tap on the Table tab has cancelled the waiting fight.")
        table.mention(cancelled, but_to=caller.screen)


def push(table: Table, values: Values) -> None:
    table.devices.push(_side(values), required(values, "down", bool))


def enter(table: Table, values: Values) -> Values:
    if table.devices.rolling:
        raise EjdError(LIGHT_RUNS)
    side = None if values.get("side") is None else _side(values)
    return {"id": table.enter(required(values, "face", int), side).id}


def judge(table: Table, values: Values) -> Values:
    question = question_of(table.chart, checked(table.chart, values.get("pairing")))
    return {"verdict": history.with_words(question.read(required(values, "face", int))) if question else None}


def rolls(table: Table, values: Values) -> Values:
    before, through = (required(values, key, int) if key in values else None for key in ("before", "through"))
    return history.newest(table.logbook, before, through=through, chart=table.chart)


def pair_afterwards(table: Table, values: Values) -> Values:
    return table.pair_afterwards(required(values, "roll", int), values.get("pairing"))


def take_back(table: Table, values: Values) -> None:
    table.take_back(required(values, "roll", int))


def _side(values: Values) -> Side:
    for side in SIDES:
        if side == values.get("side"):
            return side
    raise EjdError(msg('"side" is "left" or "right".'))


routes = [
    Route("POST", "/api/pairing", tap, once=intention_of),
    Route("POST", "/api/judge", judge),
    Route("GET", "/api/rolls", rolls),
    Route("POST", "/api/rolls/{roll}/pairing", pair_afterwards),
    Route("POST", "/api/rolls", enter, once=lambda _: "a roll"),
    Route("POST", "/api/rolls/{roll}/take-back", take_back, once=lambda _: "the last roll"),
    Route("POST", "/api/push", push),
    Route("POST", "/api/device/virtual", lambda table, _: table.devices.go_virtual()),
    Route("POST", "/api/notices/clear", lambda table, _: table.clear_notices()),
]
