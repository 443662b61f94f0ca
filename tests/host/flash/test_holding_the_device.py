"""An installation first logs the rolls that it would lose, and keeps other programs off the port."""

import errno
import os
import select
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from ejd.cli.terminal.console import Console
from ejd.flash import installer
from ejd.logbook import Logbook
from tests.support.fake_micropython import FakePico
from tests.support.pico_files import firmware
from tests.support.stand_ins import ejd

# Opens a port as Chromium does, with no flock. TIOCEXCL does not hold back root, so it gives that up.
BROWSER_TAB = """
import os, sys
if os.getuid() == 0:
    os.setuid(65534)
try:
    os.close(os.open(sys.argv[1], os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK))
except OSError as error:
    sys.exit(error.errno)
"""


@contextmanager
def behind_a_terminal(pico):
    device_end, host_end = os.openpty()
    port, stopping = os.ttyname(host_end), threading.Event()
    os.chmod(port, 0o666)

    def serve():
        while not stopping.is_set():
            has_data = select.select([device_end], [], [], 0.002)[0]
            os.write(device_end, pico.exchange(os.read(device_end, 4096) if has_data else b""))

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield port
    finally:
        stopping.set()
        thread.join()
        os.close(device_end)
        os.close(host_end)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's pseudo-terminals")
def test_no_browser_tab_can_open_the_port_until_the_installation_ends(tmp_path, monkeypatch):
    def tab_opens():
        return subprocess.run([sys.executable, "-Sc", BROWSER_TAB, port], check=False).returncode

    errors_at = {}
    monkeypatch.setattr(Console, "say", lambda _, words, hint="": errors_at.update({str(words): tab_opens()}))
    pico = FakePico(tmp_path / "pico", firmware() | {"/ejd_device/gone.mpy": b"M"})
    with behind_a_terminal(pico) as port:
        assert tab_opens() == 0
        assert ejd("flash", "--port", port).exit_code == 0
    pico.__exit__()
    *during, after = errors_at.values()
    assert {"Copying the firmware...", "Waiting for the device to answer..."} <= errors_at.keys()
    assert (set(during), after, pico.files()) == ({errno.EBUSY}, 0, firmware())


def with_a_pressed_roll(tmp_path, files):
    pico = FakePico(tmp_path / "pico", firmware() | files)
    return pico, pico.roll()


FLASH_FAILS = {"/ejd_data": b"a file in the folder's place, so that every write fails"}


@pytest.mark.parametrize("only_in_ram", [True, False])
def test_rolls_are_fetched_first_if_they_would_be_lost(tmp_path, only_in_ram):
    pico, face = with_a_pressed_roll(tmp_path, FLASH_FAILS if only_in_ram else {})
    with pico:
        result = ejd("flash", "--port", pico.url, "--db", tmp_path / "rolls.sqlite")
    assert result.exit_code == 0, result.stderr
    with Logbook(tmp_path / "rolls.sqlite") as logbook:
        assert [roll.face for roll in logbook.rolls()] == ([face] if only_in_ram else [])


def test_the_firmware_is_left_running_if_those_rolls_cannot_be_fetched(tmp_path, monkeypatch):
    pico, face = with_a_pressed_roll(tmp_path, FLASH_FAILS)
    exchange = pico.exchange
    pico.exchange = lambda data: exchange(b"" if b"replay" in data else data)
    monkeypatch.setattr(installer, "_FETCH_TIMEOUT_S", 0.2)
    with pico:
        result = ejd("flash", "--port", pico.url)
        assert (result.exit_code, "could not be fetched" in result.stderr) == (1, True), result.stderr
        pico.exchange = exchange
        assert f'"face": {face}' in ejd("log", "--port", pico.url, "--count", 1, "--json").stdout
