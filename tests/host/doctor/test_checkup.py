"""Each way in which a device cannot be reached gets its cause and its fix."""

import errno
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
import serial
from serial.tools import list_ports

from ejd.doctor import checkup
from ejd.flash import drive, handshake
from ejd.link import session
from ejd.link.ports import Port
from ejd_device import console, protocol
from tests.support.bench import Bench, Cable
from tests.support.fake_micropython import FakePico
from tests.support.pico_files import firmware
from tests.support.stand_ins import boot_drive, ejd


@pytest.fixture(autouse=True)
def computer(tmp_path, monkeypatch):
    computer = SimpleNamespace(ports=[], mounts=[])
    monkeypatch.setattr(list_ports, "comports", lambda: computer.ports)
    monkeypatch.setattr(drive, "mount_points", lambda _: computer.mounts)
    monkeypatch.setattr(drive, "DISK_LABELS", tmp_path / "by-label")
    monkeypatch.setattr(handshake, "NEW_PORT_GRACE_S", 0)
    return computer


@pytest.fixture
def on_the_bench(monkeypatch):
    """Puts the doctor on a fake clock, with the real device code at the other end."""
    cable = Cable(Bench())
    monkeypatch.setattr(checkup, "open_port", lambda _: cable)
    monkeypatch.setattr(checkup, "Session", lambda *_: cable.session(None))
    return cable


def usb_pico(device, serial_number):
    return SimpleNamespace(device=str(device), serial_number=serial_number, vid=0x2E8A, pid=0x0005)


def assert_fault(*words, port=None):
    result = ejd("doctor", *(["--port", port] if port else []))
    assert result.exit_code == 1, result.output
    assert "1 fault found" in result.stdout
    assert [word for word in words if word not in result.stdout] == [], result.stdout


def test_no_device(tmp_path, computer):
    assert_fault("charge-only cable", "carries data", "BOOTSEL")
    computer.ports = [usb_pico(tmp_path / "ttyACM1", "AA")]
    assert_fault("Nothing is at", "ttyACM1", "Leave out --port", port=tmp_path / "ttyACM0")


def test_bootsel_mode(tmp_path, computer):
    (tmp_path / "by-label" / "RPI-RP2").mkdir(parents=True)
    assert_fault("BOOTSEL mode", "not mounted", "udisksctl mount")
    computer.mounts = [tmp_path, boot_drive(tmp_path / "RPI-RP2")]
    assert_fault("BOOTSEL mode", str(tmp_path / "RPI-RP2"), "ejd flash")


def test_several_picos(computer):
    computer.ports = [usb_pico("COM3", "AA"), usb_pico("COM4", "BB")]
    assert_fault("Several Picos", "--port COM3", "--port COM4", "serial number bb")


def test_no_permission(tmp_path, computer, monkeypatch):
    def denied(*_, **__):
        raise serial.SerialException(errno.EACCES, "could not open port")

    computer.ports = [usb_pico(tmp_path / "ttyACM0", tmp_path.name)]
    monkeypatch.setattr(serial, "serial_for_url", denied)
    assert_fault(
        "no permission", "--udev-rule | sudo tee /etc/udev/rules.d/60-ejd.rules", "usermod -aG dialout"
    )


def test_the_udev_rule_opens_the_port_and_keeps_modemmanager_off():
    rules = [line for line in ejd("doctor", "--udev-rule").stdout.splitlines() if line and line[0] != "#"]
    assert all('ATTRS{idVendor}=="2e8a", ATTRS{idProduct}=="0005"' in rule for rule in rules)
    assert [rule.split(", ")[-1] for rule in rules] == ['TAG+="uaccess"', 'ENV{ID_MM_DEVICE_IGNORE}="1"']


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who has a port open")
def test_a_busy_port_names_the_program():
    ours, theirs = os.openpty()
    port = os.ttyname(theirs)
    hold = f"import serial; port = serial.Serial({port!r}, exclusive=True); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        assert_fault("is busy", f"(process {holder.pid})", "Close Thonny", port=port)
        holder.communicate(b"\n")
    os.close(ours)
    os.close(theirs)


def test_a_port_that_another_ejd_command_owns(tmp_path):
    with Port(str(tmp_path / "ttyACM0"), None).lock():
        assert_fault("busy", f"(process {os.getpid()})", port=tmp_path / "ttyACM0")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, ["MicroPython 1.28.0 without the ejd firmware", "ejd flash"]),
        ({"/main.py": firmware()["/main.py"]}, ["stops at the REPL as it starts", "repairs"]),
    ],
    ids=["bare", "half installed"],
)
def test_micropython_without_working_firmware(tmp_path, monkeypatch, files, words):
    monkeypatch.setattr(session, "NEW_PORT_GRACE_S", 0)
    with FakePico(tmp_path / "pico", files) as pico:
        assert_fault(*words, port=pico.url)
        assert pico.files() == files


@pytest.mark.parametrize("prompt", [protocol.STOPPED_PROMPT, ">>> "], ids=["by Ctrl-C", "by Thonny"])
def test_a_device_stopped_at_the_repl_is_restarted(tmp_path, monkeypatch, prompt):
    monkeypatch.setattr(session, "NEW_PORT_GRACE_S", 0)
    with FakePico(tmp_path / "pico", firmware()) as pico:
        pico.stop(prompt)
        result = ejd("doctor", "--port", pico.url)
        assert (result.exit_code, pico.state) == (0, "firmware"), result.output
    assert "was stopped at the REPL" in result.stdout
    assert "No fault found in what was checked." in result.stdout


def test_safe_mode_names_both_buttons(on_the_bench, tmp_path):
    on_the_bench.to_host_filter = lambda _: b"\r\n" + protocol.SAFE_PROMPT.encode()
    assert_fault("safe mode", "GP5 (pin 7) and GP6 (pin 9)", port=tmp_path / "bench")


def test_another_firmware_version(on_the_bench, tmp_path, monkeypatch):
    monkeypatch.setattr(console, "__version__", "0.0.9")
    assert_fault("Version mismatch", "firmware is 0.0.9", "ejd flash", port=tmp_path / "bench")


def test_another_protocol_version(on_the_bench, tmp_path):
    body = b"EJD2< status "
    on_the_bench.to_host_filter = lambda _: body + protocol._checksum(body) + b"\r\n"
    assert_fault("Version mismatch", "protocol 2", port=tmp_path / "bench")


def test_a_crash_that_the_device_got_over(on_the_bench, tmp_path):
    on_the_bench.bench.device.crash = "MemoryError: (journal.py, line 7)"
    assert_fault("crashed", "MemoryError: (journal.py, line 7)", "ejd flash", port=tmp_path / "bench")


def test_a_crash_at_every_start(on_the_bench, tmp_path):
    on_the_bench.to_host_filter = lambda _: protocol.encode(
        protocol.REPORT, "crash", [("text", "KeyError:+x")]
    )
    assert_fault("crashes each time it starts: KeyError: x", port=tmp_path / "bench")


def test_a_port_that_says_nothing(on_the_bench, tmp_path):
    on_the_bench.to_host_filter = lambda _: b""
    assert_fault("does not answer", "another program", port=tmp_path / "bench")


def test_trouble_with_the_journal_or_the_settings(on_the_bench, tmp_path):
    device = on_the_bench.bench.device
    device.rolls.flash_error = "OSError(28,)"
    assert_fault("cannot write its journal (OSError(28,))", "ejd log", port=tmp_path / "bench")
    device.rolls.flash_error, device.settings_error = "", "not format 1"
    assert_fault("settings are not in use (not format 1)", "ejd config", port=tmp_path / "bench")
