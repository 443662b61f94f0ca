"""The Games tab's routes. They know no game by name: each comes from ejd.games.registry."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ejd.app.app import Table
from ejd.app.combat import history
from ejd.app.devices import LIGHT_RUNS
from ejd.app.games import map_routes
from ejd.app.games.consent import authorize, steps_to_undo
from ejd.app.games.roll_timing import made_during, note_device
from ejd.app.games.seats import NOT_FROM_A_SEAT, Seats, seat_of
from ejd.app.games.view import show_game
from ejd.app.requests import AreYouSureError, File, Route, Values, caller_of, required
from ejd.charts.model import Chart
from ejd.charts.questions import Question
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.roll import StoredRoll
from ejd.games.engine.event import Event
from ejd.games.engine.game import Game
from ejd.games.engine.game_chart import carry, game_chart
from ejd.games.engine.record import BOOKKEEPING, NOTHING_TO_UNDO
from ejd.games.engine.refereed import Refereed
from ejd.games.engine.secret import Secret
from ejd.games.engine.storage import (
    StoredGame,
    UnreadableGameError,
    last_played,
    outlines,
    start_game,
    stored_game,
    stored_games,
)
from ejd.games.registry import GAMES, game_called
from ejd.logbook import Logbook

__all__ = [
    "VIEW", "CurrentGame", "add_event", "begin", "declare", "declare_in_game", "game_named", "list_games",
    "preview", "put_on_table", "report", "resume", "routes", "start", "take_step", "use_spare_roll",
]  # fmt: skip

VIEW = "games"
_LEADING_ON = ("phase", "go", "pass")

_FIGHT_CANCELLED = msg("The other screen has changed the game, so the waiting fight is cancelled.")
_ANOTHER_GAME_IS_OPEN = msg(
    "Another game is open. Yours comes back here once it is resumed on the screen that began it."
)


@dataclass
class CurrentGame:
    """The game that every screen shows."""

    kept: StoredGame | None = None


def start(table: Table) -> None:
    table.part(Seats).load(table)
    opened = table.kept("game")
    resumed = next((kept for kept in stored_games(table.logbook) if kept.id == opened), None)
    kept = table.part(CurrentGame).kept = resumed or last_played(table.logbook)
    table.on_change(lambda _: _publish(table))
    table.on_step(lambda _: note_device(table, table.part(CurrentGame).kept))
    with suppress(EjdError):  # the game or the chart has changed since
        memo = table.left_waiting(VIEW)
        if kept and memo and (memo["game"], memo["play"]) == _moment(kept):
            declare_in_game(table, kept, memo["declared"])
    _publish(table)


def list_games(table: Table, values: Values) -> Values:
    with Logbook(table.logbook.path) as logbook:
        if seat := seat_of(table, values):
            return {"known": [], "kept": outlines(logbook, only=seat.game), "count": 1}
        newest = required(values, "newest", int) if "newest" in values else None
        return {
            "known": [{"game": name, "title": game.title} for name, game in GAMES.items()],
            "kept": outlines(logbook, newest)[::-1],
            "count": len(stored_games(logbook)),
        }


def begin(table: Table, values: Values) -> None:
    game = game_called(values.get("game"))
    _check_that_nothing_waits(table, values)
    _bring_out_chart(table, game)
    settings = map_routes.opening(table, game, values) if issubclass(game, Refereed) else None
    with table.logbook.transaction():
        kept = start_game(table.logbook, game, table.chart, settings)
        if kept.read().game.chart_name():
            carry(table.logbook, kept, table.chart_file)
    if values.get("seats") and issubclass(game, Secret) and not values.get("computer"):
        table.part(Seats).issue(table, kept.id, game.sides)
    put_on_table(table, kept, values)


def resume(table: Table, values: Values) -> None:
    kept, shown = stored_game(table.logbook, required(values, "number", int)), table.part(CurrentGame).kept
    _check_that_it_is_the_seats(table, kept, values)
    if seat_of(table, values):
        if not shown or shown.id != kept.id:
            raise EjdError(_ANOTHER_GAME_IS_OPEN)
        return
    if shown and shown.id == kept.id:
        kept = shown
    else:
        _check_that_nothing_waits(table, values)
    _chart_of(table, kept)  # A game that cannot be read is not opened.
    put_on_table(table, kept, values)


def add_event(table: Table, values: Values) -> None:
    kept, event = game_named(table, values), _players_event(values)
    if not authorize(table, kept, event, values):
        table.refresh()
        return
    if event.get("type") == "undo":
        _check_that_the_light_has_stopped(table)
        if not (steps := steps_to_undo(kept.read())):
            raise EjdError(NOTHING_TO_UNDO)
        for _ in steps[1:]:
            kept.add(event, _chart_of(table, kept))
    take_step(table, kept, event, caller_of(values).screen)


def take_step(table: Table, kept: StoredGame, event: dict[str, Any], screen: str | None = None) -> None:
    """Record an event of the game on the table, and show it."""
    if event.get("type") not in ("note", "player"):
        _check_that_the_light_has_stopped(table)
    before = _moment(kept)
    kept.add(event, _chart_of(table, kept))
    if _declared(table) is not None and (_moment(kept) != before or not _still_asks_the_same(table, kept)):
        table.mention(_FIGHT_CANCELLED, but_to=screen)
        table.withdraw()
    else:
        table.refresh()


def preview(table: Table, values: Values) -> Values:
    """What an event would put in the record."""
    record = game_named(table, values).read()
    if isinstance(record.game, Secret):
        raise EjdError(msg("A move in a secret game cannot be tried out."))
    _, lines = record.position.after(Event(_players_event(values)))
    return {"lines": list(map(vars, lines))}


def declare(table: Table, values: Values) -> None:
    kept, before = game_named(table, values), _declared(table)
    _check_that_the_light_has_stopped(table)
    if values.get("declared") is not None:
        declare_in_game(table, kept, required(values, "declared", dict))
    elif before is not None:
        table.withdraw()
    if before is not None and before != _declared(table):
        changed = msg("The other screen has changed the waiting fight.")
        table.mention(changed, but_to=caller_of(values).screen)


def declare_in_game(table: Table, kept: StoredGame, asked: dict[str, Any]) -> None:
    """Let the next press decide this, in the game on the table."""
    chart = _chart_of(table, kept)
    question, declared = _question(table, kept, asked)
    game, play = _moment(kept)
    table.declare(
        question,
        VIEW,
        lambda roll, verdict: kept.answer(declared, roll, verdict, chart),
        {"game": game, "play": play, "declared": declared},
    )


def use_spare_roll(table: Table, values: Values) -> None:
    """For players who pressed first, or who undid a fight that named the wrong unit."""
    kept = game_named(table, values)
    _check_that_the_light_has_stopped(table)
    roll = _spare_roll(table, kept)
    if roll is None or roll.id != required(values, "roll", int):
        raise EjdError(msg("Only the newest roll can be used afterwards, and only once. Press PUSH instead."))
    question, declared = _question(table, kept, required(values, "declared", dict))
    verdict = question.read(roll.face) | {"view": VIEW, "afterwards": True}
    with table.logbook.transaction():
        table.logbook.append("verdict", verdict, roll=roll.id)
        kept.answer(declared, roll, verdict, _chart_of(table, kept))
    table.withdraw()
    table.refresh()


def report(table: Table, values: Values) -> File:
    with Logbook(table.logbook.path) as logbook:
        kept = stored_game(logbook, required(values, "number", int))
        _check_that_it_is_the_seats(table, kept, values)
        text = kept.report("ja" if values.get("language") == "ja" else "en")
        return File(f"game-{kept.number}.txt", "text/plain; charset=utf-8", text.encode(), inline=True)


def _chart_of(table: Table, kept: StoredGame) -> Chart:
    file = game_chart(table.logbook, table.home, kept)
    return file.load() if file else table.chart


def _bring_out_chart(table: Table, game: type[Game]) -> None:
    """A new game takes the owner's chart, never that of the game before."""
    table.borrow_chart(None)
    if game.chart and not game.fits(table.chart):
        table.choose_chart(game.chart)
    if game.chart and not game.fits(table.chart):
        raise EjdError(
            msg(
                "The {chart} chart lacks rows that {title} needs. "
                "Choose the {needed} chart, with all the rows that it came with."
            ).fill(chart=table.chart.name, title=game.title, needed=game.chart)
        )


