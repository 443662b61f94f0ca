"""The Pico's own waiting, napping and USB code under the MicroPython interpreter."""

import os

import pytest

from ejd_device import protocol
from tests.support.command import ejd, json_lines
from tests.support.pico_files import records_in
from tests.support.tools import wait_until
from tests.support.unix_pico import UnixPico
from tests.support.usb_walk import walk

pytestmark = pytest.mark.micropython

HELLO = protocol.encode(protocol.COMMAND, "hello", [("tag", 1)])
ON_BATTERY = "world.drive(22, 0); world.usb.reset('absent')"
ANSWER = "[world.drive(5, 0), world.drive(5, None), len(world.lamps()), world.sounding(), world.hz][2:]"


def with_settings(tmp_path, more=b""):
    return UnixPico(tmp_path, {"/ejd_data/settings.json": b'{"format": 1, "spin_ms": "0"%s}' % more})


@pytest.fixture
def pico(tmp_path):
    with with_settings(tmp_path) as pico:
        yield pico


def roll(pico):
    """A tap that is over before the firmware next runs, so only the interrupt can have answered it."""
    assert pico.eval(ANSWER) == [1, True, 3800]
    pico.run(200)
    [face] = pico.eval("world.lamps()")
    return face


def fetched(pico, count):
    rolls = json_lines(ejd("log", "--port", pico.port, "--count", count, "--json").stdout)
    return [(roll["number"], roll["face"]) for roll in rolls]


def test_pulling_the_cable_with_the_port_open_freezes_nothing(pico):
    pico.switch_on()
    pico.run(700)
    pico.eval("[world.usb.set_mode('suspended'), world.drive(22, 0)]")
    faces = [roll(pico) for _ in range(8)]
    assert pico.eval("[world.usb.stalls, world.sounding()]") == [0, False]
    pico.eval("[world.drive(22, None), world.usb.reset('reading')]")
    assert fetched(pico, 8) == list(enumerate(faces, 1))


@pytest.mark.parametrize("seed", range(3))
def test_no_walk_through_the_states_of_usb_delays_a_press_or_loses_a_roll(pico, seed):
    pico.switch_on("world.usb.reset('absent')")
    faces = []
    for move in walk(seed, 12):
        os.write(pico.host_end, HELLO * move.hellos)
        pico.eval(f"world.usb.{'reset' if move.reset else 'set_mode'}('{move.mode}')")
        faces += [roll(pico) for _ in range(move.presses)]
    pico.eval("world.usb.set_mode('reading')")
    assert fetched(pico, len(faces)) == list(enumerate(faces, 1))
    assert pico.eval("world.usb.stalls") == 0


def test_a_terminal_that_only_listens_hears_again_after_a_suspend(pico):
    pico.switch_on()
    pico.run(700)
    pico.eval("world.usb.set_mode('suspended')")
    roll(pico)
    pico.eval("world.usb.set_mode('reading')")
    roll(pico)
    assert os.read(pico.host_end, 4096).count(b"< roll ") == 2


def test_idle_on_usb_it_wakes_about_once_a_second(pico):
    pico.switch_on()
    pico.run(2100)
    waits, ms = pico.eval("[world.waits, world.ms]")
    pico.run(3000)
    assert pico.eval(f"(world.waits - {waits} - 1) * 1000 <= world.ms - {ms} and not world.naps")


def test_between_rolls_it_naps_with_the_result_lit_and_misses_no_tap(pico):
    pico.switch_on(ON_BATTERY + "; world.deaf_naps = True")
    for _ in range(5):
        wait_until(lambda: pico.eval("world.napping and world.tap(5, 20) is None"))
        pico.run(300)
    assert pico.eval("[world.napping, world.lamps()]") == [True, [records_in(pico.files())[4].face]]
    assert pico.eval("allocations.start(300)") == 0


def test_a_hung_nap_ends_with_the_last_roll_showing_and_is_not_tried_again(pico):
    pico.switch_on(ON_BATTERY)
    face = roll(pico)
    wait_until(lambda: pico.eval("world.naps"))
    # Someone leans on a button of the dead device. That must not count as held at switch-on.
    pico.eval("setattr(world, 'press_at_hang', (6, 1800))")
    pico.eval("[setattr(world, name, True) for name in ('hang_next_nap', 'deaf_naps')]")
    wait_until(lambda: pico.eval("world.resets and world.level(6)"))
    naps = pico.eval("world.naps")
    pico.run(4000)
    assert pico.eval("[world.resets, world.lamps(), world.naps]") == [1, [face], naps]
    roll(pico)
    pico.eval("[world.drive(22, None), world.usb.reset('reading')]")
    assert "nap" in ejd("roll", "--port", pico.port).stderr


def test_ctrl_c_during_a_nap_leaves_no_watchdog_for_the_repl(pico):
    pico.switch_on("world.drive(22, 0)")
    wait_until(lambda: pico.eval("world.watchdog_at > 0 and interrupt()") is None)
    assert pico.eval("[world.watchdog_at, world.registers[0x40010008]]") == [0, 0]


def test_with_naps_off_there_is_no_nap(tmp_path):
    with with_settings(tmp_path, b', "naps": "off"') as pico:
        pico.switch_on(ON_BATTERY)
        pico.run(4000)
        roll(pico)
        assert pico.eval("world.naps") == 0
