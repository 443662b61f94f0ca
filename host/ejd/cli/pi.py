"""`ejd pi`: the device on a Raspberry Pi's own pins."""

from pathlib import Path

import click

from ejd.charts.model import Side
from ejd.cli.image import apply_assignments, set_option
from ejd.cli.options import db_option, json_option
from ejd.cli.question import ask, question_options
from ejd.core.errors import EjdError


@click.command()
@click.argument("units", nargs=-1, metavar="[UNIT UNIT]")
@click.option("--count", type=click.IntRange(min=1), metavar="N", help="Stop after N new rolls.")
@set_option
@question_options
@db_option
@json_option
def command(
    units: tuple[str, ...],
    count: int | None,
    assignments: tuple[str, ...],
    chart: str,
    damaged: tuple[Side, ...],
    arrows: Side | None,
    table: str | None,
    db: Path | None,
    as_json: bool,
) -> None:
    """Run the device on a Raspberry Pi's pins, and log.

    Wire it as a Pico, reading each GPIO as a BCM number. Settings given with --set are remembered.
    """
    from ejd.cli.terminal.logger import TerminalLogger
    from ejd.link.pi import own_the_pins
    from ejd.link.session import Session
    from ejd.logbook import Logbook
    from ejd_device import settings

    loaded, question = ask(units, chart, damaged, arrows, table)
    with own_the_pins() as board:
        changed = apply_assignments(settings.load(board.storage)[0], assignments)
        board.wire(changed)  # Pins that cannot be used are refused before they are saved.
        if board.warning:
            click.echo(board.warning, err=True)
        if assignments:
            try:
                settings.save(board.storage, changed)
            except OSError as error:
                raise EjdError(
                    f"The settings cannot be saved in {board.folder} ({error.strerror}). Make room there."
                ) from error
        with Logbook(db) as logbook, Session(board.connector(), logbook) as session:
            TerminalLogger(session, loaded, question, as_json).run(count)
