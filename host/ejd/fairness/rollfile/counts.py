"""Reads a tally as six counts: which of its series are the counts, and what each number is worth."""

import re
from decimal import Decimal
from itertools import accumulate

from ejd.fairness.rollfile import cells, problems
from ejd.fairness.rollfile.account import Account, Choice, Ledger, settle
from ejd.fairness.rollfile.body import ROLL_WORDS
from ejd.fairness.rollfile.cells import RollFileError, Row
from ejd.fairness.rollfile.column import Column, counts_up, named
from ejd.fairness.rollfile.names import Meaning, meaning
from ejd.fairness.rollfile.tally import GROUPED, Series, Tally, find_tally
from ejd.fairness.rollfile.tokens import is_run, parse
from ejd.fairness.sets import RollSet
from ejd.rules.chart import FACES
from ejd.words import Words

__all__ = ["MAX_COUNT", "SIX_COUNTS", "as_counts", "find_counts", "is_titled_as_counts"]

MAX_COUNT = 10**11  # beyond this, floats no longer hold the e-value's digits
SIX_COUNTS = Words("a table of six counts", "6つの目の回数の表")

_LONGEST_LIKELY = 7  # digits of a count. More than that, all from 1 to 6, are rolls run together
_MOST_OFFERED = 5


def as_counts(tally: Tally, choice: Choice) -> list[Account]:
    """A reading for each series that can be the counts; none if the numbers are better explained as rolls."""
    certain = choice.form == "counts" or is_titled_as_counts(tally)
    if choice.column and choice.column != "all":
        wanted = cells.name(choice.column)
        series = [one for one in tally.series if wanted in (cells.name(one.title), cells.name(one.number))][
            :1
        ]
        if not series and certain:
            raise problems.no_such_column(choice.column, _named(tally.series))
    else:
        series = _candidates(tally)
    if not series or (not certain and _are_rolls(tally, series)):
        return []
    if missing := [face for face in FACES if face not in tally.faces]:
        raise problems.missing_face(missing[0])
    for line in tally.asides:
        if line.names_another_die(10**9):
            raise problems.another_die(line.text, line.line)
    readings = [_reading(tally, [one]) for one in series[:_MOST_OFFERED]]
    if len(series) > 1:
        everything = _reading(tally, series)
        return [everything] if choice.column == "all" else [*readings, everything]
    return readings


def is_titled_as_counts(tally: Tally) -> bool:
    by_face = meaning(cells.name(tally.faces_title or "")) == "face"
    titles = [cells.name(one.title) for one in tally.series if not _only_numbers_rows(one)]
    return any(meaning(title) == "count" or (by_face and title in ("rolls", "n")) for title in titles) or any(
        one.is_marks for one in tally.series
    )


def find_counts(rows: list[Row], wanted: str | None, certain: bool) -> list[int] | None:
    """None if these rows, the whole of a short file, are rolls. `certain`: the user says they are counts."""
    choice, tally = Choice(wanted, "counts" if certain else None), find_tally(rows)
    readings = as_counts(tally, choice) if tally else []
    if (
        tally
        and readings
        and not (certain or is_titled_as_counts(tally))
        and max(readings[0].counts) <= 6
        and min(readings[0].counts)
    ):
        raise RollFileError(problems.ROLLS_OR_COUNTS, hint="Say which with --as counts or --as rolls.")
    return settle(readings, choice).counts if readings else None


def _meaning(series: Series) -> Meaning:
    return "derived" if "%" in series.title else meaning(cells.name(series.title))


def _column(series: Series) -> Column:
    return Column((0, 0), series.number, series.title, [text for _, text in series.values])


def _integers(series: Series) -> list[int]:
    return _column(series).integers


def _only_numbers_rows(series: Series) -> bool:
    numbers = _integers(series)
    return len(numbers) > 2 and counts_up(numbers) and abs(numbers[1] - numbers[0]) == 1 and min(numbers) <= 1


def _candidates(tally: Tally) -> list[Series]:
    """Leaves out what a title or arithmetic explains. A test that would leave nothing is not applied."""
    series = tally.series

    def is_derived(one: Series) -> bool:
        mine = _integers(one)
        for counts in (_integers(other) for other in series if other is not one):
            if len(mine) == len(counts) == 6 and any(counts) and mine != counts:
                shares = [100 * count / sum(counts) for count in counts]
                if mine == list(accumulate(counts)) or all(
                    abs(a - b) <= 0.5 for a, b in zip(mine, shares, strict=True)
                ):
                    return True
        return False

    for is_explained in (
        lambda one: _meaning(one) == "derived" or all("%" in text for _, text in one.values),
        lambda one: one.is_marks,
        _only_numbers_rows,
        lambda one: _meaning(one) == "other" and cells.name(one.title) != "n",
        lambda one: (
            not all(
                (len(text) > 4 and GROUPED.fullmatch(text)) or not re.search(r"\d[.,]\d*[1-9]\d*$", text)
                for _, text in one.values
            )
        ),
        lambda one: _meaning(one) != "count" and is_derived(one),
        lambda one: _meaning(one) == "summary",
    ):
        series = [one for one in series if not is_explained(one)] or series
    return series


