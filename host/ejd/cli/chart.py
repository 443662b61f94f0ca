"""`ejd chart`: list, show, check, fill in and print charts."""

import json
from pathlib import Path
from typing import Any

import click

from ejd.charts.model import RULE_WORDS, Chart
from ejd.charts.store import ChartFile, chart_files, find_chart, own_folder
from ejd.charts.verdict_text import contest_rules
from ejd.cli.completion import complete_charts, complete_units
from ejd.cli.options import json_option
from ejd.cli.output import check_output, force_option, output_file
from ejd.cli.question import chart_option, language_option, warn_if_page_uses_another_chart
from ejd.core.errors import EjdError
from ejd.core.messages import Language, listed, msg
from ejd.core.paths import data_dir

chart_argument = click.argument("named", metavar="[CHART]", required=False, shell_complete=complete_charts)

_RULE = msg("Rule: {rule}.")
_ASSUMED = msg("Assumed: {rule}.")


@click.group()
def command() -> None:
    """List, show, check, fill in and print charts."""


@command.command("list")
@json_option
def list_charts(as_json: bool) -> None:
    """List the built-in charts and your own."""
    files = chart_files()
    width = max(map(len, files))
    for file in files.values():
        row: dict[str, Any] = {"name": file.name, "origin": file.origin, "path": str(file.path)}
        try:
            chart = file.load()
            row["title"], summary = chart.title, f"{chart.title}: {_contents(chart)}"
        except EjdError as error:
            row["error"] = summary = str(error)
        click.echo(
            json.dumps(row, ensure_ascii=False)
            if as_json
            else f"{file.name:{width}}  {file.origin:8}  {summary}"
        )
    if not as_json:
        click.echo(f"Your own charts are kept in {own_folder()}", err=True)


@command.command()
@chart_argument
@chart_option
@click.option("--toml", "as_toml", is_flag=True, help="Print the chart's TOML file, to share or adapt.")
@language_option
@json_option
def show(named: str | None, chart: str, as_toml: bool, as_json: bool, language: Language = "en") -> None:
    """Draw a chart, with its rules and its source."""
    file = _find(named, chart)
    loaded = file.load()
    if as_toml:
        from ejd.charts.lenient_toml import strict_toml

        click.echo(strict_toml(file.read(), str(file.path)), nl=False)
    elif as_json:
        click.echo(json.dumps(loaded.describe(), ensure_ascii=False))
    else:
        from rich.console import Console

        from ejd.charts.source_notes import source_note
        from ejd.cli.terminal.panel import panel

        click.echo(" ".join(filter(None, (loaded.title, loaded.title_ja))) + "\n")
        Console().print(panel(loaded, None, None, language), "")
        for rule, choice in loaded.rules.items() if loaded.units else ():
            line = _ASSUMED if rule in loaded.assumed else _RULE
            click.echo(line.fill(rule=RULE_WORDS[rule][choice]).say(language))
        for contest in loaded.contests:
            click.echo(contest.called.say(language))
            for outcome in contest_rules(contest):
                click.echo(f"  {outcome.say(language)}")
        if note := source_note(loaded):
            click.echo(msg("Source: {note}").fill(note=note).say(language))


@command.command()
@chart_argument
@chart_option
def check(named: str | None, chart: str) -> None:
    """Check a chart file, and say what it still lacks."""
    loaded = _find(named, chart).load()
    click.echo(f"{loaded.title} is a valid chart: {_contents(loaded)}.")
    if unknown := [unit.key for unit in loaded.units if None in (unit.white, unit.yellow)]:
        click.echo(f"Bars to enter with `ejd chart set UNIT WHITE YELLOW`: {', '.join(unknown)}.")
    for contest in loaded.contests:
        if contest.unknown:
            click.echo(f"{contest.name} still lacks {listed(contest.unknown).en}.")
    if tables := [table.name for table in loaded.tables if set(table.cells) == {"-"}]:
        click.echo(f"Tables with no cell entered: {', '.join(tables)}.")
    for unit in loaded.units:
        _warn_if_swapped(unit.name, unit.white, unit.yellow)


