import csv
import re

import pytest

from ejd_device import pins
from ejd_device.settings import Settings
from tests.support.tools import ROOT

pytestmark = pytest.mark.hardware

HARDWARE = ROOT / "hardware"
GUIDES = {page: page.read_text(encoding="utf-8") for page in sorted(HARDWARE.rglob("*.md"))}


def test_every_picture_is_shown_in_a_guide():
    linked = {
        (page.parent / path).resolve()
        for page, text in GUIDES.items()
        for path in re.findall(r"\]\((?!http)([^)#]+)", text)
    }
    assert {picture.resolve() for picture in HARDWARE.glob("*/pictures/*")} <= linked


def test_the_firmware_accepts_every_setting_that_the_guides_give():
    settings = re.findall(r"`ejd config (\w+) ([\w,]+)`", "".join(GUIDES.values()))
    assert len(settings) >= 6
    for key, value in settings:
        assert Settings({key: value}).values[key] == value


def test_the_first_builds_currents_are_those_of_the_battery_estimate():
    estimate = (ROOT / "docs/device.md").read_text(encoding="utf-8")
    capacity = int(re.search(r"taken as (\d+) mAh", estimate)[1])
    for use, state in (
        ("Play, at", "a lamp lit"),
        ("The same, with naps off", "naps off"),
        ("Left on", "asleep"),
    ):
        hours = int(re.search(rf"\| {use}[^|]*\| (\d+) h", estimate)[1])
        given = float(re.search(rf"{state} \| ([\d.]+) mA", GUIDES[HARDWARE / "first-build.md"])[1])
        assert given == pytest.approx(capacity / hours, rel=0.05)


def test_every_part_number_says_what_it_was_checked_against():
    account = GUIDES[HARDWARE / "parts.md"].partition("## Part numbers")[2]
    with (HARDWARE / "pcb/order/bom.csv").open(encoding="utf-8") as file:
        numbers = {
            row["MPN"] for row in csv.DictReader(file) if row["Manufacturer"] not in ("", "Any", "Yageo")
        }
    assert len(numbers) > 15
    assert {number for number in numbers if number not in account} == set()


@pytest.mark.parametrize("advice", ["host/ejd/doctor/battery.py", "docs/troubleshooting.md"])
def test_the_doctor_names_the_schematics_parts(circuit, advice):
    text = (ROOT / advice).read_text(encoding="utf-8")
    for name in ("R13", "R14", "D7", "Q1"):
        assert circuit.parts[name].value.replace("k", " k") in text


def test_the_retrofit_drawing_shows_the_firmwares_pins(circuit):
    drawing = (HARDWARE / "retrofit/pictures/wiring.svg").read_text(encoding="utf-8")
    drawn = {(int(gpio), pin) for gpio, pin in re.findall(r"GP(\d+), pin (\d+)", drawing)}
    assert drawn == {(gpio, circuit.pico_pin(gpio)) for gpio in pins.LAMPS + pins.BUTTONS + pins.PIEZO}
