"""What a host has asked presses to do. A mode wears off, so a host that vanishes leaves none behind."""

from ejd_device.ticks import NEVER

__all__ = ["Modes"]


class Modes:
    def __init__(self) -> None:
        self.name = "normal"
        self._left_ms = 0
        self._told_down = 0

    def set(self, name: str, ms: int, down: int) -> None:
        self.name = name if ms else "normal"
        self._left_ms = ms
        self._told_down = down

    def step(self, elapsed: int) -> None:
        if self._left_ms:
            self._left_ms = max(0, self._left_ms - elapsed)
            if not self._left_ms:
                self.name = "normal"

    def wait_ms(self) -> int:
        return self._left_ms or NEVER

    def is_news(self, down: int) -> bool:
        """Whether a host that watches the buttons has yet to be told of these."""
        if self.name != "watch" or down == self._told_down:
            return False
        self._told_down = down
        return True
