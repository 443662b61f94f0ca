"""The plain keeper, for a title that is not refereed."""

import pytest

FIGHT = {"left": {"unit": "general"}, "right": {"unit": "sailors"}}


@pytest.fixture
def keeper(app):
    app.ask("/api/games", {"game": "plain"})
    app.ask("/api/keeper/watch?screen=a", {"watching": True})
    return app


def step(app, status=200, **event):
    return app.ask("/api/games/1/events", {"event": event}, status)


def report(app):
    return app.ask("/api/games/1/report").splitlines()


def test_turns_points_notes_and_every_roll_end_in_the_report(keeper):
    keeper.ask("/api/pairing", FIGHT)
    keeper.enter(1)
    for total in (1, 2, 1):
        step(keeper, type="points", side="left", total=total)
    step(keeper, type="go", **keeper.latest["game"]["state"]["next"])
    keeper.enter(4)
    step(keeper, type="go", **keeper.latest["game"]["state"]["next"])
    step(keeper, type="note", text="Rain")
    step(keeper, type="result", winner="left")
    keeper.enter(6)
    keeper.restart()
    assert [line for line in report(keeper) if line and "begun" not in line and "==" not in line] == [
        "Practice",
        "Victory for Cranes: Agreed by the players [players' ruling]",
        "Turn 1, Cranes",
        "  - General against Sailors: Sailors eliminated (lamp 1) [entered by hand]",
        "  - Cranes: 1 point",
        "Turn 1, Turtles",
        "  - A roll (lamp 4) [entered by hand]",
        "Turn 2, Cranes",
        "  - Note: Rain",
        "  - Victory for Cranes [players' ruling]",
        "Current position",
        "  - Cranes: 1 point",
        "  - Turtles: 0 points",
    ]


def test_the_record_follows_a_correction_and_a_roll_taken_back(keeper):
    keeper.ask(f"/api/rolls/{keeper.enter(1)['id']}/pairing", {"pairing": FIGHT})
    keeper.ask(f"/api/rolls/{keeper.enter(2)['id']}/take-back", {})
    assert [line["words"][0] for line in keeper.latest["game"]["story"]] == [
        "General against Sailors: Sailors eliminated",
        "The 2 entered by hand is undone",
    ]


def test_a_press_is_kept_only_while_a_screen_shows_the_game(keeper):
    keeper.press()
    face = keeper.land()["face"]
    keeper.ask("/api/keeper/watch?screen=a", {"watching": False})
    keeper.enter(2)
    assert [line["face"] for line in keeper.latest["game"]["story"]] == [face]


def test_a_game_keeps_its_names_once_play_has_begun(keeper):
    step(keeper, type="settings", first="right", title_name="Midway")
    keeper.ask("/api/chart/choose", {"chart": "dan-no-ura"})
    step(keeper, type="settings", left_name="Nagumo")
    game = keeper.latest["game"]
    assert (game["title"], game["sides"]["left"][1], game["sides"]["right"][0]) == (
        ["Midway"] * 2,
        "Nagumo",
        "Turtles",
    )
    assert (game["state"]["side"], game["state"]["next"]) == ("right", {"turn": 1, "side": "left"})
