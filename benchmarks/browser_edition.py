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
from tests.support.tools import need

__all__ = ["SPEED"]

_STARTS, _ROLLS, _MANY = 5, 30, 100_000
_FIRST_LOOK_S = 2  # a player's, at a page that has just started
_LAMP_MS = 44  # of the running light

# The first lamp, after a PUSH that is pressed as soon as it can be.
_PRESS_AT_ONCE = """
window.lit = new Promise((resolve) => {
  new MutationObserver(() => {
    if (document.querySelector("body.spinning .lamp.lit")) resolve(performance.now());
    else if (!window.pressed && document.querySelector("#loading-screen[hidden] ~ #view .push:enabled")) {
      window.pressed = true;
      document.querySelector(".push").click();
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });
});"""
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
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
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
        page.wait_for_function("() => navigator.serviceWorker.controller !== null")
        page.wait_for_selector(".panel")
        time.sleep(_FIRST_LOOK_S)
        yield page


def _worst(name: str, times: list[float], target_ms: float) -> Figure:
    median = f"median {statistics.median(times):.0f} ms"
    return Figure(f"{name}, worst of {len(times)}", max(times), "ms", target_ms, median)


def start() -> Iterator[Figure]:
    """ejd.html from disk, each time in a new profile."""
    drawn, lit = [], []
    for _ in range(_STARTS):
        with _new_page() as page:
            page.add_init_script(_PRESS_AT_ONCE)
            page.goto((built() / "ejd.html").as_uri())
            lit.append(page.evaluate("lit"))
            drawn.append(page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime"))
    yield _worst("ejd.html is drawn, with its progress", drawn, 500)
    yield _worst("PUSH lights a lamp", lit, 5000)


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


def lamps() -> Iterator[Figure]:
    """While PUSH is held, a bar is tapped and a large logbook's backup is asked for."""
    with _with_rolls(_MANY) as page:
        page.wait_for_selector(".push:enabled")
        page.evaluate(_WATCH_LAMPS)
        # A locator's click would first run checks of its own on the page's thread.
        boxes = [
            page.locator(each).bounding_box() for each in ('[data-bar="heike yellow"]', "#edition .backup")
        ]
        page.keyboard.down("a")
        with page.expect_download():
            for box in boxes:
                assert box
                page.wait_for_timeout(300)
                page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.wait_for_timeout(1500)
            moves = page.evaluate("moves")
            page.keyboard.up("a")
    gaps = [later - earlier for earlier, later in itertools.pairwise(moves)]
    yield _worst(f"A {_LAMP_MS} ms step of the running light", gaps, 2 * _LAMP_MS)


SPEED = {"site-start": start, "site-roll": roll, "site-lamps": lamps}
