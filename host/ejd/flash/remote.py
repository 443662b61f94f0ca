"""Calls on_board.py's functions on a Pico, through its raw REPL."""

import json
from collections.abc import Callable, Sequence
from importlib import resources
from typing import Any

from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.core.steps import Ticks
from ejd.flash.drive import BOOTSEL
from ejd.flash.repl import NO_PROMPT, REBOOT, RESTART_LIMIT_S, SILENT, RawRepl, has_restarted
from ejd.link.base import Link
from ejd.link.errors import LinkLostError

SILENCE_LIMIT_S = 120.0
GARBLED = msg("The Pico's answer was garbled. Try another cable, and then try again.")
_BOOTSEL_LIMIT_S = 20.0
_MARK = "@ejd "
_UNPLUGGED = msg("the Pico was unplugged, or restarted")


class NoPromptError(EjdError):
    """Whatever is on the port does not stop for Ctrl-C at MicroPython's prompt."""


class ScriptInterruptedError(EjdError):
    """The board went away, fell silent or failed in mid-script."""


def call(function: str, *arguments: object) -> str:
    """The line of Python that calls one of on_board.py's functions."""
    return f"{function}({', '.join(map(repr, arguments))})\n"


class RemoteBoard:
    """A board that runs MicroPython, at the other end of an open link."""

    def __init__(self, link: Link, clock: Callable[[], float]) -> None:
        self._link, self._clock = link, clock

    def run(self, scripts: Sequence[str], on_answer: Callable[[str, Any], None]) -> Ticks[None]:
        """Stops the board's program and runs the scripts. `on_answer` gets each answer's kind and value."""
        helpers = resources.files("ejd.flash").joinpath("on_board.py").read_text(encoding="utf-8")
        repl = RawRepl([helpers + call("stop_watchdog"), *scripts], self._clock(), SILENCE_LIMIT_S)
        while not repl.finished:
            try:
                lines = repl.feed(self._link.read(), self._clock())
                if outgoing := repl.outgoing():
                    self._link.write(outgoing)
            except LinkLostError as error:
                raise _interrupted(_UNPLUGGED) from error
            for line in lines:
                if line.startswith(_MARK):
                    on_answer(*_decode(line))
            yield
        if repl.failure:
            raise _failure(self._link.name, repl.failure)

    def restart(self, await_firmware: bool) -> Ticks[None]:
        """From MicroPython's prompt, runs main.py. A soft reboot keeps the port; a reset could rename it."""
        self._link.write(REBOOT)
        received, deadline = b"", self._clock() + RESTART_LIMIT_S
        while not has_restarted(received, await_firmware) and self._clock() < deadline:
            yield
            received += self._link.read()

    def enter_bootsel(self) -> Ticks[None]:
        """From MicroPython's prompt, restarts in BOOTSEL mode. Ends when the port has gone."""
        deadline = self._clock() + _BOOTSEL_LIMIT_S
        try:
            self._link.write(b"import machine; machine.bootloader()\r")
            while self._clock() < deadline:
                yield
                self._link.read()
        except LinkLostError:
            return
        raise _interrupted(msg("it did not enter BOOTSEL mode"))


def _decode(line: str) -> tuple[str, Any]:
    try:
        kind, value = json.loads(line.removeprefix(_MARK))
    except (ValueError, TypeError) as error:
        raise EjdError(GARBLED) from error
    return kind, value


def _failure(port: str, cause: str) -> EjdError:
    if NO_PROMPT in cause:
        return NoPromptError(
            msg(
                "Nothing on {port} answers as MicroPython does: it is another device, or its program will "
                "not stop. {bootsel}, then install it as a new Pico, erasing its files."
            ).fill(port=port, bootsel=BOOTSEL),
            hint="`ejd flash --erase` does that.",
        )
    return _interrupted(msg("it stopped answering") if cause == SILENT else cause)


def _interrupted(reason: Words | str) -> EjdError:
    return ScriptInterruptedError(
        msg(
            "The installation was interrupted ({reason}). The Pico's journal and settings are untouched. "
            "Check the cable, and try again."
        ).fill(reason=reason)
    )
