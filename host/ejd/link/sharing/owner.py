"""The owner's end: it passes guests' requests to its session, and tells them what has been stored."""

import queue
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from ejd.core.roll import StoredRoll
from ejd.link.client import Request
from ejd.link.events import Connected, EntryAdded, Event, Stored
from ejd.link.session import Session
from ejd.link.sharing.channel import Channel, Message, Server
from ejd.link.sharing.listings import Listing, publish, withdraw

__all__ = ["Owner"]

_HEARTBEAT_S = 1.0


@dataclass
class _Order:
    guest: Channel | None  # None for the owner's own
    count: int
    animate: bool


class Owner:
    """`wake` is called from another thread when a guest has asked for something, and `step` is due."""

    def __init__(self, is_page: bool, wake: Callable[[], object] = lambda: None) -> None:
        self._is_page = is_page
        self._wake = wake
        self._inbox: queue.SimpleQueue[tuple[Channel, Message | None]] = queue.SimpleQueue()
        self._server: Server | None = None
        self._listing: Listing | None = None
        self._listed_at: Path | None = None
        self._guests: list[Channel] = []
        self._orders: deque[_Order] = deque()
        self._commands: list[tuple[Channel, Request]] = []
        self._port_names: dict[str, str] = {}  # by device
        self._journals: set[str] = set()  # that this owner has stored rolls of
        self._report_at = 0.0

    def advertise(self, port: str | None, device_key: str | None) -> None:
        """Let guests find this owner. If the system refuses a socket or a file, it just has no guests."""
        with suppress(OSError):
            self._server = self._server or Server(self._received)
            listing = Listing(self._server.address, self._server.secret, self._is_page, port, device_key)
            if listing != self._listing:
                self._listing, earlier = listing, self._listed_at
                self._listed_at = publish(listing)
                if earlier:
                    withdraw(earlier)

    def close(self) -> None:
        """`advertise` opens it again."""
        if self._listed_at:
            withdraw(self._listed_at)
        if self._server:
            self._server.close()
        self._server = self._listing = self._listed_at = None
        while not self._inbox.empty():
            self._guests.append(self._inbox.get()[0])
        for guest in self._guests:
            guest.close()
        self._guests.clear()
        self._orders.clear()
        self._commands.clear()

    def order_rolls(self, count: int, animate: bool, guest: Channel | None = None) -> None:
        """Replace the guest's order, or the owner's own. Orders are filled in turn."""
        self._orders = deque(order for order in self._orders if order.guest is not guest)
        if count:
            self._orders.append(_Order(guest, count, animate))

    def step(self, session: Session, events: list[Event]) -> list[int]:
        """Call it after each step of the session. Returns the ids of the rolls that fill its own order."""
        filled: dict[Channel | None, list[int]] = {}
        for event in events:
            if isinstance(event, Connected):
                self._port_names[event.status.device] = event.port
            elif isinstance(event, Stored):
                self._journals.update(roll.journal for roll in event.rolls)
                self._fill_orders(event.rolls if event.asked else [], filled)
        for _ in range(self._inbox.qsize()):
            self._handle(session, *self._inbox.get())
        self._pass_on_orders(session)
        self._pass_back_replies()
        if self._guests and (events or time.monotonic() >= self._report_at):
            self._report_at = time.monotonic() + _HEARTBEAT_S
            report = self._report(session, events)
            for guest in self._guests:
                guest.send(report | {"asked": filled.get(guest, [])})
        return filled.get(None, [])

    def _received(self, guest: Channel, message: Message | None) -> None:
        self._inbox.put((guest, message))
        self._wake()

    def _handle(self, session: Session, guest: Channel, message: Message | None) -> None:
        if message is None:
            self._guests = [other for other in self._guests if other is not guest]
            self.order_rolls(0, False, guest)
        elif not message:
            self._guests.append(guest)
            self._report_at = 0.0
        elif "order" in message:
            self.order_rolls(message["order"], message["animate"], guest)
        elif session.status:
            self._commands.append((guest, session.send(message["command"], **message["fields"])))
        else:
            guest.send({"reply": None})

    def _fill_orders(self, rolls: list[StoredRoll], filled: dict[Channel | None, list[int]]) -> None:
        for roll in rolls:
            if not self._orders:
                return
            order = self._orders[0]
            filled.setdefault(order.guest, []).append(roll.id)
            order.count -= 1
            if not order.count:
                self._orders.popleft()

    def _pass_on_orders(self, session: Session) -> None:
        wanted = self._orders[0].count if self._orders else 0
        if wanted > session.rolls_wanted:
            session.want_rolls(wanted - session.rolls_wanted, self._orders[0].animate)
            self._wake()
        else:
            session.rolls_wanted = wanted

    def _pass_back_replies(self) -> None:
        for guest, request in self._commands:
            if request.finished:
                guest.send({"reply": request.reply and [request.reply.name, request.reply.fields]})
            elif not request.tries:
                self._wake()
        self._commands = [(guest, request) for guest, request in self._commands if not request.finished]

    def _report(self, session: Session, events: list[Event]) -> Message:
        assert session.logbook is not None
        status, problem = session.status, session.problem
        return {
            "status": status and asdict(status),
            "port": status and self._port_names.get(status.device),
            "problem": problem and [type(problem).__name__, problem.words.en, problem.hint],
            "caught_up": session.caught_up,
            "logbook": str(session.logbook.path.resolve()),
            "newest": session.logbook.newest_roll_id(),
            "journals": list(self._journals),
            "entries": [event.entry for event in events if isinstance(event, EntryAdded)],
        }
