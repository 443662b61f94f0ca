"""Dan-no-ura's map and its keeper, as players use them in Chromium."""

import re
import struct
import zlib
from random import Random

import pytest
from playwright.sync_api import expect

from ejd.games.dan_no_ura.map.battle import DanNoUraMap
from ejd.games.engine.event import Event
from ejd.games.engine.map_store import load_map
from tests.support.command import ejd as run
from tests.support.command import exported
from tests.support.dan_no_ura_page import MapPlayers, start_on_the_map
from tests.support.fingers import end_double_tap
from tests.support.tools import wait_until

pytestmark = pytest.mark.browser
SMALL_PHONE = (390, 664)

# Where a hex's centre is on the screen.


@pytest.mark.usefixtures("computer_never_pauses")
def test_a_whole_game_against_the_computer_on_a_phone_with_a_restart(serve, open_page):
    served = serve()
    we = start_on_the_map(open_page, served, "Play the Heike", size=SMALL_PHONE)
    page, restarted, fought = we.page, False, 0
    served.api("/api/opponent", {"hurried": True})
    we.see("invented", ".cartouche")

    def our_turn():
        record = we.record
        return record.position.result() or record.game.waiting_for() == ("heike",)

    while True:
        wait_until(our_turn)
        record = we.caught_up()
        if record.position.result():
            break
        game = record.game
        if game.now.turn == 2 and not restarted:
            served.stop()
            we.served = served = serve(port=served.port)
            page.reload()
            restarted = True
            assert we.caught_up().game.board.ships == game.board.ships
        action = DanNoUraMap.players["greedy"](game, "heike", Random(0))
        acted = sum(bool(ship.deeds) for ship in game.board.fleets["heike"])
        end_double_tap(page)
        if action["type"] == "move" and acted < 3:
            page.locator('[data-zoom="fit"]').click()
            we.tap_ship(action["ship"])
            expect(page.locator("#readout")).to_have_attribute("data-kind", "ship")
            if (alone := we.button("Move him alone")).count():
                alone.click()
            we.step(lambda to=action["to"]: we.tap_hex(to))
            expect(we.ship(action["ship"]).locator('[data-deed="moved"]')).to_be_visible()
        elif action["type"] == "roll" and fought < game.now.turn:
            page.locator('[data-zoom="fit"]').click()
            we.aim(*action["declared"].values())
            expect(page.locator("#readout")).to_have_attribute("data-kind", "waiting")
            we.in_first_screen("#readout", ".push", ".lamps", ".attack")
            we.step(page.locator(".push").first.click)
            expect(page.locator("#readout")).to_have_attribute("data-kind", "verdict")
            fought += 1
        else:
            page.locator("#next").click()
            if game.warning_before(Event(game.describe()["next"])):
                page.locator("#toast").get_by_role("button", name="End the move phase").click()
            wait_until(lambda before=record.revision: we.record.revision > before)

    assert (restarted, bool(fought)) == (True, True)
    expect(page.locator("#readout")).to_have_attribute("data-kind", "result")
    rolls = [step.event["verdict"]["face"] for step in record.standing if step.roll]
    assert [roll["face"] for roll in exported()] == rolls
    assert len(rolls) > fought
    assert "The computer plays the Genji" in run("game", "report").stdout

    page.get_by_role("slider").press("Home")
    we.see("Map: The Practice Strait", "#review")
    expect(page.locator(".ship:not(.gone)")).to_have_count(34)
    we.button("One step forward").click()
    first = record.standing[0].event
    expect(we.ship(first["ship"])).to_have_attribute("data-at", first["to"])


def test_a_new_player_is_told_the_goal_and_plays_the_first_turn_in_under_20_clicks(serve, open_page, pico):
    page = open_page(served := serve(pico), "games", size=(375, 553))
    page.get_by_role("button", name="Play the Heike").click()
    we = MapPlayers(page, served)
    we.see("Keep the emperor alive", "#briefing")
    page.evaluate("window.clicks = 0; addEventListener('click', () => window.clicks++, true)")
    we.button("To the map").click()
    assert we.record.game.level == "greedy"
    for element in page.locator(".framed :is(.ship, .line-name)").all():
        expect(element).to_be_in_viewport(ratio=0.98)

    for leader, to in (("noritsune", "1605"), ("tomomori", "1508"), ("munemori", "1609")):
        end_double_tap(page)
        we.tap_ship(leader)
        expect(page.locator('.attack-from[data-attack="arrows"]')).to_have_attribute("d", re.compile("M"))
        we.tap_hex(to)
        expect(we.ship(leader)).to_have_attribute("data-at", to)
    assert sum("moved" in ship.deeds for ship in we.record.game.board.fleets["heike"]) == 15

    presses = 0
    while (game := we.record.game).now.side == "heike":
        we.caught_up()
        end_double_tap(page)
        if game.now.phase == "arrows" and (shots := game.board.attacks("heike", "arrows")):
            we.aim(*(ship.key for ship in shots[0]))
            expect(page.locator(".attack:not(.settled)")).to_be_in_viewport(ratio=0.98)
            we.press(pico, 6)
            presses += 1
        else:
            page.locator("#next").click()
            wait_until(lambda before=game.now: we.record.game.now != before)
    assert presses == 4
    assert page.evaluate("clicks") + presses < 20, presses

    we.button("Goal").click()
    we.see("Your goal, as the Heike", "#briefing")
    we.button("Close").click()
    we.button("Overrule").click()
    assert "assumed" not in page.locator("#view").text_content().lower()


