"""`ejd judge`: read a face, or all six, off the chart."""

import json

import click

from ejd.charts.questions import all_six
from ejd.cli.options import json_option
from ejd.cli.question import (
    ask,
    contest_options,
    language_option,
    question_options,
    units_argument,
    what_to_ask,
)
from ejd.core.errors import EjdError
from ejd.core.messages import Language


@click.command()
@units_argument
@click.option("--roll", "face", type=click.IntRange(1, 6), metavar="FACE", help="The lit lamp, 1-6.")
@question_options
@contest_options
@language_option
@json_option
def command(
    units: tuple[str, ...],
    face: int | None,
    chart: str,
    damaged: tuple[str, ...],
    arrows: str | None,
    table: str | None,
    as_json: bool,
    totals: tuple[int, int] | None = None,
    contest: str | None = None,
    language: Language = "en",
) -> None:
    """Give a roll's verdict, or the exact odds.

    Without --roll, all six faces and their odds. Example: ejd judge heike yoshitsune --roll 2
    """
    loaded, question = ask(units, chart, damaged, arrows, table, totals, contest)
    if question is None:
        raise EjdError(
            f"Name two units, a table with --table, or a contest's --totals. {what_to_ask(loaded)}"
        )
    if as_json:
        for verdict in [question.read(face)] if face else all_six(question):
            click.echo(json.dumps(verdict, ensure_ascii=False))
        return

    from rich.console import Console

    from ejd.charts.verdict_text import sentence
    from ejd.cli.terminal.panel import odds, panel

    console = Console()
    console.print(panel(loaded, question, face, language), "")
    if face:
        click.echo(sentence(question.read(face), language))
    else:
        console.print(odds(question, language))
