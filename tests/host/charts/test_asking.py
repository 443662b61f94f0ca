import json
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete
from click.testing import CliRunner

from ejd.charts.editing import OwnCharts
from ejd.cli import cli
from ejd.logbook import Logbook

CONTEST = Path(__file__).parents[2] / "fixtures" / "release-0.2" / "contest.toml"


def ejd(line, *more):
    return CliRunner().invoke(cli, [*line.split(), *map(str, more)], catch_exceptions=False)


def objects(line, *more):
    return [json.loads(row) for row in ejd(line, *more, "--json").stdout.splitlines()]


@pytest.mark.parametrize(
    ("who", "side"),
    [("heike", "left"), ("Genji", "right"), ("yoshitsune", "right"), ("平家", "left"), ("RIGHT", "right")],
)
def test_a_side_is_named_by_its_unit_its_army_or_its_place(who, side):
    [verdict] = objects(f"judge heike yoshitsune --roll 1 --damaged {who} --arrows {who}")
    assert (verdict["damaged"], verdict["arrows"]) == ([side], side)


def test_judge_reads_a_contest():
    [verdict] = objects("judge --totals 4 2 --roll 6 --chart", CONTEST)
    wanted = {"face": 6, "totals": {"left": 4, "right": 7}, "loser": "left", "result": "retreats"}
    assert wanted.items() <= verdict.items()
    assert "4 5 6  East is eliminated  1/2" in ejd("judge --totals 2 5 --chart", CONTEST).stdout


def test_several_contests_need_a_name(tmp_path):
    text = CONTEST.read_text(encoding="utf-8")
    path = tmp_path / "two.toml"
    path.write_text(
        text + text[text.index("[contests") : text.index("[tables")].replace("battle", "siege"), "utf-8"
    )
    assert "battle, siege. Give it with --contest" in ejd("judge --totals 1 2 --chart", path).stderr
    assert objects("judge --totals 1 2 --contest siege --chart", path)[0]["contest"]["key"] == "siege"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("judge heike yoshitsune --damaged tomomori", "Give one of: heike, yoshitsune, left, right"),
        ("judge --totals 1 2", "has no contests. Choose another chart. Give it with --chart"),
        ("judge --totals 1 2 --chart sekigahara", "`ejd play --chart sekigahara`"),
        ("judge --contest battle --chart sekigahara", "Add --totals"),
        ("judge heike yoshitsune --totals 1 2", "takes no units"),
        ("roll --virtual heike", "needs two units"),
    ],
)
def test_a_mistake_gets_its_fix(line, cause):
    assert cause in ejd(line).stderr


def test_a_verdict_in_japanese():
    assert ejd("judge heike yoshitsune --roll 1 --language ja").stdout.endswith("出目 1：義経を除去。\n")
    assert "引き分け" in ejd("judge heike yoshitsune --language ja").stdout


def test_roll_answers_an_attack_and_keeps_its_verdicts():
    rolls = objects("roll heike yoshitsune --virtual --count 8")
    assert [roll["left"] == "eliminated" for roll in rolls] == [roll["face"] > 2 for roll in rolls]
    assert [roll["left"] for roll in map(json.loads, ejd("export --format jsonl").stdout.splitlines())] == [
        roll["left"] for roll in rolls
    ]


def test_a_command_says_which_chart_it_used_when_the_page_is_on_another():
    assert not ejd("judge heike yoshitsune").stderr
    with Logbook() as logbook:
        logbook.append("chart-chosen", {"chart": "practice"})
    for line in ("judge heike yoshitsune --json", "judge riders marines", "chart show"):
        assert "Using the dan-no-ura chart. The page is on practice" in ejd(line).stderr
    assert not ejd("judge heike yoshitsune --chart dan-no-ura").stderr


def test_rows_made_on_the_page_are_shown_by_name():
    rows = {"tables": {"table-1": {"name": "Wind", "cells": list("abcdef")}}}
    OwnCharts().create("Mine", rows | {"units": {"left-1": {"side": "left", "name": "Pikes"}}})
    for shown in (ejd("chart show mine").stdout, ejd("judge --chart mine").stderr):
        assert "Wind" in shown
        assert "Pikes" in shown
        assert "-1" not in shown


@pytest.mark.parametrize(
    ("line", "typed", "offered"),
    [
        ("judge", "yo", ["yoshitsune"]),
        ("judge", "義", ["義経"]),
        ("roll --chart practice riders", "", ["sailors", "marines", "admiral"]),
        ("judge heike yoshitsune --damaged", "", ["heike", "yoshitsune", "left", "right"]),
        ("judge --chart practice --table", "w", ["weather"]),
        ("judge --chart sekigahara --contest", "", ["battle"]),
        ("chart show", "se", ["sekigahara"]),
        ("judge --chart nowhere", "", []),
    ],
)
def test_the_shell_completes_names_from_the_chart(line, typed, offered):
    items = ShellComplete(cli, {}, "ejd", "_EJD_COMPLETE").get_completions(line.split(), typed)
    assert [item.value for item in items] == offered
