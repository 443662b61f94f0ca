"""Reports with all their words, in both languages, for a page to draw."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from ejd.fairness import captions
from ejd.fairness.answers import CANNOT_TELL, answers_to
from ejd.fairness.forces import force_names, forces_of
from ejd.fairness.report import Report, assess
from ejd.fairness.sets import RollSet

__all__ = ["cards"]


def cards(sets: Sequence[RollSet], home: Path | None) -> list[Report]:
    """`home` is the data folder, whose charts name the sides."""
    return [_card(report, home) for report in assess(sets) if report["rolls"]]


def _card(report: Report, home: Path | None) -> Report:
    answers = answers_to(report, force_names(report, home))
    histograms = captions.histograms(report).items()
    words = {
        "heading": captions.heading(report),
        "answers": [answer._asdict() | {"undecided": answer.verdict == CANNOT_TELL} for answer in answers],
        "histograms": [{"key": key, "title": title, "counts": counts} for key, (title, counts) in histograms],
        "fair_line": captions.FAIR_LINE,
        "figures": captions.figures(report),
        "notes": [note for note in (captions.streaks(report), captions.HOW_TO_READ) if note],
        "look_freely": captions.LOOK_FREELY,
    }
    forces = {side: asdict(force) for side, force in forces_of(report, home).items()}
    return report | {"forces": forces, "words": words}
