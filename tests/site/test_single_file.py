"""dist/ejd.html, opened from disk with the network off."""

import io
import re
import subprocess

import openpyxl
from playwright.sync_api import expect

from ejd.charts.editing import change_chart
from tests.support.command import ejd, exported
from tests.support.site.harness import built
from tests.support.site.player import backed_up_faces, backed_up_rolls, listed, push, saved
from tests.support.tools import need


def test_a_roll_is_found_after_the_browser_restarts(chromium, single_file):
    page = chromium.start(offline=True).open(single_file)
    face = push(page)
    expect(page.locator("#readout h2")).to_have_text(re.compile("eliminated|draw"))
    chromium.close()

    page = chromium.start(offline=True).open(single_file)
    expect(listed(page)).to_have_count(1)
    assert [face, push(page)] == backed_up_faces(page)


def test_it_is_small_and_carries_its_licences(chromium, single_file):
    assert (built() / "ejd.html").stat().st_size < 15_000_000
    page = chromium.start(offline=True).open(single_file)
    page.get_by_role("button", name="Licences").click()
    for subject, words in {
        "Pyodide": "Mozilla Public License",
        "Python": "PYTHON SOFTWARE FOUNDATION LICENSE",
        "MicroPython and micropython-lib": "Damien P. George",
        "tomlkit": "Permission is hereby granted",
        "reportlab": "Redistribution and use",
        "BIZ UDPGothic": "OPEN FONT LICENSE",
    }.items():
        licence = page.locator("#licences details", has=page.locator("summary", has_text=subject)).first
        expect(licence).to_contain_text(words)
    page.keyboard.press("Escape")
    expect(page.locator("#licences")).to_be_hidden()


def test_a_game_with_secrets_is_backed_up_only_when_asked(chromium, single_file):
    page = chromium.start(offline=True).open(f"{single_file}#games")
    page.get_by_role("button", name="Two players, one screen").click()
    expect(page.locator("#story")).to_be_visible()
    with page.expect_download() as download:
        page.locator("#edition .backup").click()
    assert "no games" in _games_in(download.value.path())
    expect(page.locator("#toast")).to_contain_text("Game 1, begun")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save again, with secrets").click()
    assert "Unfinished" in _games_in(download.value.path())
    page.reload()
    expect(page.locator("#story")).to_contain_text("A file was saved with both sides' secrets")


def _games_in(backup):
    ejd("import", backup)
    listing = ejd("game", "list")
    return listing.stdout + listing.stderr


def test_backups_pass_both_ways(chromium, single_file, tmp_path):
    ejd("roll", "--virtual", "--count", 3)
    change_chart("dan-no-ura", {"units": {"genji": {"white": 4}}})
    ejd("backup", "-o", tmp_path / "laptop.zip")
    page = chromium.start(offline=True).open(f"{single_file}#records")
    page.locator("#view input[type=file]").set_input_files(tmp_path / "laptop.zip")
    expect(page.locator("#view")).to_contain_text("3 rolls")
    page.get_by_role("link", name="Combat").click()
    expect(page.locator('[data-bar="genji white"]')).to_have_text("4")
    push(page)
    rolls = backed_up_rolls(page)
    assert (len(rolls), rolls[:3]) == (4, exported())


def test_a_large_backup_is_saved_whole(chromium, single_file, tmp_path):
    ejd("roll", "--virtual", "--count", 30_000)
    ejd("backup", "-o", tmp_path / "laptop.zip")
    assert (tmp_path / "laptop.zip").stat().st_size > 250_000  # Such a reply reaches the page as a Blob.
    page = chromium.open(f"{single_file}#records")
    page.locator("#view input[type=file]").set_input_files(tmp_path / "laptop.zip")
    expect(page.locator("#view")).to_contain_text("30,000 rolls", timeout=60_000)
    assert backed_up_rolls(page) == exported()


