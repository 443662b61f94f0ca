"""One Pico is unplugged, and another is plugged in."""

from types import SimpleNamespace

import pytest

from ejd.link import ports
from ejd.link.ports import SerialConnector
from tests.support.bench import Bench, Cable
from tests.support.device_screen import SteppedDeviceScreen


class Socket:
    """A USB socket that holds one of two Picos, or none."""

    def __init__(self, monkeypatch):
        self.cables = {name: Cable(Bench()) for name in ("aa", "bb")}
        for name, cable in self.cables.items():
            cable.bench.board.device_id = name
            cable.bench.switch_on()
        self.now = 0.0
        self.plug("aa")
        monkeypatch.setattr(ports.list_ports, "comports", self._ports)
        monkeypatch.setattr(ports, "SerialLink", lambda port: self.cables[port.serial_number].connect())

    def plug(self, wanted):
        for name, cable in self.cables.items():
            cable.plugged = name == wanted

    def tick(self):
        self.now += 0.02

    def _ports(self):
        plugged = [name for name, cable in self.cables.items() if cable.plugged]
        return [SimpleNamespace(device="/dev/ttyACM0", vid=0x2E8A, pid=5, serial_number=it) for it in plugged]


@pytest.fixture
def screen(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    socket = Socket(monkeypatch)
    screen = SteppedDeviceScreen(tmp_path / "home", SerialConnector(), lambda: socket.now, socket.tick)
    screen.socket = socket
    screen.until(lambda: screen.state["settings"])
    yield screen
    screen.close()


def swap(screen, name):
    screen.socket.plug(None)
    screen.run(1)
    screen.socket.plug(name)
    screen.run(2)


def test_another_pico_is_offered_and_used_only_when_the_offer_is_taken(screen):
    swap(screen, "bb")
    assert "another one is" in screen.latest["device"]["why"][0]
    assert (screen.state["device"], screen.state["other_pico"]) == (None, True)
    swap(screen, None)
    assert not screen.state["other_pico"]
    swap(screen, "bb")
    screen.api("other", {})
    screen.run(2)
    assert (screen.state["device"]["id"], screen.state["other_pico"]) == ("bb", False)


@pytest.mark.parametrize("finished", [True, False])
def test_a_check_up_stays_with_its_own_pico(screen, finished):
    screen.api("checkup", {})
    while screen.question("checkup") and finished:
        screen.answer("checkup", "skip")
    swap(screen, "aa")
    assert screen.state["checkup"]["running"] is not finished
    screen.app.devices.forget_last_pico()
    swap(screen, "bb")
    assert screen.state["device"]["id"] == "bb"
    assert "checkup" not in screen.state
