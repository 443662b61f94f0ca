"""While a screen shows the plain keeper's game, that game's chart is in use and it records every roll."""

from collections.abc import Callable
from pathlib import Path

from ejd.app.charts.current_chart import CurrentChart
from ejd.app.combat.service import Combat
from ejd.app.games.current_game import CurrentGame
from ejd.app.games.roll_timing import RollTiming
from ejd.charts.questions import Verdict
from ejd.core.roll import StoredRoll
from ejd.games.engine.game_chart import game_chart
from ejd.games.plain import Plain
from ejd.logbook import Logbook
from ejd.logbook.game_charts import source_of

# A phone that has gone to sleep beside the board sends nothing, but its game is still being played.
_WATCHED_FOR_S = 30 * 60


class PlainKeeper:
    def __init__(
        self,
        logbook: Logbook,
        home: Path | None,
        clock: Callable[[], float],
        current_chart: CurrentChart,
        combat: Combat,
        current_game: CurrentGame,
        timing: RollTiming,
    ) -> None:
        self._logbook = logbook
        self._home = home
        self._clock = clock
        self._current_chart = current_chart
        self._combat = combat
        self._current_game = current_game
        self._timing = timing
        self._heard_at: dict[str | None, float] = {}  # when each screen last said that it shows the game
        self._game_id: int | None = None  # the game whose chart was put in use
        self._chart_id: str | None = None  # the chart in use then. If it changes, a player chose another

    def watch(self, screen: str | None, watching: bool) -> None:
        if watching:
            self._heard_at[screen] = self._clock()
        else:
            self._heard_at.pop(screen, None)
        self._show_chart()

    def use_game_chart(self) -> None:
        self._game_id = None
        self._show_chart()

    def step(self, now: float) -> None:
        if not self._is_watched():
            self._show_chart()

    def combat_changed(self, rolls: list[StoredRoll]) -> None:
        self._show_chart()

    def record_verdict(self, roll: StoredRoll, verdict: Verdict) -> None:
        stored = self._current_game.stored
        watched = self._is_watched()
        if stored is None or stored.name != Plain.name:
            return
        key = f"{roll.device} {roll.journal} {roll.number}"
        if verdict.get("afterwards"):
            ours = any(step.event.get("roll") == key for step in reversed(stored.read().steps))
            ours |= watched and self._timing.made_during(stored, roll)
        else:
            ours = watched and (not roll.fetched or self._timing.made_during(stored, roll))
        if ours and not stored.read().position.result():
            flags = {flag: True for flag in ("afterwards", "taken_back") if verdict.get(flag)}
            event = {"type": "roll", "roll": key, "verdict": verdict, **flags}
            stored.add(event | ({"by_hand": True} if roll.by_hand else {}), roll=roll.id)
            if verdict["question"] and not flags:
                self._combat.use_up()

    def _is_watched(self) -> bool:
        return any(self._clock() - at < _WATCHED_FOR_S for at in self._heard_at.values())

    def _show_chart(self) -> None:
        stored = self._current_game.stored
        if stored is None or stored.name != Plain.name or not self._is_watched():
            self._game_id = None
            self._combat.borrow_chart(None)
            return
        if self._game_id == stored.id and self._chart_id != self._current_chart.id:
            return
        file = game_chart(self._logbook, self._home, stored)
        is_there = (
            source_of(self._logbook, stored.id) == self._current_chart.id
            and file
            and file.equals(self._current_chart.chart)
        )
        wanted = None if is_there else file
        self._game_id, self._chart_id = stored.id, str(wanted.path) if wanted else self._current_chart.id
        self._combat.borrow_chart(wanted)
