"""The routes of a game with secrets: one screen or two, a look behind the cover, and answering a request."""

from ejd.app.consent import drop_request, open_request
from ejd.app.games import game_named, take_step
from ejd.app.kept_games import KeptGame
from ejd.app.requests import Route, Values, caller_of, required
from ejd.app.seats import Seats, seat_of
from ejd.app.table import Table
from ejd.errors import EjdError
from ejd.rules.games.event import Event
from ejd.rules.games.secret import Secret, seen_by
from ejd.words import Words

__all__ = ["answer_request", "close_seats", "look", "open_seats", "routes", "take_seat"]


def open_seats(table: Table, values: Values) -> None:
    """Make a link for each seat; or with `side`, a new one for that seat."""
    kept, game = _between_people(table, values)
    seats = table.part(Seats)
    if "side" in values and seats.of_game(kept.id):
        side = Event(values).choice("side", game.sides)
        seats.issue(table, kept.id, [side])
        renewed = Words("{side}'s seat has a new link.", "{side}の席のリンクが作り直されました。")
        table.mention(renewed.fill(side=game.sides[side]), but_to=caller_of(values).screen)
    elif not seats.of_game(kept.id):
        seats.issue(table, kept.id, game.sides)
    table.refresh()


def close_seats(table: Table, values: Values) -> None:
    kept, game = _between_people(table, values)
    table.part(Seats).revoke(table, kept.id, game.sides)
    drop_request(table)
    table.refresh()


def take_seat(table: Table, values: Values) -> None:
    if token := caller_of(values).seat:
        table.part(Seats).take(table, token)
        table.refresh()


def look(table: Table, values: Values) -> Values:
    """On one screen, what the player who has lifted the cover may see."""
    kept, game = _between_people(table, values)
    if table.part(Seats).of_game(kept.id):
        raise EjdError(
            Words(
                "Each side's secrets are on its own screen.",
                "各陣営の秘密は、それぞれの画面にだけ表示されます。",
            )
        )
    side = Event(values).choice("side", game.sides)
    return {"revision": kept.read().revision, "state": seen_by(kept.read(), side).describe()}


def answer_request(table: Table, values: Values) -> None:
    """Only the other seat can agree. Either can say no."""
    kept, seat = game_named(table, values), seat_of(table, values)
    asked, agrees = open_request(table, kept), required(values, "agree", bool)
    if (
        not asked
        or not seat
        or (agrees and (seat.side == asked["side"] or values.get("to") != asked["words"]))
    ):
        raise EjdError(Words("That request is no longer waiting.", "その申し出は、もう待機していません。"))
    drop_request(table)
    if agrees:
        take_step(table, kept, asked["event"])
        return
    if seat.side != asked["side"]:
        refused = Words("{side} does not agree.", "{side}は同意しませんでした。")
        table.mention(refused.fill(side=kept.read().game.sides[seat.side]), but_to=caller_of(values).screen)
    table.refresh()


def _between_people(table: Table, values: Values) -> tuple[KeptGame, Secret]:
    kept = game_named(table, values)
    game = kept.read().game
    if not isinstance(game, Secret) or game.computer:
        raise EjdError(
            Words(
                "Seats are for two people who play a game with secrets.",
                "席を使うのは、秘密のあるゲームを2人で遊ぶときだけです。",
            )
        )
    return kept, game


routes = [
    Route("POST", "/api/games/{number}/seats", open_seats),
    Route("POST", "/api/games/{number}/one-screen", close_seats),
    Route("POST", "/api/games/{number}/look", look),
    Route("POST", "/api/games/{number}/answer", answer_request, seats=True),
    Route("POST", "/api/seats/take", take_seat, seats=True),
]
