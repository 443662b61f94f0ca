"""The host's end of the protocol, with no I/O: bytes and the time go in, reports and bytes come out.

One request is in flight at a time, so a reply is never ambiguous and the device's input ring never fills.
"""

import math
import random
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from ejd.link.messages import Fields
from ejd_device import protocol

_MIN_TIMEOUT_S = 2.0
_MAX_TIMEOUT_S = 8.0
_BUSY_RETRY_S = 0.3
_LEAVE_RAW_REPL = b"\x02"

# Sending these again would repeat their work. When one goes unanswered, the session looks at the status.
_NEVER_REPEATED = ("roll", "replay")


@dataclass(eq=False)
class Request:
    name: str
    fields: dict[str, object] = field(default_factory=dict)
    tag: int = 0
    tries: int = 0
    reply: "Report | None" = None
    finished: bool = False  # answered, or given up


class Report(NamedTuple):
    """A valid line from the device. Other input is named junk, other-version, prompt or soft-reboot."""

    name: str
    fields: Fields
    request: Request | None = None  # the one that it answers


class Client:
    def __init__(self, chance: random.Random) -> None:
        self._random = chance
        self._partial = b""
        self._waiting: deque[Request] = deque()
        self._in_flight: Request | None = None
        self._deadline = self._sent_at = 0.0
        # Grows on a slow link, where quick retries would overload the device.
        self.timeout_s = _MIN_TIMEOUT_S

    @property
    def idle(self) -> bool:
        return self._in_flight is None and not self._waiting

    @property
    def due_at(self) -> float:
        """When `outgoing` next has something to do."""
        return self._deadline if self._in_flight else 0.0 if self._waiting else math.inf

    def submit(self, request: Request) -> Request:
        # A random tag tells our replies from those left over for an earlier host.
        request.tag = self._random.randint(1, 999_999_999)
        self._waiting.append(request)
        return request

    def expire_request(self) -> None:
        """The device has restarted, so what is in flight will not be answered."""
        self._deadline = 0.0

    def give_up(self) -> None:
        for request in (*self._waiting, self._in_flight):
            if request:
                request.finished = True
        self._waiting.clear()
        self._in_flight = None

    def outgoing(self, now: float) -> bytes:
        """The bytes to send now: a retry of the request in flight, the next request, or nothing."""
        if unanswered := self._in_flight:
            if now < self._deadline:
                return b""
            timed_out = now >= self._sent_at + self.timeout_s  # and not an early retry, as after "busy"
            if timed_out:
                self._set_timeout(2 * self.timeout_s)
            if unanswered.name in _NEVER_REPEATED:
                unanswered.finished = True
                self._in_flight = None
        if self._in_flight is None and self._waiting:
            self._in_flight = self._waiting.popleft()
        request = self._in_flight
        if request is None:
            return b""
        request.tries += 1
        self._sent_at = now
        self._deadline = now + self.timeout_s
        line = protocol.encode(
            protocol.COMMAND, request.name, [("tag", request.tag), *request.fields.items()]
        )
        # The newline ends any half line before ours.
        return (_LEAVE_RAW_REPL if request.tries > 1 else b"") + b"\n" + line

    def feed(self, data: bytes, now: float) -> list[Report]:
        *lines, partial = (self._partial + data).replace(b"\r", b"\n").split(b"\n")
        self._partial = partial[-protocol.LONGEST_REPORT :]
        reports = [self._report(line[-protocol.LONGEST_REPORT :], now) for line in lines if line]
        if data and partial.endswith(b">>> "):
            reports.append(Report("prompt", {"text": self._partial.decode("ascii", "replace")}))
        return reports

    def _set_timeout(self, seconds: float) -> None:
        self.timeout_s = min(max(seconds, _MIN_TIMEOUT_S), _MAX_TIMEOUT_S)

    def _report(self, line: bytes, now: float) -> Report:
        try:
            message = protocol.decode(protocol.REPORT, line)
        except protocol.OtherVersionError as error:
            return Report("other-version", {"version": str(error)})
        if message is None:
            return Report("soft-reboot" if line.endswith(b"soft reboot") else "junk", {})
        name, fields = message
        request = self._in_flight
        if request and name == "batch":
            self._deadline = now + self.timeout_s
        if not request or fields.get("tag") != str(request.tag):
            return Report(name, fields)
        if name == "error" and fields.get("code") == "busy":
            self._deadline = now + _BUSY_RETRY_S
            return Report(name, fields)
        if request.name == "hello" and request.tries == 1:
            self._set_timeout(4 * (now - self._sent_at))
        request.reply = Report(name, fields, request)
        request.finished = True
        self._in_flight = None
        return request.reply
