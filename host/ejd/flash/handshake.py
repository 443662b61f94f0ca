"""Blocking calls on a Pico's serial port, for `ejd flash` and `ejd doctor`."""

import time
from collections.abc import Callable
from contextlib import closing

from ejd.core.errors import EjdError
from ejd.core.steps import run_to_end
from ejd.flash.board_info import BoardInfo, read_board_info
from ejd.flash.remote import RemoteBoard
from ejd.link.base import NEW_PORT_GRACE_S
from ejd.link.errors import NoAnswerError, NoPermissionError, PortBusyError
from ejd.link.events import Crashed, Event
from ejd.link.messages import Status
from ejd.link.ports import Port, SerialLink
from ejd.link.session import Session

_MAX_CRASHES = 3


class CrashLoopError(EjdError):
    pass


def open_port(port: Port) -> SerialLink:
    deadline = time.monotonic() + NEW_PORT_GRACE_S
    while True:
        try:
            return SerialLink(port)
        except (NoPermissionError, PortBusyError):
            if time.monotonic() >= deadline:
                raise
        time.sleep(0.2)


def inspect_board(port: Port) -> BoardInfo:
    """Stops the board's program, and leaves it at MicroPython's prompt."""
    with closing(open_port(port)) as link:
        return run_to_end(read_board_info(RemoteBoard(link, time.monotonic)))


def restart(port: Port) -> None:
    """From MicroPython's prompt, runs main.py."""
    with closing(open_port(port)) as link:
        run_to_end(RemoteBoard(link, time.monotonic).restart(await_firmware=True))


def shake_hands(
    session: Session, on_event: Callable[[Event], None] = lambda _: None, silence_s: float = 0
) -> Status:
    """Waits for the device's status, or raises why there is none. Allows `silence_s` with no answer."""
    crashes, deadline = 0, time.monotonic() + silence_s
    while session.status is None:
        for event in session.poll():
            on_event(event)
            if isinstance(event, Crashed) and (crashes := crashes + 1) >= _MAX_CRASHES:
                raise CrashLoopError(
                    f"The firmware crashes each time it starts: {event.text}. `ejd flash` installs it afresh "
                    "and keeps the rolls; if that does not help, run `ejd flash --erase` in BOOTSEL mode."
                )
        if not isinstance(session.problem, NoAnswerError) or time.monotonic() >= deadline:
            session.raise_if_unrecoverable()
    return session.status


def describe(status: Status, port: str) -> str:
    return f"Device {status.device} on {port} runs firmware {status.firmware}."
