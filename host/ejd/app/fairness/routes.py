"""The fairness view's routes: reports on the logbook and on anyone's file, and the guided trial."""

from pathlib import Path

from ejd.app.app import App
from ejd.app.requests import Values, caller_of, required
from ejd.app.route import Route
from ejd.core.messages import listed, msg
from ejd.fairness import captions
from ejd.fairness.answers import FEW_ROLLS
from ejd.fairness.cards import cards
from ejd.fairness.recorded import last_evening, read_sets
from ejd.logbook import Logbook

_LARGEST_FILE = 500_000_000
_PASTED = msg("Your text")


def reports(app: App, values: Values) -> Values:
    with Logbook(app.logbook.path) as logbook:
        evening = last_evening(logbook) if values.get("scope") == "evening" else None
        sets = read_sets(logbook, evening)
    found = cards(sets, app.home)
    too_few = captions.TOO_FEW if found and found[0]["rolls"] < FEW_ROLLS else None
    return {
        "began": evening and evening.began,
        "reports": found,
        "span": captions.evening(evening.began) if evening and found else None,
        "warning": captions.contradictions(sets),
        "offer": too_few if found else captions.NO_ROLLS,
    }


def report_on_file(app: App, values: Values) -> Values:
    """Its counts and reports; or a `problem`, with a sample to tap and the `choices` that would settle it."""
    from ejd.fairness.rollfile import Choice, RollFileError, UnclearFileError, read_file  # Slow to load.

    name = values.get("name", "")[:200] or _PASTED
    column, form, sheet = (values.get(key) or None for key in ("column", "form", "sheet"))
    choice = Choice(column, form, sheet, tuple(values.get("match", "").splitlines()))
    try:
        with Path(values["file"]).open("rb") as stream:
            reading = read_file(stream, name, choice)
    except UnclearFileError as question:
        return {
            "problem": question.words,
            "rows": question.rows,
            "lines": [[{"text": text, "match": match} for text, match in line] for line in question.lines],
            "choices": [
                {"choice": offered._asdict(), "name": listed(one.forms), "counts": one.summary()}
                for offered, one in question.offers
            ],
        }
    except RollFileError as error:
        return {"problem": error.words}
    return {
        "read": reading.describe(name),
        "counts": reading.summary(),
        "warning": captions.contradictions(reading.sets),
        "reports": cards(reading.sets, app.home),
    }


def begin_trial(app: App, values: Values) -> None:
    app.trials.begin(required(values, "presses", int), caller_of(values))


routes = [
    Route("GET", "/api/fairness", reports, slow=True),
    Route(
        "POST",
        "/api/fairness/file",
        report_on_file,
        slow=True,
        upload=True,
        spooled=True,
        largest=_LARGEST_FILE,
    ),
    Route("POST", "/api/fairness/trial", begin_trial),
    Route("POST", "/api/fairness/trial/keep", lambda app, _: app.trials.keep_alive()),
    Route("POST", "/api/fairness/trial/resume", lambda app, values: app.trials.resume(caller_of(values))),
    Route("POST", "/api/fairness/trial/stop", lambda app, values: app.trials.stop(caller_of(values))),
]
