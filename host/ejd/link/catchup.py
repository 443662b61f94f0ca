"""Works out which rolls to ask for, where each is stored, and which can no longer be had."""

from dataclasses import dataclass, field
from enum import Enum, auto

from ejd.core.roll import Roll
from ejd.link.messages import Batch, JournalRange, Status
from ejd.logbook import Entry, Logbook
from ejd.logbook.book import without
from ejd.logbook.branches import Branch, branches, first_different, new_branch_name

# With no oscillator, two different rolls look alike up to one time in six. Thirty fit in one line.
_ROLLS_COMPARED = 30
_HIGHEST_NUMBER = 999_999_999


class _Stage(Enum):
    """After a reconnection, a journal is compared with the logbook in up to two stages."""

    NEWEST_ROLLS = auto()  # Do they still match? Until that is known, no new roll is stored.
    WHOLE_JOURNAL = auto()  # They did not, so new rolls go to a branch. Where does that branch start?


@dataclass
class _Comparison:
    """Stored rolls that are being fetched again, to see whether the device's flash was restored."""

    numbers: range
    stage: _Stage = _Stage.NEWEST_ROLLS
    arrived: dict[int, Roll | None] = field(default_factory=dict)  # None if it was unreadable

    def still_wanted(self, held: JournalRange) -> range:
        numbers = range(max(self.numbers.start, held.first), min(self.numbers.stop, held.last + 1))
        return range(next((n for n in numbers if n not in self.arrived), numbers.stop), numbers.stop)

    def rolls(self) -> list[Roll]:
        return [roll for _, roll in sorted(self.arrived.items()) if roll]


@dataclass
class _Progress:
    branch: Branch  # where the device's new rolls are stored
    last: int = 0  # the highest number that the device is known to have made
    settled: int = 0  # up to here every roll is stored, or is a recorded hole
    unreadable: list[range] = field(default_factory=list)
    needs_comparing: bool = False
    comparison: _Comparison | None = None


