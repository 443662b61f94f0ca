"""Buttons held at switch-on: self-test, mute, safe mode. They act on release, so a stuck one is harmless."""

from ejd_device import pins
from ejd_device.buttons import BOTH, LEFT
from ejd_device.selftest import self_test
from ejd_device.ticks import NEVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.panel import Frames
    from ejd_device.parts import Parts

__all__ = ["Gestures"]

_LONGEST_MS = 10_000


class Gestures:
    def __init__(self, parts: "Parts", held: int) -> None:
        self._parts = parts
        self._held = held
        self._remaining_ms = _LONGEST_MS
        self._self_test: "Frames | None" = None
        # Moved pins may both read low through bad wiring, so with those safe mode waits for a release.
        if held == BOTH and parts.settings.button_pins == pins.BUTTONS:
            parts.board.stop_at_repl()

    def testing(self) -> bool:
        return self._self_test is not None and self._parts.panel.frames is self._self_test

    def cancel(self) -> None:
        self._held = 0

    def step(self, elapsed: int) -> None:
        held = self._held
        if not held:
            return
        self._remaining_ms -= elapsed
        if self._remaining_ms <= 0:
            self._held = 0
        elif not self._parts.buttons.down & held:
            self._held = 0
            self._act(held)

    def wait_ms(self) -> int:
        return self._remaining_ms if self._held else NEVER

    def _act(self, held: int) -> None:
        parts = self._parts
        if held == BOTH:
            parts.board.stop_at_repl()
        elif held == LEFT:
            shared = parts.settings.shared_button
            self._self_test = self_test(parts.buttons, shared, parts.oscillator, parts.power)
            parts.panel.play(self._self_test, True)
        else:
            parts.toggle_sound()
