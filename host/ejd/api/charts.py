"""Charts, the questions that they answer, and verdicts."""

import copy
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from ejd.api.errors import path_text, require, system_errors
from ejd.charts import model, questions, store, verdict_text
from ejd.charts.contest import fight
from ejd.charts.sides import side_named
from ejd.core.messages import Language

__all__ = ["Chart", "Question", "Verdict", "load_chart"]


class Verdict:
    """What one face means."""

    def __init__(self, fields: Mapping[str, Any], language: Language = "en") -> None:
        self._fields = fields
        self._language: Language = language

    @property
    def face(self) -> int:
        return int(self._fields["face"])

    @property
    def text(self) -> str:
        """What the roll did, such as "Yoshitsune eliminated"."""
        return verdict_text.outcome(self._fields, self._language)

    @property
    def winner(self) -> str | None:
        """The side that it favours, "left" or "right", or None."""
        return verdict_text.winner(self._fields)

    @property
    def assumptions(self) -> list[str]:
        """The rules that it rests on which are assumed, and not known to be the game's own."""
        return verdict_text.assumptions(self._fields, self._language)

    def as_dict(self) -> dict[str, Any]:
        """The keys of `ejd judge --roll FACE --json`."""
        return copy.deepcopy(dict(self._fields))

    def __str__(self) -> str:
        """The whole sentence: the question, the face, the outcome and any assumptions."""
        return verdict_text.sentence(self._fields, self._language)

    def __repr__(self) -> str:
        return f"<ejd.Verdict face={self.face} text={self.text!r}>"


class Question:
    """An attack, a look-up in a table, or a contest: something that one roll decides."""

    def __init__(self, question: questions.Question, language: Language) -> None:
        self._question = question
        self._language: Language = language

    def verdict(self, face: int) -> Verdict:
        """What this face, 1 to 6, means."""
        require(face in model.FACES and not isinstance(face, bool), "face", face, "a number from 1 to 6")
        return Verdict(self._question.read(int(face)), self._language)

    def odds(self) -> dict[str, Fraction]:
        """The exact chance of each result, in the order of the faces."""
        verdicts = map(self._question.read, model.FACES)
        results = (verdict_text.verdict_texts(verdict)["result"].say(self._language) for verdict in verdicts)
        return {result: Fraction(count, len(model.FACES)) for result, count in Counter(results).items()}

    def __str__(self) -> str:
        return verdict_text.matchup(self._question.describe(), self._language)

    def __repr__(self) -> str:
        return f"<ejd.Question {str(self)!r}>"


class Chart:
    """A game's chart. Its units, tables and contests are named by key, or in English or Japanese."""

    def __init__(self, chart: model.Chart, language: Language) -> None:
        self._chart = chart
        self._language: Language = language

    @property
    def name(self) -> str:
        return self._chart.name

    @property
    def units(self) -> list[str]:
        return [unit.key for unit in self._chart.units]

    @property
    def tables(self) -> list[str]:
        return [table.key for table in self._chart.tables]

    @property
    def contests(self) -> list[str]:
        return [contest.key for contest in self._chart.contests]

    def attack(
        self, one: str, another: str, *, damaged: str | Iterable[str] | None = (), arrows: str | None = None
    ) -> Question:
        """A melee between two units, or a volley if `arrows` says who shoots.

        `damaged` and `arrows` name a unit, an army, "left" or "right". `damaged` may name both sides.
        """
        hurt = list(damaged) if isinstance(damaged, Iterable) and not isinstance(damaged, str) else [damaged]
        units = (_name("A unit", one), _name("A unit", another))
        sides = [self._side(units, who, "damaged") for who in hurt if who is not None]
        shooter = None if arrows is None else self._side(units, arrows, "arrows")
        return Question(questions.attack(self._chart, *units, sides, shooter), self._language)

    def table(self, name: str) -> Question:
        """A look-up in one of the six-cell tables."""
        return Question(questions.lookup(self._chart, _name("A table", name)), self._language)

    def contest(self, left: int, right: int, *, name: str | None = None) -> Question:
        """A contest between these strengths. `name` is needed only if the chart has several contests."""
        for strength in (left, right):
            require(hasattr(strength, "__index__"), "A strength", strength, "a whole number")
        which = None if name is None else _name("A contest", name)
        return Question(fight(self._chart, int(left), int(right), which), self._language)

    def _side(self, units: tuple[str, str], who: str, parameter: str) -> model.Side:
        return side_named(self._chart, units, _name(parameter, who), parameter)

    def __repr__(self) -> str:
        return f"<ejd.Chart {self.name!r} units={self.units} tables={self.tables} contests={self.contests}>"


def load_chart(chart: str | os.PathLike[str] = store.DEFAULT_CHART, *, language: Language = "en") -> Chart:
    """Load a chart by its name, as in `ejd chart list`, or from a file. Verdicts are in `language`."""
    require(language in ("en", "ja"), "language", language, '"en" or "ja"')
    with system_errors():
        return Chart(store.load_chart(path_text("chart", chart)), language)


def _name(what: str, name: str) -> str:
    require(isinstance(name, str), what, name, "a name")
    return name
