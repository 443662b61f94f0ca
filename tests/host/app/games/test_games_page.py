"""Whole games as players play them, in Chromium."""

import runpy
import shutil

import pytest
from playwright.sync_api import expect

import ejd.server.server
from ejd.charts.store import load_chart
from ejd.games.registry import GAMES
from tests.support.browser import PHONE
from tests.support.command import ejd as run
from tests.support.command import exported
from tests.support.game_page import Players

pytestmark = pytest.mark.browser


def sit_down(open_page, served, game, **options):
    page = open_page(served, "games", **options)
    page.locator(f'.way[data-game="{game}"] button').click()
    return Players(page)


def test_dan_no_ura_from_the_first_tide_to_victory_on_points(serve, open_page, pico):
    served = serve(pico)
    we = sit_down(open_page, served, "dan-no-ura")
    page = we.page
    we.see("Pico connected", "#status")
    we.see("three formations", "#set-up")
    expect(page.locator("#next")).to_be_disabled()
    we.choose("Heike leader A")
    we.tap(".switch input")
    we.tap("#next")
    we.see("Tide with the HeikeOne hex costs 1 with the tide, 2 across it, 3 against it", "#tide")
    we.see("A ship has 12 to spend, or 8 if damaged", "#tide")
    we.see("Yoshitsune ignores zones", "#rules")
    we.step(we.piece("tomomori").click)
    expect(we.piece("tomomori")).to_have_accessible_name("Tomomori, healthy, bar unknown, moved")

    # The first fight asks for the bar that no source gives, and the chart keeps it.
    we.tap("#next")
    we.see("no unit between", "#rules")
    we.piece("heike healthy").click()
    we.piece("genji healthy").click()
    we.see("how many columns does the white bar cover")
    we.button("3").click()
    we.press(pico, 1)
    we.see("Ordinary Genji damaged")
    assert load_chart("dan-no-ura").unit("genji").white == 3
    we.button("Same again").click()
    we.press(pico, 2)
    expect(we.piece("genji damaged")).to_have_accessible_name("Ordinary Genji, 2 damaged, bar unknown")
    we.see("shot 2", '[data-piece="heike healthy"]')
    pico.press(1)
    we.see("Nobody is harmed")

    # The wrong unit was tapped: undo, and give the same roll to the right one.
    we.tap("#next")
    we.fight(pico, "heike healthy", "genji healthy", 1)
    we.see("17/18", ".head")
    we.tap("#undo")
    we.see("18/18", ".head")
    we.piece("yoshitsune").click()
    we.piece("heike healthy").click()
    we.choose("Use the 1 rolled")
    we.see("Yoshitsune eliminated")
    expect(we.piece("yoshitsune")).to_be_disabled()

    we.restart(served, serve, pico)
    we.see("Pico connected", "#status")
    we.see("Yoshitsune eliminated", "#story")
    we.fight(pico, "heike healthy", "genji healthy", 6)
    for turn in range(1, 6):
        for phase in range(2 if turn == 1 else 0, 6):
            we.see({3: "Slack tide", 4: "with the Genji", 5: "with the Genji"}.get(turn, "Heike"), "#tide")
            if phase % 3:
                we.step(lambda: page.keyboard.press("n"))
            else:
                page.keyboard.press("n")
                we.see("No ship has moved", "#toast")
                we.choose("End the move phase", "#toast")

    we.see("Count points")
    for name, value in (("Yoshitsune", "５"), ("Ordinary Heike", "2")):
        field = page.get_by_label(f"Points for {name}")
        field.fill(value)
        we.step(field.blur)
    we.see("Victory for the Heike")
    we.button("Report", "#readout").click()
    report = run("game", "report").stdout
    lines = [line.removeprefix("  - ") for line in report.splitlines() if line.strip("=")]
    expect(page.locator("#report :is(h2, h3, p, li)")).to_have_text(lines)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save as a file").click()
    assert saved.value.path().read_text(encoding="utf-8") == report
    assert "Victory for the Heike: Heike 5 points, Genji 2 *" in report
    assert "Ordinary Genji eliminated (lamp 1) [undone]" in report
    assert [roll["face"] for roll in exported()] == [1, 2, 1, 1, 6]


def test_ohama_from_the_deal_to_both_cities(serve, open_page):
    served = serve()
    we = sit_down(open_page, served, "ohama")
    page = we.page
    we.choose("Ohama")
    we.tap("#next")

    def act(side, *actions):
        for action in actions:
            we.tap(f'.camp[data-camp="{side}"] [data-action="{action}"]')

    def combat(attacker, **strengths):
        page.locator(f'.camp[data-camp="{attacker}"] [data-deed="combat"]').click()
        for side, digits in strengths.items():
            for digit in digits:
                we.button(digit, f'.keypad[data-camp="{side}"]').click()

    act("ohama", "march")
    we.choose("Ohama", '[aria-label="Who holds Wakyo"]')
    act("ohtomo", "card")
    we.see("does not hold Wakyo")
    act("ohama", "card", "card-recruit")
    we.see("already used")
    we.choose("Allow it anyway")
    act("ohtomo", "recruit", "march")
    combat("ohtomo", ohama="0", ohtomo="00")
    we.choose("Neither retreats")
    we.tap("#next")

    we.tap('.camp[data-camp="ohama"] [data-deed="leader"]')
    we.see("Victory for Ohtomo")
    we.step(lambda: page.keyboard.press("Control+z"))
    act("ohama", "card-march")
    we.restart(served, serve)
    we.see("Card given up", '.camp[data-camp="ohama"]')
    we.see("2", ".track [aria-current]")

    combat("ohama", ohama="203")
    page.get_by_label("Strengths of Ohtomo").fill("１ x")
    we.see("whole numbers", ".outcome")
    page.get_by_label("Strengths of Ohtomo").fill("１ 1")
    we.see("5 (2+0+3) against 2 (1+1): Ohtomo retreats one box and loses one unit", ".outcome")
    we.step(lambda: page.keyboard.press("Enter"))
    we.choose("Ohama", '[aria-label="Who holds Ootsu"]')
    we.see("Victory for Ohama")
    we.see("Victory for Ohama", "#announcer")
    page.get_by_role("link", name="Another game").click()
    we.see("Victory for Ohama", ".kept")
    assert "Allowed: Ohama gives up the card to recruit [players' ruling]" in run("game", "report").stdout


