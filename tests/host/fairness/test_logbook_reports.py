import json
import random
from xml.etree import ElementTree

import pytest

from ejd.charts.editing import change_chart
from ejd.charts.questions import attack
from ejd.charts.store import load_chart
from tests.support.fairness_reports import example, mixed, reports, run, words


def test_devices_and_ways_of_rolling_are_kept_apart(diary):
    mixed(diary)
    found = reports()
    assert [(report["source"], report["device"], report["counts"]) for report in found] == [
        ("buttons", "e661", [0, 0, 4, 0, 6, 0]),
        ("buttons", "e662", [0, 0, 0, 5, 0, 0]),
        ("virtual", "virtual", [2, 0, 0, 0, 0, 0]),
        ("host", "e661", [0, 3, 0, 0, 0, 0]),
        ("host", "virtual", [0, 0, 0, 0, 0, 7]),
    ]
    assert (found[0]["buttons"]["left"][2], found[0]["buttons"]["right"][4]) == (4, 6)
    assert found[1]["buttons"] is None


def test_an_export_gives_the_logbook_s_own_report_even_when_joined_to_itself(diary, tmp_path):
    mixed(diary)
    for form in ("jsonl", "csv"):
        path = tmp_path / f"rolls.{form}"
        run("export", "--format", form, "-o", path)
        expected = reports() if form == "jsonl" else [report | {"luck": None} for report in reports()]
        assert reports(path) == expected
        path.write_bytes(path.read_bytes() * 2)
        assert reports(path) == expected
        assert "rows that repeated an earlier roll (27)" in run("fairness", path).stderr


def test_luck_follows_the_verdict_that_stands_and_the_bars_of_its_day(diary):
    diary.add([1] * 30, question=example())
    removed = diary.add([6], question=example())
    diary.logbook.append("verdict", {"face": 6, "question": None}, roll=removed.id)
    diary.add([1, 6], question=attack(load_chart("dan-no-ura"), "heike", "yoshitsune", arrows="right"))
    change_chart("dan-no-ura", {"units": {"heike": {"white": 5}}})
    luck = reports()[0]["luck"]
    assert (luck["attacks"], luck["left"]) == (32, {"wins": 30, "expected": 5})
    assert luck["right"] == {"wins": 1, "expected": pytest.approx(32 * 4 / 6)}
    assert "Was a side lucky in battle? Yes: Heike, beyond chance. In 32 attacks, Heike won 30" in words()


def test_the_last_evening_runs_past_midnight_and_back_to_a_long_pause(diary):
    diary.add([1] * 9)
    diary.at = "2026-05-02T20:00:00.000+09:00"
    diary.add([2] * 9, live=False, boot=2)  # played some other day, and fetched tonight
    diary.add([3] * 9, boot=3)
    diary.add([4] * 2, live=False, boot=3)  # while the cable was out
    diary.at = "2026-05-02T16:30:00.000+00:00"
    diary.add([5] * 9, boot=4)
    diary.at = "2026-05-09T10:00:00.000+09:00"
    diary.add([6], side="host", boot=5)  # not play
    assert reports("--last-evening")[0]["counts"] == [0, 0, 9, 2, 9, 0]
    assert "began at 2026-05-02 20:00" in run("fairness", "--last-evening").stderr


def test_an_evening_without_the_laptop_is_its_last_power_on(diary):
    diary.add([1] * 9)
    diary.at = "2026-05-09T10:00:00.000+09:00"
    diary.add([2] * 9, live=False, boot=2)
    diary.add([3] * 9, live=False, boot=3)
    assert [report["counts"] for report in reports("--last-evening")] == [[0, 0, 9, 0, 0, 0]]


def test_a_roll_made_unplugged_after_switching_off_and_on_joins_the_evening(diary):
    diary.add([1] * 12)
    diary.at = "2026-05-01T19:30:00.000+09:00"
    diary.add([2], live=False, boot=2)
    assert [report["counts"] for report in reports("--last-evening")] == [[12, 1, 0, 0, 0, 0]]


