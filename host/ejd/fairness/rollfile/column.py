"""One column of numbers, and the patterns that tell numbering from rolls."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ejd.fairness.rollfile import cells
from ejd.fairness.rollfile.names import Meaning, meaning
from ejd.fairness.rollfile.tokens import Line, Slot, parse
from ejd.words import Words, as_typed, listed

__all__ = ["Column", "counts_up", "is_patterned", "named", "numbering_rows"]

_NO_ACCIDENT = 1e-4
_FEW_ROWS = 5


@dataclass
class Column:
    slot: Slot
    number: str  # as the user names it
    title: str
    texts: list[str]

    @cached_property
    def meaning(self) -> Meaning:
        return "other" if self.title.strip() == "#" else meaning(cells.name(self.title))

    @cached_property
    def integers(self) -> list[int]:
        found = (re.fullmatch(r"(\d{1,18})([.,]0+)?", text) for text in self.texts)
        return [int(match[1]) for match in found if match]

    @cached_property
    def is_of_another_die(self) -> bool:
        return parse(0, [self.title]).names_another_die(1)

    def described(self) -> str:
        return self.number + (f" ({cells.shown(self.title)})" if self.title else "")


def named(columns: list[Column]) -> Words:
    described = listed(as_typed(column.described()) for column in columns[:6])
    form = Words("column {described}", "列 {described}")
    if len(columns) > 1:
        form = (
            Words("columns {described}", form.ja)
            if len(columns) <= 6
            else Words("columns {described}, ...", "列 {described} など")
        )
    return form.fill(described=described)


def counts_up(numbers: list[int]) -> bool:
    """Whether they only number the rows: 1, 2, 3 or back; or beyond 6 by any steps, even starting again."""
    steps = [after - before for before, after in pairwise(numbers)]
    if len(steps) < 2:
        return False
    if max(numbers) <= 6:
        return set(steps) in ({1}, {-1})
    rising = min(steps) >= 0 or max(steps) <= 0
    return (rising and (len(steps) > 5 or len(set(steps)) == 1)) or 5 * steps.count(1) >= 4 * len(steps)


def is_patterned(numbers: list[int], others: list[int]) -> bool:
    """Whether they look like players or turns: no die that gave the `others` would give them."""
    if len(numbers) < 4:
        return False
    seen = Counter([*others, 1, 2, 3, 4, 5, 6])
    chance = {face: times / seen.total() for face, times in seen.items()}
    values = set(numbers)
    alike = sum(share**2 for share in chance.values())
    odds = [
        alike ** (len(numbers) - period) for period in range(2, 7) if numbers[period:] == numbers[:-period]
    ]
    if len(values) == 1 or values == set(range(1, len(values) + 1)):
        odds.append(sum(chance.get(value, 0) for value in values) ** len(numbers))
    if all(0 <= after - before <= 1 for before, after in pairwise(numbers)):
        odds.append(min(1, 2 * alike) ** (len(numbers) - 1))
    return min(odds, default=1) < _NO_ACCIDENT


def numbering_rows(lines: Sequence[Line]) -> dict[int, bool]:
    """The lines that number a grid's columns, or list its players. False where rolls could look the same."""
    rows = [
        (line, [cells.face(token.text) or token.text for token in line.numbers.values()]) for line in lines
    ]
    rows = [(line, values) for line, values in rows if len(values) > 2]
    found: dict[int, bool] = {}
    for index, (line, values) in enumerate(rows):
        numbers = [int(value) for value in values if str(value).isdecimal() and len(str(value)) < 9]
        if len(numbers) < len(values) or len(rows) < 2 or len(line.words) > 2:
            continue
        label = (
            meaning(cells.name(line.words[0][0]))
            if 0 in line.words and len(line.tokens) == len(values)
            else ""
        )
        if numbers == list(range(numbers[0], numbers[0] + len(numbers))) and (
            numbers[-1] > 6 or not numbers[0]
        ):
            if len(numbers) > 4 or not index:
                found[line.line] = True
        elif not index and numbers == list(range(1, len(numbers) + 1)) and values != rows[1][1]:
            has_corner = not cells.at(line.cells, 0) and bool(cells.at(rows[1][0].cells, 0))
            if has_corner or len(numbers) > 3:
                found[line.line] = has_corner or label == "other"
        elif len(rows) <= _FEW_ROWS and len(numbers) > 6:
            rest = [
                value
                for other, values in rows
                if other is not line
                for value in values
                if isinstance(value, int)
            ]
            patterned = line.words and len(set(rest)) > 2 and is_patterned(numbers, rest)
            if label == "other" or patterned:
                found[line.line] = label == "other" and bool(patterned)
    return found
