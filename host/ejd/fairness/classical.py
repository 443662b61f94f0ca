"""Chi-square and the odds of a streak. They hold only for a single look, so they decide nothing."""

from collections import deque
from collections.abc import Sequence
from math import erfc, exp, expm1, lgamma, log, log1p, sqrt
from typing import NamedTuple

_STEPS_TO_SETTLE = 30  # streak lengths, after which the recurrence is geometric to a float's precision


class ChiSquare(NamedTuple):
    chi_square: float
    p_value: float


def fit(counts: Sequence[int]) -> ChiSquare:
    """Against equal chances."""
    expected = sum(counts) / len(counts)
    statistic = sum((count - expected) ** 2 / expected for count in counts) if expected else 0.0
    return ChiSquare(statistic, tail(statistic, len(counts) - 1))


def independence(table: Sequence[Sequence[int]]) -> ChiSquare:
    """Against rows that share one set of chances. Empty rows and columns are left out."""
    rows = [row for row in table if any(row)]
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    rolls = sum(map(sum, rows))
    statistic = 0.0
    for column in columns:
        for row, count in zip(rows, column, strict=True):
            expected = sum(row) * sum(column) / rolls
            statistic += (count - expected) ** 2 / expected
    return ChiSquare(statistic, tail(statistic, max(0, len(rows) - 1) * (len(columns) - 1)))


def tail(statistic: float, freedom: int) -> float:
    """The chance of a chi-square this large. Whole degrees of freedom have a closed form."""
    if statistic <= 0 or not freedom:
        return 1.0
    half = statistic / 2
    powers = (twice / 2 for twice in range(freedom % 2, freedom, 2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, series + (erfc(sqrt(half)) if freedom % 2 else 0))


def streak_chance(rolls: int, length: int) -> float:
    """The chance that so many rolls of a fair die have one face at least `length` times running."""
    if rolls < length:
        return 0.0
    chance = repeating = 6.0 ** (1 - length)
    if not 0 < chance < 1:
        return chance
    # The first such streak ends at this roll if none came before it, and it differs from the roll before it.
    earlier = deque([0.0] * (length - 1) + [chance], maxlen=length)
    stepped = min(rolls - length, _STEPS_TO_SETTLE * length)
    for _ in range(stepped):
        chance += (1 - earlier[0]) * repeating * 5 / 6
        earlier.append(chance)
    if chance > 1 - 1e-12:
        return min(chance, 1.0)
    # By now, each further roll has the same chance of ending the first such streak.
    hazard = (1 - earlier[0]) * repeating * 5 / 6 / (1 - chance)
    return chance - (1 - chance) * expm1((rolls - length - stepped) * log1p(-hazard))


def streaks_expected(rolls: int, length: int) -> float:
    """How many streaks of at least this length a fair die makes, on average."""
    return (1 + (rolls - length) * 5 / 6) * 6.0 ** (1 - length) if rolls >= length else 0.0
