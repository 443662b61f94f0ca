import csv
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from ejd.cli import COMMANDS, cli
from ejd.cli.terminal.by_hand import STRAY, TAKE_BACK, HandKeys
from tests.support.command import EJD, ejd, exported, json_lines
from tests.support.tools import PATIENCE_S, need

CONTEST = """format = 2
title = "Totals"
[contests.battle]
compare = "difference"
left_bonus = [5, 3, 1, 0, 0, 0]
right_bonus = [0, 0, 0, 1, 3, 5]
outcomes = [{ from = 1, result = "retreats" }, { from = 4, result = "is eliminated" }]
"""


def test_piped_digits_are_rolls_with_verdicts_sides_and_taking_back():
    result = ejd("log", "--by-hand", "heike", "yoshitsune", "--json", keys="a1 L6 7 3u\r\n２\n")
    first, second, slip, taken_back, last = json_lines(result.stdout)
    assert exported() == [first, second, last]
    assert [(roll["face"], roll["side"], roll["kind"]) for roll in (first, second, last)] == [
        (1, "left", "hand"),
        (6, "right", "hand"),
        (2, "either", "hand"),
    ]
    assert (first["right"], taken_back["taken_back"]["number"]) == ("eliminated", slip["number"])
    assert (result.returncode, "Only 1-6 are rolls" in result.stderr) == (0, True)


def test_count_stops_it_and_input_that_ends_early_is_an_error():
    assert ejd("log", "--by-hand", "--count", 2, keys="123").stdout.count("entered by hand") == 2
    result = ejd("log", "--by-hand", "--count", 2, "--language", "ja", "heike", "yoshitsune", keys="1")
    assert (result.returncode, "ended after 1 of 2" in result.stderr) == (1, True)
    assert "手入力" in result.stdout
    assert "義経を除去" in result.stdout


def test_at_a_terminal_a_digit_needs_no_enter():
    pty = pytest.importorskip("pty")
    keyboard, terminal = pty.openpty()
    command = [*EJD, "log", "--by-hand", "--json"]
    with subprocess.Popen(command, stdin=terminal, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as logger:
        try:
            assert b"Type each roll" in logger.stderr.readline()
            for key, said in ((b"4", b'"face": 4'), (b"\x7f", b"taken_back"), (b"\x1b[C5", b'"right"')):
                os.write(keyboard, key)
                assert said in logger.stdout.readline()
            os.write(keyboard, b"q")
            assert logger.wait(PATIENCE_S) == 0
        finally:
            logger.kill()
            os.close(keyboard), os.close(terminal)
    assert [roll["face"] for roll in exported()] == [5]


def test_a_contest_is_logged_and_exported(tmp_path):
    (tmp_path / "totals.toml").write_text(CONTEST)
    ejd("log", "--by-hand", "--chart", tmp_path / "totals.toml", "--totals", 4, 5, keys="13")
    assert [(roll["totals"], roll["loser"], roll["result"]) for roll in exported()] == [
        ({"left": 9, "right": 5}, "right", "is eliminated"),
        ({"left": 5, "right": 5}, None, None),
    ]
    won, tied = csv.DictReader(ejd("export").stdout.splitlines())
    assert [(row["left_total"], row["right_total"], row["loser"]) for row in (won, tied)] == [
        ("9", "5", "right"),
        ("5", "5", ""),
    ]
    assert "is eliminated" in won["result"]


@pytest.mark.parametrize(
    ("reads", "meant"),
    [
        ([b"\x1b[3~"], [STRAY]),  # Delete
        ([b"\x1b[15~4"], [STRAY, "4"]),  # F5
        ([b"\x1b[1;5A"], [STRAY]),
        ([b"\x1b[D2\x7f"], ["left", "2", TAKE_BACK]),
        ([b"\xef\xbc", b"\x95"], ["5"]),  # a full-width digit, read in two parts
        (["2".encode("utf-8-sig")], ["2"]),
        (["１２".encode("cp932")], [STRAY, STRAY]),  # Its second bytes are P and Q.
        (["1 2".encode("utf-16")], ["1", "2"]),
    ],
)
def test_only_a_digit_s_own_key_is_a_roll(reads, meant):
    keys = HandKeys(as_bytes=True)
    assert [key for read in reads for key in keys.meanings(read.decode("latin-1"))] == meant


@pytest.mark.parametrize("width", [50, 80])
def test_no_summary_is_cut_off(width):
    groups = [name for name in COMMANDS if hasattr(cli.get_command(None, name), "commands")]
    for group in [[], *([name] for name in groups)]:
        listed = (
            CliRunner().invoke(cli, [*group, "--help"], terminal_width=width).stdout.split("Commands:")[1]
        )
        assert "..." not in listed


@pytest.mark.parametrize(("typed", "meant"), [("odds", "judge"), ("restore", "import"), ("exprot", "export")])
def test_a_command_that_is_not_there_points_to_the_one_that_is(typed, meant):
    result = CliRunner().invoke(cli, [typed, "heike"])
    assert (result.exit_code, f"`ejd {meant}" in result.stderr) == (2, True)


def test_bash_completes_units_with_the_script():
    script = f"""PATH={Path(sys.executable).parent}:$PATH; eval "$(ejd completion bash)"
        COMP_WORDS=(ejd log heike yo); COMP_CWORD=3; _ejd_completion ejd; echo "${{COMPREPLY[@]}}" """
    assert (
        subprocess.run([need("bash"), "-c", script], capture_output=True, text=True).stdout == "yoshitsune\n"
    )
