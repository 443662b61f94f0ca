"""Whole secret games through the page: on two screens, on one, and against the computer on a phone."""

from random import Random
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from ejd.games.engine.map_store import load_map, save_map
from ejd.games.ohama.map.referee import OhamaMap
from tests.support.fingers import all_sent, double_tap
from tests.support.ohama import small
from tests.support.ohama_page import SMALL_PHONE, Person, play_on, record_of

pytestmark = pytest.mark.browser
LEVELS = {"ohama": "computer", "ohtomo": "random"}
# Ohama's strong cards and recruits end a game in a few turns.
SHORT = small(tie="attacker") | {
    "cards": [{"name": f"Omen {n}", "effect": "remove-unit", "amount": 9} for n in range(20)],
    "recruits": {"ohama": [9] * 4, "ohtomo": [0] * 4},
}


@pytest.fixture(autouse=True)
def _same_shuffle(monkeypatch):
    monkeypatch.setattr("ejd.app.games.map_routes.SystemRandom", lambda: Random(3))


def restart(served, serve, *pages):
    served.stop()
    served = serve(port=served.port)
    for page in pages:
        page.reload()
    return served


def test_two_screens_with_a_restart_in_a_plot_and_an_undo_by_agreement(serve, open_page, ejd_home):
    served = serve()
    save_map(OhamaMap, None, SHORT, ejd_home)
    host = Person(open_page(served, "games"))
    host.page.locator('.way[data-game="ohama-map"] select').select_option(label="Small")
    host.button("Two players, two screens").click()
    people = {}
    for side, options in (("ohama", {}), ("ohtomo", {"size": SMALL_PHONE, "locale": "ja-JP"})):
        link = host.page.locator(f'[data-seat="{side}"] a').get_attribute("href")
        people[side] = Person(
            open_page(SimpleNamespace(url=served.url + link[1:], port=served.port), **options)
        )
    ohama, ohtomo = people.values()
    host.see("for watching only")
    expect(host.page.locator(".veil")).to_have_count(0)

    first, second = ohama.page.locator(".dealt b").all_text_contents()[:2]
    for turn in (0, 1):
        ohama.page.locator(".dealt button").nth(turn).click()
    ohama.button("Keep this order").click()
    ohama.see(f"Card: {second}")
    assert first != second
    ohama.lay("march", "card")
    served = restart(served, serve, ohama.page, ohtomo.page, host.page)
    expect(ohama.page.locator('.banner [data-chit="own"]')).to_have_text(["March", "Card"])
    ohama.lay("march")
    ohama.button("Confirm the plot").click()
    for page in (ohtomo.page, host.page):
        expect(page.locator('[data-camp="ohama"] [data-chit="hidden"]')).to_have_count(3)
    ohtomo.lay("card", "march", "march")
    ohtomo.button("計画を決定").click()

    ohama.tap("yoshino")
    ohama.tap("seta")
    ohama.see("no road joins Yoshino to Seta", "#toast")
    ohama.page.locator('[data-box="wakyo"]').press("Enter")
    ohtomo.see("札を使えず（倭京を支配していない）", "#story")
    ohama.page.locator("#undo").click()
    ohtomo.see("取り消し：大海人：YoshinoからWakyoへ行軍", ".request")
    ohtomo.button("同意する").click()
    ohama.see("undone", "#story")

    result = play_on(served, people, LEVELS).position.result()
    ohtomo.see(result.headline.ja, "#readout")
    ohtomo.button("大海人の札").click()
    expect(ohtomo.page.locator('#sheet [data-effect="back"]')).to_have_count(0)


def test_the_starting_screen_reaches_no_secret_unseen(serve, open_page):
    served = serve()
    served.api("/api/games", {"game": OhamaMap.name, "seats": True})
    host = Person(open_page(served, "games"))
    links = {
        side: host.page.locator(f'[data-seat="{side}"] a').get_attribute("href") for side in OhamaMap.sides
    }

    def sit(side, **options):
        return Person(
            open_page(SimpleNamespace(url=served.url + links[side][1:], port=served.port), **options)
        )

    ohama, ohtomo = sit("ohama"), sit("ohtomo", size=SMALL_PHONE, locale="ja-JP")
    expect(host.page.locator(".veil")).to_have_count(0)
    ohama.page.reload()
    ohama.button("Keep this order").click()
    sit("ohtomo")
    ohama.see("Ohtomo's seat was opened in another browser", "#toast")

    host.page.get_by_text("More", exact=True).click()
    host.page.get_by_role("link", name="Records").click()
    host.see("Game 1, begun", ".secret-games")
    host.page.get_by_label("Include unfinished games with secrets").check()
    with host.page.expect_download():
        host.button("Save a backup").click()
    ohama.see("A file was saved with both sides' secrets", "#story")

    host.page.get_by_role("link", name="Games").click()
    host.button("Overrule").click()
    host.button("One screen").click()
    host.see("Waiting for both players to agree", ".request")
    ohama.button("Agree").click()
    host.see("Waiting for Ohtomo to agree", ".request")
    ohtomo.button("同意する").click()
    host.see("Play moved to one screen", "#story")
    expect(host.button("I am Ohama")).to_be_visible()
    assert served.request("GET", "/api/games/1/report").body.decode().count("another browser") == 1


