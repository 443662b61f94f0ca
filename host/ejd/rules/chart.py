"""A chart: two forces of units with bars, six-cell tables, or both."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from ejd.errors import EjdError
from ejd.words import Words

Side = Literal["left", "right"]
SIDES: tuple[Side, Side] = ("left", "right")
FACES = (1, 2, 3, 4, 5, 6)

# The points that a chart may settle. Where it does not, the first choice is assumed.
RULE_WORDS: dict[str, dict[str, Words]] = {
    "neither": {
        "no-effect": Words("a column under neither bar has no effect", "どちらのバーもない列は効果なし"),
        "both-damaged": Words(
            "a column under neither bar damages both units", "どちらのバーもない列は両軍とも損傷"
        ),
        "both-eliminated": Words(
            "a column under neither bar eliminates both units", "どちらのバーもない列は両軍とも除去"
        ),
    },
    "arrows": {
        "win": Words(
            "arrows hit only where the attacker would win a melee", "矢は白兵戦なら勝つ列でのみ命中"
        ),
        "covered": Words(
            "arrows hit wherever the attacker's bar reaches", "矢は攻撃側のバーがある列ならすべて命中"
        ),
    },
}
RULES: dict[str, dict[str, str]] = {
    rule: {choice: words.en for choice, words in choices.items()} for rule, choices in RULE_WORDS.items()
}


def fold(name: str) -> str:
    """The form in which names are compared: letter case, character width and separators do not count."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "-".join(plain.replace("_", " ").replace("-", " ").split())


def other(side: Side) -> Side:
    return "right" if side == "left" else "left"


def columns(side: Side, length: int) -> range:
    """The columns under a bar. Left bars grow from column 1, right bars from column 6."""
    return range(1, length + 1) if side == "left" else range(7 - length, 7)


@dataclass(frozen=True)
class Force:
    """The army on one side of the chart."""

    name: str
    name_ja: str | None = None


@dataclass(frozen=True)
class Unit:
    """A row of the chart. A bar of None is unknown."""

    key: str
    side: Side
    name: str
    name_ja: str | None = None
    white: int | None = None
    yellow: int | None = None
    unnamed: bool = False  # `name` only stands in for one that the printed panel has

    def bar(self, damaged: bool) -> int | None:
        return self.yellow if damaged else self.white


@dataclass(frozen=True)
class Table:
    """Six cells, read at the lit lamp."""

    key: str
    name: str
    cells: tuple[str, ...]
    name_ja: str | None = None
    cells_ja: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    title_ja: str | None = None
    source: str | None = None
    left: Force = Force("Left", "左")
    right: Force = Force("Right", "右")
    units: tuple[Unit, ...] = ()
    tables: tuple[Table, ...] = ()
    settled: Mapping[str, str] = field(default_factory=dict)
    bar_range: tuple[int, int] = (0, 6)
    path: str | None = None  # set when the chart was asked for as a file, not by name

    @property
    def rules(self) -> dict[str, str]:
        """The choice in force for every rule."""
        return {rule: self.settled.get(rule, next(iter(choices))) for rule, choices in RULES.items()}

    @property
    def assumed(self) -> tuple[str, ...]:
        """The rules that the chart does not settle."""
        return tuple(rule for rule in RULES if rule not in self.settled)

    def describe(self) -> dict[str, Any]:
        """The chart, ready for JSON."""
        fields = {key: value for key, value in asdict(self).items() if key not in ("settled", "path")}
        return {**fields, "rules": self.rules, "assumed": self.assumed}

    def force(self, side: Side) -> Force:
        return self.left if side == "left" else self.right

    def units_of(self, side: Side) -> tuple[Unit, ...]:
        return tuple(unit for unit in self.units if unit.side == side)

    def unit(self, name: str) -> Unit:
        """The unit with this key, English name or Japanese name."""
        return self.units[self._find("unit", self.units, name)]

    def table(self, name: str) -> Table:
        """The table with this key, English name or Japanese name."""
        return self.tables[self._find("table", self.tables, name)]

    def _find(self, kind: str, rows: Sequence[Unit | Table], name: str) -> int:
        wanted = fold(name)
        keys = [row.key for row in rows]
        if wanted in keys:
            return keys.index(wanted)
        named = [i for i, row in enumerate(rows) if wanted in (fold(row.name), fold(row.name_ja or row.name))]
        if len(named) == 1:
            return named[0]
        if named:
            choices = ", ".join(keys[i] for i in named)
            raise EjdError(
                f"Several {kind}s of the {self.name} chart are called {name!r}. Use one of: {choices}."
            )
        if not rows:
            raise EjdError(
                f"The {self.name} chart has no {kind}s. Choose another with --chart; see `ejd chart list`."
            )
        raise EjdError(f"The {self.name} chart has no {kind} {name!r}. Its {kind}s are: {', '.join(keys)}.")
