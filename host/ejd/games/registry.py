"""Every game that can be played, by its stored name."""

from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.games.dan_no_ura.keeper.battle import DanNoUra
from ejd.games.dan_no_ura.map.battle import DanNoUraMap
from ejd.games.engine.game import Game
from ejd.games.engine.refereed import Refereed
from ejd.games.ohama.keeper.campaign import Ohama
from ejd.games.ohama.map.referee import OhamaMap
from ejd.games.plain import Plain

_CLASSES: tuple[type[Game], ...] = (DanNoUra, DanNoUraMap, Ohama, OhamaMap, Plain)
GAMES = {game.name: game for game in _CLASSES}


def game_called(name: object) -> type[Game]:
    if not isinstance(name, str) or name not in GAMES:
        raise EjdError(
            msg("This ejd has no game called {name!r}. Its games are: {games}.").fill(
                name=name, games=", ".join(GAMES)
            )
        )
    return GAMES[name]


def refereed_games() -> dict[str, type[Refereed]]:
    """By their kind."""
    return {game.kind: game for game in GAMES.values() if issubclass(game, Refereed)}
