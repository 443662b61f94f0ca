"""What a file's usual row looks like, and so which rows are something else: titles, notes and totals."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile

from ejd.fairness.rollfile import cells
from ejd.fairness.rollfile.names import is_a_persons_name, meaning
from ejd.fairness.rollfile.tokens import Line, is_run

__all__ = ["ROLL_WORDS", "Body", "trailing_faces"]

ROLL_WORDS = ("face", "roll", "rolls")

_MOST_TITLES = 12


class Body:
    """Learnt from the first rows."""

    def __init__(self, lines: Sequence[Line]) -> None:
        numbered = [line for line in lines if line.numbers and not self._is_plain_total(line)]
        self.numeric = _numeric_cells(numbered)  # the cells that hold numbers and no words
        self.labelled = 2 * sum(map(_has_label, numbered)) >= len(numbered)
        plain = [line for line in numbered if self.numeric.isdisjoint(line.words)]
        # In a log, the numbers stand among words. A word that nearly every row has marks a roll's row.
        self.is_prose = not any(cell in self.numeric for line in plain for cell, _ in line.numbers)
        self._seen = Counter(word for line in plain for word in line.all_words)
        self.markers = self._markers(plain) if self.is_prose else frozenset()
        self._recurs = 2 * sum(map(self._has_familiar_word, plain)) > len(plain)
        # Amid rows such as "Ann: 4", one more is a player who rolled once, and no title or total.
        named = [line.line for line in plain if ":" in line.text and self._has_familiar_word(line)]
        self._amid_names = range(named[0], named[-1]) if 2 * len(named) > len(plain) else range(0)
        # Where nearly every row has a first cell, a row without one is a total that nobody labelled.
        self._has_first_cell = 10 * sum(bool(cells.at(line.cells, 0)) for line in plain) >= 9 * len(plain)
        self._summaries = {line.summary[1] for line in lines if line.summary and line.tokens}

        start = next((index for index, line in enumerate(lines) if line.numbers and self.is_usual(line)), 0)
        self.header = self._header(lines, start)
        below = self.header.line if self.header else -1
        self.rows = [line for line in lines if line.line > below and line.numbers and self.is_usual(line)]
        self.first_line = self.rows[0].line if self.rows else 0

    @property
    def has_names(self) -> bool:
        """Whether rows begin with a cell of a few recurring words, where a summary's label would blend in."""
        firsts = Counter(tuple(line.words.get(0, ())) for line in self.rows)
        recurring = sum(times for times in firsts.values() if times > 1)
        return not self.is_prose and 0 not in self.numeric and 4 * recurring > 3 * len(self.rows) > 15

    def strangers(self, last: list[Line]) -> list[int]:
        """The last lines whose first cell is new: totals in an unknown language, or late players."""
        ends = {line.line for line in last}
        lines = [line for line in self.rows if line.line not in ends] + last
        firsts = Counter(tuple(line.words.get(0, ())) for line in lines)
        new = takewhile(lambda line: 0 in line.words and firsts[tuple(line.words[0])] == 1, reversed(last))
        return [line.line for line in new if line.numbers and self.is_usual(line)]

    def title(self, cell: int) -> str:
        return cells.at(self.header.cells, cell) if self.header else ""

    def is_usual(self, line: Line) -> bool:
        if not self.numeric.isdisjoint(line.words) or self.is_summary(line) is not False:
            return False
        if self._has_first_cell and not cells.at(line.cells, 0):
            return False
        if _has_label(line) and not (self.labelled or self.is_prose):
            return False
        if self.markers:
            return not self.markers.isdisjoint(line.all_words)
        if not self.is_prose:
            return any(cell in self.numeric for cell in (token.cell for token in line.tokens))
        is_a_name = line.line in self._amid_names and ":" in line.text
        return not self._recurs or is_a_name or self._has_familiar_word(line)

    def is_summary(self, line: Line) -> bool | None:
        """Whether it is a row such as "Total,140". None: it may be."""
        if not line.summary or not self.markers.isdisjoint(line.all_words):
            return False
        cell, name = line.summary
        if cell not in self.numeric and is_a_persons_name(name) and self._seen[name] > 1:
            return False
        before = [slot for slot, token in line.numbers.items() if (slot[0], token.start) <= (cell, 0)]
        if before and not (cell in self.numeric and not any(token.cell == cell for token in line.tokens)):
            # Beside the rolls may stand a small table of their totals.
            return False if len(line.tokens) > len(before) or self._seen[name] > 1 else None
        if before:
            return True
        if len(trailing_faces(line)) > 2 and is_a_persons_name(name) and self._summaries <= {name}:
            return False
        figures = [slot[0] for slot in line.numbers]
        if self.numeric and cell not in self.numeric and figures and figures[0] not in self.numeric:
            return self.numeric.isdisjoint(figures)
        return (
            None
            if is_a_persons_name(name) and cell not in self.numeric and self._summaries <= {name}
            else True
        )

    @staticmethod
    def _is_plain_total(line: Line) -> bool:
        return bool(line.summary and line.summary[0] == 0 and not is_a_persons_name(line.summary[1]))

    def _has_familiar_word(self, line: Line) -> bool:
        return (
            not line.words
            or any(self._seen[word] > 1 for word in line.all_words)
            or len(trailing_faces(line)) > 2
        )

    def _markers(self, lines: list[Line]) -> frozenset[str]:
        verbs = frozenset(word for word in self._seen if meaning(word) in ROLL_WORDS)
        if 2 * sum(not verbs.isdisjoint(line.all_words) for line in lines) > len(lines):
            return verbs
        return frozenset(
            word for word, times in self._seen.items() if times > 3 and 5 * times >= 4 * len(lines)
        )

    def _header(self, lines: Sequence[Line], start: int) -> Line | None:
        """The row that names the columns. Notes above it, such as "Rolls:,40", can look like data."""
        for line, below in pairwise(lines[:_MOST_TITLES]):
            if line.numbers and not line.words:
                break
            named = [cell for cell in line.words if meaning(cells.name(line.cells[cell])) in ROLL_WORDS]
            wide = len(line.words) > 1 and not _has_bare_number(line)
            if wide and any(cell in self.numeric and (cell, 0) in below.numbers for cell in named):
                return line
        wanted = {cell for line in lines[start : start + 1] for cell, _ in line.numbers}
        above = [
            line
            for line in lines[:start]
            if line.words
            and not _has_bare_number(line)
            and (len(wanted - set(line.words)) <= (len(wanted) > 2 or 0 not in line.words))
            and (len(line.words) > 1 or not line.numbers)
            and not cells.is_failed_entry(line.text)
        ]
        # Under a header with a known name may come a row of units.
        known = [line for line in above[-2:] if any(meaning(cells.name(cell)) for cell in line.cells)]
        return (known or above)[-1] if above else None


