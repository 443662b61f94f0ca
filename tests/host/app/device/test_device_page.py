"""The Device tab in Chromium, used with real keys and taps."""

import pytest
from playwright.sync_api import expect

from ejd.link.ports import SerialConnector
from ejd_device import pins
from tests.support.browser import IN_BROWSER
from tests.support.emulator import EmulatedPico, image_with, micropython_path
from tests.support.fake_micropython import FakePico
from tests.support.fingers import double_tap
from tests.support.loaded_device import LoadedDevice
from tests.support.pico_files import firmware
from tests.support.tools import wait_until

pytestmark = pytest.mark.browser
SMALL_PHONE = (390, 664)
EMULATED_MS = 900_000


@pytest.fixture
def pico():
    device = LoadedDevice()
    yield device
    device.switch_off()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_the_check_up_marks_a_dead_lamp_and_a_double_tap_answers_one_question(serve, open_page, pico):
    page = open_page(serve(real=pico), "device/checkup", SMALL_PHONE)
    button(page, "Start the check-up").click()
    now = page.locator("#checkup-now h2")
    expect(now).to_contain_text("lamp 1")
    wait_until(lambda: pico.board.lamps == 1)
    double_tap(button(page, "Yes"), 150)
    expect(now).to_contain_text("lamp 2")
    button(page, "None is lit").click()
    expect(page.locator("#wiring [data-level=fault]")).to_contain_text("GP17")
    expect(page.locator("#findings")).to_contain_text("Turn the LED round")
    page.locator("#language").click()
    expect(page.locator("#findings")).to_contain_text("LED の向きを逆に")
    expect(now).to_contain_text("3 番目")
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE[0]


def test_a_refused_setting_stays_typed_and_a_saved_one_reaches_the_other_screen(serve, open_page, pico):
    served = serve(real=pico)
    page, other = (open_page(served, "device/settings") for _ in range(2))
    field = page.locator("[name=spin_ms]")
    field.click()
    page.keyboard.press("End")
    page.keyboard.type("0")
    page.keyboard.press("Enter")
    expect(page.get_by_text("takes a whole number from 0 to 5000")).to_be_visible()
    expect(field).to_have_value("10500")
    for _ in range(2):
        page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    expect(page.locator("#settings")).to_contain_text("Saved on the device")
    expect(other.locator("[name=spin_ms]")).to_have_value("105")
    assert pico.device.settings.spin_ms == 105
    button(other, "Restore the defaults").click()
    expect(field).to_have_value("1050")


def test_another_program_is_saved_and_then_replaced(serve, open_page, tmp_path):
    with FakePico(tmp_path / "pico", {"/boot.py": b"import wifi\n"}) as board:
        page = open_page(serve(real=SerialConnector(board.url)), "device")
        button(page, "Install the firmware").click()
        with page.expect_download() as download:
            page.get_by_text("Save as ZIP").click()
        assert download.value.suggested_filename.startswith("pico-program-")
        button(page, "Replace it").click()
        expect(page.locator("#installation")).to_contain_text("The device is ready")
        assert board.files() == firmware()


def test_a_working_pico_is_offered_update_and_no_file_that_erases(serve, open_page, pico):
    page = open_page(serve(real=pico), "device/new/pico2/drag")
    expect(page.get_by_text("The connected Pico is not blank")).to_be_visible()
    expect(page.get_by_role("link", name="MicroPython for the Pico 2")).to_have_count(0)
    page.get_by_role("link", name="Update a working Pico").click()
    expect(button(page, "Update the firmware")).to_be_visible()


@pytest.mark.skipif(IN_BROWSER, reason="a browser cannot write to the drive")
def test_write_erases_only_when_that_is_ticked(serve, open_page, pico):
    page = open_page(serve(real=pico), "device/new/pico")

    def erases(label):
        with page.expect_request("**/api/device/install?*") as sent:
            button(page, label).click()
        button(page, "Stop").click()
        return sent.value.post_data_json["erase"]

    assert erases("Write to the Pico") is False
    page.get_by_label("Erase its rolls").click()
    assert erases("Erase and write to the Pico") is True


@pytest.mark.emulator
@pytest.mark.timeout(1800)
def test_the_page_installs_onto_bare_micropython_and_updates_it(serve, open_page):
    pico = EmulatedPico(micropython_path().read_bytes())

    def install(label):
        with pico.serve() as server:
            served = serve(real=SerialConnector(server.url))
            page = open_page(served, "device")
            button(page, label).click(timeout=EMULATED_MS)
            button(page, "Close").wait_for(timeout=EMULATED_MS)
            assert "each verified" in (told := page.locator("#installation").inner_text())
            assert "The device is ready" in told
            wait_until(lambda: served.call(lambda app: app.devices.real.caught_up))
            rolls = served.call(lambda app: len(list(app.logbook.rolls())))
            page.close()
            served.stop()
        return rolls

    assert install("Install the firmware") == 0
    assert pico.files() == firmware()
    pico.press(pins.BUTTONS[0])
    pico.run(2000)
    kept = pico.files()
    pico = EmulatedPico(image_with(kept | {"/ejd_device/gone.mpy": b"M"}))  # as an older firmware might have
    pico.run(1000)
    assert install("Update the firmware") == 1
    assert pico.files() == kept
