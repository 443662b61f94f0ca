"""Guided checks of the lamps, buttons, piezo, oscillator and battery.

They do no I/O. Each step is yielded to the terminal or the page, which runs it and sends back its outcome.
"""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ejd.core.messages import Words, msg
from ejd.doctor import wiring
from ejd.doctor.battery import battery_of, judge_battery
from ejd.doctor.report import Report
from ejd.link.messages import Status
from ejd.link.settings import known_settings
from ejd_device import signals
from ejd_device.pins import STEADY

__all__ = [
    "LEASE_S",
    "RELEASE_COMMANDS",
    "AskLamps",
    "AwaitButtons",
    "Choose",
    "Command",
    "ForgetPresses",
    "NoUserError",
    "ReadStatus",
    "SkippedError",
    "Step",
    "Tell",
    "Walk",
    "hold_commands",
]

LEASE_S = 60  # the longest that the device keeps a mode or a lamp for us
PRESS_TIMEOUT_S = 15.0
_BEEP_HZ = 4000  # where the piezo is loudest


class NoUserError(Exception):
    """Nobody can answer a question: the input has ended, or --quick was given."""


class SkippedError(Exception):
    """The user skips this part."""


@dataclass(frozen=True)
class Command:
    """Its outcome is the reply's fields."""

    name: str
    fields: Mapping[str, object] = field(default_factory=dict)


class ReadStatus:
    """Its outcome is a fresh Status."""


class ForgetPresses:
    """Discard the button presses seen so far."""


@dataclass(frozen=True)
class Tell:
    words: Words


@dataclass(frozen=True)
class AskLamps:
    """Keep this lamp lit, and ask which are. Its outcome is a set of faces."""

    face: int


@dataclass(frozen=True)
class Choose:
    """Ask a question, while presses make no rolls.

    With `unplugged`, that must last while USB is unplugged.
    """

    question: Words
    choices: tuple[str, ...] = ("yes", "no")
    unplugged: bool = False


@dataclass(frozen=True)
class AwaitButtons:
    """Wait until `wanted` accepts the buttons, or for the timeout.

    Its outcome is the buttons that are down.
    """

    down: int
    wanted: Callable[[int], bool]


Step = Command | ReadStatus | ForgetPresses | Tell | AskLamps | Choose | AwaitButtons
_Steps = Generator[Step, Any, None]

RELEASE_COMMANDS = (
    Command("show", {"lamps": 0, "hz": 0, "ms": 0}),
    Command("mode", {"name": "normal", "seconds": 0}),
)


def hold_commands(lamps: int | None, seconds: int = LEASE_S) -> list[Command]:
    """Have presses reported instead of rolled, and light these lamps. None leaves lamps and sound alone."""
    commands = [Command("mode", {"name": "watch", "seconds": seconds})]
    if lamps is not None:
        commands.append(Command("show", {"lamps": lamps, "hz": 0, "ms": seconds * 1000}))
    return commands


