import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ejd.core.roll import Roll
from tests.support.fingers import end_double_tap

SMALL_PHONE = (390, 664)
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def served(serve):
    return serve()


def choose(page, label, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=label).click()
    chooser.value.set_files(path)


def saved(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return download.value


def test_a_backup_comes_in_by_the_picker_and_goes_out_whole(laptop, served, open_page):
    club, next_laptop = laptop(released=True), laptop()
    page, other_screen = open_page(served, "records"), open_page(served, "records")
    choose(page, "Choose a file", club.backup())
    expect(page.locator(".report")).to_contain_text("7 rolls, 7 verdicts and corrections, 2 games, 1 chart")
    expect(other_screen.locator("#view")).to_contain_text("7 rolls, 2 games, 1 chart")
    assert served.state("chart")["id"] == club.logbook.last_entry("chart-chosen").body["chart"]
    assert len(served.state("table")["rolls"]) == 7

    downloads = []
    page.on("download", lambda download: downloads.append(download))
    button = page.get_by_role("button", name="Save a backup")
    with page.expect_download():
        button.dblclick(delay=100)
    expect(button).to_have_attribute("aria-busy", "false")
    [download] = downloads
    assert download.suggested_filename.startswith("ejd-backup-")
    next_laptop.take(Path(download.path()))
    assert next_laptop.run("export").stdout == club.run("export").stdout

    page.get_by_label("Rolls").select_option("1")
    rows = list(csv.DictReader(Path(saved(page, "CSV").path()).read_text("utf-8-sig").splitlines()))
    assert [(row["game"], row["turn"]) for row in rows] == [("1", "1")] * 3
    page.get_by_label("From this day on").press_sequentially("01012999")
    page.get_by_role("button", name="JSON lines").click()
    expect(page.locator("body")).to_contain_text("No rolls match your choice, so there is nothing to export.")


def test_on_a_phone_in_japanese_a_game_is_dropped_opened_and_sent_back(laptop, served, open_page):
    friend = laptop(released=True)
    page = open_page(served, "records", SMALL_PHONE, "ja-JP")
    game = friend.backup(game=2).read_bytes()
    page.evaluate(DROP, ["半分.ejd", list(game[:500])])
    expect(page.locator("body")).to_contain_text("半分.ejd は途中で切れている")
    page.evaluate(DROP, ["大浜.ejd", list(game)])
    expect(page.locator(".report")).to_contain_text("対局 1局")
    controls = page.locator("#view :is(button, select, input):visible").all()
    assert min(control.bounding_box()["height"] for control in controls) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE[0]
    page.get_by_role("button", name="第1局を開く").click()
    page.wait_for_url("**#games")
    revision = served.state("game")["revision"]
    served.api("/api/games/1/events", {"revision": revision, "event": {"type": "note", "text": "どうぞ"}})
    page.go_back()
    end_double_tap(page)
    imported = friend.take(Path(saved(page, "この対局をファイルに保存").path()))
    assert (imported.game, imported.counts()["steps"]) == (2, 1)


def test_the_games_tab_opens_a_game_s_file_and_saves_one(laptop, served, open_page):
    friend = laptop(released=True)
    page = open_page(served, "games/all")
    choose(page, "Open a game from a file", friend.backup(game=1))
    page.wait_for_url("**#games")
    assert served.state("game")["game"] == "dan-no-ura"
    page.go_back()
    end_double_tap(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a file").click()
    imported = friend.take(Path(download.value.path()))
    assert (imported.game, any(imported.counts().values())) == (1, False)


def test_the_game_on_the_table_follows_an_import(laptop, serve):
    ours, friend = laptop(released=True), laptop(released=True)
    served = serve(db=ours.logbook.path)
    before = served.state("game")
    friend.logbook.append(
        "game-step", {"type": "note", "text": "Your go"}, game=friend.logbook.entries("game")[-1].id
    )
    assert (
        served.api("/api/records/import?name=x", friend.backup(game=2).read_bytes())["game"]
        == before["number"]
    )
    assert served.state("game")["revision"] == before["revision"] + 1


def test_records_offers_the_open_game_and_counts_fetched_rolls(served, open_page):
    served.api("/api/games", {"game": "dan-no-ura"})
    served.api("/api/games", {"game": "ohama"})
    served.api("/api/games/1/resume", {})
    page = open_page(served, "records")
    assert "game-1" in saved(page, "Save this game").suggested_filename

    def fetch(app):
        roll = Roll("e661", "j1", 1, 3, "left", 1, 0, 2, "absent")
        app.logbook.add_roll(roll, "pico", False)
        app.combat.refresh()  # as after a fetch, which announces no roll

    served.call(fetch)
    expect(page.locator("p.summary").first).to_contain_text("1 roll")
