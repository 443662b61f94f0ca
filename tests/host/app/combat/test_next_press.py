"""A press answers what was declared when it was pressed, and nothing that was asked is dropped unsaid."""

from contextlib import closing
from pathlib import Path

import pytest

from ejd.charts.editing import change_chart
from ejd.charts.store import own_folder
from tests.support.playing import declared
from tests.support.stepped import Stepped

FIGHT = {"left": {"unit": "general"}, "right": {"unit": "sailors"}}
CONTEST = Path(__file__).parents[3] / "fixtures" / "release-0.2" / "contest.toml"
MELEE = {"declared": declared("heike", "yoshitsune")}


def units(verdict):
    return [unit["key"] for unit in verdict["units"].values()]


def test_a_bar_tapped_while_the_light_runs_is_for_the_next_press(app):
    app.ask("/api/pairing", FIGHT)
    app.press()
    app.ask("/api/pairing", {"right": {"unit": "admiral"}})
    assert units(app.land()["verdict"]) == ["general", "sailors"]
    assert not app.latest["table"]["fresh"]
    app.press()
    assert units(app.land()["verdict"]) == ["general", "admiral"]


def test_arrows_stay_arrows_for_the_same_archer_and_the_next(app):
    app.ask("/api/pairing", FIGHT | {"arrows": "left"})
    app.press()
    verdicts = [app.land()["verdict"], app.enter(2)["verdict"]]
    app.ask("/api/pairing", {"left": {"unit": "riders"}})
    verdicts.append(app.enter(2)["verdict"])
    assert [(units(verdict)[0], verdict["arrows"]) for verdict in verdicts] == [
        ("general", "left"),
        ("general", "left"),
        ("riders", "left"),
    ]


def test_the_example_clears_after_one_press_and_does_not_return():
    with closing(Stepped()) as app:
        assert app.enter(1)["verdict"]
        assert not any(app.latest["table"]["pairing"].values())
        app.restart()
        assert app.enter(1)["verdict"] is None


def test_a_finished_contest_clears_its_strengths_and_an_unfinished_one_keeps_them():
    with closing(Stepped(chart=str(CONTEST))) as app:
        app.ask("/api/pairing", {"contest": "battle", "left_strengths": [2, 2]})
        assert app.enter(1)["verdict"] is None
        app.ask("/api/pairing", {"right_strengths": [3]})
        assert app.enter(1)["verdict"]["strengths"] == {"left": 4, "right": 3}
        app.restart()
        pairing = app.latest["table"]["pairing"]
        assert (pairing["contest"], pairing["left_strengths"], pairing["right_strengths"]) == (
            "battle",
            [],
            [],
        )
        assert app.enter(1)["verdict"] is None


def test_a_fight_kept_for_a_repeat_does_not_hold_up_the_computer_or_cause_a_message(app):
    app.ask("/api/pairing", FIGHT)
    assert app.app.combat.due
    app.enter(1)
    assert app.app.combat.due is None
    app.ask("/api/games", {"game": "plain"})
    assert app.told == []


def test_a_fight_left_waiting_by_release_0_2_opens(app):
    bars = {"left": {"unit": "general", "damaged": True}, "right": {"unit": "sailors", "damaged": False}}
    stored = {"chart": "practice", "pairing": bars | {"arrows": "right", "table": None}}
    app.logbook.append("kept-waiting", {"value": stored})
    app.restart()
    assert [app.enter(face)["pairing"] for face in (1, 2)] == [stored["pairing"]] * 2


def test_a_press_for_nothing_does_not_answer_what_is_tapped_as_it_runs(app):
    app.press()
    app.ask("/api/pairing", FIGHT)
    assert app.land()["verdict"] is None
    assert app.latest["table"]["waiting"]


def test_half_a_pairing_is_named_with_its_roll_and_stays(app):
    app.ask("/api/pairing", {"left": {"unit": "general"}})
    app.press()
    assert app.land()["verdict"] is None
    assert app.latest["table"]["half"] == app.latest["table"]["pairing"]
    assert app.latest["table"]["half"]["left"]["unit"] == "general"


def test_taps_outlast_presses_and_restarts_until_they_are_cleared(app):
    app.ask("/api/pairing", FIGHT)
    app.restart()
    assert units(app.enter(1)["verdict"]) == ["general", "sailors"]
    app.restart()
    assert units(app.enter(1)["verdict"]) == ["general", "sailors"]
    app.ask("/api/pairing", {"left": None, "right": None})
    app.restart()
    assert app.latest["table"]["waiting"] is None


def test_a_roll_taken_back_leaves_its_question_waiting_again(app):
    app.ask("/api/pairing", FIGHT)
    roll = app.enter(4, side="right")
    assert (roll["kind"], roll["side"]) == ("hand", "right")
    app.ask(f"/api/rolls/{roll['id']}/take-back", {})
    assert app.latest["table"]["last"] is None
    assert units(app.enter(5)["verdict"]) == ["general", "sailors"]


