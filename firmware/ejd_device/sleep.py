"""Saving the battery. The device naps between rolls, with the result lit; left alone, it falls asleep."""

from ejd_device.ticks import NEVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.panel import Panel
    from ejd_device.power import Power

__all__ = ["Sleep"]

_BLINK_EVERY_MS = 3000
_BLINK_MS = 40

# Naps disturb USB. These let a host connect even if a wiring fault makes USB power read as absent.
_NO_NAP_AT_START_MS = 2000
_NO_NAP_AFTER_HOST_MS = 5000


class Sleep:
    def __init__(self, panel: "Panel", power: "Power") -> None:
        self._panel = panel
        self._power = power
        self.asleep = False
        self._idle_ms = 0
        self._blink_ms = 0
        self._no_nap_ms = _NO_NAP_AT_START_MS

    def wake(self) -> None:
        self._idle_ms = 0
        if self.asleep:
            self.asleep = False
            if not self._panel.frames:
                self._panel.hold(self._panel.resting)

    def note_host_activity(self) -> None:
        self._no_nap_ms = _NO_NAP_AFTER_HOST_MS
        self.wake()

    def may_nap(self) -> bool:
        """Never while anything plays: a nap stops the piezo's clock."""
        return not (self._power.on_usb or self._no_nap_ms or self._panel.frames)

    def step(self, elapsed: int, after_minutes: int) -> None:
        if self._no_nap_ms:
            self._no_nap_ms = max(0, self._no_nap_ms - elapsed)
        if self._power.on_usb or not after_minutes:
            self.wake()
        elif self.asleep:
            self._blink((self._blink_ms + elapsed) % _BLINK_EVERY_MS)
        elif not self._panel.frames:
            self._idle_ms += elapsed
            if self._idle_ms >= after_minutes * 60_000:
                self.asleep = True
                self._blink(_BLINK_MS)

    def wait_ms(self) -> int:
        if not self.asleep:
            return self._no_nap_ms or NEVER
        return (_BLINK_MS if self._blink_ms < _BLINK_MS else _BLINK_EVERY_MS) - self._blink_ms

    def _blink(self, ms: int) -> None:
        # A late step starts the blink afresh, rather than cutting it short or missing it.
        self._blink_ms = ms = 0 if ms < self._blink_ms else ms
        lamps = self._panel.resting if ms < _BLINK_MS else 0
        if lamps != self._panel.lit:
            self._panel.hold(lamps)
