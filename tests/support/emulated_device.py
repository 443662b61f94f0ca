"""The compiled firmware on the emulated Pico, as someone at the table sees and hears it."""

import json

from ejd_device import pins
from ejd_device.settings import Settings
from tests.support.bench import journal_files
from tests.support.emulator import EmulatedPico, image_with
from tests.support.pico_files import PICO, firmware

CHIRP_HZ = Settings().chirp_hz


def switched_on(journalled=0, host="reading", board=PICO, **settings):
    files = journal_files(journalled)
    if settings:
        files["settings.json"] = json.dumps({"format": 1} | settings).encode()
    data = {f"/ejd_data/{path}": content for path, content in files.items()}
    return EmulatedPico(image_with(firmware() | data, board), host=host, board=board)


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


def lamp_ms(pico, pressed_at):
    """How long after a press a new lamp had lit."""
    lamps = (ms for ms, pin, level in pico.changes if ms >= pressed_at and pin in pins.LAMPS and level)
    return next(lamps) - pressed_at


def answer_ms(pico, pressed_at):
    """How long after a press a new lamp had lit and the piezo had moved at the chirp's pitch."""
    # A press may come during the landing's tone, so any sound is not yet the chirp.
    chirps = (ms for ms, _, hertz in pico.swings if ms >= pressed_at and hertz == CHIRP_HZ)
    return max(lamp_ms(pico, pressed_at), next(chirps) - pressed_at)
