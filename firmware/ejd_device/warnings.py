"""Blinks a warning for a low battery or a failed flash write, when nothing else is showing."""

from ejd_device import signals
from ejd_device.ticks import NEVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.panel import Panel
    from ejd_device.power import Power

__all__ = ["Warnings"]

_EVERY_MS = 60_000
_READING_TIME_MS = 4000
_AT_START_MS = 1000


class Warnings:
    def __init__(self, panel: "Panel", power: "Power") -> None:
        self._panel = panel
        self._power = power
        self._quiet_ms = _AT_START_MS
        self._flash_failed = False

    def flash_failed(self) -> None:
        self._flash_failed = True

    def postpone(self) -> None:
        """Leave a fresh result on the lamps for long enough to be read."""
        self._quiet_ms = max(self._quiet_ms, _READING_TIME_MS)

    def step(self, elapsed: int) -> None:
        if self._quiet_ms:
            self._quiet_ms = max(0, self._quiet_ms - elapsed)
        if self.wait_ms():
            return
        if self._flash_failed:
            self._flash_failed = False
            self._panel.play(signals.blink(signals.FLASH_FAILED, signals.WARNING_HZ, 3))
        else:
            self._panel.play(signals.blink(signals.LOW_BATTERY, signals.WARNING_HZ, 3))
            self._quiet_ms = _EVERY_MS

    def wait_ms(self) -> int:
        due = self._flash_failed or (self._power.low and not self._power.on_usb)
        return self._quiet_ms if due and not self._panel.frames else NEVER
