"""Each sentence of the rules, on a small drawn position."""

import pytest

from ejd.core.errors import EjdError
from ejd.core.messages import Words
from ejd.games.dan_no_ura.map.battle import DanNoUraMap
from ejd.games.dan_no_ura.map.illegal_moves import IllegalError
from ejd.games.engine.record import advance, begin
from ejd.games.engine.report import report
from tests.support.drawn_sea import PRACTICE, SCENARIO, Sea

STAR = """
. . .
 . h .
. . .
"""


def forbidden_by(act, *arguments):
    with pytest.raises(IllegalError) as refusal:
        act(*arguments)
    assert refusal.value.words.ja != refusal.value.words.en
    return refusal.value.rule


def practice(*events, **settings):
    record = begin(DanNoUraMap, {"map": PRACTICE, **settings})
    for event in events:
        record, _ = advance(record, event)
    return record


def test_there_are_16_heike_and_18_genji_in_three_formations_each_behind_a_stronger_leader():
    board = practice().game.board
    for side, size in (("heike", 16), ("genji", 18)):
        leaders = [ship for ship in board.fleets[side] if ship.key in SCENARIO.leaders]
        assert (len(board.fleets[side]), len(leaders)) == (size, 3)
        assert all(SCENARIO.kinds[ship.kind].white > SCENARIO.kinds[side].white for ship in leaders)
    assert board.ships["antoku"].side == "heike"


def test_the_players_choose_who_leads_each_formation_until_the_first_move():
    before = practice().game.board.ships
    swap = {"type": "swap", "ship": "yoshitsune", "with": "kajiwara"}
    after = practice(swap).game.board.ships
    assert (after["yoshitsune"].at, after["kajiwara"].at) == (before["kajiwara"].at, before["yoshitsune"].at)
    move = next(action for action in practice().game.legal("heike") if action["type"] == "move")
    for events in ([move, swap], [swap | {"with": "tomomori"}], [swap | {"with": "genji-1"}]):
        with pytest.raises(EjdError, match="only if they are on the same side"):
            practice(*events)


def test_the_practice_map_uses_the_two_published_bars_and_says_that_it_is_invented():
    assert SCENARIO.kinds["heike"][2:4] == (2, 2)
    assert SCENARIO.kinds["yoshitsune"][2:4] == (5, 5)
    assert "invented, not the game's own" in report(practice(), Words("", ""), "en")


def test_in_each_of_five_turns_the_heike_then_the_genji_move_shoot_and_fight():
    sea, seen = Sea("h . g h g"), []
    while not sea.result:
        seen.append(tuple(sea.game.now))
        assert (
            sea.do(**{"kind" if key == "type" else key: v for key, v in sea.game.passing().items()}).marks
            == ()
        )
    phases = ("move", "arrows", "melee")
    assert seen == [
        (turn, side, phase) for turn in range(1, 6) for side in ("heike", "genji") for phase in phases
    ]


def test_a_phase_with_nothing_to_do_is_passed_over():
    assert Sea("h . . g").game.passing() == {"type": "phase", "turn": 1, "side": "genji", "phase": "move"}
    assert Sea("h g").game.passing()["phase"] == "melee"


def test_a_ship_acts_only_in_its_own_sides_phase_and_moves_once():
    sea = Sea(". h . g . .")
    assert forbidden_by(sea.move, "genji-1", "0601") == "sequence"
    assert forbidden_by(sea.fight, "heike-1", "genji-1", 1) == "sequence"
    sea.move("heike-1", "0101")
    assert (sea.ship("heike-1")["deeds"], sea.reach("heike-1")) == (("moved",), {})
    assert forbidden_by(sea.move, "heike-1", "0201") == "moved"
    sea.go(1, "genji", "move")
    sea.go(2, "heike", "move")
    assert sea.ship("heike-1")["deeds"] == ()


@pytest.mark.parametrize(
    ("turn", "east", "aslant", "west"), [(1, 1, 2, 3), (2, 1, 2, 3), (3, 2, 2, 2), (4, 3, 2, 1), (5, 3, 2, 1)]
)
def test_a_hex_costs_1_with_the_tide_2_across_it_or_when_slack_and_3_against_it(turn, east, aslant, west):
    reach = Sea(STAR, turn).reach("heike-1")
    assert (reach["0302"], reach["0102"]) == (east, west)
    assert {reach[place] for place in ("0201", "0301", "0203", "0303")} == {aslant}


@pytest.mark.parametrize(("slant", "ahead", "astern"), [("across", 2, 2), ("along", 1, 3), ("hard", 2, 3)])
def test_each_directions_cost_is_a_setting(slant, ahead, astern):
    reach = Sea(STAR, slant=slant).reach("heike-1")
    assert (reach["0301"], reach["0201"]) == (ahead, astern)


def test_the_tide_may_bend_and_counts_in_the_hex_entered():
    assert Sea("h . . .", tide=["9 3 12 9"]).reach("heike-1") == {"0201": 1, "0301": 3, "0401": 6}


