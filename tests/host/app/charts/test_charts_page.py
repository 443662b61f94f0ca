"""The Charts tab and its editor, by real taps and keys."""

import pytest
from playwright.sync_api import expect

from ejd.charts.editing import OwnCharts, change_chart
from ejd.charts.store import BUILT_IN, chart_files, load_chart, own_folder
from ejd.logbook import Logbook
from tests.support.command import exported
from tests.support.fingers import double_tap
from tests.support.tools import wait_until

PHONE = (390, 664)
TOO_SMALL = """() => [...document.querySelectorAll(
    "#view :is(button, a, .choice, [data-column], input:not([type=radio], [type=checkbox]))"
)].map((target) => [target.outerHTML.slice(0, 80), target.getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.9).map(([name]) => name)"""


def button(page, name):
    return page.get_by_role("button", name=name)


def retype(page, label, text):
    page.get_by_label(label).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)


def own_charts():
    return [name for name, file in chart_files().items() if file.origin == "yours"]


def test_a_new_owner_enters_sekigahara_on_a_phone_in_japanese(serve, open_page):
    page = open_page(serve(), "charts", PHONE, "ja-JP")
    assert page.evaluate(TOO_SMALL) == []
    button(page, "決戦関ヶ原").click()
    expect(page.locator(".ask")).to_contain_text("ランプ 1")
    assert page.evaluate(TOO_SMALL) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    page.locator(".asked").click()
    page.keyboard.type("5\n３\n+1\n\n1\n\n3\n\n5\n1\n4\n")
    page.get_by_label("差", exact=True).check()
    for table, cells in (("天候", "晴\n\n\n雨\n\n霧\n"), ("調略", "失敗\n\n\n\n成功\n\n")):
        expect(page.locator("#readout h2")).to_have_text(table)
        page.locator(".asked").click()
        page.keyboard.type(cells)
    expect(page.locator("#readout h2")).to_have_text("すべて入力済みです")
    chart = load_chart("sekigahara")
    battle = chart.contest()
    assert (battle.left_bonus, battle.right_bonus) == ((5, 3, 1, 0, 0, 0), (0, 0, 0, 1, 3, 5))
    assert [(outcome.start, outcome.result_ja) for outcome in battle.outcomes] == [(1, "退却"), (4, "壊滅")]
    assert chart.table("weather").cells == tuple("晴晴晴雨雨霧")


def test_a_bad_bonus_is_refused_and_a_negative_one_needs_no_minus_key(serve, open_page):
    page = open_page(serve(), "charts/edit/sekigahara")
    retype(page, "Bonus of East, lamp 2", "x\n")
    expect(page.locator("ejd-error:visible")).to_contain_text("lamp 2: Type a whole number from -99 to 99")
    expect(page.get_by_label("Bonus of East, lamp 2")).to_have_value("x")
    retype(page, "Bonus of West, lamp 3", "1")
    button(page, "Change the sign").click()
    wait_until(lambda: load_chart("sekigahara").contest().right_bonus[2] == -1)


@pytest.mark.parametrize("apart_ms", [0, 200])
def test_make_the_chart_twice_makes_one(serve, open_page, apart_ms):
    served = serve()
    page = open_page(served, "charts")
    retype(page, "Title", "Mine")
    page.get_by_label("Totals").check()
    double_tap(button(page, "Create the chart"), apart_ms)
    expect(page.locator("#readout h2")).to_have_text("Combat")
    assert own_charts() == ["mine"]


def test_a_title_of_the_series_starts_with_its_names_and_asks_how_it_is_read(serve, open_page):
    page = open_page(serve(), "charts")
    button(page, "Midway").click()
    button(page.locator(".chart-list"), "Create the chart").click()
    expect(page.locator("ejd-error:visible")).to_contain_text("Tick what the printed panel has")
    page.locator(".chart-list").get_by_label("Six-cell tables").check()
    button(page.locator(".chart-list"), "Create the chart").click()
    expect(page.locator(".ask")).to_have_text("Type what is printed at lamp 1")
    chart = load_chart("midway")
    assert (chart.title_ja, chart.right.name_ja, chart.units) == ("ミッドウェー沖海戦", "アメリカ軍", ())


def test_a_name_goes_into_the_chart_that_it_was_typed_in(serve, open_page):
    OwnCharts().create("Twin", {"units": {"tomomori": {"side": "left", "name": "Tomomori"}}})
    served = serve()
    page = open_page(served, "charts/edit")
    retype(page, "Name of Tomomori", "Mune")
    served.api("/api/chart/choose", {"chart": "twin"})
    expect(page.locator("#readout")).to_contain_text("The chart in use is now Twin")
    page.keyboard.type("mori\n")
    expect(page.get_by_label("Name of Munemori")).to_have_value("Munemori")
    assert load_chart().unit("tomomori").called == ("Munemori", "Munemori")
    assert load_chart("twin").unit("tomomori").name == "Tomomori"


