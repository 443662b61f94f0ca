"""What a screen is sent about a game. This is the one place where its secrets are left out."""

from pathlib import Path

from ejd.app.charts.current_chart import CurrentChart, described
from ejd.app.combat import history
from ejd.app.games.consent import Consent, steps_to_undo
from ejd.app.games.seats import Seats
from ejd.app.requests import Values
from ejd.core.messages import Plural, Words, msg
from ejd.games.engine.game_chart import game_chart
from ejd.games.engine.log import MARKS
from ejd.games.engine.record import Record
from ejd.games.engine.report import log_lines, overview
from ejd.games.engine.secret import Secret, holds_secrets, seen_by
from ejd.games.engine.steps import Step
from ejd.games.engine.storage import StoredGame
from ejd.logbook import Logbook

_LINES_SHOWN = 40  # the report has them all


class GameView:
    def __init__(
        self, logbook: Logbook, home: Path | None, current_chart: CurrentChart, seats: Seats, consent: Consent
    ) -> None:
        self._logbook = logbook
        self._home = home
        self._current_chart = current_chart
        self._seats = seats
        self._consent = consent

    def describe(self, stored: StoredGame, seat: str | None = None) -> Values:
        record = stored.read()
        game, file = record.game, game_chart(self._logbook, self._home, stored)
        if isinstance(game, Secret) and game.computer:
            seat = next(side for side in game.sides if side != game.computer)
        return {
            "number": stored.number,
            "revision": record.revision,
            "play": stored.last_play,
            "steps": record.standing_count,
            **overview(record),
            "state": seen_by(record, seat).describe(),
            "story": log_lines(record, _LINES_SHOWN, stored.notices()),
            "last": record.last and _describe_step(record.last, holds_secrets(record)),
            "undo": _describe_undo(record),
            "chart": file
            and described(file.load(), file) | {"on_table": file.equals(self._current_chart.chart)},
            "marks": MARKS,
            "results": record.position.possible_results(),
            "seating": self._seating(stored, seat) if isinstance(game, Secret) else None,
        }

    def _seating(self, stored: StoredGame, seat: str | None) -> Values:
        seats, asked = self._seats.of_game(stored.id).values(), self._consent.open_request(stored)
        return {
            "seat": seat,
            "taken": {each.side: each.taken for each in seats} or None,  # None: there are no links
            "request": asked and {key: asked[key] for key in ("side", "words", "agreed")},
            "id": f"{stored.id}@{stored.began}",
        }


def _describe_undo(record: Record) -> Words | None:
    """All that an undo would take back."""
    if not (steps := steps_to_undo(record)):
        return None
    oldest = steps[-1].lines[0].words
    following = sum(step.follows for step in steps)
    if following:
        oldest = msg("{move}, with the formation").fill(move=oldest)
    if not (computers := len(steps) - 1 - following):
        return msg("Undo: {what}").fill(what=oldest)
    later = Plural("the computer's {count} step since", "the computer's {count} steps since")
    return msg("Undo: {what}, and {later}").fill(what=oldest, later=later.of(computers))


def _describe_step(step: Step, secret: bool) -> Values:
    event = {"type": step.event["type"]} if secret else step.event
    if (event.get("verdict") or {}).get("question"):
        event = event | {"verdict": history.with_words(event["verdict"])}
    return {"event": event, "roll": step.roll, "lines": list(map(vars, step.lines))}