@pytest.mark.parametrize("face", [0, 7, "x", 2.0, True])
def test_only_a_face_can_be_entered(app, face):
    app.ask("/api/rolls", {"face": face}, 400)
    assert app.latest["table"]["last"] is None


@pytest.mark.parametrize("name", ["dan-no-ura", "river"])
def test_a_typo_in_the_last_chart_used_is_reported_and_the_chart_returns_once_mended(name):
    own_folder().mkdir(parents=True)
    path, good = own_folder() / f"{name}.toml", 'title = "Mine"\n[units.a]\nside = "left"\n'
    path.write_text(good)
    app = Stepped()
    app.ask("/api/chart/choose", {"chart": name})
    path.write_text(good + "oops")
    app.restart()
    assert app.latest["chart"]["origin"] == "built-in"
    assert "line 4" in app.latest["notices"]["chart"]
    path.write_text(good)
    app.until(lambda: app.latest["chart"]["title"] == "Mine")
    assert app.latest["notices"]["chart"] is None
    app.close()


@pytest.fixture
def battle():
    """A melee is waiting for its press."""
    app = Stepped()
    app.ask("/api/games", {"game": "dan-no-ura"})
    step(app, type="settings", antoku="heike")
    step(app, type="phase", turn=1, side="heike", phase="melee")
    app.ask("/api/games/1/declare", MELEE)
    yield app
    app.close()


def step(app, query="", status=200, **event):
    return app.ask(f"/api/games/{app.latest['game']['number']}/events{query}", {"event": event}, status)


def test_a_declared_fight_outlasts_a_note_a_name_and_a_restart(battle):
    step(battle, type="note", text="Tea")
    step(battle, type="player", side="heike", name="Aki")
    battle.restart()
    assert battle.latest["game"]["declared"] == MELEE["declared"]
    battle.enter(1)
    line = battle.latest["game"]["story"][-1]
    assert ("Yoshitsune eliminated" in line["words"][0], line["marks"]) == (True, ["by-hand"])
    battle.restart()
    assert battle.latest["game"]["declared"] is None


def test_the_game_holds_still_while_its_light_runs(battle):
    battle.press()
    assert "still running" in step(battle, status=400, type="undo")["error"]
    battle.ask("/api/games/1/declare", {"declared": None}, 400)
    step(battle, type="note", text="Come on")
    roll = battle.land()
    assert battle.latest["game"]["last"]["roll"] == roll["id"]


def test_whatever_cancels_a_fight_tells_the_other_screen(battle):
    step(battle, "?screen=b", type="phase", turn=1, side="genji", phase="move")
    assert battle.told == [("The other screen has changed the game, so the waiting fight is cancelled.", "b")]
    step(battle, type="undo")
    battle.ask("/api/games/1/declare", MELEE)
    change_chart("dan-no-ura", {"units": {"heike": {"white": 3}}})
    battle.until(lambda: battle.latest["game"]["declared"] is None)
    assert "chart has changed" in battle.told[-1][0]


@pytest.mark.parametrize(
    ("path", "body"), [("/api/pairing", {"left": {"unit": "heike"}}), ("/api/games", {"game": "ohama"})]
)
def test_a_screen_is_asked_before_it_cancels_a_fight_from_elsewhere(battle, path, body):
    assert battle.ask(f"{path}?screen=b", body, 400)["can_confirm"]
    assert battle.latest["game"]["declared"]
    battle.ask(f"{path}?screen=b&confirmed=1", body)
    assert battle.latest["game"]["declared"] is None
    assert [but_to for _, but_to in battle.told] == ["b"]


@pytest.mark.parametrize(
    ("path", "body"), [("/api/chart/choose", {"chart": "dan-no-ura"}), ("/api/games", {"game": "plain"})]
)
def test_taps_on_the_panel_go_with_a_word_unless_their_press_has_begun(app, path, body):
    app.ask("/api/pairing", FIGHT)
    app.ask(path, body)
    assert app.told == [
        ("Your fight under Combat was cleared, because the chart or the game has changed.", None)
    ]
    app.ask("/api/chart/choose", {"chart": "practice"})
    app.ask("/api/pairing", FIGHT)
    app.press()
    app.ask(path, body)
    assert units(app.land()["verdict"]) == ["general", "sailors"]
    assert len(app.told) == 1


def test_a_name_just_typed_holds_up_no_move_but_is_not_undone_unseen(battle):
    seen = {"revision": battle.latest["game"]["revision"]}
    step(battle, type="player", side="heike", name="Aki")
    battle.ask("/api/games/1/events", seen | {"event": {"type": "undo"}}, 400)
    onward = seen | {"event": {"type": "phase", "turn": 1, "side": "genji", "phase": "move"}}
    battle.ask("/api/games/1/events", onward)
    battle.ask("/api/games/1/events", onward, 400)


def test_a_restart_shows_the_game_that_was_resumed(battle):
    battle.ask("/api/games?confirmed=1", {"game": "ohama"})
    step(battle, type="note", text="Later")
    battle.ask("/api/games/1/resume", {})
    battle.restart()
    assert battle.latest["game"]["number"] == 1
