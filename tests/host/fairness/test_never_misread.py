"""Seeded files in the stated forms are read exactly, and a stray number or line never changes the counts."""

import pytest

from tests.support.roll_file_shapes import SHAPES, outcome

SEEDS = range(60)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_stated_form_is_read_exactly(shape):
    found = [outcome(shape, seed) for seed in SEEDS]
    assert [text for result, text in found if result != "exactly"] == []


@pytest.mark.parametrize("shape", SHAPES)
def test_a_stray_number_or_line_never_gives_other_counts(shape):
    found = [outcome(shape, seed, disturbed=True) for seed in SEEDS]
    assert [text for result, text in found if result == "misread"] == []
    assert any(result != "exactly" for result, _ in found)
