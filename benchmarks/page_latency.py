"""From a roll's serial line to the table page: `python -m benchmarks.page_latency [ROLLS]`.

The firmware runs in this process behind a pseudo-terminal, `ejd play` in its own, and the page in headless
Chromium. The time runs from just before the line is written to the port until the verdict is in the page's
document, and then until the frame that shows it is drawn. It includes the logbook's commit. USB is not in it.
"""

import os
import random
import select
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from benchmarks.figure import Figure
from ejd.link.local import LocalLink
from ejd.link.virtual import VirtualBoard
from tests.support.tools import need

TARGET_MS = 50

_WATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector("[data-kind=verdict]")) return;
      observer.disconnect();
      const inDocument = now();
      // The first task after a frame begins runs once that frame is laid out and painted.
      const drawn = () => resolve([inDocument, now()]);
      requestAnimationFrame(() => scheduler.postTask(drawn, { priority: "user-blocking" }));
    });
    observer.observe(document.getElementById("view"), { subtree: true, childList: true, attributes: true });
  });
}"""


@contextmanager
def device_on_a_port(board: VirtualBoard, written_ms: list[float]) -> Iterator[str]:
    """The port's name. The moment at which each roll's line is written goes into `written_ms`."""
    device_end, host_end = os.openpty()
    tty.setraw(host_end)
    link = LocalLink(board, "the benchmark's device")
    stop = threading.Event()

    def carry() -> None:
        while not stop.is_set():
            if select.select([device_end], [], [], 0)[0]:
                link.write(os.read(device_end, 4096))
            data = link.read()
            if b"< roll " in data:
                written_ms.append(time.time() * 1000)
            os.write(device_end, data)

    transport = threading.Thread(target=carry, daemon=True)
    transport.start()
    try:
        yield os.ttyname(host_end)
    finally:
        stop.set()
        transport.join()
        link.close()
        os.close(device_end)
        os.close(host_end)


@contextmanager
def playing(port: str) -> Iterator[str]:
    """The link of an `ejd play` on this port, with an empty logbook."""
    command = [sys.executable, "-m", "ejd", "play", "--port", port, "--listen", "127.0.0.1:0", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            command,
            env=os.environ | {"EJD_HOME": home},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as play,
    ):
        try:
            assert play.stdout is not None
            yield play.stdout.readline().strip()
        finally:
            play.terminate()


def measure(rolls: int = 50) -> dict[str, list[float]]:
    """Milliseconds for each roll: until the verdict is in the document, and until its frame."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        raise SystemExit("Chromium is not installed. Install it to run this benchmark.")
    board, chance = VirtualBoard(), random.Random(1)
    board.kind = "pico"
    written_ms: list[float] = []
    times: dict[str, list[float]] = {"document": [], "frame": []}
    with device_on_a_port(board, written_ms) as port, playing(port) as link, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(
            viewport={"width": 1366, "height": 768}
        )
        page.goto(link)
        page.get_by_text("Pico connected").wait_for()
        for _ in range(rolls):
            page.locator("[data-kind=waiting]").wait_for()
            page.evaluate(_WATCH)
            time.sleep(chance.uniform(0.1, 0.14))  # out of step with the server's polling and the screen
            board.tap("left")
            for figures, moment in zip(times.values(), page.evaluate("shown"), strict=True):
                figures.append(moment - written_ms[-1])
            page.locator('[data-bar="heike white"]').click()
            page.locator('[data-bar="yoshitsune white"]').click()
    return times


def page() -> Iterator[Figure]:
    need("chromium", "chromium-browser", "google-chrome")
    times = sorted(measure()["frame"])
    median = f"median {times[len(times) // 2]:.1f} ms"
    yield Figure("Serial line to the drawn verdict, worst of 50", times[-1], "ms", TARGET_MS, median)


SPEED = {"page": page}


def main() -> None:
    times = measure(*map(int, sys.argv[1:2]))
    for stage, figures in times.items():
        print(
            f"Serial line to the page's {stage}: median {statistics.median(figures):.1f} ms, "
            f"worst {max(figures):.1f} ms of {len(figures)} rolls (target {TARGET_MS} ms)"
        )
    if max(times["frame"]) > TARGET_MS:
        raise SystemExit("The target is missed.")


if __name__ == "__main__":
    main()
