"""`ejd roll`: have the device roll, with no button."""

import json
from pathlib import Path

import click

from ejd.charts.store import DEFAULT_CHART
from ejd.cli.options import db_option, json_option, port_option, virtual_option
from ejd.cli.question import ask, contest_options, language_option, question_options, units_argument
from ejd.core.messages import Language


@click.command()
@units_argument
@port_option
@virtual_option
@click.option("--count", type=click.IntRange(min=1), default=1, metavar="N", help="How many rolls.")
@question_options
@contest_options
@language_option
@db_option
@json_option
def command(
    port: str | None,
    virtual: bool,
    count: int,
    db: Path | None,
    as_json: bool,
    units: tuple[str, ...] = (),
    chart: str = DEFAULT_CHART,
    damaged: tuple[str, ...] = (),
    arrows: str | None = None,
    table: str | None = None,
    totals: tuple[int, int] | None = None,
    contest: str | None = None,
    language: Language = "en",
) -> None:
    """Ask the device for rolls, and log them.

    Several rolls skip the animation. With two units, --table or --totals, each gets its verdict.
    Example: ejd roll heike yoshitsune
    """
    from rich.console import Console

    from ejd.charts.verdict_text import sentence
    from ejd.cli.device import choose_device, shared_session
    from ejd.cli.terminal.event_printer import EventPrinter
    from ejd.cli.terminal.logger import roll_line
    from ejd.link.events import Stored
    from ejd.logbook import Logbook
    from ejd.logbook.export import roll_json

    question = None  # a plain roll needs no chart, so a mistake in one does not stop it
    if units or damaged or (arrows, table, totals, contest) != (None,) * 4:
        _, question = ask(units, chart, damaged, arrows, table, totals, contest)
    _, virtual_board = choose_device(port, virtual)
    console, printer = Console(highlight=False), EventPrinter(waits_for_device=False)
    with Logbook(db) as logbook, shared_session(port, virtual_board, logbook) as session:
        session.want_rolls(count, animate=count == 1)
        while session.rolls_wanted:
            for event in session.poll():
                printer.show(event)
                rolls = event.rolls if isinstance(event, Stored) and event.asked else []
                verdicts = {}
                if question and rolls:
                    with logbook.transaction():
                        for roll in rolls:
                            verdicts[roll] = logbook.append("verdict", question.read(roll.face), roll=roll.id)
                for roll in rolls:
                    verdict = verdicts.get(roll)
                    if as_json:
                        row = roll_json(roll, [verdict]) if verdict else roll.to_json()
                        click.echo(json.dumps(row, ensure_ascii=False))
                        continue
                    console.print(roll_line(roll))
                    if verdict:
                        click.echo(sentence(verdict.body, language))
            session.raise_if_unrecoverable()
