"""What a press does, as set by the host. A mode times out, in case the host is unplugged."""

from ejd_device.ticks import NEVER

__all__ = ["Modes"]


class Modes:
    def __init__(self) -> None:
        self.name = "normal"
        self._remaining_ms = 0
        self._reported_down = 0

    def set(self, name: str, ms: int, down: int) -> None:
        self.name = name if ms else "normal"
        self._remaining_ms = ms
        self._reported_down = down

    def step(self, elapsed: int) -> None:
        if self._remaining_ms:
            self._remaining_ms = max(0, self._remaining_ms - elapsed)
            if not self._remaining_ms:
                self.name = "normal"

    def wait_ms(self) -> int:
        return self._remaining_ms or NEVER

    def buttons_changed(self, down: int) -> bool:
        """In watch mode, whether the buttons differ from those last reported."""
        if self.name != "watch" or down == self._reported_down:
            return False
        self._reported_down = down
        return True