def test_a_cell_retyped_in_japanese_reaches_the_english_screen(serve, open_page):
    served = serve(chart="practice")
    english, japanese = open_page(served, "table"), open_page(served, "charts/edit", locale="ja-JP")
    retype(japanese, "天候、ランプ 1", "雪\n")
    expect(english.locator('[data-table="weather"]')).to_contain_text("雪Clear")
    served.api("/api/pairing", {"table": "weather"})
    served.api("/api/rolls", {"face": 1})
    assert [roll["cell"] for roll in exported()] == ["雪"]


def test_an_edit_made_while_the_application_is_stopped_does_not_look_saved(serve, open_page):
    served = serve()
    page = open_page(served, "charts/edit")
    served.stop()
    retype(page, "Name of Tomomori", "Munemori\n")
    expect(page.locator("ejd-error:visible")).to_contain_text("Not saved")
    expect(page.locator("#toast")).not_to_be_empty()
    page.get_by_label("damages both units").click()
    expect(page.get_by_label("damages both units")).not_to_be_checked()
    assert own_charts() == []


def test_no_key_rolls_in_the_editor(serve, open_page):
    page = open_page(serve(), "charts/edit")
    page.keyboard.type("al")
    page.locator(".asked").focus()
    page.keyboard.type("al3")
    wait_until(lambda: load_chart().unit("genji").white == 3)
    button(page, "Done").click()
    page.wait_for_selector(".push")
    page.keyboard.press("l")
    expect(page.locator(".lamp.lit")).to_have_count(1)
    with Logbook() as logbook:
        wait_until(lambda: logbook.newest_rolls(5))
        assert [roll.side for roll in logbook.newest_rolls(5)] == ["right"]


def test_a_double_tap_enters_one_bar_and_moves_a_row_once(serve, open_page):
    page = open_page(serve(), "charts/edit", PHONE)
    assert page.evaluate(TOO_SMALL) == []
    double_tap(page.locator('.asked [data-column="4"]'), 200)
    double_tap(button(page, "Move down: Ordinary Heike"), 200)
    button(page, "Remove: Heike leader B").click()
    button(page, "Remove the row").click()
    expect(page.locator('[data-row="heike-b"]')).to_have_count(0)
    chart = load_chart()
    assert [unit.key for unit in chart.units_of("left")] == ["heike-a", "heike", "tomomori"]
    assert (chart.unit("genji").white, chart.unit("genji").yellow) == (3, None)


def test_charts_are_reset_and_deleted_after_a_question(serve, open_page):
    change_chart("dan-no-ura", {"units": {"genji": {"white": 3}}})
    OwnCharts().create("Mine", {"tables": {"wind": {"cells": list("abcdef")}}})
    (own_folder() / "broken.toml").write_text("oops")
    page = open_page(serve(chart="mine"), "charts")
    for action, left in (("Delete: broken", 2), ("Reset: The Battle of Dan", 1), ("Delete: Mine", 0)):
        button(page, action).click()
        expect(page.locator("#toast")).to_contain_text("bring it back")
        assert len(own_charts()) == left + 1
        button(page, f"{action.split(':')[0]} the chart").click()
        expect(button(page, action)).to_have_count(0)
    expect(page.locator('[aria-current="true"].line')).to_contain_text("Dan-no-ura")
    assert load_chart().unit("genji").white is None
    button(page, "Bring back: dan-no-ura").click()
    expect(button(page, "Reset: The Battle of Dan")).to_have_count(1)
    assert load_chart().unit("genji").white == 3


def test_a_friends_panel_is_offered_for_use(serve, open_page, tmp_path):
    friends = tmp_path / "dan-no-ura.toml"
    friends.write_bytes((BUILT_IN / "dan-no-ura.toml").read_bytes().replace(b"white = 2", b"white = 4"))
    served = serve()
    page = open_page(served, "charts", PHONE)
    page.get_by_label("shared").set_input_files(friends)
    expect(button(page, "Use it as my panel")).to_be_in_viewport()
    button(page, "Use it as my panel").click()
    page.wait_for_selector(".panel")
    assert (own_charts(), load_chart().unit("heike").white) == (["dan-no-ura"], 4)
    assert served.state("chart")["id"] == "dan-no-ura"
