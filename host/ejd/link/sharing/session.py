"""A session that is the device's owner when it can be, and otherwise a guest of the program that is."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from typing import Self

from ejd.core.roll import StoredRoll
from ejd.link import errors
from ejd.link.errors import DeviceOwnedError
from ejd.link.events import CaughtUp, Connected, Event, Stored, Waiting
from ejd.link.messages import Fields, Status
from ejd.link.press import Press
from ejd.link.session import NO_DEVICE_GRACE_S, REPLY_TIMEOUT_S, Session, reply_fields
from ejd.link.sharing.connector import SharedConnector
from ejd.link.sharing.guest import Guest
from ejd.link.sharing.listings import Listing, all_listings, withdraw
from ejd.link.sharing.owner import Owner
from ejd.logbook import Logbook, game_rolls

__all__ = ["SharedSession"]

_LOOK_FOR_OWNER_EVERY_S = 0.2
_HANDOVER_S = 2.0  # A new owner takes the lock first, and lists itself after that.


class SharedSession:
    """Is polled like a Session. Rolls are read back from the logbook, so a change of owner loses none.

    `on_roll` also gets the rolls that another program has stored, unless that program has used them.
    """

    def __init__(self, port: str | None, logbook: Logbook | None, *, presses: bool = False) -> None:
        self.logbook = logbook
        self.on_roll: Callable[[StoredRoll], object] | None = None
        self.on_press: Callable[[Press], object] | None = None
        self.limit: int | None = None  # how many more rolls may be reported
        self.rolls_wanted = 0
        self._port = port
        self._presses = presses
        self._animate = False
        self._owner = Owner(is_page=False)
        self._guest: Guest | None = None
        self._start_own_session(port)
        self._look_at = 0.0
        self._working_at = time.monotonic()  # when there last was a device, a new order or a new owner
        self._has_connected = False
        self._held_back: deque[Event] = deque()  # until a handover has had its time
        self._began_after = logbook.newest_roll_id() if logbook else 0
        self._read_through: dict[str, int] = {}  # the id of the last roll that was reported, by device

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._own.close()
        self._owner.close()
        if self._guest:
            self._guest.close()

    @property
    def status(self) -> Status | None:
        return (self._guest or self._own).status

    @property
    def caught_up(self) -> bool:
        return (self._guest or self._own).caught_up

    def want_rolls(self, count: int, animate: bool) -> None:
        self.rolls_wanted += count
        self._animate = animate
        self._working_at = time.monotonic()
        self._own.restart_grace_period()
        self._place_order()

    def cancel_rolls(self) -> None:
        self.rolls_wanted = 0
        self._place_order()

    def poll(self) -> list[Event]:
        """Do what is due, and return the new events. Waits up to 20 ms."""
        guest = self._guest
        events = self._poll_owner(guest) if guest else self._poll_device()
        if self.status:
            self._working_at, self._has_connected = time.monotonic(), True
        self._change_role()
        if self._guest and not guest:
            return [event for event in events if not isinstance(event, Waiting)]
        return events

    def ask(self, command: str, /, **fields: object) -> Fields:
        """Send a command and wait for its reply. Events meanwhile are dropped."""
        deadline = time.monotonic() + REPLY_TIMEOUT_S
        request = None
        while request is None or request.reply is None:
            if self.status and (request is None or request.finished):
                request = (self._guest or self._own).send(command, **fields)
            self.poll()
            self.raise_if_unrecoverable()
            if time.monotonic() > deadline:
                raise errors.no_reply()
        return reply_fields(request.reply)

    def raise_if_unrecoverable(self, wait_for_device: bool = False) -> None:
        """As for a Session. Once a device has answered, a program that waits for it waits for any owner."""
        if wait_for_device and self._has_connected:
            return
        waited = time.monotonic() - self._working_at
        if self._guest:
            if waited > NO_DEVICE_GRACE_S and not wait_for_device:
                raise self._guest.problem or errors.no_reply()
        elif waited > _HANDOVER_S or not isinstance(self._own.problem, DeviceOwnedError):
            self._own.raise_if_unrecoverable(wait_for_device)

    def _start_own_session(self, port: str | None) -> None:
        self._connector = SharedConnector(port)
        self._own = Session(self._connector, self.logbook, presses=self._presses)

    def _place_order(self) -> None:
        (self._guest or self._owner).order_rolls(self.rolls_wanted, self._animate)

    def _poll_device(self) -> list[Event]:
        own = self._own
        own.on_roll, own.on_press, own.limit = self.on_roll, self.on_press, self.limit
        events = own.poll()
        if self.logbook is None:
            return self._without_handover(events)
        if self._connector.holds_lock:
            self._owner.advertise(self._connector.port, self._connector.device_key)
        asked = set(self._owner.step(own, events))
        stored = {roll.id for event in events if isinstance(event, Stored) for roll in event.rolls}
        if not any(isinstance(event, Stored | CaughtUp) for event in events):
            return self._without_handover(events)
        return self._with_new_rolls(events, self.logbook.newest_roll_id(), asked, stored)

    def _poll_owner(self, guest: Guest) -> list[Event]:
        before = guest.reported_through
        events = guest.poll()
        if not events and guest.reported_through == before:
            return events
        asked, guest.asked = guest.asked, set()
        return self._with_new_rolls(events, guest.reported_through, asked, set())

    def _without_handover(self, events: list[Event]) -> list[Event]:
        """Another owner is worth a message only once it is clear that it takes no guests."""
        for event in events:
            if isinstance(event, Waiting) and isinstance(event.problem, DeviceOwnedError):
                self._held_back.append(event)
                self._working_at = time.monotonic()
        events = [event for event in events if event not in self._held_back]
        if not isinstance(self._own.problem, DeviceOwnedError):
            self._held_back.clear()
        elif self._held_back and time.monotonic() - self._working_at > _HANDOVER_S:
            events.append(self._held_back.popleft())
        return events

    def _with_new_rolls(
        self, events: list[Event], through: int, asked: set[int], stored_here: set[int]
    ) -> list[Event]:
        """The events, with the rolls that are new in the logbook in place of any Stored."""
        rolls = self._read_rolls(events, through)
        self._pass_to_on_roll([roll for roll in rolls if roll.id not in stored_here])
        self.rolls_wanted = max(0, self.rolls_wanted - len(asked))
        runs = groupby(rolls, lambda roll: (roll.fetched, roll.id in asked))
        return [
            *(event for event in events if isinstance(event, Connected)),
            *(Stored(list(run), was_asked) for (_, was_asked), run in runs),
            *(event for event in events if not isinstance(event, Connected | Stored)),
        ]

    def _read_rolls(self, events: list[Event], through: int) -> list[StoredRoll]:
        devices = {event.rolls[0].device for event in events if isinstance(event, Stored)}
        devices |= {self.status.device} if self.status else set()
        rolls: list[StoredRoll] = []
        for device in devices if self.logbook else ():
            assert self.logbook is not None
            after = self._read_through.get(device, self._began_after)
            while page := self.logbook.rolls_after(after, through, device):
                after = self._read_through[device] = page[-1].id
                rolls += page
        if guest := self._guest:  # Every virtual device has the same id, so its journal tells whose it is.
            rolls = [roll for roll in rolls if roll.kind != "virtual" or roll.journal in guest.journals]
        if self.limit is not None:
            rolls = rolls[: self.limit]
            self.limit -= len(rolls)
        return rolls

    def _pass_to_on_roll(self, rolls: list[StoredRoll]) -> None:
        ids = [roll.id for roll in rolls if roll.is_live_press]
        if not (ids and self.on_roll and self.logbook):
            return
        with self.logbook.transaction():
            used = self.logbook.verdicts(ids).keys() | game_rolls.uses_of(self.logbook, ids).keys()
            for roll in rolls:
                if roll.id not in used:
                    self.on_roll(roll)

    def _change_role(self) -> None:
        if self._guest and not self._guest.is_attached:
            self._guest = None
            self._working_at = time.monotonic()
            self._place_order()
        elif not self._guest and time.monotonic() >= self._look_at:
            self._look_at = time.monotonic() + _LOOK_FOR_OWNER_EVERY_S
            self._attach_to_an_owner()

    def _attach_to_an_owner(self) -> None:
        for path, listing in all_listings().items():
            if not self._should_use(listing):
                continue
            takes_any = self._port is None and self._connector.device_key is None
            with suppress(OSError):
                try:
                    guest = Guest(listing, self.logbook, accepts_virtual=takes_any and bool(self.logbook))
                except (FileNotFoundError, ConnectionRefusedError):
                    withdraw(path)
                    continue
                if guest.is_attached:
                    self.close()
                    self._guest = guest
                    self._start_own_session(self._port or listing.port)  # for when the owner stops
                    self._held_back.clear()
                    self._working_at = time.monotonic()
                    self._place_order()
                    return

    def _should_use(self, listing: Listing) -> bool:
        key = self._connector.device_key
        if key is not None:
            return listing.device_key == key and (listing.is_page or not self._connector.holds_lock)
        return self._own.problem is not None  # No port was named, and no one Pico was found.
