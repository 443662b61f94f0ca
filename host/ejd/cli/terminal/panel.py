"""The lamps and the bars in a terminal. Colour only repeats what the characters already say."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from ejd.charts.contest import Fight
from ejd.charts.model import FACES, SIDES, Chart, Contest, Side, Table, Unit, columns
from ejd.charts.questions import Attack, Lookup, Question, all_six
from ejd.charts.verdict_text import assumptions, bonus_cell, matchup, told_apart, verdict_texts
from ejd.core.messages import Language, Words, msg

BAR_WIDTH = 5  # of a column, in characters
CELL_WIDTH = 9
SIDE_STYLES = {"left": "bold red", "right": "bold blue"}
LIT = "bold bright_red"

_HEADINGS = (msg("Face"), msg("Result"), msg("Odds"))
_ASSUMED = msg("Assumed: {rule}.")
_COLOURS = {False: msg("white"), True: msg("yellow")}
_UNKNOWN = msg(" {colour} unknown")
_COVERS = msg(" {colour} {length}, covers {face}")


def panel(
    chart: Chart, question: Question | None, face: int | None, language: Language = "en"
) -> RenderableType:
    """The question's rows, or without one the whole chart, above the six lamps."""
    bars: list[tuple[Unit, bool]] = []
    names: dict[Side, Words] = {}
    tables: tuple[Table, ...] = ()
    contests: tuple[Contest, ...] = ()
    if isinstance(question, Attack):
        bars = [(unit, unit.side in question.damaged) for unit in (question.left, question.right)]
        names = told_apart(question.describe(), {unit.side: unit.called for unit, _ in bars})
    elif isinstance(question, Lookup):
        tables = (question.table,)
    elif isinstance(question, Fight):
        contests = (question.contest,)
    else:
        units = chart.units_of("left") + chart.units_of("right")
        bars = [(unit, damaged) for unit in units for damaged in (False, True)]
        tables, contests = chart.tables, chart.contests
    cells = {table: _cells(table, language) for table in tables}
    longest_cell = max((cell_len(cell) + 2 for texts in cells.values() for cell in texts), default=0)
    width = min(max(BAR_WIDTH, longest_cell), CELL_WIDTH)

    grid = Grid.grid()
    grid.add_column(overflow="fold")
    for _ in FACES:
        grid.add_column(width=width, justify="center", overflow="fold")
    grid.add_column(no_wrap=True)
    for unit, damaged in bars:
        name = (
            names.get(unit.side, unit.called).say(language) if question or language == "ja" else unit.handle
        )
        label = "" if damaged and question is None else name
        grid.add_row(Text(f"{label} ", SIDE_STYLES[unit.side]), *_bar(unit, damaged, face, width, language))
    for contest in contests:
        for side in SIDES:
            force = chart.force(side).called.say(language)
            if isinstance(question, Fight):
                label = f"{force} {question.left if side == 'left' else question.right} "
            else:
                label = f"{contest.called.say(language)}: {force} "
            grid.add_row(
                Text(label, SIDE_STYLES[side]), *_marked(list(map(bonus_cell, contest.bonus(side))), face)
            )
    for table, texts in cells.items():
        grid.add_row(Text(f"{table.called.say(language)} ", "bold"), *_marked(texts, face))
    grid.add_row("", *(Text("(●)", LIT) if lamp == face else Text("○", "dim") for lamp in FACES))
    grid.add_row("", *(Text(str(lamp), LIT if lamp == face else "") for lamp in FACES))
    return grid


def odds(question: Question, language: Language = "en") -> RenderableType:
    """Every face's outcome, and the exact chance of each outcome."""
    verdicts = all_six(question)
    faces: dict[tuple[str, str], list[str]] = {}
    for verdict in verdicts:
        result = verdict_texts(verdict)["result"].say(language)
        faces.setdefault((result, verdict["odds"]), []).append(str(verdict["face"]))
    grid = Grid(*(heading.say(language) for heading in _HEADINGS), box=None, pad_edge=False)
    for (result, chance), listed in faces.items():
        grid.add_row(" ".join(listed), Text(result), chance)
    assumed = dict.fromkeys(rule for verdict in verdicts for rule in assumptions(verdict, language))
    notes = (Text(_ASSUMED.fill(rule=rule).say(language)) for rule in assumed)
    return Group(Text(matchup(verdicts[0], language), "bold"), grid, *notes)


def _cells(table: Table, language: Language) -> Sequence[str]:
    if table.unknown:
        return "?" * 6
    return table.cells_ja if language == "ja" and table.cells_ja else table.cells


def _marked(cells: Sequence[str], face: int | None) -> list[Text]:
    return [
        Text(f"[{cell}]", "reverse") if column == face else Text(cell)
        for column, cell in zip(FACES, cells, strict=True)
    ]


def _bar(unit: Unit, damaged: bool, face: int | None, width: int, language: Language) -> list[Text]:
    colour = _COLOURS[damaged].say(language)
    block, style = ("▒", "yellow") if damaged else ("█", "")
    length = unit.bar(damaged)
    if length is None:
        return [*(Text("?", "dim") for _ in FACES), Text(_UNKNOWN.fill(colour=colour).say(language), "dim")]
    covered = columns(unit.side, length)
    cells = [Text(block * width, style) if column in covered else Text("·", "dim") for column in FACES]
    if face is None or face not in covered:
        return [*cells, Text(f" {colour} {length}")]
    cells[face - 1] = Text.assemble((block, style), ("●".center(width - 2), LIT), (block, style))
    return [*cells, Text(_COVERS.fill(colour=colour, length=length, face=face).say(language))]
