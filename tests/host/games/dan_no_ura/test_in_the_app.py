"""The computer's seat and the maps' routes, on a table that the test steps with a clock of its own."""

import json
from pathlib import Path

import pytest

from ejd.app.app import App
from ejd.app.events import EventBus
from ejd.app.router import answer
from ejd.logbook import Logbook
from tests.support.drawn_sea import PRACTICE, PRACTICE_TEXT

OWN_DIE_FIXTURE = Path(__file__).parents[3] / "fixtures" / "release-0.3" / "own-die.json"


class Player:
    def __init__(self, home):
        self.home, self.now = home, 1_800_000_000.0
        self.open()

    def open(self):
        self.logbook = Logbook(self.home / "logbook.sqlite")
        self.app = App(self.logbook, EventBus(), home=self.home, clock=lambda: self.now)
        self.app.presence.show("phone", ["game"])

    def close(self):
        self.app.close()
        self.logbook.close()

    def ask(self, path, body=None, status=200):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        reply = answer(self.app, "GET", path) if body is None else answer(self.app, "POST", path, data)
        assert reply.status == status, reply.body
        return json.loads(reply.body) if isinstance(reply.body, str) else reply.body

    def send(self, event, status=200):
        return self.ask("/api/games/1/events", {"event": event}, status)

    @property
    def record(self):
        return self.app.current_game.stored.read()

    def run(self, seconds, until=lambda: False):
        """Gives the time of each new step of the game."""
        times, end = [], self.now + seconds
        while self.now < end and not until():
            before = self.record.revision
            wait = self.app.step(self.now)
            assert self.record.revision - before <= 1
            times += [self.now] * (self.record.revision - before)
            self.now += max(wait, 0.05)
        return times


@pytest.fixture
def app(tmp_path):
    opened = Player(tmp_path)
    yield opened
    opened.close()


def against_the_heike(app):
    app.ask("/api/games", {"game": "dan-no-ura-map", "computer": "heike"})
    app.ask("/api/opponent", {"number": 1, "by_hand": True})


def test_the_computer_waits_for_the_set_up_and_then_moves_at_a_pace_one_can_follow(app):
    against_the_heike(app)
    assert app.run(5) == []
    app.send(app.record.game.passing())
    times = app.run(4)
    assert 4 <= len(times) <= 8
    app.ask("/api/opponent", {"hurried": True})
    assert len(app.run(1.5)) >= 5
    assert {step.event["type"] for step in app.record.standing[1:11]} == {"move"}


def test_the_computer_declares_and_then_waits_for_a_roll_that_it_has_not_seen(app):
    against_the_heike(app)
    app.send(app.record.game.passing())
    app.run(60, until=lambda: app.app.combat.declaration)
    declared = app.app.combat.declaration.memo["declared"]
    assert app.run(10) == []
    assert app.logbook.newest_rolls(1) == []
    app.close()
    app.open()
    roll = app.app.combat.enter(1)
    assert (app.record.last.roll, app.record.last.event["declared"]) == (roll.id, declared)


def test_a_hurried_computers_roll_skips_the_slow_down(app):
    against_the_heike(app)
    app.ask("/api/opponent", {"hurried": True})
    app.send(app.record.game.passing())
    app.run(60, until=lambda: app.app.combat.declaration)
    app.ask("/api/opponent", {"number": 1, "by_hand": False})
    app.run(0.8)
    assert app.logbook.newest_rolls(1)


def test_undo_takes_back_the_computers_turn_and_it_does_not_play_on(app):
    against_the_heike(app)
    app.send(app.record.game.passing())
    assert app.run(3)
    app.send({"type": "undo"})
    assert (app.run(5), app.record.standing) == ([], [])


def until_the_computer_attacks(app):
    app.run(60, until=lambda: app.app.combat.declaration)
    return app.app.current_game.declared()


def at_the_computers_first_attack(app):
    against_the_heike(app)
    app.send(app.record.game.passing())
    return until_the_computer_attacks(app)


def test_own_die_outlasts_a_restart_and_belongs_to_its_game(app):
    at_the_computers_first_attack(app)
    assert app.app.state.load("own-die") == json.loads(OWN_DIE_FIXTURE.read_text())
    app.close()
    app.open()
    app.run(10)
    assert app.logbook.newest_rolls(1) == []
    app.ask("/api/games?confirmed=1", {"game": "dan-no-ura-map", "computer": "heike"})
    app.ask("/api/games/2/events", {"event": app.record.game.passing()})
    app.run(60, until=lambda: app.logbook.newest_rolls(1))
    assert app.logbook.newest_rolls(1)


