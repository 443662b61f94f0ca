"""The games' routes, with the real firmware behind them."""

import pytest

from ejd.charts.editing import change_chart
from tests.support.command import exported
from tests.support.playing import declared
from tests.support.tools import wait_until

FIGHT = {"declared": declared("heike", "genji")}


@pytest.fixture
def served(serve, pico, own_chart):
    """A battle that has reached the Heike's first melee."""
    served = serve(pico)
    wait_until(lambda: served.state("device")["state"] == "connected")
    served.api("/api/games", {"game": "dan-no-ura"})
    served.api("/api/presence", {"shows": ["game"]})
    send(served, "settings", antoku="heike")
    send(served, "phase", turn=1, side="heike", phase="melee")
    return served


def send(served, kind, status=200, **fields):
    return served.api("/api/games/1/events", {"event": {"type": kind, **fields}}, status)


def stored(served):
    return served.call(lambda app: len(list(app.logbook.rolls())))


def press(served, pico, face):
    before = stored(served)
    pico.press(face)
    wait_until(lambda: stored(served) > before)


def afloat(served):
    return tuple(force["afloat"] for force in served.state("game")["state"]["forces"].values())


def test_a_declaration_is_used_up_by_its_roll(served, pico):
    press(served, pico, 1)
    assert afloat(served) == (16, 18)
    served.api("/api/games/1/declare", FIGHT)
    press(served, pico, 1)
    press(served, pico, 1)
    assert afloat(served) == (16, 17)
    assert [roll.get("right") for roll in exported()] == [None, "eliminated", None]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda served: served.api("/api/games/1/declare", {"declared": None}),
        lambda served: send(served, "phase", turn=1, side="heike", phase="arrows"),
        lambda served: served.api(
            "/api/pairing?confirmed=1", {"left": {"unit": "heike"}, "right": {"unit": "genji"}}
        ),
        lambda _: change_chart("dan-no-ura", {"units": {"genji": {"white": 5}}}),
    ],
    ids=["cleared", "next phase", "taps on the table", "chart changed"],
)
def test_a_declaration_that_is_overtaken_harms_no_one(served, pico, meanwhile):
    served.api("/api/games/1/declare", FIGHT)
    assert served.state("game")["declared"] == FIGHT["declared"]
    meanwhile(served)
    wait_until(lambda: served.state("game")["declared"] is None)
    press(served, pico, 1)
    assert afloat(served) == (16, 18)


def test_a_roll_fetched_later_answers_nothing_until_the_players_say_so(served, pico):
    served.api("/api/games/1/declare", FIGHT)
    pico.plugged = False
    wait_until(lambda: served.state("device")["state"] == "missing")
    pico.press(6)
    pico.plugged = True
    spare = wait_until(lambda: served.state("game")["spare"])
    assert afloat(served) == (16, 18)
    served.api("/api/games/1/use-roll", FIGHT | {"roll": spare["id"]})
    assert afloat(served) == (15, 18)
    assert served.state("game")["story"][-1]["marks"] == ["afterwards"]
    assert "only once" in served.api("/api/games/1/use-roll", FIGHT | {"roll": spare["id"]}, 400)["error"]


def test_undo_keeps_the_roll_and_takes_back_its_verdict(served, pico):
    served.api("/api/games/1/declare", FIGHT)
    press(served, pico, 6)
    send(served, "undo")
    assert afloat(served) == (16, 18)
    roll = served.state("table")["last"]
    assert (roll["face"], roll["verdict"], roll["earlier"][0]["left"]) == (6, None, "eliminated")


def test_two_players_tapping_undo_at_once_undo_one_step(served):
    undo = {"event": {"type": "undo"}, "revision": served.state("game")["revision"]}
    served.api("/api/games/1/events", undo)
    assert "moved on" in served.api("/api/games/1/events", undo, 400)["error"]
    assert served.state("game")["steps"] == 1


def test_bad_requests_are_refused_and_record_nothing(served):
    for path, body, cause in (
        ("", {"game": "go"}, "no game called 'go'"),
        ("/7/resume", {}, "no game 7"),
        ("/2/events", {"event": {"type": "undo"}}, "That game is not open"),
        ("/1/events", {"event": {"type": "roll", **FIGHT, "verdict": {}}}, "Only the device"),
        ("/1/events", {"event": []}, '"event"'),
        ("/1/declare", {"declared": declared("genji", "heike")}, '"unit" must be one of'),
        ("/1/use-roll", FIGHT | {"roll": 1}, "newest roll"),
    ):
        assert cause in served.api(f"/api/games{path}", body, 400)["error"]
    assert served.state("game")["revision"] == 2


def test_the_game_keeps_its_chart_whichever_is_on_the_table(served, pico):
    served.api("/api/chart/choose", {"chart": "practice"})
    served.api("/api/games/1/resume", {})
    served.api("/api/games/1/declare", FIGHT)
    press(served, pico, 1)
    assert (served.state("chart")["name"], afloat(served)) == ("practice", (16, 17))
