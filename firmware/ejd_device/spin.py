"""The running light, its chirp and the landing. The face is already chosen when the light slows down.

Each function yields frames of (lamps, hertz, milliseconds). `chirp_hz` is the setting of that name.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.panel import Frames

__all__ = ["land", "landing_hz", "next_lamp", "run", "slow"]

_CHIRP_MS = 12
_RUN_MS = 44
_FEWEST_SLOW_STEPS = 8
_BEFORE_THE_LAST = (1, 2, 4, 8, 16)


def next_lamp(lamps: int) -> int:
    return lamps << 1 if lamps in _BEFORE_THE_LAST else 1


def run(lamp: int, chirp_hz: int) -> "Frames":
    """Run along the row for as long as the button is down."""
    while True:
        lamp = next_lamp(lamp)
        yield lamp, chirp_hz, _CHIRP_MS
        yield lamp, 0, _RUN_MS - _CHIRP_MS


def slow(lamp: int, target: int, total_ms: int, chirp_hz: int) -> "Frames":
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
        falling_hz = chirp_hz - chirp_hz * 3 * index // 190  # by 1.6% a step
        yield path[index], falling_hz, chirp_ms
        yield path[index], 0, ms - chirp_ms


def landing_hz(chirp_hz: int) -> int:
    return chirp_hz * 22 // 19  # 4400 Hz for the usual chirp


def land(lamp: int, chirp_hz: int) -> "Frames":
    yield lamp, landing_hz(chirp_hz), 90