def test_a_phone_in_japanese_and_a_laptop_share_one_battle(serve, open_page, pico, own_chart):
    served = serve(pico)
    phone = sit_down(open_page, served, "dan-no-ura", size=PHONE, locale="ja-JP")
    laptop = Players(open_page(served, "games"))
    phone.see("Pico 接続中", "#status")
    phone.choose("平家の兵")
    phone.tap("#next")

    served.skip_ahead(2)  # Sooner, the laptop would be asked whether it means a second change of phase.

    # Units tapped before the phase was changed stay tapped. The laptop needs only its keyboard.
    for name in ("tomomori", "genji healthy"):
        laptop.piece(name).press("Enter")
    laptop.step(lambda: laptop.button("Melee", "#readout").press("Enter"))
    expect(phone.piece("tomomori")).to_have_attribute("aria-pressed", "true")
    phone.press(pico, 1)
    phone.see("源氏の兵を除去")
    laptop.see("Lamp 1. Tomomori attacks Ordinary Genji: Ordinary Genji eliminated", "#announcer")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    lamps = phone.page.locator(".lamps").bounding_box()
    assert lamps["y"] + lamps["height"] <= PHONE[1]

    markup = "<img src=x onerror=alert(1)>"
    laptop.button("Note").click()
    laptop.page.keyboard.type(markup)
    laptop.choose("Add the note")
    phone.see(f"メモ：{markup}", "#story")
    expect(phone.page.locator("#view img")).to_have_count(0)

    laptop.button("Overrule").click()
    laptop.choose("Ordinary Heike, one more damaged")
    laptop.choose("eliminated", 'dialog [aria-label="Emperor Antoku"]')
    phone.see("源氏の勝利")
    phone.see("平家の兵：無傷 11、損傷 1 プレイヤーの裁定", "#story")
    phone.choose("続行する")
    phone.tap("#next")
    phone.tap("#through")
    phone.tap("#through")
    laptop.see("Two ships are over the western line")


THIRD_GAME = """
from dataclasses import dataclass, replace

from ejd.games.engine.game import Ending, Game
from ejd.core.messages import Words, as_typed
from ejd.games.engine.log import Line
from ejd.charts.questions import lookup


@dataclass(frozen=True)
class Regatta(Game):
    name, title, chart = "regatta", Words("Regatta", "競漕"), "practice"
    sides = {"crew": as_typed("the crew"), "sea": as_typed("the sea")}
    weather: str = "Unknown"

    def question(self, chart, declared):
        return lookup(chart, "weather")

    def after(self, event):
        if event.choice("type", ["settings", "roll"]) == "settings":
            return self, [Line(as_typed("Afloat"))]
        weather = event.whole("verdict")["cell"]
        return replace(self, weather=weather), [Line(as_typed(weather))]

    def stage(self):
        return as_typed("At sea")

    def endings(self):
        return [Ending("storm", "sea", as_typed("A storm"))] if self.weather == "Storm" else []

    def describe(self):
        return {"weather": self.weather}
"""
THIRD_VIEW = """
import { h } from "../../lib/dom.js";
const label = ({ game, state }) => (game.declared ? "Press" : state.weather);
const board = (kit) => h("button", { onclick: () => kit.declare({}) }, label(kit));
export default { blurb: ["Rowing", "ボート"], open: (kit) => ({ draw: () => ({ board: board(kit) }) }) };
"""


@pytest.fixture
def third_game(tmp_path, monkeypatch):
    """As if two files had been added to the package, and one name to the registry."""
    static = shutil.copytree(ejd.server.server.STATIC, tmp_path / "static")
    (static / "games" / "regatta").mkdir()
    (static / "games" / "regatta" / "regatta.js").write_text(THIRD_VIEW, encoding="utf-8")
    (tmp_path / "regatta.py").write_text(THIRD_GAME, encoding="utf-8")
    monkeypatch.setattr(ejd.server.server, "STATIC", static)
    monkeypatch.setitem(GAMES, "regatta", runpy.run_path(tmp_path / "regatta.py")["Regatta"])


def test_a_third_game_needs_only_its_module_and_its_view(third_game, serve, open_page, pico):
    served = serve(pico)
    we = sit_down(open_page, served, "regatta")
    we.see("Pico connected", "#status")

    def roll(weather_now, face):
        we.button(weather_now).click()
        we.see("Press", ".board")
        we.step(lambda: pico.press(face))

    roll("Unknown", 5)
    we.tap("#undo")
    roll("Unknown", 4)
    we.restart(served, serve, pico)
    we.see("Pico connected", "#status")
    roll("Rain", 6)
    we.see("Victory for the sea")
    assert served.request("GET", "/api/games/1/report").body.endswith(b"Fog [undone]\n  - Rain\n  - Storm\n")
