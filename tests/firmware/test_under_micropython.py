"""The unchanged firmware under the real interpreter, talking to the real `ejd` command."""

import os
import signal

import pytest

from tests.support.bench import journal_files
from tests.support.command import ejd, exported, json_lines, running, until_it_says
from tests.support.pico_files import records_in
from tests.support.tools import wait_until
from tests.support.unix_pico import UnixPico

pytestmark = pytest.mark.micropython

HEIKE_AGAINST_YOSHITSUNE = {1: "Yoshitsune eliminated", 2: "A draw"} | dict.fromkeys(
    (3, 4, 5, 6), "Ordinary Heike eliminated"
)


@pytest.fixture
def pico(tmp_path):
    with UnixPico(tmp_path) as pico:
        yield pico


def test_a_press_lights_a_lamp_and_the_logger_stores_it_and_prints_its_verdict(tmp_path):
    with UnixPico(tmp_path, compiled=False) as pico:
        pico.switch_on()
        with running("log", "heike", "yoshitsune", "--port", pico.port, "--count", 1) as logger:
            until_it_says(logger, "Connected")
            face = pico.roll(5)
            assert f"face {face}: {HEIKE_AGAINST_YOSHITSUNE[face]}." in logger.stdout.read()
            assert logger.wait() == 0
        assert [(roll["face"], roll["side"]) for roll in exported()] == [(face, "left")]
        assert [made.face for made in records_in(pico.files())] == [face]


def test_the_count_is_the_oscillators_edges_across_the_counters_wrap(pico):
    pico.switch_on("world.oscillator = 'healthy'")
    pico.eval("world.tap(6, 2500)")
    pico.run(4000)
    [made] = records_in(pico.files())
    assert (made.count, made.oscillator, made.side) == (pico.eval("world.edges"), "healthy", "right")
    assert made.count > 2 * 65536


def test_nothing_is_allocated_while_idle(pico):
    pico.switch_on()
    pico.roll()
    assert pico.eval("allocations.start(1000)") == 0


def test_every_shown_roll_is_logged_once_through_unplugging_ctrl_c_and_a_killed_logger(pico):
    pico.switch_on()
    faces = [pico.roll()]
    with running("log", "--port", pico.port, "--json") as logger:
        until_it_says(logger, "Fetched 1 earlier roll")
        faces.append(pico.roll(6))
        pico.switch_off()
        until_it_says(logger, "was disconnected")
        pico.switch_on()
        faces.append(pico.roll())
        until_it_says(logger, "Connected")
        pico.eval("interrupt()")
        until_it_says(logger, "Restarting")
        pico.run(1000)
        faces.append(pico.roll())
    faces.append(pico.roll(6))
    with running("log", "--port", pico.port) as logger:
        until_it_says(logger, "Fetched")
        logger.send_signal(signal.SIGINT)
        assert logger.wait() == 0
    assert [(roll["number"], roll["face"]) for roll in exported()] == list(enumerate(faces, 1))
    assert [roll["boot"] for roll in exported()] == [1, 1, 2, 3, 3]


def test_ctrl_c_in_mid_chirp_leaves_the_piezo_low_and_the_lamps_dark(pico):
    pico.switch_on()
    pico.eval("world.drive(5, 0)")
    wait_until(lambda: pico.eval("world.sounding() and interrupt()") is None)
    assert pico.eval("[world.outputs[12], world.outputs[13], world.outputs[8], world.lamps()]") == [
        0,
        0,
        0,
        [],
    ]


def test_safe_mode_is_named_and_left_alone(pico):
    pico.switch_on("world.drive(5, 0); world.drive(6, 0)")
    pico.eval("[world.drive(5, None), world.drive(6, None)]")
    result = ejd("roll", "--port", pico.port)
    assert (result.returncode, "safe mode" in result.stderr) == (1, True)
    assert pico.eval("[world.lamps(), world.ms]") == [[1, 2, 5, 6], 0]


def test_someone_elses_micropython_is_not_restarted(tmp_path):
    with UnixPico(tmp_path, {"/main.py": b"import time\ntime.sleep_ms(1)"}) as pico:
        pico.switch_on()
        result = ejd("log", "--port", pico.port)
        assert (result.returncode, "ejd flash" in result.stderr) == (1, True)
        assert pico.eval("world.ms") == 1


def test_a_crash_restarts_the_device_and_is_reported(pico):
    pico.switch_on()
    first = pico.roll()
    with running("log", "--port", pico.port) as logger:
        until_it_says(logger, "Fetched")
        pico.eval("setattr(world, 'level', lambda pin: delattr(world, 'level') or 1 // 0)")
        assert "ZeroDivisionError" in until_it_says(logger, "crashed")
        pico.run(1500)
        assert pico.eval("world.lamps()") == [first]
        second = pico.roll()
        wait_until(lambda: [roll["face"] for roll in exported()] == [first, second])


