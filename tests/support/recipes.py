"""Runs the recipes of docs/python.md as a user would, with any Python, beside an `ejd play`."""

import shutil

import ejd
from tests.support.tools import ROOT

LISTENING = ("print_rolls.py", "judge_presses.py", "with_asyncio.py")


def copy_recipes(folder):
    shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)


def read_until(process, words):
    for line in process.stdout:
        if words in line:
            return
    raise AssertionError(f"it ended without saying {words!r}: {process.stderr.read()}")


def check_a_press(processes, pico):
    """`processes` run the LISTENING recipes, and have each said "Press a button"."""
    face = pico.roll()
    verdict = ejd.load_chart().attack("heike", "yoshitsune").verdict(face)
    for process, expected in zip(processes, (f"{face} left", str(verdict), f"{face} left"), strict=True):
        lines = (line.strip() for line in process.stdout)
        printed = next(line for line in lines if "host" not in line)
        assert printed == expected, f"{process.args[-1]} printed {printed!r}, not {expected!r}"