class CatchUp:
    def __init__(self, logbook: Logbook) -> None:
        self._logbook = logbook
        self._journals: dict[tuple[str, str], _Progress] = {}

    def reconnected(self, status: Status) -> None:
        """The device may have been reflashed or restored meanwhile, so compare every journal again."""
        known = {key: progress.last for key, progress in self._journals.items()}
        self._journals = {}
        for key, last in known.items():
            self._progress(*key).last = last
        for held in status.journals:
            self._progress(status.device, held.journal).needs_comparing = True

    def last_numbers(self, device: str) -> dict[str, int]:
        """The number of the newest roll that the device is known to have made, by journal in the logbook."""
        numbers = {}
        for (owner, journal), progress in self._journals.items():
            if owner == device:
                numbers[journal] = numbers[progress.branch.name] = progress.last
        return numbers

    def record_holes(self, status: Status) -> list[Entry]:
        """Record what has dropped off the old end of a journal, or was lost with one in RAM."""
        holes = []
        held_now = {held.journal: held for held in status.journals}
        for (device, journal), progress in list(self._journals.items()):
            if device == status.device and journal not in held_now:
                holes += self._holes(device, journal, range(progress.settled + 1, progress.last + 1))
                del self._journals[device, journal]
        for held in status.journals:
            progress = self._progress(status.device, held.journal)
            holes += self._holes(status.device, held.journal, range(progress.settled + 1, held.first))
        return holes

    def next_replay(self, status: Status) -> tuple[str, range] | None:
        for held in status.journals:
            self._update_progress(status.device, held)
        for wanted in (self._to_compare, self._to_fetch):
            for held in status.journals:
                if numbers := wanted(status.device, held):
                    return held.journal, numbers
        return None

    def to_store(self, device: str, batch: Batch, live: bool) -> list[Roll]:
        """The batch's rolls that can be stored now, with their journal's name in the logbook.

        While the newest rolls are being compared, nothing is stored. Those rolls are fetched afterwards.
        """
        progress = self._progress(device, batch.journal)
        numbers = [roll.number for roll in batch.rolls] + batch.unreadable
        progress.last = max(progress.last, *numbers, 0)
        comparison = progress.comparison
        if comparison and not live:
            comparison.arrived |= dict.fromkeys(batch.unreadable) | {r.number: r for r in batch.rolls}
            if len(comparison.arrived) >= len(comparison.numbers):
                self._finish_comparison(device, batch.journal, comparison)
            return []
        if comparison and comparison.stage is _Stage.NEWEST_ROLLS:
            return []
        branch = progress.branch
        if branch.name == batch.journal:
            return batch.rolls
        return [
            roll._replace(journal=branch.name) if roll.number >= branch.first else roll
            for roll in batch.rolls
        ]

    def unreadable(self, device: str, journal: str, numbers: list[int]) -> list[Entry]:
        runs: list[range] = []
        for number in numbers:
            start = runs.pop().start if runs and runs[-1].stop == number else number
            runs.append(range(start, number + 1))
        holes = [hole for run in runs for hole in self._holes(device, journal, run)]
        self._progress(device, journal).unreadable += runs
        return holes

    def _update_progress(self, device: str, held: JournalRange) -> None:
        """Update a journal's progress from the device's status."""
        progress = self._progress(device, held.journal)
        progress.last = held.last
        newest = self._logbook.highest(device, progress.branch.name, _HIGHEST_NUMBER)
        if held.last < max(newest, progress.branch.first - 1):  # The journal has become shorter.
            self._start_branch(device, held.journal, held.last + 1)
            progress.needs_comparing = True
        if progress.needs_comparing:
            stop = min(max(newest, progress.branch.first - 1), held.last) + 1
            numbers = range(max(stop - _ROLLS_COMPARED, held.first), stop)
            progress.needs_comparing = False
            progress.comparison = _Comparison(numbers) if numbers else None

    def _to_compare(self, device: str, held: JournalRange) -> range | None:
        progress = self._progress(device, held.journal)
        while comparison := progress.comparison:
            if wanted := comparison.still_wanted(held):
                return wanted
            self._finish_comparison(device, held.journal, comparison)
        return None

    def _finish_comparison(self, device: str, journal: str, comparison: _Comparison) -> None:
        self._progress(device, journal).comparison = None
        if comparison.stage is _Stage.WHOLE_JOURNAL:
            self._find_start_of_branch(device, journal, comparison.rolls())
        else:
            self._check_newest(device, journal, comparison.rolls())

    def _check_newest(self, device: str, journal: str, rolls: list[Roll]) -> None:
        """If any of the newest rolls differs, the whole journal has to be compared."""
        progress = self._progress(device, journal)
        if first_different(self._logbook, rolls, [progress.branch]):
            self._start_branch(device, journal, progress.last + 1)
        elif not first_different(self._logbook, rolls, branches(self._logbook, device, journal)):
            return
        progress.comparison = _Comparison(range(1, progress.branch.first), _Stage.WHOLE_JOURNAL)

    def _find_start_of_branch(self, device: str, journal: str, rolls: list[Roll]) -> None:
        progress = self._progress(device, journal)
        if first := first_different(self._logbook, rolls, branches(self._logbook, device, journal)):
            progress.branch = progress.branch._replace(first=first)
            progress.settled = 0

    def _start_branch(self, device: str, journal: str, first: int) -> None:
        progress = self._progress(device, journal)
        progress.branch = Branch(new_branch_name(branches(self._logbook, device, journal)), first)
        progress.settled, progress.unreadable = 0, []

    def _to_fetch(self, device: str, held: JournalRange) -> range | None:
        progress = self._progress(device, held.journal)
        unsettled = range(max(progress.settled + 1, held.first), held.last + 1)
        gaps = [gap for _, gap in self._missing(device, held.journal, unsettled)]
        for run in progress.unreadable:
            gaps = without(gaps, run)
        progress.settled = gaps[0].start - 1 if gaps else held.last
        return gaps[0] if gaps else None

    def _missing(self, device: str, journal: str, numbers: range) -> list[tuple[str, range]]:
        """The runs of these numbers that the logbook lacks, each with the journal that would take it."""
        branch = self._progress(device, journal).branch
        before = [range(numbers.start, min(numbers.stop, branch.first))]
        for other in branches(self._logbook, device, journal) if before[0] else ():
            before = [gap for run in before for gap in self._logbook.missing(device, other.name, run)]
        since = range(max(numbers.start, branch.first), numbers.stop)
        return [(journal, gap) for gap in before if gap] + [
            (branch.name, gap) for gap in self._logbook.missing(device, branch.name, since)
        ]

    def _holes(self, device: str, journal: str, numbers: range) -> list[Entry]:
        return [
            hole
            for name, gap in self._missing(device, journal, numbers)
            for hole in self._logbook.add_holes(device, name, gap)
        ]

    def _progress(self, device: str, journal: str) -> _Progress:
        if (device, journal) not in self._journals:
            self._journals[device, journal] = _Progress(branches(self._logbook, device, journal)[-1])
        return self._journals[device, journal]