def _are_rolls(tally: Tally, series: list[Series]) -> bool:
    texts = [text for one in series for _, text in one.values]
    faces = sum(bool(cells.face(text)) for text in texts)
    if tally.faces_title is None:
        titled = _meaning(series[0]) in ("face", "roll")
        in_runs = all(map(is_run, texts)) and len(texts[0]) > _LONGEST_LIKELY
        return (titled and faces > 0) or in_runs or any(len(text) > 12 for text in texts)
    if any(parse(0, [one.title]).names_another_die(1) for one in series):
        return False
    if all(
        (_meaning(one) == "other" and cells.name(one.title) != "n")
        or (_only_numbers_rows(one) and not cells.face(texts[0]))
        for one in series
    ):
        return True
    if all(map(is_run, texts)) and len(texts[0]) > _LONGEST_LIKELY:
        return True
    titled = any(_meaning(one) in ROLL_WORDS and _meaning(one) != "rolls" for one in tally.series)
    is_a_grid = len(series) == len(tally.series) > 2 or len(series) > 4 or len(tally.faces) < 6
    return (
        (titled and 2 * faces > len(texts))
        or (is_a_grid and 6 * faces >= 5 * len(texts))
        or (len(tally.faces) < 6 and 2 * faces >= len(texts))
    )


def _named(series: list[Series]) -> Words:
    return named([_column(one) for one in series])


def _reading(tally: Tally, taken: list[Series]) -> Account:
    by_face = dict(zip(tally.faces, map(sum, zip(*map(_whole_numbers, taken), strict=True)), strict=True))
    ledger = Ledger()
    if passed := [one for one in tally.series if one not in taken]:
        ledger.parts.append(_named(passed))
    titles = {one.title for one in tally.series} - {""}
    for line in tally.asides:
        if (line.summary and line.tokens) or not line.words:
            ledger.add("total", line.text)
        elif titles.isdisjoint(map(str.strip, line.cells)):
            ledger.add("title" if line.line < taken[0].values[0][0] else "note", line.text)
    column = None if not passed and len(taken) == 1 else taken[0].number if len(taken) == 1 else "all"
    return Account(
        [RollSet("file", table=[by_face[face] for face in FACES])],
        SIX_COUNTS,
        ledger,
        Choice(column, "counts"),
        problems.NAMED_COUNTS if tally.has_names else None,
        _named(taken) if column else None,
        _column(taken[0]).described() if len(taken) == 1 else "",
    )


def _whole_numbers(series: Series) -> list[int]:
    texts = [_without_exponent(text) or "0" * series.is_marks for _, text in series.values]
    grouped = [text for text in texts if GROUPED.fullmatch(text)]
    counts = []
    for (line, cell), text in zip(series.values, texts, strict=True):
        if text in grouped and all(re.fullmatch(r"\d+[.,]000", other) for other in grouped):
            raise RollFileError(problems.DECIMAL_OR_THOUSANDS.fill(text=cells.shown(cell)), line)
        digits = re.sub(r"\D", "", text) if text in grouped else re.sub(r"[.,]0*$", "", text)
        if series.is_marks and text.startswith("-"):
            raise RollFileError(problems.FOUR_OR_FIVE, line)
        if (
            not re.fullmatch(r"[0-9]{1,12}", digits)
            or int(digits) > MAX_COUNT
            or _meaning(series) == "derived"
        ):
            raise RollFileError(problems.NOT_A_COUNT.fill(text=cells.shown(cell), most=MAX_COUNT), line)
        counts.append(int(digits))
    if len(grouped) == 6 and "." in grouped[0] and abs(sum(counts) - 100_000) <= 3:
        raise RollFileError(problems.SHARES_OR_THOUSANDS)
    if not any(counts):
        raise RollFileError(problems.ALL_ZERO)
    return counts


def _without_exponent(text: str) -> str:
    if re.fullmatch(r"\d(\.\d{1,15})?[eE]\+?\d\d?", text) and (number := Decimal(text)) == int(number):
        return str(int(number))
    return text
