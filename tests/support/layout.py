"""Checks whatever a page shows at phone sizes and in both languages.

With EJD_SCREENSHOTS=FOLDER, it also saves a picture of each.
"""

import os
from pathlib import Path

from tests.support.fingers import all_sent

UPRIGHT, SIDEWAYS = (375, 553), (844, 340)
LANGUAGES = ("en", "ja")
SCRIPT = Path(__file__).with_name("layout-faults.js")
# A message lies over the page until it is closed, and folded text is to be checked too.
UNFOLD = """() => {
  for (const close of document.querySelectorAll("#toast button")) close.click();
  for (const details of document.querySelectorAll("main details")) details.open = true;
}"""
FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Tour:
    """One page that is resized and switched, which is much quicker than a page for each case."""

    def __init__(self, page):
        self.page, self.faults = page, []
        self._sizes = [UPRIGHT, SIDEWAYS]
        page.set_default_timeout(8000)
        page.evaluate(SCRIPT.read_text(encoding="utf-8") + ";undefined")

    def go(self, address):
        self.page.evaluate("(address) => { location.hash = address; }", address)

    def tap(self, selector):
        """Without a finger, so that no guard against double taps applies."""
        self.page.locator(selector).first.evaluate("(it) => it.click()")

    def faults_now(self):
        return self.page.evaluate(f"{FRAMES}.then(layoutFaults)")

    def visit(self, name, shows, *steps, game=None):
        """`steps` are selectors to tap, or functions. A switch of language starts the screen again."""
        for _ in LANGUAGES:
            self.tap("#language")
            language = self.page.evaluate("document.documentElement.lang")
            for step in steps:
                step() if callable(step) else self.tap(step)
            self.page.wait_for_selector(shows)
            all_sent(self.page)
            self.page.evaluate(UNFOLD)
            for width, height in self._sizes:
                self.page.set_viewport_size({"width": width, "height": height})
                self._check(f"{name} {language} {width}", game)
            self.page.keyboard.press("Escape")
            self._sizes.reverse()

    def _check(self, name, game):
        faults = self.faults_now()
        if game:
            faults += self.page.evaluate("(game) => intrudingSheets(game)", game)
        self.faults += [f"{name}: {fault}" for fault in faults]
        if folder := os.environ.get("EJD_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))
