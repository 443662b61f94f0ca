"""A contest of totals: each side's strength, plus what the lamp gives it, against the other's."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ejd.charts.model import FACES, SIDES, Chart, Contest, Side, UnknownValueError, check_face, other
from ejd.charts.totals import standing
from ejd.core.errors import EjdError
from ejd.core.messages import listed, msg

__all__ = ["MAX_STRENGTH", "Fight", "fight", "winners"]

MAX_STRENGTH = 9999

_UNKNOWN = msg(
    "{contest} cannot be judged yet: the {chart} chart lacks {values}. "
    "Copy them from your printed panel and rule sheet."
)
_STRENGTH = msg("A strength of {strength} cannot be judged. Give a whole number from 0 to {most}.")


@dataclass(frozen=True)
class Fight:
    """`left` and `right` are the sides' strengths, before the lamp's bonus."""

    chart: Chart
    contest: Contest
    left: int
    right: int

    def __post_init__(self) -> None:
        if unknown := self.contest.unknown:
            words = _UNKNOWN.fill(contest=self.contest.called, chart=self.chart.name, values=listed(unknown))
            raise UnknownValueError(words, chart=self.chart)
        for strength in (self.left, self.right):
            if not 0 <= strength <= MAX_STRENGTH:
                raise EjdError(_STRENGTH.fill(strength=strength, most=MAX_STRENGTH))

    def describe(self) -> dict[str, Any]:
        """The fight with everything that it takes from the chart."""
        contest = self.contest
        return {
            "question": "contest",
            "chart": self.chart.name,
            "contest": {"key": contest.key, "name": contest.name, "name_ja": contest.name_ja},
            "forces": self.chart.describe_forces(),
            "strengths": {"left": self.left, "right": self.right},
            "compare": contest.compare,
            "bonuses": {side: list(contest.bonus(side)) for side in SIDES},
            "outcomes": [outcome.describe() for outcome in contest.outcomes],
        }

    def read(self, face: int) -> dict[str, Any]:
        check_face(face)
        described = self.describe()
        return {"face": face, **_judged(described, face), **described}

    def result(self, face: int) -> tuple[Side | None, str | None]:
        """Who loses at this face, and what happens to them."""
        verdict = self.read(face)
        return verdict["loser"], verdict["result"]

    def odds(self) -> dict[tuple[Side | None, str | None], Fraction]:
        """The chance of each result, in the order of the faces."""
        return {result: Fraction(n, 6) for result, n in Counter(map(self.result, FACES)).items()}


def fight(chart: Chart, left: int, right: int, contest: str | None = None) -> Fight:
    """A fight in the named contest, or in the chart's only one."""
    return Fight(chart, chart.contest(contest), left, right)


def winners(verdict: Mapping[str, Any]) -> list[Side | None]:
    """Whom each of the six faces would have favoured. None: a tie, or a win too narrow to have an effect."""
    faces = [_judged(verdict, face) for face in FACES]
    return [None if judged["result"] is None else other(judged["loser"]) for judged in faces]


def _judged(described: Mapping[str, Any], face: int) -> dict[str, Any]:
    totals = {side: described["strengths"][side] + described["bonuses"][side][face - 1] for side in SIDES}
    outcomes = described["outcomes"]
    stands = standing(totals, described["compare"], [outcome["from"] for outcome in outcomes])
    reached = {} if stands.reached is None else outcomes[stands.reached]
    return {
        "totals": totals,
        "loser": stands.loser,
        "result": reached.get("result"),
        "result_ja": reached.get("result_ja"),
        "assumed": ["zero"] if stands.against_zero else [],
    }
