"""Errors in reaching a device. Each message gives the cause and the fix."""

from ejd.core.errors import EjdError
from ejd.core.messages import msg


class LinkError(EjdError):
    pass


class NoDeviceError(LinkError):
    """Nothing is attached, or the named port is not there."""


class LinkLostError(NoDeviceError):
    """The device was connected, and has been disconnected."""


class OtherPicoError(NoDeviceError):
    """The Pico that was in use is not attached, but another one is."""


class BadPortError(LinkError):
    """What --port names can never be a serial port."""


class SeveralDevicesError(LinkError):
    pass


class NoPermissionError(LinkError):
    pass


class PortBusyError(LinkError):
    """Another program has the port open."""


class DeviceOwnedError(PortBusyError):
    """Another ejd command owns the device."""


class NoAnswerError(LinkError):
    """The port is open, and nothing that we understand comes out of it."""


class NotOurFirmwareError(LinkError):
    """MicroPython answers with its prompt, and our firmware is not there or does not start."""


class SafeModeError(LinkError):
    """The owner stopped the device at the REPL on purpose."""


class VersionMismatchError(LinkError):
    """The device speaks another version of the protocol."""


class RefusedError(EjdError):
    """The device understood a command and rejected it."""


def no_pico() -> NoDeviceError:
    return NoDeviceError(
        msg("No Pico is attached. Plug it in with a USB cable that carries data."), hint="`ejd doctor` helps."
    )


def link_lost(port: str) -> LinkLostError:
    return LinkLostError(
        msg("The device on {port} was disconnected. Plug it in again: it keeps its rolls.").fill(port=port)
    )


def port_busy(port: str) -> PortBusyError:
    return PortBusyError(
        msg("{port} is open in another program, such as Thonny, or in a browser tab. Close that first.").fill(
            port=port
        )
    )


def no_permission(port: str) -> NoPermissionError:
    return NoPermissionError(
        msg("You may not open {port}. On Linux, your account must be in the dialout group.").fill(port=port),
        hint="Run `sudo usermod -aG dialout $USER` and log in again; `ejd doctor` shows the other way.",
    )


def no_permission_or_busy() -> NoPermissionError:
    return NoPermissionError(
        msg(
            "The browser cannot open the Pico's port. On Linux your account must be in the dialout group: "
            "run `sudo usermod -aG dialout $USER`, and log in again. If it is, close whatever has the port "
            "open, such as Thonny, an ejd command or another browser tab."
        )
    )


def no_answer(port: str) -> NoAnswerError:
    return NoAnswerError(
        msg(
            "The Pico on {port} does not answer. Unplug it and plug it in again. "
            "If it runs another program, install the firmware: that program is saved first."
        ).fill(port=port),
        hint="`ejd flash` does that.",
    )


def no_reply() -> NoAnswerError:
    return NoAnswerError(msg("The device does not answer. Unplug it and plug it in again."))


def bare_micropython(port: str) -> NotOurFirmwareError:
    return NotOurFirmwareError(
        msg("The Pico on {port} runs MicroPython without the ejd firmware. Install the firmware.").fill(
            port=port
        ),
        hint="Run `ejd flash`.",
    )


def does_not_start(port: str) -> NotOurFirmwareError:
    return NotOurFirmwareError(
        msg("The firmware on {port} does not start. Install it again.").fill(port=port),
        hint="`ejd flash` repairs it.",
    )


def safe_mode(port: str) -> SafeModeError:
    return SafeModeError(
        msg("The device on {port} is in safe mode. Switch it off and on with no button held.").fill(port=port)
    )


def other_version(theirs: str, ours: object) -> VersionMismatchError:
    return VersionMismatchError(
        msg(
            "The device speaks protocol {theirs}, and this ejd speaks {ours}. Upgrade ejd, then update the "
            "firmware: it keeps the rolls."
        ).fill(theirs=theirs, ours=ours),
        hint="`ejd flash` does that.",
    )


def refused(reason: str) -> RefusedError:
    return RefusedError(msg("The device refused: {reason}.").fill(reason=reason))