def _check_that_it_is_the_seats(table: Table, kept: StoredGame, values: Values) -> None:
    if (seat := seat_of(table, values)) and seat.game != kept.id:
        raise EjdError(NOT_FROM_A_SEAT)


def _check_that_nothing_waits(table: Table, values: Values) -> None:
    caller = caller_of(values)
    _check_that_the_light_has_stopped(table)
    if _declared(table) is not None and caller.screen and not caller.confirmed:
        raise AreYouSureError(msg("A fight is waiting in the open game. This would cancel it."))


def _check_that_the_light_has_stopped(table: Table) -> None:
    """A fight's result belongs to the position in which it was pressed for."""
    if table.being_answered and table.being_answered.view == VIEW:
        raise EjdError(LIGHT_RUNS)


def put_on_table(table: Table, kept: StoredGame, values: Values) -> None:
    sitting = table.part(CurrentGame)
    before, sitting.kept = sitting.kept, kept
    table.keep("game", kept.id)
    note_device(table, kept)
    if before and before.id == kept.id and _declared(table) is not None:
        return
    table.withdraw()
    if before and before.id != kept.id:
        opened = msg("The other screen has opened game {number}.")
        table.mention(opened.fill(number=kept.number), but_to=caller_of(values).screen)


def game_named(table: Table, values: Values) -> StoredGame:
    """The game that a request names. With a `revision`, the page must also have seen its last move."""
    kept = table.part(CurrentGame).kept
    if kept is None or kept.number != required(values, "number", int):
        raise EjdError(
            msg("That game is not the one on the table, so nothing was recorded. Open it under Games.")
        )
    _check_that_it_is_the_seats(table, kept, values)
    if "revision" in values:
        revision = kept.read().revision
        # A name or a note changes nothing that the player saw. But an undo would take that back instead.
        undoes = isinstance(values.get("event"), dict) and values["event"].get("type") == "undo"
        if not (revision if undoes else kept.last_play) <= required(values, "revision", int) <= revision:
            _publish(table)
            raise EjdError(
                msg("The game had just moved on, so nothing was recorded. Look again, then tap again.")
            )
    return kept


