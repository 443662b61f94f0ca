"""Warnings about a device's status, shared by the page, the terminal and the doctor."""

from typing import NamedTuple

from ejd.core.messages import Words, msg, sentences
from ejd.link.messages import Status

__all__ = ["RESTARTED", "Notice", "crashed", "notices"]

RESTARTED = msg("The device was stopped at the REPL. Restarting it.")


class Notice(NamedTuple):
    """`key` is the status field that caused it. `str()` is for a terminal, and ends with `hint`."""

    key: str
    cause: Words
    advice: Words
    hint: str = ""
    is_fault: bool = True

    @property
    def words(self) -> Words:
        return sentences(self.cause, self.advice)

    def __str__(self) -> str:
        return f"{self.words.en} {self.hint}".rstrip()


_FAULTY = Notice(
    "oscillator",
    msg("The oscillator is faulty."),
    msg("Rolls stay fair without it."),
    "`ejd doctor` finds the fault.",
)
_ABSENT = Notice(
    "oscillator",
    msg("The oscillator is absent."),
    msg("It is optional: rolls are fair without it."),
    is_fault=False,
)
_LOW = Notice("battery_low", msg("The battery was low when last used."), msg("Replace it."))
_HUNG_NAP = Notice(
    "crash",
    msg("The device did not wake from a power-saving nap, so naps are off until the next switch-on."),
    msg("If it happens again, turn “Naps” off in the settings."),
    "`ejd config naps off` does that.",
)


def notices(status: Status) -> list[Notice]:
    found = []
    if status.oscillator == "faulty":
        found.append(_FAULTY)
    elif status.oscillator == "absent" and status.kind == "pico":
        found.append(_ABSENT)
    if status.battery_low:
        found.append(_LOW)
    if status.flash_error:
        found.append(_flash_failed(status.flash_error))
    if status.settings_error:
        found.append(_settings_unused(status.settings_error))
    if status.crash:
        found.append(crashed(status.crash))
    return found


def crashed(text: str) -> Notice:
    if text.startswith("a nap hung"):
        return _HUNG_NAP
    return Notice(
        "crash",
        msg("The firmware crashed and started again: {text}.").fill(text=text),
        msg("If this keeps happening, install the firmware again."),
        "`ejd flash` does that.",
    )


def _flash_failed(text: str) -> Notice:
    return Notice(
        "flash_error",
        msg("The device cannot write its journal ({text}), so it may hold rolls only in RAM.").fill(
            text=text
        ),
        msg(
            "Keep the device switched on until its rolls are in the logbook. "
            "If its storage is full, delete other files from it."
        ),
        "`ejd log` fetches them.",
    )


def _settings_unused(text: str) -> Notice:
    return Notice(
        "settings_error",
        msg("The saved settings are not in use ({text}), so the defaults apply.").fill(text=text),
        msg("Set them again."),
        "`ejd config --reset` clears the file whose settings were not used.",
    )
