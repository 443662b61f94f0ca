"""Reads a chart's contests of totals. Nothing has a default: a value is given, or marked unknown."""

from ejd.charts import errors
from ejd.charts.fields import ChartField
from ejd.charts.model import FACES, Contest, Outcome, fold
from ejd.charts.totals import COMPARISONS, Comparison
from ejd.core.messages import msg

__all__ = ["MAX_BONUS", "MAX_OUTCOMES", "read_contest"]

MAX_BONUS = 99
MAX_OUTCOMES = 8
_MAX_THRESHOLD = 9999
_KEYS = ("name", "name_ja", "compare", "left_bonus", "right_bonus", "outcomes")
_IN_JAPANESE: dict[str, Comparison] = {"差": "difference", "比": "ratio"}
_BONUSES = "[5, 3, 1, 0, 0, 0]"
_TYPE_A_BONUS = msg("Type a whole number from -{most} to {most}, or 0 for none.")


def read_contest(row: ChartField) -> Contest:
    row.table(_KEYS)
    compare = _compare(_required(row, "compare", '"difference"'))
    return Contest(
        key=fold(str(row.where[-1])),
        name=row.name(),
        name_ja=row["name_ja"].text() or None,
        compare=compare,
        left_bonus=_bonuses(_required(row, "left_bonus", _BONUSES)),
        right_bonus=_bonuses(_required(row, "right_bonus", _BONUSES)),
        outcomes=_outcomes(row, compare),
    )


def _required(section: ChartField, key: str, example: str) -> ChartField:
    if section[key].value is None:
        raise section.error(errors.LACKS, key=key, example=example)
    return section[key]


def _compare(field: ChartField) -> Comparison | None:
    if field.is_unknown():
        return None
    typed = field.folded()
    return _IN_JAPANESE.get(typed.value) or typed.choice(COMPARISONS)


def _bonuses(field: ChartField) -> tuple[int | None, ...]:
    if field.is_unknown():
        return (None,) * 6
    bonuses = [None if item.is_unknown() else item.numeral() for item in field.six(_BONUSES)]
    for face, bonus in zip(FACES, bonuses, strict=True):
        if bonus is not None and (type(bonus) is not int or abs(bonus) > MAX_BONUS):
            error = field.error(errors.BONUS, face=face, most=MAX_BONUS)
            error.cause = _TYPE_A_BONUS.fill(most=MAX_BONUS)
            raise error
    return tuple(bonuses)


def _outcomes(row: ChartField, compare: Comparison | None) -> tuple[Outcome, ...]:
    typed = row["outcomes"].value
    is_tables = isinstance(typed, list) and all(isinstance(item, dict) for item in typed)
    if not is_tables or not 1 <= len(typed) <= MAX_OUTCOMES:
        raise (row if typed is None else row["outcomes"]).error(errors.NO_OUTCOMES, most=MAX_OUTCOMES)
    outcomes: list[Outcome] = []
    for item in row["outcomes"].items(MAX_OUTCOMES):
        item.table(("from", "result", "result_ja"))
        start = _threshold(_required(item, "from", "1"), compare)
        before = max((outcome.start or 0 for outcome in outcomes), default=0)
        if start is not None and start <= before:
            raise item["from"].error(errors.OUT_OF_ORDER, start=start, before=before)
        result = item["result"] if item["result"].text() else item["result_ja"]
        if not result.text():
            raise item.error(errors.NO_RESULT)
        known = None if result.is_unknown() else result.text()
        outcomes.append(Outcome(start, known, item["result_ja"].text() or None))
    return tuple(outcomes)


def _threshold(field: ChartField, compare: Comparison | None) -> float | None:
    if field.is_unknown():
        return None
    start: float = field.numeral()
    if type(start) not in (int, float) or not 1 <= start <= _MAX_THRESHOLD:
        raise field.error(errors.THRESHOLD, most=_MAX_THRESHOLD)
    if compare == "difference" and isinstance(start, float):
        raise field.error(errors.PART_OF_A_POINT, start=start)
    return start
