"""Rules versions, remembered answers, and the list of games."""

from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ejd.core.errors import EjdError
from ejd.games.engine import storage
from ejd.games.engine.record import Record, advance, begin
from ejd.games.engine.storage import UnreadableGameError, outlines, start_game, stored_game
from ejd.games.registry import GAMES, game_called
from ejd.logbook import Logbook

CAMPAIGN, PLAIN = game_called("ohama"), game_called("plain")


@pytest.fixture
def logbook():
    with Logbook() as opened:
        yield opened


@dataclass(frozen=True)
class Stricter(PLAIN):
    rules_version, earlier_rules = 2, {1: PLAIN}

    def after(self, event):
        if "total" in event:
            event.number("total", 0, 10)
        return super().after(event)


def test_a_game_replays_under_its_own_rules_after_they_are_tightened(logbook, monkeypatch):
    eleven = {"type": "points", "side": "left", "total": 11}
    start_game(logbook, PLAIN).add(eleven)
    monkeypatch.setattr(storage, "game_called", lambda _: Stricter)
    assert stored_game(logbook, 1).read().game.points == (11, 0)
    with pytest.raises(EjdError, match="from 0 to 10"):
        start_game(logbook, Stricter).add(eleven)
    monkeypatch.setattr(storage, "game_called", lambda _: PLAIN)
    with pytest.raises(UnreadableGameError, match="version 2 of the rules"):
        stored_game(logbook, 2).read()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_version_of_every_games_rules_is_still_there(game):
    versions = range(1, game.rules_version + 1)
    assert [game.under(version).rules_version for version in versions] == list(versions)


def test_an_answer_given_in_a_resumed_game_is_remembered_with_the_newer_ones(logbook):
    first = start_game(logbook, CAMPAIGN)
    first.add({"type": "settings", "first": "ohama"})
    start_game(logbook, CAMPAIGN).add({"type": "settings", "first": "ohtomo"})
    first.add({"type": "settings", "tie": "attacker"})
    state = start_game(logbook, CAMPAIGN).read().game.describe()
    assert (state["first"], state["rules"]["tie"]) == ("ohtomo", "attacker")


@pytest.mark.parametrize(
    ("game", "key", "answers", "told"),
    [
        ("ohama", "first", ("ohtomo", "ohama"), "first"),
        ("dan-no-ura", "antoku", ("heike-b", "heike"), "Antoku fights"),
    ],
)
def test_a_report_tells_only_the_last_answer_to_a_set_up_question(app, game, key, answers, told):
    app.ask("/api/games", {"game": game})
    for answer in answers:
        app.ask("/api/games/1/events", {"event": {"type": "settings", key: answer}})
    assert app.ask("/api/games/1/report").count(told) == 1


def test_the_list_replays_a_long_game_once_and_again_when_it_has_moved_on(logbook, monkeypatch):
    kept = start_game(logbook, PLAIN)
    with logbook.transaction():
        for turn in range(1, 51):
            kept.add({"type": "go", "turn": turn, "side": "left"})
    assert outlines(logbook)[0]["stage"][0] == "Turn 50, Left"
    with monkeypatch.context() as patch:
        patch.setattr(storage, "advance", None)
        assert outlines(logbook)[0]["stage"][0] == "Turn 50, Left"
    kept.add({"type": "undo"})
    assert outlines(logbook)[0]["stage"][0] == "Turn 49, Left"


@given(st.lists(st.booleans(), max_size=40))
def test_the_chain_of_steps_agrees_with_a_plain_list(undos):
    record, listed = begin(PLAIN, {}), []
    for number, undo in enumerate(undos):
        standing = [item for item in listed if not item[1]]
        if undo and standing:
            record, _ = advance(record, {"type": "undo"})
            standing[-1][1] = True
        else:
            record, _ = advance(record, {"type": "note", "text": str(number)})
            listed.append([str(number), False])
    rebuilt = Record(record.opening, tuple(record.steps), record.revision)
    for each in (record, rebuilt):
        assert [[step.event["text"], step.undone] for step in each.chain] == listed
        assert [each.steps[index] for index in range(len(listed))] == list(each.steps)
        assert (each.last, each.standing_count) == ((each.standing or [None])[-1], len(each.standing))
