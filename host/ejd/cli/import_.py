"""`ejd import`: merges a file into this logbook."""

import json
from pathlib import Path

import click

from ejd.cli.options import db_option, json_option
from ejd.cli.question import language_option
from ejd.core.messages import Language


@click.command(short_help="Merge a backup, a logbook or a game into yours.")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@language_option
@json_option
@db_option
def command(file: Path, language: Language, as_json: bool, db: Path | None) -> None:
    """Merge a backup, a logbook's file or one saved game into this logbook.

    Each roll and game is added once, so importing again changes nothing. Nothing of yours is replaced:
    where the two differ, both are kept, and it says so.
    """
    from ejd.backup.archive import unpacked
    from ejd.backup.importing import import_archive
    from ejd.core.paths import data_dir
    from ejd.logbook import Logbook

    with unpacked(file) as archive, Logbook(db) as logbook:
        imported = import_archive(archive, logbook, data_dir())
    conflicts = [words.say(language) for words in imported.conflicts()]
    if as_json:
        described = {"added": imported.counts(), "game": imported.game, "conflicts": conflicts}
        click.echo(json.dumps(described, ensure_ascii=False))
        return
    for line in (*(words.say(language) for words in (imported.summary(), *imported.details())), *conflicts):
        click.echo(line)
