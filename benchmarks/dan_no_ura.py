"""Dan-no-ura on its practice map: the opponent's strength and speed, the balance, and random games."""

import os
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import in_pyodide
from benchmarks.figure import Figure
from ejd.games.dan_no_ura.map.battle import DanNoUraMap
from ejd.games.engine.simulation import simulate
from tests.support.drawn_sea import PRACTICE
from tests.support.refereeing import check_game, with_random_settings

_GAMES, _SEED, _RANDOM_GAMES = 200, 0, 2000

# Each side's turn, with all that the app does for an action: choosing it, applying it and describing it.
_THINK = """
import collections, dataclasses, json, time, tomllib
from ejd.games.dan_no_ura.map.battle import DanNoUraMap
from ejd.games.engine.simulation import play
fields = tomllib.load(open("/host/ejd/maps/builtin/dan-no-ura.toml", "rb"))
turns, actions = collections.Counter(), []
for seed in range(10):
    mover, started = None, time.perf_counter()
    for _, position in play(DanNoUraMap, fields, ["computer", "computer"], seed):
        json.dumps(dataclasses.replace(position.game, computer=position.game.moving.side).describe())
        if mover:
            actions.append(time.perf_counter() - started)
            turns[seed, mover] += actions[-1]
        mover, started = position.game.moving[:2], time.perf_counter()
f"{max(turns.values())} {max(actions)}"
"""
# From the click's own time stamp until a task that follows the frame which shows the reach.
_TIME_REACH = """() => addEventListener("click", (event) => {
  window.shown = new Promise((done) => requestAnimationFrame(() => setTimeout(() =>
    done([performance.now() - event.timeStamp, document.querySelector(".costs").textContent.length]))));
}, true)"""


def strength() -> Iterator[Figure]:
    for rival, least in (("random", 95), ("greedy", 65)):
        as_heike = simulate(DanNoUraMap, PRACTICE, ["computer", rival], _GAMES // 2, _SEED).wins[0]
        as_genji = simulate(DanNoUraMap, PRACTICE, [rival, "computer"], _GAMES // 2, _SEED).wins[1]
        note = f"{as_heike} as the Heike, {as_genji} as the Genji"
        share = 100 * (as_heike + as_genji) / _GAMES
        yield Figure(f"Dan-no-ura, {_GAMES} games: the computer beats {rival}", share, "%", None, note, least)
    tally = simulate(DanNoUraMap, PRACTICE, ["computer", "computer"], _GAMES, _SEED)
    for side, wins in zip(DanNoUraMap.sides.values(), tally.wins, strict=True):
        yield Figure(
            f"Against itself, {side.en} win", 100 * wins / _GAMES, "%", 65, f"{tally.draws} drawn", 35
        )


def random_games() -> Iterator[Figure]:
    """A crash, an illegal position or a replay that differs ends the run."""
    events = [
        check_game(with_random_settings(PRACTICE, seed), ["random", "random"], seed)
        for seed in range(_RANDOM_GAMES)
    ]
    note = f"{sum(events):,} positions"
    yield Figure(
        "Dan-no-ura: random games checked and replayed", len(events), note=note, at_least=_RANDOM_GAMES
    )


def thinking() -> Iterator[Figure]:
    turn, action = map(float, in_pyodide.run(_THINK).split())
    yield Figure("Dan-no-ura in Pyodide: the longest turn of 10 games", 1000 * turn, "ms", 2000)
    yield Figure("The longest single action", 1000 * action, "ms")


def reach() -> Iterator[Figure]:
    from playwright.sync_api import sync_playwright

    from ejd.server.listening import listen
    from tests.support.browser import Served
    from tests.support.tools import need

    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["EJD_HOME"] = home
        served = Served(
            listen("127.0.0.1:0"), db=Path(home, "logbook.sqlite"), chart=None, real=None, virtual=True
        )
        try:
            served.api("/api/games", {"game": DanNoUraMap.name})
            page = playwright.chromium.launch(executable_path=need("chromium", "google-chrome")).new_page()
            page.goto(f"{served.url}#games")
            page.wait_for_selector(".ship")
            page.wait_for_timeout(2000)
            page.evaluate(_TIME_REACH)
            times = []
            for ship in page.locator('.ship[data-side="left"]').all() * 2:
                ship.click()
                milliseconds, hexes = page.evaluate("shown")
                assert hexes
                times.append(milliseconds)
                page.wait_for_timeout(150)
        finally:
            served.stop()
    note = f"the slowest of {len(times)}: {max(times):.0f} ms"
    yield Figure(
        "Dan-no-ura: from a tap to the drawn reach, median", statistics.median(times), "ms", 50, note
    )


SPEED = {"dan-no-ura-thinking": thinking, "dan-no-ura-reach": reach}
EVIDENCE = {"dan-no-ura-strength": strength, "dan-no-ura-random": random_games}
