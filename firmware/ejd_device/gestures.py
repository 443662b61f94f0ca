"""A button held at switch-on. It acts once it is let go, so a stuck one never does."""

from ejd_device import pins
from ejd_device.buttons import BOTH, LEFT
from ejd_device.selftest import self_test
from ejd_device.ticks import NEVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.device import Device
    from ejd_device.panel import Frames

__all__ = ["Gestures"]

_LONGEST_MS = 10_000


class Gestures:
    def __init__(self, device: "Device", held: int) -> None:
        self._device = device
        self._held = held
        self._left_ms = _LONGEST_MS
        self._self_test: "Frames | None" = None
        # Moved pins may both read low through bad wiring, so with those safe mode waits for a release.
        if held == BOTH and device.settings.button_pins == pins.BUTTONS:
            device.board.stop_at_repl()

    def testing(self) -> bool:
        return self._self_test is not None and self._device.panel.frames is self._self_test

    def cancel(self) -> None:
        self._held = 0

    def step(self, elapsed: int) -> None:
        held = self._held
        if not held:
            return
        self._left_ms -= elapsed
        if self._left_ms <= 0:
            self._held = 0
        elif not self._device.buttons.down & held:
            self._held = 0
            self._act(held)

    def wait_ms(self) -> int:
        return self._left_ms if self._held else NEVER

    def _act(self, held: int) -> None:
        device = self._device
        if held == BOTH:
            device.board.stop_at_repl()
        elif held == LEFT:
            shared = device.settings.shared_button
            self._self_test = self_test(device.buttons, shared, device.oscillator, device.power)
            device.panel.play(self._self_test, True)
        else:
            device.toggle_sound()
