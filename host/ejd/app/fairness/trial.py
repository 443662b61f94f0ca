"""The guided trial. It survives a restart, and pauses when the players declare a fight."""

from pathlib import Path

from ejd.app.combat.service import Combat
from ejd.app.devices import Devices
from ejd.app.events import EventBus
from ejd.app.notices import Notices
from ejd.app.requests import CANCEL_THE_FIGHT, Caller, Values
from ejd.app.state_store import StateStore
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.roll import StoredRoll
from ejd.fairness import captions
from ejd.fairness.cards import cards
from ejd.fairness.trial import MOST_PRESSES, NORMAL, QUICK, Trial
from ejd.logbook import Logbook
from ejd.logbook.trials import finished_trials

_FORMAT = 1

_PAUSED = msg("A fight was selected, so the fairness trial is paused. Its presses so far are kept.")
_TAKES_THE_DEVICE = msg("A fairness trial is running, so the waiting fight was cancelled.")
_FIGHT_WAITS = msg("A fight is waiting for a press. Running the trial would cancel it.")
_UNFINISHED = msg("A trial is under way. A new one would start counting from zero.")


class _TrialRun:
    """A trial's state, and which of the logbook's rolls were its presses."""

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
        if self.next_side and roll.is_live_press:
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


class Trials:
    def __init__(
        self,
        logbook: Logbook,
        home: Path | None,
        events: EventBus,
        state: StateStore,
        notices: Notices,
        devices: Devices,
        combat: Combat,
    ) -> None:
        self._logbook = logbook
        self._home = home
        self._events = events
        self._state = state
        self._notices = notices
        self._devices = devices
        self._combat = combat
        self._current: _TrialRun | None = None
        self._earlier: _TrialRun | None = None  # the last with any presses, so that no tap wipes a result

    def start(self) -> None:
        stored = self._state.load("trial") or {}
        if stored.get("format") == _FORMAT:
            self._current, self._earlier = (self._restored(stored[key]) for key in ("current", "earlier"))
        if self._current and self._current.next_side:
            self._combat.withdraw()  # the example fight, which is selected at each start
        self.show_imported()

    def show_imported(self) -> None:
        """Show the newest imported results as the current or earlier trial, where we have none."""
        for recorded in finished_trials(self._logbook):
            if self._earlier:
                break
            result = self._restored(recorded)
            if result is None or not result.rolls:
                continue
            if self._current is None:
                self._current = result
            elif _roll_ids(result) != _roll_ids(self._current):
                self._earlier = result
        self._publish()

    def begin(self, presses: int, caller: Caller) -> None:
        if not 1 <= presses <= MOST_PRESSES:
            limit = msg("A trial takes from 1 to {most:,} presses of each button.")
            raise EjdError(limit.fill(most=MOST_PRESSES))
        last = self._current
        if last and last.rolls and not last.is_over:
            caller.require_confirmation(_UNFINISHED, msg("Start a new trial"))
        self._take_the_device(caller, asks=bool(self._combat.declaration and self._combat.declaration.view))
        self._current, self._earlier = _TrialRun(presses), last if last and last.rolls else self._earlier
        self._changed()

    def resume(self, caller: Caller) -> None:
        if (run := self._current) and run.state == "paused":
            self._take_the_device(caller, asks=self._combat.has_new_fight)
            run.state = "running"
            self._changed()

    def keep_alive(self) -> None:
        """Renew the device's quick mode. The page repeats this, so the mode ends once it closes."""
        if (run := self._current) and run.next_side:
            self._devices.send("mode", **QUICK)

    def stop(self, caller: Caller) -> None:
        if (run := self._current) and not run.is_over:
            run.state = "stopped"
            stopped = msg("The fairness trial was stopped on another screen.")
            self._notices.toast(stopped, except_screen=caller.screen)
            self._changed()

    def combat_changed(self, rolls: list[StoredRoll]) -> None:
        if (run := self._current) is None:
            return
        before = run.to_json()
        for roll in rolls:
            run.take(roll)
        if not rolls and any(roll.by_hand and self._logbook.is_taken_back(roll.id) for roll in run.rolls):
            run = self._current = self._restored(before) or run
        if self._combat.declaration and run.next_side:
            run.state = "paused"
            self._notices.toast(_PAUSED)
        if run.to_json() != before:
            self._changed(renew=False)

    def _take_the_device(self, caller: Caller, asks: bool) -> None:
        """Cancel a waiting fight, which the trial's next press would otherwise decide."""
        if asks:
            caller.require_confirmation(_FIGHT_WAITS, CANCEL_THE_FIGHT)
        was_waiting = self._combat.declaration
        self._combat.withdraw()
        if was_waiting:
            self._notices.toast(_TAKES_THE_DEVICE, except_screen=caller.screen)

    def _restored(self, stored: Values | None) -> _TrialRun | None:
        if stored is None:
            return None
        run = _TrialRun(stored["presses"])
        for first, last in stored["rolls"]:
            for roll in filter(None, map(self._logbook.roll, range(first, last + 1))):
                if not (roll.by_hand and self._logbook.is_taken_back(roll.id)):
                    run.take(roll)
        run.state = stored["state"]
        return run

    def _changed(self, renew: bool = True) -> None:
        runs = {"current": self._current, "earlier": self._earlier}
        self._state.save(
            "trial", {"format": _FORMAT} | {key: one and one.to_json() for key, one in runs.items()}
        )
        if not (self._current and self._current.next_side):
            self._devices.send("mode", **NORMAL)
        elif renew:
            self.keep_alive()
        self._publish()

    def _publish(self) -> None:
        state = None
        if run := self._current:
            trial, side = run.trial, run.next_side
            state = {
                "presses": trial.presses,
                "done": trial.done,
                "next": side,
                "paused": _PAUSED if not (side or run.is_over) else None,
                "shared": trial.shared,
                "prompt": side and captions.prompt(side, trial.shared),
                "buttons": {key: captions.SERIES[key] for key in trial.done},
                "last_by_hand": next((roll.id for roll in run.rolls[-1:] if roll.by_hand), None),
                "reports": cards(trial.rolled(), self._home),
                "earlier": cards(self._earlier.trial.rolled(), self._home) if self._earlier else [],
            }
        self._events.publish("trial", state, keep=True)


def _roll_ids(run: _TrialRun) -> list[int]:
    return [roll.id for roll in run.rolls]
