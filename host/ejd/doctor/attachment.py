"""Between the laptop and the Pico: the cable, the port, and who may open it."""

import os
import sys
from contextlib import suppress
from importlib import resources
from pathlib import Path

from ejd.doctor.report import Report
from ejd.flash import drive
from ejd.link.ports import Port, attached_picos, find_port

UDEV_RULE = "60-ejd.rules"


def udev_rule() -> str:
    return resources.files("ejd.doctor").joinpath(UDEV_RULE).read_text(encoding="utf-8")


def choose_port(named: str | None, findings: Report) -> Port | None:
    if named:
        return find_port(named)
    picos = attached_picos()
    if len(picos) == 1:
        return picos[0]
    if picos:
        findings.fault(
            "Several Picos are attached. Unplug the others, or choose one:",
            *(f"ejd doctor --port {pico.device}    (serial number {pico.serial_number})" for pico in picos),
        )
    else:
        explain_absence(None, findings)
    return None


def explain_absence(named: str | None, findings: Report) -> None:
    if picos := attached_picos():
        ports = ", ".join(pico.device for pico in picos)
        findings.fault(f"Nothing is at {named}, but there is a Pico on {ports}.", "Leave out --port.")
    elif drives := drive.find_drives():
        findings.fault(
            f"The Pico is in BOOTSEL mode, as the drive {drives[0].path}: it is blank, or the button was "
            "held.",
            "Run `ejd flash` if it is new. If it has the firmware, plug it in again without the button.",
        )
    elif problem := drive.unreachable_drive():
        findings.fault(problem.words, problem.hint)
    else:
        findings.fault(
            f"No device is {f'at {named}' if named else 'attached'}. The usual cause is a charge-only cable: "
            "lamps light, but no data passes.",
            "Try a cable that you know carries data, straight into the computer.",
            f"Or the Pico has never had MicroPython. {drive.ENTER_BOOTSEL}, then run `ejd flash`.",
        )


def explain_no_permission(port: Port, findings: Report) -> None:
    group = "dialout"
    if sys.platform != "win32":
        with suppress(OSError, KeyError):
            owner = Path(port.device).group()  # uucp on Arch
            group = group if owner == "root" else owner
    findings.fault(
        f"You have no permission to open {port.device}.",
        "Install the udev rule, then plug the Pico in again:",
        f"  ejd doctor --udev-rule | sudo tee /etc/udev/rules.d/{UDEV_RULE}",
        "  sudo udevadm control --reload",
        f"Or, and always over SSH, run `sudo usermod -aG {group} $USER` and log in again.",
    )


def explain_busy(port: Port, findings: Report) -> None:
    findings.fault(
        f"{port.device} is busy: {' and '.join(other_users(port)) or 'another program'} has it open.",
        "Close Thonny, mpremote, the serial terminal, or a browser tab that is connected to the Pico. "
        "On Linux it may be ModemManager, which `ejd doctor --udev-rule` keeps away.",
    )


def other_users(port: Port) -> list[str]:
    """The user's other programs that have the port open, where /proc tells. Not all of them lock it."""
    device = os.path.realpath(port.device)
    users = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if int(process.name) != os.getpid() and any(
                os.readlink(descriptor) == device for descriptor in (process / "fd").iterdir()
            ):
                users.append(
                    f"{(process / 'comm').read_text(errors='replace').strip()} (process {process.name})"
                )
    return users
