"""What the shell offers for a chart, a unit, a side, a table or a contest."""

from collections.abc import Iterable
from contextlib import suppress

import click
from click.shell_completion import CompletionItem

from ejd.charts.model import SIDES, Chart, Contest, Table, Unit, fold
from ejd.charts.store import DEFAULT_CHART, chart_files, load_chart
from ejd.core.errors import EjdError

__all__ = ["complete_charts", "complete_rows", "complete_sides", "complete_units"]


def complete_charts(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    names = [CompletionItem(name) for name in chart_files() if name.startswith(fold(typed))]
    return names or [CompletionItem(typed, type="file")]


def complete_units(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    """After one unit, only its enemies."""
    chart, named = _chart(context), _named_units(context)
    taken = {unit.side for unit in named}
    return _offer((unit for unit in chart.units if unit.side not in taken), typed)


def complete_sides(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    sides = [CompletionItem(side) for side in SIDES if side.startswith(fold(typed))]
    return _offer(_named_units(context) or _chart(context).units, typed) + sides


def complete_rows(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    chart = _chart(context)
    return _offer(chart.tables if parameter.name == "table" else chart.contests, typed)


def _offer(rows: Iterable[Unit | Table | Contest], typed: str) -> list[CompletionItem]:
    """Each row once: by its handle, or by whichever name the user has begun."""
    offers = []
    for row in rows:
        names = (fold(name) for name in (row.handle, *row.called))
        if name := next((name for name in names if name.startswith(fold(typed))), None):
            offers.append(CompletionItem(name, help=row.name))
    return offers


def _chart(context: click.Context) -> Chart:
    try:
        return load_chart(context.params.get("chart") or DEFAULT_CHART)
    except EjdError:
        return Chart("", "")  # Completion cannot show an error. The command itself will.


def _named_units(context: click.Context) -> list[Unit]:
    chart, units = _chart(context), []
    # While an option still lacks its value, click leaves the words before it unparsed.
    for name in context.params.get("units") or context.args:
        with suppress(EjdError):
            units.append(chart.unit(name))
    return units
