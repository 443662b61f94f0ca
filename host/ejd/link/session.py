"""Copies a device's rolls into a logbook. The caller runs `step` or `poll` in a loop."""

import random
import time
from collections.abc import Callable
from typing import Self

from ejd.core.roll import Roll, StoredRoll
from ejd.link import errors
from ejd.link.base import NEW_PORT_GRACE_S, Connector
from ejd.link.catchup import CatchUp
from ejd.link.client import Report, Request
from ejd.link.connection import Connection
from ejd.link.errors import (
    BadPortError,
    DeviceOwnedError,
    LinkError,
    NoAnswerError,
    NoDeviceError,
    SeveralDevicesError,
    VersionMismatchError,
)
from ejd.link.events import ButtonsChanged, CaughtUp, Connected, EntryAdded, Event, Pressed, Stored
from ejd.link.messages import Batch, Fields, Status, parse_batch, parse_roll, text
from ejd.link.press import Position, Press
from ejd.logbook import Entry, Logbook
from ejd_device.protocol import MOST_ROLLS_ASKED
from ejd_device.record import SIDES

# Waiting does not help with these.
_PERMANENT_ERRORS = (BadPortError, DeviceOwnedError, SeveralDevicesError, VersionMismatchError)
NO_DEVICE_GRACE_S = 10.0  # time to plug a device in
REPLY_TIMEOUT_S = 60.0


def reply_fields(reply: Report) -> Fields:
    """Raises if the device refused the command."""
    if reply.name == "error":
        raise errors.refused(text(reply.fields.get("text", "")))
    return {key: value for key, value in reply.fields.items() if key != "tag"}


