import contextlib
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ejd.charts.card import card_svg
from ejd.charts.contest import fight, winners
from ejd.charts.model import UnknownValueError
from ejd.charts.questions import all_six, lookup
from ejd.charts.reader import parse_chart
from ejd.charts.store import load_chart
from ejd.charts.verdict_text import sentence, verdict_texts
from ejd.core.errors import EjdError

FILE = Path(__file__).parents[2] / "fixtures" / "release-0.2" / "contest.toml"
TEXT = FILE.read_text(encoding="utf-8")
BY_RATIO = TEXT.replace('"difference"', '"ratio"').replace("from = 4", "from = 2")


def chart(text=TEXT):
    return parse_chart(text.encode(), "mine", "mine.toml")


@pytest.mark.parametrize("text", [TEXT, BY_RATIO], ids=["difference", "ratio"])
@pytest.mark.parametrize(
    ("east", "west", "face", "totals", "loser", "result"),
    [
        # www9.big.or.jp/~hiroshi1/ewe3sekigahara1.html. The faces are the fixture's, not the game's.
        (4, 2, 6, (4, 7), "left", "retreats"),
        (2, 5, 2, (5, 5), None, None),
        (2, 5, 4, (2, 6), "left", "is eliminated"),
        # blog.goo.ne.jp/vox6336/d/20250102
        (3, 9, 5, (3, 12), "left", "is eliminated"),
        (4, 5, 4, (4, 6), "left", "retreats"),
    ],
)
def test_the_published_fights_fit_either_comparison(text, east, west, face, totals, loser, result):
    verdict = fight(chart(text), east, west).read(face)
    assert verdict["totals"] == dict(zip(("left", "right"), totals, strict=True))
    assert (verdict["face"], verdict["loser"], verdict["result"]) == (face, loser, result)


def test_the_odds_are_exact():
    question = fight(chart(), 2, 5)
    assert question.odds() == {
        ("right", "retreats"): Fraction(1, 6),
        (None, None): Fraction(1, 6),
        ("left", "retreats"): Fraction(1, 6),
        ("left", "is eliminated"): Fraction(1, 2),
    }
    assert all_six(question)[4]["faces"] == [4, 5, 6]
    assert winners(question.read(1)) == ["left", None, "right", "right", "right", "right"]


def test_a_verdict_gives_the_totals_in_both_languages():
    verdict = fight(chart(), 4, 2).read(6)
    assert sentence(verdict) == "battle: East 4 against West 2, face 6: East retreats, 4 to 7."
    assert verdict_texts(verdict)["outcome"].ja == "東軍は退却（4 対 7）"
    assert verdict_texts(verdict)["winner"] == "right"


def test_a_win_below_the_first_outcome_has_a_loser_and_no_result():
    verdict = fight(chart(TEXT.replace("from = 1", "from = 2")), 3, 3).read(3)
    assert (verdict["loser"], verdict["result"], verdict_texts(verdict)["winner"]) == ("right", None, None)
    assert verdict_texts(verdict)["result"].en == "West loses, with no effect"


def test_a_ratio_against_nothing_is_shown_as_assumed():
    verdict = fight(chart(BY_RATIO), 0, 0).read(3)
    assert verdict["result"] == "is eliminated"
    assert "assumed: a ratio against nothing" in sentence(verdict)


