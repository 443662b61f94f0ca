"""Rolls that a player enters: from a die, or from an original device."""

import os

from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.roll import HAND, Roll, StoredRoll
from ejd.logbook.book import Logbook
from ejd.logbook.entry_kinds import TAKEN_BACK

__all__ = ["HandRolls"]


class HandRolls:
    """A journal of entered rolls.

    Each has a random name, so two copies of a logbook never clash.
    """

    def __init__(self, logbook: Logbook) -> None:
        self._logbook = logbook
        self._journal = f"h{os.urandom(8).hex()}"

    def add(self, face: int, side: str | None = None) -> StoredRoll:
        """Store a face, with the side that rolled it if that is known. It joins an open transaction."""
        if type(face) is not int or not 1 <= face <= 6:
            raise EjdError(msg("A roll is a number from 1 to 6."))
        if side not in (None, "either", "left", "right"):
            raise EjdError(msg("A roll's side is left or right."))
        with self._logbook.transaction():
            number = self._logbook.highest(HAND, self._journal, up_to=2**62) + 1
            # No oscillator has a part in it, so the draw alone gives the face.
            roll = Roll(HAND, self._journal, number, face, side or "either", 1, 0, face - 1, "absent")
            stored = self._logbook.add_roll(roll, HAND, live=True)
        assert isinstance(stored, StoredRoll)
        return stored

    def take_back(self, roll_id: int) -> StoredRoll:
        """Take back any roll entered by hand. It stays in the file, but no list or report shows it."""
        with self._logbook.transaction():
            roll = self._logbook.roll(roll_id)
            if roll is None or not roll.by_hand:
                raise EjdError(msg("Only a roll that was entered by hand can be taken back."))
            if not self._logbook.is_taken_back(roll_id):
                self._logbook.append(TAKEN_BACK, {"face": roll.face}, roll=roll_id)
        return roll
