"""A battle on the map, while another screen or the computer does something."""

from random import Random

import pytest
from playwright.sync_api import expect

from ejd.games.dan_no_ura.map.battle import DanNoUraMap
from tests.support.dan_no_ura_page import start_on_the_map
from tests.support.fingers import end_double_tap
from tests.support.tools import wait_until

pytestmark = pytest.mark.browser


def play_until_an_attack(app):
    stored = app.current_game.stored
    while True:
        game = stored.read().game
        action = DanNoUraMap.players["greedy"](game, game.waiting_for()[0], Random(0))
        if action["type"] == "roll":
            return action["declared"]
        app.current_game.take_step(stored, action)


def test_overrule_keeps_its_ship_and_only_its_own_screen_drops_an_attack_by_a_stray_tap(serve, open_page):
    served = serve()
    we = start_on_the_map(open_page, served, "Play both sides")
    we.button("Overrule").click()
    ship = we.page.locator("#sheet select").first
    ship.select_option(label="Yoshitsune")
    attack = served.call(play_until_an_attack)
    we.caught_up()
    we.step(we.page.locator("#sheet .choices button").nth(1).click)  # damaged
    assert [key for key, ship in we.record.game.board.ships.items() if ship.damaged] == ["yoshitsune"]
    we.page.keyboard.press("Escape")

    def declared():
        return served.call(lambda app: app.current_game.declared())

    served.api("/api/games/1/declare", {"declared": attack})
    expect(we.page.locator("#readout")).to_have_attribute("data-kind", "waiting")
    board = we.record.game.board
    taken = {ship.at for ship in board.ships.values()}
    labelled = board.scenario.grid.labelled.items()
    water = [label for label, at in labelled if board.scenario.water >> at & 1 and at not in taken]
    empty = water[len(water) // 2]
    requests = []
    we.page.on("request", lambda request: requests.append(request.url))
    end_double_tap(we.page)
    we.tap_hex(empty)
    we.tap_ship(attack["ship"])
    assert not any("/declare" in url for url in requests)
    assert declared() == attack

    with we.page.expect_response(lambda response: "/declare" in response.url):
        we.tap_ship(attack["target"])
    we.tap_hex(empty)
    wait_until(lambda: declared() is None)


def test_a_second_screen_takes_up_the_games_own_die(serve, open_page):
    served = serve()
    first = start_on_the_map(open_page, served, "Play the Heike").page
    first.locator("#by-hand").click()
    wait_until(lambda: served.state("opponent")["by_hand"])
    second = open_page(served, "games")
    second.get_by_role("button", name="To the map").click()
    expect(second.locator("#by-hand")).to_have_attribute("aria-pressed", "true")
    assert served.state("opponent")["by_hand"]
    second.locator("#by-hand").click()
    expect(first.locator("#by-hand")).to_have_attribute("aria-pressed", "false")
    assert not served.state("opponent")["by_hand"]
