"""What the device needs from a board. For type checkers only: it is never installed or imported."""

from collections.abc import Callable
from typing import Protocol

from ejd_device.settings import Settings

class Storage(Protocol):
    """Files under the device's data folder. Every method raises OSError when it fails."""

    def names(self, folder: str) -> list[str]:
        """The files in a folder; none if it does not exist."""

    def size(self, path: str) -> int: ...
    def read(self, path: str, offset: int, length: int) -> bytes: ...
    def write(self, path: str, offset: int, data: bytes) -> None:
        """Write durably. Offset 0 starts the file afresh."""

    def replace(self, source: str, target: str) -> None: ...
    def remove(self, path: str) -> None: ...

class Board(Protocol):
    kind: str
    device_id: str

    @property
    def storage(self) -> Storage: ...
    def wire(self, settings: Settings) -> None:
        """Let go of any pins in use and take those that the settings name."""

    def show(self, lamps: int) -> None:
        """Light these lamps: bit 0 is face 1."""

    def tone(self, hz: int) -> None:
        """Sound the piezo. 0 is silence, and `pins.STEADY` holds its first pin high."""

    def buttons(self) -> int:
        """The buttons that are down, not debounced: bit 0 is left, bit 1 right."""

    def arm(self, buttons: int, lamps: int, hz: int) -> None:
        """At a press of these buttons, show `lamps` and sound `hz` at once, without waiting for a step.

        The next `buttons()` includes that press. Each call replaces the last, and a press disarms the
        board. A board with no interrupts may do nothing here.
        """

    def run_oscillator(self, enabled: bool) -> None: ...
    def oscillator_level(self) -> int: ...
    def oscillator_edges(self) -> int:
        """Rising edges so far, wrapping at 16 bits."""

    def on_usb(self) -> bool: ...
    def battery_raw(self) -> int:
        """The battery input, 0-65535 for 0-3.3 V."""

    def readable(self) -> bool: ...
    def read_byte(self) -> int:
        """The next byte from the host, or -1."""

    def writable(self) -> bool: ...
    def write(self, data: bytes, start: int, end: int) -> int:
        """Send what fits of data[start:end] without waiting; return where it stopped."""

    def micros(self) -> int:
        """Microseconds, wrapping at 30 bits."""

    def entropy(self) -> bytes: ...
    def collect(self) -> None:
        """Collect garbage: this is a good moment for a pause."""

    def stop_at_repl(self) -> None:
        """Enter safe mode, on a board that has a REPL."""

class WakingBoard(Board, Protocol):
    """A board whose device is not polled: `step` returns the true wait, of up to a second.

    In return it is stepped at once when a button or `on_usb` changes, when a byte comes, and when a write
    that was cut short can go on.
    """

    wakes: bool

class RestartableBoard(Board, Protocol):
    """What `pico_loop` needs to start the device again after a crash."""

    def all_off(self) -> None: ...

class WakeInputs(Protocol):
    """The inputs that end a wait in `pico_events`. Each pin is called for its level."""

    changed: bool

    @property
    def left(self) -> Callable[[], int]: ...
    @property
    def right(self) -> Callable[[], int]: ...
    @property
    def usb(self) -> Callable[[], int] | None: ...
    def on_edge(self, _pin: object) -> None: ...
