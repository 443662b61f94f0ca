"""The application: it builds the services, and passes steps and changes to them in a fixed order.

Only one thread may change it. Each change is published as an event.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ejd.app.charts.current_chart import CurrentChart
from ejd.app.combat.service import Combat
from ejd.app.device.screen import DeviceScreen
from ejd.app.devices import Devices
from ejd.app.events import EventBus
from ejd.app.fairness.trial import Trials
from ejd.app.games.consent import Consent
from ejd.app.games.current_game import CurrentGame
from ejd.app.games.notice_toasts import NoticeToasts
from ejd.app.games.opponent import Opponent
from ejd.app.games.plain_keeper import PlainKeeper
from ejd.app.games.roll_timing import RollTiming
from ejd.app.games.seats import Seats
from ejd.app.games.slips import Slips
from ejd.app.games.view import GameView
from ejd.app.notices import Notices, notices_of
from ejd.app.presence import Presence
from ejd.app.state_store import StateStore
from ejd.app.steps import Steps
from ejd.backup.staged_files import finish_staged
from ejd.charts.questions import Verdict
from ejd.core.errors import EjdError
from ejd.core.messages import Words
from ejd.core.paths import data_dir
from ejd.core.roll import StoredRoll
from ejd.games.engine.storage import StoredGame
from ejd.link.base import Connector
from ejd.link.press import Press
from ejd.logbook import Logbook

_REREAD_CHART_EVERY_S = 1.0


class App:
    """`real` and `virtual` are as for Devices. `chart` defaults to the last one chosen.

    `home` is the folder of the user's charts and maps. `close()` releases the devices.
    """

    def __init__(
        self,
        logbook: Logbook,
        events: EventBus,
        *,
        chart: str | None = None,
        real: Connector | None = None,
        virtual: bool = True,
        home: Path | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.logbook, self.events, self.home, self.clock = logbook, events, home, clock
        self.state = state = StateStore(logbook)
        self.notices = notices = Notices(events)
        self.steps = Steps(clock)
        self.presence = presence = Presence()

        self.current_chart = current_chart = CurrentChart(events, notices, home)
        chosen = logbook.last_entry("chart-chosen")
        current_chart.load_first(chart, chosen.body["chart"] if chosen else None)
        self._reread_chart_at = 0.0
        self.combat = combat = Combat(logbook, events, notices, current_chart, state, presence, observer=self)
        self.devices = devices = Devices(real, virtual, logbook, events, combat.judge, self._pressed, clock)

        self.seats = seats = Seats(state, events)
        self.consent = Consent(state, seats)
        self.slips = Slips()
        timing = RollTiming(state, devices)
        view = GameView(logbook, home, current_chart, seats, self.consent)
        self.current_game = game = CurrentGame(
            logbook, home, events, state, notices, combat, seats, timing, view
        )
        self.opponent = Opponent(events, state, presence, devices, combat, game)
        self.plain_keeper = PlainKeeper(logbook, home, clock, current_chart, combat, game, timing)
        self.notice_toasts = NoticeToasts(logbook, notices, combat, seats, game)
        self.reviewed_game: StoredGame | None = (
            None  # cached, so that each step of a review need not replay it
        )

        self.trials = Trials(logbook, home, events, state, notices, devices, combat)
        self.device_screen = DeviceScreen(events, devices)
        self.backup_warnings: list[
            Words
        ] = []  # A download cannot carry them, so the Records screen shows them.

        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def _start(self) -> None:
        """Restore what was stored. This is apart from the constructors, since it calls `combat_changed`."""
        self.current_game.start()
        self.trials.start()
        with suppress(EjdError, OSError):
            finish_staged(self.home or data_dir())
        self.device_screen.publish()
        self.opponent.start()

    def close(self) -> None:
        self.devices.close()

    def step(self, now: float | None = None) -> float:
        """Handle the device's input, and advance each service. Returns the seconds until the next step.

        The transport should step sooner after a request, and when a link has bytes.
        """
        now = self.clock() if now is None else now
        self._step_devices(now)
        if not 0 < self._reread_chart_at - now <= _REREAD_CHART_EVERY_S:
            self._reread_chart_at = now + _REREAD_CHART_EVERY_S
            self.combat.reread_chart()
        waits: list[float | None] = [_REREAD_CHART_EVERY_S]
        for service in (
            self.current_game,
            self.device_screen,
            self.opponent,
            self.plain_keeper,
            self.notice_toasts,
        ):
            with self.notices.reporting_errors():
                waits.append(service.step(now))
        return min(self.devices.wait_s, *(wait for wait in waits if wait is not None))

    def combat_changed(self, rolls: list[StoredRoll]) -> None:
        for service in (self.current_game, self.trials, self.opponent, self.plain_keeper):
            with self.notices.reporting_errors():
                service.combat_changed(rolls)

    def record_verdict(self, roll: StoredRoll, verdict: Verdict) -> None:
        with self.combat.protecting_the_roll():
            self.plain_keeper.record_verdict(roll, verdict)

    def _step_devices(self, now: float) -> None:
        self.combat.before_device_step()
        device_events = self.devices.step(now)
        self.combat.after_device_step(self.devices)
        for event in device_events:
            for words in notices_of(event):
                self.notices.add(words)
        self.events.publish("device", self.devices.describe(), keep=True)

    def _pressed(self, press: Press) -> None:
        self.combat.pressed(press, outlasts_restart=self.devices.keeps_rolls)
