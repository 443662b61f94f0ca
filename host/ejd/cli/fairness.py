"""`ejd fairness`: is the die fair?"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ejd.cli.options import db_option, json_option, port_option, virtual_option
from ejd.cli.output import check_output, force_option
from ejd.core.errors import EjdError
from ejd.core.messages import Language, Words, as_typed, msg

if TYPE_CHECKING:
    from ejd.fairness.sets import RollSet

_ALWAYS = {"file", "plot", "force", "details", "language", "as_json"}
_OF_A_FILE = ("column", "form", "sheet", "match")
_EMPTY = msg("There are no rolls to check yet. Play a game, or try `ejd fairness --trial`.")
_TRIAL = msg("`ejd fairness --trial` takes about five minutes.")


@click.command()
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@click.option(
    "--last-evening", is_flag=True, help="Only the latest session: the rolls since a six-hour pause."
)
@click.option("--no-fetch", is_flag=True, help="Do not fetch rolls from an attached device.")
@click.option(
    "--trial", is_flag=True, help="Run a guided trial: press both buttons quickly, and check those rolls."
)
@click.option(
    "--presses",
    type=click.IntRange(1, 10_000),
    metavar="N",
    help="Presses of each button in the trial. Default: 300.",
)
@port_option
@virtual_option
@click.option(
    "--column", metavar="NAME", help="The column of FILE to read: its title, a number, 2-5, or all."
)
@click.option(
    "--as",
    "form",
    type=click.Choice(["rolls", "counts", "list"]),
    help="What FILE holds, if it is unclear. A list's lines with words are left out.",
)
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook: its name, its number, or all.")
@click.option(
    "--match",
    multiple=True,
    metavar="TEXT",
    help="The words around each face in FILE, as in 'rolled a {}'. May be repeated.",
)
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="F.svg",
    help="Draw the histograms too.",
)
@force_option
@click.option("--details", is_flag=True, help="Give every reason, the histogram, e-values and chi-square.")
@click.option(
    "--language",
    type=click.Choice(["en", "ja"], case_sensitive=False),
    default="en",
    help="The report's language. Default: English.",
)
@db_option
@json_option
def command(
    file: str | None,
    last_evening: bool,
    no_fetch: bool,
    trial: bool,
    presses: int | None,
    port: str | None,
    virtual: bool,
    column: str | None,
    form: str | None,
    plot: Path | None,
    db: Path | None,
    as_json: bool,
    details: bool = False,
    force: bool = False,
    language: Language = "en",
    match: tuple[str, ...] = (),
    sheet: str | None = None,
) -> None:
    """Say whether the die is fair: the logbook's rolls, or those in FILE.

    FILE holds anyone's rolls: one face a line, a CSV or .xlsx sheet, a log, an `ejd export`, or six counts.
    """
    from ejd.fairness import captions
    from ejd.fairness.answers import FEW_ROLLS
    from ejd.fairness.report import assess
    from ejd.fairness.sets import RollSet

    _refuse_clashes(click.get_current_context())
    if plot:
        from ejd.fairness.plot import check_name

        check_name(plot)
        check_output(plot, "plot", force, language=language)
    read = None
    if file:
        sets, read = _from_file(file, (column, form, sheet, match), language)
    elif trial:
        sets = _from_trial(presses, port, virtual, db)
    else:
        sets = _from_logbook(last_evening, no_fetch, port, db, language)
    reports = assess(sets or [RollSet("buttons")])
    # The report says what was read. If the report is JSON or is redirected, say so on standard error too.
    if read and (as_json or not sys.stdout.isatty()):
        click.echo(read.say(language), err=True)
    if warning := captions.contradictions(sets):
        click.echo(warning.say(language), err=True)
    if as_json:
        for report in reports:
            account = {"read": read.say(language)} if read and report["source"] == "file" else {}
            click.echo(json.dumps(report | account))
    elif sets:
        from rich.console import Console

        from ejd.cli.terminal.fairness_report import show

        show(reports, Console(highlight=False), details, language, [read] if read else [])
    if not sets:
        click.echo(_EMPTY.say(language), err=True)
    elif plot:
        from ejd.fairness.plot import save_plot

        save_plot(reports, plot)
    if sets and not (file or trial or as_json) and reports[0]["rolls"] < FEW_ROLLS:
        click.echo(f"{captions.TOO_FEW.say(language)} {_TRIAL.say(language)}", err=True)


def _refuse_clashes(context: click.Context) -> None:
    if context.params["match"] and (context.params["column"] or context.params["form"]):
        raise click.UsageError("--match does not go with --column or --as. Leave one out.")
    if context.params["file"]:
        task, takes = "a FILE", set(_OF_A_FILE)
    elif context.params["trial"]:
        task, takes = "--trial", {"trial", "presses", "port", "virtual", "db"}
    else:
        task = "a report on the logbook"
        takes = {"last_evening", "db", "no_fetch" if context.params["no_fetch"] else "port"}
    hints = {"presses": "--trial", "virtual": "--trial"} | dict.fromkeys(_OF_A_FILE, "a FILE")
    for option in context.command.params:
        if option.name not in takes | _ALWAYS and context.params.get(option.name or ""):
            fix = f"It goes with {hints[option.name]}." if option.name in hints else "Leave it out."
            clash = "--no-fetch" if option.name == "port" and "no_fetch" in takes else task
            raise click.UsageError(f"{option.opts[0]} does not go with {clash}. {fix}")


def _from_file(file: str, options: tuple[Any, ...], language: Language) -> "tuple[list[RollSet], Words]":
    from ejd.fairness.rollfile import Choice, RollFileError, read_file

    name = msg("standard input") if file == "-" else as_typed(click.format_filename(file))
    try:
        with click.open_file(file, "rb") as stream:
            reading = read_file(stream, name, Choice(*options))
    except OSError as error:
        raise EjdError(
            f"{name.en} cannot be read ({error.strerror}). Check the name and its permissions."
        ) from error
    except RollFileError as error:
        if language == "en":
            raise
        raise EjdError(error.words.ja, hint=error.advice().ja) from error
    return reading.sets, reading.describe(name)


def _from_trial(presses: int | None, port: str | None, virtual: bool, db: Path | None) -> "list[RollSet]":
    from ejd.cli.device import choose_device
    from ejd.cli.terminal.trial import guide
    from ejd.fairness.trial import PRESSES, Trial
    from ejd.link.session import Session
    from ejd.logbook import Logbook

    connector, board = choose_device(port, virtual)
    trial = Trial(presses or PRESSES)
    with Logbook(db) as logbook, Session(connector, logbook) as session:
        guide(trial, session, board)
    return trial.rolled()


def _from_logbook(
    last_evening: bool, no_fetch: bool, port: str | None, db: Path | None, language: Language
) -> "list[RollSet]":
    from ejd.fairness import captions, recorded
    from ejd.link.ports import attached_picos
    from ejd.logbook import Logbook

    ports = [port] if port else [] if no_fetch else [pico.device for pico in attached_picos()]
    with Logbook(db) if port else Logbook.to_read(db) as logbook:
        for name in ports:
            from ejd.cli.terminal.trial import fetch

            fetch(logbook, name, required=bool(port))
        evening = recorded.last_evening(logbook) if last_evening else None
        if evening and evening.power_ons:
            click.echo(captions.evening(evening.began).say(language), err=True)
        return recorded.read_sets(logbook, evening)