@pytest.mark.parametrize("day", ["01", "09"])
def test_a_second_devices_old_rolls_do_not_replace_the_evening(diary, day):
    diary.add([1] * 12)
    diary.at = f"2026-05-{day}T19:30:00.000+09:00"
    diary.add([2] * 4, live=False, device="e662")
    assert [report["counts"] for report in reports("--last-evening")] == [[12, 0, 0, 0, 0, 0]]


@pytest.mark.parametrize("kind", ["virtual", "pico"])
def test_a_device_that_is_only_ever_fetched_from_still_has_evenings(diary, kind):
    diary.add([1] * 12, device="other", kind=kind)
    for boot, day in enumerate(["09"] if kind == "virtual" else ["05", "09"]):
        diary.at = f"2026-05-{day}T19:30:00.000+09:00"
        diary.add([2] * 4, live=False, boot=boot)
    assert [report["counts"] for report in reports("--last-evening")] == [[0, 4, 0, 0, 0, 0]]


@pytest.mark.parametrize("scope", [[], ["--last-evening"]])
def test_an_empty_logbook(diary, scope):
    [report] = reports(*scope)
    assert (report["rolls"], report["counts"], report["biased"]) == (0, [0] * 6, False)
    assert "no rolls to check yet" in run("fairness", *scope).stderr


def test_plain_words_come_first_and_a_game_is_called_too_short(diary):
    faces = random.Random(4).choices(range(1, 7), k=60)
    diary.add(faces[:30], question=example())
    diary.add(faces[30:], side="right", question=example())
    said = words()
    assert said.startswith(
        "Button presses on device e661: 60 rolls Is the die biased? No sign of it. But with so few"
    )
    order = [
        "buttons differ?",
        "depend on the one before?",
        "streak unusual?",
        "lucky in battle?",
        "Chi-square",
    ]
    assert sorted(order, key=words("--details").index) == order
    assert "--trial" in run("fairness").stderr


def test_every_alarm_has_its_words(diary):
    diary.add([1, 2] * 150)
    diary.add([6] * 300, side="right")
    said = words()
    assert "biased? Yes. Face 6 comes up too often: 50.0%" in said
    assert "differ? Yes. Face 6 is 0.0% of the left's rolls and 100.0% of the right's." in said
    assert "before? Yes. After a 6, 100.0% of rolls are a 6" in said
    assert "unusual? Yes. The longest was face 6, 300 times running." in said


def test_the_plot_draws_each_button_to_scale(diary, tmp_path):
    diary.add([1, 1, 1, 2], question=example())
    diary.add([6], side="right")
    run("fairness", "--plot", tmp_path / "plot.svg")
    boxes = ElementTree.parse(tmp_path / "plot.svg").findall(".//{*}rect")
    heights = [float(box.get("height")) for box in boxes[1:]]
    shares = [0.6, 0.2, 0, 0, 0, 0.2, 0.75, 0.25, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]
    assert [height / max(heights) for height in heights] == pytest.approx(shares)
    run("fairness", "--plot", tmp_path / "plot.pdf")
    assert (tmp_path / "plot.pdf").read_bytes().startswith(b"%PDF")


def test_standard_input():
    assert json.loads(run("fairness", "-", "--json", input="1 1 2 6\n").stdout)["counts"] == [
        2,
        1,
        0,
        0,
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.csv"], "does not exist"),
        (["-", "--last-evening"], "--last-evening does not go with a FILE"),
        (["--presses", "5"], "It goes with --trial"),
        (["--port", "COM3", "--no-fetch"], "--port does not go with --no-fetch"),
        (["--plot", "plot.png"], "End plot.png in .svg or .pdf"),
        (["--plot", "absent/plot.svg"], "cannot be written"),
        (["--db", "absent.sqlite"], "There is no logbook"),
    ],
)
def test_slips(diary, arguments, cause):
    diary.add([1])
    result = run("fairness", *arguments)
    assert result.exit_code
    assert cause in result.stderr
