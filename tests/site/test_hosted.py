"""dist/site/, hosted under a sub-path."""

import math
import os
import re
import shutil

from playwright.sync_api import expect

from tests.support.site.harness import Harness, built
from tests.support.site.player import backed_up_faces, listed, push, saved
from tests.support.tools import wait_until

ARE_CACHED = "async (files) => (await Promise.all(files.map((file) => caches.match(file)))).every(Boolean)"
TRY_TO_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  while (!registration.installing) await registration.update();
  const worker = registration.installing;
  return new Promise((resolve) => { worker.onstatechange = () => resolve(worker.state); });
}"""


def build_of(page):
    return page.locator("meta[name=ejd-build]").get_attribute("content")


def wait_until_cached(page, host):
    files = [path.name for path in host.site.glob("*.bin")]
    wait_until(lambda: page.evaluate(ARE_CACHED, files))


def cut_short(host):
    """Serves the start of the largest part, and returns what mends it."""
    [payload] = host.site.glob("core-*")
    whole = payload.read_bytes()
    payload.write_bytes(whole[:1000])
    os.utime(payload, (1e9, 1e9))  # A browser reuses an old file without asking the host.
    return lambda: payload.write_bytes(whole)


def test_after_one_visit_it_is_installable_and_works_with_its_host_gone(chromium):
    with Harness() as host:
        page = chromium.start(whole=True).open(host.url)
        face = push(page)
        wait_until_cached(page, host)
        found = chromium.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert found["installabilityErrors"] == []
        chromium.close()
    assert all(f"http://127.0.0.1:{host.port}{path}".startswith(host.url) for path in host.asked)

    page = chromium.start(whole=True).open(f"{host.url}index.html?from=home-screen#table")
    expect(listed(page)).to_have_count(1)
    assert [face, push(page)] == backed_up_faces(page)


def test_an_update_is_offered_once_it_is_whole_and_keeps_the_data(chromium, tmp_path):
    with Harness(site=shutil.copytree(built() / "site", tmp_path / "site")) as host:
        page = chromium.open(host.url)
        face, old = push(page), build_of(page)
        wait_until_cached(page, host)
        mend = cut_short(host)
        chromium.context.new_cdp_session(page).send("Network.clearBrowserCache")
        for file in (host.site / "index.html", host.site / "service-worker.js"):
            file.write_bytes(file.read_bytes().replace(old.encode(), b"the-next-one"))
        assert page.evaluate(TRY_TO_UPDATE) == "redundant"
        mend()
        page.reload()
        assert build_of(page) == old
        page.locator("#edition .notice").get_by_role("button", name="Reload").click()
        expect(page.locator("meta[name=ejd-build]")).to_have_attribute("content", "the-next-one")
        expect(listed(page)).to_have_count(1)
        assert backed_up_faces(page) == [face]
        wait_until(lambda: [name.split()[-1] for name in page.evaluate("caches.keys()")] == ["the-next-one"])


def test_the_pdf_part_is_fetched_only_for_a_card_and_can_be_tried_again(chromium, host, tmp_path):
    page = chromium.start(service_workers="block").open(f"{host.url}#charts", "window.open = () => null")
    fetched = {path.rpartition("/")[2].partition("-")[0] for path in host.asked if path.endswith(".bin")}
    assert fetched == {"start", "companion", "core"}
    card = page.get_by_role("link", name=re.compile("A4|Print")).first
    host.byte_limit = 0
    card.click()
    expect(page.locator("#toast")).to_contain_text("not downloaded yet")
    host.byte_limit = math.inf
    assert saved(page, card, tmp_path).read_bytes().startswith(b"%PDF")
