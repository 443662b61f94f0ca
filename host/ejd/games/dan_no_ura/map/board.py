"""The ships' positions, and the moves and attacks that they allow."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ejd.games.dan_no_ura.map.hexes import Hex, Hexes, each, set_of
from ejd.games.dan_no_ura.map.movement import Voyage
from ejd.games.dan_no_ura.map.scenario import YOSHITSUNE, Scenario, Ship
from ejd.games.dan_no_ura.rules.sequence import ALLOWANCES, ENEMY, SIDES

__all__ = ["DEED_OF", "Board", "allowance"]

DEED_OF = {"move": "moved", "arrows": "shot", "melee": "fought"}


def allowance(ship: Ship) -> int:
    return ALLOWANCES["damaged" if ship.damaged else "healthy"]


@dataclass(frozen=True)
class Board:
    scenario: Scenario
    ships: Mapping[str, Ship]

    def with_ships(self, *changed: Ship) -> "Board":
        return Board(self.scenario, {**self.ships, **{ship.key: ship for ship in changed}})

    @cached_property
    def at(self) -> dict[Hex, Ship]:
        """The ships that are on the map."""
        stay = self.scenario.rules["line"] == "stays"
        return {
            ship.at: ship for ship in self.ships.values() if not ship.eliminated and (stay or not ship.over)
        }

    @cached_property
    def fleets(self) -> dict[str, list[Ship]]:
        return {side: [ship for ship in self.at.values() if ship.side == side] for side in SIDES}

    @cached_property
    def held(self) -> dict[str, Hexes]:
        return {side: set_of(ship.at for ship in fleet) for side, fleet in self.fleets.items()}

    def on_map(self, ship: Ship) -> bool:
        return self.at.get(ship.at) is ship

    def through(self) -> int:
        return sum(ship.over and ship.side == "genji" for ship in self.ships.values())

    def afloat(self, side: str) -> int:
        return sum(ship.side == side and not ship.eliminated for ship in self.ships.values())

    def points(self, side: str) -> int:
        sunk = (ship for ship in self.ships.values() if ship.side != side and ship.eliminated)
        return sum(self.scenario.kinds[ship.kind].points for ship in sunk)

    def voyage(self, ship: Ship, turn: int) -> Voyage:
        friends, enemies = self.held[ship.side], self.held[ENEMY[ship.side]]
        barred = enemies | friends if self.scenario.rules["friends"] == "block" else enemies
        zones = 0 if ship.kind == YOSHITSUNE else self.scenario.grid.around(enemies)
        return Voyage(
            1 << ship.at, self.scenario.ways(turn), allowance(ship), barred, zones, friends | enemies
        )

    def may_act(self, ship: Ship, phase: str) -> bool:
        """Whether what it has done this turn leaves it free to act in this phase."""
        limit = "each" if phase == "move" else self.scenario.rules["attacks"]
        if limit == "one":
            return "shot" not in ship.deeds and "fought" not in ship.deeds
        return limit == "any" or DEED_OF[phase] not in ship.deeds

    def targets(self, ship: Ship, arrows: bool) -> list[Ship]:
        grid, enemies = self.scenario.grid, self.held[ENEMY[ship.side]]
        if not arrows:
            return [self.at[place] for place in each(grid.adjacent[ship.at] & enemies)]
        in_line = each(grid.in_arrow_range[ship.at] & enemies)
        return [self.at[place] for place in in_line if (place + ship.at) // 2 not in self.at]

    def attacks(self, side: str, phase: str) -> list[tuple[Ship, Ship]]:
        ready = (ship for ship in self.fleets[side] if self.may_act(ship, phase))
        return [(ship, target) for ship in ready for target in self.targets(ship, phase == "arrows")]
