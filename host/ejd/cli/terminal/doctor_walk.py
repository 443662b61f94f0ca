"""Runs the doctor's guided checks of the parts in the terminal."""

import re
import threading
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import click

from ejd.core.errors import EjdError
from ejd.core.steps import run_steps
from ejd.doctor import walk
from ejd.doctor.report import Report
from ejd.link.events import ButtonsChanged
from ejd.link.session import Session

RENEW_EVERY_S = 20.0

Answer = TypeVar("Answer")


class PartsWalk:
    def __init__(
        self,
        session: Session,
        findings: Report,
        attended: bool,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._session = session
        self._clock = clock
        self._changes: list[int] = []  # button states that have not been handled yet
        self._walk = walk.Walk(session.ask("get"), findings, attended)

    def run(self) -> None:
        try:
            run_steps(self._walk.steps(), self._do)
        finally:
            # Do not wait for a device that has gone: its mode and lamps time out anyway.
            if self._session.status:
                with suppress(EjdError):
                    for command in walk.RELEASE_COMMANDS:
                        self._do(command)

    def _do(self, step: walk.Step) -> object:
        match step:
            case walk.Command(name, fields):
                return self._session.ask(name, **fields)
            case walk.ReadStatus():
                self._session.ask("hello")
                return self._session.wait_until_connected()
            case walk.ForgetPresses():
                self._session.poll()
                self._changes.clear()
            case walk.Tell(words):
                click.echo(words.en, err=True)
            case walk.AskLamps(face):
                question = f"Only lamp {face} from the left should be lit. Which are lit (numbers, or none)?"
                self._hold(1 << face - 1)
                with self._holding(1 << face - 1):
                    return self._ask(question, str(face), _lamps_in)
            case walk.Choose(words, choices):
                with self._holding(None):
                    return self._choose(words.en, *choices)
            case walk.AwaitButtons(down, wanted):
                return self._await_buttons(down, wanted)
        return None

    def _await_buttons(self, down: int, wanted: Callable[[int], bool]) -> int:
        deadline = self._clock() + walk.PRESS_TIMEOUT_S
        while self._clock() < deadline:
            while self._changes:
                if wanted(down := self._changes.pop(0)):
                    return down
            self._changes += [
                event.down for event in self._session.poll() if isinstance(event, ButtonsChanged)
            ]
            self._session.raise_if_unrecoverable()
        return down

    def _hold(self, lamps: int | None) -> None:
        for command in walk.hold_commands(lamps):
            self._do(command)

    @contextmanager
    def _holding(self, lamps: int | None) -> Iterator[None]:
        """Renew the device's mode and lamps while the user answers.

        A thread does this, so the caller must not use the session inside the block.
        """
        answered = threading.Event()

        def renew() -> None:
            while not answered.wait(RENEW_EVERY_S):
                with suppress(EjdError):  # If the problem stays, the next command reports it.
                    self._hold(lamps)

        thread = threading.Thread(target=renew, daemon=True)
        thread.start()
        try:
            yield
        finally:
            answered.set()
            thread.join()

    def _choose(self, question: str, *choices: str) -> str:
        def chosen(answer: str) -> str:
            for choice in choices:
                if choice.startswith(answer.strip().lower() or "?"):
                    return choice
            raise click.BadParameter(f"Answer {' or '.join(choices)}.")

        return self._ask(f"{question} ({'/'.join(choices)})", None, chosen)

    def _ask(self, question: str, default: str | None, read: Callable[[str], Answer]) -> Answer:
        try:
            return click.prompt(question, default=default, value_proc=read, err=True)
        except click.Abort as abort:
            click.echo(err=True)
            if isinstance(abort.__context__, EOFError):
                raise walk.NoUserError from None
            raise


def _lamps_in(answer: str) -> set[int]:
    answer = unicodedata.normalize("NFKC", answer).strip().lower()
    if answer in ("none", "no", "n", "0"):
        return set()
    if answer == "all":
        return set(range(1, 7))
    if not re.fullmatch(r"[1-6]([ ,]*[1-6])*", answer):
        raise click.BadParameter("Give the lit lamps' numbers, 1 to 6 from the left; or none, or all.")
    return {int(digit) for digit in answer if digit.isdigit()}
