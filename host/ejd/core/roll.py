"""A roll as the device reports it, and as the logbook keeps it."""

from typing import Any, NamedTuple

HAND = "hand"  # the kind, and the device, of a roll that a player entered


class Roll(NamedTuple):
    device: str
    journal: str
    number: int
    face: int
    side: str  # left, right, either (a shared button) or host
    boot: int  # the power-on that it was made in
    edges: int  # the oscillator's count
    draw: int
    oscillator: str  # healthy, absent, faulty or untested


class StoredRoll(NamedTuple):
    device: str
    journal: str
    number: int
    face: int
    side: str
    boot: int
    edges: int
    draw: int
    oscillator: str
    kind: str  # of device: pico, pi or virtual; or hand
    time: str | None  # when it landed, in ISO 8601; None if it was fetched later
    stored: str  # when it reached the logbook
    id: int

    @property
    def fetched(self) -> bool:
        return self.time is None

    @property
    def by_hand(self) -> bool:
        return self.kind == HAND

    @property
    def is_live_press(self) -> bool:
        """A button press that was seen as it happened. Only such a roll can decide the selected fight."""
        return self.time is not None and self.side != "host"

    def to_json(self) -> dict[str, Any]:
        return {
            "device": self.device,
            "journal": self.journal,
            "number": self.number,
            "face": self.face,
            "side": self.side,
            "time": self.time,
            "fetched": self.time is None,
            "kind": self.kind,
            "boot": self.boot,
            "count": self.edges,
            "draw": self.draw,
            "oscillator": self.oscillator,
        }
