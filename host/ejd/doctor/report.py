"""What a check-up found, for the terminal and the page."""

from collections.abc import Mapping
from typing import NamedTuple

from ejd.core.messages import Plural, Words, as_typed, msg

__all__ = ["Finding", "Report", "pin_name", "pin_number", "pin_words"]

# The Pico's edge, from pin 1 beside the USB socket and anticlockwise. All four boards share it.
EDGE = (
    "0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15 "
    "16 17 GND 18 19 20 21 GND 22 RUN 26 27 GND 28 VREF 3V3 3V3_EN GND VSYS VBUS"
)

_FAULTS = Plural("{count} fault found.", "{count} faults found.")
_FAULTS_IN_PART = Plural(
    "{count} fault found in what was checked.", "{count} faults found in what was checked."
)


def pin_number(gpio: int) -> int:
    return EDGE.split().index(str(gpio)) + 1


def pin_words(gpio: int) -> Words:
    if str(gpio) not in EDGE.split():  # Only other boards bring it out.
        return as_typed(f"GP{gpio}")
    return msg("GP{gpio} (pin {pin})").fill(gpio=gpio, pin=pin_number(gpio))


def pin_name(gpio: int) -> str:
    return pin_words(gpio).en


class Finding(NamedTuple):
    level: str  # ok, note, skip or fault
    words: Words
    fix: tuple[Words | str, ...]  # A plain string may name a command, and is for a terminal only.
    part: str | None  # lamp-1 to lamp-6, left, right, piezo, oscillator or battery
    change: Mapping[str, str]  # settings that would put it right


class Report:
    def __init__(self) -> None:
        self.found: list[Finding] = []
        self.faults = 0
        self.skipped = 0

    def add(self, finding: Finding) -> None:
        self.found.append(finding)
        self.faults += finding.level == "fault"
        self.skipped += finding.level == "skip"

    def good(self, text: Words | str, part: str | None = None) -> None:
        self.add(Finding("ok", _words(text), (), part, {}))

    def note(
        self, text: Words | str, part: str | None = None, change: Mapping[str, str] | None = None
    ) -> None:
        self.add(Finding("note", _words(text), (), part, change or {}))

    def skip(self, text: Words | str) -> None:
        self.add(Finding("skip", _words(text), (), None, {}))

    def fault(
        self,
        cause: Words | str,
        *fix: Words | str,
        part: str | None = None,
        change: Mapping[str, str] | None = None,
    ) -> None:
        self.add(Finding("fault", _words(cause), tuple(filter(None, fix)), part, change or {}))

    def summary(self) -> str:
        return self.summary_words().en

    def summary_words(self) -> Words:
        if self.faults:
            return (_FAULTS_IN_PART if self.skipped else _FAULTS).of(self.faults)
        if self.skipped:
            return msg("No fault found in what was checked.")
        return msg("No fault found.")


def _words(text: Words | str) -> Words:
    return text if isinstance(text, Words) else as_typed(text)
