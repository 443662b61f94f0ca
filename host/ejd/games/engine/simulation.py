"""Whole refereed games between computer players, with a seeded die in place of the device."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from ejd.games.engine.event import Event
from ejd.games.engine.position import Position
from ejd.games.engine.record import begin
from ejd.games.engine.refereed import Action, Refereed

__all__ = ["Tally", "play", "simulate"]


class Tally(NamedTuple):
    games: int
    wins: list[int]  # in the order of the game's sides
    draws: int


def play(
    game: type[Refereed], fields: Mapping[str, Any], levels: Sequence[str], seed: object
) -> Iterator[tuple[Action, Position]]:
    """Each event of one game as it would be stored, the opening first, and the position after it."""
    players = {seat: game.players[level] for seat, level in zip(game.sides, levels, strict=True)}
    # Separate generators, so that no player can predict a roll or a shuffle from its own.
    chance, player_rngs = Random(f"{seed}/chance"), {seat: Random(f"{seed}/{seat}") for seat in players}
    opening = begin(game, game.opening(fields, chance)).opening
    position = opening.position
    yield opening.event, position
    while not position.result():
        state = position.game
        assert isinstance(state, Refereed)
        seat = state.waiting_for()[0]
        action = players[seat](state.view(seat), seat, player_rngs[seat])
        if action["type"] == "roll":
            action = {**action, "verdict": state.ask(Event(action["declared"])).read(chance.randint(1, 6))}
        event = Event(action)
        position, _ = position.after(event)
        yield event.read, position


def simulate(
    game: type[Refereed], fields: Mapping[str, Any], levels: Sequence[str], games: int, seed: int
) -> Tally:
    winners = []
    for number in range(games):
        *_, (_, last) = play(game, fields, levels, f"{seed}/{number}")
        result = last.result()
        winners.append(result and result.winner)
    return Tally(games, [winners.count(side) for side in game.sides], winners.count(None))
