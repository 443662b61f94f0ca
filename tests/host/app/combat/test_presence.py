"""A fight that is selected under Combat is judged only while some page shows it."""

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
