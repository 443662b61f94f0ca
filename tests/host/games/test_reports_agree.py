"""A result and a report say what the position is, also after a correction or in the middle of a battle."""

import pytest

from ejd.core.messages import as_typed
from ejd.games.engine.report import report
from tests.support.ohama import Refereeing, small
from tests.support.playing import battle

OHAMA, FUKEI, OHTOMO, CHISON = range(4)


def drawn_battle():
    playing = battle(points={"heike": 3, "yoshitsune": 3})
    playing.do("count", unit="heike", damaged=0, eliminated=1)
    playing.do("count", unit="yoshitsune", damaged=0, eliminated=1)
    playing.do("phase", turn=6)
    playing.do("result", winner=None)
    return playing


def test_an_agreed_result_gives_the_corrected_score():
    playing = drawn_battle()
    old_score = playing.result.why.en
    playing.do("settings", points={"yoshitsune": 5})
    [ending] = playing.record.game.endings()
    assert playing.result.headline.en == "A draw"
    assert (
        playing.result.why.en
        == f"Agreed by the players before a correction. By the rules now: {ending.why.en}"
    )
    assert old_score not in report(playing.record, as_typed("Game 1"), "en")


def test_an_agreed_result_follows_a_score_that_is_unknown_and_then_level_again():
    playing = drawn_battle()
    playing.do("settings", points={"yoshitsune": None})
    assert playing.result.why.en == "Agreed by the players"
    playing.do("settings", points={"heike": 4, "yoshitsune": 4})
    assert playing.result.why == playing.record.game.endings()[0].why


def last_position(we):
    return [line.words.en for line in we.war.summary()]


def test_a_win_at_ootsu_still_lists_the_army_that_has_to_retreat():
    we = Refereeing(small(retreat="any")).put("wakyo", "ohama", 0).put("ootsu", "ohtomo", 1)
    we.put("seta", "ohama", 3, leaders=[FUKEI]).plot().march("seta", "ootsu")
    assert we.result.winner == "ohama"
    assert "Ohtomo at Ootsu: Ohtomo, Chison, 1 unit, strength 3 (1+1+1), yet to retreat" in last_position(we)


def test_a_game_that_is_ended_during_a_tie_still_lists_the_attackers():
    we = Refereeing(small(tie="players")).put("wakyo", "ohtomo", 1).plot().march("yoshino", "wakyo")
    we.do("result", winner=None)
    assert "Ohama at Wakyo: Fukei, strength 1, attacking in an undecided battle" in last_position(we)


@pytest.mark.parametrize(
    ("box", "strength", "setting"),
    [("seta", 6, {"leaders": "fall"}), ("kuwana", 1, {"trapped": "eliminated"})],
)
@pytest.mark.parametrize("settled", [False, True])
def test_a_win_by_a_princes_loss_is_marked_while_its_rule_is_assumed(box, strength, setting, settled):
    we = Refereeing(small()).put("fuwa", "ohama", strength, leaders=[OHAMA, FUKEI])
    if settled:
        we.do("settings", **setting)
    we.put(box, "ohtomo", 1, leaders=[OHTOMO]).plot().march("fuwa", box)
    assert (we.result.winner, we.result.marks) == ("ohama", () if settled else ("assumed",))


def test_a_win_by_a_prince_that_the_players_removed_is_marked_as_their_ruling():
    we = Refereeing().do("ruling", do="remove", box="ootsu", pieces=[OHTOMO])
    assert we.result.marks == ("overruled",)