@pytest.mark.parametrize(("damaged", "points"), [((), 12), (["heike-1"], 8)])
def test_a_ship_has_12_movement_points_or_8_if_damaged(damaged, points):
    sea = Sea("h" + " ." * 14, damaged=damaged)
    assert sorted(sea.reach("heike-1").values()) == list(range(1, points + 1))
    with pytest.raises(EjdError, match=f"costs at least {points + 1} .* has {points} movement points"):
        sea.move("heike-1", f"{points + 2:02}01")


def test_there_is_no_stacking_and_passing_through_friends_is_a_setting():
    assert Sea("h h .").reach("heike-1") == {"0301": 2}
    assert forbidden_by(Sea("h h .").move, "heike-1", "0201") == "stacking"
    assert forbidden_by(Sea("h h .", friends="block").move, "heike-1", "0301") == "friends"


def test_ships_keep_off_the_land_and_coast_hexes_are_a_setting():
    sea = Sea(". # h , .")
    assert [forbidden_by(sea.move, "heike-1", to) for to in ("0201", "0401", "0501", "0909")] == [
        "land", "coast", "no-way", "land",
    ]  # fmt: skip
    with pytest.raises(EjdError, match="change this rule"):
        sea.move("heike-1", "0401")
    assert sea.do("settings", rules={"coast": "sea"}).marks == ("overruled",)
    assert sea.reach("heike-1") == {"0401": 1, "0501": 2}
    sea.move("heike-1", "0401")
    with pytest.raises(EjdError, match="to be in its present hex"):
        sea.do("settings", rules={"coast": "impassable"})


def test_the_six_hexes_round_a_ship_are_its_zone():
    zones = Sea(STAR).game.describe()["zones"]
    assert sorted(zones["heike"]) == ["0102", "0201", "0203", "0301", "0302", "0303"]


def test_entering_an_enemy_zone_ends_the_move():
    sea = Sea("""
        h . . . . .
         # # g # # #
    """)
    assert sea.reach("heike-1") == {"0201": 1, "0301": 2}
    assert forbidden_by(sea.move, "heike-1", "0501") == "zone"


def test_a_ship_leaves_a_zone_only_by_first_stepping_outside_every_enemy_zone():
    drawing = """
        # . . #
         . h g #
    """
    sea = Sea(drawing)
    # 0301 is next to it, but also to the enemy, so it goes round by 0201.
    assert sea.reach("heike-1") == {"0102": 3, "0201": 2, "0301": 3}
    sea.move("heike-1", "0301")
    assert sea.game.describe()["wake"] == ["0202", "0201", "0301"]
    cornered = Sea("""
        # # . #
         # h g #
    """)
    assert forbidden_by(cornered.move, "heike-1", "0301") == "leaving"


def test_yoshitsune_ignores_zones_but_not_ships():
    drawing = """
        . . . . G g
         # # h # # #
    """
    sea = Sea(drawing, 4, "genji")
    assert (min(sea.reach("yoshitsune")), min(sea.reach("genji-1"))) == ("0101", "0401")
    assert forbidden_by(Sea(". h G", 4, "genji").move, "yoshitsune", "0101") == "enemies"


def test_arrows_need_a_target_two_hexes_away_in_a_straight_line_with_no_unit_between():
    sea = Sea(
        """
        . g g . .
         . . . g .
        g h H . g
        """,
        phase="arrows",
    )
    assert sorted(sea.ship(key)["at"] for key in sea.targets("tomomori")) == ["0201", "0503"]
    assert [forbidden_by(sea.fight, "tomomori", f"genji-{n}", 1) for n in (1, 3, 4)] == [
        "between",
        *["bowshot"] * 2,
    ]
    assert forbidden_by(sea.fight, "tomomori", "heike-1", 1) == "friend"
    assert forbidden_by(Sea("h g", phase="arrows").fight, "heike-1", "genji-1", 1) == "bowshot"


def test_a_hit_damages_a_healthy_ship_and_eliminates_a_damaged_one():
    sea = Sea("h . g . h . . g", phase="arrows")
    assert sea.targets("heike-1") == {"genji-1": {"wins": 2, "losses": 0}}
    sea.fight("heike-1", "genji-1", 1)
    assert sea.ship("genji-1")["state"] == "damaged"
    assert sea.fight("heike-2", "genji-1", 2).words.en == (
        "Heike ship 2 shoots at Genji ship 1 (damaged): Genji ship 1 eliminated"
    )
    assert not sea.ship("genji-1")["on_map"]


@pytest.mark.parametrize("face", range(1, 7))
def test_an_archer_is_never_hurt(face):
    sea = Sea("h . G", phase="arrows")
    sea.fight("heike-1", "yoshitsune", face)
    assert (sea.ship("heike-1")["state"], sea.ship("heike-1")["deeds"]) == ("healthy", ("shot",))


