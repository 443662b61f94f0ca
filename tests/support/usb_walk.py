"""A seeded walk through the states of USB, for every rig to follow."""

import random
from typing import NamedTuple

_ENUMERATED = ("closed", "stalled", "reading")


class Move(NamedTuple):
    mode: str
    reset: bool  # whether a bus reset comes first. Without one, leaving "suspended" is a resume.
    hellos: int  # what the host sends just before the move, if its port is open
    presses: int


def walk(seed, moves, most_presses=4):
    """It starts on a Pico that has never been enumerated."""
    chance = random.Random(seed)
    mode = "absent"
    yield Move(mode, False, 0, chance.randint(0, most_presses))
    for _ in range(moves):
        hellos = chance.choice([0, 1, 3]) if mode in ("stalled", "reading") else 0
        reset = mode == "absent" or chance.random() < 0.2
        others = [other for other in (*_ENUMERATED, "suspended", "suspended") if other != mode]
        mode = chance.choice(_ENUMERATED if reset else others)
        yield Move(mode, reset, hellos, chance.randint(0, most_presses))
