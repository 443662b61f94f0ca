"""The options that select an attack, a table or a contest, for `judge`, `log` and `roll`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from ejd.charts.contest import MAX_STRENGTH, fight
from ejd.charts.model import SIDES, Chart, NoRowsError, UnknownValueError, WhichContestError
from ejd.charts.questions import Question, UnknownBarError, attack, lookup
from ejd.charts.sides import side_named
from ejd.charts.store import DEFAULT_CHART, chart_files, load_chart
from ejd.cli.completion import complete_charts, complete_rows, complete_sides, complete_units
from ejd.core.errors import EjdError
from ejd.core.paths import default_logbook

__all__ = [
    "ask",
    "chart_option",
    "contest_options",
    "language_option",
    "question_options",
    "units_argument",
    "warn_if_page_uses_another_chart",
    "what_to_ask",
]  # fmt: skip

Command = TypeVar("Command", bound=Callable[..., Any])

units_argument = click.argument("units", nargs=-1, metavar="[UNIT UNIT]", shell_complete=complete_units)
chart_option = click.option(
    "--chart",
    default=DEFAULT_CHART,
    show_default=True,
    metavar="CHART",
    help="A chart's name, or its file.",
    shell_complete=complete_charts,
)
language_option = click.option(
    "--language",
    type=click.Choice(["en", "ja"], case_sensitive=False),
    default="en",
    help="The language of verdicts: English or Japanese.",
)


def question_options(command: Command) -> Command:
    """Adds the parameters `chart`, `damaged`, `arrows` and `table`."""
    side: dict[str, Any] = {"metavar": "WHO", "shell_complete": complete_sides}
    options = [
        chart_option,
        click.option(
            "--damaged",
            multiple=True,
            help="Who is damaged: a unit, an army, left or right. Repeatable.",
            **side,
        ),
        click.option(
            "--arrows", help="Who shoots: a unit, an army, left or right. Default: a melee.", **side
        ),
        click.option(
            "--table",
            metavar="NAME",
            help="Read one of the chart's six-cell tables instead of bars.",
            shell_complete=complete_rows,
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def contest_options(command: Command) -> Command:
    """Adds the parameters `totals` and `contest`."""
    totals = click.option(
        "--totals",
        nargs=2,
        type=click.IntRange(0, MAX_STRENGTH),
        metavar="LEFT RIGHT",
        help="A contest of totals: each side's strength, before the lamp's bonus.",
    )
    contest = click.option(
        "--contest",
        metavar="NAME",
        help="Which contest, if the chart has several.",
        shell_complete=complete_rows,
    )
    return totals(contest(command))


def ask(
    units: Sequence[str],
    chart: str,
    damaged: Sequence[str],
    arrows: str | None,
    table: str | None,
    totals: tuple[int, int] | None = None,
    contest: str | None = None,
) -> tuple[Chart, Question | None]:
    """Load the chart, and build the question that the options select. It is None if they select none."""
    warn_if_page_uses_another_chart(chart)
    loaded = load_chart(chart)
    attacks = bool(units or damaged or arrows)
    with _adding_hints():
        if totals or contest is not None:
            if attacks or table is not None:
                raise EjdError("A contest takes no units, --damaged, --arrows or --table. Leave them out.")
            if not totals:
                raise EjdError("A contest needs each side's strength. Add --totals LEFT RIGHT.")
            return loaded, fight(loaded, *totals, contest)
        if table is not None:
            if attacks:
                raise EjdError(
                    "--table reads a table, so it takes no units, --damaged or --arrows. Leave them out."
                )
            return loaded, lookup(loaded, table)
        if len(units) == 2:
            hurt = [side_named(loaded, units, who, "--damaged") for who in damaged]
            shooter = side_named(loaded, units, arrows, "--arrows") if arrows else None
            return loaded, attack(loaded, units[0], units[1], hurt, shooter)
    if attacks:
        raise EjdError(f"An attack needs two units, one of each side. {what_to_ask(loaded)}")
    return loaded, None


def what_to_ask(chart: Chart) -> str:
    groups = [(chart.force(side).name, [unit.handle for unit in chart.units_of(side)]) for side in SIDES]
    groups.append(("For --table", [table.handle for table in chart.tables]))
    groups.append(("For --totals", [contest.handle for contest in chart.contests]))
    return " ".join(f"{label}: {', '.join(keys)}." for label, keys in groups if keys)


def warn_if_page_uses_another_chart(used: str) -> None:
    """Without --chart, a command uses the default chart, which may not be the one on the page."""
    context = click.get_current_context(silent=True)
    if context is None or context.get_parameter_source("chart") is not ParameterSource.DEFAULT:
        return
    path: Path = context.params.get("db") or default_logbook()
    if not path.is_file():
        return
    from ejd.logbook.file import peek_choice

    chosen = (peek_choice(path, "chart-chosen") or {}).get("chart")
    if chosen != used and chosen in list(chart_files()):
        click.echo(
            f"Using the {used} chart. The page is on {chosen}: for that one, add --chart {chosen}.", err=True
        )


@contextmanager
def _adding_hints() -> Iterator[None]:
    """Add to an error the command that fixes it."""
    try:
        yield
    except (UnknownValueError, NoRowsError, WhichContestError) as error:
        error.hint = _hint(error)
        error.args = (f"{error.words.en} {error.hint}",)
        raise


def _hint(error: EjdError) -> str:
    if isinstance(error, WhichContestError):
        return "Give it with --contest."
    if not isinstance(error, UnknownValueError) or error.chart is None:
        return "Give it with --chart; `ejd chart list` shows them."
    which = f'"{error.chart.path}"' if error.chart.path else error.chart.name
    if isinstance(error, UnknownBarError) and error.unit:
        return (
            f"Use `ejd chart set {error.unit.key} WHITE YELLOW --chart {which}`, "
            "or tap them in with `ejd play`. With no panel, try `--chart practice`."
        )
    return f"Enter them under Edit chart in `ejd play --chart {which}`."
