"""What helps a new player: formations, the hexes to attack from, the easy opponent, and a quiet report."""

import json
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from ejd.games.dan_no_ura.map.battle import DanNoUraMap
from ejd.games.engine.event import Event
from ejd.games.engine.record import advance, begin
from ejd.games.engine.report import report
from ejd.games.engine.simulation import play
from ejd.games.registry import game_called
from tests.support.drawn_sea import PRACTICE, Sea
from tests.support.refereeing import with_random_settings
from tests.support.stepped import Stepped

FIXTURE = Path(__file__).parents[3] / "fixtures" / "release-0.3" / "formation-move.json"


@pytest.fixture
def app():
    with closing(Stepped()) as app:
        yield app


def places(app):
    return {ship["key"]: ship["at"] for ship in app.latest["game"]["state"]["ships"]}


def positions_in_move_phases(seeds):
    for seed in seeds:
        games = play(DanNoUraMap, with_random_settings(PRACTICE, seed), ["greedy", "random"], seed)
        moving = [one.game for _, one in games if one.game.now.phase == "move" and not one.result()]
        yield from moving[::9]


@pytest.mark.parametrize(("computer", "sizes"), [("genji", [4, 4, 4]), ("heike", [5, 5, 5])])
def test_each_leader_starts_with_his_own_formation(computer, sizes):
    record = begin(DanNoUraMap, {"map": PRACTICE, "computer": computer})
    side = "heike" if computer == "genji" else "genji"
    record, _ = advance(record, {"type": "phase", "turn": 1, "side": side, "phase": "move"})
    formations = [ship["followers"] for ship in record.game.describe()["ships"] if ship.get("followers")]
    assert list(map(len, formations)) == sizes
    assert len({key for formation in formations for key in formation}) == sum(sizes)


def test_a_formation_keeps_its_shape_and_one_undo_takes_it_back(app):
    app.ask("/api/games", {"game": "dan-no-ura-map", "computer": "genji"})
    before = places(app)
    app.ask("/api/games/1/together", {"event": {"ship": "tomomori", "to": "1109"}})
    shifts = [int(at) - int(before[key]) for key, at in places(app).items() if at != before[key]]
    assert shifts == [400] * 5
    assert app.latest["game"]["undo"][0].endswith("with the formation")
    app.ask("/api/games/1/events", {"event": {"type": "undo"}})
    assert places(app) == before

    refusal = app.ask("/api/games/1/together", {"event": {"ship": "tomomori", "to": "0101"}}, 400)
    assert "only sea hexes" in str(refusal)
    assert places(app) == before


def test_a_formation_stops_sailing_once_it_has_won(app):
    app.ask("/api/games", {"game": "dan-no-ura-map"})
    near_the_line = {"yoshitsune": "0209", "genji-1": "0207", "genji-2": "0211", "genji-3": "0208"}
    events = [{"type": "ship", "ship": "antoku", "at": "1208"}]
    events += [{"type": "ship", "ship": key, "at": at} for key, at in near_the_line.items()]
    for event in (*events, {"type": "phase", "turn": 4, "side": "genji", "phase": "move"}):
        app.ask("/api/games/1/events", {"event": event})
    app.ask("/api/games/1/together", {"event": {"ship": "yoshitsune", "to": "0109"}})
    game = app.latest["game"]
    assert (game["result"]["winner"], game["state"]["ships_through"]) == ("genji", 2)


def test_a_formation_makes_only_legal_moves():
    chance, followed = Random(0), 0
    for game in positions_in_move_phases(range(4)):
        for ship in (ship for ship in game.describe()["ships"] if ship.get("followers")):
            state, to = game, chance.choice(list(ship["reach"]))
            for move in game.together(Event({"ship": ship["key"], "to": to})):
                followed += move.pop("follows", False)
                assert move in state.legal(ship["side"])
                state, _ = state.after(Event(move))
    assert followed > 30


def test_a_stored_formation_move_replays():
    stored = json.loads(FIXTURE.read_text())
    record = begin(DanNoUraMap, {"map": PRACTICE, **stored["settings"]})
    for step in stored["steps"]:
        record, event = advance(record, step)
        assert event == step
    assert (record.game.level, [step.follows for step in record.steps]) == ("greedy", [False, True])


@pytest.mark.parametrize("attack", ["arrows", "melee"])
def test_the_marked_hexes_are_just_those_that_give_a_target(attack):
    drawing = ". . . . . .\n . . h . . .\nH . . . g .\n . . . . g .\n. . . . . ."
    ship, with_a_target = Sea(drawing).ship("tomomori"), set()
    for place in ship["reach"]:
        sea = Sea(drawing)
        sea.move("tomomori", place)
        sea.go(1, "heike", attack)
        if sea.targets("tomomori"):
            with_a_target.add(place)
    assert set(ship["attack_from"][attack]) == with_a_target != set()


@pytest.mark.parametrize(("name", "computer"), [("dan-no-ura-map", "heike"), ("ohama-map", "ohama")])
@pytest.mark.parametrize(("asked", "level"), [({}, "computer"), ({"level": "greedy"}, "greedy")])
def test_the_opponent_is_the_one_that_was_chosen(app, monkeypatch, name, computer, asked, level):
    players, used = game_called(name).players, []
    for key, player in list(players.items()):
        monkeypatch.setitem(players, key, lambda *args, key=key, play=player: used.append(key) or play(*args))
    app.ask("/api/games", {"game": name, "computer": computer, **asked})
    if name == "dan-no-ura-map":
        app.ask("/api/games/1/events", {"event": app.latest["game"]["state"]["next"]})
    app.restart()
    app.app.presence.show("phone", ["game"])
    app.until(lambda: used)
    assert used == [level]


@pytest.mark.parametrize(("invented", "times"), [(True, 0), (False, 1)])
def test_a_report_says_assumed_once_and_never_on_an_invented_map(invented, times):
    record = begin(DanNoUraMap, {"map": PRACTICE | {"invented": invented}})
    record, _ = advance(record, {"type": "ship", "ship": "yoshitsune", "state": "eliminated"})
    record, _ = advance(record, {"type": "phase", "turn": 6})
    text = report(record, DanNoUraMap.title, "en")
    assert (text.lower().count("assumed"), text.count("*")) == (times, 2 * times)
