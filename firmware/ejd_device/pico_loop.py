"""Runs the device on a Pico, and starts it again after a crash."""

import gc
import io
import sys
import time

from ejd_device import protocol, signals, watchdog
from ejd_device.startup import Startup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ejd_device.board import RestartableBoard
    from ejd_device.device import Device
    from ejd_device.pico_events import PicoEvents

__all__ = ["SafeMode", "run_until_safe_mode"]

_RESTART_PAUSE_MS = 250
_HUNG = "a nap hung; naps are off until the next switch-on. If it recurs, set naps off"

_ticks_ms: "Any" = time.ticks_ms


class SafeMode(BaseException):
    """Not an Exception, which would restart the device, nor SystemExit, which would reboot the board."""


def run_until_safe_mode(board: "RestartableBoard", events: "PicoEvents", startup: "Startup | None") -> int:
    """Return the lamps that are to stay lit at the REPL."""
    sys.ps1 = protocol.STOPPED_PROMPT
    try:
        _run_with_restarts(board, events, startup)
    except SafeMode:
        sys.ps1 = protocol.SAFE_PROMPT
    finally:
        watchdog.stop()  # A Ctrl-C may have cut a nap short even in its own `finally`.
    return signals.SAFE_MODE


def _run_with_restarts(board: "RestartableBoard", events: "PicoEvents", startup: "Startup | None") -> None:
    crash = ""
    use_saved_settings = True
    if startup and events.face_before_hang >= 0:
        crash = _HUNG
        startup.resume(events.face_before_hang)
    while True:
        try:
            startup = startup or Startup(board, use_saved_settings)
            from ejd_device.device import Device

            _step_forever(Device(board, _ticks_ms(), startup, crash), events)
        except Exception as error:
            use_saved_settings = use_saved_settings and startup is not None
            startup = None
            board.all_off()
            crash = _describe(error)
        _report_crash(board, crash)


def _step_forever(device: "Device", events: "PicoEvents") -> None:
    step = device.step
    port = device.port
    line_count = 0
    while True:
        wait_ms = step(_ticks_ms())
        if not wait_ms:
            continue
        if port.line_count != line_count:
            line_count = port.line_count
            events.output.nudge(False)  # A host that only listens may be back.
        if device.may_nap() and events.may_nap(device.sleep.asleep):
            events.nap(wait_ms, device.face)
        else:
            events.wait(wait_ms, port.queued > 0)


def _report_crash(board: "RestartableBoard", crash: str) -> None:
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
