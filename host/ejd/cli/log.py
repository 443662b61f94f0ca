"""`ejd log`: store every roll, and show it on the chart."""

from pathlib import Path

import click

from ejd.cli.options import db_option, json_option, port_option, virtual_option
from ejd.cli.question import ask, contest_options, language_option, question_options, units_argument
from ejd.core.messages import Language


@click.command()
@units_argument
@port_option
@virtual_option
@click.option("--by-hand", is_flag=True, help="Use no device: the keys 1-6, typed or piped, are rolls.")
@click.option(
    "--count", type=click.IntRange(min=1), metavar="N", help="Stop after N new rolls, fetched ones included."
)
@question_options
@contest_options
@language_option
@db_option
@json_option
def command(
    units: tuple[str, ...],
    port: str | None,
    virtual: bool,
    count: int | None,
    chart: str,
    damaged: tuple[str, ...],
    arrows: str | None,
    table: str | None,
    db: Path | None,
    as_json: bool,
    by_hand: bool = False,
    totals: tuple[int, int] | None = None,
    contest: str | None = None,
    language: Language = "en",
) -> None:
    """Log rolls in the terminal, each shown on the chart.

    It runs until Ctrl-C. With two units, --table or --totals, every press gets its verdict.
    Example: ejd log heike yoshitsune
    """
    from ejd.cli.device import choose_device, shared_session
    from ejd.cli.terminal.by_hand import HandLogger
    from ejd.cli.terminal.logger import RollPrinter, TerminalLogger
    from ejd.logbook import Logbook

    if by_hand and (port or virtual):
        raise click.UsageError("--by-hand uses no device. Leave out --port and --virtual.")
    loaded, question = ask(units, chart, damaged, arrows, table, totals, contest)
    if by_hand:
        with Logbook(db) as logbook:
            HandLogger(logbook, RollPrinter(loaded, question, as_json, language), as_json, language).run(
                count
            )
        return
    _, virtual_board = choose_device(port, virtual)
    with Logbook(db) as logbook, shared_session(port, virtual_board, logbook, presses=True) as session:
        logger = TerminalLogger(session, loaded, question, as_json, language)
        if virtual_board:
            logger.run_with_keys(virtual_board, count)
        else:
            logger.run(count)
