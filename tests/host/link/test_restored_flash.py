"""A device whose flash was restored from a copy uses roll numbers again. Each roll still counts, once."""

import random

import pytest

from ejd.core.roll import Roll
from ejd.link.events import CaughtUp
from ejd.logbook import Logbook
from tests.support.bench import Bench, Cable, poll_for, poll_until


class AppThread:
    """With no oscillator and one button, a roll looks like the one it replaces one time in six."""

    def __init__(self, logbook, seed=0):
        self.logbook, self.bench, self.shown = logbook, Bench(seed=seed), []
        self.cable, self.session = Cable(self.bench), None

    def roll(self, count):
        for _ in range(count):
            self.bench.device.set_mode("quick", 60_000)
            self.shown.append(self.bench.roll())
            if self.session:
                poll_for(self.session, 0.1)

    def connect(self):
        self.session = self.cable.session(self.logbook)
        poll_until(self.session, lambda events: CaughtUp() in events)

    def copy(self):
        self.restore(self.bench.board.storage.files)
        return dict(self.bench.board.storage.files)

    def restore(self, files):
        self.session = None
        self.bench.board.storage.files = {name: bytes(data) for name, data in files.items()}
        self.bench.switch_on()

    def logged(self):
        return [roll.face for roll in self.logbook.rolls()]


@pytest.fixture
def logbook():
    with Logbook() as logbook:
        yield logbook


@pytest.mark.parametrize("unplugged", [0, 4, 30, 45])
def test_every_roll_after_a_restore_is_stored_once(logbook, unplugged):
    owner = AppThread(logbook)
    owner.roll(5)
    copy = owner.copy()
    owner.roll(30)
    owner.connect()
    owner.restore(copy)
    owner.roll(unplugged)
    owner.connect()
    owner.roll(12)
    assert all(roll.is_live_press for roll in logbook.newest_rolls(12))
    owner.session = None
    owner.roll(20)
    for _ in range(2):
        owner.connect()
        assert owner.logged() == owner.shown
    assert logbook.entries("hole", "conflict") == []


@pytest.mark.parametrize("seed", [*range(4), 18])  # With 18, each roll of one power-on matches some branch.
def test_any_copies_restored_in_any_order(logbook, seed):
    owner, chance, copies = AppThread(logbook, seed), random.Random(seed), []
    owner.roll(3)
    for _ in range(6):
        copies.append(owner.copy())
        owner.roll(chance.choice([0, 6]))
        owner.connect()
        owner.roll(chance.choice([0, 1, 5]))
        owner.restore(chance.choice(copies))
    owner.connect()
    assert owner.logged() == owner.shown


def test_a_roll_that_is_recorded_as_a_conflict_does_not_double_those_after_it(logbook):
    owner = AppThread(logbook)
    owner.roll(5)
    device, journal = owner.bench.board.device_id, owner.bench.device.rolls.flash.id
    made = owner.bench.journal()[1]
    contents = (made.boot, made.count, made.draw, made.oscillator)
    for side in ("right", "left"):
        logbook.add_roll(Roll(device, journal, 2, made.face, side, *contents), "pico", live=False)
    owner.connect()
    owner.connect()
    assert owner.logged() == owner.shown
