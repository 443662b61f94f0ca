"""The logbook's rolls as sets: all of them, or the last evening's."""

from dataclasses import dataclass
from functools import lru_cache

from ejd.fairness.sets import RollSet, RollSets
from ejd.logbook import Logbook, faces

EVENING_GAP_HOURS = 6

_GAP_DAYS = EVENING_GAP_HOURS / 24
_PAGE = 10_000


@dataclass(frozen=True)
class Evening:
    """The latest period of play. Fetched rolls have no time, so they are matched to it by their power-on."""

    began: str | None  # None if no roll of it was seen live
    power_ons: frozenset[faces.PowerOn]
    first: faces.Place | None = None  # its first live roll, by order, since a clock can be set back

    def has(self, journal: int, boot: int, live: bool, stored_since: bool) -> bool:
        return (stored_since or not self.began) and (
            (live and bool(self.began)) or (journal, boot) in self.power_ons
        )


@dataclass(frozen=True)
class _LiveRolls:
    """The rolls of one evening that were seen as they landed."""

    first: faces.LiveRoll
    last: faces.LiveRoll
    power_ons: set[faces.PowerOn]
    first_numbers: dict[int, int]  # by journal


def last_evening(logbook: Logbook) -> Evening:
    """The newest play, back to a pause of EVENING_GAP_HOURS."""
    newest = faces.newest_press(logbook)
    if newest is None:
        return Evening(None, frozenset())
    newest_live = faces.newest_live_press(logbook) or newest
    live = _live_rolls(logbook, newest_live.power_on)
    if live and newest.power_on != newest_live.power_on and _is_a_later_evening(logbook, newest, live):
        live = _live_rolls(logbook, newest.power_on)
    if live is None:
        return Evening(None, frozenset({newest.power_on}))
    # A roll that follows one of the evening's, and was fetched before the evening ended, was made during it.
    power_ons = set(live.power_ons)
    for journal, number in live.first_numbers.items():
        power_ons |= faces.power_ons_fetched(logbook, journal, number, live.last.day + _GAP_DAYS)
    return Evening(live.first.time, frozenset(power_ons), live.first.place)


def _live_rolls(logbook: Logbook, power_on: faces.PowerOn) -> _LiveRolls | None:
    """Those of the evening that ends with this power-on."""
    first: faces.LiveRoll | None = None
    last: faces.LiveRoll | None = None
    power_ons = {power_on}
    first_numbers: dict[int, int] = {}
    for roll in faces.live_rolls_back(logbook, power_on, _PAGE):
        pause = first.day - roll.day if first else 0
        # If the clock was set far back, the pause is unknown: assume a long one unless the device stayed on.
        if pause >= _GAP_DAYS or (-pause >= _GAP_DAYS and roll.power_on not in power_ons):
            break
        first, last = roll, last or roll
        power_ons.add(roll.power_on)
        (journal, _), (_, number) = roll.power_on, roll.place
        first_numbers[journal] = number
    return _LiveRolls(first, last, power_ons, first_numbers) if first and last else None


def _is_a_later_evening(logbook: Logbook, fetched: faces.NewestRoll, live: _LiveRolls) -> bool:
    """Whether a fetched press belongs to a later evening, which was played without a laptop."""
    journal, _ = fetched.power_on
    if fetched.stored_day - live.last.day < _GAP_DAYS:
        return False
    if journal in live.first_numbers:
        return True
    if all(logbook.journal(one)[2] == "virtual" for one in live.first_numbers):
        return True  # The virtual device was only standing in for this one.
    # Rolls from a device that has not been connected since that evening began may be of any age.
    return faces.stored_between(logbook, journal, live.first.day, fetched.stored_day - _GAP_DAYS)


def read_sets(logbook: Logbook, evening: Evening | None = None) -> list[RollSet]:
    sets = RollSets()

    @lru_cache(maxsize=4096)
    def set_of(journal: int, side: str) -> RollSet:
        device, _, kind = logbook.journal(journal)
        return sets.of(device, kind, side)

    body_of = lru_cache(maxsize=1024)(logbook.body_of)
    for page in faces.pages_since(logbook, evening.began, evening.first) if evening else faces.pages(logbook):
        rows = [row[:6] for row in page if evening.has(row[3], *row[6:])] if evening else page
        verdicts = logbook.current_verdicts([row[2] for row in rows]) if rows else {}
        for _, number, roll, journal, side, face in rows:
            rolls = set_of(journal, side)
            if not face:
                rolls.leave_out(logbook.journal(journal)[1], number)
                continue
            rolls.add(face, side)
            if roll in verdicts:
                rolls.add_verdict(face, body_of(*verdicts[roll][:2]))
    return sets.all()
