"""Seeded simulations of the fairness report: how often it cries wolf, and what it can see."""

import random
from collections import Counter
from collections.abc import Iterator

from benchmarks.figure import Figure
from ejd.fairness.report import FALSE_ALARMS, Report, assess
from ejd.fairness.sets import RollSet
from tests.support.fairness_watching import watch

_RUNS = 1000
_DICE = {"one face in four": [5, 3, 3, 3, 3, 3], "Wolf's die": [3246, 3449, 2897, 2841, 3635, 3932]}


def false_alarms() -> Iterator[Figure]:
    said = [watch(1000, seed) for seed in range(_RUNS)]
    tally = Counter(question for run in said for question in run)
    naive = tally.pop("chi-square")
    share = 100 * sum(bool(run - {"chi-square"}) for run in said) / _RUNS
    yield Figure(
        f"Of {_RUNS:,} fair dice watched for 1,000 rolls, ever accused",
        share,
        "%",
        100 * FALSE_ALARMS,
        str(dict(tally)),
    )
    yield Figure("The same, by a chi-square test after every roll", 100 * naive / _RUNS, "%")


def sensitivity() -> Iterator[Figure]:
    chance = random.Random(1)
    for rolls in (60, 600, 2000, 10_000):
        reports = {
            name: [_report(chance.choices(range(1, 7), weights, k=rolls)) for _ in range(200)]
            for name, weights in {"fair": [1] * 6, **_DICE}.items()
        }
        edges = [
            sorted(edge for pair in report["chances"] for edge in pair) for report in reports.pop("fair")
        ]
        least, most = (100 * sorted(row[end] for row in edges)[100] for end in (0, -1))
        yield Figure(
            f"{rolls:,} fair rolls: median highest chance left open", most, "%", note=f"lowest {least:.1f}%"
        )
        for name, found in reports.items():
            yield Figure(
                f"{rolls:,} rolls: {name} called biased", sum(report["biased"] for report in found) / 2, "%"
            )


def _report(faces: list[int]) -> Report:
    return assess([RollSet("file", tallied=[faces.count(face) for face in range(1, 7)])])[0]


EVIDENCE = {"false-alarms": false_alarms, "sensitivity": sensitivity}
