"""Debounce: a press counts at its first contact, a release only once it has lasted."""

from ejd_device.pins import BOTH, LEFT, RIGHT

__all__ = ["BOTH", "LEFT", "RELEASE_MS", "RIGHT", "Buttons"]

RELEASE_MS = 20
_EACH = (LEFT, RIGHT)


class Buttons:
    def __init__(self, held: int) -> None:
        # A button that is down from the start is not a press, so a stuck one never rolls.
        self.down = held
        self._opening = 0
        self._open_ms = [0, 0, 0]  # indexed by LEFT and RIGHT

    def step(self, contacts: int, elapsed: int) -> int:
        """Take a sample of the contacts; return the buttons that it shows newly pressed."""
        down = self.down
        if contacts == down:
            self._opening = 0
            return 0
        opening = down & ~contacts
        for button in _EACH:
            if opening & button:
                open_ms = self._open_ms[button] + elapsed if self._opening & button else 0
                self._open_ms[button] = open_ms
                if open_ms >= RELEASE_MS:
                    self.down &= ~button
        self._opening = opening
        self.down |= contacts
        return contacts & ~down

    def wait_ms(self, longest: int) -> int:
        """Until a contact that has opened will count as released."""
        for button in _EACH:
            if self._opening & self.down & button:
                longest = min(longest, RELEASE_MS - self._open_ms[button])
        return longest
