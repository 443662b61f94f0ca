"""Runs the five tests on each set of rolls. All the tests share one false-alarm rate."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import exp, log
from typing import Any

from ejd.charts.model import FACES, SIDES
from ejd.fairness import classical, evidence
from ejd.fairness.sets import RollSet

Report = dict[str, Any]  # ready for JSON; docs/fairness.md lists the keys
Finding = dict[str, Any]

FALSE_ALARMS = 0.05
# Every share is fixed before the rolls that it judges, which is what lets a report be watched as it grows.
QUESTION_SHARES = {"bias": 1 / 2, "buttons": 1 / 4, "order": 1 / 16, "streak": 1 / 16, "luck": 1 / 8}
_MAIN_SET_SHARE = 0.8

_SOURCES = ("buttons", "file", "hand", "virtual", "host")
_SHORTEST_STREAK = 3
_LONGEST_TABULATED = 12
_PAIRS_AT_ONCE = 1 << 16  # bounds the memory that counting them takes
_LARGEST_LOG = log(1e300)  # JSON has no infinity
_STREAKS = re.compile(b"|".join(bytes([face] * _SHORTEST_STREAK) + b"+" for face in FACES))
_PAIR = re.compile(rb"(.)\1")


def assess(sets: Sequence[RollSet]) -> list[Report]:
    """One report a set, real dice first. `sets` are in the order of their first rolls."""
    main = next((rolls for rolls in sets if rolls.source in ("buttons", "file")), None)
    others = [rolls for rolls in sets if rolls is not main and rolls.source != "hand"]
    # Rolls entered by hand have a budget of their own, so that they change nothing in a device's report.
    shares = [(rolls, _MAIN_SET_SHARE) for rolls in sets if rolls is main or rolls.source == "hand"]
    # 1/2 + 1/6 + 1/12 + ... never passes 1, however many sets there come to be.
    shares += [(rolls, (1 - _MAIN_SET_SHARE) / (n * (n + 1))) for n, rolls in enumerate(others, 1)]
    shares.sort(key=lambda shared: _SOURCES.index(shared[0].source))
    return [_report(rolls, FALSE_ALARMS * share) for rolls, share in shares]


def _report(rolls: RollSet, budget: float) -> Report:
    alpha = {question: budget * share for question, share in QUESTION_SHARES.items()}
    counts = rolls.counts
    bias = _finding(evidence.bias(counts), alpha["bias"])
    return {
        "source": rolls.source,
        "device": rolls.device,
        "rolls": sum(counts),
        "counts": counts,
        "contradicted": rolls.contradicted,
        **classical.fit(counts)._asdict(),
        "biased": bias.pop("alarm"),
        **bias,
        "chances": [list(edges) for edges in evidence.chances_not_ruled_out(counts, alpha["bias"])],
        "buttons": _buttons(rolls, alpha["buttons"]),
        "order": _order(rolls.faces, alpha["order"]),
        "streak": _streak(rolls.faces, alpha["streak"]),
        "luck": _luck(rolls, alpha["luck"]),
    }


def _finding(log_e: float, alpha: float) -> Finding:
    return {
        "alarm": log_e >= -log(alpha),
        "e_value": exp(min(log_e, _LARGEST_LOG)),
        "alarm_at": round(1 / alpha),
    }


def _buttons(rolls: RollSet, alpha: float) -> Finding | None:
    left, right = (list(rolls.by_side[side]) for side in SIDES)
    if not any(left + right):
        return None
    return {
        **_finding(evidence.difference(left, right), alpha),
        **classical.independence([left, right])._asdict(),
        "left": left,
        "right": right,
    }


def _order(faces: bytearray, alpha: float) -> Finding | None:
    if len(faces) < 2:
        return None
    following = [[0] * 6 for _ in FACES]
    for start in range(0, len(faces) - 1, _PAIRS_AT_ONCE):
        part = faces[start : start + _PAIRS_AT_ONCE + 1]
        # Each byte becomes 8 times a face plus the next face, in one sum, since there may be millions.
        pairs = (8 * int.from_bytes(part[:-1]) + int.from_bytes(part[1:])).to_bytes(len(part) - 1)
        for before, after in product(FACES, FACES):
            following[before - 1][after - 1] += pairs.count(8 * before + after)
    return {
        **_finding(evidence.dependence(following), alpha),
        **classical.independence(following)._asdict(),
        "following": following,
        "repeats": sum(following[index][index] for index in range(6)),
    }


def _streak(faces: bytearray, alpha: float) -> Finding | None:
    if len(faces) < 2:
        return None
    lengths: Counter[int] = Counter()
    start, longest = (pair.start(), 2) if (pair := _PAIR.search(faces)) else (0, 1)
    for match in _STREAKS.finditer(faces):
        length = match.end() - match.start()
        lengths[length] += 1
        if length > longest:
            start, longest = match.start(), length
    return {
        **_finding(evidence.streak(start, longest), alpha),
        "face": faces[start],
        "length": longest,
        "start": start + 1,
        "chance": classical.streak_chance(len(faces), longest),
        "at_least": [
            {
                "length": length,
                "seen": sum(times for other, times in lengths.items() if other >= length),
                "expected": classical.streaks_expected(len(faces), length),
            }
            for length in range(_SHORTEST_STREAK, min(longest, _LONGEST_TABULATED) + 1)
        ],
    }


def _luck(rolls: RollSet, alpha: float) -> Finding | None:
    if not rolls.attacks:
        return None
    finding = _finding(evidence.luck(rolls.attacks), alpha)
    for side, win in zip(SIDES, (1, -1), strict=True):
        fights = rolls.attacks.items()
        finding[side] = {
            "wins": sum(times for (scores, face), times in fights if scores[face - 1] == win),
            "expected": sum(times * scores.count(win) for (scores, _), times in fights) / 6,
        }
    left, right = (finding[side]["wins"] - finding[side]["expected"] for side in SIDES)
    return finding | {
        "attacks": rolls.attacks.total(),
        "ahead": None if abs(left - right) < 1 else "left" if left > right else "right",
        "charts": sorted(rolls.charts),
    }
