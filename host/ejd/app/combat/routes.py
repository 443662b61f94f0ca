"""The Combat screen's routes: taps, rolls and the virtual buttons."""

from ejd.app.app import App
from ejd.app.combat import history
from ejd.app.combat.pairing import NOTHING, checked, counted, question_of
from ejd.app.devices import LIGHT_RUNS
from ejd.app.requests import CANCEL_THE_FIGHT, Caller, Values, caller_of, required
from ejd.app.route import Revision, Route
from ejd.charts.model import SIDES, Side
from ejd.core.errors import EjdError
from ejd.core.messages import msg


def tap(app: App, values: Values) -> None:
    _select(app, caller_of(values), values)


def count_piece(app: App, values: Values) -> None:
    """The page sends only the piece, so quick taps on any screen all add up."""
    strength, removes = required(values, "strength", int), bool(values.get("remove"))
    strengths = counted(app.combat.open_pairing, _side(values), strength, removes)
    _select(app, caller_of(values), NOTHING | {"contest": required(values, "contest", str)} | strengths)


def _select(app: App, caller: Caller, changes: Values) -> None:
    declaration = app.combat.declaration
    replaces_a_games_fight = declaration is not None and declaration.view is not None
    if replaces_a_games_fight:
        caller.require_confirmation(
            msg("A game's fight is waiting for the next press. This would cancel it."), CANCEL_THE_FIGHT
        )
    app.combat.tap(changes)
    if replaces_a_games_fight:
        cancelled = msg("A tap on the Combat screen has cancelled the waiting fight.")
        app.notices.toast(cancelled, except_screen=caller.screen)


def push(app: App, values: Values) -> None:
    app.devices.push(_side(values), required(values, "down", bool))


def enter(app: App, values: Values) -> Values:
    if app.devices.rolling:
        raise EjdError(LIGHT_RUNS)
    side = None if values.get("side") is None else _side(values)
    return {"id": app.combat.enter(required(values, "face", int), side).id}


def judge(app: App, values: Values) -> Values:
    question = question_of(app.current_chart.chart, checked(app.current_chart.chart, values.get("pairing")))
    return {"verdict": history.with_words(question.read(required(values, "face", int))) if question else None}


def rolls(app: App, values: Values) -> Values:
    before, through = (required(values, key, int) if key in values else None for key in ("before", "through"))
    return history.newest(app.logbook, before, through=through, chart=app.current_chart.chart)


def pair_afterwards(app: App, values: Values) -> Values:
    return app.combat.pair_afterwards(required(values, "roll", int), values.get("pairing"))


def take_back(app: App, values: Values) -> None:
    app.combat.take_back(required(values, "roll", int))


def _side(values: Values) -> Side:
    for side in SIDES:
        if side == values.get("side"):
            return side
    raise EjdError(msg('"side" is "left" or "right".'))


_LAST_ROLL = Revision(
    lambda app, _: next((roll.id for roll in app.logbook.newest_rolls(1)), 0),
    msg("This roll was not entered, because another had just arrived. Check the last roll, then try again."),
)

routes = [
    Route("POST", "/api/pairing", tap),
    Route("POST", "/api/pairing/count", count_piece),
    Route("POST", "/api/judge", judge),
    Route("GET", "/api/rolls", rolls),
    Route("POST", "/api/rolls/{roll}/pairing", pair_afterwards),
    Route("POST", "/api/rolls", enter, revision=_LAST_ROLL),
    Route("POST", "/api/rolls/{roll}/take-back", take_back),
    Route("POST", "/api/push", push),
    Route("POST", "/api/device/virtual", lambda app, _: app.devices.go_virtual()),
    Route("POST", "/api/notices/clear", lambda app, _: app.notices.clear()),
]
