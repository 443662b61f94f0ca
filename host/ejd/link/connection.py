"""Keeps a device connected: opens the link, shakes hands, restarts it from the REPL, and reconnects."""

import random
import time
from collections.abc import Callable

from ejd.link import errors
from ejd.link.base import READ_WAIT_S, Connector, Link
from ejd.link.client import Client, Report, Request
from ejd.link.errors import LinkError, LinkLostError, NoDeviceError
from ejd.link.events import Connected, Crashed, Event, Restarted, StatusChanged, Waiting
from ejd.link.messages import Status, parse_status, text
from ejd_device import protocol

_RECONNECT_EVERY_S = 0.5
_SILENCE_TIMEOUT_S = 9.0  # so that a command has started, waited and given up within 10 s
# After a pause this long, as when the laptop sleeps, the bytes waiting in the port are stale.
_STALE_AFTER_S = 7.0
_MAX_RESTARTS = 2
_SOFT_REBOOT = b"\x04"


class Connection:
    """A connection is in one of three states, and in the first two `problem` may say why.

    - Disconnected: `link` is None. It tries to open one twice a second.
    - Handshaking: there is a `link`, but `status` is None. It repeats its hello until that is answered.
    - Connected: there is a `status`. A hello every few seconds refreshes it, and detects a silent device.
    """

    def __init__(
        self,
        connector: Connector,
        emit: Callable[[Event], None],
        is_ours: Callable[[str], bool],
        clock: Callable[[], float],
        chance: random.Random,
    ) -> None:
        self._connector = connector
        self._emit = emit
        self._is_ours = is_ours
        self._clock = clock
        self._random = chance
        self.client = Client(chance)
        self.link: Link | None = None
        self.status: Status | None = None  # None until the device has answered a hello of ours
        self.problem: LinkError | None = None
        self.now = 0.0  # seconds, never going back
        self.has_connected = False
        self.hello_fields: dict[str, object] = {}
        self._read_at = clock()
        self._connect_at = self._hello_at = self._heard_at = 0.0
        self._restarts = 0

    def close(self) -> None:
        """A later step connects again."""
        self._drop_link()
        self._connector.close()
        self.problem = None

    def hello_soon(self) -> None:
        self._hello_at = 0.0

    @property
    def wait_s(self) -> float:
        """How long after the last `step` the next one is due."""
        if self.link is None:
            return 0.0 if self._connector.ready else max(0.0, self._connect_at - self.now)
        due_at = self._hello_at if self.client.idle else self.client.due_at
        return max(0.0, min(self.link.wait_s, due_at - self.now, _RECONNECT_EVERY_S))

    def step(self, now: float) -> list[Report]:
        """Send what is due, and return the reports that have arrived. Waits only if the link does."""
        self._advance_clock(now)
        if self.link is None and not self._connect():
            return []
        data = self._send_and_receive()
        return self.client.feed(data, self.now)

    def exchange(self) -> list[Report]:
        """Like `step`, for a blocking loop: it reads the clock itself, and waits up to READ_WAIT_S."""
        self._advance_clock(self._clock())
        if self.link is None and not self._connect():
            time.sleep(READ_WAIT_S)
            return []
        data = self._send_and_receive()
        self._advance_clock(self._clock())
        return self.client.feed(data, self.now)

    def _send_and_receive(self) -> bytes:
        assert self.link is not None
        if self.now - self._heard_at > _SILENCE_TIMEOUT_S:
            self._report_silence()
        if self.client.idle and self.now >= self._hello_at:
            self.client.submit(Request("hello", self.hello_fields))
            if self.status:
                self._heard_at = self.now  # The silence timeout starts when the hello is sent.
        try:
            if outgoing := self.client.outgoing(self.now):
                self.link.write(outgoing)
            self.link.advance(self.now)
            data = self.link.read()
        except LinkLostError as error:
            self._drop_link()
            self._report_problem(error)
            return b""
        return data

    def handle(self, report: Report) -> Status | None:
        """Act on a report that concerns the connection. Returns the status if it answers our hello."""
        if report.name == "prompt":
            self._at_the_repl(report.fields.get("text", ""))
        elif report.name == "soft-reboot":
            self._restarts += 1
        elif report.name == "other-version":
            self._report_problem(
                errors.other_version(text(report.fields.get("version", "?")), protocol.VERSION)
            )
        elif report.name == "junk":
            self.hello_soon()  # The corrupt line may have been a roll. A new status will show that.
        elif report.name == "crash":  # Not counted as an answer: it may crash at every start.
            self._emit(Crashed(text(report.fields.get("text", ""))))
        else:
            self._heard_at = self.now
            if report.name == "status" and report.request:
                return self._accept_status(parse_status(report.fields))
            if report.name == "status" and report.fields.get("tag") == "0":
                self.client.expire_request()
                self.hello_soon()
        return None

    def _accept_status(self, status: Status) -> Status:
        assert self.link is not None
        before, self.status = self.status, status
        self._hello_at = self.now + self.client.timeout_s
        self._restarts = 0
        self.problem = None
        if before is None or before.device != status.device:
            self.has_connected = True
            self._connector.remember_device()
            self._emit(Connected(status, self.link.name))
        elif before != status:
            self._emit(StatusChanged(status))
        return status

    def _at_the_repl(self, prompt: str) -> None:
        assert self.link is not None
        name = self.link.name
        self._heard_at = self.now
        serial_number = self.link.serial_number
        if prompt.endswith(protocol.SAFE_PROMPT):
            self._report_problem(errors.safe_mode(name))
        elif not (
            prompt.endswith(protocol.STOPPED_PROMPT)
            or self.has_connected
            or (serial_number and self._is_ours(serial_number))
        ):
            self._report_problem(errors.bare_micropython(name))
        elif self._restarts >= _MAX_RESTARTS:
            self._report_problem(errors.does_not_start(name))
        else:
            # A running device ignores this byte, so a prompt that was only junk does no harm.
            try:
                self.link.write(_SOFT_REBOOT)
            except LinkLostError:
                return  # The next read notices.
            if not self._restarts:
                self._emit(Restarted())

    def _advance_clock(self, reading: float) -> None:
        elapsed, self._read_at = max(0.0, reading - self._read_at), reading
        self.now += elapsed
        if elapsed > _STALE_AFTER_S:
            self._reset()

    def _connect(self) -> bool:
        if self.now < self._connect_at and not self._connector.ready:
            return False
        self._connect_at = self.now + _RECONNECT_EVERY_S
        try:
            self.link = self._connector.connect()
        except LinkError as error:
            self._report_problem(error)
            return False
        if not isinstance(self.problem, NoDeviceError):
            self.problem = None  # The port opened, so the earlier error no longer applies.
        self._restarts = 0
        self._reset()
        return True

    def _report_silence(self) -> None:
        assert self.link is not None
        if self.problem is None or isinstance(self.problem, NoDeviceError):
            self._reset()
            self._report_problem(errors.no_answer(self.link.name))

    def _reset(self) -> None:
        """Drop all requests, and ignore reports until the device answers a new hello."""
        self.client.give_up()
        self.client = Client(self._random)
        self.status = None
        self._heard_at = self.now
        self.hello_soon()

    def _drop_link(self) -> None:
        if self.link:
            self.link.close()
            self.link = None
        self._reset()

    def _report_problem(self, problem: LinkError) -> None:
        self.status = None
        is_repeat = type(problem) is type(self.problem)
        is_still_unplugged = isinstance(self.problem, LinkLostError) and type(problem) is NoDeviceError
        if not (is_repeat or is_still_unplugged):
            self.problem = problem
            self._emit(Waiting(problem))
