"""Whole games, as pure folds over their events. A module here that sets `GAME` is a game."""

import importlib
import pkgutil

from ejd.errors import EjdError
from ejd.rules.games.game import Game
from ejd.words import msg


def known_games() -> dict[str, type[Game]]:
    modules = (
        importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    )
    return {module.GAME.name: module.GAME for module in modules if hasattr(module, "GAME")}


def game_called(name: object) -> type[Game]:
    games = known_games()
    if not isinstance(name, str) or name not in games:
        raise EjdError(
            msg("This ejd has no game called {name!r}. Its games are: {games}.").fill(
                name=name, games=", ".join(games)
            )
        )
    return games[name]
