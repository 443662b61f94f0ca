"""The released name of ejd.app.kept_games."""

from ejd.app.kept_games import (
    BEGINNING,
    FORMAT,
    STEP,
    KeptGame,
    UnreadableGameError,
    kept_game,
    kept_games,
    last_played,
    start_game,
)

__all__ = [
    "BEGINNING",
    "FORMAT",
    "STEP",
    "KeptGame",
    "UnreadableGameError",
    "kept_game",
    "kept_games",
    "last_played",
    "start_game",
]
