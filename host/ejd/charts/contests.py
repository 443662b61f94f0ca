"""Reads a chart's contests of totals. Nothing has a default: a value is given, or marked unknown."""

from typing import Any

from ejd.charts import mistakes
from ejd.charts.section import Section, is_unknown
from ejd.rules.chart import FACES, Contest, Outcome, fold
from ejd.rules.totals import COMPARISONS, Comparison

__all__ = ["MAX_BONUS", "MAX_OUTCOMES", "read_contest"]

MAX_BONUS = 99
MAX_OUTCOMES = 8
_MAX_THRESHOLD = 9999
_KEYS = ("name", "name_ja", "compare", "left_bonus", "right_bonus", "outcomes")
_IN_JAPANESE: dict[str, Comparison] = {"差": "difference", "比": "ratio"}
_BONUSES = "[5, 3, 1, 0, 0, 0]"


def read_contest(row: Section) -> Contest:
    row.allow(_KEYS)
    compare = _compare(row)
    return Contest(
        key=fold(row.path[-1]),
        name=row.name(),
        name_ja=row.text("name_ja"),
        compare=compare,
        left_bonus=_bonuses(row, "left_bonus"),
        right_bonus=_bonuses(row, "right_bonus"),
        outcomes=_outcomes(row, compare),
    )


def _required(section: Section, key: str, example: str) -> Any:
    if section.get(key) is None:
        section.fail(None, mistakes.LACKS.fill(key=key, example=example))
    return section.get(key)


def _compare(row: Section) -> Comparison | None:
    if is_unknown(_required(row, "compare", '"difference"')):
        return None
    typed = fold(row.text("compare") or "")
    choices = {choice: choice for choice in COMPARISONS} | _IN_JAPANESE
    if typed not in choices:
        row.fail("compare", mistakes.NOT_A_CHOICE.fill(typed=repr(typed), choices=", ".join(COMPARISONS)))
    return choices[typed]


def _bonuses(row: Section, key: str) -> tuple[int | None, ...]:
    typed = _required(row, key, _BONUSES)
    if is_unknown(typed):
        return (None,) * 6
    bonuses = [None if is_unknown(value) else row.numeral(value) for value in row.six(key, _BONUSES)]
    for face, bonus in zip(FACES, bonuses, strict=True):
        if bonus is not None and (type(bonus) is not int or abs(bonus) > MAX_BONUS):
            row.fail(key, mistakes.BONUS.fill(face=face, most=MAX_BONUS))
    return tuple(bonuses)


def _outcomes(row: Section, compare: Comparison | None) -> tuple[Outcome, ...]:
    typed = row.get("outcomes")
    is_tables = isinstance(typed, list) and all(isinstance(item, dict) for item in typed)
    if not is_tables or not 1 <= len(typed) <= MAX_OUTCOMES:
        row.fail(None if typed is None else "outcomes", mistakes.NO_OUTCOMES.fill(most=MAX_OUTCOMES))
    outcomes: list[Outcome] = []
    for place in range(len(typed)):
        item = row.item("outcomes", place)
        item.allow(("from", "result", "result_ja"))
        start = _threshold(item, compare)
        before = max((outcome.start or 0 for outcome in outcomes), default=0)
        if start is not None and start <= before:
            item.fail("from", mistakes.OUT_OF_ORDER.fill(start=start, before=before))
        result = item.text("result") or item.text("result_ja")
        if result is None:
            item.fail(None, mistakes.NO_RESULT)
        outcomes.append(Outcome(start, None if is_unknown(result) else result, item.text("result_ja")))
    return tuple(outcomes)


def _threshold(item: Section, compare: Comparison | None) -> float | None:
    typed = _required(item, "from", "1")
    if is_unknown(typed):
        return None
    start: float = item.numeral(typed)
    if type(start) not in (int, float) or not 1 <= start <= _MAX_THRESHOLD:
        item.fail("from", mistakes.THRESHOLD.fill(most=_MAX_THRESHOLD))
    if compare == "difference" and isinstance(start, float):
        item.fail("from", mistakes.PART_OF_A_POINT.fill(start=start))
    return start
