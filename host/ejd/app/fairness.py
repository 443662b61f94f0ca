"""The fairness view's routes: reports on the logbook, and the guided trial."""

from dataclasses import asdict, dataclass

from ejd.app.requests import Route, Values, required
from ejd.app.table import Table
from ejd.errors import EjdError
from ejd.fairness.forces import forces_of
from ejd.fairness.recorded import last_evening, read_sets
from ejd.fairness.report import Report, assess
from ejd.fairness.sets import RollSet
from ejd.fairness.trial import MOST_PRESSES, NORMAL, QUICK, Trial
from ejd.logbook import Logbook
from ejd.roll import StoredRoll


@dataclass
class _Current:
    trial: Trial | None = None


def start(table: Table) -> None:
    def follow(rolls: list[StoredRoll]) -> None:
        trial = table.part(_Current).trial
        if trial and trial.next_side:
            for roll in rolls:
                trial.take(roll)
            if table.declaration:  # The players have gone back to their game.
                trial.stop()
            _publish(table)

    table.on_change(follow)
    _publish(table)


def reports(table: Table, values: Values) -> Values:
    with Logbook(table.logbook.path) as logbook:
        evening = last_evening(logbook) if values.get("scope") == "evening" else None
        return {"began": evening and evening.began, "reports": _described(read_sets(logbook, evening))}


def begin_trial(table: Table, values: Values) -> None:
    presses = required(values, "presses", int)
    if not 1 <= presses <= MOST_PRESSES:
        raise EjdError(f"A trial takes from 1 to {MOST_PRESSES:,} presses of each button.")
    table.withdraw()  # Or the trial's first press would settle a waiting attack.
    table.part(_Current).trial = Trial(presses)
    keep_trial(table, values)
    _publish(table)


def keep_trial(table: Table, _: Values) -> None:
    """The page that shows the trial keeps calling this, so the animation returns once nobody watches."""
    if (trial := table.part(_Current).trial) and trial.next_side:
        table.devices.send("mode", **QUICK)


def stop_trial(table: Table, _: Values) -> None:
    if trial := table.part(_Current).trial:
        trial.stop()
        _publish(table)


def _publish(table: Table) -> None:
    trial = table.part(_Current).trial
    if trial and not trial.next_side:
        table.devices.send("mode", **NORMAL)
    state = trial and {
        "presses": trial.presses,
        "done": trial.done,
        "next": trial.next_side,
        "shared": trial.shared,
        "reports": _described(trial.rolled()),
    }
    table.events.publish("trial", state, keep=True)


def _described(sets: list[RollSet]) -> list[Report]:
    return [
        report | {"forces": {side: asdict(force) for side, force in forces_of(report).items()}}
        for report in assess(sets)
    ]


routes = [
    Route("GET", "/api/fairness", reports, slow=True),
    Route("POST", "/api/fairness/trial", begin_trial),
    Route("POST", "/api/fairness/trial/keep", keep_trial),
    Route("POST", "/api/fairness/trial/stop", stop_trial),
]
