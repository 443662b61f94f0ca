"""The questions that a roll can decide: an attack, a contest, or a look-up in a table."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from ejd.charts.contest import Fight
from ejd.charts.model import (
    FACES,
    SIDES,
    Chart,
    Side,
    Table,
    Unit,
    UnknownValueError,
    check_face,
    columns,
    other,
    same_name,
)
from ejd.core.errors import EjdError
from ejd.core.messages import msg

Effect = Literal["unharmed", "damaged", "eliminated"]
Verdict = dict[str, Any]  # ready for JSON, and complete without its chart

_UNKNOWN_BAR = msg(
    "The {colour} bar of {unit} is unknown in the {chart} chart. "
    "Count the columns under each bar on your printed panel, and enter them."
)
_UNKNOWN_TABLE = msg(
    "The {table} table is unknown in the {chart} chart. Copy its six cells from your printed panel."
)
_ONE_SIDE = msg(
    "{one} and {another} are both on the {force} side. "
    "Name one unit of each side; the other side has: {enemies}."
)


class UnknownBarError(UnknownValueError):
    """An attack needs a bar of `unit` that the chart does not have."""

    unit: Unit | None = None


@dataclass(frozen=True)
class Attack:
    """A melee, or a volley of arrows from the side named by `arrows`."""

    chart: Chart
    left: Unit
    right: Unit
    damaged: frozenset[Side] = frozenset()
    arrows: Side | None = None

    def __post_init__(self) -> None:
        for side in SIDES:
            self.bar(side)

    def unit(self, side: Side) -> Unit:
        return self.left if side == "left" else self.right

    def bar(self, side: Side) -> int:
        """The length of the bar that this side fights with."""
        unit, damaged = self.unit(side), side in self.damaged
        length = unit.bar(damaged)
        if length is None:
            colour = (
                msg("yellow", context="before a noun") if damaged else msg("white", context="before a noun")
            )
            words = _UNKNOWN_BAR.fill(colour=colour, unit=unit.called, chart=self.chart.name)
            error = UnknownBarError(words, chart=self.chart)
            error.unit = unit
            raise error
        return length

    def describe(self) -> dict[str, Any]:
        """The attack with everything that it takes from the chart."""
        return {
            "question": "attack",
            "chart": self.chart.name,
            "units": {
                side: {"key": unit.key, "name": unit.name, "name_ja": unit.name_ja}
                for side, unit in zip(SIDES, (self.left, self.right), strict=True)
            },
            "damaged": [side for side in SIDES if side in self.damaged],
            "arrows": self.arrows,
            "bars": {side: self.bar(side) for side in SIDES},
            "rules": self.chart.rules,
            **({"forces": self.chart.describe_forces()} if self._has_a_namesake() else {}),
        }

    def read(self, face: int) -> Verdict:
        check_face(face)
        under = [side for side in SIDES if face in columns(side, self.bar(side))]
        effects, rule = self._effects(under)
        return {
            "face": face,
            **{side: effects.get(side, "unharmed") for side in SIDES},
            **self.describe(),
            "under": under,
            "assumed": [rule] if rule in self.chart.assumed else [],
        }

    def result(self, face: int) -> tuple[Effect, Effect]:
        """What this face does to the left unit and to the right one."""
        verdict = self.read(face)
        return verdict["left"], verdict["right"]

    def odds(self) -> dict[tuple[Effect, Effect], Fraction]:
        """The chance of each result, in the order of the faces."""
        return {result: Fraction(n, 6) for result, n in Counter(map(self.result, FACES)).items()}

    def _effects(self, under: list[Side]) -> tuple[dict[Side, Effect], str | None]:
        """Who is harmed, and which of the chart's rules says so."""
        rules = self.chart.rules
        if self.arrows:
            target = other(self.arrows)
            hit = self.arrows in under and (rules["arrows"] == "covered" or target not in under)
            return ({target: self._wound(target)} if hit else {}), "arrows"
        if under:
            return {side: "eliminated" for side in SIDES if side not in under}, None
        if rules["neither"] == "both-damaged":
            return {side: self._wound(side) for side in SIDES}, "neither"
        if rules["neither"] == "both-eliminated":
            return dict.fromkeys(SIDES, "eliminated"), "neither"
        return {}, "neither"

    def _has_a_namesake(self) -> bool:
        """Whether the other army has a unit with the name of either fighter."""
        return any(
            same_name(fighter.called, enemy.called)
            for fighter in (self.left, self.right)
            for enemy in self.chart.units_of(other(fighter.side))
        )

    def _wound(self, side: Side) -> Effect:
        return "eliminated" if side in self.damaged else "damaged"


@dataclass(frozen=True)
class Lookup:
    """A look-up in a six-cell table."""

    chart: Chart
    table: Table

    def __post_init__(self) -> None:
        if self.table.unknown:
            words = _UNKNOWN_TABLE.fill(table=self.table.called, chart=self.chart.name)
            raise UnknownValueError(words, chart=self.chart)

    def describe(self) -> dict[str, Any]:
        return {
            "question": "table",
            "chart": self.chart.name,
            "table": {"key": self.table.key, "name": self.table.name, "name_ja": self.table.name_ja},
            "cells": list(self.table.cells),
        }

    def read(self, face: int) -> Verdict:
        cell = self.result(face)
        cell_ja = self.table.cells_ja[face - 1] if self.table.cells_ja else None
        return {"face": face, "cell": cell, "cell_ja": cell_ja, **self.describe()}

    def result(self, face: int) -> str:
        check_face(face)
        return self.table.cells[face - 1]

    def odds(self) -> dict[str, Fraction]:
        return {cell: Fraction(n, 6) for cell, n in Counter(self.table.cells).items()}


Question = Attack | Lookup | Fight


def attack(
    chart: Chart, one: str, another: str, damaged: Iterable[Side] = (), arrows: Side | None = None
) -> Attack:
    """The attack between two units named in either order. `damaged` and `arrows` name sides of the chart."""
    left, right = sorted((chart.unit(one), chart.unit(another)), key=lambda unit: unit.side)
    if left.side == right.side:
        enemies = ", ".join(unit.key for unit in chart.units_of(other(left.side)))
        facts = {"one": left.called, "another": right.called, "force": chart.force(left.side).called}
        raise EjdError(_ONE_SIDE.fill(**facts, enemies=enemies or msg("none yet")))
    return Attack(chart, left, right, frozenset(damaged), arrows)


def lookup(chart: Chart, table: str) -> Lookup:
    return Lookup(chart, chart.table(table))


def all_six(question: Question) -> list[Verdict]:
    """The verdict of every face, each with the `faces` that give the same result, and their `odds`."""
    results = {face: question.result(face) for face in FACES}
    alike = {face: [same for same in FACES if results[same] == results[face]] for face in FACES}
    return [
        {**question.read(face), "odds": str(Fraction(len(faces), 6)), "faces": faces}
        for face, faces in alike.items()
    ]
