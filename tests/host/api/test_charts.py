import subprocess
import sys
from fractions import Fraction

import pytest

import ejd
from tests.support import command
from tests.support.tools import ROOT


def test_an_attack_gives_verdicts_and_odds():
    attack = ejd.load_chart("dan-no-ura").attack("heike", "yoshitsune")
    assert attack.verdict(3).text == "Ordinary Heike eliminated"
    assert attack.verdict(3).winner == "right"
    assert attack.odds()["Yoshitsune eliminated"] == Fraction(1, 6)
    assert sum(attack.odds().values()) == 1
    assert repr(attack) == "<ejd.Question 'Ordinary Heike against Yoshitsune'>"
    assert "義経" in ejd.load_chart(language="ja").attack("heike", "義経").verdict(1).text


def test_every_kind_of_question_agrees_with_the_command():
    chart = ejd.load_chart("practice")
    one, another = chart.units[0], chart.units[-1]
    contests = ROOT / "tests" / "fixtures" / "release-0.2" / "contest.toml"
    for question, arguments in [
        (chart.attack(one, another, damaged=one), [one, another, "--damaged", one]),
        (
            chart.attack(one, another, damaged=["left", "right"], arrows=another),
            [one, another, "--damaged", "left", "--damaged", "right", "--arrows", another],
        ),
        (chart.table(chart.tables[0]), ["--table", chart.tables[0]]),
        (ejd.load_chart(contests).contest(2, 5), ["--totals", 2, 5, "--chart", contests]),
    ]:
        printed = command.ejd("judge", "--chart", "practice", *arguments, "--json").stdout
        assert printed
        for row in command.json_lines(printed):
            odds, _ = row.pop("odds"), row.pop("faces")
            verdict = question.verdict(row["face"])
            assert verdict.as_dict() == row
            assert Fraction(odds) in question.odds().values()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda chart: ejd.load_chart("no-such"), "The charts are"),
        (lambda chart: ejd.load_chart(None), "chart cannot be None"),
        (lambda chart: ejd.load_chart(language="fr"), "language"),
        (lambda chart: chart.attack("heike", "nobody"), "nobody"),
        (lambda chart: chart.attack("heike", 3), "cannot be 3"),
        (lambda chart: chart.attack("heike", "yoshitsune", damaged=True), "damaged cannot be True"),
        (lambda chart: chart.attack("heike", "yoshitsune", arrows="up"), "does not tell the two sides apart"),
        (lambda chart: chart.attack("heike", "yoshitsune").verdict(7), "1 to 6"),
        (lambda chart: chart.attack("heike", "yoshitsune").verdict("3"), "1 to 6"),
        (lambda chart: chart.contest(1.5, 2), "whole number"),
        (lambda chart: ejd.open_logbook("no-such.sqlite"), "no-such.sqlite"),
        (lambda chart: ejd.connect("COM3", virtual=True), "two devices"),
        (lambda chart: ejd.connect(__file__), "not a serial port"),
    ],
)
def test_a_failure_is_an_ejd_error_with_its_cause(call, cause):
    with pytest.raises(ejd.EjdError, match=cause):
        call(ejd.load_chart())


def test_the_api_loads_no_server_or_terminal_library():
    script = """
import sys, ejd
assert not [name for name in sys.modules if name.startswith("ejd.")]
from ejd import *
assert not {"starlette", "uvicorn", "click", "rich"} & set(sys.modules)
print(dir(ejd))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.strip() == str(["EjdError", "__version__", "connect", "load_chart", "open_logbook"])
