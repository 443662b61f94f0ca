"""`ejd fairness`: is the die fair?"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from ejd.cli.options import db_option, json_option, port_option, virtual_option
from ejd.errors import EjdError
from ejd.words import Language, Words

if TYPE_CHECKING:
    from ejd.fairness.sets import RollSet

_ALWAYS = {"file", "plot", "details", "language", "as_json"}
_TRIAL = Words(
    "`ejd fairness --trial` takes about five minutes.", "`ejd fairness --trial` は約5分で終わります。"
)


@click.command()
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@click.option("--last-evening", is_flag=True, help="Only the newest play, back to a pause of six hours.")
@click.option("--no-fetch", is_flag=True, help="Leave an attached device alone.")
@click.option(
    "--trial", is_flag=True, help="Be guided through quick presses of both buttons, and judge those."
)
@click.option(
    "--presses", type=click.IntRange(1, 10_000), metavar="N", help="Of each button in the trial; 300."
)
@port_option
@virtual_option
@click.option("--column", metavar="NAME", help="FILE's column of faces or counts: a name, a number, or all.")
@click.option(
    "--as", "form", type=click.Choice(["rolls", "counts"]), help="What FILE holds, if it is unclear."
)
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="F.svg",
    help="Draw the histograms too.",
)
@click.option("--details", is_flag=True, help="Give every reason, the histogram, e-values and chi-square.")
@click.option(
    "--language",
    type=click.Choice(["en", "ja"]),
    default="en",
    help="The report's language; English without it.",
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
    form: Literal["rolls", "counts"] | None,
    plot: Path | None,
    db: Path | None,
    as_json: bool,
    details: bool = False,
    language: Language = "en",
) -> None:
    """Say whether the die is fair: the logbook's rolls, or those in FILE.

    FILE holds anyone's rolls: one face a line, a spreadsheet's CSV, an `ejd export`, or six counts.
    """
    from ejd.fairness import captions
    from ejd.fairness.answers import FEW_ROLLS
    from ejd.fairness.report import assess
    from ejd.fairness.sets import RollSet

    _refuse_clashes(click.get_current_context())
    if plot:
        from ejd.fairness.plot import check_name

        check_name(plot)
    if file:
        sets = _from_file(file, column, form)
    elif trial:
        sets = _from_trial(presses, port, virtual, db)
    else:
        sets = _from_logbook(last_evening, no_fetch, port, db)
    reports = assess(sets or [RollSet("buttons")])
    if warning := captions.contradictions(sets):
        click.echo(warning.say(language), err=True)
    if as_json:
        for report in reports:
            click.echo(json.dumps(report))
    elif sets:
        from rich.console import Console

        from ejd.fairness.terminal import show

        show(reports, Console(highlight=False), details, language)
    if not sets:
        click.echo(f"{captions.NO_ROLLS.say(language)} {_TRIAL.say(language)}", err=True)
    elif plot:
        from ejd.fairness.plot import save_plot

        save_plot(reports, plot)
    if sets and not (file or trial or as_json) and reports[0]["rolls"] < FEW_ROLLS:
        click.echo(f"{captions.TOO_FEW.say(language)} {_TRIAL.say(language)}", err=True)


def _refuse_clashes(context: click.Context) -> None:
    if context.params["file"]:
        task, takes = "a FILE", {"column", "form"}
    elif context.params["trial"]:
        task, takes = "--trial", {"trial", "presses", "port", "virtual", "db"}
    else:
        task = "a report on the logbook"
        takes = {"last_evening", "db", "no_fetch" if context.params["no_fetch"] else "port"}
    hints = {"presses": "--trial", "virtual": "--trial", "column": "a FILE", "form": "a FILE"}
    for option in context.command.params:
        if option.name not in takes | _ALWAYS and context.params.get(option.name or ""):
            fix = f"It goes with {hints[option.name]}." if option.name in hints else "Leave it out."
            clash = "--no-fetch" if option.name == "port" and "no_fetch" in takes else task
            raise click.UsageError(f"{option.opts[0]} does not go with {clash}. {fix}")


def _from_file(file: str, column: str | None, form: Literal["rolls", "counts"] | None) -> "list[RollSet]":
    from ejd.fairness.rollfile import read_rolls

    name = "standard input" if file == "-" else click.format_filename(file)
    try:
        with click.open_file(file, "rb") as stream:
            reading = read_rolls(stream, name, column, form)
    except OSError as error:
        raise EjdError(
            f"{name} cannot be read ({error.strerror}). Check the name and its permissions."
        ) from error
    click.echo(f"Read {name} as {reading.how}.", err=True)
    return reading.sets


def _from_trial(presses: int | None, port: str | None, virtual: bool, db: Path | None) -> "list[RollSet]":
    from ejd.cli.device import choose_device
    from ejd.fairness.trial import PRESSES, Trial
    from ejd.link.session import Session
    from ejd.logbook import Logbook
    from ejd.terminal.trial import guide

    connector, board = choose_device(port, virtual)
    trial = Trial(presses or PRESSES)
    with Logbook(db) as logbook, Session(connector, logbook) as session:
        guide(trial, session, board)
    return trial.rolled()


def _from_logbook(last_evening: bool, no_fetch: bool, port: str | None, db: Path | None) -> "list[RollSet]":
    from ejd.fairness import recorded
    from ejd.link.ports import attached_picos
    from ejd.logbook import Logbook

    ports = [port] if port else [] if no_fetch else [pico.device for pico in attached_picos()]
    with Logbook(db) if port else Logbook.to_read(db) as logbook:
        for name in ports:
            from ejd.terminal.trial import fetch

            fetch(logbook, name, required=bool(port))
        evening = recorded.last_evening(logbook) if last_evening else None
        if evening and evening.began:
            click.echo(f"The last evening began at {evening.began[:16].replace('T', ' ')}.", err=True)
        elif evening and evening.power_ons:
            click.echo("The newest rolls have no time, so these are all since that switch-on.", err=True)
        return recorded.read_sets(logbook, evening)
