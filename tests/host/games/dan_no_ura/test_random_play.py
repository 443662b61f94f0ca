"""Random boards and random games, against checks that share no code with the rules."""

import json
import math
from itertools import pairwise
from random import Random

import pytest

from ejd.core.errors import EjdError
from ejd.games.dan_no_ura.map.battle import DanNoUraMap
from ejd.games.dan_no_ura.map.settings import SETTINGS
from ejd.games.engine.event import Event
from ejd.games.engine.simulation import play, simulate
from tests.support.drawn_sea import PRACTICE, Sea
from tests.support.refereeing import check_game, with_random_settings

COSTS = {"across": (1, 1, 2, 2, 2, 3, 3), "along": (1, 1, 1, 2, 3, 3, 3), "hard": (1, 1, 2, 2, 3, 3, 3)}


def centre(cell, grid):
    """Neighbours are 1 apart."""
    column, row = cell
    if grid == "rows":
        return column + row % 2 / 2, row * math.sqrt(3) / 2
    return column * math.sqrt(3) / 2, row + column % 2 / 2


def brute_force(signs, hours, start, grid, turn, points, rules):
    """Tries every path, with geometry and no sets of bits. Gives the cheapest cost of each last hex."""
    at = {cell: centre(cell, grid) for cell in signs}
    near = {cell: [other for other in at if 0 < math.dist(at[cell], at[other]) < 1.1] for cell in at}
    friends, enemies = ("hHA", "gG") if signs[start] in "hHA" else ("gG", "hHA")
    closed = "#x" + enemies + ("," if rules["coast"] == "impassable" else "")
    closed += friends if rules["friends"] == "block" else ""
    zone = {
        cell for cell in at if signs[start] != "G" and any(signs[other] in enemies for other in near[cell])
    }
    cheapest = {}

    def walk(cell, spent):
        if spent > points or cheapest.get(cell, 99) <= spent:
            return
        cheapest[cell] = spent
        if cell in zone and spent:
            return
        for other in near[cell]:
            if signs[other] not in closed and not (cell in zone and other in zone):
                (x, y), (to_x, to_y) = at[cell], at[other]
                course = math.degrees(math.atan2(to_x - x, y - to_y))
                off = abs((course - 30 * hours[other] - (180 if turn > 3 else 0) + 180) % 360 - 180)
                walk(other, spent + (2 if turn == 3 else COSTS[rules["slant"]][round(off / 30)]))

    walk(start, 0)
    return {f"{c + 1:02}{r + 1:02}": cost for (c, r), cost in cheapest.items() if signs[c, r] not in friends}


@pytest.mark.parametrize("batch", range(4))
def test_reach_agrees_with_a_brute_force_search_and_every_other_hex_is_refused(batch):
    compared = 0
    for seed in range(batch * 25, batch * 25 + 25):
        rng = Random(seed)
        columns, rows, grid, turn = (
            rng.randint(2, 9),
            rng.randint(2, 8),
            rng.choice(["rows", "columns"]),
            rng.randint(1, 5),
        )
        cells = [(column, row) for row in range(rows) for column in range(columns)]
        signs = {cell: rng.choices(".#,xhg", (30, 3, 3, 1, 3, 3))[0] for cell in cells}
        signs[rng.choice(cells)] = "G"
        hours = {cell: rng.randint(1, 12) for cell in cells}
        rules = {rule: rng.choice(list(SETTINGS[rule])) for rule in ("slant", "friends", "coast")}
        side, damaged = rng.choice(["heike", "genji"]), ["heike-1", "genji-2"]
        drawing, tide = (
            [" ".join(str(layer[column, row]) for column in range(columns)) for row in range(rows)]
            for layer in (signs, hours)
        )
        sea = Sea("\n".join(drawing), turn, side, "move", tide, grid, damaged, **rules)
        for ship in sea.game.describe()["ships"]:
            if ship["side"] == side and ship["on_map"]:
                start = (int(ship["at"][:2]) - 1, int(ship["at"][2:]) - 1)
                wanted = brute_force(
                    signs, hours, start, grid, turn, 8 if ship["key"] in damaged else 12, rules
                )
                assert ship.get("reach", {}) == wanted, (seed, ship["key"])
                compared += len(wanted)
                to = f"{rng.randint(1, columns):02}{rng.randint(1, rows):02}"
                event = Event({"type": "move", "ship": ship["key"], "to": to})
                if to in wanted:
                    wake = sea.game.after(event)[0].describe()["wake"]
                    path = [centre((int(place[:2]) - 1, int(place[2:]) - 1), grid) for place in wake]
                    assert (wake[0], wake[-1]) == (ship["at"], to)
                    assert all(math.dist(*step) < 1.1 for step in pairwise(path))
                else:
                    with pytest.raises(EjdError):
                        sea.game.after(event)
    assert compared > 300


@pytest.mark.parametrize("seed", range(12))
def test_a_random_game_ends_with_no_illegal_position_and_replays_exactly(seed):
    levels = Random(seed).choices(["random", "random", "greedy", "computer"], k=2)
    assert check_game(with_random_settings(PRACTICE, seed), levels, seed) > 20


def test_the_computer_makes_only_the_moves_that_anyone_may():
    steps = list(play(DanNoUraMap, PRACTICE, ["computer", "greedy"], 1))
    for (_, before), (event, _) in list(pairwise(steps))[::6]:
        action = {key: value for key, value in event.items() if key != "verdict"}
        legal = before.game.legal(before.game.waiting_for()[0])
        assert action in [{key: value for key, value in one.items() if value is not None} for one in legal]
        json.dumps(before.game.describe())


def test_a_seed_plays_the_same_games_and_the_computer_beats_random_play():
    assert simulate(DanNoUraMap, PRACTICE, ["greedy", "random"], 2, 5) == simulate(
        DanNoUraMap, PRACTICE, ["greedy", "random"], 2, 5
    )
    assert simulate(DanNoUraMap, PRACTICE, ["computer", "random"], 4, 0).wins[0] >= 3
    assert simulate(DanNoUraMap, PRACTICE, ["random", "computer"], 4, 0).wins[1] >= 3


def choice_of(sea, seat):
    return DanNoUraMap.players["computer"](sea.game, seat, Random(0))


def test_the_computer_takes_a_win_and_declines_a_bad_fight():
    assert choice_of(Sea("< . . . g . . . A", 5, "genji"), "genji")["to"] in ("0101", "0701", "0801")
    assert choice_of(Sea("h G", phase="melee"), "heike")["type"] == "phase"
    assert choice_of(Sea("h . G", phase="arrows"), "heike")["type"] == "roll"
    assert choice_of(Sea("h G A", 1, "genji", "melee"), "genji")["declared"]["target"] == "antoku"


def test_the_computer_bars_the_way_to_the_line():
    sea = Sea(
        """
        < . . . . . . g g
         # # . # # # # # #
        # # h # # # # # #
        """,
        turn=5,
    )
    sea.do("move", **{key: value for key, value in choice_of(sea, "heike").items() if key != "type"})
    sea.go(5, "genji", "move")
    assert "0101" not in sea.reach("genji-1")
