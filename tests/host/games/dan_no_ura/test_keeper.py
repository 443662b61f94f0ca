from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ejd.charts.model import Unit
from ejd.charts.questions import UnknownBarError
from ejd.charts.store import load_chart
from ejd.core.errors import EjdError
from ejd.games.dan_no_ura.keeper.battle import DanNoUra
from ejd.games.engine.record import advance, begin
from ejd.games.engine.report import log_lines
from tests.support.playing import Playing, battle, filled_chart

CHART = filled_chart()


def group(playing, key):
    return next(group for group in playing.state["groups"] if group["key"] == key)


def count(playing, key):
    return tuple(group(playing, key)[state] for state in ("healthy", "damaged", "eliminated"))


def sizes(playing, side):
    return {group["key"]: group["size"] for group in playing.state["groups"] if group["side"] == side}


@pytest.mark.parametrize(
    ("row", "heike"),
    [
        ("heike-a", {"heike": 13, "antoku": 1, "tomomori": 1, "heike-b": 1}),
        ("heike", {"heike": 12, "heike-a": 1, "tomomori": 1, "heike-b": 1, "antoku": 1}),
    ],
)
def test_the_fleets_are_16_and_18_whichever_row_antoku_uses(row, heike):
    playing = battle(antoku=row)
    assert sizes(playing, "heike") == heike
    assert sizes(playing, "genji") == {"genji": 15, "genji-a": 1, "yoshitsune": 1, "genji-b": 1}


def test_antoku_may_have_a_row_that_the_owner_added():
    chart = replace(CHART, units=(*CHART.units, Unit("antoku", "left", "Antoku", white=1, yellow=1)))
    playing = battle(chart=chart, antoku="antoku")
    assert sizes(playing, "heike")["heike"] == 12
    assert playing.fight("antoku", "yoshitsune", 2).side == "genji"


def test_what_no_source_gives_is_asked_for():
    playing = Playing("dan-no-ura", load_chart("dan-no-ura"))
    assert playing.state["antoku"] is None
    assert {group["value"] for group in playing.state["groups"]} == {None}
    with pytest.raises(EjdError, match="which row"):
        playing.do("phase", turn=1, side="heike", phase="move")
    with pytest.raises(EjdError, match="must be one of"):
        playing.do("settings", antoku="tomomori")
    with pytest.raises(UnknownBarError, match="Ordinary Genji"):
        battle(chart=load_chart("dan-no-ura")).fight("heike", "genji", 1)


def test_five_turns_of_six_phases_follow_the_tide():
    playing, seen = Playing("dan-no-ura", CHART, antoku="heike"), []
    while playing.state["next"]:
        assert playing.do("phase", **playing.state["next"]).marks == ()
        seen.append(playing.state)
    assert [(state["turn"], state["side"], state["phase"]) for state in seen[:-1]] == [
        (turn, side, phase)
        for turn in (1, 2, 3, 4, 5)
        for side in ("heike", "genji")
        for phase in ("move", "arrows", "melee")
    ]
    running = {"with": 1, "across": 2, "against": 3}
    assert [state["costs"] for state in seen[:-1:6]] == [running, running, {"slack": 2}, running, running]
    assert seen[0]["tides"] == ["heike", "heike", None, "genji", "genji"]
    assert seen[0]["allowances"] == {"healthy": 12, "damaged": 8}


@pytest.mark.parametrize(
    ("to", "marks"),
    [
        ((2, "heike", "melee"), ()),
        ((2, "genji", "move"), ()),
        ((2, "heike", "move"), ("overruled",)),
        ((2, "genji", "arrows"), ("overruled",)),
        ((3, "heike", "move"), ("overruled",)),
    ],
)
def test_leaving_the_sequence_is_a_ruling(to, marks):
    turn, side, phase = to
    assert battle("heike", "arrows", 2).do("phase", turn=turn, side=side, phase=phase).marks == marks


@pytest.mark.parametrize("attacker", ["heike", "genji"])
@pytest.mark.parametrize(("face", "heike", "yoshitsune"), [(1, 0, 1), (2, 0, 0), (3, 1, 0), (6, 1, 0)])
def test_the_published_example_applies_itself_whoever_attacks(attacker, face, heike, yoshitsune):
    playing = battle(attacker, chart=load_chart("dan-no-ura"))
    line = playing.fight("heike", "yoshitsune", face)
    assert (count(playing, "heike")[2], count(playing, "yoshitsune")[2]) == (heike, yoshitsune)
    assert (line.face, line.marks) == (face, ())
    assert line.words.en.startswith("Ordinary Heike" if attacker == "heike" else "Yoshitsune")