def test_the_card_is_true_to_size_and_has_its_japanese(chromium, single_file, tmp_path):
    page = chromium.start(offline=True).open(f"{single_file}#charts", script="window.open = () => null")
    card = saved(page, page.get_by_role("link", name=re.compile("A4|Print")).first, tmp_path)
    expect(page.locator("#toast")).to_be_empty()
    read = {
        tool: subprocess.run([need(tool), *options], capture_output=True, text=True, check=True).stdout
        for tool, options in {"pdffonts": [card], "pdftotext": ["-bbox", card, "-"]}.items()
    }
    assert re.search(r"Card-\w+ +TrueType +\w+ +yes", read["pdffonts"])
    assert "義経" in read["pdftotext"]
    marks = re.findall(r'xMin="([\d.]+)"[^>]*xMax="([\d.]+)"[^>]*>(?:0|100)<', read["pdftotext"])
    zero, hundred = ((float(left) + float(right)) / 2 * 25.4 / 72 for left, right in marks[:2])
    assert abs(hundred - zero - 100) < 0.05


def test_a_spreadsheet_of_rolls_is_read(chromium, single_file):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("出目", "回数"), *zip(range(1, 7), (20, 21, 19, 22, 18, 23), strict=True)]:
        book.active.append(row)
    book.save(file)
    page = chromium.start(offline=True).open(f"{single_file}#fairness/file")
    sheet = {"name": "記録.xlsx", "mimeType": "application/octet-stream", "buffer": file.getvalue()}
    page.locator("#view input[type=file]").set_input_files(sheet)
    expect(page.locator("#view")).to_contain_text("123")


def test_every_tab_opens_on_a_phone_in_japanese(chromium, single_file):
    phone = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "locale": "ja-JP"}
    page = chromium.start(offline=True, **phone).open(single_file, script="delete Navigator.prototype.serial")
    expect(page.locator(".toy")).to_be_in_viewport(ratio=1)
    page.locator('#header nav a[href="#table"]').tap()
    expect(page.locator("#view-table")).to_be_visible()
    page.locator(".push").first.tap()
    expect(page.locator("[data-kind=verdict]")).to_be_in_viewport()
    tabs = [link.get_attribute("href") for link in page.locator("#header nav a").all()]
    assert len(tabs) >= 6
    for tab in tabs:
        link = page.locator(f'#header nav a[href="{tab}"]')
        if not link.is_visible():
            page.locator("#more summary").tap()
        link.tap()
        expect(page.locator(f"#view-{tab[1:]} :is(button, a)").first).to_be_attached()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, tab
    page.goto(f"{single_file}#device")
    expect(page.locator("ejd-connect")).to_contain_text("Chrome か Edge")
    expect(page.locator("#toast")).to_be_empty()


def test_in_a_laptops_low_window_push_is_in_view_and_nothing_runs_over_the_foot(chromium, single_file):
    page = chromium.open(single_file)
    page.set_viewport_size({"width": 1280, "height": 600})  # 1080 lines at 150%, less the browser's own
    expect(page.locator(".push").first).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 900, "height": 500})
    foot = page.locator("#edition").bounding_box()
    behind = "([x, y]) => document.elementsFromPoint(x, y).filter((it) => it.closest('#view')).length"
    assert page.evaluate(behind, [200, foot["y"] + foot["height"] / 2]) == 0


def in_the_companion(page, code):
    [worker] = [worker for worker in page.workers if worker.evaluate("self.name") == "companion"]
    return worker.evaluate("(code) => python.runPython(code)", code)


# The build empties or removes the file of each module in the snapshot, except the firmware's.
IMPORTED_AFTER_THE_SNAPSHOT = """
import sys
def has_its_file(spec):
    try:
        return spec and spec.has_location and spec.loader.get_data(spec.origin)
    except OSError:
        return False
" ".join(
    name for name, module in sys.modules.items()
    if not name.startswith("ejd_device") and has_its_file(getattr(module, "__spec__", None))
)"""


def test_a_start_imports_nothing_that_the_snapshot_lacks(chromium, single_file):
    page = chromium.open(single_file)
    assert in_the_companion(page, IMPORTED_AFTER_THE_SNAPSHOT) == ""
    assert in_the_companion(page, f"import colorsys{IMPORTED_AFTER_THE_SNAPSHOT}") == "colorsys"


def test_two_starts_from_the_snapshot_draw_different_random_numbers(chromium, single_file):
    def drawn():
        page = chromium.open(single_file)
        draw = "import random; ' '.join(str(random.getrandbits(64)) for _ in range(3))"
        numbers = in_the_companion(page, draw).split()
        page.close()
        return numbers

    assert len({*drawn(), *drawn()}) == 6
