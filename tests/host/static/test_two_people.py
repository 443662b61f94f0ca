"""Two people at the page: double taps, two screens, lost connections and phones."""

import re
import threading
import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from ejd.charts.editing import change_chart
from ejd.link.errors import SafeModeError
from ejd.server.listening import listen
from ejd.server.tablet_link import new_token, stored_token
from tests.support.command import exported
from tests.support.fingers import all_sent, double_enter, double_tap, tap_later
from tests.support.tools import wait_until

pytestmark = pytest.mark.browser

UPRIGHT, SIDEWAYS = (390, 664), (664, 390)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def in_battle(served, phase="move", side="genji"):
    served.api("/api/games", {"game": "dan-no-ura"})
    for event in (
        {"type": "settings", "antoku": "heike"},
        {"type": "phase", "turn": 1, "side": side, "phase": phase},
    ):
        served.api("/api/games/1/events", {"event": event})
    return served


def steps_made_by(served, page, action):
    before = served.state("game")["revision"]
    action()
    all_sent(page)
    return served.state("game")["revision"] - before


def test_a_double_tap_is_one_step_and_half_a_second_later_it_is_another(serve, open_page):
    served = in_battle(serve())
    page = open_page(served, "games")
    assert steps_made_by(served, page, lambda: double_tap(page.locator("#through"), 150)) == 1
    assert served.state("game")["result"] is None
    for gap_ms, control in ((0, "#next"), (200, "#next"), (200, "#undo")):
        assert steps_made_by(served, page, lambda: double_tap(page.locator(control), gap_ms)) == 1  # noqa: B023

    def twice():
        page.locator("#next").click()
        expect(page.locator(".game-shell")).to_have_attribute("data-revision", "7")
        all_sent(page)
        tap_later(page.locator("#next"), 500)

    assert steps_made_by(served, page, twice) == 2

    double_tap(button(page, "Note"), 100)
    page.get_by_label("The note is added to the report").focus()
    page.keyboard.type("Tea")
    assert steps_made_by(served, page, lambda: double_enter(page, 60)) == 1
    expect(page.locator("#sheet")).to_be_hidden()
    page.locator("#undo").focus()
    page.keyboard.press("Tab")
    assert steps_made_by(served, page, lambda: double_enter(page, 200)) == 1


def test_a_double_tap_does_not_answer_the_question_that_takes_its_place(serve, open_page):
    served = in_battle(serve(), "melee", "heike")
    page = open_page(served, "games", size=UPRIGHT)
    for piece in ("tomomori", "genji healthy"):
        page.locator(f'[data-piece="{piece}"]').click()
    double_tap(button(page, "3"), 300, touch=True)
    all_sent(page)
    bars = {unit["key"]: unit["white"] for unit in served.state("chart")["units"]}
    assert (bars["tomomori"], bars["genji"]) == (3, None)


def test_the_second_of_two_players_is_told_and_may_insist(serve, open_page):
    served = in_battle(serve())
    one, another = open_page(served, "games"), open_page(served, "games", size=UPRIGHT, locale="ja-JP")
    now = time.time()
    served.call(lambda app: setattr(app, "clock", lambda: now))  # so it is all at once
    one.locator("#next").click()
    expect(another.locator(".game-shell")).to_have_attribute("data-revision", "3")
    expect(another.locator("h1")).to_have_text("第1局　決戦壇の浦")
    another.locator("#next").click()
    expect(another.locator("#toast")).to_contain_text("たった今同じ操作をしました")
    assert served.state("game")["revision"] == 3
    button(another, "もう一度行う").click()
    expect(one.locator(".game-shell")).to_have_attribute("data-revision", "4")

    # What one is typing, and the dialog round it, outlast the other's step; and an error shows above it.
    button(one, "Note").click()
    one.keyboard.type("Te")
    another.locator("#undo").click()
    expect(one.locator(".game-shell")).to_have_attribute("data-revision", "5")
    one.keyboard.type("a")
    expect(one.get_by_label("The note is added to the report")).to_have_value("Tea")
    one.keyboard.press("ControlOrMeta+a")
    one.keyboard.type(" ")
    one.keyboard.press("Enter")
    expect(one.locator("#toast")).to_contain_text("The note is empty")
    one.locator("#toast button").click()
    expect(one.locator("#toast")).to_be_empty()


