import tomllib

import pytest

from ejd.charts.line_numbers import line_of
from tests.support.drawn_sea import PRACTICE
from tests.support.stepped import Stepped

AWKWARD = '''\
# [a] = "a comment"
note = """
[a]
x = 1"""
when = 1185-04-25 07:32:00
"b.c" . 'd' = 1.5
rows = [
  [1.5, "]"],  # ]
  [],
  [{ x = 1, y.z = [2,
    3] }],
]
[[a]]
x = 1
[[a]]
[[a.b]]
[[a.b]]
x = {}
[a.c]
'''


@pytest.mark.parametrize(
    ("where", "line"),
    [
        (("when",), 5),
        (("b.c", "d"), 6),
        (("rows", 0, 1), 8),
        (("rows", 1, 0), 9),
        (("rows", 2, 0, "y", "z", 1), 11),
        (("a",), 13),
        (("a", 0, "x"), 14),
        (("a", 1, "x"), 15),
        (("a", 1, "b", 1, "x"), 18),
        (("a", 1, "c"), 19),
        (("nowhere",), None),
        ((), None),
    ],
)
def test_a_field_has_its_line_and_a_missing_one_that_of_its_table(where, line):
    assert tomllib.loads(AWKWARD)
    assert line_of(AWKWARD, where) == line


@pytest.fixture
def app():
    stepped = Stepped(chart="practice")
    yield stepped
    stepped.close()


def test_a_charts_refusal_has_the_field_and_the_cause_apart(app):
    entry = {"chart": "sekigahara", "place": ["contests", "battle", "outcomes", 1, "from"], "value": 0}
    refusal = app.ask("/api/chart/enter", entry, 400)
    assert refusal["field"] == entry["place"]
    assert "contests.battle.outcomes[2].from must be a number" in refusal["error"]
    assert refusal["cause"][0].startswith("This must be a number from 1")
    assert refusal["cause"][1].startswith("この項目は 1〜")


def test_a_maps_refusal_has_the_field_and_the_cause_apart(app):
    ships = {**PRACTICE["ships"], "tomomori": {**PRACTICE["ships"]["tomomori"], "white": None}}
    refusal = app.ask("/api/maps/dan-no-ura/practice", {"map": {**PRACTICE, "ships": ships}}, 400)
    assert refusal["field"] == ["ships", "tomomori", "white"]
    assert refusal["cause"][0] == "This needs a whole number from 1 to 5."
