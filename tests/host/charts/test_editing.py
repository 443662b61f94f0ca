import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from ejd.charts.editing import OwnCharts, change_chart
from ejd.charts.store import BUILT_IN, chart_files, load_chart, own_folder
from ejd.core.errors import EjdError

SHIPPED = (BUILT_IN / "dan-no-ura.toml").read_bytes()
WEATHER = {"tables": {"weather": {"cells": list("abcdef")}}}


def enter(unit, white):
    return change_chart("dan-no-ura", {"units": {unit: {"white": white}}})


def test_a_bar_goes_into_the_users_copy_with_the_comments():
    file = enter("genji", 3)
    assert file.path == own_folder() / "dan-no-ura.toml"
    assert load_chart("DAN-NO-URA").unit("genji").white == 3
    assert file.path.read_bytes().replace(b"white = 3\n", b"") == SHIPPED
    assert (BUILT_IN / "dan-no-ura.toml").read_bytes() == SHIPPED


def test_a_change_that_is_no_chart_saves_nothing():
    before = enter("genji", 3).path.read_bytes()
    with pytest.raises(EjdError, match=r"Nothing was saved.*1 to 5 columns"):
        enter("genji", 6)
    assert (own_folder() / "dan-no-ura.toml").read_bytes() == before


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_copy_whole(step, monkeypatch):
    before = enter("genji", 3).path.read_bytes()

    def disk_full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, step, disk_full)
    with pytest.raises(EjdError, match="No space left"):
        enter("genji", 4)
    assert (own_folder() / "dan-no-ura.toml").read_bytes() == before
    assert not list(own_folder().glob("*.new"))


def test_a_broken_copy_is_reported_and_never_replaced():
    path = enter("genji", 3).path
    path.write_text("my notes, half typed")
    with pytest.raises(EjdError, match=r"dan-no-ura\.toml, line 1"):
        enter("genji", 4)
    assert path.read_text() == "my notes, half typed"


def test_changes_made_at_once_are_all_kept():
    units = ["genji", "genji-a", "genji-b", "tomomori"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(enter, units, [1, 2, 3, 4]))
    assert [load_chart().unit(unit).white for unit in units] == [1, 2, 3, 4]


def test_a_rule_is_assumed_until_it_is_settled():
    change_chart("dan-no-ura", {"rules": {"arrows": "win"}})
    assert load_chart().assumed == ("neither",)
    change_chart("dan-no-ura", {"rules": {"arrows": None}})
    assert load_chart().assumed == ("neither", "arrows")


def test_a_new_chart_never_takes_another_charts_name():
    titles = ["Practice", "関ヶ原", "関ヶ原", "../Up: there?", "NUL", "???"]
    names = [OwnCharts().create(title, WEATHER).name for title in titles]
    assert names == ["practice-2", "関ヶ原", "関ヶ原-2", "up-there", "nul-2", "chart"]
    assert [load_chart(name).title for name in names] == titles


def test_a_shared_file_is_kept_beside_the_users_own_copy():
    enter("genji", 3)
    assert OwnCharts().receive("dan-no-ura.toml", SHIPPED).name == "dan-no-ura-2"
    assert load_chart().unit("genji").white == 3
    with pytest.raises(EjdError, match=r"notes\.toml, line 1"):
        OwnCharts().receive("notes.toml", b"hello")
    assert list(chart_files()) == ["dan-no-ura", "practice", "sekigahara", "dan-no-ura-2"]
