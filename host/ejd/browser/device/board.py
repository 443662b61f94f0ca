"""The firmware's board in a browser. This file runs on MicroPython's WebAssembly build, not on CPython."""

import binascii
import errno
import json
import time

from ejd_device.buttons import LEFT, RIGHT
from ejd_device.device import Device
from ejd_device.record import unpack
from ejd_device.settings import Settings
from ejd_device.spin import landing_hz
from ejd_device.startup import Startup
from ejd_device.storage import FileStorage
from ejd_device.ticks import TICKS_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_BUTTONS = {"left": LEFT, "right": RIGHT}
_CHIRP_MS, _LANDING_MS = 14, 90
_LANDING_HZ = landing_hz(Settings().chirp_hz)
_RECENT_ROLLS = 8
_EMSCRIPTEN_ENOENT = 44


def _ignore(*_: object) -> None:
    pass


class BrowserStorage(FileStorage):
    """Errors here have Emscripten's numbers, not MicroPython's. The worker makes the journal's folder."""

    def read(self, path: str, offset: int, length: int) -> bytes:
        try:
            return super().read(path, offset, length)
        except OSError as error:
            if error.errno == _EMSCRIPTEN_ENOENT:
                raise OSError(errno.ENOENT)  # noqa: B904 (MicroPython has no chaining)
            raise

    def _make_folders(self, path: str) -> None:
        pass


class BrowserBoard:
    """Always on USB, and without an oscillator. `random_hex` gives the browser's own random bytes."""

    kind = device_id = "virtual"
    wakes = True
    wire = arm = run_oscillator = collect = stop_at_repl = _ignore

    def __init__(
        self, folder: str, publish: "Callable[[str, object], None]", random_hex: "Callable[[], str]"
    ) -> None:
        self.storage = BrowserStorage(folder)
        self.held = 0
        self.tapped = 0  # pressed since the last sample, so that no tap is too short
        self.from_host = b""
        self.to_host = b""
        self._publish = publish
        self._random_hex = random_hex
        self._lamps = self._published_lamps = 0

    def show(self, lamps: int) -> None:
        self._lamps = lamps

    def tone(self, hz: int) -> None:
        """Every frame ends with its tone, so the lamps are published here too."""
        if self._lamps != self._published_lamps:
            self._published_lamps = self._lamps
            self._publish("lamps", [bit + 1 for bit in range(6) if self._lamps >> bit & 1])
        if hz:
            self._publish("chirp", {"hertz": hz, "ms": _LANDING_MS if hz == _LANDING_HZ else _CHIRP_MS})

    def buttons(self) -> int:
        down, self.tapped = self.held | self.tapped, 0
        return down

    def oscillator_level(self) -> int:
        return 1

    def oscillator_edges(self) -> int:
        return 0

    battery_raw = oscillator_edges

    def on_usb(self) -> bool:
        return True

    writable = on_usb

    def readable(self) -> bool:
        return bool(self.from_host)

    def read_byte(self) -> int:
        byte, self.from_host = self.from_host[:1], self.from_host[1:]
        return byte[0] if byte else -1

    def write(self, data: bytes, start: int, end: int) -> int:
        self.to_host += data[start:end]
        return end

    def micros(self) -> int:
        return int(time.time() * 1_000_000) & TICKS_MASK

    def entropy(self) -> bytes:
        return binascii.unhexlify(self._random_hex())


class BrowserDevice:
    """What the worker calls. `on_event` gets the page's events as JSON, and `on_serial` the host's lines."""

    def __init__(
        self,
        folder: str,
        now: int,
        on_event: "Callable[[str], object]",
        on_serial: "Callable[[str], object]",
        random_hex: "Callable[[], str]",
    ) -> None:
        self._on_event = on_event
        self._on_serial = on_serial
        self._board = BrowserBoard(folder, self._publish, random_hex)
        startup = Startup(self._board)
        startup.resume(0)  # Opening a page plays no switch-on sweep.
        self._device = Device(self._board, now & TICKS_MASK, startup)
        self._rolls_published = -1

    def push(self, side: str, down: bool) -> None:
        button = _BUTTONS[side]
        if down:
            self._board.held |= button
            self._board.tapped |= button
        else:
            self._board.held &= ~button

    def receive(self, text: str) -> None:
        self._board.from_host += text.encode()

    def step(self, now: int) -> int:
        """Returns the milliseconds until the next step is due."""
        wait_ms = self._device.step(now & TICKS_MASK)
        self._publish_recent()
        if self._board.to_host.endswith(b"\n"):
            self._on_serial(self._board.to_host.decode())
            self._board.to_host = b""
        return wait_ms

    def _publish_recent(self) -> None:
        journal = self._device.rolls.flash
        if journal.shown == self._rolls_published:
            return
        self._rolls_published = journal.shown
        numbers = range(journal.shown, max(0, journal.shown - _RECENT_ROLLS), -1)
        records = [unpack(journal.read(number, 1)) for number in numbers]
        self._publish("recent", [{"face": record.face, "side": record.side} for record in records if record])

    def _publish(self, topic: str, data: object) -> None:
        self._on_event(json.dumps({"topic": topic, "data": data}))
