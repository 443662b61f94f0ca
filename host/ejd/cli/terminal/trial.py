"""What `ejd fairness` does with a device: fetch its rolls, or guide a trial on it."""

import queue
import time
from contextlib import nullcontext, suppress

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from ejd.charts.model import SIDES
from ejd.cli.terminal import keys
from ejd.cli.terminal.event_printer import EventPrinter
from ejd.fairness.attached import fetching
from ejd.fairness.captions import prompt
from ejd.fairness.trial import NORMAL, QUICK, RENEW_S, Trial
from ejd.link.errors import LinkError
from ejd.link.events import Stored
from ejd.link.session import Session
from ejd.link.virtual import VirtualBoard
from ejd.logbook import Logbook
from ejd.logbook.trials import record_trial

__all__ = ["fetch", "guide"]

_POLLS_TO_STOP = 50
_UNPLUGGED = "Presses made while the device is unplugged are logged, but do not count in the trial."


def fetch(logbook: Logbook, port: str, required: bool) -> None:
    """Fetch the device's rolls. Unless `required`, a failure is only a warning, and the report goes ahead."""
    printer = EventPrinter()
    try:
        for event in fetching(logbook, port, patient=required):
            printer.show(event)
    except LinkError as error:
        if required:
            raise
        click.echo(f"No rolls could be fetched, so this report uses the logbook alone: {error}", err=True)


def guide(trial: Trial, session: Session, board: VirtualBoard | None) -> None:
    """Run the trial until both buttons have had their presses, or Ctrl-C. A partial trial is still valid."""
    printer = EventPrinter()
    session.wait_until_caught_up()
    for event in session.poll():
        printer.show(event)
    click.echo(f"A trial of {trial.presses:,} presses of each button, without the animation.", err=True)
    if not board:
        click.echo(_UNPLUGGED, err=True)
    click.echo(keys.HELP if board else "Press Ctrl-C to stop early, and see the result so far.", err=True)
    console = Console(stderr=True)
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn()
    with (
        keys.keyboard() if board else nullcontext() as typed,
        Progress(*columns, console=console, disable=not console.is_terminal) as progress,
        suppress(KeyboardInterrupt),
    ):
        bars = {side: progress.add_task(side.capitalize(), total=trial.presses) for side in SIDES}
        keyboard = _Keyboard(board, typed) if board and typed else None
        asked, renew_at = None, 0.0
        while trial.next_side and (keyboard is None or keyboard.step(sum(trial.done.values()))):
            if trial.next_side != asked:
                asked = trial.next_side
                console.print(f"{prompt(asked, trial.shared).en}, again and again.", highlight=False)
            if session.status and time.monotonic() >= renew_at:
                renew_at = time.monotonic() + RENEW_S
                session.send("mode", **QUICK)
            for event in session.poll():
                printer.show(event)
                for roll in event.rolls if isinstance(event, Stored) else ():
                    trial.take(roll)
            for side, bar in bars.items():
                progress.update(bar, completed=trial.done[side])
            session.raise_if_unrecoverable(wait_for_device=True)
    if session.logbook:
        record_trial(session.logbook, trial.presses, trial.roll_ids)
    request = session.send("mode", **NORMAL)
    for _ in range(_POLLS_TO_STOP):
        if not request.finished:
            session.poll()


class _Keyboard:
    """Taps the virtual buttons, one key at a time. Typed-ahead keys wait their turn."""

    def __init__(self, board: VirtualBoard, typed: "queue.SimpleQueue[str]") -> None:
        self._board = board
        self._typed = typed
        self._taps = 0

    def step(self, landed: int) -> bool:
        """False once the user has quit."""
        if landed < self._taps or self._typed.empty():
            return True
        if (key := self._typed.get()) == keys.QUIT:
            return False
        self._board.tap(key)
        self._taps += 1
        return True