@command.command("set")
@click.argument("unit", shell_complete=complete_units)
@click.argument("white", type=int)
@click.argument("yellow", type=int)
@click.option("--name", help="The unit's name, as your panel gives it.")
@chart_option
def set_bars(unit: str, white: int, yellow: int, name: str | None, chart: str) -> None:
    """Enter a unit's bars.

    Give the number of columns under each. A built-in chart is left as it is; the bars go into your own copy.
    """
    from ejd.charts.editing import change_chart

    key = _find(None, chart).load().unit(unit).key
    changes: dict[str, Any] = {"white": white, "yellow": yellow}
    if name:
        changes |= {"name": name, "name_ja": None, "unnamed": None}
    file = change_chart(chart, {"units": {key: changes}})
    name = file.load().unit(key).name
    click.echo(f"{name}: white {white}, yellow {yellow}. Saved in {file.path}")
    _warn_if_swapped(name, white, yellow)


@command.command()
@chart_argument
@chart_option
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A .pdf or .svg file. Default: CHART-card.pdf.",
)
@click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", show_default=True
)
@force_option
def card(named: str | None, chart: str, output: Path | None, paper: str, force: bool) -> None:
    """Make a printable card of the chart, to fit the case."""
    from ejd.charts.card import card_pdf, card_svg

    loaded = _find(named, chart).load()
    output = output or Path(f"{loaded.name}-card.pdf")
    draw = {".pdf": card_pdf, ".svg": card_svg}.get(output.suffix.lower())
    if draw is None:
        raise EjdError(f"{output} is neither a PDF nor an SVG file. Give a name that ends in .pdf or .svg.")
    check_output(output, "card", force)
    printed = draw(loaded, paper)
    with output_file(output) as file:
        file.write(printed.data)
    if printed.warning:
        click.echo(printed.warning, err=True)
    click.echo(f"Wrote {output}. Print it at 100% and check its ruler.", err=True)


@command.command()
@click.argument("number", type=int, required=False)
@json_option
def restore(number: int | None, as_json: bool) -> None:
    """Bring back a deleted or replaced chart or map.

    Without a NUMBER, list them, the newest first.
    """
    from ejd.charts import trash

    if number is not None:
        name = trash.restore(number, data_dir())
        click.echo(json.dumps({"name": name}, ensure_ascii=False) if as_json else f"Restored as {name}.")
        return
    items = trash.trashed(data_dir())
    for item in items:
        row = {"number": item.number, "name": item.name, "game": item.game, "when": item.when}
        kind = f"{item.game} map" if item.game else "chart"
        line = f"{item.number:3}  {item.when}  {item.name} ({kind})"
        click.echo(json.dumps(row, ensure_ascii=False) if as_json else line)
    advice = "Bring one back with `ejd chart restore NUMBER`." if items else "No chart or map was deleted."
    click.echo(advice, err=True)


def _find(named: str | None, chart: str) -> ChartFile:
    if named is None:
        warn_if_page_uses_another_chart(chart)
    return find_chart(named or chart)


def _contents(chart: Chart) -> str:
    bars = [bar for unit in chart.units for bar in (unit.white, unit.yellow)]
    parts = [f"{len(bars) - bars.count(None)} of {len(bars)} bars known"] if bars else []
    if chart.contests:
        names = [contest.handle + " (values unknown)" * bool(contest.unknown) for contest in chart.contests]
        parts.append(f"contests {', '.join(names)}")
    if chart.tables:
        parts.append(f"tables {', '.join(table.handle for table in chart.tables)}")
    return "; ".join(parts)


def _warn_if_swapped(name: str, white: int | None, yellow: int | None) -> None:
    if white is not None and yellow is not None and yellow > white:
        click.echo(f"Note: {name} is stronger damaged than healthy. Are white and yellow swapped?", err=True)
