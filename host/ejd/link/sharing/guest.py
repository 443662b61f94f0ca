"""The guest's end: it turns an owner's reports into a session's events."""

import queue
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ejd.core.roll import Roll, StoredRoll
from ejd.link import errors
from ejd.link.base import READ_WAIT_S
from ejd.link.client import Report, Request
from ejd.link.errors import LinkError
from ejd.link.events import CaughtUp, Connected, EntryAdded, Event, StatusChanged, Waiting
from ejd.link.messages import JournalRange, Status
from ejd.link.sharing.channel import Message, dial
from ejd.link.sharing.listings import Listing
from ejd.logbook import Entry, Logbook

__all__ = ["Guest"]

_SILENCE_TIMEOUT_S = 9.0


class Guest:
    """If `logbook` is not the owner's, the device's rolls are copied into it.

    Without `accepts_virtual`, an owner that is on its virtual device counts as having none.
    """

    def __init__(self, listing: Listing, logbook: Logbook | None, accepts_virtual: bool) -> None:
        self._listing = listing
        self._logbook = logbook
        self._accepts_virtual = accepts_virtual
        self._inbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._channel = dial(listing.address, listing.secret, lambda _, message: self._inbox.put(message))
        self._heard_at = time.monotonic()
        self._request: Request | None = None
        self._source: Logbook | None = None  # the owner's logbook, if it is not ours
        self._copied_through = 0  # an id in `_source`
        self._live_after = 0  # likewise: rolls up to here were made before the device was seen
        self.status: Status | None = None
        self.problem: LinkError | None = None
        self.caught_up = False
        self.reported_through = 0  # The rolls in our logbook up to this id have been reported.
        self.journals: list[str] = []  # that the owner has stored rolls of
        self.asked: set[int] = set()  # ids in our logbook

    @property
    def is_attached(self) -> bool:
        return self._channel is not None

    def close(self) -> None:
        if self._channel:
            self._channel.close()
        if self._source:
            self._source.close()
        if self._request:
            self._request.finished = True
        self._channel = self._source = self.status = None

    def order_rolls(self, count: int, animate: bool) -> None:
        self._send({"order": count, "animate": animate})

    def send(self, command: str, /, **fields: object) -> Request:
        """One command at a time."""
        self._request = Request(command, fields)
        self._send({"command": command, "fields": fields})
        return self._request

    def poll(self) -> list[Event]:
        """Handle one message. Waits up to 20 ms for it."""
        with suppress(queue.Empty):
            message = self._inbox.get(timeout=READ_WAIT_S)
            self._heard_at = time.monotonic()
            if message is None:
                self.close()
            elif "reply" not in message:
                return self._take_report(message)
            elif self._request:
                self._request.reply = Report(*message["reply"]) if message["reply"] else None
                self._request.finished = True
        if time.monotonic() - self._heard_at > _SILENCE_TIMEOUT_S:
            self.close()
        return []

    def _send(self, message: Message) -> None:
        if self._channel:
            self._channel.send(message)

    def _take_report(self, report: Message) -> list[Event]:
        status = _status(report["status"]) if report["status"] else None
        problem = _problem(*report["problem"]) if report["problem"] else None
        if status and status.kind == "virtual" and not self._accepts_virtual:
            status, problem = None, errors.no_pico()
        events: list[Event] = []
        before, self.status = self.status, status
        if status and (before is None or before.device != status.device):
            owner = "`ejd play`" if self._listing.is_page else "another program"
            events.append(Connected(status, f"{report['port']} through {owner}"))
            self.caught_up = False
            self._copied_through, self._live_after = 0, report["newest"]
        elif status and status != before:
            events.append(StatusChanged(status))
        if str(problem) != str(self.problem):
            self.problem = problem
            events += [Waiting(problem)] if problem else []
        self.journals = report["journals"]
        if status:
            self._note_rolls(status, report)
        events += (EntryAdded(Entry(*entry)) for entry in report["entries"])
        was_caught_up, self.caught_up = self.caught_up, bool(status and report["caught_up"])
        return events + [CaughtUp()] * (self.caught_up and not was_caught_up)

    def _note_rolls(self, status: Status, report: Message) -> None:
        if self._logbook is None:
            return
        if self._source is None and self._logbook.path.resolve() == Path(report["logbook"]):
            self.reported_through = report["newest"]
            self.asked.update(report["asked"])
            return
        self._source = self._source or Logbook(Path(report["logbook"]))
        on_the_device = {held.journal for held in status.journals} | set(self.journals)
        while rolls := self._source.rolls_after(self._copied_through, report["newest"], status.device):
            self._copied_through = rolls[-1].id
            with self._logbook.transaction():
                for roll in rolls:
                    if roll.journal in on_the_device:
                        self._copy(self._logbook, roll, asked=roll.id in report["asked"])
        self.reported_through = self._logbook.newest_roll_id()

    def _copy(self, logbook: Logbook, roll: StoredRoll, asked: bool) -> None:
        live = roll.id > self._live_after and not roll.fetched
        copy = logbook.add_roll(Roll._make(roll[: len(Roll._fields)]), roll.kind, live)
        if asked and isinstance(copy, StoredRoll):
            self.asked.add(copy.id)


def _status(fields: Message) -> Status:
    journals = tuple(JournalRange(**held) for held in fields["journals"])
    return replace(Status(**fields), journals=journals)


def _problem(kind: str, text: str, hint: str) -> LinkError:
    error_class: type[LinkError] = getattr(errors, kind, LinkError)
    return error_class(text, hint=hint)
