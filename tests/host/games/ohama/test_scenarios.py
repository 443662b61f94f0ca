"""A scenario with a fault is refused with its cause and the way to it."""

import copy

import pytest

from ejd.core.fields import FieldError
from ejd.games.ohama.map.scenario_reader import read_scenario
from tests.support.ohama import small


def changed(where, value):
    fields = inner = copy.deepcopy(small())
    for step in where[:-1]:
        inner = inner[step]
    if value is None:
        del inner[where[-1]]
    else:
        inner[where[-1]] = value
    return fields


@pytest.mark.parametrize(
    ("where", "value", "cause", "blamed"),
    [
        (("boxs",), {}, "boxs is not known", None),
        (("title",), None, "title is empty", None),
        (("boxes", "wakyo"), None, "needs Wakyo", ("boxes",)),
        (("boxes", "mio", "at"), [0, 100], "on top of another", None),
        (("boxes", "mio", "at"), [1], "[across, down]", None),
        (("boxes", "mio", "recruiting"), "yes", "true or false", None),
        (("boxes", "mio", "holder"), "heike", "one of: ohama, ohtomo", None),
        (("roads", 3), None, "No roads lead from Wakyo to Mio", ("boxes", "mio")),
        (("roads", 0, 1), "edo", "roads.1.2 must be one of", None),
        (("roads",), [["mio", "wakyo"]] * 181, "roads must be a list of at most 180", None),
        (("roads", 0), ["mio", "mio"], "two different boxes", None),
        (("leaders", 1, "box"), "wakyo", "Fukei starts in Wakyo, which is the enemy's", None),
        (("leaders", 0, "prince"), None, "Ohama needs exactly one", ("leaders",)),
        (("leaders", 0, "strength"), 1.5, "whole number", None),
        (("recruits", "ohtomo"), [], "each of Ohtomo's recruits", None),
        (("recruits", "ohama", 2), -1, "from 0 to 99", None),
        (("cards", 0, "copies"), 19, "20 cards, but has 19", ("cards",)),
        (("cards", 0, "effect"), "ruling", "needs its text", ("cards", 0, "text")),
        (("rules", "first"), None, "who acts first", None),
        (("rules", "tie"), "coin", "one of: players, attacker, defender", None),
    ],
)
def test_a_fault_has_its_cause_and_its_place(where, value, cause, blamed):
    with pytest.raises(FieldError) as raised:
        read_scenario(changed(where, value))
    assert cause in raised.value.words.en
    assert not raised.value.words.ja.isascii()
    assert raised.value.where == (blamed or where)


def test_no_value_anywhere_crashes_the_reader():
    def paths(value, *where):
        steps = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
        return [where, *(path for step in steps for path in paths(value[step], *where, step))]

    refused = 0
    for where in paths(small())[1:]:
        for odd in (None, True, 1e99, "{x}", [[]], {"a": {}}):
            try:
                read_scenario(changed(where, odd))
            except FieldError:
                refused += 1
    assert refused > 400


def test_a_name_in_one_language_serves_for_both():
    scenario = read_scenario(changed(("boxes", "mio"), {"name_ja": "三尾", "at": [9, 9]}))
    assert scenario.boxes["mio"].name == ("三尾", "三尾")
