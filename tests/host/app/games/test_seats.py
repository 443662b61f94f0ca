"""Secrets stay secret: change one, and all that the other seat receives is the same."""

import json
import re
from contextlib import ExitStack
from dataclasses import replace
from random import Random

import pytest

from ejd.app import router
from ejd.games.engine.storage import start_game
from ejd.games.ohama.map.referee import OhamaMap
from ejd.server.listening import listen
from tests.support.ohama import IDLE, small
from tests.support.secret_game import OPENING, SecretGame

FUKEI = {"type": "march", "from": "yoshino", "to": "wakyo", "pieces": [3]}


@pytest.fixture
def secret_game(tmp_path):
    with ExitStack() as stack:
        yield lambda name="one", *more, **options: SecretGame(stack, tmp_path / name, *more, **options)


def swapped(one, another):
    deal = list(OPENING["deal"])
    deal[one], deal[another] = deal[another], deal[one]
    return {"opening": OPENING | {"deal": deal}}


def redrawn(side):
    pool = OPENING["pools"][side]
    other = next(n for n, strength in enumerate(pool) if strength != pool[0])
    return {"opening": OPENING | {"pools": OPENING["pools"] | {side: pool[other:] + pool[:other]}}}


def all_that_is_received(we, order=range(9), ohama="march", ohtomo="march"):
    """Both recruit and march, and each screen tries every route. The third chits are not reached."""
    we.begin_turn(order, ["recruit", "march", ohama], ["recruit", "march", ohtomo])
    assert we.do("ohama", "recruit", box="kuwana") == we.do("ohtomo", "recruit", box="ootsu") == {}
    assert we.do("ohama", **{"kind": "march", **FUKEI}) == {}
    attack = {"type": "march", "side": "ohtomo", "from": "naniwa", "to": "wakyo", "pieces": [7]}
    for seat in ("ohama", "ohtomo"):
        we.do(seat, "ruling", do="turn-up", box="kuwana", pieces=[8])
        we.ask(seat, "answer", agree=False)
        we.do(seat, "undo")
        we.ask(seat, "answer", agree=False)
        we.do(seat, "plot", chits=IDLE)
        for route in router.ROUTES:
            body = {"side": "ohama", "event": attack if "preview" in route.path else {}}
            we.request(seat, route.method, re.sub(r"{\w+}", "1", route.path), body)
    for path in ("/api/games", "/api/games/1/report"):
        we.request(None, "GET", path)
    for what in ("look", "preview"):
        we.ask(None, what, side="ohama", event=attack)

    def timeless(texts):
        return re.sub(r"\d{4}-\d\d-\d\d[T ][\d:.+-]+", "", "\n".join(texts).replace(str(we.folder), ""))

    return {seat: timeless(heard) for seat, heard in we.heard.items()}


@pytest.mark.parametrize(
    ("dealt", "played", "knows"),
    [
        (swapped(0, 18), {}, {"ohama"}),
        ({}, {"order": range(8, -1, -1)}, {"ohama"}),
        (swapped(9, 19), {}, set()),
        (swapped(18, 19), {}, set()),
        (redrawn("ohama"), {}, set()),
        (redrawn("ohtomo"), {}, set()),
        ({}, {"ohama": "card"}, {"ohama"}),
        ({}, {"ohtomo": "recruit"}, {"ohtomo"}),
    ],
    ids=[
        "ohamas-cards",
        "their-order",
        "ohtomos-cards",
        "put-away",
        "recruit",
        "enemy-recruit",
        "plot",
        "enemy-plot",
    ],
)
def test_a_changed_secret_reaches_only_the_seat_that_may_know_it(secret_game, dealt, played, knows):
    one, another = secret_game(), secret_game("another", **dealt)
    before, after = all_that_is_received(one), all_that_is_received(another, **played)
    assert one.record.game != another.record.game
    assert {seat for seat in before if before[seat] != after[seat]} == knows


def test_a_seat_may_ask_only_what_playing_needs_and_hears_only_its_game(secret_game):
    we = secret_game()
    we.events.publish("added-later", "anything", keep=True)
    opened = {
        route.path
        for route in router.ROUTES
        if "for playing that side"
        not in we.request("ohama", route.method, re.sub(r"{\w+}", "1", route.path))[1]
    }
    assert opened - {"/api/opponent"} == {
        "/api/seats/take", "/api/games",
        *(f"/api/games/{{number}}/{what}" for what in ("resume", "events", "report", "answer")),
    }  # fmt: skip
    assert not any("added-later" in text for text in we.heard["ohama"])


