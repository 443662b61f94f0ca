"""Which device the page listens to. A Pico replaces the virtual device automatically, never the reverse."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from ejd.app.events import EventBus
from ejd.charts.model import FACES, Side
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.roll import StoredRoll
from ejd.link.base import Connector
from ejd.link.errors import BadPortError, DeviceOwnedError, NoDeviceError
from ejd.link.events import Connected, Event
from ejd.link.press import Position, Press
from ejd.link.session import Session
from ejd.link.virtual import VirtualBoard
from ejd.logbook import Logbook
from ejd_device.settings import Settings
from ejd_device.spin import landing_hz

__all__ = ["LIGHT_RUNS", "Devices"]

LIGHT_RUNS = msg("The light is still running. Tap again when it has stopped.")

_LONGEST_HOLD_S = 6.0  # the roll has landed by then; a page that closed mid-press sends no release
_LONGEST_ROLL_S = 15.0  # from a press to its lamp, at the slowest setting
_CHIRP_MS, _LANDING_MS = 14, 90
_LANDING_HZ = landing_hz(Settings().chirp_hz)
_PERMANENT_ERRORS = (BadPortError, DeviceOwnedError)


class VirtualDevice(Protocol):
    """A device whose buttons are on the page."""

    def stepped_connector(self) -> Connector: ...
    def press(self, side: str) -> None: ...
    def release(self, side: str) -> None: ...


class Devices:
    """`real` reaches a Pico or a Pi's pins. With `virtual`, the virtual device is used until it answers."""

    def __init__(
        self,
        real: Connector | None,
        virtual: bool,
        logbook: Logbook,
        events: EventBus,
        on_roll: Callable[[StoredRoll], object],
        on_press: Callable[[Press], object] = lambda _: None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._logbook, self._events, self.clock = logbook, events, clock
        self._on_roll, self._on_press = on_roll, on_press
        self._connector = real
        self._real = self._session(real) if real else None
        self.is_lent = False
        self.last_events: list[Event] = []  # from the last step
        self._virtual: Session | None = None
        self._board: VirtualDevice | None = None
        self._own_virtual: VirtualDevice | None = None  # the transport's, if it has one
        self._held_since: dict[str, float] = {}
        self._lamps = 0
        self._now = clock()
        self._pressed_at: float | None = None
        self._press: Press | None = None  # the newest
        self._connected_at = self._now
        self._kind: str | None = None  # of the real device, once it has answered
        if virtual:
            self.go_virtual()

    @property
    def real(self) -> Session | None:
        return self._real

    @property
    def session(self) -> Session | None:
        """The session of the device in use, or of the one that is awaited."""
        return self._virtual or self._real

    @property
    def rolling(self) -> bool:
        """From a press until its roll is stored."""
        return self._pressed_at is not None

    @property
    def position(self) -> Position | None:
        """How far the real device's journals have come, while the logbook has all their rolls."""
        return self._real.position if self._real and self._real.caught_up else None

    @property
    def fully_fetched(self) -> str | None:
        """The device's id, if every roll that it began before this connection is in the logbook."""
        session = self._in_use()
        if session and session.status and self.caught_up and self._now - self._connected_at > _LONGEST_ROLL_S:
            return session.status.device
        return None

    @property
    def caught_up(self) -> bool:
        """A device is connected, and the logbook has all the rolls in its journals."""
        session = self._in_use()
        return session is not None and session.caught_up

    @property
    def keeps_rolls(self) -> bool:
        """The device in use will still have its rolls after a restart of the application."""
        return not self.is_virtual or self._own_virtual is not None

    @property
    def is_virtual(self) -> bool:
        return self._virtual is not None

    @property
    def light_runs(self) -> bool:
        """The virtual device is rolling, so work that delays a step would make its lamps stutter."""
        return self.rolling and self.is_virtual

    @property
    def wait_s(self) -> float:
        sessions = [self._virtual] if self.light_runs or self.is_lent else [self._virtual, self._real]
        return min((session.wait_s for session in sessions if session), default=_LONGEST_HOLD_S)

    def step(self, now: float) -> list[Event]:
        self._now = now
        for side, since in list(self._held_since.items()):
            if abs(now - since) > _LONGEST_HOLD_S:
                self.push("left" if side == "left" else "right", False)
        events = self._virtual.step(now) if self._virtual else []
        # Not during a virtual roll: a scan for ports takes 20 ms, and finding a Pico would cut it short.
        if self._real and not self.light_runs and not self.is_lent:
            events += self._real.step(now)
            if self._real.status:
                self._kind = self._real.status.kind
                self._stop_virtual()
            elif not self._virtual and not self._kind and isinstance(self._real.problem, _PERMANENT_ERRORS):
                raise self._real.problem
        if any(isinstance(event, Connected) for event in events):
            self._connected_at = now
        if self._pressed_at is not None and (
            not self._in_use() or abs(now - self._pressed_at) > _LONGEST_ROLL_S
        ):
            self._pressed_at = None
        self.last_events = events
        return events

    @contextmanager
    def lent(self) -> Iterator[Connector]:
        """Lend the real device's connector to an installation. Its session is paused meanwhile."""
        assert self._real
        assert self._connector
        self._real.close()
        self.is_lent = True
        try:
            yield self._connector
        finally:
            self.is_lent = False

    def forget_last_pico(self) -> None:
        """Stop waiting for the Pico that was last in use, since a new one is being made."""
        if self._connector:
            self._connector.forget()

    def use_virtual(self, device: VirtualDevice) -> None:
        """Use a virtual device that the transport runs itself, and whose journal it stores."""
        self._stop_virtual()
        self._own_virtual = device
        self.go_virtual()

    def go_virtual(self) -> None:
        if self._real and self._real.status:
            raise EjdError(msg("A real device is connected. Unplug it to use the virtual one."))
        if not self._virtual:
            self._board = self._own_virtual or VirtualBoard(self._show)
            self._virtual = self._session(self._board.stepped_connector())

    def send(self, command: str, /, **fields: object) -> None:
        """Give the device in use a command of the protocol, without waiting for its reply."""
        if session := self._in_use():
            session.send(command, **fields)

    def push(self, side: Side, down: bool) -> None:
        """Press or release a virtual button."""
        board = self._board
        if down and board is None:
            raise EjdError(msg("A real device is in use. Press its PUSH button instead."))
        if board and down:
            self._held_since[side] = self._now
            board.press(side)
        elif self._held_since.pop(side, None) is not None and board:
            board.release(side)

    def describe(self) -> dict[str, Any]:
        """`state` is connecting, connected or missing. `problem` says why no real device is in use.

        `unusable` means that a device is plugged in, but cannot be used.
        """
        problem = self._real.problem if self._real else None
        unusable = problem is not None and not isinstance(problem, NoDeviceError)
        problem = problem if unusable or not self._virtual else None
        why = {"problem": problem and str(problem), "why": problem and problem.words, "unusable": unusable}
        if self._virtual:
            return {"kind": "virtual", "state": "connected" if self._virtual.status else "connecting", **why}
        status = self._real.status if self._real else None
        if status is None:
            return {"kind": self._kind, "state": "missing" if problem else "connecting", **why}
        return {
            "kind": status.kind,
            "state": "connected",
            **why,
            "on_usb": status.on_usb,
            "battery_mv": status.battery_mv,
            "battery_low": status.battery_low,
            "oscillator": status.oscillator,
        }

    def close(self) -> None:
        self._stop_virtual()
        if self._real:
            self._real.close()

    def _in_use(self) -> Session | None:
        session = self.session
        return session if session and session.status else None

    def _session(self, connector: Connector) -> Session:
        session = Session(connector, self._logbook, clock=self.clock, presses=True)
        session.on_press, session.on_roll = self._pressed, self._rolled
        return session

    def _pressed(self, press: Press) -> None:
        self._pressed_at, self._press = self._now, press
        self._on_press(press)

    def _rolled(self, roll: StoredRoll) -> None:
        if roll.is_live_press or (self._press and self._press.made(roll)):
            self._pressed_at = None
        self._on_roll(roll)

    def _stop_virtual(self) -> None:
        if self._virtual:
            self._virtual.close()
        self._virtual = self._board = None

    def _show(self, lamps: int, hertz: int) -> None:
        if lamps != self._lamps:
            self._lamps = lamps
            self._events.publish("lamps", [face for face in FACES if lamps >> (face - 1) & 1])
        if hertz:
            # One event with a duration, since the network would delay a start and a stop unequally.
            self._events.publish(
                "chirp", {"hertz": hertz, "ms": _LANDING_MS if hertz == _LANDING_HZ else _CHIRP_MS}
            )
