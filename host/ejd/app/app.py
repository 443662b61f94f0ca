"""What every screen shares: the chart, the question that waits for a press, and the rolls.

One thread touches a Table. Each change is published as news.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from ejd.app.charts.current_chart import ChartInUse
from ejd.app.combat import history
from ejd.app.combat.next_press import Declaration, NextPress
from ejd.app.combat.pairing import NOTHING, checked, question_of
from ejd.app.devices import Devices
from ejd.app.events import EventBus
from ejd.app.notices import Notices, notices_of
from ejd.charts.model import Chart, Side
from ejd.charts.questions import Question, Verdict
from ejd.charts.store import DEFAULT_CHART, ChartFile, chart_files
from ejd.core.errors import EjdError
from ejd.core.messages import Words, as_typed, msg
from ejd.core.roll import StoredRoll
from ejd.link.base import Connector
from ejd.link.events import Stored
from ejd.link.press import Press
from ejd.logbook import Logbook, LogbookError
from ejd.logbook.by_hand import HandRolls

__all__ = ["Declaration", "Table"]

Part = TypeVar("Part")

_PUBLISHED_EXAMPLE = {"left": {"unit": "heike"}, "right": {"unit": "yoshitsune"}}
_REREAD_EVERY_S = 1.0
_TAPS_DROPPED = msg("What was tapped for the next press is cancelled.")
_ROLL_AWAITED = msg(
    "The device was disconnected while the light ran. Plug it in again, and that roll will decide the fight."
)


class Table:
    """`real` and `virtual` are as for Devices. Without a `chart`, the last chosen. `home` holds charts."""

    def __init__(
        self,
        logbook: Logbook,
        events: EventBus,
        chart: str | None,
        real: Connector | None,
        virtual: bool,
        *,
        home: Path | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.logbook, self.events, self.home, self.clock = logbook, events, home, clock
        self._notices = Notices(events)
        self._in_use = ChartInUse(events, self._notices, home)
        self._listeners: list[Callable[[list[StoredRoll]], object]] = []
        self._recorders: list[Callable[[StoredRoll, Verdict], object]] = []
        self._steppers: list[Callable[[float], float | None]] = []
        self._parts: dict[type, Any] = {}
        self._hand = HandRolls(logbook)
        self._answered_late: set[int] = set()  # fetched rolls of reported presses, until they are shown
        self._reread_at = 0.0
        self._revision = 0  # of the logbook's rolls and verdicts, as far as this table has changed them
        if chart:
            self._in_use.load(chart)
        else:
            chosen = logbook.last_entry("chart-chosen")
            self._in_use.load_remembered(chosen.body["chart"] if chosen else None)
        self.chart_from_file = self.chart.path  # what --chart named, if it was a file
        self._next = NextPress(
            partial(self.keep, "waiting"), self.kept("waiting"), partial(self.mention, _TAPS_DROPPED)
        )
        self._next.take_up(self.chart, _PUBLISHED_EXAMPLE if self._is_first_use() else NOTHING)
        self.devices = Devices(real, virtual, logbook, events, self._answer, self._pressed, clock)
        self._changed()

    @property
    def chart(self) -> Chart:
        return self._in_use.chart

    @property
    def chart_file(self) -> ChartFile:
        return self._in_use.file

    @property
    def chart_id(self) -> str:
        return self._in_use.id

    @property
    def declaration(self) -> Declaration | None:
        return self._next.declaration

    @property
    def being_answered(self) -> Declaration | None:
        """The declaration whose press has begun, and whose lamp has not landed yet."""
        return self._next.being_answered

    # For every view

    def part(self, kind: type[Part]) -> Part:
        """This table's one instance of a view's own class, made on first use."""
        if kind not in self._parts:
            self._parts[kind] = kind()
        part: Part = self._parts[kind]
        return part

    def keep(self, key: str, value: object) -> None:
        """Store something of the screens' state, as JSON, for after a restart."""
        if value != self.kept(key):
            self.logbook.append(f"kept-{key}", {"value": value})

    def kept(self, key: str) -> Any:
        entry = self.logbook.last_entry(f"kept-{key}")
        return entry.body["value"] if entry else None

    def on_change(self, listener: Callable[[list[StoredRoll]], object]) -> None:
        """`listener` gets the new rolls after their commit; or none, if the declaration or chart changed."""
        self._listeners.append(listener)

    def on_verdict(self, recorder: Callable[[StoredRoll, Verdict], object]) -> None:
        """`recorder` gets each correction, and each press that no view declared for, in its transaction.

        The verdict's `question` may be None. A correction has `afterwards`, and perhaps `taken_back`.
        """
        self._recorders.append(recorder)

    def on_step(self, stepper: Callable[[float], float | None]) -> None:
        """`stepper` gets the time at each step, and may return the seconds until it next needs one."""
        self._steppers.append(stepper)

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

    def left_waiting(self, view: str) -> Any:
        """The `memo` of this view's declaration, if one was waiting when the table last closed."""
        return self._next.left_by(view)

    def withdraw(self) -> None:
        """Let the next press answer nothing."""
        self._next.declare(None)
        self._changed()

    def refresh(self) -> None:
        """Show the screens what a view has appended to the logbook by itself."""
        self._revision += 1
        self._changed()

    def notify(self, text: Words | str) -> None:
        """A notice that stays on every screen until it is dismissed."""
        self._notices.add(text)

    def mention(self, words: Words, but_to: str | None = None) -> None:
        """A passing word to the screens, but for the one whose doing it is."""
        self.events.publish("word", {"words": words, "but_to": but_to})

    # For the panel

    def tap(self, changes: dict[str, Any]) -> None:
        self._next.tap(self.chart, self._next.pairing | changes)
        self._changed()

    def enter(self, face: int, side: Side | None = None) -> StoredRoll:
        """A roll of a die or of a 1983 original. It answers what is waiting, as a press does."""
        with self.logbook.transaction():
            roll = self._hand.add(face, side)
            self._answer(roll)
        self._revision += 1
        self._changed([roll])
        return roll

    def take_back(self, roll_id: int) -> None:
        """A roll that was entered by mistake. What it answered waits again."""
        [roll] = history.describe(self.logbook, [history.stored_roll(self.logbook, roll_id)], self.chart)
        history.check_that_no_game_used(roll)
        was_last = self.logbook.newest_rolls(1)[-1:] == [self.logbook.roll(roll_id)]
        with self.logbook.transaction():
            taken = self._hand.take_back(roll_id)
            self._record(taken, history.unpaired(taken) | {"afterwards": True, "taken_back": True})
            history.check_that_games_followed(self.logbook, roll_id)
        if was_last and roll["pairing"] and self._next.pairing == NOTHING and not self.declaration:
            self._next.tap(self.chart, roll["pairing"])
        self.refresh()

    def pair_afterwards(self, roll_id: int, taps: object) -> dict[str, Any]:
        """Attach, correct or remove a stored roll's verdict, by a new entry."""
        roll = history.stored_roll(self.logbook, roll_id)
        if verdict := history.correction(
            self.logbook, roll, question_of(self.chart, checked(self.chart, taps))
        ):
            with self.logbook.transaction():
                self.logbook.append("verdict", verdict, roll=roll.id)
                self._record(roll, verdict)
                history.check_that_games_followed(self.logbook, roll_id)
            self.refresh()
        return history.describe(self.logbook, [roll], self.chart)[0]

    def choose_chart(self, chart_id: str) -> None:
        """Switch to a chart by name. A page cannot name a file, but for the one that --chart named."""
        if chart_id not in (*chart_files(self.home), self.chart_from_file):
            raise EjdError(msg("There is no chart called {name!r}. Reload the page.").fill(name=chart_id))
        if chart_id != self.chart_id or self._in_use.stands_in:
            self._in_use.load(chart_id)
            self._next.follow(self.chart, is_another=True)
            if chart_id != self.chart_from_file:
                self.logbook.append("chart-chosen", {"chart": chart_id})
            self._changed()

    def borrow_chart(self, file: ChartFile | None) -> None:
        """Put a game's chart on the table, or with None the owner's again. This is no choice of a chart."""
        name = self.chart.name
        if self._in_use.borrow(file):
            self._next.follow(self.chart, is_another=self.chart.name != name)
            self._changed()

    def reread_chart(self) -> None:
        if self._in_use.reread():
            self._next.follow(self.chart, is_another=False)
            self._changed()

    def clear_notices(self) -> None:
        self._notices.clear()

    # For the transport

    def step(self, now: float | None = None) -> float:
        """Pass on what the device has brought. Returns the seconds until the next step is due.

        Step sooner after a request, and when a link has bytes.
        """
        now = self.clock() if now is None else now
        was_running = self._next.running
        self._next.take_up_press()
        news = self.devices.step(now)
        if self._next.running and not self.devices.rolling and self._next.interrupt():
            self.mention(_ROLL_AWAITED)
        if device := self.devices.fully_fetched:
            self._next.all_rolls_arrived(device)
        if rolls := [roll for event in news if isinstance(event, Stored) for roll in event.rolls]:
            self._revision += 1
            self._changed(rolls)
        elif was_running != self._next.running:
            self._publish()
        for event in news:
            for words in notices_of(event):
                self.notify(words)
        self.events.publish("device", self.devices.describe(), keep=True)
        if not 0 < self._reread_at - now <= _REREAD_EVERY_S:
            self._reread_at = now + _REREAD_EVERY_S
            self.reread_chart()
        waits = [self._guarded(stepper, now) for stepper in self._steppers]
        return min([self.devices.wait_s, _REREAD_EVERY_S, *(wait for wait in waits if wait is not None)])

    def close(self) -> None:
        self.devices.close()

    def _pressed(self, press: Press) -> None:
        self._next.pressed(press, outlasts_restart=not self.devices.is_virtual)

    def _answer(self, roll: StoredRoll) -> None:
        if roll.side == "host":
            return
        if roll.fetched:
            if not self._next.awaits(roll):
                self._record(roll, history.unpaired(roll))
                return
            self._answered_late.add(roll.id)
        if (declaration := self._next.landed(roll)) is None:
            self._record(roll, history.unpaired(roll))
            return
        verdict = declaration.question.read(roll.face) | (
            {"view": declaration.view} if declaration.view else {}
        )
        with self._sparing_the_roll():
            self.logbook.append("verdict", verdict, roll=roll.id)
            if declaration.on_roll:
                declaration.on_roll(roll, verdict)
        if not declaration.view:
            self._record(roll, verdict)

    def _record(self, roll: StoredRoll, verdict: Verdict) -> None:
        for recorder in self._recorders:
            with self._sparing_the_roll():
                recorder(roll, verdict)

    @contextmanager
    def _sparing_the_roll(self) -> Iterator[None]:
        """The lamp has shown the roll, so no fault of a view may cost it."""
        try:
            with self.logbook.attempt():
                yield
        except LogbookError:
            raise
        except Exception as error:
            self._view_failed(error)

    def _changed(self, rolls: list[StoredRoll] | None = None) -> None:
        self._publish()
        live = [roll for roll in rolls or () if not roll.fetched or roll.id in self._answered_late]
        self._answered_late -= {roll.id for roll in live}
        for described in history.describe(self.logbook, live, self.chart) if live else ():
            self.events.publish("roll", described)
        for listener in self._listeners:
            self._guarded(listener, rolls or [])

    def _publish(self) -> None:
        page = history.newest(self.logbook, chart=self.chart)
        last = next(iter(page["rolls"]), None)
        paired = (roll["pairing"] for roll in page["rolls"] if roll["verdict"] and not roll["view"])
        state = self._next.describe(self.chart, last and last["id"])
        state |= {"previous": next(paired, None), "revision": self._revision}
        self.events.publish("table", state | page | {"last": last}, keep=True)

    def _guarded(self, call: Callable[[Any], Part], argument: object) -> Part | None:
        try:
            return call(argument)
        except Exception as error:
            self._view_failed(error)
            return None

    def _view_failed(self, error: Exception) -> None:
        if not isinstance(error, EjdError):
            logging.getLogger(__name__).exception("A view failed")
        self.notify(
            msg(
                "A view could not follow the last change. Every roll is in the logbook. The cause: {cause}"
            ).fill(cause=error.words if isinstance(error, EjdError) else as_typed(str(error)))
        )

    def _is_first_use(self) -> bool:
        """Once play has begun, a restart must not turn a stray press into a fight."""
        played = any(map(self.logbook.has_entry, ("verdict", "game", "kept-waiting")))
        return not played and (self.chart_id, self.chart_file.origin) == (DEFAULT_CHART, "built-in")
