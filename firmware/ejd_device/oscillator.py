"""Counts the 555's edges while a button is down, and judges its health from the raw count."""

from ejd_device.ticks import ticks_since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.board import Board
    from ejd_device.panel import Frames

HEALTHY = "healthy"
ABSENT = "absent"
FAULTY = "faulty"
UNTESTED = "untested"

# Wide enough for every tolerance of the 69 kHz circuit; hardware/ checks that by simulation.
MIN_HZ = 25_000
MAX_HZ = 200_000

# How long a stopped oscillator is watched. Even at MIN_HZ, one that ignores its enable makes 200 edges.
STILL_MS = 8
_MOST_LATE_EDGES = 2
_PROBE_MS = 100


class Oscillator:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self._edges = 0
        self._started_us = 0
        self.count = 0
        self.hz = 0
        self.reset_health()

    def reset_health(self) -> None:
        """A stopped 555 holds its output low, so a high line means that none is fitted."""
        self.health = ABSENT if self._board.oscillator_level() else UNTESTED

    def start(self) -> None:
        self._edges = self._board.oscillator_edges()
        self.count = 0
        self._started_us = self._board.micros()
        self._board.run_oscillator(True)

    def step(self) -> int:
        """Add the newest edges to the count. The hardware counter wraps in a second, so call this often."""
        edges = self._board.oscillator_edges()
        new = (edges - self._edges) & 0xFFFF
        self._edges = edges
        self.count += new
        return new

    def stop(self) -> None:
        self._board.run_oscillator(False)
        running_us = ticks_since(self._started_us, self._board.micros())
        self.step()
        self.hz = self.count * 1_000_000 // max(running_us, 1)

    def judge(self) -> None:
        """Decide the health, STILL_MS or more after `stop`."""
        still = self.step() <= _MOST_LATE_EDGES
        if not self.count and self._board.oscillator_level():
            self.health = ABSENT
        elif still and MIN_HZ <= self.hz <= MAX_HZ:
            self.health = HEALTHY
        else:
            self.health = FAULTY

    def probe(self, lamps: int) -> "Frames":
        """Try the oscillator without rolling. These are frames so that a press can cut them short."""
        self.start()
        try:
            yield lamps, 0, _PROBE_MS
        finally:
            self.stop()
        yield lamps, 0, 2 * STILL_MS
        self.judge()
