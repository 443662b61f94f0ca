"""A Pico's serial port, and its two ways of waiting for something to happen."""

import io
import select
import sys

from machine import lightsleep, mem32

from ejd_device import watchdog
from ejd_device.usb import UsbOutput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ejd_device.board import WakeInputs

__all__ = ["PicoEvents"]

# The buffer control register of endpoint 0x82, MicroPython's serial output. Both chips have it here.
_SERIAL_PACKET = 0x50100090
_POLL = 3  # the request that `select` makes of a stream's ioctl

# A nap stops the pins' clock, so they are read between naps. A 20 ms tap always spans a reading.
_NAP_MS = 14
_HUNG_AFTER_MS = 500

_Stream: "Any" = io.IOBase


class PicoEvents(_Stream):  # type: ignore[misc]
    """It is a stream only so that `poll` can wait for it beside the host's bytes."""

    def __init__(self, pins: "WakeInputs") -> None:
        self._pins = pins
        stdin: "Any" = sys.stdin
        stdout: "Any" = sys.stdout
        self._input = stdin.buffer
        self._byte = bytearray(1)
        self._input_poll = _poll(stdin, select.POLLIN)
        self._output_poll = _poll(stdout, select.POLLOUT)
        self._any_poll = _poll(stdin, select.POLLIN)
        self._any_poll.register(self, select.POLLIN)
        self.output = UsbOutput(stdout.buffer.write, self._has_room, lambda: mem32[_SERIAL_PACKET])
        self._sending = False

        # After one nap has hung, the next might too: there are no more until the next start.
        self.face_before_hang = watchdog.face_before_hang()
        watchdog.stop()

    def readable(self) -> bool:
        for _ in self._input_poll.ipoll(0):  # `poll` would allocate a list
            return True
        return False

    def read_byte(self) -> int:
        for _ in self._input_poll.ipoll(0):
            if self._input.readinto(self._byte):
                byte = self._byte[0]
                if byte in (10, 13):
                    self.output.nudge(True)
                return byte
        return -1

    def wait(self, ms: int, sending: bool) -> None:
        """Until the time is up, an input changes, a byte comes or, if `sending`, more can be sent."""
        self._sending = sending
        self._any_poll.ipoll(ms)

    def ioctl(self, request: int, flags: int) -> int:
        """`poll` asks again after every interrupt."""
        if request != _POLL:
            return -1
        return flags if self._pins.changed or (self._sending and self.output.room()) else 0

    def may_nap(self, asleep: bool) -> bool:
        """Where a hung nap would need the power switch, it is not risked in the middle of a game."""
        return self.face_before_hang < 0 and (watchdog.COUNTS_IN_NAPS or asleep)

    def nap(self, ms: int, face: int) -> None:
        """Stop the clocks until the time is up or an input changes. The lamps stay as they are."""
        pins = self._pins
        left, right, usb = pins.left, pins.right, pins.usb
        was_left, was_right = left(), right()
        if usb is None or pins.changed:
            return
        try:
            watchdog.start(ms + ms // 4 + _HUNG_AFTER_MS, face)
            while ms > 0 and not pins.changed:
                lightsleep(ms if ms < _NAP_MS else _NAP_MS)
                ms -= _NAP_MS
                if left() != was_left or right() != was_right or usb():
                    pins.on_edge(None)
        finally:
            watchdog.stop()

    def _has_room(self) -> bool:
        for _ in self._output_poll.ipoll(0):
            return True
        return False


def _poll(stream: object, event: int) -> "Any":
    poll: "Any" = select.poll()
    poll.register(stream, event)
    return poll
