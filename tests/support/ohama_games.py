"""Random games of Ohama under random settings, each checked at every step and then replayed."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from ejd.games.engine.event import Event
from ejd.games.engine.position import Position
from ejd.games.engine.record import begin
from ejd.games.ohama.map.referee import OhamaMap
from ejd.games.ohama.map.settings import SETTINGS

__all__ = ["check_position", "check_random_game", "random_game"]


def random_game(fields: Mapping[str, Any], seed: int) -> Iterator[tuple[dict[str, Any], Position]]:
    """Each stored event, the opening first. Forces are split in any way, not only those that are listed."""
    rng = Random(seed)
    rules = {key: rng.choice(list(setting.choices)) for key, setting in SETTINGS.items()}
    opening = begin(OhamaMap, OhamaMap.opening({**fields, "rules": rules}, rng)).opening
    position = opening.position
    yield opening.event, position
    while not position.result():
        war = position.game
        assert isinstance(war, OhamaMap)
        seat = rng.choice(war.waiting_for())
        legal = war.view(seat).legal(seat)
        # Left to itself, chance seldom finds a fight.
        attacks = [it for it in legal if war.board.occupier(it.get("to", "")) not in (seat, None)]
        action = rng.choice(attacks if attacks and rng.random() < 0.6 else legal)
        if action["type"] == "march":
            first, *others = action["pieces"]
            action["pieces"] = [first, *(piece for piece in others if rng.random() < 0.85)]
        event = Event(action)
        position, lines = position.after(event)
        assert lines
        yield event.read, position


def check_position(war: OhamaMap) -> None:
    afield = war.task.force if war.task and war.task.kind in ("retreat", "tie") else ()
    pieces = [*(piece for _, piece in war.board.pieces()), *afield, *war.lost]
    assert len({piece.id for piece in pieces}) == len(pieces), "a piece is in two places"
    assert sum(piece.rank != "unit" for piece in pieces) == len(war.scenario.leaders), "a leader has vanished"
    for side, mix in war.scenario.mix.items():
        units = [piece.strength for piece in pieces if piece.side == side and piece.rank == "unit"]
        assert Counter([*units, *war.pools[side]]) == Counter(mix), "the counter mix has changed"
        chits = [chit.kind for chit in war.chits if (chit.turn, chit.side) == (war.turn, side)]
        assert len(chits) + war.queue.count(side) == (3 if war.turn else 0), "not three actions"
        assert sum(kind.startswith("card") for kind in chits) <= 1, "two cards in a turn"
    for box, stack in war.board.stacks.items():
        assert {piece.side for piece in stack} == {war.board.holders[box]}, "enemies share a box"
    assert all(end in war.scenario.neighbours[start] for _, start, end in war.trail), "a move left the roads"
    assert war.turn <= 9


def check_random_game(fields: Mapping[str, Any], seed: int) -> Position:
    events = []
    for event, position in random_game(fields, seed):
        assert isinstance(position.game, OhamaMap)
        check_position(position.game)
        events.append(event)
    opening, *steps = json.loads(json.dumps(events))
    replayed = begin(OhamaMap, opening).position
    for step in steps:
        replayed, _ = replayed.after(Event(step))
    assert replayed == position, "the replay differs"
    return position
