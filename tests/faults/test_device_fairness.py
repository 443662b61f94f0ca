from collections import Counter
from itertools import product

import pytest

from ejd.fairness.report import assess
from ejd_device.randomizer import draw_from, face_of
from tests.support import fault_runs
from tests.support.fairness_watching import watch


def test_every_draw_takes_exactly_as_many_digests_as_any_other():
    assert Counter(draw_from(bytes([byte])) for byte in range(256)) == {-1: 4, **dict.fromkeys(range(6), 42)}
    pairs = Counter(draw_from(bytes(pair)) for pair in product(range(256), repeat=2))
    assert pairs == {-1: 4 * 4, **dict.fromkeys(range(6), 42 * 256 + 4 * 42)}


def test_a_refused_byte_only_passes_the_choice_on_at_every_place_in_a_digest():
    for place, refused, byte in product(range(32), range(252, 256), range(256)):
        assert draw_from(bytes([refused] * place + [byte])) == draw_from(bytes([byte]))


def test_whatever_the_count_the_six_draws_give_the_six_faces():
    for count in range(1_000_001):  # the fastest healthy oscillator, held for the longest press
        assert {face_of(count, draw) for draw in range(6)} == {1, 2, 3, 4, 5, 6}


def test_whatever_the_draw_any_six_counts_in_a_row_give_the_six_faces():
    for draw, first in product(range(6), range(65_530, 65_542)):
        assert {face_of(count, draw) for count in range(first, first + 6)} == {1, 2, 3, 4, 5, 6}


@pytest.mark.micropython
@pytest.mark.parametrize("condition", fault_runs.CONDITIONS)
def test_the_firmware_raises_no_alarm(condition):
    [report] = assess([fault_runs.many_rolls(6000, fault_runs.CONDITIONS[condition])])
    assert (report["rolls"], fault_runs.alarms(report)) == (6000, [])


def test_watching_a_fair_die_after_every_roll_rarely_raises_an_alarm():
    said = [watch(150, seed) for seed in range(60)]
    assert sum(bool(run - {"chi-square"}) for run in said) <= 0.05 * len(said)
    assert sum("chi-square" in run for run in said) > 0.15 * len(said)
    assert "bias" in watch(200, 0, weights=[5, 1, 1, 1, 1, 1])