class Session:
    """Without a logbook it stores and fetches nothing: for commands that only talk to the device."""

    def __init__(
        self,
        connector: Connector,
        logbook: Logbook | None,
        *,
        clock: Callable[[], float] = time.time,
        chance: random.Random | None = None,
        presses: bool = False,
    ) -> None:
        self.logbook = logbook
        self.on_roll: Callable[[StoredRoll], object] | None = None  # runs in each new roll's transaction
        self.on_press: Callable[[Press], object] | None = None  # called in order with `on_roll`
        self.limit: int | None = None  # how many more rolls may be stored
        self.caught_up = False
        self.rolls_wanted = 0
        self._events: list[Event] = []
        is_ours = logbook.knows_device if logbook else lambda _: False
        self._connection = Connection(connector, self._emit, is_ours, clock, chance or random.Random())
        if presses:
            self._connection.hello_fields["presses"] = 1
        self._catch_up = CatchUp(logbook) if logbook else None
        self._animate = False
        self._awaiting_host_rolls = False  # a `roll` command was sent, and more rolls are wanted
        self._rolls_outstanding = 0  # of the last `roll` command
        self._last_press: Press | None = None  # on this connection
        self._problem_since: tuple[LinkError | None, float] = (None, 0.0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    @property
    def status(self) -> Status | None:
        """The device's latest status, or None while there is no working device."""
        return self._connection.status

    @property
    def position(self) -> Position | None:
        """The newest roll number in each of the connected device's journals."""
        if self.status is None:
            return None
        device = self.status.device
        return Position(device, self._catch_up.last_numbers(device) if self._catch_up else {})

    @property
    def problem(self) -> LinkError | None:
        return self._connection.problem

    @property
    def wait_s(self) -> float:
        """How long after the last `step` the next is due. Ask again after a press, a command or new bytes."""
        return self._connection.wait_s

    def step(self, now: float) -> list[Event]:
        """Do what is due at `now`, in seconds, and return what has happened. Waits only if the link does."""
        self._handle_reports(self.status, self._connection.step(now))
        events, self._events = self._events, []
        return events

    def poll(self) -> list[Event]:
        """Do what is due, and return the new events. Waits up to 20 ms for bytes from the device."""
        self._pump()
        events, self._events = self._events, []
        return events

    def want_rolls(self, count: int, animate: bool) -> None:
        """Have the device make this many rolls, across any disconnection. They come as Stored(asked=True)."""
        self.rolls_wanted += count
        self._animate = animate
        self._connection.hello_soon()

    def cancel_rolls(self) -> None:
        self.rolls_wanted = 0

    def send(self, command: str, /, **fields: object) -> Request:
        """Queue a command, and carry on. It is dropped if the device goes."""
        return self._connection.client.submit(Request(command, fields))

    def ask(self, command: str, /, **fields: object) -> Fields:
        """Send a command and wait for its reply. Events are kept for the next `poll`."""
        reply = None
        self.restart_grace_period()
        deadline = self._connection.now + REPLY_TIMEOUT_S
        while reply is None:
            self.wait_until_connected()
            request = self.send(command, **fields)
            while not request.finished:
                self._pump()
                self.raise_if_unrecoverable()
                if self._connection.now > deadline:
                    raise errors.no_reply()
            reply = request.reply
        return reply_fields(reply)

    def wait_until_connected(self) -> Status:
        """Raises the connection's error after its grace period. Events are kept for the next `poll`."""
        while self.status is None:
            self._pump()
            self.raise_if_unrecoverable()
        return self.status

    def wait_until_caught_up(self) -> None:
        while not (self.wait_until_connected() and self.caught_up):
            self._pump()

    def restart_grace_period(self) -> None:
        """A new request gets the full time, however long the device has been away."""
        self._problem_since = (None, 0.0)

    def raise_if_unrecoverable(self, wait_for_device: bool = False) -> None:
        """Raise the connection's error if it is permanent, or has outlasted its grace period.

        With `wait_for_device`, an absent or silent device is waited for without limit.
        """
        problem, now = self.problem, self._connection.now
        if problem is not self._problem_since[0]:
            self._problem_since = (problem, now)
        if isinstance(problem, _PERMANENT_ERRORS):
            raise problem
        if problem is None or (wait_for_device and self._connection.has_connected):
            return
        waited = now - self._problem_since[1]
        if isinstance(problem, NoDeviceError):
            give_up = waited >= NO_DEVICE_GRACE_S and not wait_for_device
        elif isinstance(problem, NoAnswerError):
            give_up = not wait_for_device  # The connection has already waited for an answer.
        else:
            give_up = waited > NEW_PORT_GRACE_S
        if give_up:
            raise problem

    def _emit(self, event: Event) -> None:
        if isinstance(event, Connected):
            self.caught_up = False
            self._last_press = None
            if self._catch_up:
                self._catch_up.reconnected(event.status)
        self._events.append(event)

    def _pump(self) -> None:
        self._handle_reports(self.status, self._connection.exchange())

    def _handle_reports(self, sender: Status | None, reports: list[Report]) -> None:
        arrivals: list[tuple[Batch, bool]] = []
        for report in reports:
            try:
                status = self._connection.handle(report)
                arrival = self._read(report)
            except (KeyError, ValueError):
                # The checksum was right but the fields are not, so treat it as a corrupt line.
                self._connection.hello_soon()
                continue
            if arrival:
                arrivals.append(arrival)
            elif status:
                self._store(arrivals, sender or status)
                arrivals, sender = [], status
                self._request_next(status)
            elif report.name == "press" and self.status and report.fields.get("side") in SIDES:
                self._store(arrivals, sender or self.status)
                arrivals = []
                self._pressed(report.fields["side"])
        if sender:
            self._store(arrivals, sender)

    def _pressed(self, side: str) -> None:
        position = self.position
        assert position is not None
        if self._last_press and self._last_press.position == position:
            # The line with the last press's roll was lost, so this press makes the roll after it.
            numbers = {journal: last + 1 for journal, last in position.last_numbers.items()}
            position = position._replace(last_numbers=numbers)
        self._last_press = Press(side, position)
        if self.on_press:
            self.on_press(self._last_press)
        self._events.append(Pressed(side))

    def _read(self, report: Report) -> tuple[Batch, bool] | None:
        """The rolls in a report, and whether they are live."""
        if self.status is None:
            return None  # Left over from before our hello. If it was a roll, a replay brings it.
        if report.name == "roll":
            roll = parse_roll(self.status.device, report.fields)
            return Batch(roll.journal, [roll], []), True
        if report.name == "batch":
            return parse_batch(self.status.device, report.fields), False
        if report.name == "buttons":
            self._events.append(ButtonsChanged(int(report.fields["down"])))
        elif report.request and report.request.name == "replay":
            self._connection.hello_soon()
        return None

    def _request_next(self, status: Status) -> None:
        if self._catch_up:
            self._events += map(EntryAdded, self._catch_up.record_holes(status))
            if (wanted := self._catch_up.next_replay(status)) and self.limit != 0:
                journal, numbers = wanted
                self.caught_up = False
                self.send("replay", journal=journal, first=numbers[0], last=numbers[-1])
                return
        if not self.caught_up:
            self.caught_up = True
            self._events.append(CaughtUp())
        # Only now is it certain how many of the rolls asked for earlier were made.
        if self.rolls_wanted and not status.owed:
            self._awaiting_host_rolls = True
            self._rolls_outstanding = min(self.rolls_wanted, MOST_ROLLS_ASKED)
            self.send("roll", count=self._rolls_outstanding, animate=int(self._animate))

    def _store(self, arrivals: list[tuple[Batch, bool]], status: Status) -> None:
        """Store all the rolls of one read in one transaction."""
        if not arrivals or not self.logbook or not self._catch_up:
            return
        remaining = self.limit
        outcomes: list[list[StoredRoll | Entry]] = []
        with self.logbook.transaction():
            for batch, live in arrivals:
                outcomes.append([])
                for roll in self._catch_up.to_store(status.device, batch, live):
                    if remaining != 0 and (outcome := self._add(roll, status.kind, live)):
                        outcomes[-1].append(outcome)
                        if remaining and isinstance(outcome, StoredRoll):
                            remaining -= 1
        self.limit = remaining
        for (batch, _), outcome_list in zip(arrivals, outcomes, strict=True):
            self._emit_stored(status.device, batch, outcome_list)

    def _add(self, roll: Roll, kind: str, live: bool) -> StoredRoll | Entry | None:
        assert self.logbook is not None
        outcome = self.logbook.add_roll(roll, kind, live)
        if isinstance(outcome, StoredRoll) and self.on_roll:
            self.on_roll(outcome)
        return outcome

    def _emit_stored(self, device: str, batch: Batch, outcomes: list[StoredRoll | Entry]) -> None:
        assert self._catch_up is not None
        if stored := [outcome for outcome in outcomes if isinstance(outcome, StoredRoll)]:
            asked = self._awaiting_host_rolls and stored[0].side == "host"
            self._events.append(Stored(stored, asked))
            if asked:
                self._count_asked(len(stored))
        self._events += [EntryAdded(outcome) for outcome in outcomes if isinstance(outcome, Entry)]
        self._events += map(EntryAdded, self._catch_up.unreadable(device, batch.journal, batch.unreadable))

    def _count_asked(self, count: int) -> None:
        self.rolls_wanted = max(0, self.rolls_wanted - count)
        self._awaiting_host_rolls = self.rolls_wanted > 0
        self._rolls_outstanding -= count
        if self._rolls_outstanding <= 0:
            self._connection.hello_soon()
