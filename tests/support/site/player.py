"""What a player does on the browser edition's page."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.support.command import ejd, json_lines


def listed(page):
    return page.locator(".history li")


def push(page):
    """Rolls on the virtual device, and returns the face."""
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
    return [roll["face"] for roll in backed_up_rolls(page)]
