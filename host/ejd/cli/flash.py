"""`ejd flash`: install or update the firmware."""

from pathlib import Path

import click

from ejd.cli.image import board_choice, micropython_option
from ejd.cli.options import port_option
from ejd.core.errors import EjdError
from ejd.flash.boards import BOARDS


@click.command()
@port_option
@click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The logbook for rolls that the device holds only in RAM. Default: the one in your data folder.",
)
@click.option(
    "--board", type=board_choice, help="The kind of Pico. You are asked only if it cannot be detected."
)
@micropython_option
@click.option(
    "--drive", type=click.Path(path_type=Path), metavar="DIR", help="The drive of a Pico in BOOTSEL mode."
)
@click.option("--keep-files", is_flag=True, help="Keep the journal, settings and other files (the default).")
@click.option("--erase", is_flag=True, help="In BOOTSEL mode, delete the journal, settings and other files.")
@click.option("--source", is_flag=True, help="Install .py files, which Thonny can edit. They start slower.")
@click.option(
    "-y", "--yes", is_flag=True, help="Ask nothing. Any other program on the Pico is saved, then replaced."
)
def command(
    port: str | None,
    db: Path | None,
    board: str | None,
    micropython: Path | None,
    drive: Path | None,
    keep_files: bool,
    erase: bool,
    source: bool,
    yes: bool,
) -> None:
    """Install the firmware on a Pico, or update it.

    Plug a new Pico in with its BOOTSEL button held. One that runs MicroPython needs no button. Either way the
    journal and settings are kept, unless you give --erase.
    """
    from ejd.cli.terminal.flash_frontend import TerminalFrontend
    from ejd.flash.installer import InstallOptions
    from ejd.flash.laptop_provider import LaptopProvider
    from ejd.flash.micropython import local_micropython

    if keep_files and erase:
        raise click.UsageError("Give --keep-files or --erase, not both.")
    terminal = TerminalFrontend(yes, port, drive, db)
    named_board = BOARDS[board] if board else None
    try:
        given = local_micropython(micropython, named_board, terminal) if micropython else None
        options = InstallOptions(given.board if given else named_board, erase, source=source)
        click.echo(terminal.run(LaptopProvider(given), options))
    except KeyboardInterrupt:
        raise EjdError("Stopped before the end. Run `ejd flash` again to finish.") from None
    terminal.say("Ready: press a PUSH button. `ejd doctor` checks the wiring, and `ejd play` opens the page.")
