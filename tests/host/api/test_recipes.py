"""The recipes, from a wheel that is installed outside the checkout, against the firmware on a port."""

import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from tests.support import command
from tests.support.recipes import LISTENING, check_a_press, copy_recipes, read_until
from tests.support.tools import ROOT, wait_until
from tests.support.unix_pico import UnixPico

MANUAL = (ROOT / "docs" / "python.md").read_text("utf-8")


@contextmanager
def python(folder, *arguments):
    with subprocess.Popen(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder / "site")},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.micropython
def test_the_recipes_run_together_beside_the_page_and_after_it(tmp_path):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "-t", tmp_path / "site", ROOT], check=True
    )
    copy_recipes(tmp_path)
    with UnixPico(tmp_path) as pico, ExitStack() as stack:
        pico.switch_on()
        options = ("--port", pico.port, "--no-browser", "--listen", "127.0.0.1:0")
        play = stack.enter_context(python(tmp_path, "-m", "ejd", "play", *options))
        read_until(play, "http://")
        recipes = [stack.enter_context(python(tmp_path, name)) for name in LISTENING]
        for recipe in recipes:
            read_until(recipe, "Press a button")
        check_a_press(recipes, pico)
        play.send_signal(signal.SIGINT)
        play.wait()
        wait_until(lambda: "through another program" in command.ejd("config", "--port", pico.port).stderr)
        check_a_press(recipes, pico)
        for recipe in recipes:
            recipe.send_signal(signal.SIGINT)
            assert (recipe.communicate(), recipe.returncode) == (("", ""), 0)

    assert [roll["side"] for roll in command.exported()] == ["host", "left", "left"]
    with python(tmp_path, "plot_logbook.py") as plot:
        header, *rows = plot.communicate()[0].split()
    assert header == "face,host,left"
    assert sum(int(row.split(",")[2]) for row in rows) == 2
    assert (tmp_path / "faces.png").read_bytes().startswith(b"\x89PNG")


def test_the_manuals_first_example_runs(capsys):
    example = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    names = {}
    exec(
        example.replace("connect()", "connect(virtual=True)").replace("device.rolls()", "device.rolls(0)"),
        names,
    )
    assert [str(row["face"]) for row in names["rows"]] == capsys.readouterr().out.split()


def test_the_manual_lists_every_recipe():
    assert set(re.findall(r"\(\.\./examples/(\w+\.py)\)", MANUAL)) == {
        path.name for path in (ROOT / "examples").glob("*.py")
    }
