import tomllib

import pytest

from ejd.charts.contest import fight
from ejd.charts.editing import OwnCharts, change_chart
from ejd.charts.field_edits import added, blank_rows, entered, neighbour
from ejd.charts.store import BUILT_IN, chart_files, find_chart, load_chart
from ejd.core.errors import EjdError

SHIPPED = (BUILT_IN / "dan-no-ura.toml").read_bytes()


def enter(name, place, value):
    return change_chart(name, entered(load_chart(name), place, value)).load()


def saved(name):
    return tomllib.loads(find_chart(name).read().decode())


def test_a_typed_name_is_the_name_in_both_languages():
    chart = enter("dan-no-ura", ["units", "tomomori", "name"], "Munemori")
    assert chart.unit("tomomori").called == ("Munemori", "Munemori")
    assert enter("practice", ["left"], "北軍").left.called == ("北軍", "北軍")


def test_a_typed_cell_is_the_cell_in_both_languages_and_the_others_keep_theirs():
    weather = enter("practice", ["tables", "weather", "cells", 0], "雪").table("weather")
    assert (weather.cells[:2], weather.cells_ja[:2]) == (("雪", "Clear"), ("雪", "晴れ"))
    weather = enter("practice", ["tables", "weather", "cells", 0], "雨").table("weather")
    assert (weather.cells[0], weather.cells_ja[0]) == ("Rain", "雨")


def test_an_army_can_be_renamed_when_its_units_go_by_its_name():
    OwnCharts().receive("mine.toml", b'[left]\nname = "West"\n[units.a]\nside = "West"')
    assert enter("mine", ["left"], "North").unit("a").side == "left"


def test_sekigahara_is_entered_value_by_value():
    battle = ["contests", "battle"]
    for lamp, bonus in enumerate((5, 3, 1, 1, 3, 5)):
        enter("sekigahara", [*battle, "left_bonus" if lamp < 3 else "right_bonus", lamp], bonus)
    enter("sekigahara", [*battle, "compare"], "ratio")
    enter("sekigahara", [*battle, "outcomes", 1, "from"], 2.5)
    chart = enter("sekigahara", [*battle, "outcomes", 0, "from"], 1)
    assert chart.contest().left_bonus == (5, 3, 1, 0, 0, 0)
    assert fight(chart, 2, 5).read(4)["result_ja"] == "壊滅"
    assert b"# No public source" in find_chart("sekigahara").read()


def test_outcomes_are_added_and_removed():
    outcomes = ["contests", "battle", "outcomes"]
    enter("sekigahara", [*outcomes, 2, "result"], "routs")
    assert [o.result for o in enter("sekigahara", [*outcomes, 0], None).contest().outcomes] == [
        "is eliminated",
        "routs",
    ]


def test_a_chart_is_format_2_only_while_it_uses_something_new():
    assert saved(OwnCharts().create("Plain", blank_rows(["left", "right", "table"])).name)["format"] == 1
    change_chart("plain", added(load_chart("plain"), "contest"))
    assert saved("plain")["format"] == 2
    change_chart("plain", {"contests": {"contest-1": None}})
    assert saved("plain")["format"] == 1
    assert "contests" not in saved("plain")


@pytest.mark.parametrize(
    "place", [[], ["units", "benkei", "name"], ["units", "genji", "cells", 0], ["rules", "x"], [[], {}]]
)
def test_an_entry_for_no_part_of_the_chart_is_refused(place):
    with pytest.raises(EjdError, match="no longer there"):
        enter("dan-no-ura", place, "x")


@pytest.mark.parametrize(
    "text",
    [
        '[units.a]\nside = "left" # kept\n[units.x]\nside = "right"\n[units.b]\nside = "left"',
        '[units.a]\nside = "left" # kept\n[left]\n[units.x]\nside = "right"\n'
        '[Right]\n[units.B]\nside = "left"\n',
        '[units] # kept\na = { side = "left" }\nx = { side = "right" }\nb = { side = "left" }\n',
        'units = { a = { side = "left" }, x = { side = "right" }, b = { side = "left" } } # kept',
        '# kept\n[units]\na.side = "left"\nx.side = "right"\nb.side = "left"\n',
    ],
    ids=["sections", "scattered", "inline", "one-line", "dotted"],
)
def test_rows_change_places_however_the_file_is_written(text):
    chart = OwnCharts().receive("mine.toml", text.encode()).load()
    assert (neighbour(chart, "units", "a", 1), neighbour(chart, "units", "a", -1)) == ("b", None)
    file = OwnCharts().swap_rows("mine", "units", "a", "b")
    assert [unit.key for unit in file.load().units] == ["b", "x", "a"]
    assert b"# kept" in file.read()


def test_removing_the_users_copy_brings_the_built_in_chart_back():
    enter("dan-no-ura", ["units", "genji", "white"], 3)
    OwnCharts().remove("dan-no-ura")
    assert load_chart().unit("genji").white is None
    with pytest.raises(EjdError, match="not one of your own"):
        OwnCharts().remove("dan-no-ura")


def test_a_friends_panel_takes_the_games_name_and_the_owners_is_kept():
    enter("dan-no-ura", ["units", "genji", "white"], 3)
    name = OwnCharts().receive("dan-no-ura.toml", SHIPPED.replace(b"white = 2", b"white = 4")).name
    OwnCharts().adopt(name, "dan-no-ura")
    assert load_chart().unit("heike").white == 4
    assert load_chart("dan-no-ura-previous").unit("genji").white == 3
    assert len(chart_files()) == 4


@pytest.mark.parametrize("untouched", ["", "-"], ids=["new", "from 0.2"])
def test_a_typed_dash_is_a_cell_and_an_emptied_one_is_blank(untouched):
    OwnCharts().create("Mine", {"tables": {"wind": {"cells": [untouched] * 6}}})
    cells = ["tables", "wind", "cells"]
    assert enter("mine", [*cells, 0], "-").table("wind").blank == (1, 2, 3, 4, 5)
    assert enter("mine", [*cells, 1], "Calm").table("wind").blank == (2, 3, 4, 5)
    wind = enter("mine", [*cells, 1], None).table("wind")
    assert (wind.cells, wind.blank) == (("-",) * 6, (1, 2, 3, 4, 5))
