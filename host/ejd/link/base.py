"""What a session needs from any kind of device."""

from abc import ABC, abstractmethod

READ_WAIT_S = 0.02
NEW_PORT_GRACE_S = 3.0  # udev and ModemManager hold a new port for a moment


class Link(ABC):
    """An open byte stream to a device. `read` and `write` raise LinkLostError when it has gone."""

    name = "the device"
    serial_number: str | None = None

    @property
    def wait_s(self) -> float:
        """How soon it must be read again. Infinite if the transport signals when bytes arrive."""
        return READ_WAIT_S

    def advance(self, now: float) -> None:  # noqa: B027
        """Called before each read, with a monotonic time in seconds."""

    def exclude_others(self) -> None:  # noqa: B027
        """Until `close`, have the system refuse the port to every other program."""

    @abstractmethod
    def read(self) -> bytes:
        """What has arrived. Returns as soon as there is anything, and after READ_WAIT_S at the latest."""

    @abstractmethod
    def write(self, data: bytes) -> None: ...

    @abstractmethod
    def close(self) -> None: ...


class Connector(ABC):
    """Opens a link to one device, as often as it is lost."""

    @property
    def ready(self) -> bool:
        """True if `connect` is known to succeed, so that there is no need to wait for the next try."""
        return False

    @abstractmethod
    def connect(self) -> Link:
        """Never waits. Raises a LinkError that says why it cannot connect."""

    def remember_device(self) -> None:  # noqa: B027
        """The last link reached our firmware: from now on, reconnect to that device only."""

    def forget(self) -> None:  # noqa: B027
        """Undo `remember_device`, so that `connect` accepts any device."""

    def close(self) -> None:  # noqa: B027
        """Release the device, so that another command can use it."""
