"""Which of a row's numbers can be the rolls: each column is explained, or is a candidate."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from ejd.fairness.rollfile import cells, problems
from ejd.fairness.rollfile.account import Choice
from ejd.fairness.rollfile.body import ROLL_WORDS, Body
from ejd.fairness.rollfile.cells import RollFileError
from ejd.fairness.rollfile.column import Column, counts_up, is_patterned, named
from ejd.fairness.rollfile.names import meaning
from ejd.fairness.rollfile.tokens import Slot, Token, column_number, is_run
from ejd.words import Words

__all__ = ["Columns", "Plan"]

_NARROWEST_GRID = 4  # fewer columns of small numbers are as likely to be a player and a face
_SHORTEST_RUN = 5  # digits; a shorter number is as likely to be a count
_LARGEST_DIE = 100
_MOST_OFFERED = 4


class Plan(NamedTuple):
    taken: list[Column]
    passed: list[Column]
    choice: str | None  # the value of --column that asks for it
    open_ended: bool = False  # numbers beyond the columns that are known are rolls too
    in_blocks: bool = False  # each column goes on from the one before
    doubt: Words | None = None


class Columns:
    def __init__(self, body: Body) -> None:
        self.body = body
        found: defaultdict[Slot, list[Token]] = defaultdict(list)
        rows = [line for line in body.rows if not line.names_another_die(len(line.numbers))] or body.rows
        for line in rows:
            for slot, token in line.numbers.items():
                found[slot].append(token)
        self._rows = rows
        self._in_one_cell = all(len(line.cells) == 1 for line in rows)
        self.all = [self._column(slot, found[slot], len(found)) for slot in sorted(found)]
        texts = [text for column in self.all for text in column.texts]
        self.runs, self._short_runs = (_mostly_runs(texts, shortest) for shortest in (_SHORTEST_RUN, 2))
        self._short_runs &= (
            not self.runs and all(map(is_run, texts)) and not any(one.meaning for one in self.all)
        )
        self.runs |= self._short_runs

    def plans(self, choice: Choice) -> list[Plan]:
        """Each way to find the rolls. There is always one, even if all that it can do is show a bad value."""
        counters = [column for column in self.all if self._is_counter(column)]
        others = [column for column in self.all if column not in counters]
        if choice.column and choice.column != "all":
            return [self._plan(self.chosen(choice.column), choice.column, counters)]
        if len(self.all) < 2 or (len(self._rows) == 1 and not any(column.title for column in self.all)):
            plans = [self._plan(self.all, choice.column, [])]
        elif likely := self._likely(others):
            everything = self._plan(self._unnumbered(likely), "all", counters)
            plans = [everything] if choice.column else self._among(likely, counters)
        else:
            titled = [column for column in others + counters if column.meaning in ROLL_WORDS]
            if foreign := [column for column in others if column.is_of_another_die]:
                raise problems.another_die(foreign[0].title)
            if (counts := [column for column in others if column.meaning == "count"]) and not choice.form:
                raise RollFileError(problems.UNEVEN_TALLY.fill(column=named(counts)), hint=problems.ONE_A_ROW)
            last_resort = titled[:1] or [column for column in others if column.meaning != "other"][-1:]
            if not last_resort:
                raise problems.no_column(named(self.all))
            plans = [self._plan(last_resort, last_resort[0].number, counters)]
        return plans if choice.column else [self._doubted(plan, counters, choice) for plan in plans]

    def chosen(self, wanted: str) -> list[Column]:
        """The columns that the user names: by title, or by numbers such as 2, 2,4 or 2-11."""
        by_title = [column for column in self.all if cells.name(wanted) == cells.name(column.title) != ""]
        places = {column.number: index for index, column in enumerate(self.all)}
        spans = [(part.partition("-")[0], part.rpartition("-")[2]) for part in wanted.split(",")]
        if all(first in places and last in places and places[first] <= places[last] for first, last in spans):
            indexes = {index for first, last in spans for index in range(places[first], places[last] + 1)}
            return [self.all[index] for index in sorted(indexes)]
        if not by_title:
            raise problems.no_such_column(wanted, named(self.all))
        return by_title

    def _column(self, slot: Slot, tokens: list[Token], width: int) -> Column:
        word, times = Counter(token.word for token in tokens).most_common(1)[0]
        title = self.body.title(slot[0]) if width == 1 or not self._in_one_cell else ""
        if word and 2 * times > len(tokens) > 1 and (meaning(word) or not title):
            title = word
        return Column(slot, column_number(slot, self._in_one_cell), title, [token.text for token in tokens])

    def _is_counter(self, column: Column) -> bool:
        is_run_of_faces = self.runs and all(len(text) > 2 and is_run(text) for text in column.texts[:-1])
        numbers = column.integers
        if is_run_of_faces or len(self.all) < 2 or len(numbers) < len(column.texts):
            return False
        if max(numbers) <= 6 and len(self.all) >= _NARROWEST_GRID and not column.title:
            return False  # In a grid, that can be chance.
        return counts_up(numbers)

    def _likely(self, columns: list[Column]) -> list[Column]:
        likely = [column for column in columns if self._may_be_faces(column)]
        if likely and all(one.meaning not in ROLL_WORDS and is_patterned(one.integers, []) for one in likely):
            # Only players are left, so a title such as "Side" may have been misunderstood.
            small = [one for one in columns if all(map(cells.face, one.texts))]
            return [
                one
                for one in columns
                if one in likely or (one in small and not is_patterned(one.integers, []))
            ]
        return likely

    def _unnumbered(self, columns: list[Column]) -> list[Column]:
        """Without a first column that runs 1, 2, 3 down a grid."""
        is_numbering = len(self._rows) > 2 and columns[0].integers == list(range(1, len(self._rows) + 1))
        return columns[1:] if is_numbering and len(columns) > 1 else columns

    def _may_be_faces(self, column: Column) -> bool:
        if column.meaning in ("other", "count", "derived", "summary") or column.is_of_another_die:
            return False
        if column.meaning in ROLL_WORDS and column.integers:
            return True
        faces = sum(bool(cells.face(text) or (self.runs and is_run(text))) for text in column.texts)
        return 2 * faces >= len(column.texts)

    def _among(self, likely: list[Column], counters: list[Column]) -> list[Plan]:
        patterned = [column for column in likely[:3] if not self.runs and self._is_patterned(column, likely)]
        free = [column for column in likely if column not in patterned]
        exact = [column for column in likely if column.meaning == "face" and column in free]
        titled = exact or [column for column in free if column.meaning in ROLL_WORDS]
        rivals = [
            column for column in free if column not in titled and not (exact and column.meaning != "die")
        ]
        if titled and not rivals and len({cells.name(one.title).rstrip("0123456789") for one in titled}) == 1:
            return [self._plan(titled, self._spelled(titled), counters)]
        everything = self._plan(
            likely, "all" if self._unnumbered(likely) == likely else self._spelled(likely), counters
        )
        ragged = len({len(line.numbers) for line in self._rows}) > 1 and not self.body.is_prose
        is_grid = len(likely) >= _NARROWEST_GRID or self.runs or (ragged and self._is_unbroken(likely))
        if sorted(cells.side(column.title) for column in likely) == ["left", "right"]:
            return [everything]
        if len(likely) == 1:
            return [everything._replace(choice=likely[0].number)]
        if is_grid and not any(column.title for column in likely[1:]):
            if not patterned or (len(patterned) > 2 and all(len(set(one.texts)) == 1 for one in likely)):
                return [everything]
            if len(free) > 1:
                choice = "all" if free == self._unnumbered(likely) else self._spelled(free)
                return [self._plan(free, choice, counters), everything]
        offered = sorted((titled + free + patterned)[: _MOST_OFFERED + len(titled)], key=lambda one: one.slot)
        plans = [
            self._plan([one], one.number, counters) for one in {one.slot: one for one in offered}.values()
        ]
        if 1 < len(free) < len(likely):
            plans.append(self._plan(free, self._spelled(free), counters))
        return [*plans, everything]

    def _is_patterned(self, column: Column, likely: list[Column]) -> bool:
        numbers = column.integers
        if column not in self._unnumbered(likely):
            return True
        is_grid = len(likely) >= _NARROWEST_GRID
        return is_patterned(
            numbers, [n for one in likely[1:] if is_grid and one is not column for n in one.integers]
        )

    def _is_unbroken(self, columns: list[Column]) -> bool:
        """Whether every row fills these columns from the left, as a list that wraps does."""
        slots = [column.slot for column in columns]
        filled = ([slot in line.numbers for slot in slots] for line in self._rows)
        together = all(after[0] - before[0] <= 1 for before, after in pairwise(slots))
        together &= self.all[-len(columns) :] == columns
        return together and all(row == sorted(row, reverse=True) for row in filled)

    def _spelled(self, columns: list[Column]) -> str:
        start = self.all.index(columns[0])
        if len(columns) > 2 and self.all[start : start + len(columns)] == columns:
            return f"{columns[0].number}-{columns[-1].number}"
        return ",".join(column.number for column in columns)

    def _plan(self, taken: list[Column], choice: str | None, counters: list[Column]) -> Plan:
        passed = [column for column in self.all if column not in taken]
        untitled = not any(column.title for column in taken[1:])
        open_ended = not passed or (len(taken) > 2 and untitled and taken[-1] is self.all[-1])
        open_ended &= self._in_one_cell or not (self.body.header and len(self.body.header.words) > 1)
        blocks = [one for one in counters if one.integers[1] - one.integers[0] == 1]
        return Plan(taken, passed, choice, open_ended, 1 < len(taken) == len(blocks))

    def _doubted(self, plan: Plan, counters: list[Column], choice: Choice) -> Plan:
        """A number that is passed over needs a name, or a reason."""
        if self._short_runs and not choice.form:
            return plan._replace(doubt=problems.SHORT_RUNS)
        if not choice.form and self._may_be_a_tally(counters):
            return plan._replace(doubt=problems.ODD_NUMBERING)
        is_titled = all(column.meaning in ROLL_WORDS for column in plan.taken)
        for column in plan.passed:
            is_full = len(column.texts) == len(self._rows)
            if column.meaning == "count" and is_full and column not in counters and not choice.form:
                return plan._replace(doubt=problems.UNEVEN_TALLY.fill(column=named([column])))
            if not (
                column in counters
                or self._may_be_faces(column)
                or self._is_explained(column, plan, is_titled)
            ):
                return plan._replace(doubt=problems.UNEXPLAINED.fill(column=named([column])))
        return plan

    def _may_be_a_tally(self, counters: list[Column]) -> bool:
        """Whether what numbers the rows could be faces: of two dice, another die, or several tallies."""
        labels = [token.text for line in self._rows for token in line.tokens if token.kind == "label"]
        if len(labels) > 6 and labels == list("123456") * (len(labels) // 6):
            return True
        full = [one for one in counters if len(one.texts) == len(self._rows) > 6]
        numbers = [one.texts for one in full if not one.meaning] + [labels]
        sums = [list(map(str, range(dice, 6 * dice + 1))) for dice in (2, 3)]
        return any(one.meaning in ("face", "summary") for one in full) or any(one in sums for one in numbers)

    def _is_explained(self, column: Column, plan: Plan, beside_a_title: bool) -> bool:
        numbers = column.integers
        if column.is_of_another_die:
            return beside_a_title
        if column.meaning or (beside_a_title and self.body.header and not self._in_one_cell):
            return True
        if len(numbers) < len(column.texts) or min(numbers) > _LARGEST_DIE * 100 or set(numbers) == {0}:
            return True  # measurements or serial numbers, which no die gives
        sums = [
            sum(
                cells.face(line.numbers[one.slot].text) or 0 for one in plan.taken if one.slot in line.numbers
            )
            for line in self._rows
        ]
        return numbers == sums or (len(set(numbers)) == 1 and len(numbers) > 3)


def _mostly_runs(texts: list[str], shortest: int) -> bool:
    in_runs = sum(len(text) for text in texts if len(text) >= shortest and is_run(text))
    return 2 * in_runs > sum(map(len, texts))
