"""Refereed games of Ohama, on the practice scenario or on a small one."""

import tomllib
from dataclasses import replace
from importlib.resources import files
from random import Random

from ejd.games.engine.event import Event
from ejd.games.engine.position import Position
from ejd.games.engine.record import begin
from ejd.games.ohama.map.board import Piece
from ejd.games.ohama.map.referee import OhamaMap

PRACTICE = tomllib.loads(
    (files("ejd") / "games" / "practice_maps" / "ohama.toml").read_text(encoding="utf-8")
)
IDLE = ["march"] * 3


def small(card=None, **rules):
    """
    kuwana(R) - fuwa(R) - seta - ootsu(R) - mio
                   |        |
                yoshino - wakyo
    """
    places = ["kuwana", "fuwa", "seta", "ootsu", "mio", "yoshino", "wakyo"]
    boxes = {key: {"name": key.title(), "at": [150 * n, 100]} for n, key in enumerate(places)}
    for key in ("kuwana", "fuwa", "ootsu"):
        boxes[key]["recruiting"] = True
    boxes["wakyo"]["holder"] = "ohtomo"
    roads = "kuwana-fuwa fuwa-seta seta-ootsu ootsu-mio fuwa-yoshino yoshino-wakyo seta-wakyo"
    return {
        "title": "Small",
        "boxes": boxes,
        "roads": [road.split("-") for road in roads.split()],
        "leaders": [
            {"name": "Ohama", "side": "ohama", "box": "kuwana", "strength": 1, "prince": True},
            {"name": "Fukei", "side": "ohama", "box": "yoshino", "strength": 1},
            {"name": "Ohtomo", "side": "ohtomo", "box": "ootsu", "strength": 1, "prince": True},
            {"name": "Chison", "side": "ohtomo", "box": "ootsu", "strength": 1},
        ],
        "recruits": {"ohama": [0, 1, 2, 3], "ohtomo": [0, 1, 2, 3]},
        "cards": [{"name": "Omen", "copies": 20, **(card or {"effect": "reinforcements", "amount": 2})}],
        "rules": {"first": "ohama", **{key.replace("_", "-"): value for key, value in rules.items()}},
    }


class Refereeing:
    OHAMA, FUKEI, OHTOMO, CHISON = range(4)

    def __init__(self, fields=None, seed=0, assign=True):
        self.position = begin(OhamaMap, OhamaMap.opening(fields or small(), Random(seed))).position
        self.lines = []
        self._next_id = 500
        if assign:
            self.do("assign", "ohama", order=list(range(9)))

    @property
    def war(self):
        return self.position.game

    @property
    def told(self):
        """What the last step said."""
        return [line.words.en for line in self.lines]

    @property
    def result(self):
        return self.position.result()

    def do(self, kind, side=None, **fields):
        self.position, self.lines = self.position.after(Event({"type": kind, "side": side, **fields}))
        return self

    def plot(self, ohama=IDLE, ohtomo=IDLE):
        return self.do("plot", "ohama", chits=ohama).do("plot", "ohtomo", chits=ohtomo)

    def march(self, origin, to, pieces=None):
        stack = self.war.board.stacks[origin]
        pieces = pieces or [piece.id for piece in stack]
        return self.do("march", stack[0].side, **{"from": origin, "to": to, "pieces": pieces})

    def stand(self, times=1):
        for _ in range(times):
            self.do("pass", self.war.task.side)
        return self

    def put(self, box, side, *strengths, leaders=()):
        """Untried units, and leaders from wherever they are."""
        board = self.war.board
        for origin, piece in list(board.pieces()):
            if piece.id in leaders:
                board = board.removing(origin, (piece,), self.war.rules).adding(box, (piece,))
        units = tuple(Piece(self._next_id + n, side, "unit", it, False) for n, it in enumerate(strengths))
        self._next_id += len(units)
        self.position = Position(replace(self.war, board=board.adding(box, units)))
        return self

    def at(self, box):
        """Leaders by name, and units by strength."""
        stack, leaders = self.war.board.stacks.get(box, ()), self.war.scenario.leaders
        return [it.strength if it.rank == "unit" else leaders[it.id].name.en for it in stack]
