import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ejd.charts.questions import attack
from ejd.charts.store import load_chart
from ejd.core.roll import Roll
from ejd.logbook import Logbook, LogbookError, book, file
from ejd.logbook.export import as_text, write_csv, write_jsonl


def roll(number, journal="ja", device="e66138aa", draw=0):
    return Roll(device, journal, number, draw + 1, "left", 1, 0, draw, "absent")


@pytest.fixture
def logbook():
    with Logbook() as logbook:
        yield logbook


def test_a_roll_is_stored_once_and_other_contents_are_a_conflict_once(logbook):
    stored = logbook.add_roll(roll(1), "pico", live=True)
    assert logbook.add_roll(roll(1), "pico", live=False) is None
    conflict = logbook.add_roll(roll(1, draw=3), "pico", live=True)
    assert (conflict.kind, conflict.roll, conflict.body["face"]) == ("conflict", stored.id, 4)
    assert logbook.add_roll(roll(1, draw=3), "pico", live=True) is None
    assert list(logbook.rolls()) == [stored]


@given(st.lists(st.integers(1, 25), unique=True))
def test_in_whatever_order_rolls_arrive_they_come_out_in_order_and_the_gaps_are_known(
    tmp_path_factory, numbers
):
    with (
        Logbook(tmp_path_factory.mktemp("order") / "logbook") as logbook,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(book, "_PAGE", 4)
        with logbook.transaction():
            for number in numbers:
                logbook.add_roll(roll(number), "pico", live=False)
        assert [stored.number for stored in logbook.rolls()] == sorted(numbers)
        assert [stored.number for stored in logbook.newest_rolls(3)] == sorted(numbers)[-3:]
        gaps = logbook.missing("e66138aa", "ja", range(3, 22))
        assert [number for gap in gaps for number in gap] == [n for n in range(3, 22) if n not in numbers]


@pytest.mark.parametrize(
    "statement", ["DELETE FROM rolls", "UPDATE rolls SET face = 6", "DELETE FROM entries"]
)
def test_it_only_grows(logbook, statement):
    logbook.add_roll(roll(1), "pico", live=True)
    logbook.append("note", {})
    with pytest.raises(LogbookError, match="only grows"):
        logbook.query(statement)


def test_a_later_format_is_reached_by_its_migration(logbook, monkeypatch):
    stored = logbook.add_roll(roll(1), "pico", live=True)
    monkeypatch.setattr(file, "MIGRATIONS", [*file.MIGRATIONS, ["CREATE TABLE later (x)"]])
    monkeypatch.setattr(file, "SCHEMA_VERSION", file.SCHEMA_VERSION + 1)
    with Logbook() as later:
        assert (list(later.rolls()), later.query("SELECT * FROM later")) == ([stored], [])


def test_another_programs_file_is_refused_untouched(tmp_path):
    text, database = tmp_path / "rolls.csv", tmp_path / "other.db"
    text.write_text("face\n1\n")
    with closing(sqlite3.connect(database)) as other:
        other.execute("CREATE TABLE recipes (name)")
    for path in (text, database):
        before = path.read_bytes()
        with pytest.raises(LogbookError, match="not an ejd logbook"):
            Logbook(path)
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    "value",
    [
        "=1+1",
        "+1",
        "-1",
        "@SUM(A1)",
        "\t=A1",
        " =A1",
        "＝1",
        "1/2",
        "1-2",
        "12e3456",
        "0123",
        "TRUE",
        "'x",
        "5%",
        "3 May",
        "Jan-5",
        "5pm",
        "SEPT 2",
        "3 May 1185 5:30 a.m.",
        "1185-04-25T07:32",
        "３月５日",
        "R5.4.1",
    ],
)
def test_what_a_spreadsheet_would_compute_or_convert_is_marked_as_text(value):
    assert as_text(value) == "'" + value


@pytest.mark.parametrize(
    "value",
    ["Yoshitsune", "義経", "e6613852831a2b2c", "503a0b", "2nd Army", "May", "3 Marines", "T34", "部隊1"],
)
def test_plain_text_is_left_alone(value):
    assert as_text(value) == value


def test_an_export_carries_the_verdict_that_stands_and_keeps_its_text_as_text(logbook):
    stored = logbook.add_roll(roll(1, device="5031e45"), "pico", live=True)
    logbook.add_roll(roll(2, device="5031e45"), "pico", live=False)
    verdict = attack(load_chart("dan-no-ura"), "heike", "yoshitsune").read(1)
    logbook.append("verdict", verdict, roll=stored.id)
    verdict["units"]["right"]["name"] = '=HYPERLINK("x"),\n義経'
    logbook.append("verdict", verdict, roll=stored.id)

    table, lines = io.StringIO(newline=""), io.StringIO()
    assert write_csv(logbook, table) == write_jsonl(logbook, lines) == 2
    first, second = csv.DictReader(io.StringIO(table.getvalue(), newline=""))
    assert first["result"] == '\'=HYPERLINK("x"),\n義経 eliminated'
    assert (first["device"], first["right"], first["corrected"]) == ("'5031e45", "eliminated", "true")
    assert (second["time"], second["fetched"], second["result"]) == ("", "true", "")
    first, second = map(json.loads, lines.getvalue().splitlines())
    assert (first["device"], first["right"], first["bars"]) == ("5031e45", "eliminated", verdict["bars"])
    assert (second["time"], "right" in second) == (None, False)


def test_a_verdict_that_was_taken_back_is_exported_as_none_and_one_attached_later_as_corrected(logbook):
    verdict = attack(load_chart("dan-no-ura"), "heike", "yoshitsune").read(1)
    removed, attached = (logbook.add_roll(roll(number), "pico", live=True).id for number in (1, 2))
    logbook.append("verdict", verdict, roll=removed)
    logbook.append("verdict", {"face": 1, "question": None, "afterwards": True}, roll=removed)
    logbook.append("verdict", verdict | {"afterwards": True}, roll=attached)
    table, lines = io.StringIO(), io.StringIO()
    write_csv(logbook, table)
    write_jsonl(logbook, lines)
    rows = csv.DictReader(table.getvalue().splitlines())
    assert [(row["right"], row["corrected"]) for row in rows] == [("", "true"), ("eliminated", "true")]
    rolls = map(json.loads, lines.getvalue().splitlines())
    assert [(row.get("right"), row["corrected"]) for row in rolls] == [(None, True), ("eliminated", True)]
