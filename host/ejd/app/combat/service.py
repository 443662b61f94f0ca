"""The question that waits for a press, and the verdict of each roll. Every screen shares them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol

from ejd.app.charts.current_chart import CurrentChart
from ejd.app.combat import history
from ejd.app.combat.next_press import Declaration, NextPress
from ejd.app.combat.pairing import NOTHING, Pairing, checked, is_begun, question_of
from ejd.app.devices import Devices
from ejd.app.events import EventBus
from ejd.app.notices import Notices
from ejd.app.presence import COMBAT, Presence
from ejd.app.state_store import StateStore
from ejd.charts.model import Chart, Side
from ejd.charts.questions import Question, Verdict
from ejd.charts.store import DEFAULT_CHART, ChartFile
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.roll import StoredRoll
from ejd.link.events import Stored
from ejd.link.press import Press
from ejd.logbook import Logbook, LogbookError
from ejd.logbook.by_hand import HandRolls

_PUBLISHED_EXAMPLE = {"left": {"unit": "heike"}, "right": {"unit": "yoshitsune"}}
_RECENT_ROLLS = 8
_TAPS_DROPPED = msg("Your fight under Combat was cleared, because the chart or the game has changed.")
_ROLL_AWAITED = msg(
    "The device was disconnected during a roll. Plug it in again, and that roll will decide the fight."
)


class Observer(Protocol):
    """How the other services learn what has happened here. The App implements it."""

    def combat_changed(self, rolls: list[StoredRoll]) -> None:
        """Gets the new rolls after their commit; or none, if the declaration or the chart changed."""

    def record_verdict(self, roll: StoredRoll, verdict: Verdict) -> None:
        """Gets each correction, and each roll that no game declared a fight for, in its transaction.

        The verdict's `question` may be None. A correction has `afterwards`, and perhaps `taken_back`.
        """


class Combat:
    def __init__(
        self,
        logbook: Logbook,
        events: EventBus,
        notices: Notices,
        current_chart: CurrentChart,
        state: StateStore,
        presence: Presence,
        observer: Observer,
    ) -> None:
        self._logbook = logbook
        self._events = events
        self._notices = notices
        self._current_chart = current_chart
        self._presence = presence
        self._observer = observer
        self._hand = HandRolls(logbook)
        self._answered_late: set[int] = set()  # fetched rolls of reported presses, until they are shown
        self._revision = 0  # goes up whenever this application changes a roll or a verdict
        self._press_before_step = (False, False)
        self._next = NextPress(
            partial(state.save, "waiting"),
            state.load("waiting"),
            dropped=partial(notices.toast, _TAPS_DROPPED),
            is_shown=presence.is_shown,
        )
        self._next.restore(self.chart, _PUBLISHED_EXAMPLE if self._is_first_use() else NOTHING)
        self._publish()

    @property
    def chart(self) -> Chart:
        return self._current_chart.chart

    @property
    def declaration(self) -> Declaration | None:
        return self._next.declaration

    @property
    def due(self) -> Declaration | None:
        """The declaration, unless no page shows it, or it is taps that have already had a roll."""
        return self._next.due

    @property
    def has_new_fight(self) -> bool:
        """Whether a fight is selected, other than one that a page shows for a repeat."""
        is_shown = self._presence.is_shown(COMBAT)
        return self.declaration is not None and (self.due is not None or not is_shown)

    @property
    def being_answered(self) -> Declaration | None:
        """The declaration whose press has begun, and whose lamp has not landed yet."""
        return self._next.being_answered

    def declare(
        self,
        question: Question,
        view: str,
        on_roll: Callable[[StoredRoll, Verdict], object] | None = None,
        memo: object = None,
    ) -> None:
        """Replace whatever is waiting. `on_roll` runs in the transaction of the roll and its verdict."""
        self._next.declare(Declaration(question, view, on_roll, memo))
        self._changed()

    def saved_memo(self, view: str) -> Any:
        """The `memo` of this view's declaration, if one was waiting when ejd last stopped."""
        return self._next.saved_memo(view)

    def withdraw(self) -> None:
        """Cancel the waiting question."""
        self._next.declare(None)
        self._changed()

    def use_up(self) -> None:
        """For a game that records the roll being judged: its fight is not kept for a repeat."""
        if self.declaration and not self.has_new_fight:
            self._next.tap(self.chart, {"arrows": self._next.pairing["arrows"]})

    def refresh(self) -> None:
        """Update the screens after another service has written to the logbook."""
        self._revision += 1
        self._changed()

    def tap(self, changes: dict[str, Any]) -> None:
        self._next.tap(self.chart, self._next.pairing | changes)
        self._changed()

    @property
    def open_pairing(self) -> Pairing:
        """What a counted piece is added to. A fight that has been pressed for is closed."""
        return NOTHING if self._next.selection_is_pressed else self._next.pairing

    def enter(self, face: int, side: Side | None = None) -> StoredRoll:
        """A roll of a die or of a 1983 original. It answers what is waiting, as a press does."""
        with self._logbook.transaction():
            roll = self._hand.add(face, side)
            self.judge(roll)
        self._revision += 1
        self._changed([roll])
        return roll

    def take_back(self, roll_id: int) -> None:
        """Cancel a roll that was entered by mistake, and select its fight again."""
        [roll] = history.describe(self._logbook, [history.stored_roll(self._logbook, roll_id)], self.chart)
        history.check_that_no_game_used(roll)
        was_last = self._logbook.newest_rolls(1)[-1:] == [self._logbook.roll(roll_id)]
        with self._logbook.transaction():
            taken = self._hand.take_back(roll_id)
            self._observer.record_verdict(
                taken, history.unpaired(taken) | {"afterwards": True, "taken_back": True}
            )
            history.check_that_games_followed(self._logbook, roll_id)
        nothing_is_selected = not (is_begun(self._next.pairing) or self.declaration)
        if was_last and roll["pairing"] and (nothing_is_selected or roll["pairing"] == self._next.pairing):
            self._next.tap(self.chart, roll["pairing"])
        self.refresh()

    def pair_afterwards(self, roll_id: int, taps: object) -> dict[str, Any]:
        """Attach, correct or remove a stored roll's verdict, by a new entry."""
        roll = history.stored_roll(self._logbook, roll_id)
        if verdict := history.correction(
            self._logbook, roll, question_of(self.chart, checked(self.chart, taps))
        ):
            with self._logbook.transaction():
                self._logbook.append("verdict", verdict, roll=roll.id)
                self._observer.record_verdict(roll, verdict)
                history.check_that_games_followed(self._logbook, roll_id)
            self.refresh()
        return history.describe(self._logbook, [roll], self.chart)[0]

    def choose_chart(self, chart_id: str) -> None:
        """Switch to a chart by name."""
        if not self._current_chart.can_choose(chart_id):
            raise EjdError(msg("There is no chart called {name!r}. Reload the page.").fill(name=chart_id))
        if chart_id != self._current_chart.id or self._current_chart.is_fallback:
            self._current_chart.load(chart_id)
            self._next.follow(self.chart, is_another=True)
            if chart_id != self._current_chart.path_at_start:
                self._logbook.append("chart-chosen", {"chart": chart_id})
            self._changed()

    def borrow_chart(self, file: ChartFile | None) -> None:
        """Use a game's chart for now, or with None the owner's again. It is not stored as a choice."""
        name = self.chart.name
        if self._current_chart.borrow(file):
            self._next.follow(self.chart, is_another=self.chart.name != name)
            self._changed()

    def reread_chart(self) -> None:
        if self._current_chart.reread():
            self._next.follow(self.chart, is_another=False)
            self._changed()

    def before_device_step(self) -> None:
        self._press_before_step = self._press_state()
        self._next.restore_press()

    def after_device_step(self, devices: Devices) -> None:
        """Publish what the step has changed. Its rolls were judged and committed during the step."""
        if self._next.running and not devices.rolling and self._next.interrupt():
            self._notices.toast(_ROLL_AWAITED)
        if device := devices.fully_fetched:
            self._next.all_rolls_arrived(device)
        stored = [event for event in devices.last_events if isinstance(event, Stored)]
        if rolls := [roll for event in stored for roll in event.rolls]:
            self._revision += 1
            self._changed(rolls)
        elif self._press_before_step != self._press_state():
            self._publish()

    def pressed(self, press: Press, outlasts_restart: bool) -> None:
        self._next.pressed(press, outlasts_restart)

    def judge(self, roll: StoredRoll) -> None:
        """Store the verdict of a new roll. It runs in the transaction that stores the roll."""
        if roll.side == "host":
            return
        if roll.fetched:
            if not self._next.awaits(roll):
                self._observer.record_verdict(roll, history.unpaired(roll))
                return
            self._answered_late.add(roll.id)
        if (declaration := self._next.landed(roll)) is None:
            self._observer.record_verdict(roll, history.unpaired(roll))
            return
        verdict = declaration.question.read(roll.face) | (
            {"view": declaration.view} if declaration.view else {}
        )
        with self.protecting_the_roll():
            self._logbook.append("verdict", verdict, roll=roll.id)
            if declaration.on_roll:
                declaration.on_roll(roll, verdict)
        if not declaration.view:
            self._observer.record_verdict(roll, verdict)

    @contextmanager
    def protecting_the_roll(self) -> Iterator[None]:
        """If the block fails, undo its writes but keep the roll, which the lamp has already shown."""
        try:
            with self._logbook.savepoint():
                yield
        except LogbookError:
            raise
        except Exception as error:
            self._notices.report(error)

    def _press_state(self) -> tuple[bool, bool]:
        return self._next.running, self._next.is_awaited

    def _changed(self, rolls: list[StoredRoll] | None = None) -> None:
        self._publish()
        live = [roll for roll in rolls or () if not roll.fetched or roll.id in self._answered_late]
        self._answered_late -= {roll.id for roll in live}
        for described in history.describe(self._logbook, live, self.chart) if live else ():
            self._events.publish("roll", described)
        self._observer.combat_changed(rolls or [])

    def _publish(self) -> None:
        page = history.newest(self._logbook, chart=self.chart)
        last = next(iter(page["rolls"]), None)
        state = self._next.describe(self.chart, last and last["id"])
        state |= {"revision": self._revision}
        self._events.publish("table", state | page | {"last": last}, keep=True)
        recent = [{"face": roll["face"], "side": roll["side"]} for roll in page["rolls"][:_RECENT_ROLLS]]
        self._events.publish("recent", recent, keep=True)

    def _is_first_use(self) -> bool:
        """The example fight is selected only before any play, or a stray press would be judged."""
        played = any(map(self._logbook.has_entry, ("verdict", "game", "kept-waiting")))
        return not played and (self._current_chart.id, self._current_chart.file.origin) == (
            DEFAULT_CHART,
            "built-in",
        )