def test_it_is_played_by_keyboard_and_an_illegal_move_names_its_rule_in_japanese(serve, open_page, pico):
    we = start_on_the_map(open_page, serve(pico), "両軍を操作", locale="ja-JP")
    page, keys = we.page, we.page.keyboard
    we.tap_ship("tomomori")
    before = we.ship("noritsune").get_attribute("data-at")
    we.button("武将を交代").click()
    we.choose("教経と隊を入れ替える")
    we.button("武将のみ移動").click()
    expect(we.ship("tomomori")).to_have_attribute("data-at", before)
    we.tap_hex("0101")
    expect(page.get_by_text("船は海にしか入れません。")).to_be_visible()

    we.tap_ship("tomomori")
    for _ in range(8):
        keys.press("ArrowRight")
    keys.press("ArrowDown")
    we.see("1508、海、コスト 10", "#announcer")
    we.step(lambda: keys.press("Enter"))
    we.step(lambda: keys.press("n"))
    for key in ("s", "t", "Enter"):
        keys.press(key)
    we.see("知盛が義経を射る")
    we.press(pico, 1)
    expect(we.ship("yoshitsune")).to_have_class(re.compile("damaged"))
    we.step(lambda: keys.press("Control+z"))
    expect(we.ship("yoshitsune")).not_to_have_class(re.compile("damaged"))


def test_a_double_tap_is_one_move_and_a_drag_or_a_pinch_is_none(serve, open_page):
    we = start_on_the_map(open_page, serve(), "Play both sides", size=SMALL_PHONE)
    page = we.page
    we.tap_ship("tomomori")
    we.button("Move him alone").click()
    costs = we.record.game.describe()["ships"][2]["reach"].values()
    assert sorted(page.locator(".costs").text_content()) == sorted("".join(map(str, costs)))
    (x, y), start = we.where("0809"), we.where("0709")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 60, y, steps=4)
    page.mouse.up()
    assert we.where("0709")[0] == pytest.approx(start[0] - 60, abs=1)

    touch = page.context.new_cdp_session(page)
    for kind, spread in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", None)):
        fingers = [{"x": 195 + way * spread, "y": y, "id": way + 1} for way in (-1, 1)] if spread else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    wait_until(lambda: we.where("0809")[0] - we.where("0709")[0] > 1.5 * (x - start[0]))
    assert we.record.revision == 0

    page.locator('[data-zoom="fit"]').click()
    page.mouse.dblclick(*we.where("1009"), delay=60)
    expect(we.ship("tomomori")).to_have_attribute("data-at", "1009")
    assert we.caught_up().revision == 1


def grey_png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    pixels = zlib.compress((b"\0" + b"\x80" * width) * height)
    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def test_a_photo_past_a_limit_is_refused(serve, open_page, tmp_path):
    page, photo = open_page(serve(), "games/dan-no-ura-map/new"), tmp_path / "board.png"
    for data, cause in (
        (grey_png(8100, 8100), "65 megapixels"),
        (b"no picture", "as a picture"),
        (grey_png(4, 3).ljust(30_000_001), "over 30 MB"),
    ):
        photo.write_bytes(data)
        page.locator("input[type=file]").set_input_files(photo)
        expect(page.locator("#toast")).to_contain_text(cause)


