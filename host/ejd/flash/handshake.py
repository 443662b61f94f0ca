"""Starting a board's program, and hearing from the firmware."""

import time
from collections.abc import Callable

from ejd.errors import EjdError
from ejd.flash.repl import REBOOT, RESTART_LIMIT_S, has_restarted
from ejd.link.base import NEW_PORT_GRACE_S
from ejd.link.events import Crashed, Event
from ejd.link.messages import Status
from ejd.link.ports import Port, SerialLink
from ejd.link.problems import NoAnswerError, NoPermissionError, PortBusyError
from ejd.link.session import Session

_MOST_CRASHES = 3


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


def restart(port: Port, await_firmware: bool = True) -> None:
    """From MicroPython's prompt, run main.py. A soft reboot keeps the port, which a reset would rename."""
    link = open_port(port)
    try:
        link.write(REBOOT)
        heard = b""
        deadline = time.monotonic() + RESTART_LIMIT_S
        while not has_restarted(heard, await_firmware) and time.monotonic() < deadline:
            heard += link.read()
    finally:
        link.close()


def shake_hands(
    session: Session, tell: Callable[[Event], None] = lambda _: None, silence_s: float = 0
) -> Status:
    """Raises what stands in the way. Silence is borne for at least `silence_s`."""
    crashes, deadline = 0, time.monotonic() + silence_s
    while session.status is None:
        for event in session.poll():
            tell(event)
            if isinstance(event, Crashed) and (crashes := crashes + 1) >= _MOST_CRASHES:
                raise CrashLoopError(
                    f"The firmware crashes each time it starts: {event.text}. `ejd flash` installs it afresh "
                    "and keeps the rolls; if that does not help, flash it from BOOTSEL mode."
                )
        if not isinstance(session.problem, NoAnswerError) or time.monotonic() >= deadline:
            session.raise_if_hopeless()
    return session.status


def describe(status: Status, port: str) -> str:
    return f"Device {status.device} on {port} runs firmware {status.firmware}."
