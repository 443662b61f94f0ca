"""The thread behind a Device. It stores each roll as it lands, whatever the script is doing."""

import queue
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

from ejd.api.errors import system_errors
from ejd.api.in_order import InOrder
from ejd.api.roll import Roll
from ejd.core.errors import EjdError
from ejd.link.events import Stored
from ejd.link.messages import Status
from ejd.link.session import Session
from ejd.link.sharing.session import SharedSession
from ejd.link.virtual import VirtualBoard
from ejd.logbook import Logbook
from ejd.logbook.details import with_details

__all__ = ["Listener", "RollRequest"]


@dataclass
class RollRequest:
    animate: bool
    answer: "queue.SimpleQueue[Roll | EjdError]" = field(default_factory=queue.SimpleQueue)
    is_cancelled: bool = False


class Listener(threading.Thread):
    def __init__(self, port: str | None, board: VirtualBoard | None, db: Path | None) -> None:
        super().__init__(name="ejd-device", daemon=True)
        self._port, self._board, self._db = port, board, db
        self.rolls: queue.SimpleQueue[Roll] = queue.SimpleQueue()
        self.requests: queue.SimpleQueue[RollRequest] = queue.SimpleQueue()
        self.ready: queue.SimpleQueue[bool] = queue.SimpleQueue()  # gets one item, once it has caught up
        self.virtual_presses: queue.SimpleQueue[Roll] = queue.SimpleQueue()
        self.status: Status | None = None
        self.failure: Exception | None = None
        self.should_stop = False
        self._request: RollRequest | None = None
        self._in_order = InOrder()
        self._asked: set[int] = set()

    def run(self) -> None:
        try:
            with system_errors(), Logbook(self._db) as logbook, self._open_session(logbook) as session:
                self._listen(session, logbook)
        except Exception as error:
            self.failure = error

    def _open_session(self, logbook: Logbook) -> Session | SharedSession:
        if self._board is None:
            return SharedSession(self._port, logbook)
        session = Session(self._board.connector(), logbook)
        session.ask("set", spin_ms=0)  # Nobody sees its lamps, so tests need not wait for them.
        return session

    def _listen(self, session: Session | SharedSession, logbook: Logbook) -> None:
        is_ready = False
        while not self.should_stop:
            self._take_request(session)
            self._collect(session, logbook)
            self.status = session.status
            if not is_ready and session.status and session.caught_up:
                is_ready = True
                self.ready.put(True)
            try:
                session.raise_if_unrecoverable(wait_for_device=is_ready and self._request is None)
            except EjdError as error:
                if self._request is None:
                    raise
                self._request.answer.put(error)
                self._request.is_cancelled = True

    def _take_request(self, session: Session | SharedSession) -> None:
        if self._request and self._request.is_cancelled:
            self._request = None
            session.cancel_rolls()
        if self._request is None and not self.requests.empty():
            self._request = self.requests.get()
            session.want_rolls(1, self._request.animate)

    def _collect(self, session: Session | SharedSession, logbook: Logbook) -> None:
        for event in session.poll():
            if isinstance(event, Stored):
                self._in_order.add(event.rolls)
                self._asked.update(roll.id for roll in event.rolls if event.asked)
        is_fetching = session.status is not None and not session.caught_up
        for detailed in with_details(logbook, self._in_order.release(time.monotonic(), is_fetching), {}):
            roll, was_asked = Roll(detailed), detailed.roll.id in self._asked
            self._asked.discard(detailed.roll.id)
            if was_asked and self._request:
                self._request.answer.put(roll)
                self._request = None
                continue
            self.rolls.put(roll)
            if self._board and detailed.roll.is_live_press:
                self.virtual_presses.put(roll)