def test_a_seat_plays_only_its_own_side_in_its_own_game(secret_game):
    we = secret_game()
    assert "Only the other side" in we.do("ohama", "plot", side="ohtomo", chits=IDLE)["error"]
    assert "can only watch" in we.do(None, "plot", side="ohtomo", chits=IDLE)["error"]
    we.app.current_game.open(start_game(we.app.logbook, OhamaMap, settings=OPENING))
    assert we.sees("ohama") is None
    assert (
        we.request("ohama", "POST", "/api/games/2/events", {"event": {"type": "note", "text": "x"}})[0] == 400
    )
    assert we.request("ohama", "GET", "/api/games/2/report")[0] == 400
    assert [row["number"] for row in json.loads(we.request("ohama", "GET", "/api/games")[1])["kept"]] == [1]
    assert "Another game is open" in we.ask("ohama", "resume")["error"]
    assert we.sees(None)["number"] == 2
    we.ask(None, "resume")
    assert we.ask("ohama", "resume") == {}
    assert we.sees("ohama")["seating"]["seat"] == "ohama"


def test_links_last_through_a_restart_until_they_are_replaced(secret_game):
    we = secret_game()
    again = secret_game("one", None, two_screens=False)
    assert again.tokens == we.tokens
    again.ask(None, "seats", side="ohama")
    assert "no longer valid" in again.do("ohama", "assign", order=list(range(9)))["error"]
    assert again.sees("ohama") is None
    assert again.do("ohtomo", "plot", chits=IDLE) == {}


def test_one_screen_needs_both_seats_and_is_in_the_report(secret_game):
    we = secret_game()
    we.do("ohtomo", "plot", chits=IDLE)
    for refusing in ("ohtomo", None):
        we.ask(None, "one-screen")
        assert "error" in we.ask(None, "look", side="ohtomo")
        assert "error" in we.agree(None)
        assert we.agree("ohama") == {}
        assert "error" in we.agree("ohama")
        assert "error" in we.ask(None, "look", side="ohtomo")
        assert we.ask(refusing, "answer", agree=False) == {}
        assert we.sees("ohtomo")["seating"]["request"] is None
    assert "one screen" not in we.report()
    we.ask(None, "one-screen")
    assert we.agree("ohama") == we.agree("ohtomo") == {}
    assert we.ask(None, "look", side="ohtomo")["state"]["camps"]["ohtomo"]["chits"][0]["kind"] == "march"
    we.do(None, "undo")
    assert "Play moved to one screen" in we.report()


def test_before_anyone_sits_down_one_screen_is_at_once_and_in_the_report(secret_game):
    we = secret_game()
    we.ask(None, "one-screen")
    assert we.sees(None)["seating"]["taken"] is None
    assert "Play moved to one screen" in we.report()


def test_taking_over_a_seat_is_announced_and_in_the_report(secret_game):
    we = secret_game().begin_turn()
    we.ask(None, "seats", side="ohtomo")
    told = "Ohtomo's seat was taken over with a new link"
    assert all(told in we.announced(seat) for seat in (None, "ohama", "ohtomo"))
    assert told in we.sees("ohama")["story"][-1]["words"][0]
    we.do("ohama", "march", **{key: FUKEI[key] for key in ("from", "to", "pieces")})
    assert we.report().index("Turn 1") < we.report().index(told) < we.report().index("Ohama marches")


def test_a_seats_link_in_a_second_browser_is_announced_and_in_the_report(secret_game):
    we = secret_game()
    for browser, notices in (("phone", 0), ("phone", 0), ("laptop", 1), ("phone", 1), ("laptop", 1)):
        we.request("ohtomo", "POST", "/api/seats/take", {"browser": browser})
        we.app.step()
        for text in (we.report(), we.announced("ohtomo")):
            assert text.count("Ohtomo's seat was opened in another browser") == notices


def test_a_text_card_changes_the_board_only_by_agreement(secret_game):
    we = secret_game("one", OhamaMap.opening(small({"effect": "ruling", "text": "Chison flees."}), Random(1)))
    we.begin_turn(ohtomo=["card", "march", "march"]).do("ohama", "pass")
    assert we.record.game.task.kind == "ruling"
    before = we.record.game
    for seat, ruling in (
        ("ohama", {"do": "remove", "box": "ootsu", "pieces": [2]}),
        ("ohtomo", {"do": "remove", "box": "kuwana", "pieces": [0]}),
        ("ohama", {"do": "recruit", "box": "kuwana", "for": "ohama"}),
        ("ohtomo", {"do": "move", "box": "ootsu", "pieces": [3], "to": "mio"}),
    ):
        assert we.do(seat, "ruling", **ruling) == {}
        assert we.record.game == before
    assert we.agree("ohama") == {}
    assert "Ohtomo moves from Ootsu to Mio: Chison" in we.report()


