"""The table's state and routes, without a browser."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from ejd.charts.editing import change_chart
from ejd.charts.questions import attack
from ejd.charts.store import load_chart, own_folder
from ejd.core.errors import EjdError
from ejd.link.errors import NoPermissionError
from ejd.link.ports import SerialConnector
from ejd.logbook import LogbookError
from ejd.server.event_stream import Events
from tests.support.command import exported
from tests.support.tools import wait_until
from tests.support.unix_pico import UnixPico

EXAMPLE = {"left": {"unit": "heike"}, "right": {"unit": "yoshitsune"}}


@pytest.fixture
def served(serve, pico):
    served = serve(pico)
    served.api("/api/presence", {"shows": ["combat"]})
    wait_until(lambda: served.state("device")["state"] == "connected")
    return served


def rolls(served, count):
    """The listed rolls, oldest first, once there are this many."""
    return wait_until(lambda: len(found := served.api("/api/rolls")["rolls"]) == count and found[::-1])


def test_a_pairing_is_used_up_by_one_press(served, pico):
    pico.press(1)
    pico.press(6)
    first, second = rolls(served, 2)
    assert (first["verdict"]["right"], first["earlier"]) == ("eliminated", [])
    assert second["verdict"] is None


def test_the_example_waits_only_on_first_use(served, serve, pico):
    pico.press(1)
    rolls(served, 1)
    assert serve().state("table")["waiting"] is None


def test_only_a_live_press_answers(served, pico):
    pico.plugged = False
    wait_until(lambda: served.state("device")["state"] == "missing")
    pico.press(1)
    pico.plugged = True
    rolls(served, 1)
    served.call(lambda app: app.devices.send("roll", count=1))
    rolls(served, 2)
    pico.press(3)
    fetched, asked, pressed = rolls(served, 3)
    assert (fetched["fetched"], fetched["verdict"]) == (True, None)
    assert (asked["side"], asked["verdict"]) == ("host", None)
    assert pressed["verdict"]["left"] == "eliminated"


def test_the_record_keeps_every_pairing_of_a_roll(served, pico):
    served.api("/api/pairing", {"left": None})
    pico.press(1)
    path = f"/api/rolls/{rolls(served, 1)[0]['id']}/pairing"
    served.api(path, {"pairing": EXAMPLE})
    assert served.api(path, {"pairing": EXAMPLE})["earlier"] == [None]
    corrected = served.api(path, {"pairing": EXAMPLE | {"arrows": "left"}})
    assert (corrected["verdict"]["right"], corrected["earlier"][1]["right"]) == ("damaged", "eliminated")
    assert [(roll["right"], roll["corrected"]) for roll in exported()] == [("damaged", True)]
    removed = served.api(path, {"pairing": {}})
    assert (removed["verdict"], len(removed["earlier"])) == (None, 3)
    assert "right" not in exported()[0]


def test_editing_a_chart_changes_the_waiting_odds_but_no_stored_verdict(served, pico):
    pico.press(3)
    rolls(served, 1)
    served.api("/api/pairing", EXAMPLE)
    change_chart("dan-no-ura", {"units": {"heike": {"white": 3}}})
    wait_until(lambda: served.state("table")["waiting"]["verdicts"][2]["left"] == "unharmed")
    assert rolls(served, 1)[0]["verdict"]["left"] == "eliminated"
    served.api(
        "/api/chart/enter", {"chart": "dan-no-ura", "place": ["units", "heike", "white"], "value": None}
    )
    assert served.state("table")["waiting"] is None


def test_a_chart_broken_during_play_is_reported_and_the_last_good_one_stays(served):
    path = change_chart("dan-no-ura", {"units": {"genji": {"white": 3}}}).path
    wait_until(lambda: served.state("chart")["origin"] == "yours")
    good = path.read_bytes()
    path.write_text("oops")
    assert "line 1" in wait_until(lambda: served.state("notices")["chart"])
    assert served.api("/api/judge", {"pairing": EXAMPLE, "face": 1})["verdict"]["right"] == "eliminated"
    path.write_bytes(good)
    wait_until(lambda: served.state("notices")["chart"] is None)


def declare(served, on_roll):
    served.call(lambda app: app.combat.declare(attack(load_chart(), "heike", "yoshitsune"), "games", on_roll))


def test_a_views_entry_is_stored_with_its_roll(served, pico):
    logbook = served.server.app_thread.app.logbook
    declare(served, lambda roll, verdict: logbook.append("fight", {"left": verdict["left"]}, roll=roll.id))
    pico.press(4)
    pico.press(4)
    first, second = rolls(served, 2)
    [entry] = served.call(lambda app: app.logbook.entries("fight"))
    assert (entry.roll, entry.body) == (first["id"], {"left": "eliminated"})
    assert (first["view"], second["verdict"]) == ("games", None)
    assert "game" in served.api(f"/api/rolls/{first['id']}/pairing", {"pairing": {}}, 400)["error"]


def test_a_view_that_fails_costs_no_roll_and_leaves_no_half_entry(served, pico):
    def fail(roll, verdict):
        served.server.app_thread.app.logbook.append("fight", {}, roll=roll.id)
        raise EjdError("the game is over")

    declare(served, fail)
    pico.press(4)
    assert rolls(served, 1)[0]["verdict"] is None
    assert served.call(lambda app: app.logbook.entries("fight")) == []
    assert "the game is over" in served.state("notices")["texts"][0]


def test_a_logbook_that_cannot_be_written_stops_the_page_with_its_cause(served, pico):
    served.call(lambda app: app.logbook.query("PRAGMA query_only = ON"))
    pico.press(2)
    assert isinstance(wait_until(lambda: served.failure), LogbookError)


def test_rolls_that_the_device_no_longer_has_are_shown_as_a_hole(served, pico):
    pico.press(1)
    rolls(served, 1)
    pico.plugged = False
    wait_until(lambda: served.state("device")["state"] == "missing")
    pico.press(2)
    pico.press(3)
    pico.device.rolls.flash.first = 3
    pico.plugged = True
    assert "Roll 2 " in wait_until(lambda: served.state("notices")["texts"])[0]


def test_a_pico_that_cannot_be_opened_is_reported_beside_the_virtual_device(serve, pico):
    def refuse():
        raise NoPermissionError("You may not open it.")

    pico.connect = refuse
    served = serve(pico, virtual=True)
    wait_until(lambda: served.state("device")["problem"] == "You may not open it.")
    assert served.state("device")["kind"] == "virtual"


def test_the_chosen_chart_is_remembered_unless_the_command_names_one(serve):
    serve().api("/api/chart/choose", {"chart": "practice"})
    assert serve().state("chart")["name"] == "practice"
    assert serve(chart="dan-no-ura").state("chart")["name"] == "dan-no-ura"


def test_a_chart_given_as_a_file_is_edited_in_place(serve, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('[units.a]\nside = "left"')
    served = serve(chart=str(path))
    served.api("/api/chart/choose", {"chart": "practice"})
    served.api("/api/chart/choose", {"chart": served.api("/api/charts")[-1]["id"]})
    served.api("/api/chart/enter", {"chart": str(path), "place": ["units", "a", "white"], "value": 4})
    assert load_chart(str(path)).unit("a").white == 4


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/api/pairing", b"[1]", "not a JSON object"),
        ("/api/pairing", b"[" * 50_000, "not a JSON object"),
        ("/api/pairing", b'{"table": "\\ud800"}', "not a JSON object"),
        ("/api/pairing", {"left": "heike"}, "must look like"),
        ("/api/pairing", {"left": {"unit": "yoshitsune"}}, "on the right"),
        ("/api/pairing", {"right": {"unit": "genji"}}, "is unknown"),
        ("/api/pairing", {"arrows": ["up"]}, "side that shoots"),
        ("/api/judge", {"pairing": EXAMPLE, "face": True}, 'needs "face"'),
        ("/api/rolls/99/pairing", {"pairing": {}}, "not in the logbook"),
        (f"/api/rolls/{'9' * 30}/pairing", {"pairing": {}}, 'needs "roll"'),
        ("/api/push", {"side": "left", "down": True}, "Press its PUSH button"),
        ("/api/device/virtual", {}, "A real device is connected"),
        ("/api/chart/choose", {"chart": "../elsewhere.toml"}, "no chart called"),
        ("/api/chart/enter", {"chart": "gone", "place": ["title"], "value": "A"}, "no longer there"),
        ("/api/charts/start", {"title": "Empty", "holds": []}, "Tick what"),
        ("/api/charts/import?name=big.toml", b"#" * 1_000_001, "limit of 1 MB"),
        ("/api/chart/card.pdf?paper=a0", None, "a4, letter"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_its_cause_and_changes_nothing(served, path, body, cause):
    before = served.state("table")
    assert cause in served.api(path, body, 400)["error"]
    assert served.state("table") == before
    assert not list(own_folder().glob("*.toml"))


def test_a_page_that_stops_reading_is_cut_off_and_the_next_gets_the_state():
    async def scenario():
        events = Events()
        stalled = events.stream()
        await anext(stalled)
        for number in range(3000):
            events.publish("count", number, keep=True)
            await asyncio.sleep(0)
        return len([message async for message in stalled]), await anext(events.stream())

    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one
        backlog, state = thread.submit(asyncio.run, scenario()).result()
    assert backlog < 1100
    assert json.loads(state.split(b"data: ")[1]) == {"topic": "count", "data": 2999}


@pytest.mark.micropython
def test_a_serial_device_is_followed_through_a_power_cut(serve, tmp_path):
    with UnixPico(tmp_path) as pico:
        served = serve(SerialConnector(pico.port), virtual=True)
        faces = []
        for _ in range(2):
            pico.switch_on()
            wait_until(lambda: served.state("device").get("oscillator"))
            faces.append(pico.roll())
            assert [roll["face"] for roll in rolls(served, len(faces))] == faces
            pico.switch_off()
            wait_until(lambda: served.state("device")["state"] == "missing")
