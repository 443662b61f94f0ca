"""The routes of a game with secrets: one screen or two, a look behind the cover, and answering a request."""

from ejd.app.app import App
from ejd.app.games.routes import game_named
from ejd.app.requests import Values, caller_of, required
from ejd.app.route import Route
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.games.engine.event import Event
from ejd.games.engine.position import LONGEST_NAME
from ejd.games.engine.secret import Secret, holds_secrets, seen_by
from ejd.games.engine.storage import StoredGame, stored_games

_NOT_WAITING = msg("That request has already been answered or cancelled.")


def open_seats(app: App, values: Values) -> None:
    """Make a link for each seat; or with `side`, a new one for that seat."""
    stored, game = _between_people(app, values)
    seats = app.seats
    if "side" in values and seats.of_game(stored.id):
        side = Event(values).choice("side", game.sides)
        if holds_secrets(stored.read()):
            stored.add_notice("new-link", side)
            app.notice_toasts.announce()  # before the old link stops getting events
        seats.issue(stored.id, [side])
    elif not seats.of_game(stored.id):
        seats.issue(stored.id, game.sides)
    app.combat.refresh()


def close_seats(app: App, values: Values) -> None:
    """Go to one screen. Once a player has sat down, and until the game is over, both seats must agree."""
    stored, _ = _between_people(app, values)
    seats, record = app.seats.of_game(stored.id).values(), stored.read()
    if not seats:
        return
    begun = record.revision > 0 or any(seat.taken for seat in seats)
    if begun and holds_secrets(record):
        app.consent.ask_for_one_screen(stored)
    else:
        _go_to_one_screen(app, stored)
    app.combat.refresh()


def take_seat(app: App, values: Values) -> None:
    """Note that a link was opened. A second browser is announced, since others may have seen the link."""
    token, seat = caller_of(values).seat, app.seats.of_caller(caller_of(values))
    browser = Event(values).text("browser", LONGEST_NAME) if "browser" in values else ""
    if not token or not seat or browser in seat.browsers:
        return
    stored = next(stored for stored in stored_games(app.logbook) if stored.id == seat.game)
    if seat.browsers and stored.holds_players_secrets():
        stored.add_notice("other-browser", seat.side)
    app.seats.take(token, browser)
    app.combat.refresh()


def look(app: App, values: Values) -> Values:
    """On one screen, what the player who has lifted the cover may see."""
    stored, game = _between_people(app, values)
    if app.seats.of_game(stored.id):
        raise EjdError(msg("Each side's secrets are on its own screen."))
    side = Event(values).choice("side", game.sides)
    return {"revision": stored.read().revision, "state": seen_by(stored.read(), side).describe()}


def answer_request(app: App, values: Values) -> None:
    """A request is carried out once both seats agree. Either may refuse, and its sender may withdraw it."""
    stored, seat = game_named(app, values), app.seats.of_caller(caller_of(values))
    asked, agrees = app.consent.open_request(stored), required(values, "agree", bool)
    side, sides = seat.side if seat else None, stored.read().game.sides
    if not asked or (not side and asked["side"]):
        raise EjdError(_NOT_WAITING)
    if not agrees:
        app.consent.drop_request()
        if side and side != asked["side"]:
            refused = msg("{side} does not agree.")
            app.notices.toast(refused.fill(side=sides[side]), except_screen=caller_of(values).screen)
        app.combat.refresh()
        return
    if not side or side in asked["agreed"] or values.get("to") != asked["words"]:
        raise EjdError(_NOT_WAITING)
    agreed = [*asked["agreed"], side]
    if len(agreed) < len(sides):
        app.state.save("request", asked | {"agreed": agreed})
    elif asked["event"]:
        app.consent.drop_request()
        _carry_out(app, stored, asked)
    else:
        _go_to_one_screen(app, stored)
    app.combat.refresh()


def _carry_out(app: App, stored: StoredGame, asked: Values) -> None:
    """An undo is of the step that the request named. Notes and names that came after it are written again."""
    record = stored.read()
    added_since = record.revision - asked["revision"] if asked["event"]["type"] == "undo" else 0
    later = record.steps[-added_since:] if added_since else ()
    app.current_game.check_that_the_light_has_stopped()
    with app.logbook.transaction():
        for _ in later:
            stored.add({"type": "undo"})
        stored.add(asked["event"], app.current_game.chart_of(stored))
        for step in later:
            stored.add(step.event)


def _go_to_one_screen(app: App, stored: StoredGame) -> None:
    if holds_secrets(stored.read()):
        stored.add_notice("one-screen")
        app.notice_toasts.announce()
    app.consent.drop_request()
    app.seats.revoke(stored.id, stored.read().game.sides)


def _between_people(app: App, values: Values) -> tuple[StoredGame, Secret]:
    stored = game_named(app, values)
    game = stored.read().game
    if not isinstance(game, Secret) or game.computer:
        raise EjdError(msg("Two screens are only for two people who play a game with secrets."))
    return stored, game


routes = [
    Route("POST", "/api/games/{number}/seats", open_seats),
    Route("POST", "/api/games/{number}/one-screen", close_seats),
    Route("POST", "/api/games/{number}/look", look),
    Route("POST", "/api/games/{number}/answer", answer_request, seats=True),
    Route("POST", "/api/seats/take", take_seat, seats=True),
]
