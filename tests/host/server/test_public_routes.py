import csv
import http.client
import io
import json
import shutil
from contextlib import closing, contextmanager
from dataclasses import replace

from playwright.sync_api import expect

import ejd
from ejd.server.listening import listen
from tests.support import command
from tests.support.browser import connected
from tests.support.tools import PATIENCE_S, ROOT

FIGHT = ("heike", "yoshitsune", "--damaged", "right", "--arrows", "left")


@contextmanager
def stream(page, headers):
    with closing(http.client.HTTPConnection("127.0.0.1", page.port, timeout=PATIENCE_S)) as connection:
        connection.request("GET", "/api/v1/rolls/stream", headers=headers)
        lines = connection.getresponse()
        yield (json.loads(line[6:]) for line in lines if line.startswith(b"data: "))


def test_the_list_has_the_exports_keys_and_an_id(serve):
    page = serve()
    assert page.api("/api/v1/rolls") == []
    command.ejd("roll", "--virtual", "--count", 600, *FIGHT)
    expected = [roll | {"id": number} for number, roll in enumerate(command.exported(), 1)]
    assert page.api("/api/v1/rolls") == expected
    assert page.api("/api/v1/rolls?since=598") == expected[598:]
    assert "not a roll's id" in page.api("/api/v1/rolls?since=x", status=400)["error"]
    assert page.request("GET", "/api/v1/rolls", headers={"Origin": "http://other.example"}).status == 403


def test_the_stream_gives_new_rolls_and_resumes_with_no_gap_or_repeat(serve):
    page = connected(serve())
    with ejd.connect() as device:
        device.roll(animate=False)
        with stream(page, {}) as rolls:
            second = device.roll(animate=False)
            assert next(rolls) == second.as_dict() | {"id": 2}
        device.roll(animate=False)
        with stream(page, {"Last-Event-ID": "2"}) as rolls:
            device.roll(animate=False)
            assert [next(rolls)["id"], next(rolls)["id"]] == [3, 4]


def test_the_csv_ends_with_the_units_and_who_was_damaged_and_shot():
    command.ejd("roll", "--virtual", *FIGHT)
    command.ejd("roll", "--virtual")
    header, judged, plain = csv.reader(io.StringIO(command.ejd("export").stdout))
    assert header[-6:] == ["game", "turn", "left_unit", "right_unit", "damaged", "arrows"]
    assert judged[-6:] == ["", "", "Ordinary Heike", "Yoshitsune", "right", "left"]
    assert (len(judged), len(plain), plain[-6:]) == (len(header), len(header), [""] * 6)


def test_the_overlay_shows_the_lamp_and_the_last_verdict_on_nothing(serve, open_page):
    served = connected(serve())
    page = open_page(served)
    page.goto(f"{served.url}overlay")
    [roll] = command.json_lines(command.ejd("roll", "heike", "yoshitsune", "--json").stdout)
    verdict = ejd.load_chart().attack("heike", "yoshitsune").verdict(roll["face"])
    expect(page.locator(".lit")).to_have_text(str(roll["face"]))
    expect(page.locator(".outcome")).to_have_text(verdict.text)
    assert page.evaluate("getComputedStyle(document.documentElement).backgroundColor") == "rgba(0, 0, 0, 0)"


def test_with_a_token_the_public_routes_need_it_and_no_other_takes_it_in_the_address(serve):
    served = serve(listening=replace(listen("127.0.0.1:0"), token="secret"))
    for path in ("/api/v1/rolls", "/api/v1/rolls/stream?token=wrong", "/overlay", "/overlay/events"):
        assert served.request("GET", path).status == 403
    assert served.request("GET", "/api/links?token=secret").status == 403
    assert served.api("/api/v1/rolls?token=secret") == []
    entered = served.request("GET", "/overlay?token=secret&language=ja")
    assert entered.getheader("Location") == "/overlay?language=ja"


def test_rolls_of_games_have_their_game_and_turn_as_in_the_export(serve, ejd_home):
    ejd_home.mkdir()
    shutil.copy(ROOT / "tests" / "fixtures" / "release-0.1" / "logbook.sqlite", ejd_home)
    exported = command.exported()
    assert any("turn" in roll for roll in exported)
    listed = serve().api("/api/v1/rolls")
    assert all(roll.pop("id") for roll in listed)
    assert sorted(listed, key=json.dumps) == sorted(exported, key=json.dumps)
    with ejd.open_logbook() as logbook:
        assert [roll.as_dict() for roll in logbook.rolls()] == exported
