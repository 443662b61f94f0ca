import csv
import json

import pytest

from ejd.logbook import export

TURNS = [(1, 1)] * 3 + [(None, None)] * 4


def rows(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_roll_has_its_game_and_turn_and_a_game_can_be_chosen(laptop):
    club = laptop(released=True)
    everything = rows(club.run("export", "--json"))
    assert [(roll.get("game"), roll.get("turn")) for roll in everything] == TURNS
    table = list(csv.DictReader(club.run("export").stdout.splitlines()))
    assert [(row["game"], row["turn"]) for row in table] == [(str(g or ""), str(t or "")) for g, t in TURNS]
    assert rows(club.run("export", "--json", "--game", 1)) == [roll for roll in everything if "game" in roll]
    assert "no rolls that match" in club.run("export", "--game", 2).stderr
    assert "no game 3" in club.run("export", "--game", 3).stderr


@pytest.mark.parametrize(
    ("since", "numbers"),
    [
        ("2026-05-01T00:00:01+09:00", [2, 3]),
        ("2026-04-30T15:00:02Z", [3]),
        ("2026/4/29", [1, 2, 3]),
        ("２０２６年４月２９日 9:30", [1, 2, 3]),
        ("2026-05-03", []),
    ],
)
def test_since(laptop, clock, since, numbers):
    club = laptop()
    club.roll(1), club.roll(2), club.roll(3, live=False)
    assert [roll["number"] for roll in rows(club.run("export", "--json", "--since", since))] == numbers


@pytest.mark.parametrize("since", ["01/02/2026", "2026-02-30", "", "0001-01-01"])
def test_a_date_is_never_guessed(laptop, since):
    assert "year first" in laptop().run("export", "--since", since).stderr


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["x.jsonl"], b'{"device"'),
        (["X.JSON"], b'{"device"'),
        (["x.txt", "--json"], b'{"device"'),
        (["x.txt"], b"\xef\xbb\xbfdevice,"),
        (["x.jsonl", "--format", "csv"], b"\xef\xbb\xbfdevice,"),
    ],
)
def test_the_file_s_name_gives_its_format(laptop, tmp_path, arguments, start):
    laptop(released=True).run("export", "-o", tmp_path / arguments[0], *arguments[1:])
    assert (tmp_path / arguments[0]).read_bytes().startswith(start)


def test_a_csv_can_be_worded_in_japanese(laptop):
    assert "平家の兵" in laptop(released=True).run("export", "--language", "ja").stdout


def test_a_failed_export_leaves_the_previous_file(laptop, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    club = laptop(released=True)
    club.put("rolls.csv", "last week's")
    before = club.files()
    monkeypatch.setattr(export, "verdict_and_corrected", disk_full)
    result = club.run("export", "-o", club.home / "rolls.csv")
    assert (result.exit_code, "No space left" in result.stderr, club.files()) == (1, True, before)


@pytest.mark.parametrize("command", ["export", "backup"])
def test_no_logbook_is_written_over(laptop, command):
    ours, theirs = laptop(), laptop(released=True)
    before = theirs.files()
    assert "is a logbook" in ours.run(command, "-o", theirs.logbook.path).stderr
    assert "logbook itself" in theirs.run(command, "-o", theirs.logbook.path).stderr
    assert theirs.files() == before
