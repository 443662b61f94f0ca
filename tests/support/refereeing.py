"""Plays a game of Dan-no-ura on its map, and checks every position of it from the outside."""

import json
from random import Random

from ejd.games.dan_no_ura.map.battle import DanNoUraMap
from ejd.games.dan_no_ura.map.settings import SETTINGS
from ejd.games.engine.record import advance, begin
from ejd.games.engine.simulation import play


def with_random_settings(fields, seed):
    rng = Random(seed)
    return {**fields, "rules": {rule: rng.choice(list(choices)) for rule, choices in SETTINGS.items()}}


def check_game(fields, levels, seed):
    """Gives the number of events."""
    (opening, first), *steps = play(DanNoUraMap, fields, levels, seed)
    scenario, before = first.game.board.scenario, first.game
    afloat_on = ".<," if scenario.rules["coast"] == "sea" else ".<"
    record = begin(DanNoUraMap, json.loads(json.dumps(opening)))
    for event, position in steps:
        ships, earlier = position.game.board.ships, before.board.ships
        left = scenario.rules["line"] == "leaves"
        places = [ship.at for ship in ships.values() if not ship.eliminated and not (left and ship.over)]
        assert len(set(places)) == len(places)
        assert all(scenario.ground[place] in afloat_on for place in places)
        assert len(ships) == 34
        for key, ship in ships.items():
            if (was := earlier[key]) is not ship:
                assert ship.eliminated >= was.eliminated
                assert ship.damaged >= was.damaged
                if ship.at != was.at and event["type"] != "swap":
                    assert (event["ship"], ship.side, was.eliminated) == (key, position.game.now.side, False)
                    assert "moved" not in was.deeds
        record, stored = advance(record, json.loads(json.dumps(event)))
        assert (record.game.board.ships, record.game.now, stored) == (ships, position.game.now, event)
        before = position.game
    assert record.position.result() == steps[-1][1].result() is not None
    return len(steps)
