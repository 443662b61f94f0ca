"""The guided trial: so many presses of each button, with the animation off."""

from ejd.charts.model import SIDES
from ejd.core.roll import StoredRoll
from ejd.fairness.sets import RollSet, RollSets

PRESSES = 300
MOST_PRESSES = 10_000

# Fields of the device's `mode` command. Quick mode times out unless renewed, in case the host is gone.
QUICK = {"name": "quick", "seconds": 8}
NORMAL = {"name": "normal", "seconds": 0}
RENEW_S = 2.0


class Trial:
    """Counts the presses. Its owner passes it every stored roll, and keeps the device in quick mode."""

    def __init__(self, presses: int = PRESSES) -> None:
        self.presses = presses  # of each button
        self.done: dict[str, int] = dict.fromkeys(SIDES, 0)
        self.shared = False  # the device has one button for both sides
        self.roll_ids: list[int] = []  # of the presses that counted
        self._stopped = False
        self._sets = RollSets()

    @property
    def next_side(self) -> str | None:
        """The button to press now; None once the trial is over."""
        return next((side for side in SIDES if self.done[side] < self.presses and not self._stopped), None)

    def stop(self) -> None:
        self._stopped = True

    def take(self, roll: StoredRoll) -> None:
        """Count every live press, on either button. Choosing which to count could bias the result."""
        if roll.is_live_press and (wanted := self.next_side):
            self.shared = roll.side == "either"
            self.done[wanted if self.shared else roll.side] += 1
            self.roll_ids.append(roll.id)
            self._sets.of(roll.device, roll.kind, roll.side).add(roll.face, roll.side)

    def rolled(self) -> list[RollSet]:
        return self._sets.all()
