"""A step is made once, on what its screen showed, and every tap on a counter counts."""

from contextlib import closing
from pathlib import Path

import pytest

from ejd.charts.editing import OwnCharts
from tests.support.stepped import Stepped

CONTEST = Path(__file__).parents[2] / "fixtures" / "release-0.2" / "contest.toml"
ARROWS = {"type": "phase", "turn": 1, "side": "heike", "phase": "arrows"}
MELEE = ARROWS | {"phase": "melee"}
PLUS = {"type": "points", "side": "left", "by": 1}


@pytest.fixture
def app():
    with closing(Stepped()) as stepped:
        yield stepped


def send(app, query, event, revision=None, status=200):
    shown = app.latest["game"]["revision"] if revision is None else revision
    return app.ask(f"/api/games/1/events?{query}", {"event": event, "revision": shown}, status)


def begin_battle(app, **settings):
    app.ask("/api/games", {"game": "dan-no-ura"})
    send(app, "", {"type": "settings", "antoku": "heike", **settings})
    send(app, "", ARROWS | {"phase": "move"})
    return app.latest["game"]["revision"]


def test_a_resent_step_gets_its_first_answer_and_a_late_one_is_refused(app):
    first = app.ask("/api/rolls?screen=a&step_id=1", {"face": 3})
    app.now += 60
    assert app.ask("/api/rolls?screen=a&step_id=1&resent_after_ms=60000", {"face": 3}) == first
    app.ask("/api/rolls?screen=a&step_id=2", {"face": 3})
    assert "after a newer one" in app.ask("/api/rolls?screen=a&step_id=1", {"face": 3}, 400)["error"]
    assert len(app.latest["table"]["rolls"]) == 2


def test_a_step_is_not_resent_across_a_restart(app):
    app.ask("/api/rolls?screen=a&step_id=1", {"face": 3})
    app.restart()
    refused = app.ask("/api/rolls?screen=a&step_id=1&resent_after_ms=900", {"face": 3}, 400)
    assert "restarted" in refused["error"]
    assert len(app.latest["table"]["rolls"]) == 1


def test_a_seat_is_not_given_the_answer_to_another_screen_with_its_name(app):
    app.ask("/api/games", {"game": "ohama-map", "seats": True})
    for token in app.app.seats.by_token:
        send(app, f"screen=a&step_id=1&seat={token}", {"type": "note", "text": "Tea"}, revision=0)
    assert app.latest["game"]["revision"] == 2


@pytest.mark.parametrize("event", [MELEE, {"type": "undo"}, {"type": "through", "count": 1}])
def test_a_stale_step_is_refused_however_long_after(app, event):
    shown = begin_battle(app)
    send(app, "screen=a", ARROWS)
    app.now += 3600
    assert "moved on" in send(app, "screen=b", event, shown, 400)["error"]
    assert app.latest["game"]["revision"] == shown + 1


def test_a_screen_need_not_have_seen_its_own_steps_and_the_same_one_counts_once(app):
    shown = begin_battle(app)
    for event in (ARROWS, ARROWS, MELEE):
        send(app, "screen=a", event, shown)
    assert app.latest["game"]["revision"] == shown + 2


@pytest.mark.parametrize(("gap_s", "is_asked"), [(0, True), (1.1, True), (5, False)])
def test_two_players_who_both_tap_next_skip_no_phase(app, gap_s, is_asked):
    begin_battle(app)
    send(app, "screen=a", ARROWS)
    app.now += gap_s
    assert send(app, "screen=b", MELEE, status=400 if is_asked else 200).get("can_confirm", False) == is_asked
    assert app.latest["game"]["state"]["phase"] == ("arrows" if is_asked else "melee")


