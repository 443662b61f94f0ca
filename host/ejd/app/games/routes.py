"""The Games tab's routes. They name no game: each comes from ejd.games.registry."""

from typing import Any

from ejd.app.app import App
from ejd.app.games import map_routes
from ejd.app.games.consent import steps_to_undo
from ejd.app.games.current_game import VIEW
from ejd.app.games.seats import NOT_FROM_A_SEAT
from ejd.app.games.staleness import still_applies
from ejd.app.requests import CANCEL_THE_FIGHT, File, Values, caller_of, required
from ejd.app.route import Revision, Route
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.games.engine.event import Event
from ejd.games.engine.game import Game
from ejd.games.engine.game_chart import link_chart
from ejd.games.engine.record import NOTHING_TO_UNDO
from ejd.games.engine.refereed import Refereed
from ejd.games.engine.secret import Secret
from ejd.games.engine.storage import (
    StoredGame,
    outlines,
    start_game,
    stored_game,
    stored_games,
)
from ejd.games.registry import GAMES, game_called
from ejd.logbook import Logbook

_ANOTHER_GAME_IS_OPEN = msg(
    "Another game is open. Yours will appear here when it is resumed on the screen that began it."
)


def list_games(app: App, values: Values) -> Values:
    with Logbook(app.logbook.path) as logbook:
        if seat := app.seats.of_caller(caller_of(values)):
            return {"known": [], "kept": outlines(logbook, only=seat.game), "count": 1}
        newest = required(values, "newest", int) if "newest" in values else None
        return {
            "known": [{"game": name, "title": game.title} for name, game in GAMES.items()],
            "kept": outlines(logbook, newest)[::-1],
            "count": len(stored_games(logbook)),
        }


def begin(app: App, values: Values) -> None:
    game = game_called(values.get("game"))
    _check_that_nothing_waits(app, values)
    _choose_chart_for(app, game)
    settings = map_routes.opening(app, game, values) if issubclass(game, Refereed) else None
    with app.logbook.transaction():
        stored = start_game(app.logbook, game, app.current_chart.chart, settings)
        if stored.read().game.chart_name():
            link_chart(app.logbook, stored, app.current_chart.file)
    if values.get("seats") and issubclass(game, Secret) and not values.get("computer"):
        app.seats.issue(stored.id, game.sides)
    app.current_game.open(stored, caller_of(values).screen)


def resume(app: App, values: Values) -> None:
    stored, shown = stored_game(app.logbook, required(values, "number", int)), app.current_game.stored
    _check_that_it_is_the_seats(app, stored, values)
    if app.seats.of_caller(caller_of(values)):
        if not shown or shown.id != stored.id:
            raise EjdError(_ANOTHER_GAME_IS_OPEN)
        return
    if shown and shown.id == stored.id:
        stored = shown
    else:
        _check_that_nothing_waits(app, values)
    app.current_game.chart_of(stored)  # A game that cannot be read is not opened.
    app.current_game.open(stored, caller_of(values).screen)


def add_event(app: App, values: Values) -> None:
    stored, event = game_named(app, values), _players_event(values)
    if "by" in event:
        event = stored.read().game.counted(Event(event))
    app.slips.check(stored, event, caller_of(values), app.clock())
    if not app.consent.authorize(stored, event, caller_of(values)):
        app.combat.refresh()
        return
    request = app.consent.open_request(stored)
    if event.get("type") == "undo":
        app.current_game.check_that_the_light_has_stopped()
        if not (steps := steps_to_undo(stored.read())):
            raise EjdError(NOTHING_TO_UNDO)
        for _ in steps[1:]:
            stored.add(event, app.current_game.chart_of(stored))
    app.current_game.take_step(stored, event, caller_of(values).screen)
    if request and not app.consent.open_request(stored):
        app.notices.toast(msg("The game has moved on, so the request to the other player is cancelled."))
    app.slips.note(stored, event, caller_of(values), app.clock())


def move_together(app: App, values: Values) -> None:
    stored = game_named(app, values)
    app.current_game.check_that_the_light_has_stopped()
    events = stored.read().game.together(Event(_players_event(values)))
    with app.logbook.transaction():
        for event in events:
            stored.add(event)
            if stored.read().position.result():
                break
    app.combat.refresh()


def preview(app: App, values: Values) -> Values:
    """What an event would put in the record."""
    record = game_named(app, values).read()
    if isinstance(record.game, Secret):
        raise EjdError(msg("A move cannot be previewed in a game with secrets."))
    _, lines = record.position.after(Event(_players_event(values)))
    return {"lines": list(map(vars, lines))}


def declare(app: App, values: Values) -> None:
    stored, before = game_named(app, values), app.current_game.declared()
    app.current_game.check_that_the_light_has_stopped()
    if values.get("declared") is not None:
        app.current_game.declare(stored, required(values, "declared", dict))
    elif before is not None:
        app.combat.withdraw()
    if before is not None and before != app.current_game.declared():
        changed = msg("The other screen has changed the waiting fight.")
        app.notices.toast(changed, except_screen=caller_of(values).screen)


