"""Every roll that the device shows counts once, for the right fight, whenever the cable is pulled."""

import json

import pytest
from click.testing import CliRunner

from ejd.cli import cli
from ejd.link.session import Session
from tests.support.bench import Bench, Cable
from tests.support.playing import declared
from tests.support.stepped import Stepped

FIGHT = {"left": {"unit": "heike"}, "right": {"unit": "yoshitsune"}}
MELEE = {"declared": declared("heike", "yoshitsune")}


class Wired(Stepped):
    """The application with a Pico on a cable."""

    def __init__(self):
        self.bench = Bench()
        self.cable = Cable(self.bench)
        super().__init__(real=self.cable, virtual=False)

    def until(self, condition):
        for _ in range(5000):
            self.now += 0.02
            self.app.step(self.now)
            if condition():
                return
        raise AssertionError("the condition never came true")

    def run(self, seconds=1.0):
        end = self.now + seconds
        self.until(lambda: self.now >= end)

    def plug(self, plugged):
        self.cable.plugged = plugged
        self.run()

    def roll(self):
        self.bench.press()
        self.run(0.1)
        face = self.bench.land()
        self.run(0.1)
        return face

    def pull_while_the_light_runs(self):
        self.bench.press()
        self.until(lambda: self.latest["table"]["rolling"])
        self.plug(False)
        return self.bench.land()

    def step(self, **event):
        self.ask("/api/games/1/events", {"event": event})

    def begin_battle(self):
        self.ask("/api/games", {"game": "dan-no-ura"})
        self.step(type="settings", antoku="heike")
        self.step(type="phase", turn=1, side="heike", phase="melee")

    def judged(self):
        """For each roll, oldest first, whether it has a verdict."""
        return [bool(roll["verdict"]) for roll in reversed(self.latest["table"]["rolls"])]

    def story(self):
        return [line["face"] for line in self.latest["game"]["story"] if line["face"]]


@pytest.fixture
def wired():
    wired = Wired()
    wired.run()
    yield wired
    wired.close()


@pytest.fixture
def battle(wired):
    wired.begin_battle()
    wired.ask("/api/games/1/declare", MELEE)
    return wired


def test_the_next_press_counts_after_the_flash_is_restored(wired):
    wired.roll()
    copy = {name: bytes(data) for name, data in wired.bench.board.storage.files.items()}
    for _ in range(3):
        wired.roll()
    wired.plug(False)
    wired.bench.board.storage.files = copy
    wired.bench.switch_on()
    wired.plug(True)
    wired.begin_battle()
    wired.ask("/api/games/1/declare", MELEE)
    face = wired.roll()
    assert (wired.story(), wired.logbook.count_rolls()) == ([face], 5)


@pytest.mark.parametrize("restart", [False, True])
def test_the_roll_of_a_reported_press_decides_its_fight_when_it_is_fetched(battle, restart):
    face = battle.pull_while_the_light_runs()
    assert "that roll will decide" in battle.told[-1][0]
    battle.roll()
    battle.run(60)
    battle.cable.plugged = True
    if restart:
        battle.restart()
    battle.run()
    assert (battle.story(), battle.judged()) == ([face], [True, False])
    assert (battle.latest["game"]["declared"], battle.latest["roll"]["face"]) == (None, face)


def test_a_press_just_after_plugging_in_does_not_roll_the_fight_again(battle):
    face = battle.pull_while_the_light_runs()
    battle.cable.plugged = True
    battle.until(lambda: battle.latest["device"]["state"] == "connected")
    battle.roll()
    assert (battle.story(), battle.judged()) == ([face], [True, False])


def test_a_roll_whose_line_is_lost_decides_its_fight_and_the_next_press_does_not(battle):
    battle.cable.to_host_filter = lambda data: b"" if b"< roll" in data or b"< status" in data else data
    face = battle.roll()
    battle.bench.press()
    battle.run(0.1)
    battle.cable.to_host_filter = lambda data: data
    battle.run(5)
    assert (battle.story(), battle.judged()) == ([face], [True, False])