def test_a_game_with_no_stored_choice_goes_on_by_hand_if_its_last_roll_was(app):
    at_the_computers_first_attack(app)
    entered = app.app.combat.enter(1)
    app.app.state.save("own-die", None)
    app.close()
    app.open()
    assert until_the_computer_attacks(app)
    app.run(10)
    assert app.logbook.newest_rolls(1) == [entered]


def test_the_computer_acts_only_while_a_page_shows_the_game(app):
    against_the_heike(app)
    app.send(app.record.game.passing())
    assert app.run(2)
    app.app.presence.show("phone", [])
    assert app.run(10) == []
    app.app.presence.show("phone", ["game"])
    assert app.run(0.3) == []
    assert app.run(2)


def test_mistyped_rolls_for_the_computer_are_undone_one_by_one_and_asked_for_again(app):
    attacks = [at_the_computers_first_attack(app)]
    before = app.record.standing
    app.app.combat.enter(1)
    attacks.append(until_the_computer_attacks(app))
    app.app.combat.enter(6)
    app.run(5)
    for attack in reversed(attacks):
        app.now += 2
        app.send({"type": "undo"})
        app.run(0.1)
        assert app.app.current_game.declared() == attack
    assert app.record.standing == before
    app.app.combat.enter(2)
    assert (app.record.last.event["declared"], app.record.last.event["verdict"]["face"]) == (attacks[0], 2)


def test_undo_says_how_many_of_the_computers_steps_it_would_take_back(app):
    at_the_computers_first_attack(app)
    events = []
    app.app.events.listen(lambda message: events.append(json.loads(message)))
    [game] = (event["data"] for event in events if event["topic"] == "game")
    assert game["undo"][0].endswith(f"and the computer's {game['steps'] - 1} steps since")


@pytest.mark.parametrize("ending", ["rolled", "hidden"])
def test_the_computer_waits_for_a_fight_that_combat_shows(app, ending):
    app.app.presence.show("laptop", ["combat"])
    against_the_heike(app)
    app.send(app.record.game.passing())
    app.app.combat.tap({"left": {"unit": "heike"}, "right": {"unit": "yoshitsune"}})
    assert app.run(5) == []
    if ending == "rolled":
        app.app.combat.enter(2)
    else:
        app.app.presence.show("laptop", [])
    assert app.run(2)


def test_a_game_keeps_its_own_copy_of_its_map(app):
    name = app.ask("/api/maps/dan-no-ura/practice", {"map": {**PRACTICE, "title": "Mine"}})["name"]
    app.ask("/api/games", {"game": "dan-no-ura-map", "map": name})
    app.ask(f"/api/maps/dan-no-ura/{name}/delete", {})
    app.close()
    app.open()
    assert app.record.game.describe()["map"]["title"].en == "Mine"
    assert "no map called" in app.ask("/api/games", {"game": "dan-no-ura-map", "map": name}, 400)["error"]


def test_a_map_is_shared_as_a_file_and_a_broken_one_is_listed_with_its_line(app):
    text = PRACTICE_TEXT.replace("The Practice Strait", "From a friend")
    name = app.ask("/api/maps/dan-no-ura?name=friend.toml", text.encode())["name"]
    file = app.ask(f"/api/maps/dan-no-ura/{name}/file")
    assert (file.name, file.content) == ("friend.dan-no-ura.toml", text.encode())
    (app.home / "maps" / file.name).write_text(text.replace("white = 5", "white = 9"), "utf-8")
    practice, broken = app.ask("/api/maps/dan-no-ura")["maps"]
    assert "error" not in practice
    assert ", line " in broken["error"][0]


def test_a_new_tracing_has_no_value_that_the_owner_did_not_give(app):
    ships = app.ask("/api/blank-maps/dan-no-ura")["ships"]
    assert {key for key, ship in ships.items() if ship.get("white")} == {"heike", "yoshitsune"}
    assert not any("points" in ship for ship in ships.values())


def test_only_a_finished_game_is_stepped_through(app):
    app.ask("/api/games", {"game": "dan-no-ura-map"})
    move = app.record.game.legal("heike")[-1]
    app.send(move)
    app.ask("/api/games/1/steps/0", status=400)
    app.send({"type": "result", "winner": None})
    places = [
        next(
            s["at"] for s in app.ask(f"/api/games/1/steps/{n}")["state"]["ships"] if s["key"] == move["ship"]
        )
        for n in (0, 1, 99)
    ]
    assert places[0] != places[1] == places[2] == move["to"]
