"""Every way in which one sheet or text file can be read: as counts, and as rolls under each plan."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

from ejd.fairness.rollfile import cells, problems, text
from ejd.fairness.rollfile.account import Account, Choice, Notes
from ejd.fairness.rollfile.body import Body
from ejd.fairness.rollfile.cells import RollFileError, Row
from ejd.fairness.rollfile.collector import Collector
from ejd.fairness.rollfile.column import is_patterned, named, numbering_rows
from ejd.fairness.rollfile.counts import as_counts, is_titled_as_counts
from ejd.fairness.rollfile.layout import Sample
from ejd.fairness.rollfile.slots import Columns, Plan
from ejd.fairness.rollfile.sources import SAMPLE_SIZE, first_of
from ejd.fairness.rollfile.tally import find_tally
from ejd.fairness.rollfile.tokens import Line, parse
from ejd.fairness.rollfile.walk import Walk
from ejd.words import Words

__all__ = ["readings_of"]

Rows = Callable[[], Iterable[Row]]

_SAMPLE_ROWS = 500
_WIDEST = 200  # cells that are looked at: a wider row is a list, not a table
_LONGEST_TALLY = 30  # rows
_LAST_ROWS = 8  # in which a summary may stand
_EXPORTED = {"device", "journal", "number", "face"}

_LIST = Words("a list of faces", "出目の並び")
_RUNS = Words("strings of faces", "続けて書かれた出目")
_TABLE = Words("a table with the faces in {columns}", "{columns} に出目のある表")
_WITH_TEXT = Words("{how}, and those in lines of text", "{how}（文章の中の出目も含む）")


def readings_of(sheet: text.Sheet, choice: Choice) -> list[Account]:
    """At least one, or else the best reason why there is none."""
    rows = iter(sheet.rows())
    first = first_of(rows, _SAMPLE_ROWS, _size)
    is_whole = next(rows, None) is None and sum(map(_size, first)) <= SAMPLE_SIZE
    if exported := _as_export(sheet.rows, first, choice):
        return [exported]
    readings = _of_short_file(first, choice) if is_whole else _as_rolls(sheet.rows, first, choice)
    for comment in sheet.comments():
        for reading in readings:
            reading.ledger.add("comment", comment)
    return readings


def _size(row: Row) -> int:
    return sum(map(len, row[1])) + len(row[1])


def _of_short_file(rows: list[Row], choice: Choice) -> list[Account]:
    is_small = len(rows) <= _LONGEST_TALLY and all(_size(row) < 1000 for row in rows)
    tally = find_tally(rows) if is_small and choice.form != "rolls" else None
    counted = as_counts(tally, choice) if tally else []
    if tally and counted and (choice.form == "counts" or is_titled_as_counts(tally)):
        return counted
    try:
        rolled = _above_their_tally(rows, choice) or _as_rolls(rows.copy, rows, choice)
    except RollFileError:
        if counted:
            return counted
        raise
    # A tally's own labels are one of each face, and are no second reading.
    has_labels = tally and counted and tally.faces_title is not None
    return [one for one in rolled if not (has_labels and one.counts == [1] * 6)] + counted


def _above_their_tally(rows: list[Row], choice: Choice) -> list[Account]:
    """Rolls, then six counts that agree with them."""
    for start in range(len(rows) - 1, max(5, len(rows) - 12), -1):
        tail = rows[start:]
        tally = find_tally(tail) if all(_size(row) < 200 for row in tail) else None
        if tally is None or tally.faces_title is None or len(tally.faces) < 6:
            continue
        try:
            counts = [one.counts for one in as_counts(tally, Choice(form="counts"))]
            above = rows[:start]
            found = [one for one in _as_rolls(above.copy, above, choice) if one.counts in counts]
        except RollFileError:
            continue
        if found:
            found[0].ledger.add("tally", times=len(tail))
            return found[:1]
    return []


def _as_export(rows: Rows, first: list[Row], choice: Choice) -> Account | None:
    """Our own CSV names every column, so there is nothing to work out."""
    for line, header in first[:12]:
        if {cells.name(cell) for cell in header[:_WIDEST]} >= _EXPORTED and choice.form != "counts":
            sample = Sample(header, [row for row in first if row[0] > line])
            column = sample.chosen(choice.column if choice.column not in (None, "all") else "face")
            collector, rest = Collector(), iter(rows())
            for above, title in iter(rest.__next__, (line, header)):
                if any(map(cells.face, title)):
                    raise problems.stray_number(next(filter(cells.face, title)), above)
                collector.ledger.add("title", " ".join(title))
            collector.read_table(rest, sample, [column])
            collector.ledger.parts.append(Words("the export's other columns", "書き出しの他の列"))
            return collector.account(_TABLE.fill(columns=sample.named([column])), choice)
    return None


def _as_rolls(rows: Rows, first: list[Row], choice: Choice) -> list[Account]:
    if choice.form == "counts":
        raise RollFileError(problems.NOT_SIX_COUNTS)
    lines = [parse(line, [_shortened(cell) for cell in row[:_WIDEST]]) for line, row in first]
    numbering = numbering_rows(lines)
    body = Body([line for line in lines if line.line not in numbering])
    if not body.rows:
        raise RollFileError(problems.NO_ROLLS)
    if body.has_names:
        numbering |= dict.fromkeys(body.strangers([parse(*row) for row in deque(rows(), _LAST_ROWS)]), False)
    columns = Columns(body)
    readings: list[Account] = []
    refusals: list[RollFileError] = []
    for plan in columns.plans(choice):
        try:
            readings += _under_plan(rows, columns, plan, numbering, choice)
        except RollFileError as error:
            refusals.append(error)
    # A slip in the column of rolls must not leave the column of players as the only reading.
    if refusals and all(is_patterned(list(one.sets[0].faces[:200]), []) for one in readings):
        raise refusals[0]
    doubt = refusals[0].placed() if refusals else _other_die_in_title(lines, body, choice)
    return [replace(one, doubt=one.doubt or doubt) for one in readings]


def _under_plan(
    rows: Rows, columns: Columns, plan: Plan, numbering: dict[int, bool], choice: Choice
) -> list[Account]:
    """One reading; or two, if some rows may or may not hold rolls."""
    how = _RUNS if columns.runs else _LIST
    if plan.passed or any(column.title and column.slot[0] for column in plan.taken):
        how = _TABLE.fill(columns=named(plan.taken))

    def walk(notes: Notes | None) -> tuple[Account, Line | None]:
        walk = Walk(columns, plan, notes, numbering)
        walk.read(rows())
        walk.ledger.parts += [named(plan.passed)] if plan.passed else []
        said = _WITH_TEXT.fill(how=how) if notes == "read" and walk.unsure else how
        account = walk.collector.account(said, Choice(plan.choice, "rolls", notes))
        return replace(
            account, doubt=plan.doubt, rival=plan.taken[0].described() * (len(plan.taken) == 1)
        ), walk.unsure

    without, unsure = walk(choice.notes)
    if unsure is None or choice.notes:
        return [without]
    doubt = problems.UNSURE_ROW.fill(line=unsure.line, text=cells.shown(unsure.text))
    readings = [without.chosen(notes="skip")]
    with suppress(RollFileError):  # They cannot be rolls, but they are still unexplained.
        readings.append(walk("read")[0])
    return [replace(reading, doubt=reading.doubt or doubt) for reading in readings]


def _other_die_in_title(lines: list[Line], body: Body, choice: Choice) -> Words | None:
    """A d4's rolls are all faces of a d6, and would be called biased."""
    titles = [line for line in lines if line.line < body.first_line and line is not body.header]
    titles += [body.header] if body.header and len(body.header.words) == 1 else []
    foreign = [line for line in titles if line.names_another_die(10**9)]
    return problems.another_die(foreign[0].text).words if foreign and not choice.form else None


def _shortened(cell: str) -> str:
    """Enough of a very long cell to learn from, cut between two numbers."""
    return cell if len(cell) < 1000 else re.sub(r"(?<=\D)\d{1,20}$", "", cell[:1000])
