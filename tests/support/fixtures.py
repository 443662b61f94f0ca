"""Fixtures that tests in several folders use."""

import pytest

from ejd.charts.editing import change_chart
from ejd.games.dan_no_ura.map.battle import DanNoUraMap
from ejd.games.ohama.map.referee import OhamaMap
from tests.support.bench import FakeBoard
from tests.support.loaded_device import LoadedDevice
from tests.support.playing import INVENTED_BARS


@pytest.fixture
def pico():
    device = LoadedDevice()
    yield device
    device.switch_off()


@pytest.fixture(params=["polled", "woken"])
def polled_and_woken(request, monkeypatch):
    """Runs a test twice: on a board that the device polls, and on one that wakes it with events."""
    monkeypatch.setattr(FakeBoard, "wakes", request.param == "woken")


@pytest.fixture
def computer_never_pauses(monkeypatch):
    """For whole games on the page, most of whose time would be the pauses that let a person follow."""
    for game in (DanNoUraMap, OhamaMap):
        monkeypatch.setattr(game, "pause", lambda *_: 0)


@pytest.fixture
def own_chart(ejd_home):
    """The owner has copied every bar from the panel."""
    units = {key: {"white": white, "yellow": yellow} for key, (white, yellow) in INVENTED_BARS.items()}
    return change_chart("dan-no-ura", {"units": units}).load()
