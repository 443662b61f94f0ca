import re

import pytest
from playwright.sync_api import expect

from ejd.charts.questions import attack
from ejd.charts.store import load_chart
from ejd.core.roll import Roll
from ejd.logbook import Logbook
from tests.support.browser import PHONE, connected
from tests.support.tools import wait_until


def answer(page, question):
    return page.locator(f"[data-question={question}]")


@pytest.mark.browser
def test_the_answers_and_histograms_follow_the_rolls(pico, serve, open_page):
    served = connected(serve(real=pico))
    served.api("/api/presence", {"shows": ["combat"]})  # as a second screen would
    page = open_page(served, "fairness")
    expect(page.locator(".offer")).to_contain_text("No rolls yet")
    for face, side in [(1, "left"), (1, "left"), (6, "right")]:
        pico.press(face, side)
    expect(page.locator(".histogram[data-side=left] .column small")).to_have_text(list("200000"))
    expect(page.locator(".histogram[data-side=right] .column small")).to_have_text(list("000001"))
    expect(answer(page, "bias")).to_contain_text("No sign of it")
    expect(answer(page, "luck")).to_contain_text("Heike won 1, where the chart’s odds give 0.2.")
    page.get_by_role("link", name="Last evening").click()
    expect(page.get_by_text(re.compile("^These are the rolls of the latest session"))).to_be_visible()


@pytest.mark.browser
@pytest.mark.parametrize(("locale", "lucky"), [("en-US", "Yes: Genji"), ("ja-JP", "はい、源氏")])
def test_every_alarm_reads_whole_and_fits_a_phone(serve, open_page, locale, lucky):
    fight = attack(load_chart("dan-no-ura"), "heike", "yoshitsune")
    with Logbook() as logbook, logbook.transaction():
        for number, face in enumerate([3, 4] * 100 + [6] * 200, 1):
            roll = Roll(
                "e661", "j1", number, face, "right" if face == 6 else "left", 1, 0, face - 1, "absent"
            )
            logbook.append("verdict", fight.read(face), roll=logbook.add_roll(roll, "pico", True).id)
    page = open_page(serve(), "fairness", PHONE, locale)
    expect(page.locator(".answers .alarm")).to_have_count(5)
    expect(answer(page, "luck")).to_contain_text(lucky)
    page.locator("#view summary").click()
    assert not re.search("undefined|NaN|Infinity|[{}]", page.locator("#view").inner_text())
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]


@pytest.mark.browser
def test_the_guided_trial(pico, serve, open_page):
    served = connected(serve(real=pico))
    page = open_page(served, "fairness/trial")
    pico.device.set_mode("normal", 0)
    served.api("/api/fairness/trial", {"presses": 2})
    expect(page.locator(".prompt")).to_have_text("Press the LEFT button")
    wait_until(lambda: pico.device.modes.name == "quick")
    for face in (2, 3):
        pico.press(face, "left")
    expect(page.locator(".prompt")).to_have_text("Press the RIGHT button")
    for face in (4, 4):
        pico.press(face, "right")
    expect(page.locator(".trial")).to_contain_text("The trial is over")
    expect(page.locator(".histogram[data-side=all] .column small")).to_have_text(list("011200"))
    wait_until(lambda: pico.device.modes.name == "normal")

    page.get_by_role("button", name="300 presses each").click()
    expect(page.locator(".progress")).to_contain_text("0 / 300")
    page.get_by_role("button", name="Stop here").click()
    expect(page.locator(".trial")).to_contain_text("The trial is over")


def test_a_trial_settles_no_attack_and_ends_when_one_is_declared(pico, serve):
    served = connected(serve(real=pico))
    assert served.state("table")["waiting"]
    served.api("/api/fairness/trial", {"presses": 0}, status=400)
    served.api("/api/fairness/trial", {"presses": 5})
    pico.press(1)
    wait_until(lambda: served.state("trial")["done"]["left"] == 1)
    assert served.api("/api/fairness")["reports"][0]["luck"] is None
    served.call(
        lambda app: app.combat.declare(attack(app.current_chart.chart, "heike", "yoshitsune"), "games")
    )
    assert served.state("trial")["next"] is None
    wait_until(lambda: pico.device.modes.name == "normal")