def test_one_screen_is_covered_while_it_changes_hands(serve, open_page, ejd_home):
    served = serve()
    name = save_map(
        OhamaMap, None, small({"effect": "ruling", "text": "Chison flees."}, tie="attacker"), ejd_home
    )
    served.api("/api/games", {"game": OhamaMap.name, "map": name})
    we = Person(open_page(served, "games"))
    we.button("I am Ohama").click()
    we.button("Keep this order").click()
    we.lay("march", "card", "recruit")
    double_tap(we.button("Confirm the plot"), 300)
    we.see("Pass the screen to Ohtomo", ".cover")
    expect(we.page.locator('[data-chit="own"]')).to_have_count(0)
    we.button("I am Ohtomo").click()
    we.lay("recruit")
    served = restart(served, serve, we.page)
    expect(we.page.locator('[data-chit="own"]')).to_have_count(0)
    we.button("I am Ohtomo").click()
    we.lay("recruit", "march")
    we.button("Confirm the plot").click()
    all_sent(we.page)

    we.tap("yoshino")
    we.tap("wakyo")
    we.see("Chison flees.")
    we.tap("ootsu")
    we.button("Chison 1").click()
    we.page.get_by_label("Move them to").select_option(label="Mio")
    we.see("Ohtomo moves from Ootsu to Mio: Chison", "#story")
    we.button("Done").click()
    we.see("Ohtomo marches")
    we.page.locator("#pass").click()
    we.see("Plot while the other")
    we.page.locator("#undo").click()
    we.see("Ohtomo marches")
    we.page.locator("#undo").click()
    we.see("only if both players agree", "#toast")

    served.api("/api/games", {"game": OhamaMap.name, "map": save_map(OhamaMap, None, SHORT, ejd_home)})
    we.see("Plot while the other")
    we.see(
        play_on(served, dict.fromkeys(OhamaMap.sides, we), LEVELS).position.result().headline.en, "#readout"
    )


@pytest.mark.usefixtures("computer_never_pauses")
def test_against_the_computer_on_a_phone(serve, open_page):
    served = serve()
    we = Person(open_page(served, "games", size=SMALL_PHONE))
    we.button("Play Ohtomo").click()
    we.see("Your goal, as Ohtomo", "#briefing")
    we.button("To the map").click()
    we.see("The computer plays", ".news")
    top = we.page.locator(".news").bounding_box()["y"]
    for line in (it.bounding_box() for it in we.page.locator(".news li").all()):
        assert not line["y"] + 1 < top < line["y"] + line["height"] - 1, "only the end of a line shows"
    we.lay("recruit")
    served = restart(served, serve, we.page)
    we.lay("recruit", "recruit")
    for box in (
        it.bounding_box() for it in we.page.locator("[data-box], #orders button, .banner button").all()
    ):
        assert min(box["width"], box["height"]) >= 43.9
        assert box["x"] + box["width"] <= SMALL_PHONE[0]
        assert box["y"] + box["height"] <= SMALL_PHONE[1]
    we.button("Confirm the plot").click()
    we.see("Tap a recruiting box")
    double_tap(we.page.locator('[data-box="ootsu"]'), 300, touch=True)
    all_sent(we.page)
    assert len(record_of(served).game.pools["ohtomo"]) == 15
    we.see(play_on(served, {"ohtomo": we}, LEVELS).position.result().headline.en, "#readout")
    assert " marches from " in served.request("GET", "/api/games/1/report").body.decode()


def test_an_owner_enters_a_scenario_and_plays_it(serve, open_page, ejd_home):
    served = serve()
    we = Person(open_page(served, "games/ohama-map/new"))
    page = we.page

    def type_in(field, text):
        field.click()
        page.keyboard.press("Control+a")
        page.keyboard.type(text)
        page.keyboard.press("Tab")

    type_in(page.get_by_label("Title (Japanese)"), "製品版")
    page.locator(".panzoom").click()
    page.keyboard.type("Seta Bridge")
    we.button("Roads").click()
    for city in ("Wakyo", "Ootsu", "Kuwana"):
        we.button("Seta Bridge").click()
        we.button(city).press("Enter")
    we.button("Save").click()
    we.see("Ohama needs a starting box and a strength", "ejd-error:visible")
    page.reload()  # the draft is kept
    for number in (0, 1):
        type_in(page.get_by_role("textbox", name="Strength", exact=True).nth(number), "２")
    page.get_by_label("Starts at").nth(1).select_option(label="Ootsu")
    for side in OhamaMap.sides:
        type_in(page.locator(f'[data-mix="{side}"]'), "0, 1 2")
    we.button("Add a card").click()
    page.keyboard.type("Omen")
    type_in(page.get_by_label("Card text (English)"), "Read the clouds.")
    type_in(page.get_by_role("textbox", name="Copies"), "20")
    page.get_by_label("Who acts first").select_option(label="Ohtomo")
    we.button("Save").click()
    we.see("製品版", ".map-list")
    saved = load_map(OhamaMap, "製品版", ejd_home)
    assert saved["roads"] == [["seta-bridge", city] for city in ("wakyo", "ootsu", "kuwana")]

    page.get_by_role("link", name="← Games").click()
    we.button("Play Ohama").click()
    we.see("Read the clouds.", ".dealt")
    expect(page.locator(".invented")).to_have_count(0)
