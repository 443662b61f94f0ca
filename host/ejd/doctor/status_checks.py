"""Findings from the device's status: outdated firmware, and the faults that it reports."""

from collections.abc import Collection

from ejd import __version__
from ejd.core.messages import Words, msg
from ejd.doctor.report import Report
from ejd.link.messages import Status
from ejd.link.notices import notices
from ejd_device.settings import DEFAULTS

__all__ = ["check_status", "outdated"]

_CHECKED_WITH_THE_PARTS = ("oscillator", "battery_low")


def outdated(status: Status, settings: Collection[str]) -> Words | None:
    """Why the firmware should be updated, judged by its version and by the settings that it has."""
    if status.firmware != __version__:
        return msg(
            "Version mismatch: the firmware is {theirs}, and this ejd is {ours}. If ejd is the older one, "
            "upgrade it first."
        ).fill(theirs=status.firmware, ours=__version__)
    if any(key not in settings for key in DEFAULTS):
        return msg("The firmware is older than the one that comes with this ejd.")
    return None


def check_status(status: Status, settings: Collection[str], findings: Report) -> None:
    if why := outdated(status, settings):
        update = msg("Update the firmware: that keeps the journal and settings.")
        findings.fault(why, update, "`ejd flash` does that.")
    for notice in notices(status):
        if notice.key not in _CHECKED_WITH_THE_PARTS:
            findings.fault(notice.cause, notice.advice, notice.hint)
