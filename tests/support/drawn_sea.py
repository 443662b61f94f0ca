"""Dan-no-ura on a small map that a test draws."""

import tomllib
from dataclasses import replace
from pathlib import Path

import ejd.games
from ejd.games.dan_no_ura.map.battle import DanNoUraMap
from ejd.games.dan_no_ura.map.board import Board
from ejd.games.dan_no_ura.map.scenario import Ship
from ejd.games.dan_no_ura.map.scenario_reader import read_scenario, read_water
from ejd.games.dan_no_ura.rules.sequence import Moment
from ejd.games.engine.event import Event
from ejd.games.engine.position import Position

PRACTICE_TEXT = (Path(ejd.games.__file__).with_name("practice_maps") / "dan-no-ura.toml").read_text("utf-8")
PRACTICE = tomllib.loads(PRACTICE_TEXT)
SCENARIO = read_scenario(PRACTICE)
_KINDS = {"h": "heike", "g": "genji", "H": "tomomori", "G": "yoshitsune", "A": "antoku"}


class Sea:
    """The signs are a map file's, but H is Tomomori and G Yoshitsune. Hex 0302 is column 3 of row 2.

    Ordinary ships are numbered down each column in turn. If Antoku is not drawn, he is safe off the map.
    """

    def __init__(self, drawing, turn=1, side="heike", phase="move", tide=3, grid="rows", damaged=(), **rules):
        grid, signs, tides = read_water({"board": drawing.strip().split("\n"), "tide": tide, "grid": grid})
        ships = {}
        for place in grid.labels:
            if kind := _KINDS.get(signs[place]):
                number = sum(ship.kind == kind for ship in ships.values()) + 1
                key = f"{kind}-{number}" if kind in ("heike", "genji") else kind
                ships[key] = Ship(key, kind, SCENARIO.kinds[kind].side, place, key in damaged)
        ships.setdefault("antoku", Ship("antoku", "antoku", "heike", grid.at(0, 0), over=True))
        if not any(ship.side == "genji" for ship in ships.values()):
            ships["genji-1"] = Ship("genji-1", "genji", "genji", grid.at(0, 0), over=True)
        ground = {place: "." if sign in _KINDS else sign for place, sign in signs.items()}
        scenario = replace(SCENARIO, invented=False, grid=grid, ground=ground, tide=tides, settled=rules)
        self.position = Position(DanNoUraMap(Board(scenario, ships), Moment(turn, side, phase)))

    @property
    def game(self):
        return self.position.game

    @property
    def result(self):
        return self.position.result()

    def do(self, kind, **fields):
        self.position, lines = self.position.after(Event({"type": kind, **fields}))
        return lines[0]

    def move(self, ship, to):
        return self.do("move", ship=ship, to=to)

    def go(self, turn, side=None, phase=None):
        return self.do("phase", turn=turn, side=side, phase=phase)

    def fight(self, ship, target, face):
        declared = {"ship": ship, "target": target}
        return self.do("roll", declared=declared, verdict=self.game.ask(Event(declared)).read(face))

    def ship(self, key):
        return next(ship for ship in self.game.describe()["ships"] if ship["key"] == key)

    def reach(self, key):
        return self.ship(key).get("reach", {})

    def targets(self, key):
        return self.ship(key).get("targets", {})