def test_nothing_looks_saved_or_connected_that_is_not(serve, open_page, pico):
    served = serve(pico)
    served.api("/api/games", {"game": "plain"})
    page = open_page(served, "games")
    expect(page.locator("#status")).to_contain_text("Pico connected")
    thaw = threading.Event()
    served.server.app_thread.call(lambda _: thaw.wait())
    try:
        expect(page.locator("#notices")).to_contain_text("is not answering")
        expect(page.locator("#status")).to_be_empty()
    finally:
        thaw.set()
    expect(page.locator("#status")).to_contain_text("Pico connected")

    served.stop()
    expect(page.locator("#notices")).to_contain_text("Start ejd play again")
    points = page.get_by_label("Points of Heike")
    points.focus()
    page.keyboard.type("7\n")
    expect(page.locator("#toast")).to_contain_text("not saved")
    expect(points).to_have_attribute("aria-invalid", "true")

    def refuse():
        raise SafeModeError("It is in safe mode.")

    pico.connect = refuse
    serve(pico, port=served.port)
    expect(page.locator("#status")).to_have_text("Device not ready")
    expect(page.locator("#notices")).to_have_text(re.compile("^A Pico is attached.*safe mode"))
    expect(page.locator("#toast")).to_be_empty()


def test_the_list_stays_whole_as_rolls_arrive_and_are_corrected(serve, open_page):
    served = serve(chart="practice")

    def enter(count):
        served.call(lambda app: [app.combat.enter(number % 6 + 1) for number in range(count)])

    enter(22)
    page = open_page(served)
    button(page, "Earlier rolls").click()
    expect(page.locator(".history li")).to_have_count(22)
    enter(26)
    expect(page.locator(".history li")).to_have_count(48)
    page.locator(".history li button").nth(46).click()
    page.locator("[data-table=search]").click()
    served.api("/api/rolls/1/pairing", {"pairing": {"table": "weather"}})
    expect(page.locator(".history li").last).to_contain_text("Clear")
    button(page, "Save").click()
    expect(page.locator(".history li").nth(46)).to_contain_text("Nothing")


def test_a_press_answers_the_taps_before_it_and_the_next_those_made_as_it_ran(serve, open_page):
    served = serve(chart="practice")
    page = open_page(served, size=UPRIGHT)
    said = page.locator("#readout .over")

    double_tap(page.locator(".name", has_text="Spearmen"), 150, touch=True)
    page.locator(".name", has_text="Sailors").click()
    button(page, "Turtles: damaged").click()
    expect(page.locator("#readout h2")).to_have_text("Spearmen against Sailors (damaged)")
    page.keyboard.down("a")
    page.wait_for_selector("body.spinning")
    page.locator('[data-bar="marines white"]').click()
    all_sent(page)
    page.keyboard.up("a")
    expect(said).to_have_text("Spearmen against Sailors (damaged)")
    expect(page.locator(".coming")).to_contain_text("Marines")

    page.keyboard.press("l")
    expect(said).to_have_text("Spearmen against Marines")
    button(page, "Change who fought").click()
    page.locator('[data-bar="riders white"]').click()
    expect(said).to_contain_text("Riders against Marines")
    button(page, "Save").click()
    expect(page.locator(".history li").first).to_contain_text("corrected")
    expect(page.locator(".coming")).to_contain_text("Spearmen against Marines")


def test_what_one_screen_has_begun_outlasts_a_note_and_goes_with_a_word(serve, open_page):
    served = in_battle(serve(), "melee", "heike")
    page = open_page(served, "games")
    page.locator('[data-piece="tomomori"]').click()
    all_sent(page)
    served.api("/api/games/1/events", {"event": {"type": "note", "text": "Tea"}})
    expect(page.locator(".game-shell")).to_have_attribute("data-revision", "3")
    expect(page.locator("#readout .over")).to_have_text("Tomomori")
    served.api("/api/games/1/events", {"event": {"type": "through", "count": 1}})
    expect(page.locator("#toast")).to_contain_text("selected units were cleared")

    button(page, "Note").click()
    page.keyboard.type("Half a thought")
    served.api("/api/games", {"game": "ohama"})
    expect(page.locator(".game-shell")).to_have_attribute("data-game", "ohama")
    expect(page.locator("#toast")).to_contain_text("has opened game 2")


def test_points_just_typed_do_not_hold_up_the_next_go(serve, open_page):
    served = serve()
    served.api("/api/games", {"game": "plain"})
    page = open_page(served, "games", size=UPRIGHT)
    page.get_by_label("Points of Heike").focus()
    page.keyboard.type("7")
    assert steps_made_by(served, page, lambda: double_tap(page.locator("#next"), 50, touch=True)) == 2
    expect(page.locator("#toast")).to_be_empty()


