"""Fetches an attached device's rolls, so that a report covers them."""

from collections.abc import Iterator
from importlib import import_module

from ejd.fairness.trial import Trial
from ejd.link.events import Event, Waiting
from ejd.link.ports import SerialConnector
from ejd.link.session import Session
from ejd.link.virtual import VirtualBoard
from ejd.logbook import Logbook

__all__ = ["fetch", "fetching", "guide"]


def fetching(logbook: Logbook, port: str, patient: bool) -> Iterator[Event]:
    """What happens until the logbook has caught up. Unless `patient`, the first trouble is raised."""
    with Session(SerialConnector(port), logbook) as session:
        while not (session.status and session.caught_up):
            yield from (event for event in session.poll() if patient or not isinstance(event, Waiting))
            if session.problem and not patient:
                raise session.problem
            session.raise_if_hopeless()


# The released names of two functions that print, and have moved. Only a call of them loads the terminal.


def fetch(logbook: Logbook, port: str, required: bool) -> None:
    import_module("ejd.cli.terminal.trial").fetch(logbook, port, required)


def guide(trial: Trial, session: Session, board: VirtualBoard | None) -> None:
    import_module("ejd.cli.terminal.trial").guide(trial, session, board)
