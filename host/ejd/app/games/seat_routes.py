"""The routes of a game with secrets: one screen or two, a look behind the cover, and answering a request."""

from contextlib import suppress
from dataclasses import dataclass

from ejd.app.app import Table
from ejd.app.games.consent import ask_for_one_screen, drop_request, open_request
from ejd.app.games.routes import CurrentGame, game_named, take_step
from ejd.app.games.seats import Seats, seat_of
from ejd.app.requests import Route, Values, caller_of, required
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.games.engine.event import Event
from ejd.games.engine.notices import notice_line
from ejd.games.engine.record import LONGEST_NAME
from ejd.games.engine.secret import Secret, holds_secrets, seen_by
from ejd.games.engine.storage import StoredGame, stored_games
from ejd.logbook.entry_kinds import GAME_NOTICE

__all__ = ["answer_request", "close_seats", "look", "open_seats", "routes", "start", "take_seat"]

_NOT_WAITING = msg("That request is no longer waiting.")


@dataclass
class _Announced:
    notice: int = 0  # the id of the newest notice that the screens have been told of


def start(table: Table) -> None:
    newest = table.logbook.last_entry(GAME_NOTICE)
    table.part(_Announced).notice = newest.id if newest else 0
    table.on_step(lambda _: _announce_notices(table))  # A backup writes its notice from elsewhere.


def open_seats(table: Table, values: Values) -> None:
    """Make a link for each seat; or with `side`, a new one for that seat."""
    kept, game = _between_people(table, values)
    seats = table.part(Seats)
    if "side" in values and seats.of_game(kept.id):
        side = Event(values).choice("side", game.sides)
        if holds_secrets(kept.read()):
            kept.add_notice("new-link", side)
            _announce_notices(table)  # while the old link still hears it
        seats.issue(table, kept.id, [side])
    elif not seats.of_game(kept.id):
        seats.issue(table, kept.id, game.sides)
    table.refresh()


def close_seats(table: Table, values: Values) -> None:
    """Go to one screen. Once a player has sat down, and until the game is over, both seats must agree."""
    kept, _ = _between_people(table, values)
    seats, record = table.part(Seats).of_game(kept.id).values(), kept.read()
    if not seats:
        return
    begun = record.revision > 0 or any(seat.taken for seat in seats)
    if begun and holds_secrets(record):
        ask_for_one_screen(table, kept)
    else:
        _go_to_one_screen(table, kept)
    table.refresh()


def take_seat(table: Table, values: Values) -> None:
    """The screen that began the game has seen each link, so a second browser in a seat is announced."""
    token, seat = caller_of(values).seat, seat_of(table, values)
    browser = Event(values).text("browser", LONGEST_NAME) if "browser" in values else ""
    if not token or not seat or browser in seat.browsers:
        return
    kept = next(kept for kept in stored_games(table.logbook) if kept.id == seat.game)
    if seat.browsers and kept.holds_players_secrets():
        kept.add_notice("other-browser", seat.side)
    table.part(Seats).take(table, token, browser)
    table.refresh()


def look(table: Table, values: Values) -> Values:
    """On one screen, what the player who has lifted the cover may see."""
    kept, game = _between_people(table, values)
    if table.part(Seats).of_game(kept.id):
        raise EjdError(msg("Each side's secrets are on its own screen."))
    side = Event(values).choice("side", game.sides)
    return {"revision": kept.read().revision, "state": seen_by(kept.read(), side).describe()}


def answer_request(table: Table, values: Values) -> None:
    """It is done once both seats have agreed. Either can say no, and whoever asked can withdraw it."""
    kept, seat = game_named(table, values), seat_of(table, values)
    asked, agrees = open_request(table, kept), required(values, "agree", bool)
    side, sides = seat.side if seat else None, kept.read().game.sides
    if not asked or (not side and asked["side"]):
        raise EjdError(_NOT_WAITING)
    if not agrees:
        drop_request(table)
        if side and side != asked["side"]:
            refused = msg("{side} does not agree.")
            table.mention(refused.fill(side=sides[side]), but_to=caller_of(values).screen)
        table.refresh()
        return
    if not side or side in asked["agreed"] or values.get("to") != asked["words"]:
        raise EjdError(_NOT_WAITING)
    agreed = [*asked["agreed"], side]
    if len(agreed) < len(sides):
        table.keep("request", asked | {"agreed": agreed})
    elif asked["event"]:
        drop_request(table)
        take_step(table, kept, asked["event"])
    else:
        _go_to_one_screen(table, kept)
    table.refresh()


def _go_to_one_screen(table: Table, kept: StoredGame) -> None:
    if holds_secrets(kept.read()):
        kept.add_notice("one-screen")
        _announce_notices(table)
    drop_request(table)
    table.part(Seats).revoke(table, kept.id, kept.read().game.sides)


def _announce_notices(table: Table) -> None:
    """Tell every screen of the open game's new notices."""
    kept, announced = table.part(CurrentGame).kept, table.part(_Announced)
    if not kept or not table.part(Seats).of_game(kept.id):
        return
    newest = table.logbook.last_entry(GAME_NOTICE)
    if not newest or newest.id == announced.notice:
        return
    before, announced.notice = announced.notice, newest.id
    for entry in kept.notice_entries():
        if entry.id > before:
            with suppress(EjdError):
                table.mention(notice_line(kept.read(), entry.body).words)
    table.refresh()


def _between_people(table: Table, values: Values) -> tuple[StoredGame, Secret]:
    kept = game_named(table, values)
    game = kept.read().game
    if not isinstance(game, Secret) or game.computer:
        raise EjdError(msg("Seats are for two people who play a game with secrets."))
    return kept, game


routes = [
    Route("POST", "/api/games/{number}/seats", open_seats),
    Route("POST", "/api/games/{number}/one-screen", close_seats),
    Route("POST", "/api/games/{number}/look", look),
    Route("POST", "/api/games/{number}/answer", answer_request, seats=True),
    Route("POST", "/api/seats/take", take_seat, seats=True),
]
