"""A stand-in navigator.serial, joined to the real firmware."""

import random

import pytest
from playwright.sync_api import expect

from ejd.link.ports import SerialConnector
from ejd_device import pins
from tests.support.bench import journal_files
from tests.support.emulator import EmulatedPico, image_with, micropython_path
from tests.support.pico_files import firmware, records_in
from tests.support.site.harness import Harness
from tests.support.site.player import backed_up_rolls, listed
from tests.support.unix_pico import UnixPico

EMULATED_MS = 900_000


def connected(page):
    expect(page.locator("#status")).to_contain_text("Pico connected")


def test_each_roll_is_stored_once_through_unplugging_junk_and_reloading(chromium, single_file, tmp_path):
    journal = journal_files(12)
    faces = [made.face for made in records_in(journal)]

    def roll_is_shown():
        faces.append(pico.roll())
        expect(listed(page)).to_have_count(len(faces))
        expect(page.locator(".lamp.lit")).to_have_text(str(faces[-1]))

    with (
        UnixPico(tmp_path, {f"/ejd_data/{path}": data for path, data in journal.items()}) as pico,
        Harness(SerialConnector(pico.port)) as cable,
    ):
        # The stand-in's line to this test is all that the page's policy is lifted for.
        page = chromium.start(bypass_csp=True).open(f"{single_file}#device", cable.script())
        page.get_by_role("button", name="Connect", exact=True).click()
        expect(page.locator("ejd-connect")).to_contain_text("No Pico was chosen")
        pico.switch_on()
        page.wait_for_function("() => navigator.serial.port !== null")
        page.get_by_role("button", name="Connect", exact=True).click()
        connected(page)
        page.get_by_role("link", name="Combat").click()
        roll_is_shown()

        cable.send_junk(random.Random(1).randbytes(3000) + b"\n< roll face=6 side=left number=14")
        roll_is_shown()
        cable.tell("overrun")
        roll_is_shown()

        pico.switch_off()
        expect(page.locator("#status")).to_contain_text("missing")
        cable.busy = True
        pico.switch_on()
        expect(page.locator("#notices")).to_contain_text("Thonny")
        faces.append(pico.roll())
        cable.busy = False
        connected(page)
        roll_is_shown()

        page.reload()
        faces.append(pico.roll())
        connected(page)
        roll_is_shown()
        assert [(roll["number"], roll["face"]) for roll in backed_up_rolls(page)] == list(enumerate(faces, 1))


def test_the_port_is_reopened_after_a_failed_write_or_a_lasting_read_error(chromium, single_file, tmp_path):
    with UnixPico(tmp_path) as pico, Harness(SerialConnector(pico.port), granted=True) as cable:
        pico.switch_on()
        page = chromium.start(bypass_csp=True).open(f"{single_file}#table", cable.script())
        connected(page)
        page.evaluate("() => { navigator.serial.port.failsNextWrite = true; }")
        page.wait_for_function("() => harness.timesOpened === 2")
        connected(page)

        for name in ("UnknownError", "BreakError"):
            streams = page.evaluate(
                """async (name) => {
                  const { port } = navigator.serial, opened = harness.timesOpened;
                  Object.assign(port, { streamsMade: 0, lastingReadError: name }).fail(name);
                  while (harness.timesOpened < opened + 2 && port.streamsMade < 100)
                    await new Promise((resolve) => setTimeout(resolve, 20));
                  port.lastingReadError = null;
                  return port.streamsMade;
                }""",
                name,
            )
            assert streams < 10
            connected(page)
        pico.roll()
        expect(listed(page)).to_have_count(1)


@pytest.mark.parametrize(
    ("system", "said", "unsaid"),
    [
        ("X11; Linux x86_64", "dialout", "USB is open"),
        ("Windows NT 10.0; Win64; x64", "browser tab", "dialout"),
    ],
)
def test_a_port_that_will_not_open_is_explained_for_the_system(
    chromium, single_file, tmp_path, system, said, unsaid
):
    with UnixPico(tmp_path) as pico, Harness(SerialConnector(pico.port), granted=True) as cable:
        cable.busy = True
        pico.switch_on()
        chromium.start(bypass_csp=True, user_agent=f"Mozilla/5.0 ({system})")
        notices = chromium.open(f"{single_file}#table", cable.script()).locator("#notices")
        expect(notices).to_contain_text(said)
        expect(notices).not_to_contain_text(unsaid)


def test_androids_empty_list_is_not_blamed_on_the_cable(chromium, single_file, host):
    chromium.start(bypass_csp=True, user_agent="Mozilla/5.0 (Linux; Android 10; K)")
    page = chromium.open(f"{single_file}#device", host.script())
    page.get_by_role("button", name="Connect", exact=True).click()
    expect(page.locator("ejd-connect")).to_contain_text("only Bluetooth ports")
    expect(page.locator("ejd-connect")).not_to_contain_text("cable")


@pytest.mark.emulator
@pytest.mark.timeout(1800)
def test_it_installs_onto_bare_micropython_and_an_update_keeps_the_rolls(chromium):
    pico = EmulatedPico(micropython_path().read_bytes())

    def install(label, rolls):
        with pico.serve() as server, Harness(SerialConnector(server.url)) as cable:
            page = chromium.open(f"{cable.url}#device", cable.script())
            page.wait_for_function("() => navigator.serial.port !== null")
            page.get_by_role("button", name="Connect", exact=True).first.click()
            page.get_by_role("button", name=label).click(timeout=EMULATED_MS)
            expect(page.locator("#installation")).to_contain_text("The device is ready", timeout=EMULATED_MS)
            connected(page)
            page.get_by_role("link", name="Combat").click()
            expect(listed(page)).to_have_count(rolls, timeout=EMULATED_MS)
            page.close()

    install("Install the firmware", rolls=0)
    assert pico.files() == firmware()
    pico.press(pins.BUTTONS[0])
    pico.run(2000)
    kept = pico.files()

    # An older firmware, as far as the installer can tell: it has a module that this one lacks.
    older = kept | {"/ejd_device/gone.mpy": b"M"}
    pico = EmulatedPico(image_with(older))
    install("Update the firmware", rolls=1)
    assert pico.files() == kept
