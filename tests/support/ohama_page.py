"""A person at the secret game's page, whose moves come from one of the computer's players."""

from random import Random

from playwright.sync_api import expect

from ejd.games.ohama.map.referee import OhamaMap
from tests.support.fingers import end_double_tap

SMALL_PHONE = (390, 664)


def record_of(served):
    return served.call(lambda app: app.current_game.stored.read())


class Person:
    def __init__(self, page):
        self.page = page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def see(self, words, where="#orders"):
        expect(self.page.locator(where)).to_contain_text(words)

    def tap(self, box):
        end_double_tap(self.page)
        self.page.locator(f'[data-box="{box}"]').click()

    def lay(self, *chits):
        for chit in chits:
            self.page.locator(f'[data-plot="{chit}"]').click()

    def move(self, record, side, level):
        """Makes the move that this player would, by taps, and waits until the game has it."""
        war, shell = record.game, self.page.locator(".game-shell")
        expect(shell).to_have_attribute("data-revision", str(record.revision))
        action = OhamaMap.players[level](war.view(side), side, Random(record.revision))
        kind = action["type"]
        end_double_tap(self.page)
        if (lift := self.page.locator(f'#uncover, button[data-look="{side}"]')).count():
            lift.click()
        if kind == "assign":
            self.page.locator("#assign").click()
        elif kind == "plot":
            self.lay(*action["chits"])
            self.page.locator("#seal").click()
        elif kind == "march":
            if len(war.marchers(side)) > 1:
                self.tap(action["from"])
            for piece in war.marchers(side)[action["from"]]:
                if piece.id not in action["pieces"]:
                    self.page.locator(f'#orders [data-piece="{piece.id}"]').click()
            self.tap(action["to"])
        elif kind == "remove":
            box = next(box for box, piece in war.board.pieces() if piece.id == action["piece"])
            kinds = {
                it.strength if it.rank == "unit" else it
                for it in war.view(side).board.stacks[box]
                if it.rank == war.task.kind[7:]
            }
            self.tap(box)
            if len(kinds) > 1:
                self.page.locator("#orders [data-piece]").first.click()
        elif kind == "pass":
            self.page.locator("#pass").click()
        else:
            self.tap(action["box"])
        expect(shell).not_to_have_attribute("data-revision", str(record.revision))
        if kind == "assign":
            expect(self.page.locator("#seal")).to_be_visible()


def play_on(served, people, levels, until=lambda war: False):
    """`people` has a Person for each side that is not the computer's."""
    while not (record := record_of(served)).position.result() and not until(record.game):
        waiting, anyone = record.game.waiting_for(), next(iter(people.values()))
        if record.game.computer in waiting:
            expect(anyone.page.locator(".game-shell")).not_to_have_attribute(
                "data-revision", str(record.revision)
            )
        else:
            people[waiting[0]].move(record, waiting[0], levels[waiting[0]])
    return record
