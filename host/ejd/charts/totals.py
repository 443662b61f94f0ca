"""The arithmetic of a contest of totals, for charts and for games: who loses, and by how much."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Generic, Literal, NamedTuple, TypeVar

__all__ = ["COMPARISONS", "Comparison", "Standing", "standing"]

Comparison = Literal["difference", "ratio"]
COMPARISONS: tuple[Comparison, Comparison] = ("difference", "ratio")
Army = TypeVar("Army")


class Standing(NamedTuple, Generic[Army]):
    loser: Army | None  # None: a tie
    reached: int | None = None  # the index of the highest threshold reached, if any
    against_zero: bool = False  # a ratio against a total of 0 or less, which passes every threshold


def standing(totals: Mapping[Army, int], compare: Comparison, thresholds: Sequence[float]) -> Standing[Army]:
    """Compare two totals. A ratio is the larger over the smaller, and is never rounded."""
    loser, winner = sorted(totals, key=totals.__getitem__)
    smaller, larger = totals[loser], totals[winner]
    if smaller == larger:
        return Standing(None)
    if compare == "ratio" and smaller <= 0:
        return Standing(loser, len(thresholds) - 1 if thresholds else None, against_zero=True)
    margin = Fraction(larger, smaller) if compare == "ratio" else Fraction(larger - smaller)
    # Through str(), so that 11 to 10 reaches a threshold written as 1.1.
    reached = [place for place, threshold in enumerate(thresholds) if margin >= Fraction(str(threshold))]
    return Standing(loser, reached[-1] if reached else None)