@pytest.mark.parametrize("restart", [False, True])
def test_the_screens_know_that_a_repeated_fights_roll_is_awaited(wired, restart):
    wired.ask("/api/pairing", FIGHT)
    wired.roll()
    wired.pull_while_the_light_runs()
    assert wired.latest["table"]["awaited"]
    wired.cable.plugged = True
    if restart:
        wired.restart()
    wired.run()
    assert (wired.latest["table"]["awaited"], wired.judged()) == (False, [True, True])


def test_what_is_tapped_while_the_cable_is_out_is_for_the_next_press(wired):
    wired.ask("/api/pairing", FIGHT)
    wired.pull_while_the_light_runs()
    wired.ask("/api/pairing", {"arrows": "left"})
    wired.plug(True)
    assert wired.latest["table"]["last"]["pairing"]["arrows"] is None
    assert wired.latest["table"]["pairing"]["arrows"] == "left"


@pytest.mark.parametrize("wait_s", [1, 20])
def test_a_press_cut_short_by_the_power_leaves_the_fight_for_the_next(battle, wait_s):
    battle.bench.board.contacts = 1
    battle.until(lambda: battle.latest["table"]["rolling"])
    battle.plug(False)
    battle.bench.switch_on()
    battle.plug(True)
    battle.run(wait_s)
    face = battle.roll()
    assert battle.story() == [face]


def test_a_fight_settled_by_hand_meanwhile_is_not_decided_again(battle):
    face = battle.pull_while_the_light_runs()
    battle.enter(face)
    battle.plug(True)
    assert (battle.story(), battle.judged()) == ([face], [True, False])


def test_the_late_roll_of_a_cancelled_fight_decides_no_other(battle):
    battle.pull_while_the_light_runs()
    battle.ask("/api/games/1/declare", {"declared": None})
    battle.ask("/api/games/1/declare", MELEE)
    battle.plug(True)
    assert battle.story() == []
    assert battle.latest["game"]["declared"]


def test_only_a_roll_made_during_the_game_is_its_spare(wired):
    wired.plug(False)
    wired.roll()
    wired.begin_battle()
    wired.plug(True)
    assert wired.latest["game"]["spare"] is None
    wired.plug(False)
    face = wired.roll()
    wired.cable.plugged = True
    wired.restart()
    wired.run()
    assert wired.latest["game"]["spare"]["face"] == face


def test_any_title_keeps_the_rolls_made_during_it_while_the_cable_was_out(wired):
    wired.plug(False)
    wired.roll()
    wired.ask("/api/games", {"game": "plain"})
    wired.ask("/api/keeper/watch?screen=a", {"watching": True})
    wired.plug(True)
    faces = [wired.roll()]
    wired.plug(False)
    faces += [wired.roll(), wired.roll()]
    wired.plug(True)
    assert wired.story() == faces


def test_ejd_log_gives_a_reported_press_its_verdict_when_the_roll_is_fetched(monkeypatch):
    bench = Bench()
    cable, poll = Cable(bench), Session.poll

    def poll_and_pull(session):
        events = poll(session)
        if session.caught_up and not bench.journal():
            bench.press()
            events += poll(session)
            cable.plugged = False
            events += poll(session)
            bench.land()
            bench.roll()
            cable.plugged = True
        return events

    monkeypatch.setattr(Session, "poll", poll_and_pull)
    cable.holds_lock, cable.device_key = False, None
    monkeypatch.setattr("ejd.link.sharing.session.SharedConnector", lambda _: cable)
    result = CliRunner().invoke(cli, ["log", "heike", "yoshitsune", "--json", "--count", "2"])
    rolls = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(roll["fetched"], bool(roll.get("chart"))) for roll in rolls] == [(True, True), (True, False)]
