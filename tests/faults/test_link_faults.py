"""The real device code and the real logger on a fake clock, with a thousand seeded faults between them."""

import random
from collections import Counter

import pytest

from ejd.link.events import Stored
from ejd.logbook import Logbook, LogbookError
from ejd_device import spin
from ejd_device.buttons import LEFT, RIGHT
from tests.support.bench import Bench, Cable, poll_until

FAULTS = 1000


class Killed(BaseException):
    pass


class Evening:
    """Players press at random moments, whatever is happening to the laptop. `shown` is what they saw."""

    def __init__(self, path, seed):
        self.chance = random.Random(seed)
        self.path = path
        self.bench = Bench(oscillator="healthy", seed=seed)
        self.bench.command("set", spin_ms=100)
        self.cable = Cable(self.bench)
        self.playing = True
        self.shown, self.told, self.faults = [], [], Counter()
        self.bench.board.tone = self._watch_the_lamps
        self._run, self.bench.run = self.bench.run, self._play
        self.start_logger()

    def _watch_the_lamps(self, hz):
        if hz == spin.landing_hz(3800):
            self.shown.append(self.bench.face)

    def _play(self, ms):
        pressing = self.playing and self.chance.random() < 0.1
        self.bench.board.contacts = self.chance.choice([LEFT, RIGHT]) if pressing else 0
        self._run(ms)

    def start_logger(self):
        self.logbook = Logbook(self.path)
        self.logbook.query(
            "PRAGMA synchronous = OFF"
        )  # The laptop keeps its power here, and tests their pace.
        self.session = self.cable.session(self.logbook, self.chance.random())
        self.session.on_roll = lambda roll: self.logbook.append("verdict", {"face": roll.face}, roll=roll.id)

    def poll(self, most):
        for _ in range(self.chance.randint(1, most)):
            self.told += [
                roll for event in self.session.poll() if isinstance(event, Stored) for roll in event.rolls
            ]

    def unplug(self):
        self.cable.plugged = False
        self.session.poll()
        for _ in range(self.chance.randrange(20)):
            self.bench.run(20)
        self.cable.plugged = True
        if self.chance.random() < 0.3:  # It had no battery, so it went off with the cable.
            self.bench.switch_on()
            # A roll that was written but had not landed is shown now, after the sweep.
            if self.bench.device.rolls.flash.last > len(self.shown):
                self.shown.append(self.bench.device.face)

    def spoil(self, data):
        if not data or self.chance.random() < 0.6:
            return data
        at, other = sorted(self.chance.randrange(len(data)) for _ in range(2))
        self.faults["spoiled"] += 1
        return self.chance.choice(
            [
                data[:at] + bytes([data[at] ^ 1 << self.chance.randrange(8)]) + data[at + 1 :],
                data[:at] + data[other + 1 :],
                data[:at] + self.chance.randbytes(9) + data[at:],
                data[:other] + data[at:],
                data * 2,
                b"",
            ]
        )

    def kill(self):
        """At a random statement, so mostly in the middle of a transaction."""
        logbook, left = self.logbook, self.chance.randrange(30)
        query = logbook.query

        def doomed(*arguments):
            nonlocal left
            left -= 1
            if left < 0:
                self.faults["in a transaction"] += logbook._connection.in_transaction
                raise Killed
            return query(*arguments)

        logbook.query = doomed
        with pytest.raises(Killed):
            self.poll_for_ever()
        logbook.close()
        self.start_logger()

    def poll_for_ever(self):
        for _ in range(10_000):
            self.poll(1)

    def finish(self):
        """Every lamp that was seen is in the logbook, once and in order, with its verdict."""
        self.playing = False
        self.cable.to_host_filter = self.cable.to_device_filter = bytes
        self.bench.run(1000)
        journal = self.bench.journal()
        poll_until(
            self.session, lambda _: self.logbook.query("SELECT count(*) FROM rolls") >= [(len(journal),)]
        )
        rolls = list(self.logbook.rolls())
        assert [(roll.number, roll.face) for roll in rolls] == list(
            enumerate((made.face for made in journal), 1)
        )
        assert [roll.face for roll in rolls] == self.shown
        assert len(self.told) == len(set(self.told))
        assert set(self.told) <= set(rolls)
        assert sorted(entry.roll for entry in self.logbook.entries("verdict")) == sorted(
            roll.id for roll in rolls
        )
        assert self.logbook.entries("hole", "conflict") == []
        assert 0 < sum(roll.fetched for roll in rolls) < len(rolls)
        self.logbook.close()
        return rolls


@pytest.fixture
def evening(tmp_path, monkeypatch):
    monkeypatch.setattr("ejd.link.connection.READ_WAIT_S", 0)
    return Evening(tmp_path / "logbook.sqlite", seed=1)


def test_a_thousand_disconnects(evening):
    for _ in range(FAULTS):
        evening.poll(25)
        evening.unplug()
    assert len(evening.finish()) > 500


def test_a_thousand_corrupt_lines(evening):
    evening.cable.to_host_filter = evening.cable.to_device_filter = evening.spoil
    while evening.faults["spoiled"] < FAULTS:
        evening.poll(25)
    assert len(evening.finish()) > 500


def test_a_thousand_killed_loggers(evening):
    for _ in range(FAULTS):
        evening.poll(15)
        evening.kill()
    assert evening.faults["in a transaction"] > FAULTS / 2
    assert len(evening.finish()) > 500


def test_a_full_disk_is_named_and_costs_no_roll(evening):
    evening.poll(100)
    evening.logbook.query("PRAGMA max_page_count = 1")  # SQLite takes this as the file's present size.
    with pytest.raises(LogbookError, match=r"is full\. Free some space"):
        evening.poll_for_ever()
    evening.logbook.close()
    evening.start_logger()
    assert len(evening.finish()) > 10


@pytest.mark.parametrize("seed", range(3))
def test_all_of_them_at_once(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("ejd.link.connection.READ_WAIT_S", 0)
    evening = Evening(tmp_path / "logbook.sqlite", seed)
    evening.cable.to_host_filter = evening.cable.to_device_filter = evening.spoil
    for _ in range(30):
        evening.poll(200)
        evening.chance.choice([evening.unplug, evening.kill])()
    assert len(evening.finish()) > 100
