"""Each sentence of Ohama's rules, and each setting, on a small map."""

from random import Random

import pytest

from ejd.core.errors import EjdError
from ejd.games.engine.record import begin
from ejd.games.ohama.map.referee import OhamaMap
from tests.support.ohama import IDLE, PRACTICE, Refereeing, small

OHAMA, FUKEI, OHTOMO, CHISON = range(4)


def battle(attack, defence, box="seta", **rules):
    """Fukei, with units, marches from Fuwa on Chison, with units. Each leader is worth 1."""
    we = Refereeing(small(**rules)).put("fuwa", "ohama", *attack, leaders=[FUKEI])
    return we.put(box, "ohtomo", *defence, leaders=[CHISON]).plot().march("fuwa", box)


def with_wakyo(card=None, **rules):
    return Refereeing(small(card, **rules)).put("wakyo", "ohama", leaders=[FUKEI])


def test_both_start_with_leaders_only_ohtomo_in_the_cities_and_ohama_at_kuwana():
    we = Refereeing(PRACTICE)
    assert all(piece.rank != "unit" for _, piece in we.war.board.pieces())
    assert (we.war.board.holders["wakyo"], we.war.board.holders["ootsu"]) == ("ohtomo", "ohtomo")
    assert "Ohama" in we.at("kuwana")
    assert all(0 in mix for mix in we.war.scenario.mix.values())
    assert "invented" in begin(OhamaMap, OhamaMap.opening(PRACTICE, Random(0))).opening.lines[0].words.en


def test_twenty_cards_go_nine_to_each_side_and_two_away():
    war = Refereeing(PRACTICE).war
    assert [len(part) for part in (*war.hands.values(), war.put_away)] == [9, 9, 2]
    assert sorted(war.hands["ohama"] + war.hands["ohtomo"] + war.put_away) == list(range(20))
    assert war.hands != Refereeing(PRACTICE, seed=1).war.hands


def test_ohama_sees_his_cards_and_assigns_them_and_nobody_sees_ohtomos():
    we = Refereeing(PRACTICE, assign=False)
    dealt = we.war.view("ohama").hands["ohama"]
    assert dealt == we.war.hands["ohama"]
    for seat in ("ohama", "ohtomo", None):
        assert we.war.view(seat).hands["ohtomo"] == (None,) * 9
        assert we.war.view(seat).put_away == (None, None)
    assert we.war.view("ohtomo").hands["ohama"] == (None,) * 9
    with pytest.raises(EjdError, match="Assign the cards"):
        we.do("plot", "ohama", chits=IDLE)
    with pytest.raises(EjdError, match="Only Ohama"):
        we.do("assign", "ohtomo", order=list(range(9)))
    with pytest.raises(EjdError, match="each of the nine"):
        we.do("assign", "ohama", order=[0] * 9)
    assert we.do("assign", "ohama", order=list(range(8, -1, -1))).war.hands["ohama"] == dealt[::-1]
    with pytest.raises(EjdError, match="only before turn 1"):
        we.do("assign", "ohama", order=list(range(9)))


def test_the_card_played_is_that_turns_and_both_then_see_it():
    we = Refereeing(PRACTICE).plot().stand(6).plot(ohtomo=["card", "march", "march"]).stand()
    card = we.war.hands["ohtomo"][1]
    assert we.war.scenario.cards[card].name.en in we.told[1]
    seen = we.war.view("ohama").describe()["camps"]["ohtomo"]["cards"]
    assert [it["card"] for it in seen] == [None, card] + [None] * 7
    assert [it["fate"] for it in seen[:3]] == ["missed", "played", None]


@pytest.mark.parametrize(
    ("chits", "why"),
    [
        (["march", "march"], "three actions"),
        (["march"] * 4, "three actions"),
        (["march", "march", "nap"], "three actions"),
        (["card", "card-march", "march"], "one card a turn"),
        (["card-recruit", "march", "card-recruit"], "one card a turn"),
    ],
)
def test_a_plot_is_three_actions_with_at_most_one_card(chits, why):
    with pytest.raises(EjdError, match=why):
        Refereeing().do("plot", "ohama", chits=chits)


def test_a_setting_allows_only_one_of_each_chit():
    we = Refereeing(small(chits="one-each"))
    with pytest.raises(EjdError, match="one March, one Recruit"):
        we.do("plot", "ohama", chits=["march", "march", "card"])
    assert we.do("plot", "ohama", chits=["card-march", "march", "recruit"]).war.waiting_for() == ("ohtomo",)