def test_arrows_damage_then_eliminate_and_never_hurt_the_archer():
    playing = battle("heike", "arrows")
    assert playing.fight("heike", "genji", 6).words.en.endswith("a miss")
    assert playing.fight("heike", "genji", 1).marks == ("assumed",)
    assert count(playing, "genji") == (14, 1, 0)
    playing.fight("heike", "genji*", 2)
    assert (count(playing, "genji"), count(playing, "heike")) == ((14, 0, 1), (13, 0, 0))


def test_a_damaged_unit_fights_with_its_yellow_bar():
    playing = battle()
    playing.do("count", unit="genji", damaged=1, eliminated=0)
    assert playing.fight("tomomori", "genji", 4).words.en.endswith("a draw")
    playing.fight("tomomori", "genji*", 4)
    assert count(playing, "genji") == (14, 0, 1)


def test_only_units_that_are_there_fight_and_only_in_a_fighting_phase():
    playing = battle()
    playing.fight("heike", "yoshitsune", 1)
    for heike, genji in (("heike", "yoshitsune"), ("heike*", "genji"), ("tomomori*", "genji")):
        with pytest.raises(EjdError, match="There is no"):
            playing.fight(heike, genji, 1)
    with pytest.raises(EjdError, match="Nobody fights"):
        battle(phase="move").fight("heike", "genji", 1)


def test_marks_count_the_attackers_and_clear_with_the_turn():
    playing = battle(phase="move", marks=True)
    for unit in ("heike", "heike", "tomomori", "antoku", "antoku"):
        playing.do("mark", unit=unit, deed="moved")
    playing.do("phase", turn=1, side="heike", phase="arrows")
    playing.fight("heike", "genji", 6)
    playing.do("phase", turn=1, side="heike", phase="melee")
    playing.fight("heike", "yoshitsune", 2)
    playing.fight("heike", "yoshitsune", 6)  # this one is gone, so it is not among those that have fought

    def marks(key):
        return tuple(group(playing, key)["marks"]["healthy"].values())

    assert [marks(key) for key in ("heike", "tomomori", "antoku", "yoshitsune")] == [
        (2, 1, 1), (1, 0, 0), (0, 0, 0), (0, 0, 0),
    ]  # fmt: skip
    playing.do("phase", turn=2, side="heike", phase="move")
    assert marks("heike") == (0, 0, 0)


@pytest.mark.parametrize("row", ["heike", "heike-b"])
def test_the_genji_win_by_destroying_antoku(row):
    playing = battle("genji", antoku=row)
    playing.fight("heike", "yoshitsune", 6)
    assert playing.result is None
    assert "Emperor Antoku eliminated" in playing.fight("antoku", "yoshitsune", 6).words.en
    assert (playing.result.winner, playing.result.marks) == ("genji", ())


def test_the_genji_win_with_the_second_ship_through():
    playing = battle("genji", "move")
    assert playing.do("through", count=1).marks == ()
    assert playing.result is None
    playing.do("through", count=2)
    assert playing.result.winner == "genji"
    assert battle("heike", "move").do("through", count=1).marks == ("overruled",)


def test_the_heike_win_with_the_eighteenth_genji():
    playing = battle()
    for genji in ["genji"] * 15 + ["genji-a", "genji-b", "yoshitsune"]:
        assert playing.result is None
        playing.fight("heike", genji, 1)
    assert playing.result.winner == "heike"


def test_when_both_sides_win_at_once_the_players_decide():
    playing = battle(chart=filled_chart(neither="both-eliminated"), antoku="heike")
    for key, size in (("genji", 14), ("genji-a", 1), ("genji-b", 1), ("yoshitsune", 1)):
        playing.do("count", unit=key, damaged=0, eliminated=size)
    playing.fight("antoku", "genji", 3)
    assert (playing.result.winner, playing.result.settled) == (None, False)


@pytest.mark.parametrize(("yoshitsune", "winner"), [(5, "heike"), (4, None), (3, "genji")])
def test_points_wait_for_the_values_that_matter(yoshitsune, winner):
    playing = battle(points={"heike": 2})
    for face in (6, 6, 1):
        playing.fight("heike", "yoshitsune", face)
    playing.do("phase", turn=6)
    assert playing.result is None
    assert [force["points"] for force in playing.state["forces"].values()] == [None, 4]
    playing.do("settings", points={"yoshitsune": yoshitsune})
    result = playing.result
    assert (result.winner, result.settled, result.marks) == (winner, bool(winner), ("assumed",))


