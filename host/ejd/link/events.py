"""A session's events. One that concerns the logbook is emitted only after the commit."""

from dataclasses import dataclass

from ejd.core.roll import StoredRoll
from ejd.link.errors import LinkError
from ejd.link.messages import Status
from ejd.logbook import Entry


@dataclass(frozen=True)
class Connected:
    status: Status
    port: str


@dataclass(frozen=True)
class StatusChanged:
    status: Status


@dataclass(frozen=True)
class Waiting:
    """There is no working device, and why. The session keeps trying."""

    problem: LinkError


@dataclass(frozen=True)
class Restarted:
    """The device was found stopped at the REPL, and has been started again."""


@dataclass(frozen=True)
class Crashed:
    text: str


@dataclass(frozen=True)
class Stored:
    rolls: list[StoredRoll]  # all live, or all fetched
    asked: bool = False  # they are some of those that `want_rolls` asked for


@dataclass(frozen=True)
class EntryAdded:
    entry: Entry  # a hole or a conflict


@dataclass(frozen=True)
class CaughtUp:
    """The logbook has every roll that the device can give."""


@dataclass(frozen=True)
class ButtonsChanged:
    down: int  # bit 0 left, bit 1 right; sent only in the device's watch mode


@dataclass(frozen=True)
class Pressed:
    """A button went down, so a roll has begun. Only for a session made with `presses=True`."""

    side: str


Event = (
    Connected
    | StatusChanged
    | Waiting
    | Restarted
    | Crashed
    | Stored
    | EntryAdded
    | CaughtUp
    | ButtonsChanged
    | Pressed
)
