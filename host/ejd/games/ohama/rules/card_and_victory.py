"""The rules of the card and of victory, which the keeper and the refereed game share."""

from collections.abc import Callable, Mapping

from ejd.core.messages import msg
from ejd.games.engine.game import Ending
from ejd.games.engine.log import Mark
from ejd.games.ohama.rules.terms import CITIES, ENEMY, SIDES

__all__ = ["SLAIN", "WITH_THE_CARD", "lacks_wakyo", "victories"]

WITH_THE_CARD = ("card", "card-march", "card-recruit")
SLAIN = msg("{side}'s leader is eliminated")
_BOTH_CITIES = msg("Ohama holds Wakyo and Ootsu")
_OUT_OF_TIME = msg("Ohama has not won in nine turns")


def lacks_wakyo(side: str, kind: str, holders: Mapping[str, str | None], rules: Mapping[str, str]) -> bool:
    """Whether this action needs Wakyo, and the side does not hold it."""
    needed = kind == "card" or (kind in WITH_THE_CARD and rules["giving-up"] == "needs-wakyo")
    return needed and holders.get("wakyo") != side


def victories(
    fallen: Mapping[str, tuple[Mark, ...]],
    holders: Mapping[str, str | None],
    time_is_up: bool,
    rules: Mapping[str, str],
    assumption_marks: Callable[[str], tuple[Mark, ...]],
) -> list[Ending]:
    """`fallen` has each side whose leader is eliminated, with the marks of that loss."""
    endings = [
        Ending(f"{side}-leader", ENEMY[side], SLAIN.fill(side=SIDES[side]), marks)
        for side, marks in sorted(fallen.items())
    ]
    both_cities = all(holders.get(city) == "ohama" for city in CITIES)
    if both_cities and (time_is_up or rules["cities"] == "at-once"):
        endings.append(Ending("cities", "ohama", _BOTH_CITIES, assumption_marks("cities"), time_is_up))
    elif time_is_up:
        winner = "ohtomo" if rules["time"] == "ohtomo" else None
        endings.append(Ending("time", winner, _OUT_OF_TIME, assumption_marks("time"), final=True))
    return endings