def test_a_die_of_ones_own_counts_only_in_its_mode_and_can_be_taken_back(serve, open_page):
    served = serve()
    page = open_page(served, size=UPRIGHT)
    page.keyboard.press("4")
    page.locator(".lamp").nth(3).click()
    all_sent(page)
    assert served.state("table")["last"] is None
    button(page, "Own die").click()
    button(page, "Right").click()
    double_tap(button(page, "Enter a 2"), 200, touch=True)
    expect(page.locator("#readout h2")).to_have_text("A draw")
    button(page, "Undo the 2").click()
    expect(page.locator("#readout")).to_contain_text("Tap the lamp that you rolled")
    page.keyboard.press("a")
    page.keyboard.press("1")
    expect(page.locator(".history li")).to_have_text(
        [re.compile("Yoshitsune eliminated.*left side.*by hand")]
    )
    assert [(roll["face"], roll["kind"], roll["side"]) for roll in exported()] == [(1, "hand", "left")]


LAYOUT = """() => {
  const seen = (element) => {
    const box = element.getBoundingClientRect();
    const corners = [[box.left + box.width / 2, box.top + 3], [box.left + box.width / 2, box.bottom - 3]];
    return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const name = (element) => element.textContent || element.className;
  const small = (element) => Math.min(element.offsetWidth, element.offsetHeight) < 44;
  return {
    hidden: all(".lamps, .push, #readout h2, #readout button")
      .filter((e) => e.offsetWidth && !seen(e)).map(name),
    small: all("nav a, button:not(.bar), .button, .tappable")
      .filter((e) => e.offsetWidth && small(e)).map(name),
    overprinted: all(".cells > span").filter((e) => e.scrollWidth > e.clientWidth + 1).map(name),
    wide: document.documentElement.scrollWidth > innerWidth,
  };
}"""


@pytest.mark.parametrize(("size", "locale"), [(UPRIGHT, "en-US"), (SIDEWAYS, "ja-JP")])
def test_a_phone_shows_lamps_push_and_verdict_together(serve, open_page, size, locale):
    long = "Heavy rain: no movement across the river this turn"
    change_chart("practice", {"tables": {"weather": {"cells": [long, *"abcde"], "cells_ja": None}}})
    served = serve(chart="practice")
    fight = {"left": {"unit": "spearmen", "damaged": True}, "right": {"unit": "sailors"}, "arrows": "left"}
    served.api("/api/pairing", fight)
    page = open_page(served, size=size, locale=locale)
    fine = {"hidden": [], "small": [], "overprinted": [], "wide": False}
    expect(page.locator(".push").first).to_be_enabled()
    assert page.evaluate(LAYOUT) == fine
    page.locator(".push").first.click()
    expect(page.locator("#readout")).to_have_attribute("data-kind", "verdict")
    page.locator("[data-table=search]").scroll_into_view_if_needed()
    assert page.evaluate(LAYOUT) == fine


def test_with_no_wake_lock_a_film_keeps_the_screen_on_and_sound_waits_for_the_touch_to_end(serve, open_page):
    page = open_page(serve(), size=UPRIGHT)
    page.add_init_script("""delete Navigator.prototype.wakeLock;
        window.soundAllowedAt = [];
        window.AudioContext = class extends AudioContext {
            state = "suspended";
            async resume() { soundAllowedAt.push(event.type); this.state = "running"; }
        };""")
    page.reload()
    expect(page.locator(".push").first).to_be_enabled()
    double_tap(page.locator("h1"), 400, touch=True)
    wait_until(lambda: page.evaluate("document.querySelector('#awake')?.paused === false"))
    assert set(page.evaluate("soundAllowedAt")) == {"pointerup"}


def test_a_tablets_link_outlasts_a_restart_until_it_is_revoked(serve):
    def start():
        return serve(listening=replace(listen("127.0.0.1:0"), token=stored_token()))

    def cookie(response):
        return {"Cookie": response.getheader("Set-Cookie").split(";")[0]}

    link = f"/?token={start().server.listening.token}"
    served = start()
    old = cookie(served.request("GET", link))
    assert served.request("GET", "/api/rolls", None, old).status == 200
    renewed = cookie(served.request("POST", "/api/links/revoke", {}, old))
    assert [served.request("GET", "/api/rolls", None, each).status for each in (old, renewed)] == [403, 200]
    assert start().request("GET", link).status == 403
    assert stored_token() != new_token()
