"""The checks of `ejd doctor`, in order: the port, the firmware's status, then the parts."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ejd.core.errors import EjdError
from ejd.doctor import attachment
from ejd.doctor.report import Report, pin_name
from ejd.doctor.status_checks import check_status
from ejd.flash.handshake import describe, inspect_board, open_port, restart, shake_hands
from ejd.link import errors
from ejd.link.events import Event, Restarted
from ejd.link.ports import Port, SerialConnector
from ejd.link.session import Session
from ejd_device import pins

PartsCheck = Callable[[Session], None]  # tests the lamps, buttons and other parts, and may ask the user

_WAS_STOPPED = (
    "The device was stopped at the REPL, as Thonny, mpremote and Ctrl-C leave it. It has been restarted; "
    "switching it off and on does the same."
)


def check_up(named: str | None, findings: Report, check_parts: PartsCheck) -> None:
    port = attachment.choose_port(named, findings)
    if port is None:
        return
    with _errors_as_findings(port, findings), port.lock():
        open_port(port).close()
        findings.good(f"{port.device} opens.")
        try:
            _examine(port, findings, check_parts)
        except errors.NotOurFirmwareError:
            _examine_from_the_repl(port, findings, check_parts)


@contextmanager
def _errors_as_findings(port: Port, findings: Report) -> Iterator[None]:
    try:
        yield
    except errors.DeviceOwnedError as problem:
        findings.fault(f"The port is busy. {problem}")
    except errors.PortBusyError:
        attachment.explain_busy(port, findings)
    except errors.NoPermissionError:
        attachment.explain_no_permission(port, findings)
    except (errors.NoAnswerError, errors.LinkLostError) as problem:
        # Another program that has the port open may be reading the device's replies.
        if attachment.other_users(port):
            attachment.explain_busy(port, findings)
        else:
            findings.fault(str(problem))
    except errors.NoDeviceError:
        attachment.explain_absence(port.device, findings)
    except errors.SafeModeError:
        left, right = map(pin_name, pins.BUTTONS)
        findings.fault(
            "The device is stopped at the REPL, in safe mode: both buttons were down at switch-on.",
            f"Switch it off and on with neither held. If that was so, {left} and {right} are both shorted to "
            "ground: a four-legged switch may need a quarter turn.",
        )
    except errors.VersionMismatchError as problem:
        findings.fault(f"Version mismatch. {problem}")
    except EjdError as problem:
        findings.fault(str(problem))


def _examine(port: Port, findings: Report, check_parts: PartsCheck, restarted: bool = False) -> None:
    events: list[Event] = []
    with Session(SerialConnector(port.device, locked=True), None) as session:
        status = shake_hands(session, events.append)
        if restarted or Restarted() in events:
            findings.note(_WAS_STOPPED)
        findings.good(describe(status, port.device))
        check_status(status, session.ask("get"), findings)
        check_parts(session)


def _examine_from_the_repl(port: Port, findings: Report, check_parts: PartsCheck) -> None:
    """Look at the files to see whether our firmware is installed. No program is running, so this is safe."""
    info = inspect_board(port)
    if not info.starts_our_firmware:
        findings.fault(
            f"The board runs MicroPython {info.version} without the ejd firmware.",
            "Run `ejd flash`. It saves any other program to this computer, and asks before replacing it.",
        )
        return
    restart(port)
    try:
        _examine(port, findings, check_parts, restarted=True)
    except errors.NotOurFirmwareError:
        findings.fault(
            "The firmware is on the board, but stops at the REPL as it starts: an update was cut short, or a "
            "file is damaged.",
            "Run `ejd flash`. It repairs the firmware and keeps the journal and settings.",
        )