def test_a_plot_may_be_changed_until_the_other_is_made():
    we = Refereeing().do("plot", "ohama", chits=IDLE)
    with pytest.raises(EjdError, match="Ohama cannot do that"):
        we.do("plot", "ohama", chits=IDLE)
    we.do("unplot", "ohama").plot()
    with pytest.raises(EjdError, match="only until"):
        we.do("unplot", "ohama")


@pytest.mark.parametrize(
    ("rules", "order"),
    [({}, "amamam"), ({"first": "ohtomo"}, "mamama"), ({"order": "together"}, "aaammm")],
)
def test_actions_are_revealed_one_by_one_and_in_order(rules, order):
    we = Refereeing(small(**rules)).plot(["march", "recruit", "march"], ["march", "march", "recruit"])
    assert len(we.war.chits) == 1
    we.stand(4)
    assert "".join(chit.side[-3 if chit.side == "ohama" else -2] for chit in we.war.chits) == order
    assert [chit.kind for chit in we.war.chits if chit.side == "ohama"] == ["march", "recruit", "march"]
    assert we.war.waiting_for() == ("ohama", "ohtomo")


def test_a_march_takes_one_force_to_an_adjacent_box_which_it_then_holds():
    we = Refereeing().put("kuwana", "ohama", 2, 3).plot()
    with pytest.raises(EjdError, match="no road joins Kuwana to Seta"):
        we.march("kuwana", "seta")
    with pytest.raises(EjdError, match="no such force"):
        we.march("kuwana", "fuwa", [OHAMA, FUKEI])
    with pytest.raises(EjdError, match="Ohtomo cannot do that"):
        we.march("ootsu", "seta")
    we.march("kuwana", "fuwa", [OHAMA, 501])
    assert (we.at("kuwana"), we.at("fuwa"), we.war.board.holders["fuwa"]) == ([2], ["Ohama", 3], "ohama")
    assert we.told == ["Ohama marches from Kuwana to Fuwa: Ohama, 1 unit"]


def test_whether_a_force_needs_a_leader_is_a_setting():
    with pytest.raises(EjdError, match="needs a leader"):
        Refereeing().put("fuwa", "ohama", 2).plot().march("fuwa", "seta")
    assert Refereeing(small(force="any")).put("fuwa", "ohama", 2).plot().march("fuwa", "seta").at("seta") == [
        2
    ]


def test_whether_a_march_may_be_declined_is_a_setting():
    assert Refereeing().plot().stand().lines[0].marks == ("assumed",)
    with pytest.raises(EjdError, match="must be carried out"):
        Refereeing(small(passing="must")).plot().stand()


@pytest.mark.parametrize(("holding", "holder"), [("stays", "ohama"), ("lapses", None)])
def test_who_holds_a_box_that_is_left(holding, holder):
    we = Refereeing(small(holding=holding)).plot().march("yoshino", "wakyo")
    assert "Ohama holds Wakyo" in we.told
    assert we.stand().march("wakyo", "seta").war.board.holders["wakyo"] == holder


def test_a_recruit_is_one_untried_unit_in_a_held_recruiting_box():
    we = Refereeing().put("fuwa", "ohama", leaders=[FUKEI]).plot(["recruit", "march", "march"])
    for box in ("yoshino", "ootsu"):
        with pytest.raises(EjdError, match="recruiting box that Ohama holds"):
            we.do("recruit", "ohama", box=box)
    drawn = we.war.pools["ohama"][0]
    assert we.do("recruit", "ohama", box="fuwa").at("fuwa") == ["Fukei", drawn]
    for seat in ("ohama", "ohtomo"):
        assert we.war.view(seat).board.stacks["fuwa"][1].strength is None


def test_an_action_that_has_become_impossible_says_why():
    we = Refereeing().put("mio", "ohtomo", leaders=[OHTOMO, CHISON]).put("seta", "ohama", leaders=[FUKEI])
    we.do("settings", cities="at-end").plot(ohtomo=["recruit", "march", "march"]).march("seta", "ootsu")
    assert "Ohtomo plotted to recruit, but holds no recruiting box" in we.told
    we = Refereeing().plot(["recruit"] * 3).stand(3).plot(["recruit"] * 3).stand()
    assert "Ohama plotted to recruit, but has no recruits left" in we.told


def test_a_card_needs_wakyo_at_the_moment_it_is_played():
    we = Refereeing().plot(["march", "card", "march"], ["card", "march", "march"]).march("yoshino", "wakyo")
    assert "Ohtomo plotted the card, but does not hold Wakyo" in we.told
    assert "Ohama recruits 2 units at Kuwana" in we.told
    assert we.war.view("ohama").describe()["camps"]["ohtomo"]["cards"][0]["card"] is None


