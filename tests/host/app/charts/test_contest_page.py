"""A contest of totals at the table, by real taps."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ejd.charts.editing import OwnCharts
from tests.support.fingers import double_tap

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
    page.get_by_role("button", name="West to go").click()
    fight("2", ["4", "−1", "2"], 2, "A tie, 5 to 5")
    fight("2", "5", 4, "East is eliminated, 2 to 6")
    page.reload()
    for result in ("Rain", "East retreats, 4 to 7", "A tie, 5 to 5", "East is eliminated, 2 to 6"):
        expect(page.locator(".story")).to_contain_text(result)


def test_one_intention_adds_one_strength(served, open_page):
    one, another = (open_page(served, "table") for _ in range(2))
    double_tap(key(one, "East", "3"), 150)
    tile = expect(another.locator('[data-contest] .name[data-side="left"] strong'))
    tile.to_have_text("3✕")
    another.get_by_role("button", name="East 3: clear").click()
    tile.to_have_count(0)
    taps = {"contest": "battle", "right_strengths": [4]}
    served.api("/api/pairing?screen=a", taps)
    refused = served.api("/api/pairing?screen=b", taps | {"right_strengths": [4, 4]}, status=400)
    assert refused["can_confirm"]


def test_a_strength_tapped_while_the_light_runs_begins_the_next_fight(served, open_page):
    page = open_page(served, "table")
    key(page, "East", "2").click()
    key(page, "West", "5").click()
    headline(page).to_contain_text("East 2 against West 5")
    # A real light would land before a slow machine's tap, so the page is only told that one is running.
    page.evaluate("""import("/static/lib/api.js").then(
        ({ emit, latest }) => emit("table", { ...latest.table, rolling: true, pressed: true }))""")
    key(page, "East", "6").click()
    headline(page).to_have_text("Now tap the strength of West")
    pairing = served.state("table")["pairing"]
    assert (pairing["left_strengths"], pairing["right_strengths"]) == ([6], [])


def test_strengths_tapped_faster_than_they_are_answered_all_count(served, open_page):
    page = open_page(served, "table")
    page.locator('.strength-keys[data-side="left"]').evaluate(
        "(keys) => [0, 1, 3].forEach((i) => keys.children[i].click())"
    )
    expect(page.locator('[data-contest] .name[data-side="left"] small')).to_have_text("1+2+4")


def test_a_roll_gets_its_strengths_afterwards(served, open_page):
    page = open_page(served, "table")
    served.api("/api/rolls", {"face": 6})
    expect(page.locator(".covered")).to_contain_text("West +5")
    page.get_by_role("button", name="Add the pairing").click()
    key(page, "East", "4").click()
    key(page, "West", "2").click()
    page.locator("#readout").get_by_role("button", name="Save").click()
    expect(page.locator(".history li")).to_contain_text("East retreats, 4 to 7")


def test_an_unknown_contest_is_asked_for(serve, open_page):
    page = open_page(serve(chart="sekigahara"), "table")
    key(page, "East", "4").click()
    expect(page.locator(".ask")).to_contain_text("what lamp 1 adds")
