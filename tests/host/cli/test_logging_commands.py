import os
import sys

import pytest

from ejd.cli.terminal.keys import QUIT, meanings
from tests.support.command import EJD, ejd, exported, json_lines


def test_piped_keys_press_the_virtual_buttons_and_each_press_gets_its_verdict():
    rolls = json_lines(ejd("log", "yoshitsune", "heike", "--virtual", "--json", keys="a\nl\n").stdout)
    assert [(roll["side"], roll["kind"]) for roll in rolls] == [("left", "virtual"), ("right", "virtual")]
    for roll in rolls:
        assert (roll["left"] == "eliminated", roll["right"] == "eliminated") == (
            roll["face"] > 2,
            roll["face"] == 1,
        )
    assert exported() == rolls


def test_editing_the_chart_rewrites_no_verdict():
    [roll] = json_lines(ejd("log", "heike", "yoshitsune", "--virtual", "--json", keys="a").stdout)
    assert ejd("chart", "set", "heike", 5, 5).returncode == 0
    assert exported() == [roll]
    assert roll["bars"] == {"left": 2, "right": 5}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("colour", [True, False])
def test_a_terminal_takes_single_keys_and_gets_colour_unless_it_declines(colour, monkeypatch):
    import subprocess
    import termios

    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("NO_COLOR", "" if colour else "1")
    keyboard, terminal = os.openpty()
    before = termios.tcgetattr(terminal)
    command = [*EJD, "log", "--virtual", "--count", "1"]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal) as logger:
        screen = b""
        while b"Connected" not in screen:
            screen += os.read(keyboard, 4096)
        os.write(keyboard, b"\x1b[C")
        while b"yoshitsune" not in screen:
            screen += os.read(keyboard, 4096)
        assert logger.wait() == 0
    assert (b"right button, virtual" in screen, b"91m" in screen) == (True, colour)
    assert termios.tcgetattr(terminal) == before


def test_keys_and_what_they_mean():
    assert meanings("aL xq") == ["left", "right", QUIT]
    assert (meanings("\x1b[D"), meanings("\x1b[A")) == (["left"], [])


def test_roll_prints_just_the_rolls_asked_for_and_logs_them(tmp_path):
    logbook = tmp_path / "new folder" / "game.db"
    rolls = json_lines(ejd("roll", "--virtual", "--count", 300, "--json", "--db", logbook).stdout)
    assert [(roll["number"], roll["side"]) for roll in rolls] == [(n, "host") for n in range(1, 301)]
    assert json_lines(ejd("export", "--format", "jsonl", "--db", logbook).stdout) == rolls
    assert ejd("export", "--db", logbook, "-o", tmp_path / "rolls.csv").returncode == 0
    assert (tmp_path / "rolls.csv").read_bytes().startswith(b"\xef\xbb\xbfdevice,journal,number,face,side,")
    assert "logbook itself" in ejd("export", "--db", logbook, "-o", logbook).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["log", "--virtual", "--port", "COM3"], "Give one"),
        (["log", "heike", "--virtual"], "two units"),
        (["log", "heike", "genji", "--virtual"], "ejd chart set"),
        (["log", "--virtual", "--count", "2"], "input ended"),
        (["roll", "--virtual", "--count", "0"], "--count"),
        (["roll", "--port", "nonsense://x"], "not a serial port"),
        (["export", "--db", "no-such-logbook.db"], "no logbook"),
        (["config", "volume"], "The settings are sound"),
        (["config", "sound", "ｏ>n"], "on or off"),
        (["config", "lamp_pins", "1", "2"], "no setting called 2"),
    ],
)
def test_a_mistake_gets_its_cause_and_a_failing_exit(arguments, cause):
    result = ejd(*arguments)
    assert (result.returncode != 0, result.stdout) == (True, "")
    assert cause in result.stderr
