import pytest

from ejd.charts.totals import standing


@pytest.mark.parametrize(
    ("east", "west", "compare", "thresholds", "expected"),
    [
        (5, 5, "difference", (0, 4), (None, None, False)),
        (0, 0, "ratio", (1, 2), (None, None, False)),
        (4, 7, "difference", (1, 4), ("east", 0, False)),
        (6, 2, "difference", (1, 4), ("west", 1, False)),
        (3, 2, "difference", (2, 4), ("west", None, False)),
        (0, 3, "difference", (1, 4), ("east", 0, False)),
        (5, 3, "ratio", (1, 2, 3), ("west", 0, False)),
        (6, 3, "ratio", (1, 2, 3), ("west", 1, False)),
        (11, 10, "ratio", (1.1,), ("west", 0, False)),
        (0, 1, "ratio", (1, 2, 3), ("east", 2, True)),
        (1, -1, "ratio", (1, 2, 3), ("west", 2, True)),
    ],
)
def test_the_smaller_total_loses_by_the_last_threshold_reached(east, west, compare, thresholds, expected):
    assert standing({"east": east, "west": west}, compare, thresholds) == expected
