"""The table's guided trial. It outlives a restart, and pauses when the players declare a fight."""

from ejd.app.app import Table
from ejd.app.requests import AreYouSureError, Values, caller_of, required
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.core.roll import StoredRoll
from ejd.fairness import captions
from ejd.fairness.cards import cards
from ejd.fairness.trial import MOST_PRESSES, NORMAL, QUICK, Trial
from ejd.logbook.trials import finished_trials

__all__ = ["begin_trial", "end_trial", "keep_trial", "resume_trial", "show_recorded_trials", "start"]

_FORMAT = 1

_PAUSED = msg("A fight is declared, so the fairness trial is paused. Its presses are kept.")
_TAKES_THE_DEVICE = msg("A fairness trial is running, so the waiting fight was withdrawn.")
_FIGHT_WAITS = msg("A fight is waiting for a press. The trial would withdraw it.")
_UNFINISHED = msg("A trial is under way. A new one would start again from no presses.")


class _TrialRun:
    """A trial as it is kept: what was asked for, and which of the logbook's rolls were its presses."""

    def __init__(self, presses: int) -> None:
        self.trial = Trial(presses)
        self.rolls: list[StoredRoll] = []
        self.state = "running"  # or paused, or stopped

    @property
    def is_over(self) -> bool:
        return self.state == "stopped" or not self.trial.next_side

    @property
    def next_side(self) -> str | None:
        return self.trial.next_side if self.state == "running" else None

    def take(self, roll: StoredRoll) -> None:
        if self.next_side and roll.answers_attacks:
            self.trial.take(roll)
            self.rolls.append(roll)

    def to_json(self) -> Values:
        runs: list[list[int]] = []
        for roll in self.rolls:
            if runs and runs[-1][1] + 1 == roll.id:
                runs[-1][1] = roll.id
            else:
                runs.append([roll.id, roll.id])
        return {"presses": self.trial.presses, "state": self.state, "rolls": runs}


class _Trials:
    def __init__(self) -> None:
        self.current: _TrialRun | None = None
        self.earlier: _TrialRun | None = None  # the last that had any presses, so that no tap wipes a result


def start(table: Table) -> None:
    trials, kept = table.part(_Trials), table.kept("trial") or {}
    if kept.get("format") == _FORMAT:
        trials.current, trials.earlier = (_restored(table, kept[key]) for key in ("current", "earlier"))
    if trials.current and trials.current.next_side:
        table.withdraw()  # A newcomer's example fight comes back with each start.
    table.on_change(lambda rolls: _follow(table, rolls))
    show_recorded_trials(table)


def show_recorded_trials(table: Table) -> None:
    """The newest results that an import brought fill the places that this laptop's own trials leave free."""
    trials = table.part(_Trials)
    for recorded in finished_trials(table.logbook):
        if trials.earlier:
            break
        result = _restored(table, recorded)
        if result is None or not result.rolls:
            continue
        if trials.current is None:
            trials.current = result
        elif _roll_ids(result) != _roll_ids(trials.current):
            trials.earlier = result
    _publish(table)


def _roll_ids(sitting: _TrialRun) -> list[int]:
    return [roll.id for roll in sitting.rolls]


def begin_trial(table: Table, values: Values) -> None:
    presses = required(values, "presses", int)
    if not 1 <= presses <= MOST_PRESSES:
        limit = msg("A trial takes from 1 to {most:,} presses of each button.")
        raise EjdError(limit.fill(most=MOST_PRESSES))
    trials = table.part(_Trials)
    last = trials.current
    if last and last.rolls and not last.is_over:
        _confirm(values, _UNFINISHED)
    _take_the_device(table, values, asks=bool(table.declaration and table.declaration.view))
    trials.current, trials.earlier = _TrialRun(presses), last if last and last.rolls else trials.earlier
    _changed(table)


def resume_trial(table: Table, values: Values) -> None:
    if (sitting := table.part(_Trials).current) and sitting.state == "paused":
        _take_the_device(table, values, asks=table.declaration is not None)
        sitting.state = "running"
        _changed(table)


def keep_trial(table: Table, _: Values) -> None:
    """The page that shows the trial keeps calling this, so the animation returns once nobody watches."""
    if (sitting := table.part(_Trials).current) and sitting.next_side:
        table.devices.send("mode", **QUICK)


def end_trial(table: Table, values: Values) -> None:
    if (sitting := table.part(_Trials).current) and not sitting.is_over:
        sitting.state = "stopped"
        stopped = msg("The fairness trial was stopped on another screen.")
        table.mention(stopped, but_to=caller_of(values).screen)
        _changed(table)


def _confirm(values: Values, doubt: Words) -> None:
    caller = caller_of(values)
    if caller.screen and not caller.confirmed:
        raise AreYouSureError(doubt)


def _take_the_device(table: Table, values: Values, asks: bool) -> None:
    """Or the trial's next press would settle a waiting fight."""
    if asks:
        _confirm(values, _FIGHT_WAITS)
    was_waiting = table.declaration
    table.withdraw()
    if was_waiting:
        table.mention(_TAKES_THE_DEVICE, but_to=caller_of(values).screen)


def _follow(table: Table, rolls: list[StoredRoll]) -> None:
    trials = table.part(_Trials)
    if (sitting := trials.current) is None:
        return
    before = sitting.to_json()
    for roll in rolls:
        sitting.take(roll)
    if not rolls and any(roll.by_hand and table.logbook.is_taken_back(roll.id) for roll in sitting.rolls):
        sitting = trials.current = _restored(table, before) or sitting
    if table.declaration and sitting.next_side:
        sitting.state = "paused"
        table.mention(_PAUSED)
    if sitting.to_json() != before:
        _changed(table, renew=False)


def _restored(table: Table, kept: Values | None) -> _TrialRun | None:
    if kept is None:
        return None
    sitting = _TrialRun(kept["presses"])
    for first, last in kept["rolls"]:
        for roll in filter(None, map(table.logbook.roll, range(first, last + 1))):
            if not (roll.by_hand and table.logbook.is_taken_back(roll.id)):
                sitting.take(roll)
    sitting.state = kept["state"]
    return sitting


def _changed(table: Table, renew: bool = True) -> None:
    trials = table.part(_Trials)
    sittings = {"current": trials.current, "earlier": trials.earlier}
    table.keep("trial", {"format": _FORMAT} | {key: one and one.to_json() for key, one in sittings.items()})
    if not (trials.current and trials.current.next_side):
        table.devices.send("mode", **NORMAL)
    elif renew:
        keep_trial(table, {})
    _publish(table)


def _publish(table: Table) -> None:
    trials = table.part(_Trials)
    state = None
    if sitting := trials.current:
        trial, side = sitting.trial, sitting.next_side
        state = {
            "presses": trial.presses,
            "done": trial.done,
            "next": side,
            "paused": _PAUSED if not (side or sitting.is_over) else None,
            "shared": trial.shared,
            "prompt": side and captions.prompt(side, trial.shared),
            "buttons": {key: captions.SERIES[key] for key in trial.done},
            "last_by_hand": next((roll.id for roll in sitting.rolls[-1:] if roll.by_hand), None),
            "reports": cards(trial.rolled(), table.home),
            "earlier": cards(trials.earlier.trial.rolled(), table.home) if trials.earlier else [],
        }
    table.events.publish("trial", state, keep=True)
