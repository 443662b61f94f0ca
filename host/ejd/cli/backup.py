"""`ejd backup`: everything, or one game, in one file."""

from datetime import date
from pathlib import Path

import click

from ejd.cli.options import db_option
from ejd.cli.output import check_output, force_option, output_file
from ejd.cli.question import language_option
from ejd.core.errors import EjdError
from ejd.core.messages import Language, msg, sentences

_SAVED = msg("Saved {path}: {contents}.")
_HOW_TO_INCLUDE = msg("To include it, add --with-secrets. The game's report will then say so.")


@click.command(short_help="Save your records, or one game, as one file.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The file to write. Default: one in this folder, named by today's date.",
)
@click.option("--game", type=int, metavar="N", help="Only this game, to send to an opponent.")
@click.option(
    "--with-secrets",
    is_flag=True,
    help="Include unfinished two-player games with secrets. Each one's report will say so.",
)
@force_option
@language_option
@db_option
def command(
    output: Path | None,
    game: int | None,
    with_secrets: bool,
    force: bool,
    language: Language,
    db: Path | None,
) -> None:
    """Save the logbook, your charts and maps, and your choices as one file, which `ejd import` reads.

    It is safe to run while rolls are being logged.
    """
    from ejd.backup.secret_games import SecretGameError
    from ejd.backup.writing import file_name, write_backup, write_game
    from ejd.core.paths import data_dir
    from ejd.logbook.copies import open_for_backup

    output = output or Path(file_name(game, date.today()))
    with open_for_backup(db) as (logbook, losses):
        check_output(output, "backup" if game is None else "game", force, logbook, language)
        with output_file(output) as file:
            if game is None:
                packed = write_backup(logbook, data_dir(), file, with_secrets)
            else:
                try:
                    packed = write_game(logbook, data_dir(), game, file, with_secrets)
                except SecretGameError as error:
                    raise EjdError(sentences(error.words, _HOW_TO_INCLUDE).say(language)) from error
    left_out = [sentences(words, _HOW_TO_INCLUDE) for words in packed.left_out]
    for warning in (*losses, *packed.warnings, *left_out):
        click.echo(warning.say(language), err=True)
    # If the backup goes to a pipe, print the message to standard error instead.
    click.echo(_SAVED.fill(path=output, contents=packed.contents()).say(language), err=_is_stream(output))


def _is_stream(path: Path) -> bool:
    return not path.is_file() or path.parent == Path("/dev")
