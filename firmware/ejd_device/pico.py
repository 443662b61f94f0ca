"""The Raspberry Pi Pico as a board, and the loop that runs the device on it."""

import binascii
import gc
import io
import os
import sys
import time

import machine

from ejd_device.pico_pins import PicoPins
from ejd_device.startup import Startup
from ejd_device.storage import FileStorage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ejd_device.device import Device
    from ejd_device.pico_events import PicoEvents

DATA_FOLDER = "/ejd_data"

_RESTART_PAUSE_MS = 250
_HUNG = "a nap hung; naps are off until the next switch-on. If it recurs, set naps off"

# The stubs make ticks opaque; the device does its own wrapping arithmetic on them.
_ticks_ms: "Any" = time.ticks_ms
_ticks_us: "Any" = time.ticks_us


class SafeMode(BaseException):
    """Not an Exception, which would restart the device, nor SystemExit, which would reboot the board."""


class PicoBoard(PicoPins):
    kind = "pico"
    wakes = True

    def __init__(self) -> None:
        super().__init__()
        self.device_id = binascii.hexlify(machine.unique_id()).decode()
        self.storage = FileStorage(DATA_FOLDER)
        self._events: "PicoEvents | None" = None

    def events(self) -> "PicoEvents":
        """Loaded at its first use, which is after the first lamp."""
        if self._events is None:
            from ejd_device.pico_events import PicoEvents

            self._events = PicoEvents(self)
        return self._events

    def readable(self) -> bool:
        return self.events().readable()

    def read_byte(self) -> int:
        return self.events().read_byte()

    def writable(self) -> bool:
        return self.events().output.room() > 0

    def write(self, data: bytes, start: int, end: int) -> int:
        return self.events().output.write(data, start, end)

    def micros(self) -> int:
        return int(_ticks_us())

    def entropy(self) -> bytes:
        return bytes(os.urandom(16))

    def collect(self) -> None:
        gc.collect()

    def stop_at_repl(self) -> None:
        raise SafeMode


def run() -> None:
    """Run the device until Ctrl-C or safe mode."""
    board = PicoBoard()
    safe_mode = False
    try:
        _run_through_crashes(board)
    except SafeMode:
        safe_mode = True
    finally:
        board.rest()
        board.events().rest()
        from ejd_device import protocol, signals

        sys.ps1 = protocol.SAFE_PROMPT if safe_mode else protocol.STOPPED_PROMPT
    if safe_mode:
        board.show(signals.SAFE_MODE)


def _run_through_crashes(board: PicoBoard) -> None:
    crash = ""
    use_saved_settings = True
    while True:
        startup = device = None
        try:
            startup = Startup(board, use_saved_settings)
            from ejd_device.device import Device  # Most of the code: it loads behind the first lamp.

            if not crash and board.events().face_before_hang >= 0:
                crash = _HUNG
                startup.resume(board.events().face_before_hang)
            device = Device(board, _ticks_ms(), startup, crash)
            _step_forever(device, board.events())
        except Exception as error:
            use_saved_settings = use_saved_settings and startup is not None
            device = None
            board.rest()
            crash = _describe(error)
        _tell_of_crash(board, crash)


def _step_forever(device: "Device", events: "PicoEvents") -> None:
    step = device.step
    port = device.console.port
    news = 0
    while True:
        wait_ms = step(_ticks_ms())
        if not wait_ms:
            continue
        if port.lines != news:
            news = port.lines
            events.output.nudge(False)  # A host that only listens may be back.
        if device.may_nap() and events.may_nap(device.sleep.asleep):
            events.nap(wait_ms, device.face)
        else:
            events.wait(wait_ms, port.queued > 0)


def _tell_of_crash(board: PicoBoard, crash: str) -> None:
    from ejd_device import protocol, signals

    line = protocol.encode(protocol.REPORT, "crash", [("text", protocol.pack_text(crash))])
    board.show(signals.CRASHED)
    sent = 0
    for _ in range(_RESTART_PAUSE_MS // 10):
        sent = board.write(line, sent, len(line))
        time.sleep_ms(10)


def _describe(error: Exception) -> str:
    """The error and the place that raised it, from the end of its traceback."""
    gc.collect()
    text: "Any" = io.StringIO()
    sys.print_exception(error, text)
    lines = text.getvalue().strip().split("\n")
    return "%s (%s)" % (lines[-1], lines[-2].strip()) if len(lines) > 1 else str(lines[-1])
