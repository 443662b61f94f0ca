"""The protocol, as the device speaks it."""

import re
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ejd_device import protocol, settings
from ejd_device.buttons import RIGHT
from ejd_device.port import MOST_QUEUED
from tests.support.bench import Bench, FakeBoard, journal_files
from tests.support.tools import ROOT


def test_a_line_is_readable_text_with_a_version_and_a_crc32():
    line = protocol.encode(protocol.REPORT, "roll", [("face", 4), ("side", "left")])
    assert line == b"EJD1< roll face=4 side=left *%08x\r\n" % zlib.crc32(b"EJD1< roll face=4 side=left ")
    assert protocol.decode(protocol.REPORT, b"AT\xff< EJD1< ro" + line[:-2]) == (
        "roll",
        {"face": "4", "side": "left"},
    )


def test_every_line_in_the_manual_is_sound():
    lines = re.findall(rb"^EJD1[<>].*\*[0-9a-f]{8}", (ROOT / "docs/protocol.md").read_bytes(), re.MULTILINE)
    assert len(lines) >= 5
    assert [line for line in lines if not protocol.decode(chr(line[4]), line)] == []


def test_its_own_output_echoed_back_is_ignored():
    bench = Bench()
    bench.roll()
    for name, fields in (("hello", {}), ("get", {}), ("roll", {"count": 3}), ("nonsense", {}), ("probe", {})):
        bench.board.to_device += protocol.encode(protocol.COMMAND, name, list(fields.items()))
        bench.run(300)
    echo = bytes(bench.board.to_host)
    assert re.fullmatch(rb"([ -~]+\r\n){10}", echo)
    bench.board.to_host.clear()
    bench.board.to_device += echo
    bench.run(1000)
    assert bench.reports() == []


@given(junk=st.binary(max_size=1500))
def test_junk_during_a_roll_costs_nothing(junk):
    bench = Bench()
    bench.board.to_device += junk + b"\n"
    face = bench.roll()
    assert [fields["face"] for fields in bench.reports("roll")] == [str(face)]
    assert bench.command("hello")[1]["face"] == str(face)


def test_with_a_host_that_reads_nothing_the_queue_is_bounded_and_every_press_rolls():
    bench = Bench()
    bench.board.host_reads = False
    faces = [bench.roll() for _ in range(30)]
    assert [made.face for made in bench.journal()] == faces
    assert MOST_QUEUED - 150 < bench.device.port.queued <= MOST_QUEUED


def test_the_host_hears_nothing_of_a_roll_until_its_lamp_is_lit():
    bench = Bench()
    bench.roll()
    journal = bench.reports("roll")[0]["journal"]
    bench.press()
    bench.run(100)
    assert len(bench.journal()) == 2
    assert bench.command("hello")[1]["flash"] == f"{journal}:1:1"
    assert bench.command("replay", journal=journal, first=2, last=2)[0] == "error"
    assert bench.reports("roll") == []
    assert [str(bench.land())] == [fields["face"] for fields in bench.reports("roll")]


@pytest.mark.usefixtures("polled_and_woken")
def test_a_live_roll_overtakes_a_long_replay():
    board = FakeBoard()
    board.storage.files.update(journal_files(10_000))
    bench = Bench(board)
    replay = [("journal", "j0123456789a"), ("first", 1), ("last", 10_000)]
    board.to_device += protocol.encode(protocol.COMMAND, "replay", replay)
    bench.roll()
    bench.run(5000)
    names = [name for name, _ in bench.reports()]
    assert names.count("batch") == 334
    assert names.index("roll") < 200


@pytest.mark.parametrize(
    ("name", "fields", "code"),
    [
        ("dance", {}, "unknown"),
        ("roll", {}, "value"),
        ("roll", {"count": 257}, "value"),
        ("replay", {"journal": "nope", "first": 1, "last": 1}, "value"),
        ("show", {"lamps": 64, "hz": 0, "ms": 1}, "value"),
        ("show", {"lamps": 1, "hz": 3, "ms": 1}, "value"),
        ("mode", {"name": "quick", "seconds": 61}, "value"),
        ("set", {"colour": "red"}, "value"),
    ],
)
def test_a_bad_command_is_refused(name, fields, code):
    reply, found = Bench().command(name, **fields)
    assert (reply, found["code"]) == ("error", code)


