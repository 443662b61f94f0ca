"""`ejd backup`: everything, or one game, in one file."""

from datetime import date
from pathlib import Path

import click

from ejd.cli.options import db_option
from ejd.cli.output import check_output, force_option, output_file
from ejd.cli.question import language_option
from ejd.words import Language, Words

_SAVED = Words("Saved {path}: {contents}.", "{path} に保存しました：{contents}。")


@click.command(short_help="Save your records, or one game, as one file.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Without it, a file in this folder, named after today.",
)
@click.option("--game", type=int, metavar="N", help="Only this game, to send to an opponent.")
@force_option
@language_option
@db_option
def command(output: Path | None, game: int | None, force: bool, language: Language, db: Path | None) -> None:
    """Save the logbook, your charts and maps, and your choices as one file, which `ejd import` reads.

    It is safe to run while rolls are being logged.
    """
    from ejd.logbook.copies import open_for_backup
    from ejd.paths import data_dir
    from ejd.records.backup import file_name, write_backup, write_game

    output = output or Path(file_name(game, date.today()))
    with open_for_backup(db) as (logbook, losses):
        check_output(output, "backup" if game is None else "game", force, logbook, language)
        with output_file(output) as file:
            if game is None:
                packed = write_backup(logbook, data_dir(), file)
            else:
                packed = write_game(logbook, data_dir(), game, file)
    for warning in (*losses, *packed.warnings):
        click.echo(warning.say(language), err=True)
    # Where the backup itself goes to a pipe, the words must not follow it there.
    click.echo(_SAVED.fill(path=output, contents=packed.contents()).say(language), err=_is_output(output))


def _is_output(path: Path) -> bool:
    return not path.is_file() or path.parent == Path("/dev")
