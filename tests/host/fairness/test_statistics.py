import itertools
import math
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from ejd.fairness import classical, evidence
from ejd.fairness.report import FALSE_ALARMS, QUESTION_SHARES, assess
from ejd.fairness.sets import RollSet

QUESTIONS = ("buttons", "order", "streak", "luck")
HEIKE_AGAINST_YOSHITSUNE = (1, 0, -1, -1, -1, -1)
six_counts = st.lists(st.integers(0, 5000), min_size=6, max_size=6).filter(any)


def report_of(faces, sides=None, scores=None):
    rolls = RollSet("buttons", "die")
    for face, side in zip(faces, sides or itertools.cycle(["left", "right"]), strict=False):
        rolls.add(face, side)
        if scores:
            rolls.attacks[scores, face] += 1
    return assess([rolls])[0]


def alarms(report):
    return {
        *["bias"] * report["biased"],
        *(key for key in QUESTIONS if report[key] and report[key]["alarm"]),
    }


@pytest.mark.parametrize(
    ("counts", "chi_square", "p_value", "biased"),
    [
        ([3246, 3449, 2897, 2841, 3635, 3932], "270.957", "1.74e-56", True),
        ([53222, 52118, 52465, 52338, 52244, 53285], "24.7315", "0.000157", True),
        ([331, 336, 308, 348, 316, 351], "4.418", "0.491", False),
    ],
    ids=["Wolf", "Labby", "Fickett"],
)
def test_published_tables(counts, chi_square, p_value, biased):
    [report] = assess([RollSet("file", tallied=counts)])
    assert f"{report['chi_square']:.{len(chi_square.partition('.')[2])}f}" == chi_square
    assert f"{report['p_value']:.3g}" == p_value
    assert report["biased"] is biased


@given(six_counts)
def test_chi_square_agrees_with_scipy(counts):
    assert classical.fit(counts) == pytest.approx(tuple(stats.chisquare(counts)), rel=1e-9, abs=1e-290)


@given(st.lists(st.lists(st.integers(1, 60), min_size=6, max_size=6), min_size=2, max_size=6))
def test_independence_agrees_with_scipy(table):
    expected = stats.chi2_contingency(table, correction=False)
    assert classical.independence(table) == pytest.approx((expected.statistic, expected.pvalue), rel=1e-9)


@given(st.floats(0.01, 900), st.integers(1, 25))
def test_the_tail_agrees_with_scipy(statistic, freedom):
    assert classical.tail(statistic, freedom) == pytest.approx(stats.chi2.sf(statistic, freedom), rel=1e-9)


@given(six_counts, st.sampled_from(evidence.PRIOR_WEIGHTS))
def test_the_e_value_agrees_with_scipy(counts, weight):
    rolls, fair = sum(counts), [1 / 6] * 6
    mixed = stats.dirichlet_multinomial.logpmf(counts, [weight / 6] * 6, rolls)
    expected = mixed - stats.multinomial.logpmf(counts, rolls, fair)
    assert evidence.against(fair, counts, weight) == pytest.approx(expected, abs=1e-6)


def test_streak_odds_match_an_enumeration():
    runs = [
        [len(list(run)) for _, run in itertools.groupby(faces)]
        for faces in itertools.product(range(6), repeat=6)
    ]
    for length in range(1, 8):
        assert classical.streak_chance(6, length) == pytest.approx(sum(max(r) >= length for r in runs) / 6**6)
        streaks = sum(run >= length for lengths in runs for run in lengths)
        assert classical.streaks_expected(6, length) == pytest.approx(streaks / 6**6)


@pytest.mark.parametrize("chances", [[1 / 6] * 6, [0.5, 0.1, 0.1, 0.1, 0.1, 0.1]], ids=["fair", "loaded"])
def test_no_e_value_averages_more_than_one_under_its_null(chances):
    means = Counter()
    for faces in itertools.product(range(1, 7), repeat=4):
        report = report_of(faces, scores=HEIKE_AGAINST_YOSHITSUNE)
        chance = math.prod(chances[face - 1] for face in faces)
        means["bias"] += chance * report["e_value"]
        means.update({key: chance * report[key]["e_value"] for key in QUESTIONS})
    assert means["buttons"] <= 1
    assert means["order"] <= 1
    if len(set(chances)) == 1:
        assert (means["bias"], means["luck"]) == pytest.approx((1, 1))
        assert means["streak"] <= 1


def test_the_stakes_on_streaks_never_add_up_to_more_than_one():
    assert 0.5 < sum(math.exp(evidence.streak(start, 1)) for start in range(100_000)) < 1


