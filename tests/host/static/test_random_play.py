"""Random taps, presses, reloads and lost replies. After each, every screen shows what is stored."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from ejd.charts.editing import OwnCharts
from ejd.charts.verdict_text import verdict_texts
from ejd.games.engine.storage import stored_game
from ejd.logbook import Logbook
from tests.support.browser import IN_BROWSER, LAPTOP, TABLET, connected
from tests.support.fingers import all_sent, end_double_tap
from tests.support.tools import wait_until

pytestmark = pytest.mark.browser

CHART = Path(__file__).parents[2] / "fixtures" / "release-0.2" / "contest.toml"
SIDES = ("left", "right")

SHOWN = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const numbers = (selector) => all(selector).map((found) => parseInt(found.value || found.textContent));
  const isRoll = one("#readout:is([data-kind=verdict], [data-kind=roll])");
  return JSON.stringify({
    lamps: all(".lamp.lit").map((lamp) => Number(lamp.dataset.face)),
    verdict: isRoll && one("[data-kind=verdict] h2")?.textContent || null,
    revision: Number(one(".game-shell")?.dataset.revision),
    turn: one(".turn")?.textContent,
    side: one(".strip [aria-pressed=true]")?.dataset.side,
    points: numbers(".score input"),
    totals: ["left", "right"].map((side) => numbers(`.contest .name[data-side=${side}] strong`)[0] ?? 0),
  });
}"""


def becomes(read, wanted):
    with suppress(AssertionError):  # The comparison below shows what differs.
        wait_until(lambda: read() == wanted)
    assert read() == wanted


class Players:
    """Makes the taps, and keeps its own count of what they should have done."""

    def __init__(self, served, pico, pages, chance):
        self.served, self.pico, self.pages, self.chance = served, pico, pages, chance
        self.faces, self.points, self.goes = [], [0, 0], 0
        self.pieces = [[], []]
        self.is_counting = False  # the words beside the panel are about the next press
        self.lost_replies = 0

    def tap(self, page, selector, times=1):
        end_double_tap(page)
        page.locator(selector).click(click_count=times)

    def count(self, page, side=None):
        side = self.chance.randrange(2) if side is None else side
        strength, times = self.chance.randint(1, 3), self.chance.randint(1, 3)
        self.tap(page, f".strength-keys[data-side={SIDES[side]}] > :nth-child({strength})", times)
        self.pieces[side] += [strength] * times
        self.is_counting = True

    def take_out(self, page):
        side = self.chance.randrange(2)
        self.count(page, side)
        self.check()
        self.tap(page, f".counted [data-side={SIDES[side]}] button >> nth=-1")
        self.pieces[side].pop()
        self.count(page, side)

    def score(self, page):
        side, times = self.chance.randrange(2), self.chance.randint(1, 5)
        self.tap(page, f".score[data-side={SIDES[side]}] button >> nth=1", times)
        self.points[side] += times

    def next_go(self, page):
        self.tap(page, "#next")
        self.goes += 1
        if len(self.pages) > 1:  # so that the other player is not asked whether he means it too
            self.check()
            self.served.api("/api/games/1/events", {"event": {"type": "note", "text": "Tea"}})

    def press(self, page):
        for side in (0, 1):
            if not self.pieces[side]:
                self.count(page, side)
        self.check()
        self.faces.append(self.chance.randint(1, 6))
        self.pico.press(self.faces[-1])
        fought, self.pieces, self.is_counting = self.pieces, [[], []], False
        self.check()
        assert self.stored()[1]["strengths"] == dict(zip(SIDES, map(sum, fought), strict=True))

    def reload(self, page):
        page.reload()
        page.wait_for_selector(".game-shell")

    def lose_a_reply(self, page):
        def lose(route):
            route.fetch()
            route.abort()
            self.lost_replies += 1

        before = self.lost_replies
        page.route(lambda url: ("/events?" in url and "/games/" in url) or "/pairing" in url, lose, times=1)
        self.chance.choice([self.count, self.score, self.next_go])(page)
        all_sent(page)
        assert self.lost_replies == before + 1

    def stored(self):
        with Logbook() as logbook:
            rolls = logbook.newest_rolls(100)
            verdicts = logbook.verdicts([rolls[-1].id]).get(rolls[-1].id) if rolls else None
            return (
                [roll.face for roll in rolls],
                verdicts and verdicts[-1].body,
                stored_game(logbook, 1).read(),
            )

    def stored_steps(self):
        faces, _, record = self.stored()
        return faces, list(record.game.points), record.game.turn, record.game.side

    def check(self):
        for page in self.pages:
            all_sent(page)
        made = (self.faces, self.points, self.goes // 2 + 1, SIDES[self.goes % 2])
        becomes(self.stored_steps, made)
        faces, verdict, record = self.stored()
        game = record.game
        wanted = {
            "lamps": faces[-1:],
            "verdict": verdict_texts(verdict)["outcome"].en if verdict and not self.is_counting else None,
            "revision": record.revision,
            "turn": f"Turn {game.turn}",
            "side": game.side,
            "points": self.points,
            "totals": list(map(sum, self.pieces)),
        }
        for page in self.pages:
            becomes(lambda page=page: json.loads(page.evaluate(SHOWN)), wanted)
            expect(page.locator("#toast")).to_be_empty()


def test_the_lamp_the_verdict_and_the_game_shown_are_the_stored_ones(serve, open_page, pico):
    OwnCharts().receive("totals.toml", CHART.read_bytes())
    served = serve(pico, chart="totals")
    served.api("/api/games", {"game": "plain"})
    # The browser edition has one screen, and no network that could lose a reply.
    pages = [open_page(served, "games", size) for size in ([LAPTOP] if IN_BROWSER else [LAPTOP, TABLET])]
    connected(served)
    chance = Random(24)
    players = Players(served, pico, pages, chance)
    actions = [players.count, players.score, players.next_go, players.press] * 2
    actions += [players.take_out, players.reload] * 2 + ([] if IN_BROWSER else [players.lose_a_reply] * 3)
    chance.shuffle(actions)
    for action in actions:
        action(chance.choice(pages))
        players.check()
