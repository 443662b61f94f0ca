"""Where ships can sail, and at what cost."""

from typing import NamedTuple

from ejd.games.dan_no_ura.map.hexes import Hex, Hexes, each
from ejd.games.dan_no_ura.map.scenario import Ways

__all__ = ["Voyage", "cost_to", "costs", "flood", "path_to", "reach"]


class Voyage(NamedTuple):
    """The inputs of a path search, for one ship or for several at once."""

    starts: Hexes
    ways: Ways
    allowance: int
    barred: Hexes  # cannot be entered
    zones: Hexes  # end the move
    taken: Hexes  # cannot be stopped in


def flood(voyage: Voyage) -> list[Hexes]:
    """Flood fill. Item n of the result is the set of hexes whose cheapest path costs n points."""
    starts, ways, allowance, barred, zones, _ = voyage
    levels = [starts] + [0] * (allowance + 3)

    def sail(origins: Hexes, spent: int, closed: Hexes) -> None:
        if origins:
            for step, by_cost in ways:
                entered = (origins << step if step > 0 else origins >> -step) & ~closed
                for cost, hexes in by_cost:
                    levels[spent + cost] |= entered & hexes

    sail(starts & zones, 0, barred | zones)
    seen = 0
    for spent in range(allowance + 1):
        levels[spent] &= ~seen
        seen |= levels[spent]
        sail(levels[spent] & ~zones, spent, barred)
    return levels[: allowance + 1]


def reach(voyage: Voyage) -> Hexes:
    """The hexes in which the move may end."""
    return sum(flood(voyage)) & ~voyage.taken


def costs(voyage: Voyage) -> dict[Hex, int]:
    return {
        place: spent for spent, level in enumerate(flood(voyage)) for place in each(level & ~voyage.taken)
    }


def cost_to(levels: list[Hexes], place: Hex) -> int | None:
    return next((spent for spent, level in enumerate(levels) if level >> place & 1), None)


def path_to(voyage: Voyage, levels: list[Hexes], place: Hex, spent: int) -> tuple[Hex, ...]:
    """A cheapest path from the start to `place`, which costs `spent`."""
    path = [place]
    while spent:
        place, spent = next(
            (place - step, spent - cost)
            for step, by_cost in voyage.ways
            for cost, hexes in by_cost
            if cost <= spent and hexes >> place & 1 and levels[spent - cost] >> place - step & 1
            if not voyage.zones >> place - step & 1 or (cost == spent and not voyage.zones >> place & 1)
        )
        path.append(place)
    return tuple(reversed(path))