def test_undo_of_what_was_revealed_needs_both_and_stays_in_the_report(secret_game):
    we = secret_game()
    we.do("ohtomo", "plot", chits=IDLE)
    we.do("ohtomo", "undo")
    assert we.record.standing_count == 0
    we.begin_turn().do("ohama", "march", **{key: FUKEI[key] for key in ("from", "to", "pieces")})
    we.do("ohama", "undo")
    asked = we.sees("ohtomo")["seating"]["request"]
    assert asked["words"][0] == "Take back: Ohama marches from Yoshino to Wakyo: Fukei"
    assert "error" in we.ask("ohama", "answer", agree=True, to=asked["words"])
    assert we.ask("ohtomo", "answer", agree=False) == {}
    assert (we.record.standing_count, we.sees("ohama")["seating"]["request"]) == (4, None)
    assert any("Ohtomo does not agree" in text for text in we.heard["ohama"])
    we.do("ohama", "undo")
    assert "error" in we.ask("ohtomo", "answer", agree=True, to=["Something", "else"])
    we.ask("ohtomo", "answer", agree=True, to=asked["words"])
    assert we.record.standing_count == 3
    assert "Wakyo: Fukei [undone]" in we.request("ohama", "GET", "/api/games/1/report")[1]


def test_one_seat_cannot_end_the_game_to_see_the_secrets_but_by_conceding(secret_game):
    we = secret_game().begin_turn()
    for winner in (None, "ohama"):
        we.do("ohama", "result", winner=winner)
        assert not we.record.position.result()
    we.do("ohama", "result", winner="ohtomo")
    for seat in ("ohama", "ohtomo", None):
        state = we.sees(seat)["state"]
        assert [it["card"] for it in state["camps"]["ohtomo"]["cards"]] == OPENING["deal"][9:18]
    assert "Put away unseen" in we.request("ohama", "GET", "/api/games/1/report")[1]
    for kind in ("undo", "play-on"):
        we.do("ohama", kind)
        assert we.record.position.result()


def test_one_screen_shows_no_secret_until_the_cover_is_lifted_and_asks_before_an_undo(secret_game):
    we = secret_game(two_screens=False)
    we.do(None, "assign", side="ohama", order=list(range(9)))
    assert we.sees(None)["state"]["camps"]["ohama"]["cards"][0]["card"] is None
    assert we.ask(None, "look", side="ohama")["state"]["camps"]["ohama"]["cards"][0]["card"] is not None
    for side in OhamaMap.sides:
        we.do(None, "plot", side=side, chits=IDLE)
    assert we.do(None, "undo")["can_confirm"]
    assert we.do(None, "undo", "&confirmed=1") == {}


def test_against_the_computer_the_screen_is_the_persons_seat(secret_game):
    we = secret_game("one", OPENING | {"computer": "ohama"}, two_screens=False)
    kept = we.app.current_game.stored
    we.app.current_game.take_step(kept, {"type": "assign", "side": "ohama", "order": list(range(9))})
    assert "nothing left to undo" in we.do(None, "undo")["error"]
    we.do(None, "plot", side="ohtomo", chits=IDLE)
    we.app.current_game.take_step(
        kept, {"type": "plot", "side": "ohama", "chits": ["march", "card", "march"]}
    )
    ohama = we.sees(None)["state"]["camps"]["ohama"]
    assert [it["kind"] for it in ohama["chits"]] == ["march", None, None]
    assert {it["card"] for it in ohama["cards"]} == {None}
    assert "error" in we.ask(None, "look", side="ohama")
    assert "Only the other side" in we.do(None, "pass", side="ohama")["error"]
    assert "against the computer" in we.do(None, "undo")["error"]
    we.do(None, "undo", "&confirmed=1")
    assert we.record.standing_count == 1


def test_over_a_network_a_seats_link_opens_the_page_and_its_game_and_no_more(serve):
    served = serve(listening=replace(listen("127.0.0.1:0"), token="table"))

    def seat_two(app):
        app.current_game.open(start_game(app.logbook, OhamaMap, settings=OPENING))
        router.answer(app, "POST", "/api/games/1/seats")

    served.call(seat_two)
    host = {"Cookie": f"ejd-{served.port}=table"}
    link = json.loads(served.request("GET", "/api/seats/links", headers=host).body)["ohama"]["here"]
    query = link.removeprefix("/")
    cookie = {"Cookie": served.request("GET", link).getheader("Set-Cookie").split(";")[0]}
    assert served.request("GET", "/static/app.js", headers=cookie).status == 200
    assert served.request("GET", f"/api/games/1/report{query}").status == 200
    for path in (
        "/api/games",
        "/api/events",
        "/",
        f"/api/links{query}",
        f"/api/seats/links{query}",
        "/?seat=x",
    ):
        assert served.request("GET", path, headers=cookie).status == 403, path
    served.request("POST", f"/api/seats/take{query}")
    assert list(json.loads(served.request("GET", "/api/seats/links", headers=host).body)) == ["ohtomo"]
