"""A report in English alone, under the first release's names."""

from collections.abc import Mapping
from typing import NamedTuple

from ejd.fairness import captions
from ejd.fairness.answers import FEW_ROLLS, answers_to, percent
from ejd.fairness.report import Report
from ejd.words import as_typed

__all__ = ["FEW_ROLLS", "Answer", "answers", "counted", "heading", "percent"]


class Answer(NamedTuple):
    question: str
    alarm: bool
    verdict: str  # a word or two
    reason: str


def heading(report: Report) -> str:
    return captions.heading(report).en


def answers(report: Report, forces: Mapping[str, str]) -> list[Answer]:
    found = answers_to(report, {side: as_typed(name) for side, name in forces.items()})
    return [Answer(one.question.en, one.alarm, f"{one.verdict.en}.", one.reason.en) for one in found]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"
