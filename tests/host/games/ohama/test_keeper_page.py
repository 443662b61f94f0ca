"""Ohama's keeper, by real keys and fingers."""

import pytest
from playwright.sync_api import expect

from tests.support.fingers import all_sent, double_enter, double_tap
from tests.support.ohama_page import SMALL_PHONE, Person, record_of

pytestmark = pytest.mark.browser


@pytest.fixture
def served(serve):
    served = serve()
    served.api("/api/games", {"game": "ohama"})
    return served


def go_to_turn(served, turn):
    for event in ({"type": "settings", "first": "ohama"}, {"type": "turn", "turn": turn}):
        served.api("/api/games/1/events", {"event": event})


def recorded(served, kind):
    return [step.lines[0].words.en for step in record_of(served).standing if step.event["type"] == kind]


def test_combat_is_typed_with_every_key_and_recorded_once(served, open_page):
    go_to_turn(served, 1)
    page, other = open_page(served, "games"), open_page(served, "games")
    page.locator('[data-camp="ohama"] [data-deed="combat"]').press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator("#sheet")).to_be_hidden()
    for screen in (other, page):
        screen.locator('[data-camp="ohama"] [data-deed="combat"]').click()
    page.keyboard.type("2 0 4")
    page.keyboard.press("Backspace")
    page.keyboard.type("3")
    page.keyboard.press("Tab")
    page.keyboard.type("2")
    Person(page).see("5 (2+0+3) against 2", ".outcome")
    double_enter(page, 50)
    Person(other).see("The other screen has just recorded", "#sheet")
    all_sent(page)
    assert len(recorded(served, "combat")) == 1
    expect(page.locator("#sheet")).to_be_hidden()


def test_on_a_phone_all_is_in_view_and_every_tap_is_an_action(served, open_page):
    go_to_turn(served, 1)
    page = open_page(served, "games", size=SMALL_PHONE, locale="ja-JP")
    for width, height in (SMALL_PHONE[::-1], SMALL_PHONE):
        page.set_viewport_size({"width": width, "height": height})
        for box in (control.bounding_box() for control in page.locator(".realm button, #next").all()):
            assert min(box["width"], box["height"]) >= 43.9
            assert box["x"] + box["width"] <= width
            assert box["y"] + box["height"] <= height
    double_tap(page.locator('[data-camp="ohama"] [data-action="march"]'), 100, touch=True)
    all_sent(page)
    assert len(recorded(served, "action")) == 2


def test_the_set_up_asks_one_thing_and_the_last_turn_is_no_dead_end(served, open_page):
    we = Person(open_page(served, "games"))
    we.see("Shuffle the 20 cards", "#set-up")
    expect(we.page.get_by_role("checkbox")).to_have_count(0)
    go_to_turn(served, 10)
    we.see("Victory for Ohtomo", "#readout")
    expect(we.button("Play on")).to_have_count(0)
    served.api("/api/games/1/events", {"event": {"type": "play-on"}})  # as a released game may have it
    we.button("A draw").click()
    we.see("Agreed by the players", "#readout")
