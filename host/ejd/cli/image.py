"""`ejd image`: one file to drag onto a Pico."""

from collections.abc import Sequence
from pathlib import Path

import click

from ejd.cli.output import check_output, force_option
from ejd.core.errors import EjdError
from ejd.flash.boards import BOARDS
from ejd.link.settings import setting_key, setting_value
from ejd_device.settings import Settings

board_choice = click.Choice(list(BOARDS), case_sensitive=False)
micropython_option = click.option(
    "--micropython",
    type=click.Path(path_type=Path),
    metavar="FILE.uf2",
    help="A MicroPython image of your own. Default: the official one, downloaded once.",
)
set_option = click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="KEY=VALUE",
    help="A setting, as in `ejd config`. May be repeated.",
)


def apply_assignments(settings: Settings, assignments: Sequence[str]) -> Settings:
    changes = {}
    for assignment in assignments:
        word, equals, value = assignment.partition("=")
        if not equals:
            raise EjdError(
                f"--set {assignment} has no value. Give a setting and its value, such as sound=off."
            )
        key = setting_key(word.strip())
        changes[key] = setting_value(key, value)
    try:
        return settings.changed(changes)
    except ValueError as error:
        raise EjdError(f"--set: {error}.") from error


@click.command()
@click.option("--board", type=board_choice, required=True, help="The board that the image is for.")
@micropython_option
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    required=True,
    metavar="FILE.uf2",
    help="The file to write.",
)
@set_option
@force_option
def command(
    board: str, micropython: Path | None, output: Path, assignments: tuple[str, ...], force: bool
) -> None:
    """Write one file to drag onto a blank Pico's drive.

    It holds MicroPython and the firmware, and replaces the Pico's journal and settings.
    """
    from ejd.cli.terminal.console import Console
    from ejd.flash import image
    from ejd.flash.drive import ENTER_BOOTSEL
    from ejd.flash.micropython import local_micropython, official_micropython

    console = Console()
    settings = apply_assignments(Settings(), assignments)
    image.check_target(output, micropython)
    check_output(output, "image", force)
    if micropython:
        base = local_micropython(micropython, BOARDS[board], console)
    else:
        base = official_micropython(BOARDS[board], console)
    image.save_image(output, image.build_image(base, settings))
    click.echo(f"Wrote {output}, for the {base.board.title}.")
    console.say(f"{ENTER_BOOTSEL}. Then drag the file onto the drive that appears.")
    console.say(f"{image.REPLACES_EVERYTHING} `ejd flash` updates a working device and keeps both.")
