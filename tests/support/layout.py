"""Checks whatever a page shows at phone sizes and in both languages.

With EJD_SCREENSHOTS=FOLDER, it also saves a picture of each.
"""

import os
from pathlib import Path

from tests.support.fingers import all_sent
from tests.support.tools import PATIENCE_S

UPRIGHT, SIDEWAYS = (375, 553), (844, 340)
SCRIPT = Path(__file__).with_name("layout-faults.js")

# One call to the page, since Playwright's own waits and clicks would take most of the test's time.
# These clicks are not a finger's, so no guard against double taps applies.
TAP_AND_WAIT = """async ([selectors, shows, seconds]) => {
  const deadline = performance.now() + seconds * 1000;
  const find = async (selector) => {
    while (!document.querySelector(selector)) {
      if (performance.now() > deadline) throw new Error(`never shown: ${selector}`);
      await new Promise((done) => setTimeout(done, 10));
    }
    return document.querySelector(selector);
  };
  for (const selector of selectors) {
    const control = await find(selector);
    if (control.click) control.click();
    // With another key between them, the page takes two quick presses of Enter as two.
    else for (const key of ["Shift", "Enter"]) control.dispatchEvent(new KeyboardEvent("keydown", { key }));
  }
  await find(shows);
  return document.documentElement.lang;
}"""

# A toast lies over the page until it is closed, and folded text is to be checked too.
CHECK = """async (game) => {
  for (const close of document.querySelectorAll("#toast button")) close.click();
  for (const details of document.querySelectorAll("main details")) details.open = true;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return [...layoutFaults(), ...(game ? intrudingSheets(game) : [])];
}"""

CLOSE_DIALOG = """() => new Promise((done) => {
  const dialog = document.querySelector("dialog[open]");
  if (!dialog) return done();
  dialog.addEventListener("close", () => done(), { once: true });
  dialog.close();
})"""


class Tour:
    """One page that is resized and switched, which is much quicker than a page for each case."""

    def __init__(self, page):
        self.page, self.faults = page, []
        self._sizes = [UPRIGHT, SIDEWAYS]
        page.emulate_media(reduced_motion="reduce")
        page.evaluate(f"() => {{ {SCRIPT.read_text(encoding='utf-8')} }}")

    def go(self, address):
        """Returns once the screen before it has gone."""
        change = """(address) => location.hash === `#${address}` || new Promise((done) => {
          addEventListener("hashchange", () => done(), { once: true });
          location.hash = address;
        })"""
        self.page.evaluate(change, address)

    def tap(self, *selectors, until="body"):
        """Returns the page's language."""
        return self.page.evaluate(TAP_AND_WAIT, [selectors, until, PATIENCE_S])

    def faults_now(self, game=None):
        return self.page.evaluate(CHECK, game)

    def visit(self, name, shows, *taps, game=None):
        """Switching the language starts the screen again, so the taps are then repeated."""
        for switch in ((), ("#language",)):
            language = self.tap(*switch, *taps, until=shows)
            all_sent(self.page)
            self._check(f"{name} {language}", game)
            self._sizes.reverse()
            self.page.set_viewport_size(dict(zip(("width", "height"), self._sizes[0], strict=True)))
            self._check(f"{name} {language}", game)
            if taps:
                self.page.evaluate(CLOSE_DIALOG)

    def _check(self, name, game):
        name = f"{name} {self._sizes[0][0]}"
        self.faults += [f"{name}: {fault}" for fault in self.faults_now(game)]
        if folder := os.environ.get("EJD_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))