def test_the_card_may_be_given_up_to_march_or_to_recruit_and_stays_unseen():
    we = with_wakyo().plot(["card-march", "march", "march"]).march("kuwana", "fuwa").stand(5)
    we.plot(["card-recruit", "march", "march"]).do("recruit", "ohama", box="fuwa")
    assert len(we.at("fuwa")) == 2
    cards = we.war.view("ohtomo").describe()["camps"]["ohama"]["cards"]
    assert cards[:2] == [{"card": None, "fate": "given-up"}] * 2


def test_whether_giving_up_the_card_needs_wakyo_is_a_setting():
    plot = ["card-recruit", "march", "march"]
    we = Refereeing().plot(plot)
    assert (we.lines[1].marks, we.at("kuwana")) == (("assumed",), ["Ohama"])
    assert len(Refereeing(small(giving_up="free")).plot(plot).at("kuwana")) == 2


def test_extra_movement_lengthens_this_turns_later_marches():
    we = with_wakyo({"effect": "extra-movement"}).plot(["card", "march", "march"]).stand()
    we.march("kuwana", "fuwa")
    with pytest.raises(EjdError, match="Only the force"):
        we.march("wakyo", "seta")
    assert we.march("fuwa", "seta").war.task.side == "ohtomo"
    we.stand(3).plot().march("seta", "fuwa")
    assert we.war.task.side == "ohtomo"


def test_a_card_removes_an_enemy_commander_but_never_the_prince():
    we = with_wakyo({"effect": "remove-commander"}).plot(["card", "march", "march"])
    assert we.at("ootsu") == ["Ohtomo"]
    assert "but the enemy has no such piece" in we.stand(5).plot(["card", "march", "march"]).told[1]


def test_a_card_removes_enemy_units_which_stay_untried():
    we = with_wakyo({"effect": "remove-unit", "amount": 2}).put("ootsu", "ohtomo", 1, 2, 3)
    we.plot(["card", "march", "march"])
    with pytest.raises(EjdError, match="cannot remove"):
        we.do("remove", "ohama", piece=CHISON)
    we.do("remove", "ohama", piece=500).do("remove", "ohama", piece=502)
    assert we.at("ootsu") == ["Ohtomo", "Chison", 2]
    assert [piece.strength for piece in we.war.view("ohtomo").lost] == [None, None]


def test_a_card_that_cannot_be_expressed_shows_its_text_and_waits_for_both():
    we = with_wakyo({"effect": "ruling", "text": "Chison flees to {Mio}."}).plot(["card", "march", "march"])
    assert "Ohama plays “Omen”: Chison flees to {Mio}." in we.told
    we.do("ruling", do="move", box="ootsu", pieces=[CHISON], to="mio")
    assert (we.at("mio"), we.lines[0].marks) == (["Chison"], ("overruled",))
    assert we.do("done", "ohtomo").war.waiting_for() == ("ohama",)
    assert we.do("done", "ohama").war.task.kind == "march"


def test_rulings_change_anything_but_never_put_enemies_together():
    we = Refereeing().do("ruling", do="recruit", box="seta", **{"for": "ohama"})
    [unit] = we.war.board.stacks["seta"]
    with pytest.raises(EjdError, match="The enemy is at Ootsu"):
        we.do("ruling", do="move", box="seta", pieces=[unit.id], to="ootsu")
    we.do("ruling", do="turn-up", box="seta", pieces=[unit.id])
    assert we.war.view(None).board.stacks["seta"][0].strength == unit.strength
    we.do("ruling", do="remove", box="yoshino", pieces=[FUKEI])
    assert we.do("ruling", do="bring-back", box="mio", pieces=[FUKEI]).at("mio") == ["Fukei"]
    assert we.do("ruling", do="hold", box="wakyo", **{"for": None}).told == ["Nobody holds Wakyo"]


@pytest.mark.parametrize(
    ("attack", "left"),
    [([4], [0, 1, 2]), ([6], [0, 1, 2]), ([7], [1, 2]), ([10], [1, 2]), ([11], [2]), ([40], [2])],
)
def test_the_loser_retreats_one_box_and_loses_one_at_double_and_two_at_triple(attack, left):
    we = battle(attack, [0, 1, 2])
    with pytest.raises(EjdError, match="cannot retreat to Fuwa"):
        we.do("retreat", "ohtomo", box="fuwa")
    we.do("retreat", "ohtomo", box="wakyo")
    assert (we.at("seta"), we.at("wakyo")) == (["Fukei", *attack], ["Chison", *left])
    assert we.war.board.holders["seta"] == "ohama"


