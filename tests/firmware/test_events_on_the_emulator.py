"""USB's states and naps on the official MicroPython image. Time is emulated, so each test repeats exactly."""

import base64

import pytest

from ejd_device import pins, protocol, record
from tests.support.emulated_device import answer_ms, lamp_ms, lit, on_battery, switched_on
from tests.support.pico_files import records_in
from tests.support.usb_walk import walk

pytestmark = pytest.mark.emulator


def command(name, **fields):
    return protocol.encode(protocol.COMMAND, name, [("tag", 7), *fields.items()])


def prompt_roll(pico, within_ms=0.5, lamp_within_ms=0.06):
    pressed_at = pico.now_ms
    pico.press(pins.BUTTONS[0], 20)
    pico.run(230)
    assert answer_ms(pico, pressed_at) <= within_ms
    assert lamp_ms(pico, pressed_at) <= lamp_within_ms
    assert not pico.hertz(pins.PIEZO[0])
    [face] = lit(pico)
    return face


def ask(pico, name, ending, **fields):
    pico.write(command(name, **fields))
    lines = (pico.read_until(ending) + pico.read_until(b"\n")).splitlines()
    return [report for line in lines if (report := protocol.decode(protocol.REPORT, line))]


def replayed(pico):
    pico.run(100)
    pico.read()
    journal, _, last = ask(pico, "hello", b"status tag=7")[-1][1]["flash"].split(":")
    batches = ask(pico, "replay", b"ok tag=7", journal=journal, first=1, last=last)
    data = b"".join(base64.b64decode(fields["data"]) for name, fields in batches if name == "batch")
    return [record.unpack(data[at : at + 8]).face for at in range(0, len(data), 8)]


@pytest.mark.parametrize("cable", ["pulled", "in a sleeping laptop"])
def test_a_suspended_bus_freezes_nothing(cable):
    pico = switched_on(spin_ms=0)
    pico.run(1100)
    pico.usb.mode = "suspended"
    if cable == "pulled":
        pico.drive(pins.POWER[0], 0)
        pico.set_voltage(pins.POWER[1], 2.0)
    faces = [prompt_roll(pico) for _ in range(6)]
    assert pico.busy_share(1200) < 0.03
    if cable == "pulled":
        assert (pico.naps.count > 0, pico.naps.kept_usb) == (True, True)
        pico.drive(pins.POWER[0], None)
        pico.usb.reset("reading")
    else:
        pico.usb.mode = "reading"
    assert replayed(pico) == faces


@pytest.mark.parametrize("seed", [1, 2])
def test_no_walk_through_the_states_of_usb_delays_a_press_or_loses_a_roll(seed):
    pico = switched_on(host="absent", spin_ms=0)
    pico.run(600)
    faces = []
    for move in walk(seed, 9, most_presses=3):
        pico.write(command("hello") * move.hellos)
        pico.run(3)
        if move.reset:
            pico.usb.reset(move.mode)
        else:
            pico.usb.mode = move.mode
        faces += [prompt_roll(pico) for _ in range(move.presses)]
        pico.run(30)
    pico.usb.mode = "reading"
    assert replayed(pico) == faces


def test_a_press_during_a_change_of_settings_is_answered_and_rolls():
    pico = switched_on(spin_ms=0)
    pico.run(1100)
    for count, delay_ms in enumerate((4, 8, 12, 16), 1):
        pico.write(command("set", sleep_minutes=count))
        pico.run(delay_ms)
        assert prompt_roll(pico) == records_in(pico.files())[count - 1].face


def test_a_hung_nap_ends_with_the_last_roll_showing_and_is_not_tried_again():
    pico = on_battery(spin_ms=0)
    pico.deaf_naps = True
    face = prompt_roll(pico, within_ms=15, lamp_within_ms=15)
    pico.naps.hang_next = True
    pico.run_until(lambda: pico.resets, limit_ms=1800, step_ms=10)
    pico.run(600)
    assert lit(pico) == [face]
    naps = pico.naps.count
    pico.run(2500)
    assert (pico.naps.count, pico.resets) == (naps, 1)

    pico.usb.mode = "reading"
    pico.run(100)
    assert "nap+hung" in ask(pico, "hello", b"status tag=7")[-1][1]["crash"]


def test_ctrl_c_during_a_nap_leaves_no_watchdog_for_the_repl():
    pico = switched_on()
    pico.drive(pins.POWER[0], 0)  # as a wiring fault would hold it, with the cable in
    pico.set_voltage(pins.POWER[1], 2.0)
    pico.run_until(lambda: pico.naps.napping, step_ms=10)
    pico.write(b"\x03")
    pico.read_until(protocol.STOPPED_PROMPT.encode())
    pico.run(3000)
    assert pico.resets == 0
