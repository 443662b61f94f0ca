"""The browser edition in headless Chromium, with a profile on disk. `make site` builds it first."""

import itertools
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.commands import fill
from benchmarks.figure import Figure
from tests.support.loaded_device import LoadedDevice
from tests.support.site.harness import Harness, built, encoded
from tests.support.tools import need, wait_until

__all__ = ["SPEED"]

_STARTS, _SLOW_STARTS, _ROLLS, _MANY = 5, 2, 30, 100_000
_FIRST_LOOK_S = 2  # a player's, at a page that has just started
_LAMP_MS, _WORST_LAMP_MS = 44, 60  # a step of the running light

# The time of the first lamp, after a PUSH that is pressed as soon as it can be.
_PRESS_AT_ONCE = """
window.lit = new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (document.querySelector("body.spinning .lamp.lit")) {
      observer.disconnect();
      resolve(performance.now());
    } else if (!window.pressed && document.querySelector("#loading-screen[hidden] ~ #view .push:enabled")) {
      window.pressed = performance.now();
      document.querySelector(".push").click();
    }
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true });
});"""
_COMPANION_READY = """() => new Promise((resolve) => {
  const onMarks = (marks) =>
    marks.getEntriesByName("ejd-companion-ready").map((mark) => resolve(mark.startTime));
  new PerformanceObserver(onMarks).observe({ type: "mark", buffered: true });
})"""
_BYTES_RECEIVED = """() => performance.getEntries()
  .filter((entry) => entry.transferSize && entry.responseEnd < window.pressed)
  .reduce((total, entry) => total + entry.transferSize, 0)"""
_CACHED_FILES = """async () => {
  const [name] = await caches.keys();
  return name && (await (await caches.open(name)).keys()).length;
}"""
# Holds PUSH from the first moment, so that the light runs at full speed.
_HOLD_AT_ONCE = """
new MutationObserver((_, observer) => {
  if (!document.querySelector("#loading-screen[hidden] ~ #view .push:enabled")) return;
  observer.disconnect();
  dispatchEvent(new KeyboardEvent("keydown", { code: "KeyA" }));
}).observe(document, { subtree: true, childList: true, attributes: true });"""
_HOLD_WHEN_READY = f"""({_COMPANION_READY})()
  .then(() => dispatchEvent(new KeyboardEvent("keydown", {{ code: "KeyA" }})));"""
_WATCH_VERDICT = """() => {
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("[data-kind=verdict]")) return;
      observer.disconnect();
      const drawn = () => resolve(performance.now() - harness.rollArrived);
      requestAnimationFrame(() => scheduler.postTask(drawn, { priority: "user-blocking" }));
    });
    observer.observe(document.getElementById("view"), { subtree: true, childList: true, attributes: true });
  });
}"""
_WATCH_LAMPS = """() => {
  window.moves = [];
  let last;
  new MutationObserver(() => {
    const lit = document.querySelector("body.spinning .lamp.lit")?.textContent;
    if (lit && lit !== last) moves.push(performance.now());
    last = lit;
  }).observe(document, { subtree: true, childList: true, attributes: true });
}"""


@contextmanager
def _new_page() -> Iterator[Page]:
    chromium = need("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium, viewport={"width": 1366, "height": 768}, locale="en-US"
        )
        context.set_default_timeout(120_000)
        time.sleep(1)  # the browser's own start is not the page's
        yield context.pages[0]
        context.close()


@contextmanager
def _with_rolls(rolls: int, device: LoadedDevice | None = None) -> Iterator[Page]:
    with tempfile.TemporaryDirectory() as home, Harness(device, granted=True) as host, _new_page() as page:
        fill(Path(home), rolls)
        host.on_files = lambda _: {"logbook.sqlite": encoded(Path(home, "logbook.sqlite").read_bytes())}
        page.add_init_script(host.script("serial", "mirror", mirrors=False))
        page.goto(host.url)
        _wait_until_cached(page, host)
        page.wait_for_selector(".panel")
        time.sleep(_FIRST_LOOK_S)
        yield page


def _wait_until_cached(page: Page, host: Harness) -> None:
    """All the site's files but the service worker itself, and the unpacked runtime."""
    wait_until(lambda: page.evaluate(_CACHED_FILES) == len(list(host.site.iterdir())))


def _worst(name: str, times: list[float], target_ms: float) -> Figure:
    median = f"median {statistics.median(times):.0f} ms"
    return Figure(f"{name}, worst of {len(times)}", max(times), "ms", target_ms, median)


def _until_push_works(page: Page, address: str) -> float:
    page.add_init_script(_PRESS_AT_ONCE)
    page.goto(address, wait_until="commit")
    return float(page.evaluate("lit"))


