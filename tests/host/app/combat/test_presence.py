"""A fight, selected under Combat or declared in a game, is judged only while some page shows it."""

from contextlib import closing

import pytest

from ejd.app.presence import Presence
from tests.support.stepped import Stepped


@pytest.fixture
def app():
    """The example fight is selected, and no page shows it."""
    with closing(Stepped()) as app:
        show(app, "stepped")
        yield app


def show(app, screen, *subjects):
    app.ask(f"/api/presence?screen={screen}", {"shows": subjects})


def test_a_hidden_fight_waits_through_plain_rolls_until_a_page_shows_it(app):
    selected = app.latest["table"]["pairing"]
    app.press()
    pressed = app.land()
    assert (pressed["verdict"], app.enter(3)["verdict"]) == (None, None)
    assert (app.latest["table"]["pairing"], app.latest["table"]["fresh"]) == (selected, True)
    assert app.latest["recent"] == [{"face": 3, "side": "either"}, {"face": pressed["face"], "side": "left"}]

    show(app, "laptop", "combat")
    show(app, "phone")
    app.press()
    assert app.land()["verdict"]


@pytest.mark.parametrize(("before", "after"), [(["combat"], []), ([], ["combat"])])
def test_what_counts_is_what_was_shown_when_the_button_went_down(app, before, after):
    show(app, "phone", *before)
    app.press()
    show(app, "phone", *after)
    assert bool(app.land()["verdict"]) == bool(before)


def declare_a_games_fight(app):
    app.ask("/api/games", {"game": "dan-no-ura-map"})
    for event in (
        {"type": "ship", "ship": "tomomori", "at": "1608"},
        {"type": "phase", "turn": 1, "side": "heike", "phase": "melee"},
    ):
        app.ask("/api/games/1/events", {"event": event})
    app.ask("/api/games/1/declare", {"declared": {"ship": "tomomori", "target": "yoshitsune"}})
    return app.latest["game"]


@pytest.mark.parametrize("subject", ["game", "combat"])
def test_a_games_fight_waits_through_plain_rolls_until_a_page_shows_it(app, subject):
    before = declare_a_games_fight(app)
    app.press()
    assert (app.land()["verdict"], app.enter(3)["verdict"]) == (None, None)
    app.restart()
    show(app, "stepped")
    assert [app.latest["game"][key] for key in ("revision", "declared")] == [2, before["declared"]]

    show(app, "phone", subject)
    app.press()
    assert app.land()["view"] == "games"
    assert [app.latest["game"][key] for key in ("revision", "declared")] == [3, None]


def test_a_press_made_while_the_phone_slept_can_still_be_used_for_the_games_fight(app):
    app.app.presence.connect("phone")
    show(app, "phone", "game")
    declared = declare_a_games_fight(app)["declared"]
    app.app.presence.disconnect("phone")
    app.press()
    roll = app.land()
    assert roll["verdict"] is None

    app.app.presence.connect("phone")
    assert app.latest["game"]["spare"]["id"] == roll["id"]
    app.ask("/api/games/1/use-roll", {"roll": roll["id"], "declared": declared})
    assert app.latest["game"]["last"]["roll"] == roll["id"]


def test_a_page_is_present_until_its_last_stream_closes_whatever_the_order():
    presence = Presence()
    presence.connect("phone")
    presence.show("phone", ["combat"])
    presence.connect("phone")
    presence.disconnect("phone")
    for number in range(1000):
        presence.connect(str(number))
        presence.disconnect(str(number))
    assert presence.is_shown("combat")
    presence.disconnect("phone")
    presence.show("phone", ["combat"])
    assert not presence.is_shown("combat")
    presence.connect("phone")
    assert presence.is_shown("combat")
