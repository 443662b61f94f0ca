"""What a scenario is made of: boxes and roads, leaders, the mix of recruits, and twenty cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ejd.core.messages import Words, as_typed, msg

__all__ = ["DECK", "EFFECTS", "FAR", "Box", "Card", "Leader", "Point", "Scenario"]

DECK = 20
FAR = 99  # marches between boxes that no roads join
Point = tuple[int, int]

# Each effect's name, and what it does.
EFFECTS = {
    "reinforcements": (
        msg("Reinforcements"),
        msg("Recruit {count} in one recruiting box that you hold."),
    ),
    "extra-movement": (
        msg("Extra movement"),
        msg("Your later marches this turn may each go further, by {count}."),
    ),
    "remove-commander": (
        msg("Remove a commander"),
        msg("Remove {count} of the enemy's commanders, but not the prince."),
    ),
    "remove-unit": (
        msg("Remove a unit"),
        msg("Remove {count} of the enemy's units."),
    ),
    "ruling": (
        msg("Follow the card's text"),
        msg("The players carry it out."),
    ),
}


class Box(NamedTuple):
    name: Words
    at: Point
    recruiting: bool
    holder: str | None  # at the start


class Leader(NamedTuple):
    name: Words
    side: str
    box: str
    strength: int
    prince: bool  # the one whose loss ends the game


class Card(NamedTuple):
    name: Words
    effect: str
    amount: int
    text: Words | None  # its own, in place of its effect's

    def explained(self) -> Words:
        return self.text or EFFECTS[self.effect][1].fill(count=self.amount)


@dataclass(frozen=True)
class Scenario:
    title: Words = field(default=as_typed(""))
    invented: bool = False
    boxes: Mapping[str, Box] = field(default_factory=dict)
    roads: tuple[tuple[str, str], ...] = ()
    leaders: tuple[Leader, ...] = ()
    mix: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # each side's recruits, by strength
    cards: tuple[Card, ...] = ()
    rules: Mapping[str, str] = field(default_factory=dict)
    waters: tuple[tuple[Point, ...], ...] = ()  # scenery, like the hills
    hills: tuple[Point, ...] = ()

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        both_ways = [*self.roads, *((end, start) for start, end in self.roads)]
        return {box: tuple(end for start, end in both_ways if start == box) for box in self.boxes}

    @cached_property
    def recruiting(self) -> tuple[str, ...]:
        return tuple(key for key, box in self.boxes.items() if box.recruiting)

    @cached_property
    def distances(self) -> dict[str, dict[str, int]]:
        return {box: self._marches_from(box) for box in self.boxes}

    def _marches_from(self, start: str) -> dict[str, int]:
        marches, reached = dict.fromkeys(self.boxes, FAR) | {start: 0}, [start]
        for box in reached:
            for neighbour in self.neighbours[box]:
                if marches[neighbour] == FAR:
                    marches[neighbour] = marches[box] + 1
                    reached.append(neighbour)
        return marches
