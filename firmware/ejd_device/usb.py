"""Writes to MicroPython's USB serial port without ever waiting for the host.

A write to a full buffer spins for 500 ms, and `poll` warns of it only while the bus is awake. A pulled
cable or a sleeping laptop is a suspended bus, where `poll` always says yes. So the buffer must never
fill: a chunk is written only after the previous one has been seen to reach the USB controller.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable  # noqa: UP035

__all__ = ["UsbOutput"]

_LENGTH = 0x3FF
_LENGTH_AND_TOGGLE = 0x23FF  # of a buffer control register: each packet flips the toggle
_FULL_PACKET = 64  # a shorter one took all that the buffer held
_CHUNK = 60
_MOST_HELD = 192  # of 256. The rest is reserved for nudges that follow a line from the host.
_WRITES_BEFORE_FALLBACK = 3


class UsbOutput:
    """`has_room` is the poll, and `packet` reads the IN endpoint's buffer control register."""

    def __init__(
        self,
        write: "Callable[[bytes, int, int], int | None]",
        has_room: "Callable[[], bool]",
        packet: "Callable[[], int]",
    ) -> None:
        self._write = write
        self._has_room = has_room
        self._packet = packet
        self._last_packet = packet() & _LENGTH_AND_TOGGLE
        self._held = _CHUNK  # The REPL may have left something there.
        self._nudge = True
        self._host_spoke = False
        self._writes_before_fallback = _WRITES_BEFORE_FALLBACK  # -1 once any packet has been seen

    def nudge(self, host_spoke: bool) -> None:
        """Allow one more byte. When the bus wakes, nothing but a write makes the buffer move again."""
        if host_spoke or self._held < _MOST_HELD:
            self._nudge = True
        self._host_spoke = self._host_spoke or host_spoke

    def room(self) -> int:
        """How many bytes one write may take."""
        packet = self._packet() & _LENGTH_AND_TOGGLE
        if packet != self._last_packet:
            self._last_packet = packet
            self._writes_before_fallback = -1
            if packet & _LENGTH < _FULL_PACKET:
                self._held = 0
        if not self._held:
            return _CHUNK
        if self._nudge and not self._has_room():
            self._nudge = False
        return int(self._nudge)

    def write(self, data: bytes, start: int, end: int) -> int:
        """Send what fits of data[start:end]; return where it stopped."""
        while start < end:
            size = min(end - start, self.room())
            if not size:
                break
            taken = self._write(data, start, size) or 0
            self._held += taken
            start += taken
            # If the host sends lines but no packet is ever seen, this MicroPython uses another endpoint.
            # Fall back on the poll alone.
            if self._host_spoke and self._writes_before_fallback > 0:
                self._writes_before_fallback -= 1
            self._host_spoke = False
            self._nudge = taken > 0 and not self._writes_before_fallback
        return start
