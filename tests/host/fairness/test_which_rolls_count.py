import json
import re
from pathlib import Path

import pytest

from ejd.charts.contest import fight
from ejd.charts.store import load_chart
from ejd.cli.terminal.trial import fetch
from ejd.core.roll import Roll
from ejd.logbook.by_hand import HandRolls
from tests.support.fairness_reports import example, mixed, reports, run, words


def test_the_answers_fit_a_few_lines_and_the_figures_wait_behind_details(diary):
    diary.add([1, 2], question=example())
    diary.add([5, 5], side="right")
    short = run("fairness").stdout
    assert len(short.splitlines()) <= 12
    assert "Faces 1-6: 1, 1, 0, 0, 2, 0" in short
    assert not re.search("e-value|chi-square", short, re.IGNORECASE)
    assert re.search("e-value Needed for Yes Chi-square p-value Bias", words("--details"))


def test_the_whole_report_is_in_japanese_on_request(diary):
    diary.add([1, 2] * 150, question=example())
    diary.add([6] * 300, side="right")
    said = words("--language", "ja", "--details")
    assert "はい、平家（偶然では説明できない）" in said
    assert not re.search("[a-z]{2}", said.replace("e661", "").replace("e+", "").replace("e-", ""))


@pytest.mark.parametrize(("back_to", "boot"), [("18:10", 2), ("18:10", 3), ("07:10", 2)])
def test_setting_the_clock_back_loses_none_of_the_evening(diary, back_to, boot):
    diary.add([1] * 9)
    diary.at = "2026-05-02T19:00:00.000+09:00"
    diary.add([2] * 9, boot=2)
    diary.at = f"2026-05-02T{back_to}:00.000+09:00"
    diary.add([3] * 9, boot=boot)
    diary.add([4] * 2, boot=boot, live=False)
    assert reports("--last-evening")[0]["counts"] == [0, 9, 9, 2, 0, 0]


def test_an_evening_under_a_clock_that_ran_days_ahead_is_not_the_last(diary):
    diary.add([1] * 9)
    diary.at = "2026-04-20T19:00:00.000+09:00"
    diary.add([2] * 9, boot=2)
    assert reports("--last-evening")[0]["counts"] == [0, 9, 0, 0, 0, 0]


def test_rolls_entered_by_hand_have_their_own_report_and_change_no_other(diary):
    hand = HandRolls(diary.logbook)
    hand.add(6, "left")
    mixed(diary)
    before = [report for report in reports() if report["source"] != "hand"]
    for face, side in [(6, "left"), (1, "right"), (2, None)]:
        HandRolls(diary.logbook).add(face, side)
    hand.take_back(hand.add(5, "right").id)
    [by_hand] = [report for report in reports() if report["source"] == "hand"]
    assert [report for report in reports() if report["source"] != "hand"] == before
    assert (before[0]["alarm_at"], before[1]["alarm_at"], by_hand["alarm_at"]) == (50, 2400, 50)
    assert by_hand["counts"] == [1, 1, 0, 0, 0, 2]
    assert (by_hand["buttons"]["left"], by_hand["buttons"]["right"]) == ([0] * 5 + [2], [1] + [0] * 5)
    assert "Entered by hand: 4 rolls" in words()


def test_a_roll_taken_back_starts_no_evening(diary):
    diary.add([1] * 9)
    diary.at = "2026-05-09T19:00:00.000+09:00"
    hand = HandRolls(diary.logbook)
    hand.take_back(hand.add(5).id)
    assert [report["counts"] for report in reports("--last-evening")] == [[9, 0, 0, 0, 0, 0]]


@pytest.mark.parametrize("sound", [[], [1, 2, 3]])
def test_a_stored_face_that_its_count_and_draw_deny_is_left_out_and_reported(diary, sound):
    for face in sound:
        diary.add([face])
    diary.logbook.add_roll(Roll("e661", "j1", 9, 6, "left", 1, 600, 2, "healthy"), "pico", True)
    [report] = reports()
    assert (report["rolls"], report["contradicted"]) == (len(sound), 1)
    assert (
        "1 roll whose face contradicts its count and draw (the first is number 9 of" in run("fairness").stderr
    )


def test_a_device_that_cannot_be_reached_only_earns_a_note(diary, capsys):
    fetch(diary.logbook, "no-such-port", required=False)
    assert "No rolls could be fetched" in capsys.readouterr().err


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_an_exported_face_that_was_changed_is_left_out_and_reported(diary, tmp_path, form):
    diary.add([1, 2, 3])
    path = tmp_path / f"rolls.{form}"
    run("export", "--format", form, "-o", path)
    path.write_text(path.read_text().replace(",2,2,left", ",2,6,left").replace('"face": 2', '"face": 6'))
    [report] = reports(path)
    assert (report["counts"], report["contradicted"]) == ([1, 0, 1, 0, 0, 0], 1)
    assert (
        "contradicts its count and draw (the first is number 2 of journal j1)" in run("fairness", path).stderr
    )


def test_a_saved_stream_of_rolls_by_hand_loses_those_that_were_taken_back(diary, tmp_path):
    hand = HandRolls(diary.logbook)
    first, slip, last = (hand.add(face).to_json() for face in (1, 2, 3))
    struck = {"taken_back": {key: slip[key] for key in ("device", "journal", "number")}}
    (path := tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, [first, slip, struck, last])))
    assert [(one["source"], one["counts"]) for one in reports(path)] == [("hand", [1, 0, 1, 0, 0, 0])]


def test_luck_covers_contests_of_totals_in_the_logbook_and_its_export(diary, tmp_path):
    chart = load_chart(str(Path(__file__).parents[2] / "fixtures/release-0.2/contest.toml"))
    # 4 against 5 gives 9-5, 7-5, 5-5, 4-6, 4-8 and 4-10: the left wins on two faces and the right on three.
    diary.add([1] * 28 + [3, 4], question=fight(chart, 4, 5))
    luck = reports()[0]["luck"]
    assert (luck["attacks"], luck["ahead"], luck["alarm"]) == (30, "left", True)
    assert (luck["left"], luck["right"]) == ({"wins": 28, "expected": 10}, {"wins": 1, "expected": 15})
    run("export", "--format", "jsonl", "-o", tmp_path / "rolls.jsonl")
    assert reports(tmp_path / "rolls.jsonl")[0]["luck"] == luck
