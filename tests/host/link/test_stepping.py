"""Sessions that are given the time, and have no thread and no blocking read."""

import threading

import pytest

from ejd.link import errors
from ejd.link.events import Connected, Pressed, Stored, Waiting
from ejd.link.pipe import PipeConnector
from ejd.link.session import Session
from ejd.link.virtual import VirtualBoard
from ejd.logbook import Logbook
from ejd_device import protocol


@pytest.fixture
def logbook(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("slept"))
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("started a thread"))
    with Logbook(tmp_path / "logbook.sqlite") as book:
        yield book


class Carrier:
    """Joins a pipe to the firmware, and steps both only when they ask."""

    def __init__(self, logbook):
        self.board = VirtualBoard()
        self.device = self.board.stepped_connector().connect()
        self.pipe = PipeConnector(self.device.write)
        self.session = Session(self.pipe, logbook, clock=lambda: 0, presses=True)
        self.now = 0.0

    def run(self, seconds):
        events, end = [], self.now + seconds
        while self.now < end:
            self.device.advance(self.now)
            self.pipe.received(self.device.read())
            events += self.session.step(self.now)
            self.now += min(max(min(self.session.wait_s, self.device.wait_s), 0.001), seconds)
        return events


def test_the_virtual_device_rolls_when_stepped_only_as_often_as_it_asks(logbook):
    lamps = []
    board = VirtualBoard(lambda lit, _: lamps.append(lit))
    session = Session(board.stepped_connector(), logbook, clock=lambda: 0)
    now, events = 0.0, []
    while now < 2:
        events += session.step(now)
        now += session.wait_s + 0.0001
    assert isinstance(events[0], Connected)
    board.tap("left")
    assert session.wait_s == 0
    while not isinstance(events[-1], Stored) and now < 20:
        events += session.step(now)
        now += session.wait_s + 0.0001
    (roll,) = events[-1].rolls
    assert (roll.side, lamps[-1]) == ("left", 1 << roll.face - 1)
    assert len(set(lamps) - {0}) == 6


def test_a_pipe_that_is_unplugged_and_returns_brings_each_roll_once(logbook):
    transport = Carrier(logbook)
    assert [type(event.problem) for event in transport.run(1)] == [errors.NoDeviceError]
    events = []
    for plugged in (True, False, True):
        transport.pipe.opened() if plugged else transport.pipe.closed()
        events += transport.run(0.05)
        assert bool(transport.session.status) == plugged
        transport.board.tap("right")
        events += transport.run(6)
    rolls = [roll for event in events if isinstance(event, Stored) for roll in event.rolls]
    assert [(roll.number, roll.fetched) for roll in rolls] == [(1, False), (2, True), (3, False)]


def test_a_carrier_says_why_the_port_did_not_open(logbook):
    transport = Carrier(logbook)
    transport.pipe.closed(errors.port_busy("USB"))
    (event,) = transport.run(2)
    assert isinstance(event, Waiting)
    assert "Thonny" in event.problem.words.ja


def test_presses_and_rolls_in_one_read_are_told_in_their_order(logbook):
    transport = Carrier(logbook)
    transport.pipe.opened()
    transport.run(1)
    told = []
    transport.session.on_press = lambda press: told.append(press.side)
    transport.session.on_roll = lambda roll: told.append(roll.face)
    roll = {"face": 4, "side": "left", "number": 1, "journal": "j1", "boot": 1, "count": 0, "draw": 3}
    lines = [
        ("press", {"side": "left"}),
        ("roll", roll | {"oscillator": "absent"}),
        ("press", {"side": "right"}),
    ]
    for name, fields in lines:
        transport.pipe.received(protocol.encode(protocol.REPORT, name, list(fields.items())))
    events = transport.session.step(transport.now)
    assert told == ["left", 4, "right"]
    assert [type(event) for event in events] == [Pressed, Stored, Pressed]
