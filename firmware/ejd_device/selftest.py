"""A test of every part that a builder can follow with no laptop."""

from ejd_device import signals
from ejd_device.buttons import LEFT, RIGHT
from ejd_device.oscillator import ABSENT, HEALTHY
from ejd_device.panel import lamp_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.buttons import Buttons
    from ejd_device.oscillator import Oscillator
    from ejd_device.panel import Frames
    from ejd_device.power import Power

LEFT_HALF = 0b000111
RIGHT_HALF = 0b111000
NO_OSCILLATOR = 0b010010
BAD_OSCILLATOR = 0b010101

_PASS_HZ = 4000
_PATIENCE_MS = 10_000


def self_test(buttons: "Buttons", shared: bool, oscillator: "Oscillator", power: "Power") -> "Frames":
    for face in range(1, 7):
        yield lamp_of(face), 2200 + 300 * face, 120
        yield lamp_of(face), 0, 380

    yield from _ask_for_press(buttons, LEFT, LEFT_HALF)
    if not shared:
        yield from _ask_for_press(buttons, RIGHT, RIGHT_HALF)

    yield from oscillator.probe(0)
    if oscillator.health == HEALTHY:
        yield signals.ALL, _PASS_HZ, 120
        yield signals.ALL, 0, 1400
    elif oscillator.health == ABSENT:
        yield NO_OSCILLATOR, 0, 1520
    else:
        yield from signals.blink(BAD_OSCILLATOR, signals.WARNING_HZ, 5)
    yield 0, 0, 500

    if not power.on_usb:
        if power.low:
            yield from signals.blink(signals.LOW_BATTERY, signals.WARNING_HZ, 5)
        else:
            yield (1 << power.gauge()) - 1, 0, 1500
        yield 0, 0, 500
    yield from signals.sweep()


def _ask_for_press(buttons: "Buttons", button: int, lamps: int) -> "Frames":
    was_up = False
    for _ in range(_PATIENCE_MS // 10):
        if not buttons.down & button:
            was_up = True
        elif was_up:
            yield 0, _PASS_HZ, 120
            yield 0, 0, 380
            return
        yield lamps, 0, 10
    yield from signals.blink(lamps, signals.WARNING_HZ, 5)