def test_combat_turns_both_forces_up_and_a_beaten_attacker_goes_back():
    we = battle([0, 1], [3])
    assert we.told[1] == "Battle of Seta: Ohama 2 (1+0+1) against Ohtomo 4 (1+3)"
    assert (we.at("fuwa"), we.war.board.holders["seta"]) == (["Fukei", 1], "ohtomo")
    assert [it.strength for box in ("fuwa", "seta") for it in we.war.view(None).board.stacks[box]] == [
        1,
        1,
        1,
        3,
    ]


def test_the_settings_of_retreat_and_losses():
    assert battle([1], [2], retreat="any").do("retreat", "ohama", box="wakyo").at("wakyo") == ["Fukei", 1]
    assert battle([0, 1], [3], losses="strongest").at("fuwa") == ["Fukei", 0]
    assert battle([], [1]).at("fuwa") == []
    assert battle([], [1], leaders="spared").at("fuwa") == ["Fukei"]


@pytest.mark.parametrize(("trapped", "there"), [("eliminated", ["Fukei", 3]), ("stays", ["Chison", 2])])
def test_a_force_with_nowhere_to_go(trapped, there):
    we = Refereeing(small(trapped=trapped)).put("seta", "ohama", leaders=[OHAMA])
    we.put("fuwa", "ohama", 3, leaders=[FUKEI]).put("kuwana", "ohtomo", 2, leaders=[CHISON])
    assert we.plot().march("fuwa", "kuwana").at("kuwana") == there
    assert "Ohtomo has nowhere to retreat to" in we.told


@pytest.mark.parametrize(("zero", "left"), [("triple", 1), ("double", 2), ("plain", 3)])
def test_a_total_against_zero_follows_its_setting(zero, left):
    we = Refereeing(small(zero=zero)).put("wakyo", "ohtomo", 0, 0, 0).plot().march("yoshino", "wakyo")
    assert we.at("seta") == [0] * left


def test_a_tie_is_the_players_to_decide_unless_they_have_a_rule():
    we = battle([2], [2])
    assert (we.war.task.kind, we.lines[1].marks) == ("tie", ("assumed",))
    assert we.do("tie", "ohama", loser="ohama").at("fuwa") == ["Fukei", 2]
    assert battle([2], [2], tie="attacker").at("fuwa") == ["Fukei", 2]
    assert battle([2], [2], tie="defender").at("seta") == ["Fukei", 2]


def test_eliminating_the_enemy_leader_wins_at_once_and_reveals_no_more():
    we = Refereeing().put("seta", "ohtomo", leaders=[OHTOMO]).put("fuwa", "ohama", 1, leaders=[FUKEI])
    we.plot().march("fuwa", "seta")
    assert (we.result.winner, we.result.marks, len(we.war.chits)) == ("ohama", ("assumed",), 1)
    we = Refereeing().put("fuwa", "ohtomo", 5, leaders=[CHISON]).plot().stand().march("fuwa", "kuwana")
    assert we.result.winner == "ohtomo"
    assert we.do("play-on").do("done", "ohama").war.task.kind == "march"


@pytest.mark.parametrize("cities", ["at-once", "at-end"])
def test_ohama_wins_with_both_cities(cities):
    we = with_wakyo(cities=cities).put("mio", "ohtomo", leaders=[OHTOMO, CHISON])
    we.put("seta", "ohama", leaders=[OHAMA]).plot().march("seta", "ootsu")
    if cities == "at-end":
        we.stand(5)
        for _ in range(8):
            we.plot().stand(6)
    assert (we.result.winner, we.result.marks) == ("ohama", ())


def test_after_nine_turns_ohtomo_wins_and_nothing_is_left_to_play():
    we = Refereeing()
    for _ in range(9):
        assert we.result is None
        we.plot().stand(6)
    assert (we.result.winner, we.result.marks, we.result.final) == ("ohtomo", ("assumed",), True)


def test_only_an_owners_scenario_or_the_players_can_settle_a_point():
    assert Refereeing(PRACTICE).war.assumption_marks("tie") == ("assumed",)
    assert Refereeing(PRACTICE).do("settings", tie="attacker").war.assumption_marks("tie") == ()
    assert Refereeing(small(tie="attacker")).war.assumption_marks("tie") == ()
