"""A press that the device has reported, and how to recognise its roll if that is only fetched later."""

from typing import NamedTuple

from ejd.core.roll import StoredRoll

__all__ = ["Position", "Press"]


class Position(NamedTuple):
    """The newest roll number in each of a device's journals, at one moment."""

    device: str
    last_numbers: dict[str, int]  # by journal; one that is not named had no rolls

    def rolls_until(self, roll: StoredRoll) -> int:
        """1 for the next roll in its journal, 2 for the one after. 0 or less if it is not a later roll."""
        return roll.number - self.last_numbers.get(roll.journal, 0) if roll.device == self.device else 0


class Press(NamedTuple):
    side: str
    position: Position

    def made(self, roll: StoredRoll) -> bool:
        return roll.side == self.side and self.position.rolls_until(roll) == 1
