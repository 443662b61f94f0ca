"""A chart or a map that is deleted or replaced can be brought back."""

import shutil
from pathlib import Path

import pytest

from ejd.charts.editing import OwnCharts
from ejd.charts.store import BUILT_IN, load_chart
from tests.support.command import ejd, json_lines
from tests.support.drawn_sea import PRACTICE
from tests.support.stepped import Stepped

FRIENDS = (BUILT_IN / "dan-no-ura.toml").read_bytes().replace(b"white = 2", b"white = 4")


@pytest.fixture
def app():
    OwnCharts().change("dan-no-ura", {"units": {"genji": {"white": 3}}})
    stepped = Stepped(chart="dan-no-ura")
    yield stepped
    stepped.close()


def restore_newest(app):
    return app.ask("/api/trash/restore", {"number": app.ask("/api/trash")[0]["number"]})["name"]


def test_the_owners_panel_is_not_listed_under_the_friends_name(app):
    OwnCharts().receive("tanaka.toml", FRIENDS)
    app.ask("/api/charts/adopt", {"chart": "tanaka"})
    own = {row["name"]: row for row in app.ask("/api/charts") if row["origin"] == "yours"}
    assert set(own) == {"dan-no-ura", "dan-no-ura-previous"}
    assert [name for name, row in own.items() if row["previous"]] == ["dan-no-ura-previous"]
    assert load_chart().unit("heike").white == 4
    assert load_chart("dan-no-ura-previous").unit("genji").white == 3


def test_a_reset_chart_comes_back_into_use(app):
    app.ask("/api/charts/remove?confirmed=1", {"chart": "dan-no-ura"})
    assert app.app.current_chart.chart.unit("genji").white is None
    assert restore_newest(app) == "dan-no-ura"
    assert app.app.current_chart.chart.unit("genji").white == 3
    assert app.ask("/api/trash") == []
    assert "brought back already" in app.ask("/api/trash/restore", {"number": 1}, 400)["error"]


def test_a_chart_from_before_a_row_was_removed_comes_back_beside_it(app):
    app.ask("/api/chart/remove-row?confirmed=1", {"chart": "dan-no-ura", "group": "units", "key": "genji"})
    assert load_chart(restore_newest(app)).unit("genji").white == 3
    assert "genji" not in [unit.key for unit in load_chart().units]


def test_a_replaced_map_and_a_deleted_one_come_back(app):
    maps = "/api/maps/dan-no-ura"
    for name, title in (("practice", "Mine"), ("mine", "Mine"), ("mine", "Changed")):
        app.ask(f"{maps}/{name}", {"map": {**PRACTICE, "title": title}})
    app.ask(f"{maps}/mine/delete", {})
    assert [(item["name"], item["game"]) for item in app.ask("/api/trash")] == [("mine", "dan-no-ura")] * 2
    names = [restore_newest(app), restore_newest(app)]
    titles = {name: app.ask(f"{maps}/{name}")["map"]["title"] for name in names}
    assert titles == {"mine": "Changed", "mine-2": "Mine"}


def test_nothing_is_deleted_if_no_copy_can_be_kept(app, ejd_home):
    (ejd_home / "trash").write_text("in the way")
    app.ask("/api/charts/remove?confirmed=1", {"chart": "dan-no-ura"}, 400)
    assert load_chart().unit("genji").white == 3


def test_the_command_lists_and_restores_a_trash_of_format_1(ejd_home):
    shutil.copytree(Path(__file__).parents[2] / "fixtures/release-0.3/trash", ejd_home / "trash")
    listed = json_lines(ejd("chart", "restore", "--json").stdout)
    assert [(item["number"], item["name"], item["game"]) for item in listed] == [
        (2, "strait", "dan-no-ura"),
        (1, "contest", None),
    ]
    assert "as contest" in ejd("chart", "restore", 1).stdout
    assert load_chart("contest").contests
    assert "as strait" in ejd("chart", "restore", 2).stdout
    assert (ejd_home / "maps/strait.dan-no-ura.toml").is_file()
