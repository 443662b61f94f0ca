"""Whole games of Ohama by its pure rules: random ones, and the computer's."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from ejd.core.errors import EjdError
from ejd.core.messages import as_typed
from ejd.games.engine.event import Event
from ejd.games.engine.map_store import read_map_file
from ejd.games.engine.record import advance, begin
from ejd.games.engine.report import report
from ejd.games.engine.simulation import play, simulate
from ejd.games.ohama.map.opponent import computer
from ejd.games.ohama.map.referee import OhamaMap
from ejd.games.ohama.map.settings import SETTINGS
from tests.support.ohama import PRACTICE, Refereeing, small
from tests.support.ohama_games import check_position, check_random_game, random_game

RULING = {"effect": "ruling", "text": "Tea."}


def test_random_games_end_in_every_way_with_no_illegal_position_and_replay_exactly():
    ends = [check_random_game(PRACTICE if seed % 2 else small(RULING), seed) for seed in range(60)]
    ways = Counter(position.game.endings()[0].key for position in ends)
    assert set(ways) == {"ohama-leader", "ohtomo-leader", "cities", "time"}


def test_a_seats_view_lists_the_same_moves_as_the_whole_game():
    for seed in range(4):
        for _, position in random_game(PRACTICE, seed):
            for seat in OhamaMap.sides:
                assert position.game.view(seat).legal(seat) == position.game.legal(seat)
                json.dumps(position.game.view(seat).describe())


def test_a_mangled_event_is_refused_in_both_languages_or_leaves_a_legal_position():
    rng, odd = Random(5), [None, True, -1, 1.5, "", "wakyo", "ohama", [], [0], [[]], {}, [{}] * 3]
    rulings = ["move", "remove", "turn-up", "recruit", "hold", "bring-back"]
    refused = 0
    for seed in range(4):
        (_, before), *steps = random_game(PRACTICE, seed)
        for event, after in steps:
            ruling = {"type": "ruling", "do": rng.choice(rulings), "for": "ohama", "to": "seta"}
            box, piece = rng.choice(list(before.game.board.pieces()))
            ruling |= {"box": box, "pieces": [piece.id]}
            for fields in (
                ruling,
                *({**it, rng.choice(list(it)): rng.choice(odd)} for it in (event, ruling)),
            ):
                try:
                    position, _ = before.after(Event(fields))
                except EjdError as error:
                    refused += not error.words.ja.isascii()
                else:
                    check_position(position.game)
                    assert position.result() or position.game.legal(position.game.waiting_for()[0])
            before = after
    assert refused > 100


@pytest.mark.parametrize("seed", range(4))
def test_the_computer_and_the_greedy_player_keep_the_rules_under_any_settings(seed):
    rng = Random(seed)
    rules = {key: rng.choice(list(setting.choices)) for key, setting in SETTINGS.items()}
    fields = {**(PRACTICE if seed % 2 else small(RULING)), "rules": rules}
    for _, position in play(OhamaMap, fields, rng.sample(["computer", "greedy"], 2), seed):
        check_position(position.game)
    assert position.result()


def test_the_computer_beats_random_play_from_either_seat():
    assert simulate(OhamaMap, PRACTICE, ["computer", "random"], 4, 0).wins == [4, 0]
    assert simulate(OhamaMap, PRACTICE, ["random", "computer"], 4, 0).wins == [0, 4]


def test_the_computer_takes_a_win_and_saves_its_prince():
    we = Refereeing().put("seta", "ohtomo", leaders=[2]).put("fuwa", "ohama", 3, 3, 3, leaders=[1]).plot()
    assert computer(we.war.view("ohama"), "ohama", Random(0))["to"] == "seta"
    escape = computer(we.stand().war.view("ohtomo"), "ohtomo", Random(0))
    assert (escape["from"], escape["to"]) == ("seta", "ootsu")


def test_a_stored_game_and_its_scenario_file_open_as_they_were():
    folder = Path(__file__).parents[3] / "fixtures" / "release-0.2"
    opening, *steps = map(json.loads, (folder / "ohama-map-game.jsonl").read_text("utf-8").splitlines())
    assert read_map_file(OhamaMap, folder / "jinshin.ohama.toml") == opening["map"]
    record = begin(OhamaMap.under(1), opening)
    for step in steps:
        record, _ = advance(record, step)
    told = report(record, as_typed(""), "en")
    assert (record.position.result().winner, record.game.turn) == ("ohama", 8)
    assert "Ohama at Ootsu: Ohama, Takechi, 15 units, strength 28" in told
    assert "Ohama plays “A governor declares”" in told
