"""All that the page draws, with every legal move and attack, so that its scripts need no rule."""

from typing import Any

from ejd.charts.model import Chart
from ejd.games.dan_no_ura.map.board import Board, allowance
from ejd.games.dan_no_ura.map.formations import followers
from ejd.games.dan_no_ura.map.hexes import Hexes, each, set_of
from ejd.games.dan_no_ura.map.messages import state_of
from ejd.games.dan_no_ura.map.movement import costs
from ejd.games.dan_no_ura.map.scenario import Scenario, Ship
from ejd.games.dan_no_ura.map.scenario_reader import FORMATIONS, LARGEST
from ejd.games.dan_no_ura.map.settings import SETTINGS, TOPICS
from ejd.games.dan_no_ura.map.state import BattleState
from ejd.games.dan_no_ura.map.tactics import openings
from ejd.games.dan_no_ura.rules import messages, sequence
from ejd.games.dan_no_ura.rules.combat import ON_CHART
from ejd.games.dan_no_ura.rules.fleets import ANTOKU, EMPEROR, SIZES
from ejd.games.dan_no_ura.rules.sequence import END, FORCES, SIDES

__all__ = ["blank_map", "describe"]


def describe(game: BattleState) -> dict[str, Any]:
    board, scenario = game.board, game.board.scenario
    labels = scenario.grid.labels
    acting = [side for side in game.waiting_for() if side != game.computer]
    return {
        **sequence.describe(game.now),
        "next": None if game.now == END else game.passing(),
        "computer": game.computer,
        "acting": acting[0] if acting else None,
        "map": _map(scenario),
        "kinds": {key: kind._asdict() for key, kind in scenario.kinds.items()},
        "ships": [
            {**_ship(board, ship), **(_options(game, ship) if ship.side in acting else {})}
            for ship in board.ships.values()
        ],
        "wake": [labels[place] for place in game.wake],
        "zones": {
            side: [labels[place] for place in each(scenario.grid.around(board.held[side]) & scenario.water)]
            for side in SIDES
        },
        "forces": {
            side: {
                "name": FORCES[side],
                "size": size,
                "afloat": board.afloat(side),
                "points": board.points(side),
            }
            for side, size in SIZES.items()
        },
        "ships_through": board.through(),
        "settings": [
            {
                **setting,
                "chosen": scenario.rules[setting["rule"]],
                "assumed": setting["rule"] not in scenario.settled and not scenario.invented,
            }
            for setting in _settings()
        ],
        "words": messages.LABELS,
    }


def blank_map(chart: Chart) -> dict[str, Any]:
    """For tracing: the panel's rows as the owner's chart has them, and no value that it lacks."""
    sides = {place: side for side, place in ON_CHART.items()}
    ships = {
        unit.key: {
            "side": sides[unit.side],
            "name": unit.name,
            "name_ja": unit.name_ja,
            "white": unit.white,
            "yellow": unit.yellow,
        }
        for unit in chart.units
    }
    ships.setdefault(ANTOKU, {"side": "heike", "name": EMPEROR.en, "name_ja": EMPEROR.ja})
    return {
        "ships": ships,
        "rules": dict(chart.settled),
        "settings": _settings(),
        "sizes": SIZES,
        "formations": FORMATIONS,
        "largest": LARGEST,
        "words": messages.LABELS,
    }


def _settings() -> list[dict[str, Any]]:
    return [{"rule": rule, "topic": TOPICS[rule], "choices": choices} for rule, choices in SETTINGS.items()]


def _map(scenario: Scenario) -> dict[str, Any]:
    grid = scenario.grid
    rows = [[grid.at(column, row) for column in range(grid.columns)] for row in range(grid.rows)]
    return {
        "title": scenario.title,
        "invented": scenario.invented,
        "grid": grid.layout,
        "ground": ["".join(scenario.ground[place] for place in row) for row in rows],
        "tide": [[scenario.tide.get(place, 0) for place in row] for row in rows],
    }


def _ship(board: Board, ship: Ship) -> dict[str, Any]:
    return {
        "key": ship.key,
        "kind": ship.kind,
        "side": ship.side,
        "name": board.scenario.name(ship),
        "at": board.scenario.grid.labels[ship.at],
        "state": state_of(ship),
        "on_map": board.on_map(ship),
        "over": ship.over,
        "leader": ship.key in board.scenario.leaders,
        "allowance": allowance(ship),
        "deeds": ship.deeds,
    }


def _options(game: BattleState, ship: Ship) -> dict[str, Any]:
    board, (turn, _, phase) = game.board, game.moving
    if not (phase and board.on_map(ship) and board.may_act(ship, phase)):
        return {}
    if phase == "move":
        labels = board.scenario.grid.labels
        if not (reach := costs(board.voyage(ship, turn))):
            return {}
        return {
            "reach": {labels[place]: cost for place, cost in reach.items()},
            "attack_from": {
                attack: _hexes_to_attack_from(board, ship, set_of(reach), attack == "arrows")
                for attack in ("arrows", "melee")
            },
            "followers": [follower.key for follower in followers(board, ship)],
        }
    targets = {}
    for target in board.targets(ship, phase == "arrows"):
        own, theirs = zip(*board.scenario.effects(ship, target, phase == "arrows"), strict=True)
        targets[target.key] = {"wins": 6 - theirs.count("unharmed"), "losses": 6 - own.count("unharmed")}
    return {"targets": targets} if targets else {}


def _hexes_to_attack_from(board: Board, ship: Ship, within: Hexes, arrows: bool) -> list[str]:
    places = openings(board, ship, within, worth=lambda _, by_arrows: by_arrows == arrows)
    return [board.scenario.grid.labels[place] for place in places]
