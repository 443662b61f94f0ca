"""The virtual device: the firmware with a keyboard or a page for its buttons."""

from collections.abc import Callable

from ejd.link.base import Connector, Link
from ejd.link.local import LocalBoard, LocalConnector, MemoryStorage
from ejd_device.buttons import LEFT, RIGHT
from ejd_device.device import Device
from ejd_device.ticks import TICKS_MASK

NAME = "the virtual device"

_BUTTONS = {"left": LEFT, "right": RIGHT}
_MAX_STEPS_AT_ONCE = 64  # so that a long replay does not block the thread


class VirtualBoard(LocalBoard):
    """`press`, `release` and `tap` may be called from any thread; `on_panel` runs in the device's."""

    def __init__(self, on_panel: Callable[[int, int], None] | None = None) -> None:
        super().__init__("virtual", "virtual", MemoryStorage())
        self.wakes = False
        self.lamps = 0  # bit 0 is face 1
        self._on_panel = on_panel
        self._last_frame = (0, 0)
        self._sampled = False
        self._last_down = 0
        self._held: set[int] = set()
        self._unsampled: set[int] = set()  # pressed since the last sample, so no tap is too short

    def connector(self) -> LocalConnector:
        return LocalConnector(self, NAME)

    def stepped_connector(self) -> Connector:
        """The device with no thread: it advances when its session is stepped."""
        return _SteppedConnector(self)

    @property
    def has_new_input(self) -> bool:
        """A button has changed, or a byte has arrived, since the device was last stepped."""
        return bool(self._unsampled or self.to_device) or sum(self._held.copy()) != self._last_down

    def press(self, side: str) -> None:
        self._held.add(_BUTTONS[side])
        self.tap(side)

    def release(self, side: str) -> None:
        self._held.discard(_BUTTONS[side])

    def tap(self, side: str) -> None:
        self._unsampled.add(_BUTTONS[side])

    def buttons(self) -> int:
        # The first sample is taken at switch-on, where a press would be a gesture and not a roll.
        if not self._sampled:
            self._sampled = True
            return 0
        down = sum(self._held.copy())
        while self._unsampled:
            down |= self._unsampled.pop()
        self._last_down = down
        return down

    def show(self, lamps: int) -> None:
        self.lamps = lamps

    def tone(self, hz: int) -> None:
        # The firmware sets the tone last in each frame, so the lamps are up to date here.
        if self._on_panel and (self.lamps, hz) != self._last_frame:
            self._last_frame = (self.lamps, hz)
            self._on_panel(self.lamps, hz)


class _SteppedConnector(Connector):
    def __init__(self, board: VirtualBoard) -> None:
        self._board = board

    def connect(self) -> Link:
        return _SteppedLink(self._board)


class _SteppedLink(Link):
    name = NAME

    def __init__(self, board: VirtualBoard) -> None:
        self._board = board
        board.wakes = True  # `wait_s` drops to 0 at a press or a byte, so the device need not poll.
        self._device: Device | None = None
        self._wait_ms = 0

    @property
    def wait_s(self) -> float:
        return 0.0 if self._board.has_new_input else self._wait_ms / 1000

    def advance(self, now: float) -> None:
        milliseconds = round(now * 1000) & TICKS_MASK
        self._device = self._device or Device(self._board, milliseconds)
        for _ in range(_MAX_STEPS_AT_ONCE):
            self._wait_ms = self._device.step(milliseconds)
            if self._wait_ms:
                break

    def read(self) -> bytes:
        data = bytes(self._board.to_host)
        self._board.to_host.clear()
        return data

    def write(self, data: bytes) -> None:
        self._board.to_device += data

    def close(self) -> None:
        self._board.show(0)
        self._board.tone(0)
