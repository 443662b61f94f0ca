"""The ways in which a user may name one side of an attack."""

from collections.abc import Sequence

from ejd.charts.model import SIDES, Chart, Side, fold
from ejd.core.errors import EjdError
from ejd.core.messages import msg

__all__ = ["side_named"]


def side_named(chart: Chart, units: Sequence[str], who: str, option: str) -> Side:
    """The side that `who` names: as left or right, by a unit of this attack, or by its army.

    `option` is what an error calls the place where `who` was given.
    """
    fighting = [chart.unit(name) for name in units]
    ways: list[list[tuple[Side, Sequence[str]]]] = [
        [(side, [side]) for side in SIDES],
        [(unit.side, [unit.key]) for unit in fighting],
        [(unit.side, unit.called) for unit in fighting],
        [(side, chart.force(side).called) for side in SIDES],
    ]
    for way in ways:
        sides = {side for side, names in way if fold(who) in map(fold, names)}
        if len(sides) == 1:
            return sides.pop()
    choices = ", ".join([*(unit.key for unit in fighting), *SIDES])
    raise EjdError(
        msg("{option} {who} does not tell the two sides apart. Give one of: {choices}.").fill(
            option=option, who=who, choices=choices
        )
    )
