"""The page as players use it, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from ejd.charts.editing import change_chart
from ejd.charts.store import BUILT_IN, load_chart
from tests.support.browser import LAPTOP, PHONE, TABLET
from tests.support.command import ejd, exported
from tests.support.fingers import all_sent
from tests.support.tools import wait_until

pytestmark = pytest.mark.browser

EXAMPLE = ["Yoshitsune eliminated", "A draw", *["Ordinary Heike eliminated"] * 4]


@pytest.fixture
def at_table(serve, open_page, pico):
    def sit_down(chart=None, **options):
        page = open_page(serve(pico, chart=chart), **options)
        expect(page.locator("#status")).to_contain_text("Pico")
        return page

    return sit_down


def headline(page):
    return expect(page.locator("#readout h2"))


def bar(page, name):
    return page.locator(f'[data-bar="{name}"]')


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_first_screen_rolls_the_published_example_on_the_virtual_device(serve, open_page):
    page = open_page(serve())
    expect(page.locator("#status")).to_have_text("Virtual device")
    expect(page.locator(".odds b")).to_have_text(["1/6", "1/6", "2/3"])
    page.evaluate("""() => {
        window.tones = [];
        OscillatorNode.prototype.start = function () { tones.push(this.frequency.value); };
        OscillatorNode.prototype.stop = () => {};
    }""")
    page.get_by_role("button", name="Right PUSH").click()
    expect(page.locator(".history li")).to_contain_text("virtual")
    [roll] = exported()
    assert (roll["side"], roll["kind"]) == ("right", "virtual")
    headline(page).to_have_text(EXAMPLE[roll["face"] - 1])
    expect(page.locator(".lamp.lit")).to_have_text(str(roll["face"]))
    expect(page.locator("#announcer")).to_contain_text(EXAMPLE[roll["face"] - 1])
    assert len(page.evaluate("tones")) > 5


def test_a_fight_from_two_taps_to_the_record(at_table, pico):
    page = at_table("practice")
    pico.press(3)
    expect(page.locator(".covered li")).to_have_text(
        ["Cranes Spearmen (white), Riders (white), General", "Turtles Marines (white), Admiral"]
    )
    expect(page.locator(".hit")).to_have_count(7)

    bar(page, "general white").click()
    headline(page).to_have_text("Now tap a bar of the Turtles")
    bar(page, "sailors yellow").click()
    click(page, "Cranes arrows")
    headline(page).to_have_text("General shoots at Sailors (damaged)")
    expect(page.locator(".odds b")).to_have_text(["5/6", "1/6"])
    expect(page.locator(".beam")).to_have_count(0)
    pico.press(5)
    headline(page).to_have_text("Sailors eliminated")

    click(page, "Change who fought")
    bar(page, "sailors white").click()
    headline(page).to_have_text("The arrows miss")
    click(page, "Save")
    newest, oldest = page.locator(".history li").all()
    expect(newest).to_contain_text(re.compile("The arrows miss.*was: .*Sailors eliminated.*corrected"))

    oldest.click()
    page.locator("[data-table=weather]").click()
    click(page, "Save")
    expect(oldest).to_contain_text(re.compile("Clear.*fight chosen after the roll"))
    assert [(roll.get("cell"), roll.get("right")) for roll in exported()] == [
        ("Clear", None),
        (None, "unharmed"),
    ]


def test_an_owner_copies_the_panel_and_uses_it_in_the_terminal(at_table, pico):
    page = at_table(size=PHONE)
    expect(page.locator(".stripe.unknown")).to_have_count(12)
    page.get_by_role("link", name="Copy my panel").click()
    headline(page).to_have_text("Ordinary Genji")
    page.locator('.asked [data-column="5"]').click()
    expect(page.locator(".ask")).to_contain_text("yellow")
    expect(page.locator(".asked")).not_to_have_attribute("aria-disabled", "true")  # the double-tap guard
    page.locator('.asked [data-column="6"]').click()
    headline(page).to_have_text("Heike leader A")
    page.get_by_label("Name of Heike leader A").fill("教経")
    page.keyboard.press("Enter")
    headline(page).to_have_text("教経")
    click(page, "Done")

    bar(page, "genji white").click()
    expect(page.locator("#readout .assumption")).to_contain_text("Assumed")
    expect(page.locator("#invitation")).to_have_count(0)
    page.get_by_role("link", name="Edit chart").click()
    page.get_by_label("damages both units").check()
    click(page, "Done")
    expect(page.locator("#readout .assumption")).to_have_count(0)
    expect(page.locator("#view-table")).to_be_visible()
    all_sent(page)  # The page has then said that it shows Combat.
    pico.press(3)
    headline(page).to_have_text("Ordinary Heike damaged and Ordinary Genji damaged")
    assert load_chart().unit("教経").key == "heike-a"
    assert (
        "Ordinary Genji eliminated"
        in ejd("judge", "heike", "genji", "--damaged", "right", "--roll", 3).stdout
    )


def test_someone_without_a_panel_is_offered_the_practice_chart(serve, open_page):
    page = open_page(serve())
    click(page, "Use a practice chart")
    expect(page.locator("h1")).to_have_text("Practice")
    expect(page.locator(".stripe.unknown")).to_have_count(0)


def test_a_pico_takes_over_drops_out_and_comes_back(serve, open_page, pico):
    pico.plugged = False
    page = open_page(serve(pico, virtual=True))
    status = expect(page.locator("#status"))
    status.to_have_text("Virtual device")
    pico.device.power.battery_mv, pico.device.power.low = 6400, True
    pico.plugged = True
    status.to_contain_text(re.compile("Pico connected.*Battery low: 6.4 V.*(No o|O)scillator"))
    expect(page.locator(".push")).to_have_count(0)

    pico.plugged = False
    status.to_have_text("Device missing")
    pico.press(1)
    expect(page.locator(".push")).to_have_count(0)
    click(page, "Use the virtual device")
    expect(page.locator(".push")).to_have_count(2)

    pico.plugged = True
    status.to_contain_text("Pico connected")
    expect(page.locator(".history li")).to_contain_text(re.compile("No fight chosen.*fetched later"))
    headline(page).to_have_text("Ordinary Heike against Yoshitsune")


def test_history_survives_a_reload_and_a_restart(serve, open_page, pico):
    for number in range(22):
        pico.press(number % 6 + 1)
    served = serve(pico)
    page = open_page(served)
    expect(page.locator(".history li")).to_have_count(20)
    pico.press(2)
    headline(page).to_have_text("A draw")
    page.reload()
    headline(page).to_have_text("A draw")
    served.stop()
    expect(page.locator("#notices")).to_contain_text("lost its connection")
    serve(pico, port=served.port)
    expect(page.locator("#status")).to_contain_text("Pico connected")
    expect(page.locator("#notices")).to_be_empty()
    click(page, "Earlier rolls")
    expect(page.locator(".history .face")).to_have_text(["2", *(str(n % 6 + 1) for n in range(21, -1, -1))])


def test_a_chart_is_made_shared_and_printed(serve, open_page, tmp_path):
    page = open_page(serve(), "charts")
    page.get_by_label("Title").fill("Midway")
    page.get_by_label("Six-cell tables").check()
    click(page, "Create the chart")
    page.get_by_label("Name of Table 1").click()
    page.keyboard.press("ControlOrMeta+a")
    for text in ("Search", "No", "No", "No", "Yes", "Yes", "発見"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    wait_until(lambda: load_chart("midway").tables[0].cells == ("No", "No", "No", "Yes", "Yes", "発見"))

    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Charts").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a file").click()
    download.value.save_as(shared := tmp_path / download.value.suggested_filename)
    assert "発見" in ejd("judge", "--chart", shared, "--table", "search", "--roll", 6).stdout
    card = page.request.get(page.get_by_role("link", name="Print on Letter").evaluate("link => link.href"))
    assert b"/MediaBox [ 0 0 612 792 ]" in card.body()

    shared.write_text('[units.a]\nside = "up"')
    page.get_by_label("shared").set_input_files(shared)
    expect(page.locator("#toast")).to_contain_text("midway.toml, line 2")
    page.get_by_label("shared").set_input_files(BUILT_IN / "practice.toml")
    expect(page.locator("h1")).to_have_text("Practice")


def test_users_text_stays_text(at_table, pico):
    markup = '<img src=x onerror="alert(1)">{unit}$&'
    change_chart("practice", {"title": markup, "units": {"sailors": {"name": markup}}})
    page = at_table("practice")
    bar(page, "riders white").click()
    bar(page, "sailors white").click()
    headline(page).to_have_text(f"Riders against {markup}")
    pico.press(1)
    headline(page).to_have_text(f"{markup} eliminated")
    expect(page.locator("h1")).to_have_text(markup)
    expect(page.locator("img")).to_have_count(0)


def test_the_keyboard_alone_enters_a_bar_picks_it_and_rolls(serve, open_page):
    page = open_page(serve())
    page.get_by_role("button", name="Ordinary Genji, healthy, white bar: unknown").press("Enter")
    slider = page.get_by_role("slider", name="Ordinary Genji, healthy")
    slider.press("3")
    expect(slider).to_have_attribute("aria-valuenow", "3")
    page.keyboard.press("ArrowLeft")
    expect(slider).to_have_attribute("aria-valuenow", "4")
    page.get_by_role("button", name="Done").press("Enter")
    genji = page.get_by_role("button", name="Ordinary Genji, healthy, white bar: length 4")
    genji.press("Space")
    expect(genji).to_have_attribute("aria-pressed", "true")
    expect(genji).to_be_focused()
    expect(page.get_by_role("button", name="Left PUSH")).to_be_enabled()
    page.keyboard.press("a")
    expect(page.locator("#announcer")).to_contain_text("Ordinary Heike against Ordinary Genji")


def test_japanese_follows_the_browser_and_can_be_switched(at_table, pico):
    page = at_table(locale="ja-JP")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    pico.press(1)
    headline(page).to_have_text("義経を除去")
    click(page, "English")
    page.reload()
    headline(page).to_have_text("Yoshitsune eliminated")


def test_every_string_has_both_languages_with_the_same_blanks(serve, open_page):
    tables = open_page(serve()).evaluate("""async () => [
        (await import("/static/lib/strings.js")).default,
        (await import("/static/screens/combat/strings.js")).strings,
    ]""")
    pairs = [pair for table in tables for pair in table.values()]
    assert len(pairs) > 100
    for english, japanese in pairs:
        assert english != japanese
        assert sorted(re.findall(r"{\w+}", english)) == sorted(re.findall(r"{\w+}", japanese))


@pytest.mark.parametrize("size", [PHONE, TABLET, LAPTOP], ids=["phone", "tablet", "laptop"])
def test_each_lamp_is_under_its_column_and_the_bars_stay_put(at_table, pico, size):
    def centre(selector):
        box = page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2

    page = at_table(size=size)
    before = bar(page, "yoshitsune white").bounding_box()
    for face in (2, 6):
        pico.press(face)
        expect(page.locator(".lamp.lit")).to_have_text(str(face))
        column = before["x"] + before["width"] * (face - 0.5) / 6
        marks = (".lamp.lit .bulb", ".beam", '[data-bar="yoshitsune white"] .hit')
        assert [centre(mark) for mark in marks] == pytest.approx([column] * 3, abs=1)
        assert bar(page, "yoshitsune white").bounding_box() == before
    expect(page.locator("#readout")).to_contain_text("Read the result on your printed panel")
    expect(page.locator(".lamp.lit")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
