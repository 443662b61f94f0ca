"""All that a map fixes before a game: the water, the tide, the fleets with their bars, and the settings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ejd.charts.model import FACES, RULE_WORDS, Chart, Force, Unit
from ejd.charts.questions import Attack, Effect
from ejd.core.messages import Words, msg
from ejd.games.dan_no_ura.map.hexes import Grid, Hex, Hexes, set_of
from ejd.games.dan_no_ura.map.settings import SETTINGS, SLANTS
from ejd.games.dan_no_ura.rules import combat
from ejd.games.dan_no_ura.rules.sequence import FORCES, TIDES, hex_costs

__all__ = ["COAST", "LAND", "LINE", "OFF", "SEA", "YOSHITSUNE", "Kind", "Scenario", "Ship", "Ways"]

SEA, LAND, COAST, LINE, OFF = ".", "#", ",", "<", "x"
YOSHITSUNE = "yoshitsune"
# For each step, the hexes that it may enter at each cost.
Ways = tuple[tuple[int, tuple[tuple[int, Hexes], ...]], ...]


class Kind(NamedTuple):
    """A row of the panel: a named ship, or all of a side's ordinary ones."""

    side: str
    name: Words
    white: int
    yellow: int
    points: int


class Ship(NamedTuple):
    key: str
    kind: str
    side: str
    at: Hex  # where it is, or where it was last
    damaged: bool = False
    eliminated: bool = False
    over: bool = False  # it has crossed the western line
    deeds: tuple[str, ...] = ()  # what it has done this turn: moved, shot, fought


@dataclass(frozen=True, eq=False)
class Scenario:
    title: Words
    invented: bool
    grid: Grid
    ground: Mapping[Hex, str]
    tide: Mapping[Hex, int]  # its direction as a clock hour, on the turns that favour the Heike
    kinds: Mapping[str, Kind]
    ships: tuple[Ship, ...]
    leaders: frozenset[str]
    settled: Mapping[str, str]

    def with_rules(self, choices: Mapping[str, str]) -> "Scenario":
        return replace(self, settled={**self.settled, **choices})

    @cached_property
    def rules(self) -> dict[str, str]:
        return {rule: self.settled.get(rule, next(iter(choices))) for rule, choices in SETTINGS.items()}

    @cached_property
    def water(self) -> Hexes:
        return self._all(SEA, LINE, *([COAST] if self.rules["coast"] == "sea" else []))

    @cached_property
    def line(self) -> Hexes:
        return self._all(LINE)

    def ways(self, turn: int) -> Ways:
        """This turn's movement costs. A step's cost depends on the tide in the hex entered."""
        return self._ways[TIDES[turn]]

    def name(self, ship: Ship) -> Words:
        name = self.kinds[ship.kind].name
        if ship.key == ship.kind:
            return name
        return msg("{name} {number}").fill(name=name, number=ship.key.rpartition("-")[2])

    def attack(self, ship: Ship, target: Ship, arrows: bool) -> Attack:
        units, damaged = {}, []
        for fighter in (ship, target):
            kind, name = self.kinds[fighter.kind], self.name(fighter)
            side = combat.ON_CHART[fighter.side]
            units[fighter.side] = Unit(fighter.kind, side, name.en, name.ja, kind.white, kind.yellow)
            damaged += [fighter.side] if fighter.damaged else []
        return combat.attack(self._chart, units, damaged, ship.side if arrows else None)

    def effects(self, ship: Ship, target: Ship, arrows: bool) -> tuple[tuple[Effect, Effect], ...]:
        """What each face does to the attacker and to the target."""
        key = (ship.kind, ship.damaged, target.kind, target.damaged, arrows)
        if key not in self._effects:
            results = map(self.attack(ship, target, arrows).result, FACES)
            self._effects[key] = tuple((a, b) if ship.side == "heike" else (b, a) for a, b in results)
        return self._effects[key]

    @cached_property
    def _effects(self) -> dict[object, tuple[tuple[Effect, Effect], ...]]:
        return {}

    @cached_property
    def _chart(self) -> Chart:
        left, right = (Force(*name) for name in FORCES.values())
        settled = {rule: choice for rule, choice in self.settled.items() if rule in RULE_WORDS}
        return Chart("dan-no-ura-map", *self.title, left=left, right=right, settled=settled)

    @cached_property
    def _ways(self) -> dict[str | None, Ways]:
        return {favoured: self._ways_in(turn) for turn, favoured in TIDES.items()}

    def _ways_in(self, turn: int) -> Ways:
        costs, slants = hex_costs(turn), SLANTS[self.rules["slant"]]
        turned = 6 if TIDES[turn] == "genji" else 0
        ways = []
        for step, course in self.grid.steps.items():
            by_cost: dict[int, Hexes] = {}
            for place, hour in self.tide.items():
                off = (course - hour - turned) % 12
                cost = costs.get("slack") or costs[slants[min(off, 12 - off)]]
                by_cost[cost] = by_cost.get(cost, 0) | 1 << place & self.water
            ways.append((step, tuple(by_cost.items())))
        return tuple(ways)

    def _all(self, *grounds: str) -> Hexes:
        return set_of(place for place, ground in self.ground.items() if ground in grounds)
