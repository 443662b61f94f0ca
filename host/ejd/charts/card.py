"""The card for the case's holder: a chart at true size, its columns over the lamps. Lengths are in mm."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from ejd.charts.model import FACES, SIDES, Chart, Contest, Side, Table, Unit, columns
from ejd.charts.shapes import INK, Box, Label, Line, Shape, fitted, is_western, to_pdf, to_svg
from ejd.charts.verdict_text import bonus_cell, contest_rules
from ejd.core.messages import Words, msg

CARD_WIDTH, CARD_HEIGHT = 110.0, 55.0
PITCH = 10.16
CLEAR = 3.2  # the holder's lips hide 3 mm; the rest allows for the width of a line
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}

_GRID = (CARD_WIDTH - 6 * PITCH) / 2
_NAME_WIDTH = _GRID - CLEAR
_HEAD, _FOOT = 4.6, 3.6
_BODY = CARD_HEIGHT - 2 * CLEAR - _HEAD - _FOOT
_ROWS_PER_CARD, _CARDS_PER_PAGE = 5, 3
_TALLEST_ROW = 16.0
_DARK = {"left": "#7a1f2b", "right": "#1f3f7a"}
_TINT = {"left": "#e2b6bb", "right": "#b4c6e6"}
_YELLOW, _FAINT = "#ffd21f", "#9a9a9a"

_INSTRUCTIONS = (
    msg("Print at 100% (actual size): this ruler must measure 100 mm. Cut along the outline."),
    msg("White bar: healthy. Hatched yellow bar: damaged. Fill in empty boxes from your own panel."),
)
_NO_FONT = msg(
    "No font on this computer has {letters}, so some PDF readers will leave gaps. "
    "Install a Japanese font (on Debian and Ubuntu, fonts-noto-cjk) and make the card again."
)

Row = Table | Contest | tuple[Unit | None, Unit | None]


@dataclass(frozen=True)
class Printed:
    data: bytes
    warning: str | None = None
    warning_words: Words | None = None


def card_svg(chart: Chart, paper: str = "a4") -> Printed:
    return Printed(to_svg(sheets(chart, paper), *PAPERS[paper]))


def card_pdf(chart: Chart, paper: str = "a4") -> Printed:
    data, missing = to_pdf(sheets(chart, paper), *PAPERS[paper], chart.title)
    if not missing:
        return Printed(data)
    warning = _NO_FONT.fill(letters="".join(sorted(missing)[:12]))
    return Printed(data, warning.en, warning)


def sheets(chart: Chart, paper: str) -> list[list[Shape]]:
    """The pages. A chart with more rows than stay legible on one card gets several."""
    rows: list[Row] = [
        *zip_longest(chart.units_of("left"), chart.units_of("right")),
        *chart.contests,
        *chart.tables,
    ]
    cards: list[list[Row]] = [[]]
    for row in rows:
        if sum(map(_span, [*cards[-1], row])) > _ROWS_PER_CARD:
            cards.append([])
        cards[-1].append(row)
    left = (PAPERS[paper][0] - CARD_WIDTH) / 2
    pages = []
    for first in range(0, len(cards), _CARDS_PER_PAGE):
        page = [*_ruler(left + 5, 24), *_instructions(chart, left + CARD_WIDTH / 2, 36.5)]
        for place, card in enumerate(cards[first : first + _CARDS_PER_PAGE]):
            page += _card(chart, card, left, 56 + place * (CARD_HEIGHT + 14))
        pages.append(page)
    return pages


def _span(row: Row) -> int:
    """How many rows' height it takes: a contest has its bonuses, and a row for every four outcomes."""
    return 2 + (len(row.outcomes) > 4) if isinstance(row, Contest) else 1


def _ruler(x: float, y: float) -> Iterator[Shape]:
    yield Line(x, y, x + 100, y)
    for mark in range(101):
        yield Line(x + mark, y, x + mark, y + (4 if mark % 10 == 0 else 2.8 if mark % 5 == 0 else 1.6))
        if mark % 10 == 0:
            yield Label(x + mark, y + 7, str(mark), 2.6, "middle")


def _instructions(chart: Chart, centre: float, y: float) -> Iterator[Shape]:
    lines = [instruction.en for instruction in _INSTRUCTIONS]
    # A chart that is all in English must print without a Japanese font.
    if chart.title_ja or not is_western(chart.title):
        lines += [instruction.ja for instruction in _INSTRUCTIONS]
    for row, line in enumerate(lines):
        yield Label(centre, y + 4.5 * row, line, 3, "middle")


def _card(chart: Chart, rows: list[Row], x: float, y: float) -> Iterator[Shape]:
    yield Box(x, y, CARD_WIDTH, CARD_HEIGHT, stroke=_FAINT)
    top = y + CLEAR
    title = " ".join(_names(chart.title, chart.title_ja))
    yield from fitted([title], Box(x + _GRID, top, 6 * PITCH, _HEAD - 0.4), 3)
    for side in SIDES if any(not isinstance(row, Table) for row in rows) else ():
        force, box = chart.force(side), _name_box(side, x, top, _HEAD - 0.6)
        yield Box(box.x, box.y, box.width, box.height, fill=_DARK[side])
        yield from fitted([" ".join(_names(force.name, force.name_ja))], _inset(box), 2.7, fill="#ffffff")
    height = min(_BODY / sum(map(_span, rows)), _TALLEST_ROW)
    foot = top + _HEAD + _BODY
    for number, row in enumerate(rows):
        row_top = foot - sum(map(_span, rows[number:])) * height
        if isinstance(row, Contest):
            yield from _contest(chart, row, x, row_top, height)
        elif isinstance(row, Table):
            yield from _table(row, x, row_top, height - 0.5)
        else:
            for unit in filter(None, row):
                yield from _unit(unit, x, row_top, height - 0.5)
    for face in FACES:
        cell = Box(_column(x, face), foot, PITCH, _FOOT, stroke=INK)
        yield cell
        yield from fitted([str(face)], cell, 3)


