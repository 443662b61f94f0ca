"""The running light. It is told the face and made to end on it."""

from ejd_device.pins import CHIRP_HZ

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.panel import Frames

__all__ = ["CHIRP_HZ", "LANDING_HZ", "land", "next_lamp", "run", "slow"]

LANDING_HZ = 4400

_CHIRP_MS = 12
_RUN_MS = 44
_FEWEST_SLOW_STEPS = 8
_BEFORE_THE_LAST = (1, 2, 4, 8, 16)


def next_lamp(lamps: int) -> int:
    return lamps << 1 if lamps in _BEFORE_THE_LAST else 1


def run(lamp: int) -> "Frames":
    """Run along the row for as long as the button is down."""
    while True:
        lamp = next_lamp(lamp)
        yield lamp, CHIRP_HZ, _CHIRP_MS
        yield lamp, 0, _RUN_MS - _CHIRP_MS


def slow(lamp: int, target: int, total_ms: int) -> "Frames":
    """Slow down and stop one short of the target, in the same time whatever the target is."""
    path: list[int] = []
    while len(path) < _FEWEST_SLOW_STEPS or next_lamp(lamp) != target:
        lamp = next_lamp(lamp)
        path.append(lamp)
    steps = len(path)
    weights = [steps * steps + 5 * index * index for index in range(steps)]
    whole = sum(weights)
    for index in range(steps):
        ms = total_ms * weights[index] // whole
        chirp_ms = min(_CHIRP_MS, ms // 2)
        yield path[index], CHIRP_HZ - 60 * index, chirp_ms
        yield path[index], 0, ms - chirp_ms


def land(lamp: int) -> "Frames":
    yield lamp, LANDING_HZ, 90