def _players_event(values: Values) -> dict[str, Any]:
    event = required(values, "event", dict)
    if event.get("type") == "roll":
        raise EjdError(msg("Only the device makes rolls. Declare the attack, then press PUSH."))
    return event


def _meant(values: Values) -> object:
    """What an event is about. Its numbers, and where it leads on to, follow from what its screen showed,
    which the first tap may have changed."""
    event = required(values, "event", dict)
    if event.get("type") in BOOKKEEPING:
        return event
    if event.get("type") in _LEADING_ON:
        return event["type"]
    return {key: value for key, value in event.items() if isinstance(value, str)}


def _question(table: Table, kept: StoredGame, asked: dict[str, Any]) -> tuple[Question, dict[str, Any]]:
    record, declared = kept.read(), Event(asked)
    record.position.raise_if_over()
    return record.game.question(_chart_of(table, kept), declared), declared.read


def _moment(kept: StoredGame) -> tuple[int, int]:
    """Which game, and how far its play has come."""
    kept.read()
    return kept.id, kept.last_play


def _declared(table: Table) -> dict[str, Any] | None:
    """What the table's waiting question stands for, if it is a game's."""
    declaration = table.declaration
    return (declaration.memo or {}).get("declared") if declaration and declaration.view == VIEW else None


def _still_asks_the_same(table: Table, kept: StoredGame) -> bool:
    try:
        question, _ = _question(table, kept, _declared(table) or {})
    except EjdError:
        return False
    return table.declaration is not None and question == table.declaration.question


def _spare_roll(table: Table, kept: StoredGame) -> StoredRoll | None:
    """The newest roll, if it was a press made during this game and has decided nothing in one."""
    for roll in table.logbook.newest_rolls(1):
        during = made_during(table, kept, roll)
        if during and roll.side != "host" and not history.describe(table.logbook, [roll])[0]["view"]:
            return roll
    return None


def _publish(table: Table) -> None:
    kept = table.part(CurrentGame).kept
    if kept and _declared(table) is not None and not _still_asks_the_same(table, kept):
        if not table.being_answered:
            table.mention(msg("The chart has changed, so the waiting fight is cancelled."))
        table.withdraw()  # This comes back here.
        return
    try:
        described = kept and _describe(table, kept)
    except UnreadableGameError:
        described = None  # The list of games says why.
    table.events.publish("game", described, keep=True)
    for token, seat in table.part(Seats).by_token.items():
        own = described and kept and kept.id == seat.game and _describe(table, kept, seat.side)
        table.events.publish("game", own or None, keep=True, seat=token)


def _describe(table: Table, kept: StoredGame, seat: str | None = None) -> Values:
    spare = _spare_roll(table, kept)
    return show_game(table, kept, seat) | {
        "declared": _declared(table),
        "spare": spare and {"id": spare.id, "face": spare.face, "by_hand": spare.by_hand},
    }


routes = [
    Route("GET", "/api/games", list_games, slow=True, seats=True),
    Route("POST", "/api/games", begin, once=lambda values: values.get("game")),
    Route("POST", "/api/games/{number}/resume", resume, seats=True),
    Route("POST", "/api/games/{number}/events", add_event, once=_meant, seats=True),
    Route("POST", "/api/games/{number}/preview", preview),
    Route("POST", "/api/games/{number}/declare", declare),
    Route("POST", "/api/games/{number}/use-roll", use_spare_roll),
    Route("GET", "/api/games/{number}/report", report, slow=True, seats=True),
]