def test_counts_can_be_overruled_but_not_beyond_the_fleet():
    playing = battle()
    assert playing.do("count", unit="heike", damaged=3, eliminated=10).marks == ("overruled",)
    assert count(playing, "heike") == (0, 3, 10)
    for event in (
        ("count", {"unit": "heike", "damaged": 4, "eliminated": 10}),
        ("settings", {"antoku": "heike"}),
    ):
        with pytest.raises(EjdError, match="more losses than"):
            playing.do(event[0], **event[1])


def test_names_follow_the_chart_but_the_fleets_do_not():
    playing = battle()
    units = [
        replace(u, name="Noriyori", name_ja="源　範頼") if u.key == "genji-a" else u for u in CHART.units
    ]
    changed = replace(CHART, units=(*units, Unit("late", "right", "Late")))
    playing.do("settings", **playing.record.game.taken_from(changed))
    assert playing.record.game.taken_from(changed) == {}
    assert "Noriyori eliminated" in playing.fight("heike", "genji-a", 1).words.en
    assert sizes(playing, "genji")["genji"] == 15
    with pytest.raises(EjdError, match="fixed once"):
        playing.do("settings", rows=[])


def test_a_chart_fits_if_it_has_both_sides_ordinary_rows():
    assert DanNoUra.fits(replace(CHART, name="my-copy"))
    assert not DanNoUra.fits(load_chart("practice"))
    assert not DanNoUra.fits(replace(CHART, units=CHART.units[1:]))


@settings(max_examples=12)
@given(st.randoms(use_true_random=True), st.sampled_from(["no-effect", "both-damaged", "both-eliminated"]))
def test_in_any_battle_the_losses_are_the_verdicts_and_undo_retraces_it(chance, neither):
    playing = battle(chart=filled_chart(neither=neither))
    states = [playing.state]

    def any_unit(side):
        groups = [group for group in playing.state["groups"] if group["side"] == side]
        return chance.choice(
            [key for g in groups for key in [g["key"]] * g["healthy"] + [g["key"] + "*"] * g["damaged"]]
        )

    while playing.state["side"] and not playing.result:
        if playing.state["phase"] == "move" or chance.random() < 0.25:
            playing.do("phase", **playing.state["next"])
        else:
            playing.fight(any_unit("heike"), any_unit("genji"), chance.randint(1, 6))
        states.append(playing.state)

    verdicts = [step.event["verdict"] for step in playing.record.steps if step.roll]
    for force, side, size in (("heike", "left", 16), ("genji", "right", 18)):
        lost = sum(verdict[side] == "eliminated" for verdict in verdicts)
        assert playing.state["forces"][force]["afloat"] == size - lost
    for state in reversed(states):
        assert playing.state == state
        playing.do("undo")


@pytest.mark.parametrize("harm", [{"damaged": 0, "eliminated": 1}, {"damaged": 1, "eliminated": 0}])
def test_moving_antokus_row_heals_no_leader(harm):
    playing = battle()
    playing.do("count", unit="heike-b", **harm)
    assert playing.state["antoku_rows"] == {"heike": True, "heike-a": True, "heike-b": False}
    with pytest.raises(EjdError, match="Heike leader B has losses"):
        playing.do("settings", antoku="heike-b")
    playing.do("settings", antoku="heike")
    assert count(playing, "heike-b") == (0, *harm.values())


def test_a_game_of_the_first_release_replays_a_moved_row_as_it_did():
    record = begin(DanNoUra.under(1), {"antoku": "heike-a", **DanNoUra().taken_from(CHART)})
    for event in (
        {"type": "phase", "turn": 1, "side": "heike", "phase": "move"},
        {"type": "count", "unit": "heike-b", "damaged": 0, "eliminated": 1},
        {"type": "settings", "antoku": "heike-b"},
    ):
        record, _ = advance(record, event)
    assert record.game.fleets.afloat("heike") == 16


def test_one_point_is_singular_and_nothing_is_left_to_play_after_the_last_turn():
    playing = battle(points={"genji": 1})
    playing.fight("heike", "genji", 1)
    playing.do("phase", turn=6)
    assert (playing.result.why.en, playing.result.final) == ("Heike 1 point, Genji 0", True)


def test_a_report_has_only_the_last_answer_to_each_question_of_the_set_up():
    playing = Playing("dan-no-ura", CHART)
    for answers in (
        {"antoku": "heike", "points": {"genji": 7}},
        {"antoku": "heike-b", "points": {"genji": 2}},
    ):
        playing.do("settings", **answers)
    assert [line["words"].en for line in log_lines(playing.record)] == [
        "Antoku fights with the row of Heike leader B",
        "Points for Ordinary Genji: 2",
    ]
