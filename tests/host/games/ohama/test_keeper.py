import pytest

from ejd.core.errors import EjdError
from tests.support.playing import Playing, campaign

RETREATS, LOSES_ONE, LOSES_TWO = "retreats one box", "loses one unit", "loses two units"


def act(playing, side, action, **more):
    return playing.do("action", side=side, action=action, **more)


def play_out(playing):
    while playing.state["turn"] <= 9:
        assert playing.result is None
        for side in ("ohama", "ohtomo") * 3:
            act(playing, side, "march")
        assert playing.do("turn", turn=playing.state["turn"] + 1).marks == ()


def test_the_set_up_is_a_checklist_and_asks_who_is_first():
    playing = Playing("ohama")
    assert playing.state["holders"] == {"wakyo": "ohtomo", "ootsu": "ohtomo"}
    for item, done in (("deal", True), ("leaders", True), ("leaders", False)):
        playing.do("tick", item=item, done=done)
    assert [item["item"] for item in playing.state["checklist"] if item["done"]] == ["deal"]
    with pytest.raises(EjdError, match="acts first"):
        playing.do("turn", turn=1)
    with pytest.raises(EjdError, match="No turn"):
        act(playing, "ohama", "march")


@pytest.mark.parametrize("first", ["card", "card-march", "card-recruit"])
@pytest.mark.parametrize("second", ["card", "card-march", "card-recruit"])
def test_a_second_use_of_the_card_is_flagged_until_the_next_turn(first, second):
    playing = campaign()
    assert act(playing, "ohtomo", first).marks == ()
    assert act(playing, "ohtomo", "recruit").marks == ()
    line = act(playing, "ohtomo", second)
    assert line.marks == ("illegal",)
    assert "already used" in line.words.en
    assert playing.state["cards"] == {
        "ohama": "unused",
        "ohtomo": "played" if first == "card" else "given-up",
    }
    playing.do("turn", turn=2)
    assert act(playing, "ohtomo", second).marks == ()


def test_a_card_needs_wakyo_at_the_moment_it_is_played():
    playing = campaign()
    assert playing.state["faults"]["ohama"]["card"] == "no-wakyo"
    act(playing, "ohama", "march")
    playing.do("city", city="wakyo", holder="ohama")
    assert act(playing, "ohama", "card").marks == ()
    line = act(playing, "ohtomo", "card")
    assert (line.marks, playing.state["cards"]["ohtomo"]) == (("illegal",), "blocked")
    assert line.words.en == "Ohtomo plays the card, but does not hold Wakyo"


@pytest.mark.parametrize(
    ("setting", "marks"), [(None, ("illegal", "assumed")), ("needs-wakyo", ("illegal",)), ("free", ())]
)
def test_whether_giving_up_a_card_needs_wakyo_is_a_setting(setting, marks):
    assert act(campaign(**{"giving-up": setting}), "ohama", "card-march").marks == marks


def test_players_may_allow_a_flagged_action_or_add_a_fourth():
    playing = campaign()
    act(playing, "ohama", "card")
    assert playing.do("allow").marks == ("overruled",)
    assert playing.state["cards"]["ohama"] == "played"
    act(playing, "ohama", "march")
    with pytest.raises(EjdError, match="nothing to allow"):
        playing.do("allow")
    act(playing, "ohama", "march")
    with pytest.raises(EjdError, match="three actions"):
        act(playing, "ohama", "march")
    assert act(playing, "ohama", "march", extra=True).marks == ("overruled",)
    assert playing.do("turn", turn=2).marks == ("overruled",)  # Ohtomo has not acted


@pytest.mark.parametrize("attacker", ["ohama", "ohtomo"])
@pytest.mark.parametrize(
    ("stronger", "weaker", "ending"),
    [
        ([3], [2], RETREATS),
        ([5], [1, 2], RETREATS),
        ([2, 0, 2], [2], LOSES_ONE),
        ([8], [3], LOSES_ONE),
        ([9], [3, 0], LOSES_TWO),
        ([20], [1], LOSES_TWO),
    ],
)
def test_the_loser_retreats_and_loses_one_at_double_and_two_at_triple(attacker, stronger, weaker, ending):
    line = campaign().do("combat", attacker=attacker, ohama=weaker, ohtomo=stronger)
    assert (line.side, line.marks) == ("ohtomo", ())
    assert "Ohama retreats" in line.words.en
    assert line.words.en.endswith(ending)


@pytest.mark.parametrize(
    ("setting", "ending"),
    [(None, LOSES_TWO), ("triple", LOSES_TWO), ("double", LOSES_ONE), ("plain", RETREATS)],
)
def test_a_total_of_zero_follows_its_setting(setting, ending):
    line = campaign(zero=setting).do("combat", attacker="ohama", ohama=[1], ohtomo=[0, 0])
    assert line.words.en.endswith(ending)
    assert (line.side, line.marks) == ("ohama", () if setting else ("assumed",))


@pytest.mark.parametrize("total", [0, 3])
def test_a_tie_is_the_players_to_decide_unless_they_have_a_rule(total):
    tie = {"attacker": "ohtomo", "ohama": [total], "ohtomo": [total]}
    with pytest.raises(EjdError, match="choose who retreats"):
        campaign().do("combat", **tie)
    line = campaign().do("combat", **tie, loser=None, losses=0)
    assert (line.side, line.marks) == (None, ("overruled",))
    assert campaign(tie="attacker").do("combat", **tie).words.en.endswith("Ohtomo retreats one box")
    assert campaign(tie="defender").do("combat", **tie).words.en.endswith("Ohama retreats one box")


@pytest.mark.parametrize(("fallen", "winner"), [("ohama", "ohtomo"), ("ohtomo", "ohama")])
def test_eliminating_the_leader_wins_at_once(fallen, winner):
    playing = campaign()
    playing.do("leader", side=fallen)
    assert (playing.result.winner, playing.result.marks) == (winner, ())


def test_ohama_wins_with_both_cities():
    playing = campaign()
    playing.do("city", city="ootsu", holder="ohama")
    assert playing.result is None
    playing.do("city", city="wakyo", holder="ohama")
    assert (playing.result.winner, playing.result.marks) == ("ohama", ("assumed",))


def test_the_cities_may_count_only_at_the_end():
    playing = campaign(cities="at-end")
    for city in ("wakyo", "ootsu"):
        playing.do("city", city=city, holder="ohama")
    play_out(playing)
    assert (playing.result.winner, playing.result.marks) == ("ohama", ())


@pytest.mark.parametrize(
    ("setting", "winner", "marks"), [(None, "ohtomo", ("assumed",)), ("players", None, ())]
)
def test_nine_turns_without_a_winner(setting, winner, marks):
    playing = campaign(time=setting)
    play_out(playing)
    assert (playing.result.winner, playing.result.marks) == (winner, marks)


def test_a_changed_setting_leaves_earlier_combat_alone():
    playing = campaign()
    playing.do("combat", attacker="ohama", ohama=[1], ohtomo=[0])
    playing.do("settings", zero="plain")
    playing.do("combat", attacker="ohama", ohama=[1], ohtomo=[0])
    before, _, after = (step.lines[0].words.en for step in playing.record.steps[1:])
    assert before.endswith(LOSES_TWO)
    assert after.endswith(RETREATS)
