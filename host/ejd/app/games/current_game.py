"""The open game, which every screen shows: its steps, and its fight that waits for a press."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from ejd.app.combat import history
from ejd.app.combat.service import Combat
from ejd.app.devices import LIGHT_RUNS
from ejd.app.events import EventBus
from ejd.app.games.roll_timing import RollTiming
from ejd.app.games.seats import Seats
from ejd.app.games.view import GameView
from ejd.app.notices import Notices
from ejd.app.requests import Values
from ejd.app.state_store import StateStore
from ejd.charts.model import Chart
from ejd.charts.questions import Question
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.roll import StoredRoll
from ejd.games.engine.event import Event
from ejd.games.engine.game_chart import game_chart
from ejd.games.engine.storage import (
    StoredGame,
    UnreadableGameError,
    last_played,
    stored_games,
)
from ejd.logbook import Logbook

VIEW = "games"  # marks the declarations and verdicts of games

_FIGHT_CANCELLED = msg("The other screen has changed the game, so the waiting fight is cancelled.")


class CurrentGame:
    def __init__(
        self,
        logbook: Logbook,
        home: Path | None,
        events: EventBus,
        state: StateStore,
        notices: Notices,
        combat: Combat,
        seats: Seats,
        timing: RollTiming,
        view: GameView,
    ) -> None:
        self._logbook = logbook
        self._home = home
        self._events = events
        self._state = state
        self._notices = notices
        self._combat = combat
        self._seats = seats
        self._timing = timing
        self._view = view
        self.stored: StoredGame | None = None

    def start(self) -> None:
        opened = self._state.load("game")
        resumed = next((stored for stored in stored_games(self._logbook) if stored.id == opened), None)
        stored = self.stored = resumed or last_played(self._logbook)
        with suppress(EjdError):  # the game or the chart has changed since
            memo = self._combat.saved_memo(VIEW)
            if stored and memo and (memo["game"], memo["play"]) == _progress(stored):
                self.declare(stored, memo["declared"])
        self.publish()

    def step(self, now: float) -> None:
        self._timing.note_device(self.stored)

    def combat_changed(self, rolls: list[StoredRoll]) -> None:
        self.publish()

    def open(self, stored: StoredGame, screen: str | None = None) -> None:
        before, self.stored = self.stored, stored
        self._state.save("game", stored.id)
        self._timing.note_device(stored)
        if before and before.id == stored.id and self.declared() is not None:
            return
        self._combat.withdraw()
        if before and before.id != stored.id:
            opened = msg("The other screen has opened game {number}.")
            self._notices.toast(opened.fill(number=stored.number), except_screen=screen)

    def take_step(self, stored: StoredGame, event: dict[str, Any], screen: str | None = None) -> None:
        """Record an event of the open game, and show it."""
        if event.get("type") not in ("note", "player"):
            self.check_that_the_light_has_stopped()
        before = _progress(stored)
        stored.add(event, self.chart_of(stored))
        if self.declared() is not None and (
            _progress(stored) != before or not self._still_asks_the_same(stored)
        ):
            self._notices.toast(_FIGHT_CANCELLED, except_screen=screen)
            self._combat.withdraw()
        else:
            self._combat.refresh()

    def declare(self, stored: StoredGame, asked: dict[str, Any]) -> None:
        """Declare a fight in the open game, for the next press to decide."""
        chart = self.chart_of(stored)
        question, declared = self.question(stored, asked)
        game, play = _progress(stored)
        self._combat.declare(
            question,
            VIEW,
            lambda roll, verdict: stored.answer(declared, roll, verdict, chart),
            {"game": game, "play": play, "declared": declared},
        )

    def declared(self) -> dict[str, Any] | None:
        """The game's declaration that waits for a press, if there is one."""
        declaration = self._combat.declaration
        return (declaration.memo or {}).get("declared") if declaration and declaration.view == VIEW else None

    def chart_of(self, stored: StoredGame) -> Chart:
        file = game_chart(self._logbook, self._home, stored)
        return file.load() if file else self._combat.chart

    def question(self, stored: StoredGame, asked: dict[str, Any]) -> tuple[Question, dict[str, Any]]:
        record, declared = stored.read(), Event(asked)
        record.position.raise_if_over()
        return record.game.question(self.chart_of(stored), declared), declared.read

    def spare_roll(self, stored: StoredGame) -> StoredRoll | None:
        """The newest roll, if it was a press made during this game that no game has used."""
        for roll in self._logbook.newest_rolls(1):
            during = self._timing.made_during(stored, roll)
            if during and roll.side != "host" and not history.describe(self._logbook, [roll])[0]["view"]:
                return roll
        return None

    def check_that_the_light_has_stopped(self) -> None:
        """The position must not change between a fight's press and its roll."""
        if self._combat.being_answered and self._combat.being_answered.view == VIEW:
            raise EjdError(LIGHT_RUNS)

    def publish(self) -> None:
        stored = self.stored
        if stored and self.declared() is not None and not self._still_asks_the_same(stored):
            if not self._combat.being_answered:
                self._notices.toast(msg("The chart has changed, so the waiting fight is cancelled."))
            self._combat.withdraw()  # This calls `publish` again.
            return
        try:
            described = stored and self._describe(stored)
        except UnreadableGameError:
            described = None  # The list of games says why.
        self._events.publish("game", described, keep=True)
        for token, seat in self._seats.by_token.items():
            own = described and stored and stored.id == seat.game and self._describe(stored, seat.side)
            self._events.publish("game", own or None, keep=True, seat=token)

    def _describe(self, stored: StoredGame, seat: str | None = None) -> Values:
        spare = self.spare_roll(stored)
        return self._view.describe(stored, seat) | {
            "declared": self.declared(),
            "spare": spare and {"id": spare.id, "face": spare.face, "by_hand": spare.by_hand},
        }

    def _still_asks_the_same(self, stored: StoredGame) -> bool:
        try:
            question, _ = self.question(stored, self.declared() or {})
        except EjdError:
            return False
        return self._combat.declaration is not None and question == self._combat.declaration.question


def _progress(stored: StoredGame) -> tuple[int, int]:
    """Which game, and how far its play has come."""
    stored.read()
    return stored.id, stored.last_play
