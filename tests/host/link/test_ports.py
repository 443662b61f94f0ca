import errno
import os
import sys
from types import SimpleNamespace

import pytest
import serial

from ejd.link import errors, ports
from ejd.link.ports import Port, SerialConnector, SerialLink, find_port


@pytest.fixture
def attached(monkeypatch, tmp_path):
    """The list of USB serial ports, none of which is ever really opened."""
    found = [SimpleNamespace(device="/dev/modem", vid=0x1234, pid=5, serial_number=None)]
    monkeypatch.setattr(ports.list_ports, "comports", lambda: found)
    monkeypatch.setattr(ports, "SerialLink", lambda port: port.device)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return found


def pico(device, serial_number):
    return SimpleNamespace(device=device, vid=0x2E8A, pid=5, serial_number=serial_number)


def test_the_only_pico_is_found_and_none_or_several_are_named(attached):
    with pytest.raises(errors.NoDeviceError, match="cable that carries data"):
        find_port(None)
    attached.append(pico("/dev/ttyACM0", "E661AA"))
    assert find_port(None) == Port("/dev/ttyACM0", "e661aa")
    attached.append(pico("/dev/ttyACM1", "e661bb"))
    with pytest.raises(errors.SeveralDevicesError, match=r"ttyACM0, /dev/ttyACM1.*--port"):
        find_port(None)
    assert find_port("/dev/ttyACM1").serial_number == "e661bb"


def test_a_pico_is_followed_to_its_new_name_and_owned_all_the_while(attached):
    attached[:] = [pico("/dev/ttyACM0", "aa")]
    connector = SerialConnector()
    connector.connect()
    connector.remember_device()
    attached[:] = [pico("/dev/ttyACM0", "bb")]
    with pytest.raises(errors.NoDeviceError):
        connector.connect()
    attached.append(pico("/dev/ttyACM1", "aa"))
    second = SerialConnector("/dev/ttyACM1")
    with pytest.raises(errors.DeviceOwnedError, match=f"process {os.getpid()}"):
        second.connect()
    assert connector.connect() == "/dev/ttyACM1"
    connector.close()
    assert second.connect() == "/dev/ttyACM1"
    second.close()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX error numbers")
@pytest.mark.parametrize(
    ("code", "problem", "fix"),
    [
        (errno.EACCES, errors.NoPermissionError, "dialout"),
        (errno.EBUSY, errors.PortBusyError, "Thonny"),
        (errno.ENOENT, errors.NoDeviceError, "Plug"),
    ],
)
def test_why_a_port_does_not_open_is_told_apart(monkeypatch, code, problem, fix):
    def refuse(*_, **__):
        raise serial.SerialException(code, os.strerror(code))

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    with pytest.raises(problem, match=fix):
        SerialLink(Port("/dev/ttyACM9", None))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_port_held_by_another_program_is_busy_and_a_vanished_one_is_lost():
    device_end, host_end = os.openpty()
    port = Port(os.ttyname(host_end), None)
    link = SerialLink(port)
    with pytest.raises(errors.PortBusyError):
        SerialLink(port)
    os.close(device_end)
    os.close(host_end)
    with pytest.raises(errors.LinkLostError):
        link.read()
    link.close()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX paths")
def test_what_can_never_be_a_port_is_a_mistake_and_is_left_untouched(tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("mine")
    for name in (str(file), str(tmp_path), os.devnull, "transport-pigeon://home", "socket://127.0.0.1:port"):
        with pytest.raises(errors.BadPortError):
            SerialLink(Port(name, None))
    assert file.read_text() == "mine"
