"""A chart: two forces, and any of units with bars, contests of totals and six-cell tables."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from ejd.charts.totals import Comparison
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg

Side = Literal["left", "right"]
SIDES: tuple[Side, Side] = ("left", "right")
FACES = (1, 2, 3, 4, 5, 6)

# The rules that a chart can set, with their choices. The first choice is assumed if the chart sets none.
RULE_WORDS: dict[str, dict[str, Words]] = {
    "neither": {
        "no-effect": msg("a column under neither bar has no effect"),
        "both-damaged": msg("a column under neither bar damages both units"),
        "both-eliminated": msg("a column under neither bar eliminates both units"),
    },
    "arrows": {
        "win": msg("arrows hit only where the attacker would win a melee"),
        "covered": msg("arrows hit wherever the attacker's bar reaches"),
    },
}
RULES: dict[str, dict[str, str]] = {
    rule: {choice: words.en for choice, words in choices.items()} for rule, choices in RULE_WORDS.items()
}

_KINDS = {"unit": msg("unit"), "table": msg("table"), "contest": msg("contest")}
_SEVERAL = msg("Several {kind}s of the {chart} chart are called {name}. Use one of: {keys}.")
_NONE = msg("The {chart} chart has no {kind}s. Choose another chart.")
_NO_SUCH = msg("The {chart} chart has no {kind} {name}. Its {kind}s are: {keys}.")
_WHICH = msg("The {chart} chart has several contests. Name one of: {keys}.")
_NOT_A_FACE = msg("{face} is not a face. Give a number from 1 to 6.")


class NoRowsError(EjdError):
    """The chart has no row at all of the kind that was asked for."""


class WhichContestError(EjdError):
    """The chart has several contests, and none was named."""


class UnknownValueError(EjdError):
    """A question needs a value that the owner has yet to enter into `chart`."""

    def __init__(self, message: Words | str = "", *more: object, chart: "Chart | None" = None) -> None:
        super().__init__(message, *more)
        self.chart = chart


def check_face(face: int) -> None:
    if face not in FACES:
        raise EjdError(_NOT_A_FACE.fill(face=face))


def fold(name: str) -> str:
    """The form in which names are compared: letter case, character width and separators do not count."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "-".join(plain.replace("_", " ").replace("-", " ").split())


def same_name(one: Words, another: Words) -> bool:
    """Whether a reader of either language would take them for one name."""
    return fold(one.en) == fold(another.en) or fold(one.ja) == fold(another.ja)


def other(side: Side) -> Side:
    return "right" if side == "left" else "left"


def columns(side: Side, length: int) -> range:
    """The columns under a bar. Left bars grow from column 1, right bars from column 6."""
    return range(1, length + 1) if side == "left" else range(7 - length, 7)


class _Named:
    name: str
    name_ja: str | None

    @property
    def called(self) -> Words:
        """Where there is no Japanese name, the one name serves both languages."""
        return Words(self.name, self.name_ja or self.name)


class _Row(_Named):
    key: str

    @property
    def handle(self) -> str:
        """The name to type on the command line: the key, unless the editor generated that key."""
        is_numbered = re.fullmatch(r"(left|right|table|contest)-\d+", self.key)
        return self.name if is_numbered and not getattr(self, "unnamed", False) else self.key


@dataclass(frozen=True)
class Force(_Named):
    """The army on one side of the chart."""

    name: str
    name_ja: str | None = None


@dataclass(frozen=True)
class Unit(_Row):
    """A row of the chart. A bar of None is unknown."""

    key: str
    side: Side
    name: str
    name_ja: str | None = None
    white: int | None = None
    yellow: int | None = None
    unnamed: bool = False  # `name` is a placeholder for the one on the printed panel

    def bar(self, damaged: bool) -> int | None:
        return self.yellow if damaged else self.white


@dataclass(frozen=True)
class Table(_Row):
    """Six cells, read at the lit lamp."""

    key: str
    name: str
    cells: tuple[str, ...]
    name_ja: str | None = None
    cells_ja: tuple[str, ...] | None = None
    unknown: bool = False  # the printed panel has this table, and no cell has been copied yet
    blank: tuple[int, ...] = ()  # the indexes of the cells that were left empty, which are shown as "-"


