"""Players at the Games screen, whichever game is on it."""

from playwright.sync_api import expect

from tests.support.browser import IN_BROWSER


class Players:
    """Two players at one page. `step` waits until the game has recorded what they did."""

    def __init__(self, page):
        self.page = page

    def step(self, action):
        shell = self.page.locator(".game-shell")
        before = int(shell.get_attribute("data-revision"))
        action()
        expect(shell).to_have_attribute("data-revision", str(before + 1))

    def button(self, name, within="#view"):
        return self.page.locator(within).get_by_role("button", name=name, exact=True)

    def choose(self, name, within="#view"):
        self.step(self.button(name, within).click)

    def tap(self, selector):
        self.step(self.page.locator(selector).click)

    def piece(self, name):
        return self.page.locator(f'[data-piece="{name}"]')

    def fight(self, pico, one, another, face):
        self.piece(one).click()
        self.piece(another).click()
        self.press(pico, face)

    def press(self, pico, face):
        expect(self.page.locator("#readout")).to_have_attribute("data-kind", "waiting")
        self.step(lambda: pico.press(face))

    def see(self, words, where="#readout"):
        expect(self.page.locator(where)).to_contain_text(words)

    def restart(self, served, serve, device=None):
        served.stop()
        if not IN_BROWSER:
            self.see("ejd play", "#notices")
        served = serve(device, port=served.port)
        self.page.reload()
        return served
