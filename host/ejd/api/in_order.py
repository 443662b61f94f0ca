"""Puts rolls back in order. A live roll can be stored before earlier ones that are still being fetched."""

from ejd.core.roll import StoredRoll

__all__ = ["InOrder"]

_LONGEST_WAIT_S = 10.0  # The session asks for a missing roll within 8 s. After that it is lost.


class InOrder:
    def __init__(self) -> None:
        self._waiting: list[StoredRoll] = []
        self._last_numbers: dict[str, int] = {}  # by journal
        self._gap_since: float | None = None

    def add(self, rolls: list[StoredRoll]) -> None:
        self._waiting += rolls

    def release(self, now: float, is_fetching: bool) -> list[StoredRoll]:
        """The rolls that no earlier one can still come before."""
        if is_fetching or not self._waiting:
            return []
        # Each journal's rolls are sorted among the places that they already have.
        by_journal: dict[str, list[StoredRoll]] = {}
        for roll in sorted(self._waiting, key=lambda roll: roll.number, reverse=True):
            by_journal.setdefault(roll.journal, []).append(roll)
        rolls = [by_journal[roll.journal].pop() for roll in self._waiting]
        last_numbers, has_gap = dict(self._last_numbers), False
        for roll in rolls:
            if roll.fetched and roll.journal not in last_numbers:
                continue  # It may only fill an old gap, and so says nothing about the next number.
            has_gap |= not roll.fetched and roll.number > last_numbers.get(roll.journal, roll.number) + 1
            last_numbers[roll.journal] = max(roll.number, last_numbers.get(roll.journal, 0))
        if has_gap:
            self._gap_since = now if self._gap_since is None else self._gap_since
            if now - self._gap_since < _LONGEST_WAIT_S:
                return []
        self._waiting, self._last_numbers, self._gap_since = [], last_numbers, None
        return rolls
