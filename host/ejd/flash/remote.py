"""Calls on_board.py's functions on a Pico, through its raw REPL."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from importlib import resources
from typing import Any

from ejd.errors import EjdError
from ejd.flash.drive import BOOTSEL
from ejd.flash.repl import NO_PROMPT, SILENT, RawRepl
from ejd.flash.work import Result, Run, Step, Work
from ejd.link.base import Link
from ejd.link.problems import LinkLostError
from ejd.steps import carry_out
from ejd.words import Words

SILENCE_LIMIT_S = 120.0
GARBLED_WORDS = Words(
    "The Pico's answer was garbled. Try another cable, and then try again.",
    "Pico の応答が乱れました。ケーブルを替えて、やり直してください。",
)
GARBLED = GARBLED_WORDS.en
_MARK = "@ejd "
_UNPLUGGED = Words("the Pico was unplugged, or restarted", "Pico が外れたか、再起動しました")


class NoPromptError(EjdError):
    """Whatever is on the port does not stop for Ctrl-C at MicroPython's prompt."""


class InterruptedWorkError(EjdError):
    """The board went away, fell silent or failed in mid-script."""


def call(function: str, *arguments: object) -> str:
    return f"{function}({', '.join(map(repr, arguments))})\n"


def converse(
    link: Link, scripts: Sequence[str], clock: Callable[[], float]
) -> Iterator[list[tuple[str, Any]]]:
    """Stops the board's program and runs the scripts. Yields after each read, with the answers in it."""
    helpers = resources.files("ejd.flash").joinpath("on_board.py").read_text(encoding="utf-8")
    repl = RawRepl([helpers + call("stop_watchdog"), *scripts], clock(), SILENCE_LIMIT_S)
    while not repl.finished:
        try:
            lines = repl.feed(link.read(), clock())
            if outgoing := repl.outgoing():
                link.write(outgoing)
        except LinkLostError as error:
            raise _interrupted(_UNPLUGGED) from error
        yield [_decode(line) for line in lines if line.startswith(_MARK)]
    if repl.failure:
        raise _failure(link.name, repl.failure)


def run_on_board(port: str, scripts: Sequence[str]) -> Iterator[tuple[str, Any]]:
    """Opens the port, waits, and yields the scripts' answers as they come."""
    yield from _run_once(port, scripts)


def work_on_board(port: str, work: Work[Result], advance: Callable[[int], None] = lambda _: None) -> Result:
    """Carries out work that only runs scripts."""

    def do(step: Step) -> None:
        assert isinstance(step, Run)
        run_step(port, step, advance)

    return carry_out(work, do)


def run_step(port: str, step: Run, advance: Callable[[int], None]) -> None:
    for kind, value in run_on_board(port, step.scripts):
        advance(step.hear(kind, value))


def _run_once(port: str, scripts: Sequence[str]) -> Iterator[tuple[str, Any]]:
    # Imported late, since a browser has no pyserial.
    from ejd.flash.handshake import open_port
    from ejd.link.ports import Port

    link = open_port(Port(port, None))
    try:
        for answers in converse(link, scripts, time.monotonic):
            yield from answers
    finally:
        link.close()


def _decode(line: str) -> tuple[str, Any]:
    try:
        kind, value = json.loads(line.removeprefix(_MARK))
    except (ValueError, TypeError) as error:
        raise EjdError(GARBLED_WORDS) from error
    return kind, value


def _failure(port: str, last_words: str) -> EjdError:
    if NO_PROMPT in last_words:
        return NoPromptError(
            Words(
                "Nothing on {port} answers as MicroPython does: it is another device, or its program will "
                "not stop. {bootsel}, then install it as a new Pico.",
                "{port} から MicroPython の応答がありません。別の機器か、プログラムが止まらないようです。"
                "{bootsel}。そのあと、新しい Pico として書き込んでください。",
            ).fill(port=port, bootsel=BOOTSEL),
            hint="`ejd flash` does that.",
        )
    return _interrupted(Words(SILENT, "応答が途絶えました") if last_words == SILENT else last_words)


def _interrupted(reason: Words | str) -> EjdError:
    return InterruptedWorkError(
        Words(
            "The work on the Pico was interrupted ({reason}). Its journal and settings are untouched. "
            "Check the cable, and try again.",
            "Pico への作業が中断されました（{reason}）。装置内の出目と設定は無事です。"
            "ケーブルを確かめて、やり直してください。",
        ).fill(reason=reason)
    )