def trailing_faces(line: Line) -> str:
    """The faces that end a row with no word among them, as in "Monday: 3 1 4"."""
    found: list[str] = []
    last_worded = max(line.words, default=-1)
    for token in reversed(line.tokens):
        text = token.text if len(token.text) > 4 and is_run(token.text) else str(cells.face(token.text) or "")
        if token.kind != "number" or not text or token.cell < last_worded:
            break
        found.append(text)
        if token.word:
            break
    return "".join(reversed(found))


def _numeric_cells(lines: Sequence[Line]) -> frozenset[int]:
    """Rows weigh by their numbers, so that a title cannot outvote one long row."""
    votes: Counter[int] = Counter()
    for line in lines:
        weight = min(50, sum(len(token.text) if is_run(token.text) else 1 for token in line.numbers.values()))
        bare = {token.cell for token in line.tokens}.difference(line.words)
        votes.update(dict.fromkeys(bare, 2 * weight))
        votes.subtract(dict.fromkeys(line.words, 2 * weight - 1))
    filled = Counter(cell for line in lines for cell in {token.cell for token in line.tokens})
    least = min(len(lines), 2) if len(lines) > 6 else 1
    sparse = {
        cell for cell, times in filled.items() if times < least or (times <= 8 and len(lines) > 4 * times)
    }
    return frozenset(cell for cell, vote in votes.items() if vote > 0 and cell not in sparse)


def _has_label(line: Line) -> bool:
    return any(token.kind == "label" for token in line.tokens)


def _has_bare_number(line: Line) -> bool:
    return any(cell not in line.words for cell, _ in line.numbers)
