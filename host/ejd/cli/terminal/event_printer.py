"""Prints a session's events to standard error."""

import click

from ejd.link.errors import NoAnswerError, NoDeviceError
from ejd.link.events import (
    CaughtUp,
    Connected,
    Crashed,
    EntryAdded,
    Event,
    Restarted,
    StatusChanged,
    Stored,
    Waiting,
)
from ejd.link.messages import Status
from ejd.link.notices import RESTARTED, crashed, notices
from ejd.logbook.notices import describe


def warnings(status: Status) -> list[str]:
    return [str(notice) for notice in notices(status)]


class EventPrinter:
    """Prints each message once.

    Without `waits_for_device`, a silent device is not reported here, since the command ends with that error.
    """

    def __init__(self, waits_for_device: bool = True) -> None:
        self._waits_for_device = waits_for_device
        self._printed: set[str] = set()
        self._fetched = 0
        self._has_connected = False

    def show(self, event: Event) -> None:
        match event:
            case Connected(status, port):
                self._has_connected = True
                self._printed.clear()
                known_as = "" if status.kind == "virtual" else f" (device {status.device})"
                self._print_once(f"Connected to {port}{known_as}.", *warnings(status))
            case StatusChanged(status):
                self._print_once(*warnings(status))
            case Waiting(NoAnswerError()) if not self._waits_for_device:
                pass
            # Before the first connection, other errors end the command, which reports them itself.
            case Waiting(problem) if self._has_connected or isinstance(
                problem, NoDeviceError | NoAnswerError
            ):
                self._print_once(f"{problem} Waiting...")
            case Restarted():
                self._print_once(RESTARTED.en)
            case Crashed(text):
                self._print_once(str(crashed(text)))
            case EntryAdded(entry):
                self._print_once(describe(entry))
            case Stored(rolls, asked=False) if rolls[0].fetched:
                self._fetched += len(rolls)
            case CaughtUp() if self._fetched:
                click.echo(f"Fetched {self._fetched} earlier roll{'s' * (self._fetched > 1)}.", err=True)
                self._fetched = 0

    def _print_once(self, *lines: str) -> None:
        for line in lines:
            if line not in self._printed:
                self._printed.add(line)
                click.echo(line, err=True)
