"""Combat and the Dan-no-ura keeper on the smallest phones, and correcting a past roll."""

import pytest
from playwright.sync_api import expect

from ejd.charts.editing import change_chart
from tests.support.command import exported
from tests.support.fingers import all_sent

pytestmark = pytest.mark.browser

UPRIGHT, SIDEWAYS = (375, 553), (844, 340)
FIGHT = {"left": {"unit": "general"}, "right": {"unit": "sailors"}}

# The parts that are off the screen, scrolled out of their box, or under something else.
NOT_IN_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((part) => {
  const box = part.getBoundingClientRect();
  const middle = box.left + box.width / 2;
  const block = part.closest(".words") ?? part; // lines of text overlap a little
  const isOnTop = (y) => block.contains(document.elementFromPoint(middle, y));
  return box.right > innerWidth || !isOnTop(box.top + 2) || !isOnTop(box.bottom - 2);
}).map((part) => part.textContent)"""
ESSENTIALS = ".row .name, .lamp, .wing button, #readout h2"
WHOLE_VERDICT = "#readout :is(.face, .over, .assumption)"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def check_in_view(pages, kind, units, more):
    for page in pages:
        expect(page.locator("#readout")).to_have_attribute("data-kind", kind)
        expect(page.locator(".wing button")).to_have_count(2)
        expect(page.locator(".row .name")).to_have_count(units)
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        assert page.evaluate(NOT_IN_VIEW, f"{ESSENTIALS}, {more}") == []


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_the_units_the_device_and_the_longest_verdicts_are_in_view_together(serve, open_page, size):
    served = serve()
    pages = [open_page(served, size=size, locale=locale) for locale in ("en-US", "ja-JP")]
    check_in_view(pages, "waiting", 8, "#readout .copy, .odds li")
    assert "?" not in pages[0].locator(".panel").inner_text()

    changes = {"units": {"genji": {"white": 2, "yellow": 1}}, "rules": {"neither": "both-damaged"}}
    change_chart("dan-no-ura", changes)
    expect(pages[0].locator(".blank")).to_have_count(5)
    damaged = {side: {"unit": side, "damaged": True} for side in ("heike", "genji")}
    for arrows, face in ((None, 3), ("right", 6)):  # both eliminated; a hit that rests on an assumed rule
        served.api("/api/pairing", {"left": damaged["heike"], "right": damaged["genji"], "arrows": arrows})
        served.call(lambda app, face=face: app.combat.enter(face))
        for page in pages:
            expect(page.locator("#readout .face")).to_have_text(str(face))
        check_in_view(pages, "verdict", 8, f"{WHOLE_VERDICT}, #readout .copy")

    served.api("/api/games", {"game": "dan-no-ura"})
    served.api("/api/games/1/events", {"event": {"type": "settings", "antoku": "heike"}})
    served.api(
        "/api/games/1/events", {"event": {"type": "phase", "turn": 1, "side": "genji", "phase": "move"}}
    )
    for page in pages:
        page.goto(f"{served.url}#games")
    check_in_view(pages, "moving", 11, "#tide, #next")
    served.api(
        "/api/games/1/events", {"event": {"type": "phase", "turn": 1, "side": "genji", "phase": "melee"}}
    )
    for is_damaged in (False, True):
        declared = {side: {"unit": side, "damaged": is_damaged} for side in damaged}
        served.api("/api/games/1/declare", {"declared": declared})
        check_in_view(pages, "waiting", 11, ".odds li")
        served.call(lambda app: app.combat.enter(3))
        check_in_view(pages, "verdict", 11, WHOLE_VERDICT)
    pages[0].locator("#by-hand").click()
    pages[0].reload()
    check_in_view(pages[:1], "verdict", 11, WHOLE_VERDICT)


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_a_long_name_pushes_no_row_out_of_view(serve, open_page, size):
    served = serve()
    names = {"name": "Minamoto no Kuro Yoshitsune", "name_ja": "源九郎判官義経と郎党"}
    change_chart("dan-no-ura", {"units": {"yoshitsune": names}})
    pages = [open_page(served, size=size, locale=locale) for locale in ("en-US", "ja-JP")]
    for page, name in zip(pages, names.values(), strict=True):
        expect(page.locator(".panel")).to_contain_text(name)
    check_in_view(pages, "waiting", 8, ".odds li")


def test_copy_my_panel_scrolls_to_the_row_that_it_names(serve, open_page):
    page = open_page(serve(), size=UPRIGHT)
    page.get_by_role("link", name="Copy my panel").click()
    expect(page.locator("#readout h2")).to_have_text("Ordinary Genji")
    expect(page.locator(".asked")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("own_die", [False, True])
def test_a_correction_outlasts_a_change_of_language_and_ends_at_a_press(serve, open_page, own_die):
    served = serve(chart="practice")
    page = open_page(served)
    if own_die:
        button(page, "Own die").click()
    all_sent(page)
    served.api("/api/pairing", FIGHT)
    served.call(lambda app: [app.combat.enter(face) for face in (1, 6)])
    expect(page.locator(".history li")).to_have_count(2)
    page.locator(".history li button").last.click()
    page.locator('[data-bar="riders white"]').click()
    for language in ("日本語", "English"):
        button(page, language).click()
    expect(page.locator("#readout")).to_contain_text("Correcting a past roll of 1Riders against Sailors")
    expect(page.locator(".lamp.lit")).to_have_text("6")

    page.keyboard.press("4" if own_die else "a")
    expect(page.locator(".history li")).to_have_count(3)
    oldest, _, newest = exported()
    assert (oldest["units"]["left"]["key"], newest.get("question")) == ("general", None)
    expect(page.locator("#readout .face")).to_have_text(str(newest["face"]))
    expect(page.locator(".lamp.lit")).to_have_text(str(newest["face"]))
    expect(page.locator(".correcting")).to_have_count(0)
    button(page, "Choose who fought").click()
    expect(page.locator("#readout")).to_contain_text("Riders against Sailors")


def test_a_fight_whose_roll_is_on_the_unplugged_device_asks_for_no_press(serve, open_page):
    page = open_page(serve())
    expect(page.locator(".prompt")).to_have_text("Press PUSH")
    page.evaluate("""import("/static/lib/api.js").then(
        ({ emit, latest }) => emit("table", { ...latest.table, awaited: true, fresh: false }))""")
    expect(page.locator(".prompt")).to_have_text("Already rolled: reconnect the device")