def test_a_press_during_slow_work_is_answered_by_the_interrupt(pico):
    pico.switch_on("world.drive(22, 0)")
    ejd("config", "sleep_minutes", 1, "--port", pico.port)
    wait_until(lambda: pico.eval("world.naps"))
    # The firmware is not stepped in between, and the tap is over before it next looks.
    answered = "[world.drive(5, 0), world.drive(5, None), len(world.lamps()), world.sounding()][2:]"
    assert pico.eval(answered) == [1, True]
    pico.run(1500)
    assert [made.face for made in records_in(pico.files())] == pico.eval("world.lamps()")
    assert pico.eval("world.longest_nap") <= 15


def test_a_full_journal_is_fetched_whole(tmp_path):
    files = {f"/ejd_data/{path}": data for path, data in journal_files(10_500).items()}
    with UnixPico(tmp_path, files) as pico:
        pico.switch_on()
        rolls = json_lines(ejd("log", "--port", pico.port, "--count", 10_500, "--json").stdout)
    assert len(rolls) == 10_500
    assert [roll["face"] for roll in rolls] == [made.face for made in records_in(files)]
    assert {(roll["fetched"], roll["time"]) for roll in rolls} == {(True, None)}


def test_an_endless_line_and_an_unread_port_cost_no_roll(pico):
    pico.switch_on()
    for _ in range(300):
        os.write(pico.host_end, b"x" * 1000)  # more than the whole heap
    faces = [pico.roll(), pico.roll()]
    rolls = json_lines(ejd("log", "--port", pico.port, "--count", 2, "--json").stdout)
    assert [roll["face"] for roll in rolls] == faces


def test_the_hosts_rolls_light_the_lamp_and_stay_out_of_flash(pico):
    pico.switch_on()
    rolls = json_lines(ejd("roll", "--port", pico.port, "--count", 600, "--json").stdout)
    assert [(roll["number"], roll["side"]) for roll in rolls] == [(n, "host") for n in range(1, 601)]
    assert pico.eval("world.lamps()") == [rolls[-1]["face"]]
    assert not [path for path in pico.files() if path.startswith("/ejd_data")]


def test_settings_rewire_the_device_at_once_and_are_remembered(pico):
    pico.switch_on()
    changes = ["lamp-pins", "GP0, 1, 2, 3, 4, 9", "Lamps_Active_Low", "true", "button_pins", "10,11"]
    assert ejd("config", *changes, "--port", pico.port).returncode == 0
    assert pico.eval("world.outputs[16:22]") == [None] * 6
    pico.switch_off()
    pico.switch_on()
    assert ejd("config", "lamp_pins", "--port", pico.port).stdout == "0,1,2,3,4,9\n"
    pico.eval("world.tap(11)")
    pico.run(1500)
    levels = pico.eval("[world.outputs[pin] for pin in (0, 1, 2, 3, 4, 9)]")
    [made] = records_in(pico.files())
    assert levels == [int(face != made.face) for face in range(1, 7)]

    refused = ejd("config", "piezo_pins", "10,11", "--port", pico.port)
    assert (refused.returncode, "GP10 is already in button_pins" in refused.stderr) == (1, True)
    assert "16,17,18,19,20,21" in ejd("config", "--reset", "--port", pico.port).stdout


@pytest.mark.parametrize("content", [b"", b"\xff\xfe{", b"[" * 2000, b'{"format": 1, "sound": "\xff"}'])
def test_a_broken_settings_file_never_stops_the_device(tmp_path, content):
    with UnixPico(tmp_path, {"/ejd_data/settings.json": content}) as pico:
        pico.switch_on()
        result = ejd("roll", "--port", pico.port)
        assert (result.returncode, "settings were not used" in result.stderr) == (0, True)


def test_a_second_command_works_through_the_one_that_has_the_device(pico):
    pico.switch_on()
    with running("log", "--port", pico.port) as logger:
        until_it_says(logger, "Connected")
        second = ejd("config", "--port", os.path.realpath(pico.port))
        assert second.returncode == 0
        assert "through another program" in second.stderr
        assert "spin_ms" in second.stdout


def test_the_logger_waits_for_a_device(pico):
    with running("log", "--port", pico.port, "--count", 1, "--json") as logger:
        until_it_says(logger, "Waiting")
        pico.switch_on()
        face = pico.roll()
        assert [roll["face"] for roll in json_lines(logger.stdout.read())] == [face]
