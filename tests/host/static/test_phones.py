"""Every screen, sheet and dialog on a phone: nothing clipped, covered or in type under 12 px."""

from importlib.resources import files
from random import Random

import pytest
from playwright.sync_api import expect

from ejd.games.engine.map_store import save_map
from ejd.games.ohama.map.referee import OhamaMap
from tests.support.browser import IN_BROWSER
from tests.support.fingers import end_double_tap
from tests.support.layout import UPRIGHT, Tour
from tests.support.ohama import PRACTICE

LONG = {"name": "Minamoto no Kuro Yoshitsune", "name_ja": "源九郎判官義経と郎党"}
LONG_TITLE = "The Battle of Dan-no-ura, as we play it at the Thursday club"
LONG_CARD = {
    "name": "The governors of the east declare",
    "name_ja": "東国の国司たちが帰順する",
    "text": "Every force within two boxes of Wakyo retreats one box, unless its prince is with it. " * 3,
    "text_ja": "倭京から二マス以内の軍は、皇子と一緒でなければ一マス退却する。" * 4,
    "effect": "ruling",
    "copies": 20,
}
FIGHT = {"left": {"unit": "heike"}, "right": {"unit": "yoshitsune"}}
OVERRULE, NOTE, REPORT = "#overrule", "#note", "#tools .open-report"


class Game:
    """Begins a game, and shows it."""

    def __init__(self, served, tour, name, **settings):
        self.served, self.tour, self.name = served, tour, name
        served.api("/api/games", {"game": name, **settings})
        self.number = served.state("game")["number"]
        tour.go("games")

    def do(self, kind, **fields):
        self.served.api(f"/api/games/{self.number}/events", {"event": {"type": kind, **fields}})

    def visit(self, name, shows, *taps):
        revision = self.served.state("game")["revision"]
        shell = f'.game-shell[data-game="{self.name}"][data-revision="{revision}"]'
        self.tour.tap(until=shell)
        self.tour.visit(f"{self.name} {name}", shows, *taps, game=self.name)

    def name_players(self, *sides):
        for side in sides:
            self.do("player", side=side, name="Wolfgang Schimmelpfennig-Featherstone")


def visit_screens(tour, screens):
    for address, shows in screens.items():
        tour.go(address)
        tour.visit(address.replace("/", " "), shows)


def rolling(served, tour):
    visit_screens(tour, {"roll": ".toy", "table": "#readout"})
    tour.visit("more", "#more .menu", "#more summary")
    served.api("/api/pairing", FIGHT)
    tour.visit("fight", '#readout[data-kind="waiting"]')
    served.api("/api/rolls", {"face": 6})
    tour.visit("verdict", '#readout[data-kind="verdict"]')
    tour.tap("#by-hand")
    tour.visit("correction", '#readout[data-kind="amending"]', ".history button.line")
    tour.tap("#by-hand")
    for chart in ("sekigahara", "long"):
        served.api("/api/chart/choose", {"chart": chart})
        tour.visit(f"table {chart}", "#readout")


def other_screens(served, tour):
    screens = {
        "charts": ".beside",
        "charts/edit/long": "#view-charts input",
        "charts/edit/sekigahara": "#view-charts input",
        "fairness": "#view-fairness .card",
        "fairness/trial": "#view-fairness button",
        "fairness/file": "#view-fairness textarea",
        "records": "#view-records .card",
        "device": "#view-device .card",
        "device/new": "#view-device svg",
        "device/new/pico2/drag": "#view-device .picture",
        "device/checkup": "#view-device .card",
        "device/settings": "#view-device .card",
    }
    visit_screens(tour, screens)
    tour.go("device/checkup")
    tour.tap("#view-device .card .primary")
    tour.visit("device checking", "#checkup-now h2")
    tour.go("fairness/file")
    tour.page.fill("#view-fairness textarea", "1 2 3 4 5 6 6 6 " * 20)
    tour.tap("#view-fairness button.primary")
    tour.visit("fairness report", "#file-answer details")
    if IN_BROWSER:
        tour.visit("licences", "dialog[open]", "footer button.quiet")


def lobby_and_maps(served, tour):
    screens = {
        "games/all": ".picker a",
        "games/dan-no-ura-map/maps": ".map-list li",
        "games/dan-no-ura-map/edit/practice": ".panzoom",
        "games/ohama-map/edit/practice": ".panzoom",
    }
    visit_screens(tour, screens)
    tour.go("games/dan-no-ura-map/edit/practice")
    for step in (1, 3):
        tour.visit(f"games tracing {step}", ".kit", f"[data-step] > .choices > :nth-child({step})")


def keepers(served, tour):
    served.api("/api/chart/choose", {"chart": "long"})
    game = Game(served, tour, "plain")
    game.visit("play", "#readout")
    game.visit("end", "#sheet[open]", ".scores > button")
    game.visit("note", "#sheet[open]", NOTE)

    game = Game(served, tour, "dan-no-ura")
    game.name_players("heike", "genji")
    game.visit("set-up", "#set-up")
    game.do("settings", antoku="heike-a")
    game.do("phase", turn=1, side="heike", phase="melee")
    game.visit("melee", "#readout")
    game.visit("overrule", "#sheet[open]", OVERRULE)
    game.do("result", winner="heike")
    game.visit("result", '[data-kind="result"]')
    game.visit("report", "dialog[open] h3", REPORT)

    game = Game(served, tour, "ohama")
    game.visit("set-up", "#set-up")
    game.do("settings", first="ohama")
    game.do("turn", turn=1)
    game.visit("turn", ".realm")
    game.visit("combat", "#sheet[open]", '[data-deed="combat"]')
    game.visit("overrule", "#sheet[open]", OVERRULE)


