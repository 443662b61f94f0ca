"""Nothing shown is lost, and the page says so plainly when that cannot be promised."""

from playwright.sync_api import expect

from tests.support.command import ejd, exported
from tests.support.site.databases import fill_databases, read_fixture
from tests.support.site.player import backed_up_faces, listed, push, roll, saved, wait_until_ready
from tests.support.tools import ROOT, wait_until

BUSY_STORE = """async () => {
  const opening = indexedDB.open("ejd-device");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const sizes = opening.result.transaction("sizes", "readwrite").objectStore("sizes");
  window.busy = true;
  const spin = () => (window.busy ? (sizes.count().onsuccess = spin) : opening.result.close());
  spin();
}"""
WATCH_FOR_A_WRITE = """() => {
  const [{ transaction }, post] = [IDBDatabase.prototype, postMessage];
  IDBDatabase.prototype.transaction = function (stores, mode, ...options) {
    Object.assign(self, { writeBegun: true, postedSince: 0 });
    return transaction.call(this, stores, mode, ...options);
  };
  self.postMessage = (messages) => (self.postedSince++, post(messages));
}"""
FIXTURES = ROOT / "tests" / "fixtures"
DAMAGE = """async () => {
  const opening = indexedDB.open("ejd");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const writing = opening.result.transaction("blocks", "readwrite");
  writing.objectStore("blocks").put(new Uint8Array(16384).fill(7), ["logbook.sqlite", 0]);
  await new Promise((resolve) => (writing.oncomplete = resolve));
}"""
GRANTS_PERSISTENCE = "navigator.storage.persist = async () => true"


def warning(page):
    return page.locator("#edition-warnings")


def test_a_lamp_lands_only_once_its_roll_is_stored_and_that_outlives_a_killed_browser(chromium, single_file):
    page = chromium.open(single_file)
    page.evaluate(BUSY_STORE)
    [worker] = [worker for worker in page.workers if worker.evaluate("self.name") == "device"]
    worker.evaluate(WATCH_FOR_A_WRITE)
    page.keyboard.press("a")
    wait_until(lambda: worker.evaluate("self.writeBegun"))
    page.wait_for_timeout(1500)  # longer than the slow-down takes
    assert (worker.evaluate("self.postedSince"), listed(page).count()) == (0, 0)
    page.evaluate("window.busy = false")
    expect(listed(page)).to_have_count(1)
    face = int(page.locator(".lamp.lit").inner_text())

    chromium.kill()
    assert backed_up_faces(chromium.open(single_file)) == [face]


def test_what_earlier_releases_stored_opens_whole(chromium, host, tmp_path):
    stored = read_fixture(FIXTURES / "release-0.2" / "browser-storage.json.gz")
    journal = read_fixture(FIXTURES / "release-0.3" / "browser-journal.json.gz")
    page = chromium.open(f"{host.url}manifest.json", ready=False)
    fill_databases(page, stored["databases"] | journal["databases"])
    page.goto(f"{host.url}#table")
    expect(listed(page)).to_have_count(len(stored["rolls"]) + len(journal["faces"]))
    expect(page.locator('[data-bar="genji white"]')).to_have_text("4")
    expect(warning(page)).to_be_empty()

    ejd("import", saved(page, page.locator("#edition .backup"), tmp_path))
    old, fetched = exported()[: len(stored["rolls"])], exported()[len(stored["rolls"]) :]
    assert [
        {key: now[key] for key in then} for now, then in zip(old, stored["rolls"], strict=True)
    ] == stored["rolls"]
    assert [made["face"] for made in fetched] == journal["faces"]
    assert "Ohama" in ejd("game", "list").stdout