def start() -> Iterator[Figure]:
    """Each first visit is in a new profile, with no warm-up."""
    loopback, returning, from_disk, slow, fast = [], [], [], [], []
    for _ in range(_STARTS):
        with Harness() as host, _new_page() as page:
            loopback.append(_until_push_works(page, host.url))
            _wait_until_cached(page, host)
            page.goto("about:blank")
            time.sleep(1)
            page.goto(host.url, wait_until="commit")
            returning.append(page.evaluate(_COMPANION_READY))
        with _new_page() as page:
            from_disk.append(_until_push_works(page, (built() / "ejd.html").as_uri()))
    for _ in range(_SLOW_STARTS):
        with Harness() as host, _new_page() as page:
            host.bytes_a_second = 1.6e6 / 8
            slow.append(_until_push_works(page, host.url))
        with Harness() as host, _new_page() as page:
            host.bytes_a_second = 9e6 / 8
            page.goto(host.url, wait_until="commit")
            fast.append(page.evaluate(_COMPANION_READY))
    yield Figure(
        "Bytes before PUSH works, from a host that does not compress", _bytes_for_push(), "bytes", 400_000
    )
    yield _worst("PUSH lights a lamp, on loopback", loopback, 500)
    yield _worst("PUSH lights a lamp, at 1.6 Mbit/s", slow, 3000)
    yield _worst("PUSH lights a lamp, ejd.html from disk", from_disk, 1000)
    yield _worst("A press gets its verdict, return visit", returning, 1200)
    yield _worst("A press gets its verdict, at 9 Mbit/s", fast, 9000)


def _bytes_for_push() -> int:
    """The link is cut at the limit, so PUSH has to work on less. What the page had received by then."""
    with Harness() as host, _new_page() as page:
        host.byte_limit = 400_000
        _until_push_works(page, host.url)
        return int(page.evaluate(_BYTES_RECEIVED))


def roll() -> Iterator[Figure]:
    """From the stand-in port's having the line, through IndexedDB's commit, to the end of the drawn frame."""
    for rolls in (0, _MANY):
        device, chance, times = LoadedDevice(), random.Random(1), []
        with _with_rolls(rolls, device) as page:
            page.get_by_text("Pico connected").wait_for()
            for _ in range(_ROLLS):
                for bar in ("heike", "yoshitsune") if not page.locator("[data-kind=waiting]").count() else ():
                    page.locator(f'[data-bar="{bar} white"]').click()
                page.locator("[data-kind=waiting]").wait_for()
                page.evaluate(_WATCH_VERDICT)
                time.sleep(chance.uniform(0.1, 0.14))
                device.press(chance.randint(1, 6))
                times.append(page.evaluate("shown"))
        device.switch_off()
        yield _worst(f"Serial line to stored verdict, {rolls:,} rolls", times, 100)


def _steps(page: Page, name: str) -> Figure:
    moves = page.evaluate("moves")
    gaps = [later - earlier for earlier, later in itertools.pairwise(moves)]
    return _worst(f"A {_LAMP_MS} ms step of the light, {name}", gaps, _WORST_LAMP_MS)


def lamps() -> Iterator[Figure]:
    """PUSH is held on the Roll screen, during the start, while the site is cached, and during a backup."""
    with Harness() as host, _new_page() as page:
        page.add_init_script(f"({_WATCH_LAMPS})();{_HOLD_AT_ONCE}")
        page.goto(f"{host.url}#roll", wait_until="commit")
        page.evaluate(_COMPANION_READY)
        page.wait_for_timeout(300)
        yield _steps(page, "during the start")
    with Harness() as host, _new_page() as page:
        page.add_init_script(f"({_WATCH_LAMPS})();{_HOLD_WHEN_READY}")
        page.goto(f"{host.url}#roll", wait_until="commit")
        page.evaluate(_COMPANION_READY)
        page.wait_for_timeout(3000)
        yield _steps(page, "while the site is cached")
        _wait_until_cached(page, host)
    with _with_rolls(_MANY) as page:
        page.get_by_role("link", name="Roll", exact=True).click()
        # A locator's click would first run checks of its own on the page's thread.
        box = page.locator("#edition .backup").bounding_box()
        assert box
        page.evaluate(_WATCH_LAMPS)
        page.keyboard.down("a")
        with page.expect_download():
            page.wait_for_timeout(300 + random.uniform(0, _LAMP_MS))  # at any moment of a step
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.wait_for_timeout(3000)
            yield _steps(page, "during a backup")
            page.keyboard.up("a")


SPEED = {"site-start": start, "site-roll": roll, "site-lamps": lamps}
