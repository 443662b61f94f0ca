"""Turns --port and --virtual into a way to reach the device."""

import click

from ejd.link.base import Connector
from ejd.link.ports import SerialConnector
from ejd.link.session import Session
from ejd.link.sharing.session import SharedSession
from ejd.link.virtual import VirtualBoard
from ejd.logbook import Logbook


def choose_device(port: str | None, virtual: bool) -> tuple[Connector, VirtualBoard | None]:
    if port and virtual:
        raise click.UsageError("--port and --virtual name two devices. Give one of them.")
    if virtual:
        board = VirtualBoard()
        return board.connector(), board
    return SerialConnector(port), None


def shared_session(
    port: str | None, board: VirtualBoard | None, logbook: Logbook, presses: bool = False
) -> Session | SharedSession:
    """A session with the virtual board, or else one that shares the real device with other programs."""
    if board:
        return Session(board.connector(), logbook, presses=presses)
    return SharedSession(port, logbook, presses=presses)