def test_every_set_and_question_shares_one_budget():
    sets = [RollSet(source, str(n)) for n, source in enumerate(["virtual", "buttons", "host"] * 20)]
    reports = assess(sets)
    assert reports[0]["device"] == "1"
    assert sum(QUESTION_SHARES.values()) == 1
    spent = sum(1 / report["alarm_at"] / QUESTION_SHARES["bias"] for report in reports)
    assert 0.049 < spent < FALSE_ALARMS
    # A set that comes later changes no earlier set's threshold.
    thresholds = {report["device"]: report["alarm_at"] for report in reports}
    assert all(report["alarm_at"] == thresholds[report["device"]] for report in assess(sets[:5]))


@given(six_counts)
def test_a_die_not_called_biased_may_be_fair_and_its_own_shares_are_never_ruled_out(counts):
    [report] = assess([RollSet("file", tallied=counts)])
    for count, (low, high) in zip(counts, report["chances"], strict=True):
        assert low <= count / sum(counts) <= high
        assert report["biased"] or low < 1 / 6 < high


def test_the_true_chances_are_covered():
    chance, truth = random.Random(2), [0.1, 0.15, 0.15, 0.15, 0.2, 0.25]
    misses = 0
    for _ in range(200):
        counts = Counter(chance.choices(range(6), truth, k=500))
        edges = evidence.chances_not_ruled_out([counts[face] for face in range(6)], 0.02)
        misses += any(not low <= true <= high for true, (low, high) in zip(truth, edges, strict=True))
        assert all(high - low < 0.25 for low, high in edges)
    assert misses <= 4


def test_each_fault_raises_its_own_alarm_and_no_other():
    chance = random.Random(3)
    fair = chance.choices(range(1, 7), k=3000)
    assert alarms(report_of(fair, scores=HEIKE_AGAINST_YOSHITSUNE)) == set()

    assert alarms(report_of(chance.choices(range(1, 7), [3, 2, 2, 2, 2, 2], k=3000))) == {"bias"}

    by_face = ["left" if chance.random() < (0.6 if face < 4 else 0.4) else "right" for face in fair]
    assert alarms(report_of(fair, by_face)) == {"buttons"}

    sticky = list(itertools.accumulate(fair, lambda last, new: last if chance.random() < 0.07 else new))
    assert alarms(report_of(sticky)) == {"order"}
    counting = list(
        itertools.accumulate(fair, lambda last, new: last % 6 + 1 if chance.random() < 0.2 else new)
    )
    assert alarms(report_of(counting)) == {"order"}

    streaky = report_of([*fair[:500], *[6] * 12, *fair[500:]])
    assert alarms(streaky) == {"streak"}
    assert (streaky["streak"]["face"], streaky["streak"]["length"]) == (6, 12)


def test_luck_is_measured_against_the_odds_and_not_by_wins():
    as_the_odds_say = report_of([1, 2, 3, 4, 5, 6] * 10, scores=HEIKE_AGAINST_YOSHITSUNE)["luck"]
    assert (as_the_odds_say["left"], as_the_odds_say["right"]) == (
        {"wins": 10, "expected": 10},
        {"wins": 40, "expected": 40},
    )
    assert (as_the_odds_say["ahead"], as_the_odds_say["alarm"]) == (None, False)
    even_wins = report_of([1, 6] * 30, scores=HEIKE_AGAINST_YOSHITSUNE)["luck"]
    assert (even_wins["ahead"], even_wins["alarm"]) == ("left", True)


def test_a_stuck_die_does_not_overflow():
    report = report_of([6] * 100_000)
    assert alarms(report) == {"bias", "streak"}
    assert math.isfinite(report["e_value"])


@given(st.lists(st.integers(1, 3), min_size=2, max_size=30))
def test_the_longest_streak_is_the_first_of_its_length(faces):
    runs = [list(run) for _, run in itertools.groupby(enumerate(faces, 1), lambda pair: pair[1])]
    longest, streak = max(runs, key=len), report_of(faces)["streak"]
    assert (streak["start"], streak["face"], streak["length"]) == (*longest[0], len(longest))
    assert all(row["seen"] == sum(len(run) >= row["length"] for run in runs) for row in streak["at_least"])


def test_every_pair_of_a_long_series_is_counted_once():
    faces = random.Random(3).choices(range(1, 7), k=200_000)
    [report] = assess([RollSet("file", faces=bytearray(faces))])
    pairs = Counter(itertools.pairwise(faces))
    assert report["order"]["following"] == [[pairs[a, b] for b in range(1, 7)] for a in range(1, 7)]