def _unit(unit: Unit, x: float, y: float, height: float) -> Iterator[Shape]:
    """The name, joined to its lane: the upper half of the row for the left side, the lower for the right."""
    box = _name_box(unit.side, x, y, height)
    lane = Box(
        x + _GRID, y + (0 if unit.side == "left" else height / 2), 6 * PITCH, height / 2, _TINT[unit.side]
    )
    yield Box(box.x, box.y, box.width, box.height, fill=_TINT[unit.side])
    yield lane
    if unit.unnamed:
        yield Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2, "#ffffff", _FAINT)
    else:
        yield from fitted(_names(unit.name, unit.name_ja), _inset(box), 2.8)
    for face in FACES[1:]:
        yield Line(_column(x, face), lane.y, _column(x, face), lane.y + lane.height, "#ffffff")
    thickness = (lane.height - 0.6) / 2
    for damaged in (False, True):
        yield from _bar(unit, damaged, x, lane.y + 0.3 + damaged * thickness, thickness)


def _bar(unit: Unit, damaged: bool, x: float, y: float, thickness: float) -> Iterator[Shape]:
    length = unit.bar(damaged)
    if length is None:
        for face in FACES:
            blank = "#fff6cf" if damaged else "#ffffff"
            yield Box(_column(x, face) + 0.7, y + 0.15, PITCH - 1.4, thickness - 0.3, blank)
    elif length:
        start = _column(x, columns(unit.side, length)[0])
        yield Box(start, y, length * PITCH, thickness, _YELLOW if damaged else "#ffffff", INK)
        # Hatching tells the two bars apart on a black-and-white printer.
        for stripe in range(4 * length if damaged else 0):
            foot = start + (stripe + 0.25) * PITCH / 4
            yield Line(foot, y + thickness, foot + PITCH / 8, y)


def _table(table: Table, x: float, y: float, height: float) -> Iterator[Shape]:
    box = _name_box("left", x, y, height)
    yield Box(box.x, box.y, box.width, box.height, fill="#e4e0d6")
    yield from fitted(_names(table.name, table.name_ja), _inset(box), 2.8)
    for face in FACES:
        cell = Box(_column(x, face), y, PITCH, height, stroke=_FAINT)
        yield cell
        texts = _names(table.cells[face - 1], table.cells_ja[face - 1] if table.cells_ja else None)
        if not table.unknown:
            yield from fitted(texts, _inset(cell), 2.6)


def _contest(chart: Chart, contest: Contest, x: float, y: float, height: float) -> Iterator[Shape]:
    """A lane of bonuses for each side, joined to its name; the outcomes go below them."""
    for place, side in enumerate(SIDES):
        box, force = _name_box(side, x, y, height), chart.force(side)
        yield Box(box.x, box.y, box.width, box.height, fill=_TINT[side])
        yield from fitted(_names(force.name, force.name_ja), _inset(box), 2.8)
        for face, bonus in zip(FACES, contest.bonus(side), strict=True):
            cell = Box(_column(x, face), y + place * height / 2, PITCH, height / 2, _TINT[side], "#ffffff")
            yield cell
            if bonus is None:
                yield Box(cell.x + 0.7, cell.y + 0.3, PITCH - 1.4, cell.height - 0.6, "#ffffff")
            elif bonus:
                yield from fitted([bonus_cell(bonus)], _inset(cell), 3.4)
    box = _name_box("left", x, y + height, (_span(contest) - 1) * height - 0.5)
    yield Box(box.x, box.y, CARD_WIDTH - 2 * CLEAR, box.height, stroke=_FAINT)
    yield from fitted(_names(contest.name, contest.name_ja), _inset(box), 2.8)
    rules = contest_rules(contest, unknown="____")
    # One text across the row: in cells, the outcomes would seem to belong to the lamps below them.
    lines = [" / ".join(texts) for texts in zip(*rules, strict=True)]
    yield from fitted(lines, _inset(Box(x + _GRID, box.y, 6 * PITCH + _NAME_WIDTH, box.height)), 2.6, "start")


def _column(x: float, face: int) -> float:
    return x + _GRID + (face - 1) * PITCH


def _name_box(side: Side, x: float, y: float, height: float) -> Box:
    return Box(x + (CLEAR if side == "left" else CARD_WIDTH - _GRID), y, _NAME_WIDTH, height)


def _inset(box: Box) -> Box:
    return Box(box.x + 0.6, box.y + 0.2, box.width - 1.2, box.height - 0.4)


def _names(name: str, name_ja: str | None) -> list[str]:
    return [name, name_ja] if name_ja and name_ja != name else [name]