class Walk:
    """The caller runs `steps`, and then sends the commands in RELEASE_COMMANDS.

    `values` are the device's settings.
    `lease_s` is how long the device keeps a test mode or lamp unless it is renewed.
    """

    def __init__(
        self, values: Mapping[str, str], findings: Report, attended: bool, lease_s: int = LEASE_S
    ) -> None:
        self.at: str | None = None  # the part being checked, as a Finding names it
        self._settings = known_settings(values)
        self._has_buzzer_setting = "buzzer" in values  # Firmware 0.2 cannot hold a steady level.
        self._findings = findings
        self._attended = attended
        self._lease_s = lease_s

    def steps(self) -> _Steps:
        checks = {
            msg("Lamps"): self._lamps,
            msg("Buttons"): self._buttons,
            msg("Piezo"): self._piezo,
            msg("Oscillator"): self._oscillator,
            msg("Battery"): self._battery,
        }
        for part, check in checks.items():
            try:
                yield from check()
            except NoUserError:
                self._attended = False
                self._findings.skip(f"{part.en}: this check needs you. Run `ejd doctor` in a terminal.")
            except SkippedError:
                self._findings.skip(msg("{part}: skipped.").fill(part=part))
        self.at = None

    def _lamps(self) -> _Steps:
        self._require_user()
        for face in range(1, 7):
            self.at = f"lamp-{face}"
            wiring.judge_lamp(face, (yield AskLamps(face)), self._settings, self._findings)

    def _buttons(self) -> _Steps:
        settings = self._settings
        sides = ["shared"] if settings.shared_button else ["left", "right"]
        self.at = "left"
        if self._attended:
            yield from self._hold()
        stuck = (yield ReadStatus()).down
        if stuck and self._attended:
            yield Tell(msg("Let go of both buttons."))
            stuck = yield AwaitButtons(stuck, lambda down: not down)
        for index, side in enumerate(sides):
            if stuck >> index & 1:
                wiring.stuck_button(side, settings.button_pins[index], self._findings)
        for index, side in enumerate(sides):
            if not stuck >> index & 1:
                yield from self._try_button(side, index, stuck)

    def _try_button(self, side: str, index: int, stuck: int) -> _Steps:
        self._require_user()
        self.at = ("left", "right")[index]
        yield from self._hold()
        yield ForgetPresses()
        press = msg("Press the {side} PUSH button, and let it go.")
        yield Tell(press.fill(side=wiring.SIDES[side]))
        pressed = (yield AwaitButtons(stuck, lambda down: bool(down & ~stuck))) & ~stuck
        if pressed and (yield AwaitButtons(pressed, lambda down: not down & pressed)) & pressed:
            wiring.stuck_button(side, self._settings.button_pins[pressed.bit_length() - 1], self._findings)
        else:
            wiring.judge_button(side, index, pressed, self._settings, self._findings)

    def _piezo(self) -> _Steps:
        self.at = "piezo"
        if not self._settings.piezo_pins:
            self._note(msg("Piezo: not checked, because the setting piezo_pins is none."))
            return
        self._require_user()
        active = self._settings.active_buzzer
        if (yield from self._beep(active, msg("Did you hear a clear beep?"))):
            wiring.judge_piezo(True, self._settings, self._findings)
        elif self._has_buzzer_setting and (yield from self._beep(not active, _OTHER_BEEP)):
            wiring.other_buzzer(self._settings, self._findings)
        else:
            wiring.judge_piezo(False, self._settings, self._findings)

    def _beep(self, steady: bool, question: Words) -> Generator[Step, Any, bool]:
        """A steady level sounds an active buzzer, and only clicks a piezo. A wave makes that buzzer rasp."""
        heard = "again"
        while heard == "again":
            yield from self._hold(None)
            yield Command("show", {"lamps": 0, "hz": STEADY if steady else _BEEP_HZ, "ms": 700})
            heard = yield Choose(question, ("yes", "no", "again"))
        return heard == "yes"

    def _oscillator(self) -> _Steps:
        self.at = "oscillator"
        if not self._settings.oscillator_pins:
            self._note(msg("Oscillator: not checked, because the setting oscillator_pins is none."))
            return
        probe = yield Command("probe")
        wiring.judge_oscillator(probe["oscillator"], int(probe["hz"]), self._settings, self._findings)

    def _battery(self) -> _Steps:
        self.at = "battery"
        if not self._settings.power_pins:
            self._note(msg("Battery: not measured, because the setting power_pins is none."))
            return
        status: Status = yield ReadStatus()
        stayed_on = True
        # USB leaks into the battery's divider, so the device measures it only while unplugged.
        if status.on_usb and status.battery_mv is None:
            if status.flash_error:
                self._findings.skip(_MUST_STAY_PLUGGED)
                return
            self._require_user()
            fitted = msg("Is a battery fitted? The settings say {kind}.").fill(
                kind=battery_of(self._settings).name
            )
            yield from self._hold(None)
            if (yield Choose(fitted)) == "no":
                self._note(msg("Battery: not fitted. It is optional."))
                return
            yield from self._hold(signals.ALL, LEASE_S)
            yield Tell(_UNPLUG)
            stayed_on = (yield Choose(_STAYED_LIT, unplugged=True)) == "yes"
            status = yield ReadStatus()
            yield Tell(_SWITCH_OFF)
        judge_battery(status, stayed_on, self._settings, self._findings)

    def _hold(self, lamps: int | None = 0, seconds: int | None = None) -> _Steps:
        for command in hold_commands(lamps, seconds or self._lease_s):  # noqa: UP028 (a list has no send)
            yield command

    def _note(self, words: Words) -> None:
        self._findings.note(words, self.at)

    def _require_user(self) -> None:
        if not self._attended:
            raise NoUserError


_OTHER_BEEP = msg("This time it was driven as the other kind of buzzer. Did you hear a clear beep?")
_MUST_STAY_PLUGGED = msg("Battery: skipped, since unplugging could lose rolls that are held only in RAM.")
_UNPLUG = msg("Switch the battery on. Unplug USB, count to three, and plug it in again.")
_STAYED_LIT = msg("Did the lamps stay lit while it was unplugged?")
_SWITCH_OFF = msg("Switch the battery off again: it drains while on, even with USB.")