def test_an_owner_traces_a_board_over_a_crooked_photo_and_plays_on_it(serve, open_page, ejd_home):
    served = serve()
    page = open_page(served, "games/dan-no-ura-map/new")
    we, sent = MapPlayers(page, served), []
    page.on("request", lambda request: sent.append(len(request.post_data_buffer or b"")))

    def type_in(field, text):
        field.click()
        page.keyboard.press("Control+a")
        page.keyboard.type(f"{text}\t")

    def centre(element):
        box = element.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(start, end):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()

    photo = {"name": "board.png", "mimeType": "image/png", "buffer": grey_png(400, 300)}
    page.locator("input[type=file]").set_input_files(photo)
    type_in(page.get_by_label("Hexes across"), 15)
    type_in(page.get_by_label("Hexes down"), 9)
    corners = [(200, 200), (760, 170), (820, 620), (130, 590)]
    for index, corner in enumerate(corners):
        drag(centre(page.locator(f'[data-corner="{index}"]')), corner)

    we.button("2 Paint").click()
    for brush, start, end in (("h", 0, 1), ("g", 3, 2)):  # the whole top row, and the whole bottom one
        page.locator(f'[data-brush="{brush}"]').click()
        drag(corners[start], corners[end])
    page.reload()
    we.button("2 Paint").click()
    we.see("Heike: 15 of 16 ships", ".counts")
    we.button("Save the map").click()
    expect(page.get_by_text("hex needs a tide")).to_be_visible()
    page.locator('[data-brush="3"]').click()

    def paint(brush, *keys):
        page.locator(f'[data-brush="{brush}"]').click()
        page.locator(".canvas").focus()
        for key in keys:
            page.keyboard.press(key)

    paint("H", "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter")
    paint("A", "ArrowDown", "Enter")
    paint("<", "ArrowDown", "Enter")
    paint("G", "ArrowDown", "Enter", "ArrowDown", "Enter", "ArrowDown", "Enter")
    paint("9", "ArrowDown", "Enter")
    expect(page.locator(".counts .done")).to_have_count(2)
    we.button("3 Ships").click()
    for field in page.locator(".fleet input.number").all():
        if not field.input_value():
            field.press("3")
            field.press("Tab")
    we.button("Save the map").click()
    we.button("Play both sides", '.way[data-game="dan-no-ura-map"]').click()
    we.see("My board", ".cartouche")

    saved = load_map(DanNoUraMap, "my-board", ejd_home)
    assert [saved["board"][row].replace(" ", "") for row in (0, 2, 8)] == [
        "HHH" + "h" * 12,
        "..<" + "." * 12,
        "g" * 15,
    ]
    assert saved["tide"][6].split()[1:4] == ["3", "9", "3"]
    assert max(sent) < 3000  # the photo never left the browser


def keeper(serve, open_page, device=None, **options):
    served = serve(device)
    served.api("/api/games", {"game": "dan-no-ura"})
    served.api("/api/games/1/events", {"event": {"type": "settings", "antoku": "heike-a"}})
    return MapPlayers(open_page(served, "games", **options), served)


def test_the_keeper_takes_a_name_and_turn_1_in_one_go_and_gives_the_costs_once(serve, open_page):
    we = keeper(serve, open_page)
    we.page.locator("#set-up .fields input").last.click()
    we.page.keyboard.type("Aki")
    we.page.locator("#next").click()
    we.see("Move the ships on your board")
    assert we.record.position.named_players() == {"genji": "Aki"}
    assert len(re.findall("across", we.page.locator("#view").inner_text(), re.IGNORECASE)) == 1

    assert "assumed" not in we.page.locator("#view").text_content().lower()
    we.button("Overrule").click()
    assert we.page.locator("#view").text_content().lower().count("assumed") == 1
    before = we.record.revision
    we.page.get_by_label("Turn and phase").focus()
    for _ in range(3):
        we.page.keyboard.press("ArrowDown")
    we.step(lambda: we.page.keyboard.press("Tab"))
    assert (we.record.revision - before, tuple(we.record.game.now)) == (1, (1, "genji", "move"))


@pytest.mark.parametrize("size", [SMALL_PHONE, SMALL_PHONE[::-1]])
def test_on_a_phone_the_keepers_lamps_push_and_verdict_are_in_view_together(serve, open_page, size):
    we = keeper(serve, open_page, size=size)
    we.served.api(
        "/api/games/1/events", {"event": {"type": "phase", "turn": 1, "side": "heike", "phase": "melee"}}
    )
    for name in ("heike healthy", "yoshitsune"):
        we.piece(name).click()
    expect(we.page.locator("#readout")).to_have_attribute("data-kind", "waiting")
    we.step(we.page.locator(".push").first.click)
    for selector in ("#readout h2", ".lamps", ".push >> nth=0"):
        expect(we.page.locator(selector)).to_be_in_viewport(ratio=0.98)
    heights = we.page.locator(".game-shell button:visible").evaluate_all(
        "all => all.map((one) => one.offsetHeight)"
    )
    # On its side, a phone has room for all six rows only if they are lower.
    assert min(heights) >= (44 if size == SMALL_PHONE else 36)


def test_half_a_fight_in_the_keeper_does_not_outlive_a_press(serve, open_page, pico):
    we = keeper(serve, open_page, pico)
    we.served.api(
        "/api/games/1/events", {"event": {"type": "phase", "turn": 1, "side": "heike", "phase": "melee"}}
    )
    we.see("Pico connected", "#status")
    we.piece("heike healthy").click()
    we.see("Now tap the Genji unit")
    pico.press(3)
    we.see("Nobody is harmed")
    we.piece("yoshitsune").click()
    we.see("Now tap the Heike unit")
