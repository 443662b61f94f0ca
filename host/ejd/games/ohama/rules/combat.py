"""Combat, from the two revealed totals."""

from collections.abc import Mapping
from typing import NamedTuple

from ejd.charts.totals import standing
from ejd.core.messages import Words, msg
from ejd.games.ohama.rules.terms import ENEMY, SIDES

_RATIOS = (1, 2, 3)  # at which the loser loses no unit, one, and two
_LOSSES = {"plain": 0, "double": 1, "triple": 2}
_OUTCOMES = (
    msg("{loser} retreats one box"),
    msg("{loser} retreats one box and loses one unit"),
    msg("{loser} retreats one box and loses two units"),
)


class Outcome(NamedTuple):
    loser: str | None  # None: a tie that the players decide
    losses: int = 0
    setting: str | None = None  # the setting that decided it, if any

    def in_words(self) -> Words:
        if not self.loser:
            return msg("neither side retreats")
        return _OUTCOMES[self.losses].fill(loser=SIDES[self.loser])

    def as_a_choice(self) -> Words:
        return self.in_words() if self.loser else msg("Neither retreats")


OUTCOMES = [*(Outcome(side, losses) for side in SIDES for losses in _LOSSES.values()), Outcome(None)]


def resolve(totals: Mapping[str, int], attacker: str, rules: Mapping[str, str]) -> Outcome:
    loser, reached, against_zero = standing(totals, "ratio", _RATIOS)
    if not loser:
        return Outcome({"attacker": attacker, "defender": ENEMY[attacker]}.get(rules["tie"]), setting="tie")
    return Outcome(loser, _LOSSES[rules["zero"]], "zero") if against_zero else Outcome(loser, reached or 0)
