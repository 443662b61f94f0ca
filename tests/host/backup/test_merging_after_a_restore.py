"""Two logbooks that saw different sides of a flash restore merge into one that has each roll once."""

import random
from collections import Counter

import pytest

from ejd.link.events import CaughtUp
from ejd.logbook.trials import finished_trials, record_trial
from tests.support.bench import Bench, Cable, poll_for, poll_until


class Device:
    def __init__(self, seed=0):
        self.bench, self.shown = Bench(seed=seed), []
        self.cable = Cable(self.bench)

    def roll(self, count):
        for _ in range(count):
            self.bench.device.set_mode("quick", 60_000)
            self.shown.append(self.bench.roll())

    def connect(self, laptop):
        session = self.cable.session(laptop.logbook)
        poll_until(session, lambda events: CaughtUp() in events)
        poll_for(session, 0.1)

    def copy(self):
        self.restore(self.bench.board.storage.files)
        return dict(self.bench.board.storage.files)

    def restore(self, files):
        self.bench.board.storage.files = {name: bytes(data) for name, data in files.items()}
        self.bench.switch_on()

    def assert_all_in(self, laptop):
        assert Counter(roll.face for roll in laptop.logbook.rolls()) == Counter(self.shown)
        assert laptop.logbook.entries("hole", "conflict") == []


@pytest.fixture
def restored(laptop, clock):
    """A device after a restore, and the one laptop that saw the rolls which the restore undid."""

    def make(undone, seed=0):
        device, witness = Device(seed), laptop()
        device.roll(5)
        copy = device.copy()
        device.roll(undone)
        device.connect(witness)
        device.restore(copy)
        return device, witness

    return make


@pytest.mark.parametrize("undone", [10, 60])
@pytest.mark.parametrize("witness_saw_the_new_rolls", [True, False])
@pytest.mark.parametrize("witness_imports_first", [True, False])
def test_each_roll_is_merged_once(laptop, restored, undone, witness_saw_the_new_rolls, witness_imports_first):
    (device, witness), other = restored(undone), laptop()
    device.roll(20)
    if witness_saw_the_new_rolls:
        device.connect(witness)
    device.roll(7)
    device.connect(other)
    first, second = (witness, other) if witness_imports_first else (other, witness)
    for ours, theirs in ((first, second), (second, first)):
        assert ours.take(theirs.backup()).conflicts() == []
        device.assert_all_in(ours)
    assert first.take(second.backup()).counts()["rolls"] == 0

    device.roll(9)
    for each in (first, second):
        device.connect(each)
        device.assert_all_in(each)
    assert second.take(first.backup()).counts()["rolls"] == 0


def test_a_verdict_follows_its_roll_into_the_branch(laptop, restored):
    (device, witness), other = restored(30), laptop()
    device.roll(20)
    device.connect(witness)
    device.connect(other)
    other.judge(other.logbook.newest_rolls(1)[0])
    witness.take(other.backup())
    [judged] = [roll for roll in witness.exported() if "chart" in roll]
    assert (judged["journal"][-2:], judged["number"]) == (".2", 25)


@pytest.mark.parametrize("seed", range(4))
def test_several_restores_seen_by_either_laptop(laptop, clock, seed):
    device, chance, laptops, copies = Device(seed), random.Random(seed), [laptop(), laptop()], []
    device.roll(3)
    for _ in range(4):
        copies.append(device.copy())
        device.roll(chance.choice([8, 15]))
        device.connect(chance.choice(laptops))
        device.restore(chance.choice(copies))
    for ours, theirs in (laptops, laptops[::-1]):
        ours.take(theirs.backup())
        device.assert_all_in(ours)


def test_undone_rolls_that_were_imported_are_recognised_if_they_are_restored_again(laptop, clock):
    device, witness, other = Device(), laptop(), laptop()
    device.roll(5)
    early = device.copy()
    device.roll(15)
    device.connect(witness)
    late = device.copy()
    device.restore(early)
    device.roll(8)
    device.connect(other)
    other.take(witness.backup())
    device.restore(late)
    device.roll(8)
    device.connect(other)
    device.assert_all_in(other)


def test_a_trial_follows_its_rolls_into_the_branch(laptop, restored):
    (device, witness), other = restored(30), laptop()
    device.roll(20)
    device.connect(other)
    record_trial(other.logbook, 10, [roll.id for roll in other.logbook.newest_rolls(20)])
    for ours, theirs in ((witness, other), (other, witness), (witness, other)):
        ours.take(theirs.backup())
        [trial] = finished_trials(ours.logbook)
        assert [ours.logbook.roll(roll).face for roll, _ in trial["rolls"]] == device.shown[-20:]


def test_an_imported_branch_that_was_undone_does_not_displace_the_current_one(laptop, restored):
    (device, witness), other = restored(0), laptop()
    copy = device.copy()
    for each in (witness, witness, other):
        device.restore(copy)
        device.roll(8)
        device.connect(each)
    other.take(witness.backup())
    device.roll(8)
    device.connect(other)
    device.assert_all_in(other)
