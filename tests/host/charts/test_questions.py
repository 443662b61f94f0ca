import itertools
import json
from dataclasses import replace
from fractions import Fraction

import pytest

from ejd.charts.model import FACES, Chart, Unit
from ejd.charts.questions import UnknownBarError, all_six, attack, lookup
from ejd.charts.store import load_chart
from ejd.charts.verdict_text import sentence
from ejd.core.errors import EjdError

U, D, X = "unharmed", "damaged", "eliminated"


def duel(left, right, **rules):
    units = (
        Unit("a", "left", "A", white=left, yellow=left),
        Unit("b", "right", "B", white=right, yellow=right),
    )
    return Chart("duel", "Duel", units=units, settled=rules)


def results(question):
    return [question.result(face) for face in FACES]


@pytest.mark.parametrize("damaged", [(), ("left",), ("right",), ("left", "right")])
@pytest.mark.parametrize("units", [("heike", "yoshitsune"), ("義経", "ORDINARY heike")])
def test_the_published_example(units, damaged):
    question = attack(load_chart(), *units, damaged)
    assert results(question) == [(U, X), (U, U), (X, U), (X, U), (X, U), (X, U)]
    assert question.odds() == {(U, X): Fraction(1, 6), (U, U): Fraction(1, 6), (X, U): Fraction(2, 3)}
    assert [verdict["assumed"] for verdict in all_six(question)] == [[]] * 6


def test_dan_no_ura_holds_only_the_published_bars():
    chart = load_chart()
    known = {unit.key: (unit.white, unit.yellow) for unit in chart.units if unit.white or unit.yellow}
    assert known == {"heike": (2, 2), "yoshitsune": (5, 5)}
    assert chart.units_of("right")[2].key == "yoshitsune"
    assert chart.assumed == ("neither", "arrows")
    assert "Altice" in chart.source


def test_melee_odds_of_every_pair_of_bars():
    for left, right in itertools.product(range(7), repeat=2):
        odds = attack(duel(left, right), "a", "b").odds()
        assert sum(odds.values()) == 1
        assert odds.get((U, X), 0) == Fraction(min(left, 6 - right), 6)
        assert odds.get((X, U), 0) == Fraction(min(right, 6 - left), 6)


def test_a_damaged_unit_fights_with_its_yellow_bar():
    question = attack(load_chart("practice"), "riders", "marines", ["left"])
    assert question.describe()["bars"] == {"left": 2, "right": 4}
    assert results(question) == [(U, X)] * 2 + [(X, U)] * 4


@pytest.mark.parametrize(
    ("rules", "arrows", "damaged", "expected"),
    [
        ({}, "left", (), [(U, D)] * 2 + [(U, U)] * 4),
        ({}, "left", ("right",), [(U, X)] * 2 + [(U, U)] * 4),
        ({}, "right", ("right",), [(U, U)] * 3 + [(D, U)] * 3),
        ({"arrows": "covered"}, "right", (), [(U, U)] * 2 + [(D, U)] * 4),
    ],
)
def test_arrows_wound_and_never_hurt_the_shooter(rules, arrows, damaged, expected):
    question = attack(duel(3, 4, **rules), "a", "b", damaged, arrows)
    assert results(question) == expected
    assert question.read(1)["assumed"] == ([] if rules else ["arrows"])


@pytest.mark.parametrize(
    ("rules", "expected"),
    [({}, (U, U)), ({"neither": "both-damaged"}, (X, D)), ({"neither": "both-eliminated"}, (X, X))],
)
def test_a_column_under_neither_bar(rules, expected):
    chart = duel(2, 2, **rules)
    verdict = attack(chart, "a", "b", ["left"]).read(3)
    assert (verdict["left"], verdict["right"]) == expected
    assert verdict["assumed"] == ([] if rules else ["neither"])
    assert attack(chart, "a", "b", arrows="left").result(3) == (U, U)


def test_only_the_bar_in_use_must_be_known():
    chart = duel(2, 3)
    chart = replace(chart, units=(replace(chart.units[0], yellow=None), chart.units[1]))
    assert attack(chart, "a", "b").result(1) == (U, X)
    with pytest.raises(UnknownBarError, match="yellow bar of A is unknown"):
        attack(chart, "a", "b", ["left"])


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        (("heike", "tomomori"), "both on the Heike side"),
        (("heike", "benkei"), "no unit 'benkei'.*yoshitsune"),
    ],
)
def test_an_impossible_attack_names_its_cause(units, cause):
    with pytest.raises(EjdError, match=cause):
        attack(load_chart(), *units)


@pytest.mark.parametrize("face", [0, 7, -1])
def test_there_are_six_faces(face):
    chart = load_chart("practice")
    for question in (attack(chart, "riders", "marines"), lookup(chart, "weather")):
        with pytest.raises(EjdError, match="not a face"):
            question.read(face)


def test_a_table_is_read_at_the_lamp():
    weather = lookup(load_chart("practice"), "天候")
    assert (weather.read(5)["cell"], weather.read(5)["cell_ja"]) == ("Fog", "霧")
    assert weather.odds()["Clear"] == Fraction(1, 2)
    assert sentence(weather.read(5)) == "Weather, face 5: Fog."


@pytest.mark.parametrize(
    ("bars", "options", "face", "words"),
    [
        ((2, 5), {}, 1, "A against B, face 1: B eliminated."),
        ((2, 5), {"damaged": ["right"]}, 2, "A against B (damaged), face 2: A draw."),
        (
            (1, 1),
            {},
            3,
            "A against B, face 3: No effect (assumed: a column under neither bar has no effect).",
        ),
        ((2, 5), {"arrows": "right"}, 2, "B shoots at A, face 2: The arrows miss (assumed: arrows hit only"),
    ],
)
def test_a_stored_verdict_is_worded_without_its_chart(bars, options, face, words):
    stored = json.dumps(attack(duel(*bars), "a", "b", **options).read(face))
    assert sentence(json.loads(stored)).startswith(words)
