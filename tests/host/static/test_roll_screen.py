"""The Roll screen and the navigation, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import IN_BROWSER, LAPTOP, PHONE, TABLET
from tests.support.command import exported
from tests.support.tools import wait_until

pytestmark = pytest.mark.browser
under_ejd_play = pytest.mark.skipif(IN_BROWSER, reason="needs the server of ejd play")

HIDDEN_OR_SMALL = """() => [...document.querySelectorAll(".push, .lamp, .display")].filter((part) => {
  const box = part.getBoundingClientRect();
  const onTop = part.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  const inside = box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
  return !onTop || !inside || Math.min(box.width, box.height) < 44;
}).map((part) => part.className)"""


def current(page):
    return expect(page.locator("nav [aria-current]"))


def test_a_phone_opens_on_roll_and_two_fingers_make_one_plain_roll(serve, open_page):
    page = open_page(serve(), "", PHONE)
    current(page).to_have_text("Roll")
    pushes = page.get_by_role("button", name="PUSH")
    expect(pushes.first).to_be_enabled()
    boxes = [push.bounding_box() for push in pushes.all()]
    fingers = [{"id": index, "x": box["x"] + 40, "y": box["y"] + 40} for index, box in enumerate(boxes)]
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    expect(page.locator(".spinning .push.held")).to_have_count(2)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("#announcer")).to_contain_text("Lamp")
    [roll] = exported()
    expect(page.locator("#announcer[role=status]")).to_have_text(f"Lamp {roll['face']}")
    for shown in (".lamp.lit", ".display.near", ".display.far"):
        expect(page.locator(shown)).to_have_text(str(roll["face"]))

    for width, height in ((375, 553), (844, 340), PHONE, TABLET, LAPTOP):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(HIDDEN_OR_SMALL) == []

    page.get_by_role("link", name="Combat").click()
    expect(page.locator(".history li")).to_contain_text("No fight chosen")
    expect(page.locator("#readout h2")).to_have_text("Ordinary Heike against Yoshitsune")


@under_ejd_play
def test_a_wide_screen_opens_on_combat_and_later_where_it_was_left(serve, open_page):
    served = serve()
    page = open_page(served, "")
    current(page).to_have_text("Combat")
    wait_until(lambda: served.call(lambda app: app.presence.is_shown("combat")))
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Records").click()
    expect(page.get_by_role("button", name="Save a backup")).to_be_visible()
    wait_until(lambda: not served.call(lambda app: app.presence.is_shown("combat")))
    page.goto(served.url)
    expect(page.get_by_role("button", name="Save a backup")).to_be_visible()


@under_ejd_play
def test_a_page_that_disconnects_no_longer_shows_its_fight(serve):
    served = serve()
    with served.events("phone") as events:
        next(events)
        served.api("/api/presence?screen=phone", {"shows": ["combat"]})
        assert served.call(lambda app: app.presence.is_shown("combat"))
        events.close()
    wait_until(lambda: not served.call(lambda app: app.presence.is_shown("combat")))


@under_ejd_play
def test_the_device_needs_no_application_and_stands_in_for_a_screen_that_does(serve, open_page):
    page = open_page(serve(), "roll", PHONE)
    page.route("**/api/**", lambda _: None)
    page.reload()
    expect(page.locator(".toy .lamp")).to_have_count(6)
    page.get_by_role("link", name="Games").click()
    page.evaluate("""import("/static/lib/api.js").then(({ emit }) => {
        emit("companion", { state: "failed", why: "Out of memory" });
        emit("device", { kind: "virtual", state: "connected" });
        emit("lamps", [2]);
        emit("recent", [{ face: 5, side: "left" }]);
    })""")
    expect(page.locator("#notices")).to_contain_text("Out of memory")
    expect(page.locator("#announcer")).to_have_text("Lamp 5")
    assert page.evaluate(HIDDEN_OR_SMALL) == []