def sea(served, tour):
    game = Game(served, tour, "dan-no-ura-map")
    game.name_players("heike", "genji")
    game.visit("move", ".ship")
    game.visit("ship", ".costs tspan", ".readout .buttons button")
    game.visit("whole map", ".ship", '[data-zoom="fit"]')
    game.visit("overrule", "#sheet[open]", OVERRULE)
    game.do("phase", turn=1, side="heike", phase="arrows")
    game.visit("arrows", ".ship")
    game.do("result", winner="genji")
    game.visit("result", '[data-kind="result"]')


def land(served, tour):
    game = Game(served, tour, "ohama-map", map="long")
    as_ohama = '[data-look="ohama"]'
    game.visit("who", as_ohama)
    game.visit("deal", ".dealt", as_ohama)
    tour.tap("#hide", until=as_ohama)
    game.do("assign", side="ohama", order=list(range(9)))
    game.visit("plot", "#seal", as_ohama, '[data-plot="card"]')
    game.visit("cards", "#sheet[open] .hand", ".banner button")
    game.visit("overrule", "#sheet[open]", OVERRULE)
    game.do("plot", side="ohama", chits=["march", "card", "recruit"])
    game.visit("cover", ".cover")
    game.do("plot", side="ohtomo", chits=["march", "recruit", "march"])
    game.visit("march", "#pass")
    game.visit("box", "#sheet .fields", '[data-box="seta"]', "#sheet > button")
    if not IN_BROWSER:
        served.api(f"/api/games/{game.number}/seats", {})
        game.visit("seats", ".chair a")


PARTS = [rolling, keepers, sea, land, lobby_and_maps, other_screens]


@pytest.fixture
def served(serve, pico, ejd_home, monkeypatch):
    monkeypatch.setattr("ejd.app.games.map_routes.SystemRandom", lambda: Random(3))
    chart = (files("ejd.charts") / "builtin" / "dan-no-ura.toml").read_text(encoding="utf-8")
    chart = chart.replace('"The Battle of Dan-no-ura"', f'"{LONG_TITLE}"')
    chart = chart.replace('"Yoshitsune"', f'"{LONG["name"]}"').replace('"義経"', f'"{LONG["name_ja"]}"')
    (ejd_home / "charts").mkdir(parents=True)
    (ejd_home / "charts" / "long.toml").write_text(chart, encoding="utf-8")
    leaders = [leader | LONG for leader in PRACTICE["leaders"][:1]] + PRACTICE["leaders"][1:]
    scenario = PRACTICE | {"title": "Long", "cards": [LONG_CARD], "leaders": leaders}
    save_map(OhamaMap, None, scenario, ejd_home)
    return serve(pico, chart="dan-no-ura")


def test_every_screen_fits_a_phone(served, open_page):
    tour = Tour(open_page(served, "roll", UPRIGHT))
    for part in PARTS:
        part(served, tour)
    assert not tour.faults, "\n".join(tour.faults)


PLANTED = [
    (".panzoom > svg", "scale: 0.9", "small type"),
    ("#orders h2", "font-size: 11px", "small type"),
    ("#orders h2", "height: 8px; overflow: hidden", "clipped text"),
    ("#undo", "width: 44px; white-space: nowrap; letter-spacing: 1em", "clipped text"),
    ("#undo", "min-height: 0; height: 20px; padding: 0", "squeezed control"),
    ("#notices", "position: fixed; inset: 0; z-index: 20", "covered control"),
    ("main", "width: 500px", "too wide"),
]


def test_each_planted_fault_is_found(serve, open_page):
    served = serve()
    served.api("/api/games", {"game": "ohama-map"})
    tour = Tour(open_page(served, "games", UPRIGHT))
    tour.page.wait_for_selector("[data-box]")
    for selector, style, kind in PLANTED:
        assert tour.faults_now() == []
        element = tour.page.locator(selector)
        sound = element.get_attribute("style") or ""
        restyle = "(it, style) => { it.style.cssText = style; }"
        element.evaluate(restyle, sound + style)
        assert any(fault.startswith(kind) for fault in tour.faults_now()), style
        element.evaluate(restyle, sound)


def test_a_sheet_that_reaches_into_another_game_is_found(serve, open_page):
    served = serve()
    served.api("/api/games", {"game": "ohama-map"})
    tour = Tour(open_page(served, "games/all", UPRIGHT))
    tour.tap(until=".lobby")
    tour.go("games")
    tour.tap(until="#orders")
    assert tour.faults_now("ohama-map") == []
    other_sheet = tour.page.locator('link[data-path="games/plain/plain.css"]')
    other_sheet.evaluate("(link) => link.sheet.insertRule('#orders { margin: 9px }', 0)")
    assert "another game's style sheet" in tour.faults_now("ohama-map")[0]


def test_one_screen_hides_its_secrets_again_and_keeps_the_plot(serve, open_page):
    served = serve()
    served.api("/api/games", {"game": "ohama-map"})
    page = open_page(served, "games", UPRIGHT)
    own_chits = page.locator('[data-chit="own"]')
    page.get_by_role("button", name="I am Ohtomo").click()
    end_double_tap(page)
    page.locator('[data-plot="march"]').click()
    expect(own_chits).to_have_text(["March"])
    expect(page.locator("#seal")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Hide Ohtomo's secrets").click()
    expect(own_chits).to_have_count(0)
    end_double_tap(page)
    page.get_by_role("button", name="I am Ohtomo").click()
    expect(own_chits).to_have_text(["March"])
