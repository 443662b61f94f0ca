"""A contest of totals at the table, by real taps."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ejd.charts.editing import OwnCharts
from tests.support.fingers import all_sent, double_tap

PHONE = (390, 664)
TEXT = (Path(__file__).parents[3] / "fixtures" / "release-0.2" / "contest.toml").read_text(encoding="utf-8")


@pytest.fixture
def served(serve):
    weather = '["Clear", "Clear", "Clear", "Rain", "Rain", "Fog"]'
    OwnCharts().receive("totals.toml", TEXT.replace('"unknown"', weather).encode())
    return serve(chart="totals")


def key(page, army, strength):
    return page.get_by_role("group", name=f"Strength of {army}").get_by_role(
        "button", name=strength, exact=True
    )


def headline(page):
    return expect(page.locator("#readout h2"))


@pytest.mark.parametrize("size", [PHONE, PHONE[::-1]], ids=["upright", "sideways"])
def test_two_taps_and_a_press_with_all_of_it_in_view(served, open_page, size):
    page = open_page(served, "table", size)
    key(page, "East", "4").click()
    headline(page).to_have_text("Now tap the strength of West")
    key(page, "West", "5").click()
    rows = (
        "West is eliminated1/6",
        "West retreats1/6",
        "A tie1/6",
        "East retreats1/6",
        "East is eliminated1/3",
    )
    expect(page.locator(".odds li")).to_have_text([re.compile(row) for row in rows])
    for part in (".odds li >> nth=-1", ".push >> nth=0", "[data-contest] .lane >> nth=-1"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)
    assert min(key(page, "East", "1").bounding_box()[side] for side in ("width", "height")) >= 44
    page.locator(".push").first.click()
    expect(page.locator('#readout[data-kind="verdict"]')).to_be_visible()
    face = int(page.locator("#readout .face").text_content())
    headline(page).to_contain_text(("9 to 5", "7 to 5", "5 to 5", "4 to 6", "4 to 8", "4 to 10")[face - 1])


def test_the_replays_first_turn_is_kept_on_a_phone_with_a_real_die(served, open_page):
    page = open_page(served, "games", PHONE)
    page.locator('[data-game="plain"]').get_by_role("button", name="New game").click()
    page.get_by_role("button", name="Own die").click()

    def roll(face, result):
        page.get_by_role("button", name=f"Enter a {face}").click()
        headline(page).to_have_text(result)

    def fight(east, west, face, result):
        for army, strengths in (("East", east), ("West", west)):
            for strength in strengths:
                key(page, army, strength).click()
        roll(face, result)

    page.locator('[data-table="weather"]').click()
    roll(4, "Rain")
    fight("22", "2", 6, "East retreats, 4 to 7")
    page.get_by_role("button", name="West to play").click()
    fight("2", ["4", "−1", "2"], 2, "A tie, 5 to 5")
    fight("2", "5", 4, "East is eliminated, 2 to 6")
    page.reload()
    for result in ("Rain", "East retreats, 4 to 7", "A tie, 5 to 5", "East is eliminated, 2 to 6"):
        expect(page.locator(".story")).to_contain_text(result)


@pytest.mark.parametrize("gap_ms", [0, 150, 500])
def test_every_tap_counts_a_piece_and_a_slip_is_taken_out(served, open_page, gap_ms):
    page = open_page(served, "table", PHONE)
    key(page, "East", "5").click()
    double_tap(key(page, "East", "2"), gap_ms, touch=True)
    total = expect(page.locator('[data-contest] .name[data-side="left"] strong'))
    total.to_have_text("9✕")
    double_tap(page.get_by_role("button", name="Remove a piece of strength 5 from East"), 200, touch=True)
    all_sent(page)
    expect(page.locator(".counted button")).to_have_text(["2✕", "2✕"])
    page.get_by_role("button", name="Clear the total of East (4)").click()
    total.to_have_count(0)


def test_a_roll_gets_its_strengths_afterwards(served, open_page):
    page = open_page(served, "table")
    served.api("/api/rolls", {"face": 6})
    expect(page.locator(".covered")).to_contain_text("West +5")
    page.get_by_role("button", name="Choose who fought").click()
    key(page, "East", "4").click()
    key(page, "West", "2").click()
    page.locator("#readout").get_by_role("button", name="Save").click()
    expect(page.locator(".history li")).to_contain_text("East retreats, 4 to 7")


def test_an_unknown_contest_is_asked_for(serve, open_page):
    page = open_page(serve(chart="sekigahara"), "table")
    key(page, "East", "4").click()
    expect(page.locator(".ask")).to_contain_text("what lamp 1 adds")
