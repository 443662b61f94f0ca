"""The chirp's pitch, and an active buzzer."""

import pytest

from ejd_device import pins, settings
from tests.support.bench import Bench
from tests.support.emulated_device import switched_on
from tests.support.tools import ROOT


def pitches_of_a_roll(**changes):
    bench = Bench()
    bench.command("set", **changes)
    bench.roll()
    return [hz for _, _, hz in bench.board.history if hz]


def test_the_chirp_the_slow_down_and_the_landing_follow_the_pitch():
    usual, low = pitches_of_a_roll(chirp_hz=3800), pitches_of_a_roll(chirp_hz=1900)
    assert (usual[0], usual[-1], 3740 in usual) == (3800, 4400, True)
    assert low == [hz // 2 for hz in usual]


def test_an_active_buzzer_gets_only_a_steady_level_and_can_be_muted():
    assert set(pitches_of_a_roll(buzzer="active")) == {pins.STEADY}
    assert pitches_of_a_roll(buzzer="active", sound="off") == []


@pytest.mark.parametrize("buzzer", settings.BUZZERS)
@pytest.mark.parametrize("hz", [pins.STEADY, 4000])
def test_show_drives_either_kind_whatever_the_setting(buzzer, hz):
    bench = Bench()
    bench.command("set", buzzer=buzzer)
    bench.command("show", lamps=0, hz=hz, ms=1000)
    assert bench.board.hz == hz


def test_a_settings_file_of_format_2_opens_and_is_written_back_the_same():
    stored = (ROOT / "tests/fixtures/release-0.3/settings.json").read_bytes().replace(b"\r\n", b"\n")
    storage = Bench().board.storage
    storage.write(settings.FILE, 0, stored)
    loaded, error = settings.load(storage)
    assert (loaded.chirp_hz, loaded.active_buzzer, loaded.lamp_pins[0], error) == (2600, True, 29, "")
    assert loaded.to_bytes() == stored


@pytest.mark.emulator
def test_an_active_buzzers_pin_is_held_high_for_each_chirp():
    pico = switched_on(spin_ms=0, buzzer="active")
    pico.run(1000)
    pressed, before = pico.now_ms, len(pico.changes)
    pico.press(pins.BUTTONS[0], 20)
    pico.run(300)
    changes = [change for change in pico.changes[before:] if change.pin in pins.PIEZO]
    assert [(change.pin, change.level) for change in changes] == [(12, 1), (12, 0)] * 2  # chirp and landing
    assert changes[0].ms - pressed < 0.5
    assert 10 < changes[1].ms - changes[0].ms < 20
