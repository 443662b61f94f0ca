"""A session's events in words, for standard error."""

import click

from ejd.link.errors import NoAnswerError, NoDeviceError
from ejd.link.events import (
    CaughtUp,
    Connected,
    Crashed,
    Event,
    Noted,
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
    """Says each thing once. Unless it is `patient`, silence ends the command, and is told then."""

    def __init__(self, patient: bool = True) -> None:
        self._patient = patient
        self._said: set[str] = set()
        self._fetched = 0
        self._has_connected = False

    def tell(self, event: Event) -> None:
        match event:
            case Connected(status, port):
                self._has_connected = True
                self._said.clear()
                known_as = "" if status.kind == "virtual" else f" (device {status.device})"
                self._say(f"Connected to {port}{known_as}.", *warnings(status))
            case StatusChanged(status):
                self._say(*warnings(status))
            case Waiting(NoAnswerError()) if not self._patient:
                pass
            # Before the first connection, any other problem ends the command and is told then.
            case Waiting(problem) if self._has_connected or isinstance(
                problem, NoDeviceError | NoAnswerError
            ):
                self._say(f"{problem} Waiting...")
            case Restarted():
                self._say(RESTARTED.en)
            case Crashed(text):
                self._say(str(crashed(text)))
            case Noted(entry):
                self._say(describe(entry))
            case Stored(rolls, asked=False) if rolls[0].fetched:
                self._fetched += len(rolls)
            case CaughtUp() if self._fetched:
                click.echo(f"Fetched {self._fetched} earlier roll{'s' * (self._fetched > 1)}.", err=True)
                self._fetched = 0

    def _say(self, *lines: str) -> None:
        for line in lines:
            if line not in self._said:
                self._said.add(line)
                click.echo(line, err=True)
