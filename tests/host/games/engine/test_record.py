"""What every game has: undo, rulings, notes, and the report."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ejd.core.errors import EjdError
from ejd.core.messages import as_typed
from ejd.games.engine.record import advance
from ejd.games.engine.report import log_lines, overview, report
from tests.support.playing import battle, campaign


def told(playing, language="en"):
    return report(playing.record, as_typed("Game 1"), language)


def test_folding_an_event_leaves_the_earlier_record_as_it_was():
    playing = battle()
    before, state = playing.record, playing.state
    playing.fight("heike", "genji", 1)
    assert before.game.describe() == state != playing.state


def test_undo_stops_at_the_beginning():
    playing = campaign()
    playing.do("undo")
    assert (playing.state["turn"], playing.state["first"]) == (0, "ohama")
    with pytest.raises(EjdError, match="nothing left to undo"):
        playing.do("undo")


def test_a_finished_game_takes_no_more_play_until_it_is_undone():
    playing = campaign()
    playing.do("leader", side="ohama")
    with pytest.raises(EjdError, match="is over"):
        playing.do("action", side="ohama", action="march")
    playing.do("undo")
    assert playing.result is None


def test_an_ending_that_was_set_aside_counts_again_if_it_lapses_and_returns():
    playing = campaign()
    for city in ("wakyo", "ootsu"):
        playing.do("city", city=city, holder="ohama")
    assert playing.do("play-on").marks == ("overruled",)
    playing.do("action", side="ohama", action="march")
    assert playing.result is None
    for holder in ("ohtomo", "ohama"):
        playing.do("city", city="wakyo", holder=holder)
    assert playing.result.winner == "ohama"


@pytest.mark.parametrize(("winner", "headline"), [("ohtomo", "Victory for Ohtomo"), (None, "A draw")])
def test_players_may_rule_on_the_result(winner, headline):
    playing = campaign()
    playing.do("leader", side="ohtomo")
    playing.do("result", winner=winner)
    assert f"{headline}: Agreed by the players [players' ruling]" in told(playing)


def test_the_report_tells_the_game_with_its_assumptions_rulings_and_undone_rolls():
    playing = battle(phase="move", points={"yoshitsune": 5})
    playing.do("player", side="heike", name="Aki")
    playing.do("phase", turn=1, side="heike", phase="arrows")
    playing.fight("heike", "genji", 1)
    playing.do("note", text="A slip")
    playing.do("undo")
    playing.do("phase", turn=1, side="heike", phase="melee")
    playing.fight("heike", "yoshitsune", 6)
    playing.do("undo")
    playing.fight("heike", "yoshitsune", 1)
    playing.do("count", unit="antoku", damaged=0, eliminated=1)
    assert told(playing).split("\nCurrent position")[0].splitlines()[2:] == [
        "Game 1",
        "Aki plays the Heike",
        "Victory for the Genji: Emperor Antoku is lost",
        "",
        "Set-up",
        "  - Antoku fights with the row of Heike leader A",
        "  - Points for Yoshitsune: 5",
        "",
        "Turn 1, tide with the Heike",
        "  - Ordinary Heike shoots at Ordinary Genji: Ordinary Genji damaged (lamp 1) *",
        "  - Ordinary Heike attacks Yoshitsune: Ordinary Heike eliminated (lamp 6) [undone]",
        "  - Ordinary Heike attacks Yoshitsune: Yoshitsune eliminated (lamp 1)",
        "  - Emperor Antoku: eliminated [players' ruling]",
    ]
    assert told(playing).count("assumed") == 1
    assert "  - Ordinary Genji: 14 healthy, 1 damaged\n" in told(playing)
    assert "  - 平家の兵が義経を攻撃：義経を除去（ランプ 1）\n" in told(playing, "ja")


def test_what_players_type_stays_one_line_of_text():
    playing = campaign()
    playing.do("note", text="{side} \x1b[2J\nTurn 9 {0.__class__}")
    assert "  - Note: {side} [2J Turn 9 {0.__class__}\n" in told(playing)


def test_only_the_fields_that_a_game_reads_are_stored():
    _, stored = advance(campaign().record, {"type": "leader", "side": "ohama", "junk": [1]})
    assert stored == {"type": "leader", "side": "ohama"}


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ([], "is an object"),
        ({}, '"type" must be'),
        ({"type": "charge"}, '"type" must be one of'),
        ({"type": "turn", "turn": True}, "whole number from 0 to 10"),
        ({"type": "turn", "turn": 11}, "whole number from 0 to 10"),
        ({"type": "combat", "attacker": "ohama", "ohama": [], "ohtomo": [1]}, "not empty"),
        ({"type": "combat", "attacker": "ohama", "ohama": [-1], "ohtomo": [1]}, "from 0 to 99"),
        ({"type": "note", "text": "x" * 501}, "at most 500"),
        ({"type": "note", "text": " "}, "empty"),
        ({"type": "play-on"}, "not over"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(event, cause):
    with pytest.raises(EjdError, match=cause):
        advance(campaign().record, event)


SOUND_EVENTS = [
    {"type": "settings", "antoku": "heike", "points": {"genji": 1}, "marks": True, "tie": "attacker"},
    {
        "type": "settings",
        "first": "ohtomo",
        "rows": [{"key": "heike", "side": "heike", "en": "a", "ja": "b"}],
    },
    {"type": "phase", "turn": 0, "side": "genji", "phase": "move"},
    {"type": "phase", "turn": 6},
    {"type": "mark", "unit": "heike", "damaged": False, "deed": "moved"},
    {"type": "count", "unit": "antoku", "damaged": 0, "eliminated": 1},
    {"type": "through", "count": 1},
    {"type": "turn", "turn": 10},
    {"type": "action", "side": "ohama", "action": "card", "extra": True},
    {"type": "city", "city": "wakyo", "holder": None},
    {"type": "combat", "attacker": "ohama", "ohama": [1], "ohtomo": [0], "loser": None, "losses": 1},
    {"type": "result", "winner": None},
    *({"type": kind} for kind in ("undo", "allow", "play-on")),
]
ODD_VALUES = st.sampled_from([None, True, 0, 1, -1, 1.5, 10**30, "", "heike", "ohama", [], [{}], [[]], {}])


@st.composite
def events(draw):
    event = draw(st.sampled_from(SOUND_EVENTS))
    return event | draw(st.dictionaries(st.sampled_from(list(event)), ODD_VALUES, max_size=1))


@pytest.mark.parametrize("start", [battle, campaign])
def test_any_events_are_taken_or_refused_and_what_is_stored_replays(start):
    first = start().record

    @settings(max_examples=100)
    @given(st.lists(events(), min_size=5, max_size=15))
    def check(sent):
        record = replayed = first
        for event in sent:
            with suppress(EjdError):
                record, stored = advance(record, event)
                replayed, _ = advance(replayed, json.loads(json.dumps(stored)))
        assert replayed == record
        assert json.dumps([overview(record), log_lines(record), record.game.describe()])
        assert report(record, as_typed(""), "ja")

    check()