def use_spare_roll(app: App, values: Values) -> None:
    """For players who pressed first, or who undid a fight that named the wrong unit."""
    stored = game_named(app, values)
    app.current_game.check_that_the_light_has_stopped()
    roll = app.current_game.spare_roll(stored)
    if roll is None or roll.id != required(values, "roll", int):
        raise EjdError(
            msg(
                "Only the newest roll can be used for a fight chosen afterwards, and only once. "
                "Press PUSH for a new roll."
            )
        )
    question, declared = app.current_game.question(stored, required(values, "declared", dict))
    verdict = question.read(roll.face) | {"view": VIEW, "afterwards": True}
    with app.logbook.transaction():
        app.logbook.append("verdict", verdict, roll=roll.id)
        stored.answer(declared, roll, verdict, app.current_game.chart_of(stored))
    app.combat.withdraw()
    app.combat.refresh()


def report(app: App, values: Values) -> File:
    with Logbook(app.logbook.path) as logbook:
        stored = stored_game(logbook, required(values, "number", int))
        _check_that_it_is_the_seats(app, stored, values)
        text = stored.report("ja" if values.get("language") == "ja" else "en")
        return File(f"game-{stored.number}.txt", "text/plain; charset=utf-8", text.encode(), inline=True)


def _choose_chart_for(app: App, game: type[Game]) -> None:
    """A new game starts from the user's chosen chart, never from the previous game's."""
    app.combat.borrow_chart(None)
    if game.chart and not game.fits(app.current_chart.chart):
        app.combat.choose_chart(game.chart)
    if game.chart and not game.fits(app.current_chart.chart):
        raise EjdError(
            msg(
                "The {chart} chart lacks rows that {title} needs. "
                "Choose the {needed} chart, with all the rows that it came with."
            ).fill(chart=app.current_chart.chart.name, title=game.title, needed=game.chart)
        )


def _check_that_it_is_the_seats(app: App, stored: StoredGame, values: Values) -> None:
    if (seat := app.seats.of_caller(caller_of(values))) and seat.game != stored.id:
        raise EjdError(NOT_FROM_A_SEAT)


def _check_that_nothing_waits(app: App, values: Values) -> None:
    caller = caller_of(values)
    app.current_game.check_that_the_light_has_stopped()
    if app.current_game.declared() is not None:
        caller.require_confirmation(
            msg("A fight is waiting in the open game. This would cancel it."), CANCEL_THE_FIGHT
        )


def game_named(app: App, values: Values) -> StoredGame:
    """The game that a request names."""
    stored = app.current_game.stored
    if stored is None or stored.number != required(values, "number", int):
        raise EjdError(msg("That game is not open, so nothing was recorded. Open it under Games."))
    _check_that_it_is_the_seats(app, stored, values)
    return stored


def _players_event(values: Values) -> dict[str, Any]:
    event = required(values, "event", dict)
    if event.get("type") == "roll":
        raise EjdError(msg("Only the device makes rolls. Declare the attack, then press PUSH."))
    return event


def adjust_opponent(app: App, values: Values) -> None:
    if "by_hand" in values:
        app.opponent.set_by_hand(game_named(app, values), required(values, "by_hand", bool))
    if "hurried" in values:
        app.opponent.set_hurried(required(values, "hurried", bool))


def watch_plain_game(app: App, values: Values) -> None:
    app.plain_keeper.watch(caller_of(values).screen, required(values, "watching", bool))


def _still_applies(app: App, values: Values, revision: object) -> bool:
    event = required(values, "event", dict) if "event" in values else {}
    return isinstance(revision, int) and still_applies(game_named(app, values).read(), revision, event)


_POSITION = Revision(
    lambda app, values: game_named(app, values).read().revision,
    msg("The game had just moved on, so nothing was recorded. Check the screen, then try again."),
    _still_applies,
)
_OPEN_GAME = Revision(
    lambda app, _: app.current_game.stored.number if app.current_game.stored else 0,
    msg("No game was started, because another had just been opened. Check the screen, then try again."),
)

routes = [
    Route("GET", "/api/games", list_games, slow=True, seats=True),
    Route("POST", "/api/games", begin, revision=_OPEN_GAME),
    Route("POST", "/api/games/{number}/resume", resume, seats=True),
    Route("POST", "/api/games/{number}/events", add_event, revision=_POSITION, seats=True),
    Route("POST", "/api/games/{number}/together", move_together, revision=_POSITION),
    Route("POST", "/api/games/{number}/preview", preview),
    Route("POST", "/api/games/{number}/declare", declare),
    Route("POST", "/api/games/{number}/use-roll", use_spare_roll, revision=_POSITION),
    Route("GET", "/api/games/{number}/report", report, slow=True, seats=True),
    Route("POST", "/api/opponent", adjust_opponent),
    Route("POST", "/api/keeper/watch", watch_plain_game),
    Route("POST", "/api/keeper/chart", lambda app, _: app.plain_keeper.use_game_chart()),
]
