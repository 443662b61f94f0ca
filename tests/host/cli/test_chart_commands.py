import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from ejd.cli import cli


def ejd(line, *more):
    return CliRunner().invoke(cli, [*line.split(), *map(str, more)], catch_exceptions=False)


def objects(line):
    return [json.loads(row) for row in ejd(line + " --json").stdout.splitlines()]


def test_judge_gives_one_verdict():
    [verdict] = objects("judge yoshitsune heike --roll 6 --arrows right --damaged left")
    assert (verdict["face"], verdict["left"], verdict["right"]) == (6, "eliminated", "unharmed")


def test_judge_gives_all_six_with_exact_odds():
    verdicts = objects("judge heike yoshitsune")
    assert [(v["face"], v["odds"]) for v in verdicts] == list(enumerate(["1/6"] * 2 + ["2/3"] * 4, 1))
    assert "3 4 5 6  Ordinary Heike eliminated  2/3" in ejd("judge heike yoshitsune").stdout


def test_the_panel_reads_without_colour():
    heike, yoshitsune, lamps, numbers, *_, verdict = ejd(
        "judge heike yoshitsune --roll 1"
    ).stdout.splitlines()
    assert "white 2, covers 1" in heike
    assert "covers" not in yoshitsune
    assert heike.index("●") == lamps.index("●") == numbers.index("1")
    assert verdict.endswith("Yoshitsune eliminated.")


def test_judge_reads_a_table_of_a_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('[tables.wind]\ncells = ["[bold]", "b", "c", "d", "e", "f"]')
    shown = ejd("judge --table WIND --roll 1 --chart", path).stdout
    assert "[[bold]]" in shown
    assert shown.endswith("wind, face 1: [bold].\n")


def test_the_message_for_an_unknown_bar_is_the_way_to_enter_it():
    refused = ejd("judge heike genji")
    assert refused.exit_code == 1
    command = refused.stderr.split("`")[1].replace("WHITE YELLOW", "3 2")
    assert ejd(command.removeprefix("ejd ")).exit_code == 0
    assert objects("judge heike genji --damaged right --roll 5")[0]["bars"] == {"left": 2, "right": 2}
    assert objects("chart list")[0]["origin"] == "yours"


def test_a_named_leader_answers_to_the_name():
    ejd("chart set heike-a 4 3 --name 教経")
    assert objects("judge 教経 yoshitsune --roll 1")[0]["units"]["left"]["key"] == "heike-a"


def test_show_and_check_say_what_is_unknown_or_assumed():
    shown = ejd("chart show").stdout
    assert shown.count("unknown") == 12
    assert shown.count("Assumed:") == 2
    assert "4 of 16 bars known" in ejd("chart check").stdout
    assert "12 of 12 bars known" in ejd("chart check practice").stdout


def test_a_broken_chart_does_not_hide_the_others(ejd_home):
    (ejd_home / "charts").mkdir(parents=True)
    (ejd_home / "charts" / "Broken.TOML").write_text("oops")
    assert [(row["name"], "error" in row) for row in objects("chart list")] == [
        ("dan-no-ura", False),
        ("practice", False),
        ("sekigahara", False),
        ("broken", True),
    ]


def test_card_writes_the_format_of_its_name(tmp_path):
    for name, start in (("card.PDF", b"%PDF"), ("card.svg", b"<?xml")):
        assert ejd("chart card practice -o", tmp_path / name).exit_code == 0
        assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("judge", "Name two units"),
        ("judge heike", "needs two units"),
        ("judge heike yoshitsune --roll 7", "1<=x<=6"),
        ("judge heike yoshitsune --table weather", "takes no units"),
        ("judge --table weather", "has no tables"),
        ("judge a b --chart midway", "no chart called 'midway'"),
        ("chart check nowhere.toml", "Cannot read the chart"),
        ("chart set benkei 3 2", "no unit 'benkei'"),
        ("chart set genji 0 2", "1 to 5 columns"),
        ("chart card -o card.png", "ends in .pdf or .svg"),
        ("chart card -o no/such/folder.svg", "cannot be written"),
    ],
)
def test_a_mistake_gets_one_message(line, cause):
    result = ejd(line)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert not result.stdout


def test_a_json_verdict_loads_no_slow_library():
    command = [sys.executable, "-X", "importtime", "-m", "ejd", "judge", "heike", "yoshitsune", "--json"]
    imports = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "tomllib" in loaded
    assert not loaded & {"rich", "tomlkit", "reportlab", "starlette", "sqlite3", "filelock"}
