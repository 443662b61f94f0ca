"""What happens on the map, in words."""

from ejd.core.messages import msg
from ejd.games.dan_no_ura.map.board import Board
from ejd.games.dan_no_ura.map.hexes import Hex
from ejd.games.dan_no_ura.map.scenario import Scenario, Ship
from ejd.games.dan_no_ura.map.settings import SETTINGS
from ejd.games.dan_no_ura.rules import messages
from ejd.games.dan_no_ura.rules.fleets import Count, Group
from ejd.games.dan_no_ura.rules.sequence import SIDES
from ejd.games.engine.log import Line

__all__ = ["map_used", "moved", "rule_chosen", "ruled", "seat_taken", "state_of", "summary", "swapped"]

_MOVED = msg("{ship} sails from {start} to {end} (cost {spent})")
_CROSSED = msg("{ship} crosses the western line at {end}")


def state_of(ship: Ship) -> str:
    return "eliminated" if ship.eliminated else "damaged" if ship.damaged else "healthy"


def map_used(scenario: Scenario) -> Line:
    words = msg("Map: {title}")
    if scenario.invented:
        words = msg("Map: {title} (invented, not the game's own)")
    return Line(words.fill(title=scenario.title))


def seat_taken(side: str | None) -> Line:
    if side is None:
        return Line(msg("People play both sides"))
    return Line(msg("The computer plays {side}").fill(side=SIDES[side]), side)


def rule_chosen(rule: str, choice: str, in_play: bool) -> Line:
    words = msg("Rule: {rule}").fill(rule=SETTINGS[rule][choice])
    return Line(words, marks=("overruled",) if in_play else ())


def swapped(scenario: Scenario, one: Ship, other: Ship) -> Line:
    words = msg("{one} and {other} swap formations")
    return Line(words.fill(one=scenario.name(one), other=scenario.name(other)), one.side)


def moved(scenario: Scenario, ship: Ship, to: Hex, spent: int, crosses: bool) -> Line:
    """An ordinary ship's move is minor, and so left out of the report, unless it crosses the line."""
    labels = scenario.grid.labels
    values = {"ship": scenario.name(ship), "start": labels[ship.at], "end": labels[to], "spent": spent}
    minor = ship.kind == ship.side and not crosses
    return Line((_CROSSED if crosses else _MOVED).fill(**values), ship.side, minor=minor)


def ruled(scenario: Scenario, ship: Ship, rested: bool) -> Line:
    words = msg("{ship}: {state}, at {hex}")
    if rested:
        words = msg("{ship} may act again")
    state, place = messages.STATES[state_of(ship)], scenario.grid.labels[ship.at]
    return Line(words.fill(ship=scenario.name(ship), state=state, hex=place), ship.side, ("overruled",))


def summary(board: Board) -> list[Line]:
    groups = []
    for key, kind in board.scenario.kinds.items():
        states = [state_of(ship) for ship in board.ships.values() if ship.kind == key]
        groups.append(
            (Group(key, kind.side, key, kind.name, len(states)), Count(*map(states.count, messages.STATES)))
        )
    return messages.summary(groups, board.through(), {side: board.points(side) for side in SIDES})
