"""Battery life, estimated: the emulated time in each power state, times published currents.

docs/device.md gives the source of each number.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from benchmarks.figure import Figure
from ejd_device import pins
from tests.support.emulated_device import on_battery

# Milliamps into VSYS at 4.75 V, as the 9 V battery's regulator and diode leave it.
_VSYS = 4.75
_AWAKE_MA = 22.0
_NAP_MA = 1.5
_NAP_WITH_USB_CLOCK_MA = 3.7
_ALWAYS_MA = 0.3
_FROM_3V3 = 3.3 / _VSYS / 0.85  # through the Pico's converter
_LAMP_MA = 4.27 * _FROM_3V3
_PIEZO_MA = 6.46 * _FROM_3V3

_NINE_VOLT_MAH = 550
_AA_MAH = 2000
_AA_VSYS = 3 * 1.25 - 0.3  # the cells' mean over their life, less a diode

_ROLL_EVERY_MS = 30_000
# A real chip enters and leaves each nap on its 12 MHz crystal. The emulator runs those cycles at 125 MHz.
_LONGER_MS_A_SLOW_CYCLE = 1 / 12_000 - 1 / 125_000


class _Spent(NamedTuple):
    """Milliseconds in all, and in each state."""

    ms: float
    napping: float
    lamp: float
    piezo: float

    def charge(self, nap_ma: float = _NAP_MA) -> float:
        """In milliamp-milliseconds."""
        pico = nap_ma * self.napping + _AWAKE_MA * (self.ms - self.napping)
        return pico + _ALWAYS_MA * self.ms + _LAMP_MA * self.lamp + _PIEZO_MA * self.piezo


def life() -> Iterator[Figure]:
    pico = on_battery(10_500)
    pico.press(pins.BUTTONS[0], 150)
    roll = _run(pico, 2000)
    between = _run(pico, 4000)
    assert between.lamp > 0.999 * between.ms, "the result is not lit between rolls"
    times = (_ROLL_EVERY_MS - roll.ms) / between.ms
    play = _Spent(*(one + times * other for one, other in zip(roll, between, strict=True)))
    ma = play.charge() / play.ms
    note = f"{ma:.2f} mA; {_shares(play)}"
    yield Figure(
        "Play on 9 V, a roll every 30 s, estimated", _NINE_VOLT_MAH / ma, "h", note=note, at_least=70
    )
    aa_ma = ma * _VSYS / _AA_VSYS
    yield Figure("The same on three AA cells", _AA_MAH / aa_ma, "h", note=f"{aa_ma:.2f} mA", at_least=200)
    pulled = play.charge(_NAP_WITH_USB_CLOCK_MA) / play.ms
    yield Figure("On 9 V, if a laptop was unplugged since switch-on", _NINE_VOLT_MAH / pulled, "h")
    no_naps = play._replace(napping=0).charge() / play.ms
    yield Figure("On 9 V, with naps off", _NINE_VOLT_MAH / no_naps, "h")

    asleep = _run(on_battery(10_500, idle_s=300), 6000)
    assert 0 < asleep.lamp < 0.02 * asleep.ms, "it is not asleep and blinking"
    ma = asleep.charge() / asleep.ms
    note = f"{ma:.2f} mA; {_shares(asleep)}"
    yield Figure("Left on and asleep on 9 V, estimated", _NINE_VOLT_MAH / ma, "h", note=note, at_least=200)


def _run(pico: Any, ms: float) -> _Spent:
    began, napped, changes = pico.now_ms, pico.naps.stopped_ms(), len(pico.changes)
    levels = {pin: pico.level(pin) for pin in (*pins.LAMPS, *pins.PIEZO)}
    slow_cycles = pico.naps.slow_cycles
    pico.run(ms)
    slow_ms = (pico.naps.slow_cycles - slow_cycles) * _LONGER_MS_A_SLOW_CYCLE
    lamp = piezo = 0.0
    before = began
    for at, pin, level in [*pico.changes[changes:], (pico.now_ms, -1, None)]:
        lamp += (at - before) * sum(bool(levels[pin]) for pin in pins.LAMPS)
        piezo += (at - before) * any(levels[pin] for pin in pins.PIEZO)
        levels[pin], before = level, at
    return _Spent(ms, pico.naps.stopped_ms() - napped - slow_ms, lamp, piezo)


def _shares(spent: _Spent) -> str:
    return ", ".join(f"{state} {100 * ms / spent.ms:.1f}%" for state, ms in list(spent._asdict().items())[1:])


SPEED = {"battery": life}
