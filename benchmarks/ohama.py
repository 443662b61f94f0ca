"""Ohama on its practice scenario: the opponent's strength and speed, the balance, and random games."""

from collections import Counter
from collections.abc import Iterator

from benchmarks import in_pyodide
from benchmarks.figure import Figure
from ejd.games.engine.simulation import simulate
from ejd.games.ohama.map.referee import OhamaMap
from tests.support.ohama import PRACTICE
from tests.support.ohama_games import check_random_game

_GAMES, _SEED, _RANDOM_GAMES = 200, 0, 3000

# All of one side's choices in a turn, its plot included.
_THINK = """
import collections, time, tomllib
from ejd.games.ohama.map.referee import OhamaMap
from ejd.games.engine.simulation import play
fields = tomllib.load(open("/host/ejd/maps/builtin/ohama.toml", "rb"))
turns, choices, think = collections.Counter(), [], OhamaMap.players["computer"]
def timed(view, seat, rng):
    started = time.perf_counter()
    action = think(view, seat, rng)
    choices.append(time.perf_counter() - started)
    turns[seed, seat, view.turn + view.plotting] += choices[-1]
    return action
OhamaMap.players["computer"] = timed
for seed in range(20):
    list(play(OhamaMap, fields, ["computer", "computer"], seed))
f"{max(turns.values())} {max(choices)}"
"""


def strength() -> Iterator[Figure]:
    for rival, least in (("random", 85), ("greedy", 60)):
        as_ohama = simulate(OhamaMap, PRACTICE, ["computer", rival], _GAMES // 2, _SEED).wins[0]
        as_ohtomo = simulate(OhamaMap, PRACTICE, [rival, "computer"], _GAMES // 2, _SEED).wins[1]
        share, note = 100 * (as_ohama + as_ohtomo) / _GAMES, f"{as_ohama} as Ohama, {as_ohtomo} as Ohtomo"
        yield Figure(
            f"Ohama, {_GAMES} games: the computer beats {rival}", share, "%", note=note, at_least=least
        )
    wins = simulate(OhamaMap, PRACTICE, ["computer", "computer"], _GAMES, _SEED).wins
    for side, won in zip(OhamaMap.sides.values(), wins, strict=True):
        yield Figure(f"Against itself, {side.en} wins", 100 * won / _GAMES, "%", 65, at_least=35)


def random_games() -> Iterator[Figure]:
    """A crash, an illegal position or a replay that differs ends the run."""
    ends = Counter(check_random_game(PRACTICE, seed).game.endings()[0].key for seed in range(_RANDOM_GAMES))
    note = ", ".join(f"{count:,} by {way}" for way, count in ends.most_common())
    yield Figure("Ohama: random games checked and replayed", ends.total(), note=note)


def thinking() -> Iterator[Figure]:
    turn, choice = map(float, in_pyodide.run(_THINK).split())
    yield Figure("Ohama in Pyodide: the longest turn of 20 games", 1000 * turn, "ms", 2000)
    yield Figure("The longest single choice", 1000 * choice, "ms")


SPEED = {"ohama-thinking": thinking}
EVIDENCE = {"ohama-strength": strength, "ohama-random": random_games}