def test_counters_count_every_tap_of_both_screens_until_the_game_moves_on(app):
    app.ask("/api/games", {"game": "plain"})
    for screen in "aabab":
        send(app, f"screen={screen}", PLUS, revision=0)
    send(app, "screen=a", {"type": "go", "turn": 1, "side": "right"}, revision=0)
    send(app, "screen=b", PLUS, revision=0, status=400)
    for _ in range(2):  # before this screen has shown its own change of go
        send(app, "screen=a", PLUS, revision=5)
    assert app.latest["game"]["state"]["points"]["left"] == 7


def test_the_keeper_of_dan_no_ura_counts_every_tap_too(app):
    shown = begin_battle(app)
    for by in (1, 1, 1, -1):
        send(app, "screen=a", {"type": "count", "unit": "genji", "condition": "damaged", "by": by}, shown)
    assert {group["key"]: group["damaged"] for group in app.latest["game"]["state"]["groups"]}["genji"] == 2


def test_pieces_add_up_across_screens_and_one_counted_while_the_light_runs_is_for_the_next_fight(app):
    def count(screen, side, strength, status=200, **more):
        piece = {"contest": "battle", "side": side, "strength": strength, **more}
        app.ask(f"/api/pairing/count?screen={screen}", piece, status)

    OwnCharts().receive("totals.toml", CONTEST.read_bytes())
    app.ask("/api/chart/choose", {"chart": "totals"})
    for piece in (("a", "left", 2), ("b", "left", 2), ("a", "left", 3), ("b", "right", 5)):
        count(*piece)
    count("a", "left", 3, remove=True)
    count("b", "left", 3, 400, remove=True)
    app.press()
    count("a", "left", 6)
    assert app.land()["verdict"]["strengths"] == {"left": 4, "right": 5}
    pairing = app.latest["table"]["pairing"]
    assert (pairing["left_strengths"], pairing["right_strengths"]) == ([6], [])


def test_a_count_that_was_undone_unseen_makes_a_step_stale(app):
    app.ask("/api/games", {"game": "plain"})
    for event in (PLUS, PLUS, {"type": "undo"}, PLUS):
        send(app, "screen=a", event)
    send(app, "screen=b", PLUS, revision=2, status=400)
    send(app, "screen=b", PLUS, revision=3)


def test_leaving_a_move_phase_with_no_ship_marked_asks_first(app):
    begin_battle(app, marks=True)
    assert "No ship has moved" in send(app, "screen=a", ARROWS, status=400)["error"]
    send(app, "screen=a", {"type": "mark", "unit": "heike", "deed": "moved"})
    send(app, "screen=a", ARROWS)


def test_leaving_a_move_phase_on_the_map_with_no_ship_moved_asks_first(app):
    app.ask("/api/games", {"game": "dan-no-ura-map"})
    send(app, "screen=a", app.latest["game"]["state"]["next"])
    onward = app.latest["game"]["state"]["next"]
    assert send(app, "screen=a", onward, status=400)["can_confirm"]
    ship = next(ship for ship in app.latest["game"]["state"]["ships"] if ship.get("reach"))
    send(app, "screen=a", {"type": "move", "ship": ship["key"], "to": next(iter(ship["reach"]))})
    send(app, "screen=a", onward)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/rolls", {"face": 2, "revision": 0}),
        ("/api/games", {"game": "plain", "revision": 0}),
        ("/api/charts/start", {"title": "Mine", "holds": ["totals"], "revision": "dan-no-ura"}),
    ],
)
def test_what_two_screens_begin_on_the_same_revision_is_done_once(app, path, body):
    app.ask(f"{path}?screen=a", body)
    assert "had just" in app.ask(f"{path}?screen=b", body, 400)["error"]


def test_an_edit_of_a_chart_that_has_changed_since_is_refused(app):
    shown = {"chart": "dan-no-ura", "revision": app.latest["chart"]["revision"]}
    move = shown | {"group": "units", "key": "heike", "step": 1}
    app.ask("/api/chart/move?screen=a", move)
    assert "had just been changed" in app.ask("/api/chart/move?screen=b", move, 400)["error"]