def test_sekigahara_guesses_nothing():
    shipped = load_chart("sekigahara")
    battle = shipped.contest()
    numbers = [battle.compare, *battle.left_bonus, *battle.right_bonus, *(o.start for o in battle.outcomes)]
    assert numbers == [None] * 15
    with pytest.raises(
        UnknownValueError, match="bonuses, how totals are compared, the margin that each outcome needs"
    ):
        fight(shipped, 4, 2)
    with pytest.raises(UnknownValueError, match="Weather table is unknown"):
        lookup(shipped, "天候")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 2", "format = 1", "line 2: format is 1.*Write format = 2"),
        ('compare = "difference"', "", "line 13: contests.battle has no compare"),
        ('"difference"', '"sum"', "line 14: .*compare is 'sum'.*difference, ratio"),
        ("left_bonus = [5, 3, 1, 0, 0, 0]", "", "line 13: contests.battle has no left_bonus"),
        ("[5, 3, 1, 0, 0, 0]", "[5, 3, 1]", "line 15: .*left_bonus has 3 cells"),
        ("[5, 3, 1, 0, 0, 0]", "5", "line 15: .*left_bonus is not a list"),
        ("1, 3, 5]", "1, 3.5, 5]", "line 16: .*right_bonus gives lamp 5 a bonus that is not a whole"),
        ("1, 3, 5]", "1, 3, true]", "line 16: .*right_bonus gives lamp 6"),
        ("outcomes = [", "outcomes = [3,", "line 17: .*outcomes needs a list"),
        ("from = 4, ", "", r"line 19: contests.battle.outcomes\[2\] has no from"),
        ("from = 4", "form = 4", r"line 19: .*outcomes\[2\].form is not a known key"),
        ("from = 4", "from = 1", "line 19: .*from is 1, but an earlier outcome starts from 1"),
        ("from = 4", "from = 4.5", "line 19: .*a difference is a whole number"),
        ("from = 4", "from = nan", "line 19: .*must be a number from 1"),
        ("from = 1", "from = 0", "line 18: .*equal totals are always a tie"),
        (', result = "retreats", result_ja = "退却"', "", r"line 18: .*outcomes\[1\] has no result"),
    ],
)
def test_a_mistake_gets_its_line_and_cause_in_both_languages(old, new, message):
    with pytest.raises(EjdError, match=f"^mine.toml, {message}") as refused:
        chart(TEXT.replace(old, new))
    assert " 行目：" in refused.value.words.ja


def test_outcomes_may_be_sections_of_their_own():
    head = TEXT[: TEXT.index("outcomes = [")]
    sections = head + "".join(f'[[contests.battle.outcomes]]\nresult = "r"\nfrom = {n}\n' for n in (2, 5))
    assert [outcome.start for outcome in chart(sections).contest().outcomes] == [2, 5]
    with pytest.raises(EjdError, match=r"line 22: .*from is 1"):
        chart(sections.replace("from = 5", "from = 1"))


def test_numbers_are_read_as_people_type_them():
    typed = TEXT.replace("[5, 3, 1, 0, 0, 0]", '［＋５、３、"+1"、０、−１、不明］').replace(
        '"difference"', "差"
    )
    assert chart(typed).contest().left_bonus == (5, 3, 1, 0, -1, None)


def test_the_card_has_the_bonuses_and_outcomes_and_leaves_unknown_ones_blank():
    printed = card_svg(chart()).data.decode()
    assert printed.count(">+5<") == 2
    assert "差 4 以上：壊滅" in printed
    blank = card_svg(load_chart("sekigahara")).data.decode()
    assert "____" in blank
    assert ">+" not in blank


@settings(max_examples=200)
@given(st.integers(0, len(TEXT)), st.integers(0, 20), st.text("[]{}\"'=.,#\n -09e不", max_size=6))
def test_a_damaged_file_gives_whole_verdicts_or_a_message(start, length, junk):
    with contextlib.suppress(EjdError):
        verdicts = all_six(fight(chart(BY_RATIO[:start] + junk + BY_RATIO[start + length :]), 3, 0))
        assert all(sentence(verdict) for verdict in verdicts)


def test_a_lamp_may_take_from_a_total_as_the_second_replay_writes_it():
    verdict = fight(
        chart(TEXT.replace("[5, 3, 1,", "[5, 3, 0,").replace("[0, 0, 0, 1", "[0, 0, -1, 1")), 2, 4
    ).read(3)
    assert (verdict["totals"], verdict["result"]) == ({"left": 2, "right": 3}, "retreats")