def test_a_second_tab_waits_and_may_take_over(chromium, single_file):
    first = chromium.open(single_file)
    faces = [push(first)]
    second = chromium.open(single_file, ready=False)
    expect(second.locator("#loading-screen")).to_contain_text("open in another tab")
    faces.append(push(first))

    second.get_by_role("button", name="Use it here").dblclick()
    expect(first.locator("#loading-screen")).to_contain_text("open in another tab")
    expect(listed(second)).to_have_count(2)
    faces.append(push(second))

    first.get_by_role("button", name="Use it here").click()
    expect(listed(first)).to_have_count(3)
    expect(second.locator("#loading-screen")).to_be_visible()
    assert backed_up_faces(first) == faces


def test_without_web_locks_the_older_tab_still_cannot_write(chromium, single_file):
    first, second = (chromium.open(single_file, script="delete Navigator.prototype.locks") for _ in range(2))
    face = push(second)
    first.keyboard.press("a")
    expect(first.locator("#loading-screen")).to_contain_text("open in another tab")
    assert listed(first).count() == 0
    second.reload()
    expect(listed(second)).to_have_count(1)
    assert backed_up_faces(second) == [face]


def test_a_full_store_is_announced_and_catches_up(chromium, host):
    page = chromium.start(service_workers="block").open(host.url)
    faces = [push(page)]
    chromium.close()  # Chromium remembers for a while that there was room
    page = chromium.start(service_workers="block").open(f"{host.url}manifest.json", ready=False)
    tools, origin = chromium.context.new_cdp_session(page), f"http://127.0.0.1:{host.port}"
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.goto(host.url)
    expect(listed(page)).to_have_count(1)
    faces.append(push(page))
    expect(warning(page)).to_contain_text("storage is full")
    assert backed_up_faces(page) == faces

    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    expect(warning(page)).to_be_empty()
    page.reload()
    expect(listed(page)).to_have_count(2)


def test_a_store_that_is_erased_under_the_page_is_written_again(chromium, host):
    page = chromium.open(host.url)
    faces = [push(page)]
    erase = {"origin": f"http://127.0.0.1:{host.port}", "storageTypes": "indexeddb"}
    chromium.context.new_cdp_session(page).send("Storage.clearDataForOrigin", erase)
    faces.append(push(page))
    page.reload()
    expect(listed(page)).to_have_count(2)
    assert backed_up_faces(page) == faces


def test_where_storage_is_refused_it_plays_on_under_a_warning(chromium, host, tmp_path):
    settings = tmp_path / "profile" / "Default" / "Preferences"
    settings.parent.mkdir(parents=True)
    settings.write_text('{"profile": {"default_content_setting_values": {"cookies": 2}}}')
    page = chromium.start(whole=True).open(host.url)
    expect(warning(page)).to_contain_text("blocks storage")
    assert [push(page)] == backed_up_faces(page)


def test_the_reminder_needs_something_to_lose_and_no_recent_backup(chromium, host):
    page = chromium.open(f"{host.url}#games", script=GRANTS_PERSISTENCE)
    reminder = page.locator("#edition > p")
    expect(reminder).to_be_empty()
    page.get_by_role("button", name="Play Ohama").click()
    page.get_by_role("button", name="To the map").click()
    expect(reminder).to_have_text("Your logbook is only in this browser.")  # The game asked for persistence.
    page.locator("#edition .backup").click()
    expect(reminder).to_be_empty()
    page.get_by_role("link", name="Roll", exact=True).click()
    roll(page)
    expect(reminder).to_be_empty()
    page.evaluate("localStorage['backed up at'] -= 8 * 24 * 3600 * 1000")
    page.reload()
    expect(reminder).to_contain_text("may erase")


def test_a_damaged_logbook_is_offered_and_can_be_set_aside(chromium, single_file, tmp_path):
    page = chromium.open(single_file)
    page.evaluate(DAMAGE)
    page.reload()
    expect(page.locator("#notices")).to_contain_text("damaged")
    face = roll(page)
    file = saved(page, page.get_by_role("button", name="Save the logbook's file"), tmp_path)
    assert file.read_bytes().startswith(bytes([7]) * 16384)
    page.get_by_role("button", name="start a new logbook").dblclick()
    wait_until_ready(page)
    assert [face, push(page)] == backed_up_faces(page)
