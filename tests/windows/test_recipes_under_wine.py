from contextlib import ExitStack

import pytest

from tests.support.browser import Client, connected
from tests.support.command import json_lines
from tests.support.recipes import LISTENING, check_a_press, copy_recipes, read_until
from tests.support.tools import wait_until
from tests.support.unix_pico import UnixPico
from tests.support.wine import windows_path

pytestmark = pytest.mark.timeout(1500)  # It may have to wait for the install.


def test_the_recipes_share_a_com_port_with_a_logger_then_among_themselves_then_with_the_page(
    windows, tmp_path
):
    home = {"EJD_HOME": windows_path(tmp_path / "記録")}
    python = windows.command.with_name("python.exe")
    copy_recipes(windows.folder)
    with UnixPico(tmp_path) as pico, ExitStack() as stack:

        def start(*command):
            return stack.enter_context(windows.running(*command, **home))

        pico.switch_on()
        (windows.folder / "prefix" / "dosdevices" / "com34").symlink_to(pico.port)
        log = start(windows.command, "log", "--port", "COM34", "--count", 2, "--json")
        assert "Connected" in log.stderr.readline()
        recipes = [start(python, name) for name in LISTENING]
        for recipe in recipes:
            read_until(recipe, "Press a button")
        check_a_press(recipes, pico)
        assert log.wait() == 0
        config = (windows.command, "config", "--port", "COM34")
        wait_until(lambda: "through another program" in windows.run(*config, **home).stderr)
        check_a_press(recipes, pico)

        play = start(windows.command, "play", "--port", "COM34", "--no-browser", "--listen", "127.0.0.1:0")
        connected(Client(play.stdout.readline().strip()))
        check_a_press(recipes, pico)
    rolls = json_lines(windows.ejd("export", "--json", **home))
    assert [roll["side"] for roll in rolls] == ["host", "left", "left", "left"]
