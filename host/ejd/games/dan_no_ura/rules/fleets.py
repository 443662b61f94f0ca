"""The two fleets: named units one by one, and ordinary ones as counts."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg

SIZES = {"heike": 16, "genji": 18}  # a side's key is also that of its ordinary units, and of their row
ANTOKU = "antoku"
MOST_POINTS = 999
EMPEROR = msg("Emperor Antoku")


class Row(NamedTuple):
    """A row of the chart."""

    key: str
    side: str
    name: Words


class Group(NamedTuple):
    """Units that cannot be told apart: a side's ordinary ones, or a single named one."""

    key: str
    side: str
    row: str
    name: Words
    size: int


class Count(NamedTuple):
    healthy: int
    damaged: int
    eliminated: int


@dataclass(frozen=True)
class Roster:
    rows: tuple[Row, ...] = ()
    antoku_row: str | None = None  # no source says which row he fights with

    @property
    def rows_for_antoku(self) -> list[str]:
        return [row.key for row in self.rows if row.side == "heike" and row.key != "tomomori"]

    @cached_property
    def groups(self) -> dict[str, Group]:
        """In the chart's order. Antoku replaces his row's leader, or is an extra unit on the ordinary row."""
        groups = {}
        for row in self.rows:
            if row.key == self.antoku_row and row.key not in SIZES:
                groups[ANTOKU] = Group(ANTOKU, row.side, row.key, EMPEROR, 1)
            elif row.key != ANTOKU:
                groups[row.key] = Group(row.key, row.side, row.key, row.name, 1)
        if self.antoku_row == "heike":
            groups[ANTOKU] = Group(ANTOKU, "heike", "heike", EMPEROR, 1)
        for side in SIZES.keys() & groups.keys():
            named = sum(group.side == side for group in groups.values()) - 1
            groups[side] = groups[side]._replace(size=SIZES[side] - named)
        return groups


@dataclass(frozen=True)
class Fleets:
    roster: Roster = Roster()
    harm: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # damaged, eliminated

    def __post_init__(self) -> None:
        for key, group in self.roster.groups.items():
            if self.count(key).healthy < 0:
                words = msg("{name} would have more losses than its {size} ships. Correct the counts first.")
                raise EjdError(words.fill(name=group.name, size=group.size))

    def groups(self, side: str) -> list[Group]:
        return [group for group in self.roster.groups.values() if group.side == side]

    def count(self, key: str) -> Count:
        damaged, eliminated = self.harm.get(key, (0, 0))
        return Count(self.roster.groups[key].size - damaged - eliminated, damaged, eliminated)

    def present(self, key: str, damaged: bool) -> int:
        return self.count(key).damaged if damaged else self.count(key).healthy

    def afloat(self, side: str) -> int:
        return sum(group.size - self.count(group.key).eliminated for group in self.groups(side))

    def free_for_antoku(self, row: str) -> bool:
        """Whether Antoku may take this row. He may not replace a harmed leader, whose harm would vanish."""
        return row in SIZES or row == ANTOKU or row not in self.roster.groups or self.count(row).healthy == 1

    def with_count(self, key: str, damaged: int, eliminated: int) -> Self:
        return replace(self, harm={**self.harm, key: (damaged, eliminated)})

    def after(self, key: str, was_damaged: bool, effect: str) -> Self:
        """One unit of the group suffers a verdict's effect."""
        _, damaged, eliminated = self.count(key)
        if effect == "eliminated":
            return self.with_count(key, damaged - was_damaged, eliminated + 1)
        return self.with_count(key, damaged + 1, eliminated) if effect == "damaged" else self
