"""What a player does on the browser edition's page."""

import re
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.support.command import ejd, json_lines

# The companion is ready, and the screen in the address has replaced the Roll screen that stood in for it.
_IS_READY = """() => performance.getEntriesByName("ejd-companion-ready").length > 0
  && document.querySelector("#view > div > *")
  && (document.body.dataset.view !== "roll" || document.querySelector('nav [aria-current][href="#roll"]'))"""


def wait_until_ready(page):
    page.wait_for_function(_IS_READY)


def shown_faces(page):
    """On the Roll screen, oldest first."""
    return [int(face) for face in page.locator(".display.near .unseen").all_text_contents() if face][::-1]


def roll(page):
    """Rolls on the Roll screen, which needs no companion, and returns the face that is announced."""
    page.get_by_role("button", name="Left PUSH").click()
    expect(page.locator("body.spinning")).to_be_attached()
    expect(page.locator("#announcer")).to_contain_text(re.compile("[1-6]"))
    return int(page.locator("#announcer").text_content().strip()[-1])


def listed(page):
    return page.locator(".history li")


def push(page):
    """Rolls on the Combat screen, and returns the face."""
    wait_until_ready(page)
    before = listed(page).count()
    page.get_by_role("button", name="Left PUSH").click()
    expect(listed(page)).to_have_count(before + 1)
    return int(page.locator(".lamp.lit").inner_text())


def saved(page, button, folder):
    with page.expect_download() as download:
        button.click()
    path = Path(folder, download.value.suggested_filename)
    download.value.save_as(path)
    return path


def backed_up_rolls(page):
    """The page's rolls, as the command line finds them in its backup."""
    with tempfile.TemporaryDirectory() as folder:
        logbook = Path(folder, "logbook.sqlite")
        taken = ejd("import", saved(page, page.locator("#edition .backup"), folder), "--db", logbook)
        assert taken.returncode == 0, taken.stderr
        return json_lines(ejd("export", "--format", "jsonl", "--db", logbook).stdout)


def backed_up_faces(page):
    return [stored["face"] for stored in backed_up_rolls(page)]
