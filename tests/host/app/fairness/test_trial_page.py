"""The trial as players meet it: real taps, a second screen, a restart, a phone."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ejd.logbook import Logbook
from ejd.logbook.by_hand import HandRolls
from tests.support.browser import connected
from tests.support.fingers import all_sent, double_tap
from tests.support.tools import wait_until

UPRIGHT, SIDEWAYS = (390, 664), (664, 340)
FIGHT = {"left": {"unit": "heike"}, "right": {"unit": "yoshitsune"}}


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def push(page, side, shown):
    spot = centre(page.locator(f".push[data-side={side}]"))
    page.mouse.click(*spot, delay=40)
    expect(page.locator(f".progress [data-side={side}]")).to_contain_text(shown)
    return spot


def press(served, pico, *rolls):
    for face, side in rolls:
        before = served.state("table")["revision"]
        pico.press(face, side)
        wait_until(lambda: served.state("table")["revision"] > before)  # noqa: B023


def counts(served, key="reports"):
    return [report["counts"] for report in served.state("trial")[key]]


@pytest.mark.browser
@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_taps_too_many_wipe_no_result_and_all_is_in_reach_on_a_phone(serve, open_page, size):
    served = connected(serve())
    page = open_page(served, "fairness/trial", size)
    served.api("/api/fairness/trial", {"presses": 1})
    expect(page.locator(".prompt")).to_have_text("Press the LEFT button")
    for part in page.locator(".prompt, .progress, .push, .lamps").all():
        expect(part).to_be_in_viewport(ratio=1)
    for control in page.locator("#view :is(a, button)").all():
        assert min(control.bounding_box()[key] for key in ("width", "height")) >= 44, control.inner_text()
    push(page, "left", "1 / 1")
    spot = push(page, "right", "1 / 1")
    expect(page.locator(".prompt")).to_have_text("The trial is over")
    assert centre(page.locator(".push[data-side=right]")) == spot
    for gap_ms in (50, 1000):
        double_tap(page.locator(".push[data-side=right]"), gap_ms)
    wait_until(lambda: served.api("/api/fairness")["reports"][0]["rolls"] > 2)
    expect(page.locator(".report h2")).to_have_text("Presses on the virtual device: 2 rolls")
    assert served.state("trial")["presses"] == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]

    all_sent(page)
    wait_until(lambda: not served.call(lambda app: app.devices.rolling))
    page.get_by_role("button", name="100 presses each").click()
    expect(page.locator(".progress")).to_contain_text("0 / 100")
    expect(page.locator(".earlier .report h2")).to_be_visible()


@pytest.mark.browser
def test_another_screens_fight_pauses_the_trial_with_a_word_and_it_goes_on(pico, serve, open_page):
    served = connected(serve(real=pico))
    mine, other = open_page(served, "fairness/trial"), open_page(served, "table")
    mine.get_by_role("button", name="100 presses each").click()
    expect(other.get_by_text("the waiting fight was cancelled")).to_be_visible()
    press(served, pico, (2, "left"))
    other.locator("[data-bar='heike white']").click()
    other.locator("[data-bar='yoshitsune white']").click()
    expect(mine.locator(".prompt")).to_have_text("The trial is paused")
    expect(other.get_by_text("the fairness trial is paused")).to_be_visible()

    mine.get_by_role("button", name="Continue").click()
    expect(mine.get_by_text("Running the trial would cancel it")).to_be_visible()
    press(served, pico, (1, "left"))
    assert served.state("table")["last"]["verdict"]["right"] == "eliminated"
    mine.get_by_role("button", name="Continue").click()
    expect(mine.locator(".prompt")).to_have_text("Press the LEFT button")
    press(served, pico, (5, "left"))
    expect(mine.locator(".histogram[data-side=all] .column small")).to_have_text(list("010010"))


@pytest.mark.browser
def test_a_restart_keeps_a_running_trial_and_then_its_result(serve, open_page):
    served = connected(serve())
    page = open_page(served, "fairness/trial")
    served.api("/api/fairness/trial", {"presses": 1})
    push(page, "left", "1 / 1")
    served.stop()
    served = connected(serve(port=served.port))
    page.reload()
    expect(page.locator(".prompt")).to_have_text("Press the RIGHT button")
    push(page, "right", "1 / 1")
    result = counts(served)
    served.stop()
    served = serve(port=served.port)
    page.reload()
    expect(page.locator(".report h2")).to_contain_text("2 rolls")
    assert counts(served) == result
    assert served.api("/api/fairness")["reports"][0]["luck"] is None


@pytest.mark.browser
def test_an_original_is_tried_by_hand_with_its_two_buttons(serve, open_page):
    served = serve()
    page = open_page(served, "fairness/trial", UPRIGHT, "ja-JP")
    page.get_by_role("button", name="手入力", exact=True).click()
    served.api("/api/fairness/trial", {"presses": 1})
    expect(page.locator(".prompt")).to_contain_text("左")
    page.keyboard.press("3")
    expect(page.locator(".prompt")).to_contain_text("右")
    page.get_by_role("button", name="直前の出目を取り消す", exact=True).click()
    expect(page.locator(".prompt")).to_contain_text("左")
    page.get_by_role("button", name="2 を入力").click()
    expect(page.locator(".prompt")).to_contain_text("右")
    page.keyboard.press("6")
    expect(page.locator(".report h2")).to_have_text("手入力の出目：2回")
    expect(page.locator(".histogram[data-side=left] .column small")).to_have_text(list("010000"))
    expect(page.locator(".histogram[data-side=right] .column small")).to_have_text(list("000001"))


def test_a_paused_trial_and_the_one_before_outlive_a_restart(pico, serve):
    served = connected(serve(real=pico))
    served.api("/api/fairness/trial", {"presses": 1})
    press(served, pico, (1, "left"), (2, "right"))
    for _ in range(2):
        served.api("/api/fairness/trial", {"presses": 3})
    press(served, pico, (3, "left"))
    served.api("/api/pairing", FIGHT)
    served.stop()
    served = serve()
    assert served.state("table")["waiting"]
    assert served.state("trial")["paused"]
    assert (counts(served), counts(served, "earlier")) == ([[0, 0, 1, 0, 0, 0]], [[1, 1, 0, 0, 0, 0]])


def test_a_second_screen_must_insist_to_start_over(pico, serve):
    served = connected(serve(real=pico))
    served.api("/api/fairness/trial", {"presses": 3})
    press(served, pico, (3, "left"))
    assert served.api("/api/fairness/trial?screen=b", {"presses": 9}, status=400)["can_confirm"]
    assert served.state("trial")["done"] == {"left": 1, "right": 0}
    served.api("/api/fairness/trial?screen=b&confirmed=1", {"presses": 9})
    assert counts(served, "earlier") == [[0, 0, 1, 0, 0, 0]]


def test_a_trial_kept_in_the_first_format_opens(serve):
    kept = json.loads((Path(__file__).parents[3] / "fixtures/release-0.2/kept-trial.json").read_text())
    with Logbook() as logbook:
        for face, side in [(1, "left"), (2, "left"), (3, "right"), (4, "left")]:
            HandRolls(logbook).add(face, side)
        logbook.append("kept-trial", {"value": kept})
    served = serve()
    assert (counts(served), counts(served, "earlier")) == ([[0, 0, 0, 1, 0, 0]], [[1, 0, 1, 0, 0, 0]])
