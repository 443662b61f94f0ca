"""A roll, as a script sees it."""

from datetime import datetime
from typing import Any

from ejd.api.charts import Verdict
from ejd.logbook.details import DetailedRoll

__all__ = ["Roll"]


class Roll:
    """One roll in the logbook. Two are equal if they have the same device, journal and number."""

    __slots__ = ("_detailed",)

    def __init__(self, detailed: DetailedRoll) -> None:
        self._detailed = detailed

    @property
    def face(self) -> int:
        """The lit lamp, 1 to 6."""
        return self._detailed.roll.face

    @property
    def side(self) -> str:
        """The button: "left", "right" or "either". It is "host" if a program asked for the roll."""
        return self._detailed.roll.side

    @property
    def time(self) -> datetime | None:
        """When it landed, or None if it was fetched."""
        time = self._detailed.roll.time
        return None if time is None else datetime.fromisoformat(time)

    @property
    def fetched(self) -> bool:
        """True if it was made while no program was listening, and was read from the device later."""
        return self._detailed.roll.fetched

    @property
    def kind(self) -> str:
        """What made it: "pico", "pi", "virtual" or "hand"."""
        return self._detailed.roll.kind

    @property
    def device(self) -> str:
        return self._detailed.roll.device

    @property
    def journal(self) -> str:
        return self._detailed.roll.journal

    @property
    def number(self) -> int:
        """Its place in its journal, from 1."""
        return self._detailed.roll.number

    @property
    def verdict(self) -> Verdict | None:
        """The verdict that the page or a command stored with it, if any."""
        fields = self._detailed.verdict()
        return Verdict(fields) if fields else None

    def as_dict(self) -> dict[str, Any]:
        """The keys of `ejd export --json`."""
        return self._detailed.to_json()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roll) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<ejd.Roll face={self.face} side={self.side!r} number={self.number} fetched={self.fetched}>"

    def _identity(self) -> tuple[str, str, int]:
        return self.device, self.journal, self.number