@dataclass(frozen=True)
class Outcome:
    """What happens to the loser, from this difference or ratio upwards. None is unknown."""

    start: float | None
    result: str | None
    result_ja: str | None = None

    def describe(self) -> dict[str, Any]:
        return {"from": self.start, "result": self.result, "result_ja": self.result_ja}


@dataclass(frozen=True)
class Contest(_Row):
    """What each lamp adds to each side's strength, and what the totals then mean. None is unknown."""

    key: str
    name: str
    compare: Comparison | None
    left_bonus: tuple[int | None, ...]
    right_bonus: tuple[int | None, ...]
    outcomes: tuple[Outcome, ...]
    name_ja: str | None = None

    def bonus(self, side: Side) -> tuple[int | None, ...]:
        return self.left_bonus if side == "left" else self.right_bonus

    @property
    def unknown(self) -> list[Words]:
        """What the owner has yet to enter."""
        lacking = {
            msg("the lamps' bonuses"): None in self.left_bonus + self.right_bonus,
            msg("how totals are compared"): self.compare is None,
            msg("the margin that each outcome needs"): any(
                outcome.start is None for outcome in self.outcomes
            ),
            msg("what happens to the loser"): any(outcome.result is None for outcome in self.outcomes),
        }
        return [words for words, lacks in lacking.items() if lacks]

    def describe(self) -> dict[str, Any]:
        outcomes = [outcome.describe() for outcome in self.outcomes]
        return {**asdict(self), "outcomes": outcomes, "unknown": bool(self.unknown)}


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
    contests: tuple[Contest, ...] = ()

    @property
    def called(self) -> Words:
        return Words(self.title, self.title_ja or self.title)

    @property
    def rules(self) -> dict[str, str]:
        """The choice in force for every rule."""
        return {rule: self.settled.get(rule, next(iter(choices))) for rule, choices in RULES.items()}

    @property
    def assumed(self) -> tuple[str, ...]:
        """The rules that the chart does not set."""
        return tuple(rule for rule in RULES if rule not in self.settled)

    def describe(self) -> dict[str, Any]:
        """The chart, ready for JSON."""
        fields = {key: value for key, value in asdict(self).items() if key not in ("settled", "path")}
        contests = [contest.describe() for contest in self.contests]
        return {**fields, "contests": contests, "rules": self.rules, "assumed": self.assumed}

    def force(self, side: Side) -> Force:
        return self.left if side == "left" else self.right

    def units_of(self, side: Side) -> tuple[Unit, ...]:
        return tuple(unit for unit in self.units if unit.side == side)

    def describe_forces(self) -> dict[Side, dict[str, str | None]]:
        return {side: {"name": self.force(side).name, "name_ja": self.force(side).name_ja} for side in SIDES}

    def unit(self, name: str) -> Unit:
        """The unit with this key, English name or Japanese name."""
        return self.units[self._find("unit", self.units, name)]

    def table(self, name: str) -> Table:
        """The table with this key, English name or Japanese name."""
        return self.tables[self._find("table", self.tables, name)]

    def contest(self, name: str | None = None) -> Contest:
        """The contest with this key or name; without one, the chart's only contest."""
        if name is None and len(self.contests) > 1:
            keys = ", ".join(contest.key for contest in self.contests)
            raise WhichContestError(_WHICH.fill(chart=self.name, keys=keys))
        if name is None and self.contests:
            return self.contests[0]
        return self.contests[self._find("contest", self.contests, name or "")]

    def _find(self, kind: str, rows: Sequence[Unit | Table | Contest], name: str) -> int:
        wanted = fold(name)
        keys = [row.key for row in rows]
        if wanted in keys:
            return keys.index(wanted)
        named = [i for i, row in enumerate(rows) if wanted in (fold(row.name), fold(row.name_ja or row.name))]
        if len(named) == 1:
            return named[0]
        facts = {"kind": _KINDS[kind], "chart": self.name, "name": repr(name)}
        if named:
            raise EjdError(_SEVERAL.fill(**facts, keys=", ".join(keys[i] for i in named)))
        if not rows:
            raise NoRowsError(_NONE.fill(**facts))
        raise EjdError(_NO_SUCH.fill(**facts, keys=", ".join(keys)))
