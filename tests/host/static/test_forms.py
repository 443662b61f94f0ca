"""What was typed is saved, or refused at its box. Real keys, on a phone."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.loaded_device import LoadedDevice
from tests.support.tools import wait_until

pytestmark = pytest.mark.browser
FIXTURES = Path(__file__).parents[2] / "fixtures"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def retype(box, text):
    box.click()
    box.page.keyboard.press("ControlOrMeta+a")
    box.page.keyboard.press("Backspace")
    box.page.keyboard.type(text)


def expect_error(box, words):
    """The box is marked, and its error is on the screen, next to it."""
    expect(box).to_have_attribute("aria-invalid", "true")
    error = box.page.locator(f'[id="{box.get_attribute("aria-describedby")}"]')
    expect(error).to_contain_text(words)
    expect(error).to_be_in_viewport()
    assert abs(error.bounding_box()["y"] - box.bounding_box()["y"]) < 250
    expect(box.page.locator("#toast")).to_be_empty()


def expect_no_error(page):
    expect(page.locator("ejd-error:visible, [aria-invalid=true]")).to_have_count(0)


def go(page, address):
    page.evaluate("(address) => { location.hash = address; }", address)


def stored_map(served, kind, name):
    return served.api(f"/api/maps/{kind}/{name}")["map"]


def add_map(served, kind, title, name="practice"):
    fields = stored_map(served, kind, "practice") | {"title": title, "title_ja": title}
    return served.api(f"/api/maps/{kind}/{name}", {"map": fields})["name"]


def title_box(page, kind):
    if kind == "ohama":
        return page.get_by_label("Title (English)")
    button(page, "3 Ships").click()
    return page.get_by_label("The map's name")


def save_map(page, kind):
    button(page, "Save" if kind == "ohama" else "Save the map").click()


@pytest.mark.parametrize("kind", ["ohama", "dan-no-ura"])
def test_a_draft_is_offered_and_never_replaces_a_newer_file(serve, open_page, kind):
    served = serve()
    page = open_page(served, f"games/{kind}-map/maps", PHONE)
    add_map(served, kind, "Mine")
    go(page, f"games/{kind}-map/edit/mine")
    retype(title_box(page, kind), "Draft")
    page.reload()
    expect(title_box(page, kind)).to_have_value("Draft")
    add_map(served, kind, "Newer", "mine")
    page.reload()
    expect(title_box(page, kind)).to_have_value("Newer")
    retype(title_box(page, kind), "Second draft")
    button(page, "Open them").click()
    expect(title_box(page, kind)).to_have_value("Draft")
    save_map(page, kind)
    expect(page.locator("#toast")).to_contain_text("Saved as a new map")
    assert [stored_map(served, kind, name)["title"] for name in ("mine", "draft")] == ["Newer", "Draft"]

    go(page, f"games/{kind}-map/maps")
    row = page.locator('[data-map="mine"]')
    expect(row).to_contain_text("unsaved changes")
    button(row, "Delete").click()
    button(page.locator("#toast"), "Delete").click()
    expect(row).to_have_count(0)
    add_map(served, kind, "Mine")
    expect(row).to_be_visible()
    expect(row).not_to_contain_text("unsaved changes")


@pytest.mark.parametrize("stored", ["map-drafts-1.json", "map-drafts-2.json"])
def test_stored_drafts_open(serve, open_page, stored):
    served = serve()
    page = open_page(served, "games", PHONE)
    items = json.loads((FIXTURES / "release-0.3" / stored).read_text(encoding="utf-8"))
    page.evaluate("(items) => Object.assign(localStorage, items) && null", items)
    for kind in ("ohama", "dan-no-ura"):
        go(page, f"games/{kind}-map/new")
        expect(title_box(page, kind)).to_have_value("Begun")
        add_map(served, kind, "Mine")
        go(page, f"games/{kind}-map/edit/mine")
        button(page, "Open them").click()
        expect(title_box(page, kind)).to_have_value("Changed")
        save_map(page, kind)
        expect(page.locator("#toast")).to_contain_text("Saved as a new map")
        assert [stored_map(served, kind, name)["title"] for name in ("mine", "changed")] == [
            "Mine",
            "Changed",
        ]
        button(page.locator("#toast"), "Close").click()


def test_ohamas_editor_saves_no_map_that_has_a_mistake(serve, open_page):
    served = serve()
    page = open_page(served, "games/ohama-map/edit/practice", PHONE)
    mix = page.locator("[data-mix]").first
    retype(mix, "1 2 x")
    save_map(page, "ohama")
    expect_error(mix, "Type whole numbers")
    retype(mix, "1 2 3")
    button(page, "Add a box").click()
    button(page, "Roads").click()
    save_map(page, "ohama")
    name = page.locator("#box-form input").first
    expect_error(name, "This is empty. Give it a name.")
    page.keyboard.type("Far")
    expect(page.locator("#box-form")).to_contain_text("No roads lead from Wakyo to Far")
    assert len(served.api("/api/maps/ohama")["maps"]) == 1
    button(page.locator("#box-form"), "Remove").click()
    expect_no_error(page)
    save_map(page, "ohama")
    expect(page.locator("#toast")).to_contain_text("Saved")
    saved = stored_map(served, "ohama", served.api("/api/maps/ohama")["maps"][1]["name"])
    assert [1, 2, 3] in saved["recruits"].values()


def test_the_tracer_goes_to_the_box_at_fault_in_either_language(serve, open_page):
    page = open_page(serve(), "games/dan-no-ura-map/edit/practice", PHONE)
    button(page, "3 Ships").click()
    points = page.locator('[data-ship="heike"] input').last
    retype(points, "")
    button(page, "2 Paint").click()
    save_map(page, "dan-no-ura")
    expect_error(points, "Points: This needs a whole number from 0 to 999")
    page.keyboard.type("x")
    page.locator("#language").click()
    page.locator(".tracing > .buttons button").first.click()
    expect_error(points, "整数")
    retype(points, "３")
    expect_no_error(page)


def test_undoing_a_stroke_leaves_the_tide(serve, open_page):
    page = open_page(serve(), "games/dan-no-ura-map/new", PHONE)
    button(page, "2 Paint").click()
    page.locator('[data-brush="h"]').click()
    page.locator(".canvas").press("Enter")
    expect(page.locator(".counts")).to_contain_text("Heike: 1 of")
    page.locator('[data-brush="3"]').click()
    button(page, "↶ Undo stroke").click()
    expect(page.locator(".counts")).to_contain_text("Heike: 0 of")
    save_map(page, "dan-no-ura")
    expect(page.get_by_text("no western line")).to_be_visible()  # which is checked after the tide


def test_a_keepers_points_count_on_from_what_was_typed(serve, open_page):
    page = open_page(serve(), "games", PHONE)
    button(page.locator('[data-game="plain"]'), "New game").click()
    score = page.locator(".score").first
    box, more = score.locator("input"), score.locator("button").last
    retype(box, "2o\n")
    expect_error(box, "Type a whole number from 0 to 999")
    retype(box, "20")
    more.dispatch_event("click")  # as in Safari, where the box keeps the focus
    expect(box).to_have_value("21")
    expect_no_error(page)
    retype(box, "many")
    go(page, "roll")
    expect(page.locator("#toast")).to_contain_text("“many” was not saved. Type a whole number")


def test_the_chart_editor_keeps_bars_and_a_name_that_was_being_typed(serve, open_page):
    served = serve()
    page = open_page(served, "charts/edit", PHONE)
    bar = page.locator('[data-bar="heike white"]')
    tip = bar.locator(".under").last
    length = bar.get_attribute("aria-valuetext")
    tip.click()
    retype(page.get_by_label("Name of Tomomori", exact=True), "Munemori")
    page.reload()
    expect(page.get_by_label("Name of Munemori", exact=True)).to_have_value("Munemori")
    expect(bar).to_have_attribute("aria-valuetext", length)
    button(page, f"Make unknown: {bar.get_attribute('aria-label')}").click()
    expect(bar.locator(".under")).to_have_count(0)


def test_an_outcome_goes_between_two_others_and_a_cell_holds_a_dash(serve, open_page):
    served = serve(chart="sekigahara")
    page = open_page(served, "charts/edit/sekigahara", PHONE)
    retype(page.get_by_label("Outcome 1: from"), "1\n")
    retype(page.get_by_label("Outcome 2: from"), "4\n")
    button(page, "Add an outcome above: outcome 2").click()
    expect(page.get_by_label("Outcome 3: from")).to_have_value("4")
    margin = page.get_by_label("Outcome 2: from")
    retype(margin, "5\n")
    expect_error(margin, "This must be less than 4, the margin in the row below.")
    retype(margin, "2\nis shaken\n")
    expect_no_error(page)
    retype(page.get_by_label("Weather, lamp 1"), "-\n")
    wait_until(lambda: not served.state("chart")["tables"][0]["unknown"])
    page.reload()
    expect(page.get_by_label("Weather, lamp 1")).to_have_value("-")
    expect(page.get_by_label("Weather, lamp 2")).to_have_value("")
    outcomes = served.state("chart")["contests"][0]["outcomes"]
    assert [(row["from"], row["result"]) for row in outcomes][1:] == [(2, "is shaken"), (4, "is eliminated")]


def test_a_setting_is_refused_at_its_box_and_saved_in_full_width(serve, open_page, request):
    pico = LoadedDevice()
    request.addfinalizer(pico.switch_off)
    page = open_page(serve(real=pico), "device/settings", PHONE)
    box = page.locator("[name=spin_ms]")
    retype(box, "fast!\n")
    expect_error(box, "The device does not accept this value")
    retype(box, "２５０\n")
    expect(page.locator("#settings")).to_contain_text("Saved on the device")
    expect(box).to_have_value("250")
    expect_no_error(page)
    assert pico.device.settings.spin_ms == 250