def test_another_version_is_told_which_one_this_is():
    bench = Bench()
    bench.board.to_device += b"EJD2> hello *%08x\n" % zlib.crc32(b"EJD2> hello ")
    assert [fields["code"] for fields in bench.reports("error")] == ["version"]


def test_show_lights_and_sounds_for_a_time_even_when_muted_but_not_during_a_roll():
    bench = Bench()
    bench.command("set", sound="off")
    bench.press()
    assert bench.command("show", lamps=5, hz=0, ms=900)[1]["code"] == "busy"
    face = bench.land()
    bench.command("show", lamps=5, hz=2000, ms=900)
    assert (bench.board.lamps, bench.board.hz) == (5, 2000)
    bench.run(900)
    assert (bench.face, bench.board.hz) == (face, 0)


@pytest.mark.usefixtures("polled_and_woken")
def test_watch_mode_reports_buttons_instead_of_rolling_and_wears_off():
    bench = Bench()
    bench.command("mode", name="watch", seconds=2)
    bench.press(RIGHT)
    bench.run(2500)
    assert (bench.reports("buttons"), bench.journal()) == ([{"down": "2"}, {"down": "0"}], [])
    assert [bench.roll()] == [made.face for made in bench.journal()]


@pytest.mark.usefixtures("polled_and_woken")
def test_quick_mode_lands_at_the_release():
    bench = Bench()
    bench.command("mode", name="quick", seconds=10)
    bench.press()
    bench.run(50)
    assert [fields["face"] for fields in bench.reports("roll")] == [str(bench.journal()[0].face)]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"sound": "loud"}, "on or off"),
        ({"spin_ms": "5001"}, "0 to 5000"),
        ({"spin_ms": "-1"}, "0 to 5000"),
        ({"lamp_pins": "1,2,3"}, "takes 6 GPIO numbers"),
        ({"lamp_pins": "none"}, "takes 6 GPIO numbers"),
        ({"lamp_pins": "0,1,2,3,4,4"}, "GP4 is already in lamp_pins"),
        ({"button_pins": "5,30"}, "there is no GP30"),
        ({"chirp_hz": "1"}, "200 to 8000"),
        ({"buzzer": "on"}, "passive or active"),
        ({"piezo_pins": "13,14"}, "an even GPIO and the next"),
        ({"oscillator_pins": "8,7"}, "only an odd GPIO"),
        ({"piezo_pins": "28", "oscillator_pins": "13,8"}, "share a PWM slice"),
        ({"power_pins": "26,22"}, "26-29"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause_and_nothing_changes(changes, cause):
    bench = Bench()
    assert cause in protocol.unpack_text(bench.command("set", **changes)[1]["text"])
    assert (bench.board.settings.values, bench.board.storage.files) == (settings.DEFAULTS, {})


def test_settings_that_cannot_be_saved_are_not_applied():
    def fail(*_):
        raise OSError(28, "full")

    bench = Bench()
    bench.board.storage.write = fail
    assert bench.command("set", button_pins="0,1")[1]["code"] == "flash"
    assert bench.board.settings.button_pins == (5, 6)


def test_the_settings_file_has_a_format_and_only_the_changes():
    bench = Bench()
    bench.command("set", spin_ms=300, sound="off")
    assert bench.board.storage.files == {
        "settings.json": b'{"format": 1, "sound": "off", "spin_ms": "300"}\n'
    }


def test_a_host_that_asks_hears_of_each_press_that_starts_a_roll():
    bench = Bench()
    bench.roll()
    assert bench.reports("press") == []
    bench.command("hello", presses=1)
    bench.press(2)
    assert bench.reports("press") == [{"side": "right"}]
    bench.press(1)  # during the roll
    bench.land()
    bench.command("roll", count=1, animate=1)
    bench.land()
    assert bench.reports("press") == []
    bench.command("hello")
    bench.roll()
    assert bench.reports("press") == []
