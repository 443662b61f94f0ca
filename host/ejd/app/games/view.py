"""All that a screen is told of a game, and so the one place where its secrets are left out."""

from ejd.app.app import Table
from ejd.app.charts.current_chart import described
from ejd.app.combat import history
from ejd.app.games.consent import open_request
from ejd.app.games.seats import Seats
from ejd.app.requests import Values
from ejd.games.engine.game_chart import game_chart
from ejd.games.engine.log import MARKS
from ejd.games.engine.record import Step
from ejd.games.engine.report import overview, story
from ejd.games.engine.secret import Secret, holds_secrets, seen_by
from ejd.games.engine.storage import StoredGame

__all__ = ["show_game"]

_LINES_SHOWN = 40  # the report has them all


def show_game(table: Table, kept: StoredGame, seat: str | None = None) -> Values:
    record = kept.read()
    game, file = record.game, game_chart(table.logbook, table.home, kept)
    if isinstance(game, Secret) and game.computer:
        seat = next(side for side in game.sides if side != game.computer)
    return {
        "number": kept.number,
        "revision": record.revision,
        "play": kept.last_play,
        "steps": record.standing_count,
        **overview(record),
        "state": seen_by(record, seat).describe(),
        "story": story(record, _LINES_SHOWN, kept.notices()),
        "last": record.last and _describe_step(record.last, holds_secrets(record)),
        "chart": file and described(file.load(), file) | {"on_table": file.equals(table.chart)},
        "marks": MARKS,
        "results": record.position.possible_results(),
        "seating": _seating(table, kept, seat) if isinstance(game, Secret) else None,
    }


def _seating(table: Table, kept: StoredGame, seat: str | None) -> Values:
    seats, asked = table.part(Seats).of_game(kept.id).values(), open_request(table, kept)
    return {
        "seat": seat,
        "taken": {each.side: each.taken for each in seats} or None,  # None: there are no links
        "request": asked and {key: asked[key] for key in ("side", "words", "agreed")},
        "id": f"{kept.id}@{kept.began}",
    }


def _describe_step(step: Step, secret: bool) -> Values:
    event = {"type": step.event["type"]} if secret else step.event
    if (event.get("verdict") or {}).get("question"):
        event = event | {"verdict": history.with_words(event["verdict"])}
    return {"event": event, "roll": step.roll, "lines": list(map(vars, step.lines))}
