"""The compiled firmware on the emulated Pico, as someone at the table sees and hears it."""

import json
from itertools import pairwise

from ejd_device import pins, spin
from tests.support.bench import journal_files
from tests.support.emulator import EmulatedPico, image_with
from tests.support.pico_files import firmware

_PWM_FUNCTION = 4


def switched_on(journalled=0, host="reading", **settings):
    files = journal_files(journalled)
    if settings:
        files["settings.json"] = json.dumps({"format": 1} | settings).encode()
    data = {f"/ejd_data/{path}": content for path, content in files.items()}
    return EmulatedPico(image_with(firmware() | data), host=host)


def on_battery(journalled=0, idle_s=0, **settings):
    """It has never met a host, and has been on long enough to nap. `idle_s` more pass without emulation."""
    pico = switched_on(journalled, host="absent", **settings)
    pico.drive(pins.POWER[0], 0)
    pico.set_voltage(pins.POWER[1], 2.0)
    pico.run(1200)
    pico.mcu.clock.tick((2 + idle_s) * 1e9)  # Not later: a jump in time would look like a hung nap.
    pico.run(100)
    return pico


def lit(pico):
    return [face for face, pin in enumerate(pins.LAMPS, 1) if pico.level(pin)]


def hertz(pico):
    """The piezo's pitch; 0 if it is silent."""
    if pico.mcu.gpio[pins.PIEZO[0]].function_select != _PWM_FUNCTION:
        return 0
    return 125e6 / (pico.mcu.pwm.channels[pins.PIEZO[0] // 2].timer.top + 1)


def answer_ms(pico, pressed_at):
    """How long after a press a new lamp had lit and the piezo had begun to swing at the chirp's pitch."""
    later = [change for change in pico.changes if change.ms >= pressed_at]
    lamp = next(change.ms for change in later if change.pin in pins.LAMPS and change.level)
    # A press may come during the landing's tone, so any sound is not yet the chirp.
    edges = [change.ms for change in later if change.pin == pins.PIEZO[0]]
    half_cycle = 500 / spin.CHIRP_HZ
    chirp = next(one for one, two in pairwise(edges) if abs(two - one - half_cycle) < 0.002)
    return max(lamp, chirp) - pressed_at
