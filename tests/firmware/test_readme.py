"""What firmware/README.md tells a maker to do."""

import json
import re
import textwrap

import pytest

from ejd.doctor.report import pin_number
from ejd_device import pins
from ejd_device.settings import Settings
from tests.support.emulated_device import lit, switched_on
from tests.support.emulator import EmulatedPico, image_with
from tests.support.pico_files import firmware, records_in
from tests.support.tools import ROOT

README = (ROOT / "firmware/README.md").read_text("utf-8")
PIN_SETS = re.findall(r"^ejd config (lamp_pins .*)", README, re.MULTILINE)


def edited_sources():
    files = firmware(compiled=False)
    for name, diff in re.findall(r"In `(ejd_device/\w+\.py)`.*?```diff\n(.*?) *```", README, re.DOTALL):
        lines = textwrap.dedent(diff).splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] == sign).encode() for sign in "-+")
        files[f"/{name}"] = files[f"/{name}"].replace(old, new)
    return files


def test_the_manifest_lists_every_file():
    urls = json.loads((ROOT / "firmware/package.json").read_bytes())["urls"]
    assert urls == [[path[1:]] * 2 for path in firmware(compiled=False)]


def test_the_pin_table_is_the_default_wiring():
    groups = (pins.LAMPS, pins.BUTTONS, pins.PIEZO, pins.OSCILLATOR, pins.POWER)
    assert re.findall(r"^\| (GP\d.*?) \| (.*?) \|", README, re.MULTILINE) == [
        (", ".join(f"GP{gpio}" for gpio in group), ", ".join(str(pin_number(gpio)) for gpio in group))
        for group in groups
    ]


def test_both_edits_apply_and_there_are_two_pin_sets():
    assert len(edited_sources().items() - firmware(compiled=False).items()) == len(PIN_SETS) == 2


@pytest.mark.emulator
def test_the_edited_source_never_starts_like_a_result_and_plays_the_new_notes():
    pico = EmulatedPico(image_with(edited_sources()))
    pico.run_until(lambda: lit(pico))
    pico.run(500)
    assert lit(pico) == [2, 3, 4, 5]
    pico.press(pins.BUTTONS[0])
    pico.run(500)
    assert lit(pico) == [1, 2, 3, 4, 5, 6]
    pico.read_until(b"< roll ")
    pico.run(300)
    pitches = list(dict.fromkeys(hertz for _, _, hertz in pico.swings))
    assert 2600 in pitches
    assert pitches[-3:] == [2093, 2637, 3136]
    assert lit(pico) == [made.face for made in records_in(pico.files())]


@pytest.mark.emulator
@pytest.mark.parametrize("command", PIN_SETS)
def test_each_pin_set_boots_and_rolls_on_its_own_pins(command):
    words = command.split()
    changes = dict(zip(words[::2], words[1::2], strict=True))
    settings = Settings(changes)
    pico = switched_on(spin_ms=0, **changes)
    pico.run(1000)
    pico.press(settings.button_pins[1], 20)
    pico.run(300)
    [made] = records_in(pico.files())
    assert made.side == "right"
    assert [pin for pin in settings.lamp_pins if pico.level(pin)] == [settings.lamp_pins[made.face - 1]]
    assert {pin for _, pin, _ in pico.swings} == set(settings.piezo_pins)
    assert {change.pin for change in pico.changes if change.level} == {
        *settings.lamp_pins,
        *settings.piezo_pins,
        *settings.oscillator_pins[1:],
    }
