"""The Device tab's check-up and settings, against the firmware on a board that may be miswired."""

import re

import pytest

from ejd.core.errors import EjdError
from ejd.link.settings import SETTINGS, checked_changes
from ejd_device.buttons import LEFT, RIGHT
from ejd_device.settings import DEFAULTS
from tests.support.bench import Bench, Cable
from tests.support.device_screen import SteppedDeviceScreen


@pytest.fixture
def screen(tmp_path):
    bench = Bench(oscillator="healthy")
    cable = Cable(bench)
    screen = SteppedDeviceScreen(tmp_path / "home", cable, cable.clock)
    screen.bench, screen.board, screen.cable = bench, bench.board, cable
    screen.until(lambda: screen.state["settings"])
    yield screen
    screen.close()


def walk(screen, leds=lambda lamps: lamps, left=LEFT, right=RIGHT):
    """A builder who answers from what the board does."""
    screen.api("checkup", {})
    board = screen.board
    while question := screen.question("checkup"):
        screen.api("checkup/attend", {})
        asked = (question["words"] or [""])[0]
        if "lamp" in question:
            screen.answer("checkup", [face for face in range(1, 7) if leds(board.lamps) >> face - 1 & 1])
        elif "PUSH" in asked:
            board.contacts = left if "left" in asked else right
            screen.run(0.3)
            board.contacts = 0
            screen.run(0.3)
        elif "stay lit" in asked:
            assert "Unplug USB" in screen.state["checkup"]["told"][0]
            board.usb = screen.cable.plugged = False
            screen.bench.run(3000)
            screen.answer("checkup", "yes" if board.lamps else "no")  # before it is plugged in again
            screen.run(2)
            board.usb = screen.cable.plugged = True
            screen.bench.run(1000)
        else:
            screen.answer("checkup", "yes" if board.hz or "fitted" in asked else "no")
    assert screen.state["checkup"]["error"] is None
    return screen.state["checkup"]["findings"]


def test_a_good_build_passes_with_no_roll_made_and_is_left_ready(screen):
    findings = walk(screen)
    parts = [f"lamp-{face}" for face in range(1, 7)] + ["left", "right", "piezo", "oscillator", "battery"]
    assert [(each["part"], each["level"]) for each in findings] == [(part, "ok") for part in parts]
    screen.run(0.3)
    assert screen.bench.journal() == []
    assert screen.bench.roll() == screen.bench.journal()[0].face


def test_faults_name_their_part_in_both_languages_and_a_setting_mends_swapped_buttons(screen):
    screen.board.oscillator = "stuck"
    faults = [
        each for each in walk(screen, lambda lamps: lamps & ~4, RIGHT, LEFT) if each["level"] == "fault"
    ]
    assert [each["part"] for each in faults] == ["lamp-3", "left", "right", "oscillator"]
    for english, japanese in (words for each in faults for words in (each["words"], *each["fix"])):
        assert "`" not in english
        assert re.search("[ぁ-ん]", japanese)
    screen.api("settings", {"changes": faults[1]["change"]})
    screen.ended("saving")
    assert screen.bench.device.settings.button_pins == (6, 5)


def test_a_check_up_that_no_screen_shows_gives_the_device_back_and_can_be_taken_up_again(screen):
    screen.api("checkup", {})
    screen.answer("checkup", "skip")
    question = screen.question("checkup")
    screen.run(40)
    assert screen.bench.roll() == screen.bench.journal()[0].face
    assert screen.question("checkup") == question
    screen.api("checkup/attend", {})
    screen.run(0.5)
    screen.board.contacts = LEFT
    screen.run(0.3)
    screen.board.contacts = 0
    screen.run(3)
    assert [each["level"] for each in screen.state["checkup"]["findings"]] == ["skip", "ok"]
    screen.api("checkup/close", {})
    screen.run(0.3)
    screen.bench.roll()
    assert len(screen.bench.journal()) == 2


@pytest.mark.parametrize("asked", ["beep", "fitted", "stay lit"])
def test_a_press_makes_no_roll_however_long_a_question_is_on_the_screen(screen, asked):
    screen.api("checkup", {})
    while asked not in (words := (screen.question("checkup")["words"] or [""])[0]):
        screen.answer("checkup", "yes" if "fitted" in words else "skip")
    for _ in range(4):
        screen.api("checkup/attend", {})
        screen.run(2)
    if asked == "stay lit":
        screen.cable.plugged = False
        screen.bench.run(10_000)
    screen.bench.press()
    screen.bench.run(2000)
    assert screen.bench.journal() == []


def test_an_answer_counts_once_and_must_fit_its_question(screen):
    screen.api("checkup", {})
    first = screen.question("checkup")["id"]
    for wrong in ([7], "yes", None, [[1]], {}):
        screen.api("checkup/answer", {"id": first, "answer": wrong}, 400)
    screen.answer("checkup", [1])
    assert screen.question("checkup")["lamp"] == 2
    assert "already" in screen.api("checkup/answer", {"id": first, "answer": [1]}, 400)["error"]


def test_settings_are_saved_together_and_a_reset_of_the_wiring_is_questioned(screen):
    assert set(SETTINGS) >= set(screen.state["settings"]) == set(DEFAULTS)
    screen.api("settings", {"changes": {"button_pins": "１６、 GP5", "lamp_pins": "6,17,18,19,20,21"}})
    assert screen.ended("saving")["error"] is None
    assert screen.state["settings"]["button_pins"] == "16,5"
    assert screen.api("settings/reset?screen=a", {}, 400)["button"][0] == "Reset all settings"
    screen.api("settings/reset?screen=a&confirmed=1", {})
    screen.ended("saving")
    assert screen.state["settings"] == screen.bench.device.settings.values == DEFAULTS


def test_a_setting_for_a_device_that_has_gone_is_not_called_saved(screen):
    screen.api("settings", {"changes": {"sound": "off"}})
    screen.cable.plugged = False
    assert screen.ended("saving")["error"]
    screen.api("settings", {"changes": {"sound": "off"}}, 400)


@pytest.mark.parametrize(
    ("key", "value", "japanese"),
    [
        ("spin_ms", "9999", "0〜5000"),
        ("spin_ms", "", "初期値は 1050"),
        ("sound", "loud", "「音」：この値には"),
        ("lamp_pins", "1,2", "16,17,18,19,20,21 のように"),
        ("chirp_hz", "9999", "200〜8000"),
        ("button_pins", "5,30", "GP30 はありません"),
        ("button_pins", "5,16", "GP16 は「ランプのピン」で"),
        ("piezo_pins", "13,14", "逆相"),
        ("oscillator_pins", "8,7", "奇数"),
        ("oscillator_pins", "13,8", "GP13 は「圧電スピーカーのピン」"),
        ("power_pins", "26,22", "2 番目"),
    ],
)
def test_each_of_the_firmwares_refusals_has_its_japanese(key, value, japanese):
    with pytest.raises(EjdError) as refusal:
        checked_changes(DEFAULTS, {key: value})
    assert japanese in refusal.value.words.ja


def test_so_has_a_clash_of_pwm_slices():
    with pytest.raises(EjdError) as refusal:
        checked_changes(DEFAULTS, {"piezo_pins": "2", "oscillator_pins": "3,8"})
    assert refusal.value.words.ja.startswith("GP3 と圧電スピーカーの GP2 は")
