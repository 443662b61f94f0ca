"""`ejd export`: the logbook's rolls, for a spreadsheet or a script."""

import io
import sys
from pathlib import Path
from typing import Literal

import click

from ejd.cli.options import db_option
from ejd.cli.output import check_output, force_option, output_file
from ejd.cli.question import language_option
from ejd.core.messages import Language

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_NOT_TEXT_SUFFIXES = (".xlsx", ".xls", ".ods", ".ejd", ".zip")


@click.command(short_help="Write the rolls as CSV or JSON lines.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["csv", "jsonl"], case_sensitive=False),
    help="Default: JSON lines for a file named .jsonl or .json, and otherwise CSV.",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format jsonl.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write a file. A CSV is then marked as UTF-8, which Excel needs for Japanese names.",
)
@click.option("--game", type=int, metavar="N", help="Only the rolls of this game: see `ejd game list`.")
@click.option(
    "--since", metavar="DATE", help="Only rolls since a date or time: 2026-05-01, or '2026-05-01 19:00'."
)
@force_option
@language_option
@db_option
def command(
    form: Literal["csv", "jsonl"] | None,
    output: Path | None,
    db: Path | None,
    as_json: bool = False,
    force: bool = False,
    game: int | None = None,
    since: str | None = None,
    language: Language = "en",
) -> None:
    """Print the logbook's rolls, oldest first, each with its verdict, game and turn.

    An export is for reading. To keep your records, or to move them, use `ejd backup`.
    """
    from ejd.backup import exporting
    from ejd.logbook import Logbook, notices

    if as_json and form == "csv":
        raise click.UsageError("--json and --format csv name two formats. Give one of them.")
    suffix = output.suffix.lower() if output else ""
    form = form or ("jsonl" if as_json or suffix in _JSON_SUFFIXES else "csv")
    start = None if since is None else exporting.moment(since)
    with Logbook.to_read(db) as logbook:
        selection = exporting.select(logbook, game, start)
        if output is None:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(newline="")  # The CSV writer ends its own lines.
            written = exporting.write_text(logbook, sys.stdout, form, selection, language)
        else:
            check_output(output, "export", force, logbook, language)
            with output_file(output) as file:
                written = exporting.write_file(logbook, file, form, selection, language)
        for notice in notices.unresolved(logbook):
            click.echo(notice.say(language), err=True)
        if suffix in _NOT_TEXT_SUFFIXES:
            click.echo(
                f"{output} holds {form.upper()} text, despite its name. End the name in .{form}.", err=True
            )
        if not written:
            which = "yet" if game is None and since is None else "that match"
            click.echo(f"The logbook {logbook.path} has no rolls {which}.", err=True)