def test_melee_needs_an_adjacent_enemy():
    sea = Sea("g . h g", phase="melee")
    assert sea.targets("heike-1") == {"genji-2": {"wins": 2, "losses": 2}}
    assert forbidden_by(sea.fight, "heike-1", "genji-1", 1) == "adjacent"


@pytest.mark.parametrize("damaged", [(), ("heike-1", "yoshitsune")])
@pytest.mark.parametrize("side", ["heike", "genji"])
@pytest.mark.parametrize(("face", "lost"), [(1, ["yoshitsune"]), (2, []), (3, ["heike-1"]), (6, ["heike-1"])])
def test_the_loser_of_a_melee_is_eliminated_whoever_attacked_and_whatever_its_state(
    face, lost, side, damaged
):
    sea, pair = Sea("h G", 1, side, "melee", damaged=damaged), ["heike-1", "yoshitsune"]
    sea.fight(*(pair if side == "heike" else pair[::-1]), face)
    assert [key for key in pair if sea.ship(key)["state"] == "eliminated"] == lost


def test_a_damaged_ship_fights_with_its_yellow_bar():
    assert Sea("h g", phase="melee", damaged=["genji-1"]).targets("heike-1")["genji-1"]["losses"] == 1


@pytest.mark.parametrize(
    ("attacks", "again", "melee"), [("each", False, True), ("one", False, False), ("any", True, True)]
)
def test_attacks_per_ship_are_a_setting(attacks, again, melee):
    sea = Sea("g . h g", phase="arrows", attacks=attacks)
    sea.fight("heike-1", "genji-1", 6)
    assert bool(sea.targets("heike-1")) == again
    if not again:
        assert forbidden_by(sea.fight, "heike-1", "genji-1", 6) == "attacks"
    sea.go(1, "heike", "melee")
    assert bool(sea.targets("heike-1")) == melee


def test_what_is_not_settled_is_marked_as_assumed():
    def assumed(sea):
        return {setting["rule"] for setting in sea.game.describe()["settings"] if setting["assumed"]}

    assert assumed(Sea("h")) >= {"slant", "friends", "attacks", "coast"}
    assert assumed(Sea("h")) - assumed(Sea("h", friends="pass")) == {"friends"}
    assert Sea("h . g", phase="arrows").fight("heike-1", "genji-1", 1).marks == ("assumed",)
    assert Sea("h . g", phase="arrows", arrows="win").fight("heike-1", "genji-1", 1).marks == ()


def test_the_genji_win_by_destroying_antoku():
    sea = Sea("A g", 1, "genji", "melee")
    sea.fight("genji-1", "antoku", 6)
    assert (sea.result.winner, sea.result.why.en) == ("genji", "Emperor Antoku is lost")


@pytest.mark.parametrize(("line", "on_map"), [("leaves", False), ("stays", True)])
def test_the_genji_win_with_two_ships_over_the_western_line(line, on_map):
    sea = Sea("< < . g g . . A", 4, "genji", line=line)
    assert "crosses the western line" in sea.move("genji-1", "0101").words.en
    assert (sea.result, sea.ship("genji-1")["on_map"]) == (None, on_map)
    sea.move("genji-2", "0201")
    assert sea.result.winner == "genji"


def test_a_heike_ship_beyond_the_line_counts_for_nothing():
    sea = Sea("< h . . g")
    sea.move("heike-1", "0101")
    assert (sea.game.board.through(), sea.ship("heike-1")["on_map"]) == (0, True)


def test_the_heike_win_by_wiping_out_the_genji():
    sea = Sea("h g h g", phase="melee")
    sea.fight("heike-1", "genji-1", 1)
    assert sea.result is None
    sea.fight("heike-2", "genji-2", 1)
    assert sea.result.winner == "heike"


@pytest.mark.parametrize(("faces", "winner"), [((1, 6), "heike"), ((2, 6), "genji"), ((2, 3), None)])
def test_after_five_turns_points_decide_and_yoshitsune_is_worth_more(faces, winner):
    sea = Sea("h G . h g", 5, "genji", "melee")
    sea.fight("yoshitsune", "heike-1", faces[0])
    sea.fight("genji-1", "heike-2", faces[1])
    assert sea.result is None
    sea.go(6)
    assert (sea.result.winner, sea.result.marks) == (winner, ("assumed",))


def test_the_players_may_rule_on_any_ship_but_not_stack_it():
    sea = Sea("h . . g . g")
    sea.move("heike-1", "0201")
    assert sea.do("ship", ship="heike-1", rested=True).marks == ("overruled",)
    assert sea.reach("heike-1")
    sea.do("ship", ship="genji-1", state="eliminated")
    sea.do("ship", ship="heike-1", at="0401", state="damaged")
    assert (sea.ship("heike-1")["at"], sea.ship("heike-1")["allowance"]) == ("0401", 8)
    with pytest.raises(EjdError, match="No stacking"):
        sea.do("ship", ship="genji-1", state="healthy")
    sea.do("ship", ship="genji-1", state="healthy", at="0101")
    assert sea.game.board.afloat("genji") == 2
