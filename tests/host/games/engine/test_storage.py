"""Games in the logbook, and `ejd game`."""

import json

import pytest
from click.testing import CliRunner

from ejd.charts.editing import change_chart
from ejd.cli import cli
from ejd.core.errors import EjdError
from ejd.core.roll import Roll
from ejd.games.engine.storage import last_played, start_game, stored_game, stored_games
from ejd.games.registry import game_called
from ejd.logbook import Logbook
from tests.support.command import json_lines
from tests.support.tools import ROOT

BATTLE, CAMPAIGN = game_called("dan-no-ura"), game_called("ohama")
NOTE = {"type": "note", "text": "Tea"}


@pytest.fixture
def logbook():
    with Logbook() as opened:
        yield opened


@pytest.fixture
def first_release(logbook):
    """Two games as format 1 stores them. The file never changes: every later release must read it."""
    for line in (
        (ROOT / "tests/fixtures/release-0.2/game-entries-1.jsonl").read_text(encoding="utf-8").splitlines()
    ):
        entry = json.loads(line)
        if entry["roll"] and not logbook.roll(entry["roll"]):
            face = entry["body"]["face"]
            logbook.add_roll(
                Roll("d", "j", entry["roll"], face, "left", 1, 0, face - 1, "absent"), "pico", True
            )
        logbook.append(**entry)


def run(*arguments):
    return CliRunner().invoke(cli, ["game", *arguments], catch_exceptions=False)


def test_games_of_the_first_format_replay_without_their_chart(first_release):
    rows = json_lines(run("list", "--json").stdout)
    assert [(row["number"], row["game"], row["finished"], row["winner"], row["players"]) for row in rows] == [
        (1, "dan-no-ura", True, "heike", {"heike": "Aki"}),
        (2, "ohama", True, "ohtomo", {}),
    ]
    battle = run("report", "1").stdout
    assert "Victory for the Heike: Heike 6 points, Genji 2 *" in battle
    assert "Ordinary Genji: 14 healthy, 1 eliminated" in battle
    assert "(lamp 6) [undone]" in battle
    assert "5 (2+0+3) against 2: Ohtomo retreats one box and loses one unit" in run("report").stdout


def test_the_list_and_the_report_in_japanese(first_release):
    assert "  進撃の大海人  大友の勝利：" in run("list", "--language", "ja").stdout.splitlines()[1]
    assert run("report", "1", "--language", "JA").stdout.startswith("決戦壇の浦\n")


def test_the_commands_say_what_is_missing(tmp_path):
    listed = run("list")
    assert (listed.exit_code, listed.stdout) == (0, "")
    assert "no games yet" in listed.stderr
    for arguments, cause in (
        (["report"], "no games yet"),
        (["report", "0"], "no game 0"),
        (["list", "--db", str(tmp_path / "slip.sqlite")], "no logbook at"),
    ):
        result = run(*arguments)
        assert (result.exit_code, result.stdout) == (1, "")
        assert cause in result.stderr


@pytest.mark.parametrize(
    ("beginning", "step", "cause"),
    [
        ({"format": 2}, NOTE, "newer ejd (format 2"),
        ({"game": "midway"}, NOTE, "no game called 'midway'"),
        ({}, {"type": "parley"}, '"type" must be one of'),
    ],
)
def test_a_game_that_cannot_be_read_is_named_and_spares_the_others(logbook, beginning, step, cause):
    entry = logbook.append("game", {"format": 1, "game": "ohama", "settings": {}} | beginning)
    logbook.append("game-step", step, game=entry.id)
    start_game(logbook, CAMPAIGN)
    unreadable, sound = json_lines(run("list", "--json").stdout)
    assert cause in unreadable["error"]
    assert sound["standing"] == "Unfinished: Set-up"
    assert cause in run("report", "1").stderr
    with pytest.raises(EjdError, match="untouched"):
        stored_game(logbook, 1).add(NOTE)
    assert len(logbook.game_entries(entry.id)) == 1


def test_a_new_game_remembers_the_owners_answers_and_nothing_else(logbook, own_chart):
    first = start_game(logbook, BATTLE, own_chart)
    first.add({"type": "settings", "antoku": "heike-b", "points": {"yoshitsune": 7}})
    first.add({"type": "count", "unit": "genji", "damaged": 0, "eliminated": 3})
    start_game(logbook, CAMPAIGN).add({"type": "settings", "first": "ohtomo", "tie": "attacker"})

    state = start_game(logbook, BATTLE, own_chart).read().game.describe()
    assert (state["antoku"], state["forces"]["genji"]["afloat"]) == ("heike-b", 18)
    assert {group["key"]: group["value"] for group in state["groups"] if group["value"]} == {"yoshitsune": 7}
    state = start_game(logbook, CAMPAIGN).read().game.describe()
    assert (state["first"], state["rules"]["tie"]) == ("ohtomo", "attacker")


def test_an_answer_that_no_longer_fits_the_chart_is_asked_again(logbook, own_chart):
    start_game(logbook, BATTLE, own_chart).add({"type": "settings", "antoku": "heike-b"})
    smaller = change_chart("dan-no-ura", {"units": {"heike-b": None}}).load()
    assert start_game(logbook, BATTLE, smaller).read().game.describe()["antoku"] is None


def test_starting_twice_makes_one_game_and_the_last_played_is_found(logbook):
    assert last_played(logbook) is None
    assert [start_game(logbook, CAMPAIGN).number for _ in range(2)] == [1, 1]
    stored_game(logbook, 1).add(NOTE)
    assert start_game(logbook, CAMPAIGN).number == last_played(logbook).number == 2
    stored_game(logbook, 1).add(NOTE)
    assert (last_played(logbook).number, len(stored_games(logbook))) == (1, 2)


def test_a_step_that_is_rolled_back_leaves_no_trace(logbook):
    kept = start_game(logbook, CAMPAIGN)

    def fail_after_a_step():
        with logbook.transaction():
            kept.add(NOTE)
            raise OSError

    with pytest.raises(OSError):  # noqa: PT011
        fail_after_a_step()
    assert kept.read().steps == ()


def test_two_programs_may_keep_one_game(logbook):
    ours = start_game(logbook, CAMPAIGN)
    ours.add({"type": "result", "winner": "ohama"})
    assert ours.read().position.result().winner == "ohama"
    with Logbook() as other:
        stored_game(other, 1).add({"type": "undo"})
    with pytest.raises(EjdError, match="nothing left to undo"):
        ours.add({"type": "undo"})
