"""Players at Dan-no-ura's map on the page."""

from playwright.sync_api import expect

from tests.support.fingers import end_double_tap
from tests.support.game_page import Players

WHERE = """async ([label, layout]) => {
  const { hexGrid, cellOf } = await import("/static/games/dan-no-ura-map/hexes.js");
  const { x, y } = hexGrid(layout, 1, 1).centre(cellOf(label));
  const at = new DOMPoint(x, y).matrixTransform(document.querySelector(".panzoom > svg").getScreenCTM());
  return [at.x, at.y];
}"""


class MapPlayers(Players):
    def __init__(self, page, served):
        super().__init__(page)
        self.served = served

    @property
    def record(self):
        return self.served.call(lambda app: app.current_game.stored.read())

    def where(self, label):
        return self.page.evaluate(WHERE, [label, "rows"])

    def tap_hex(self, label):
        self.page.mouse.click(*self.where(label))

    def ship(self, key):
        return self.page.locator(f'[data-ship="{key}"]')

    def tap_ship(self, key):
        self.tap_hex(self.ship(key).get_attribute("data-at"))

    def aim(self, key, target):
        """A ship that has only one target needs one tap."""
        ships = {ship["key"]: ship for ship in self.record.game.describe()["ships"]}
        self.tap_ship(key)
        if len(ships[key]["targets"]) > 1:
            expect(self.page.locator("#readout")).to_have_attribute("data-kind", "ship")
            end_double_tap(self.page)
            self.tap_ship(target)

    def caught_up(self):
        record = self.record
        expect(self.page.locator(".game-shell")).to_have_attribute("data-revision", str(record.revision))
        return record

    def in_first_screen(self, *selectors):
        self.page.evaluate("scrollTo(0, 0)")  # Playwright scrolls whenever it has to try a click again.
        for selector in selectors:
            for element in self.page.locator(selector).all():
                expect(element).to_be_in_viewport(ratio=0.98)
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def start_on_the_map(open_page, served, way, **options):
    page = open_page(served, "games", **options)
    page.get_by_role("button", name=way).first.click()
    page.wait_for_selector(".ship")
    if page.locator("#briefing").count():
        page.get_by_role("button", name="To the map").click()
    end_double_tap(page)
    return MapPlayers(page, served)
