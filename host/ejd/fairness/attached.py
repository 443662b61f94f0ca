"""Fetches an attached device's rolls, so that a report covers them."""

from collections.abc import Iterator

from ejd.link.events import Event, Waiting
from ejd.link.ports import SerialConnector
from ejd.link.session import Session
from ejd.logbook import Logbook

__all__ = ["fetching"]


def fetching(logbook: Logbook, port: str, patient: bool) -> Iterator[Event]:
    """Yield events until the logbook has caught up.

    Unless `patient`, the first connection error is raised.
    """
    with Session(SerialConnector(port), logbook) as session:
        while not (session.status and session.caught_up):
            yield from (event for event in session.poll() if patient or not isinstance(event, Waiting))
            if session.problem and not patient:
                raise session.problem
            session.raise_if_unrecoverable()
