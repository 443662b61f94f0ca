"""Starting a board's program, and hearing from the firmware."""

import re
import time
from collections.abc import Callable

from ejd.errors import EjdError
from ejd.flash.repl import REBOOT
from ejd.link.base import NEW_PORT_GRACE_S
from ejd.link.events import Crashed, Event
from ejd.link.messages import Status
from ejd.link.ports import Port, SerialLink
from ejd.link.problems import NoPermissionError, PortBusyError
from ejd.link.session import Session

_RESTART_LIMIT_S = 120.0  # An emulated board takes a hundred times as long as a real one.
_REBOOTED = re.compile(rb"soft reboot")
_FIRMWARE_SPOKE_OR_STOPPED = re.compile(rb"soft reboot.*(EJD\d+<|>>> )", re.DOTALL)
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
    started = _FIRMWARE_SPOKE_OR_STOPPED if await_firmware else _REBOOTED
    link = open_port(port)
    try:
        link.write(REBOOT)
        heard = b""
        deadline = time.monotonic() + _RESTART_LIMIT_S
        while not started.search(heard) and time.monotonic() < deadline:
            heard += link.read()
    finally:
        link.close()


def shake_hands(session: Session, tell: Callable[[Event], None] = lambda _: None) -> Status:
    """Raises what stands in the way."""
    crashes = 0
    while session.status is None:
        for event in session.poll():
            tell(event)
            if isinstance(event, Crashed) and (crashes := crashes + 1) >= _MOST_CRASHES:
                raise CrashLoopError(
                    f"The firmware crashes each time it starts: {event.text}. `ejd flash` installs it afresh "
                    "and keeps the rolls; if that does not help, flash it from BOOTSEL mode."
                )
        session.raise_if_hopeless()
    return session.status


def describe(status: Status, port: str) -> str:
    return f"Device {status.device} on {port} runs firmware {status.firmware}."
