"""The logbook's rolls as sets: all of them, or the last evening's."""

from dataclasses import dataclass
from functools import lru_cache

from ejd.fairness.sets import RollSet, RollSets
from ejd.logbook import Logbook, faces

EVENING_GAP_HOURS = 6

_PAGE = 10_000


@dataclass(frozen=True)
class Evening:
    """Fetched rolls have no time, so they belong to it by the power-on that they were made in."""

    began: str | None  # None if no roll of it was seen live
    power_ons: frozenset[faces.PowerOn]
    first: faces.Place | None = None  # its first live roll. A clock can be set back; this order cannot

    def has(self, journal: int, boot: int, live: bool, stored_since: bool) -> bool:
        return (stored_since or not self.began) and (
            (live and bool(self.began)) or (journal, boot) in self.power_ons
        )


def last_evening(logbook: Logbook) -> Evening:
    """The newest play, back to a pause of EVENING_GAP_HOURS."""
    newest = faces.newest_power_on(logbook)
    if newest is None:
        return Evening(None, frozenset())
    power_ons = {newest}
    first: faces.LiveRoll | None = None
    for roll in faces.live_rolls_back(logbook, newest, _PAGE):
        hours = (first.day - roll.day) * 24 if first else 0
        # A clock set far back hides how long a pause was. Only a device that stayed on vouches for none.
        if hours >= EVENING_GAP_HOURS or (-hours >= EVENING_GAP_HOURS and roll.power_on not in power_ons):
            break
        first = roll
        power_ons.add(roll.power_on)
    return Evening(first.time if first else None, frozenset(power_ons), first.place if first else None)


def read_sets(logbook: Logbook, evening: Evening | None = None) -> list[RollSet]:
    sets = RollSets()

    @lru_cache(maxsize=4096)
    def set_of(journal: int, side: str) -> RollSet:
        device, _, kind = logbook.journal(journal)
        return sets.of(device, kind, side)

    body_of = lru_cache(maxsize=1024)(logbook.body_of)
    for page in faces.pages_since(logbook, evening.began, evening.first) if evening else faces.pages(logbook):
        rows = [row[:6] for row in page if evening.has(row[3], *row[6:])] if evening else page
        standing = logbook.standing([row[2] for row in rows]) if rows else {}
        for _, number, roll, journal, side, face in rows:
            rolls = set_of(journal, side)
            if not face:
                rolls.leave_out(logbook.journal(journal)[1], number)
                continue
            rolls.add(face, side)
            if roll in standing:
                rolls.add_verdict(face, body_of(*standing[roll][:2]))
    return sets.all()
