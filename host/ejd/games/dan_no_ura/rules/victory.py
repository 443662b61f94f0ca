"""How a battle ends, for the keeper and the map alike."""

from collections.abc import Mapping

from ejd.core.messages import msg
from ejd.games.dan_no_ura.rules import messages
from ejd.games.dan_no_ura.rules.fleets import ANTOKU
from ejd.games.engine.game import Ending

__all__ = ["SHIPS_TO_WIN", "endings"]

SHIPS_TO_WIN = 2


def endings(
    antoku_lost: bool, ships_through: int, genji_afloat: int, points: Mapping[str, int | None] | None
) -> list[Ending]:
    """`points` are given once the last turn is over; a side's are None while one of its values is unknown."""
    found = []
    if antoku_lost:
        found.append(Ending(ANTOKU, "genji", msg("Emperor Antoku is lost")))
    if ships_through >= SHIPS_TO_WIN:
        why = msg("Two ships are over the western line")
        found.append(Ending("through", "genji", why))
    if not genji_afloat:
        found.append(Ending("wiped-out", "heike", msg("The Genji are wiped out")))
    if points and (heike := points["heike"]) is not None and (genji := points["genji"]) is not None:
        winner = None if heike == genji else "heike" if heike > genji else "genji"
        found.append(Ending("points", winner, messages.score(points), ("assumed",), final=True))
    return found
