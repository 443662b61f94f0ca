"""The page's frontend for an installation."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ejd.app.device.job import Job
from ejd.app.devices import Devices
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg, sentences
from ejd.core.steps import Ticks
from ejd.flash.boards import Board
from ejd.flash.drive import Drive
from ejd.flash.frontend import PORT_TIMEOUT_S, Advance, Result
from ejd.flash.installer import InstallOptions, install
from ejd.flash.provider import FirmwareProvider
from ejd.flash.update import ReplaceMicroPythonError
from ejd.link.base import NEW_PORT_GRACE_S, Connector, Link
from ejd.link.errors import LinkError, NotOurFirmwareError
from ejd.link.messages import Status
from ejd.link.session import Session

_QUESTION_TIMEOUT_S = 600.0  # The Pico's own program is stopped meanwhile.
_PREPARING = msg("Preparing the firmware")
_UNPLUG = msg("Waiting for the connected Pico to be unplugged")
_AWAITING_DRIVE = msg("Waiting for the Pico's drive to appear")
_AWAITING_ANSWER = msg("Waiting for the device to answer")
_SAVED = msg("The Pico holds another program. It is saved, with its other files, under Saved programs below.")
_NO_ANSWER = msg("The firmware is on the Pico, but the Pico has not answered yet.")


class InstallJob(Job):
    """With a board in `options`, it starts at that board's boot drive. Otherwise it updates over the port."""

    def __init__(
        self, devices: Devices, session: Session, provider: FirmwareProvider, options: InstallOptions
    ) -> None:
        super().__init__(devices, session)
        self._provider, self._options = provider, options
        self._progress = (_PREPARING, 0, 0)  # the task, the amount done, and the total or 0
        self._messages: list[Words] = []

    def describe(self) -> dict[str, Any]:
        task, done, total = self._progress
        return super().describe() | {
            "task": task,
            "percent": min(100, 100 * done // total) if total else None,
            "said": self._messages,
            "through_drive": self._options.board is not None,
            "needs_micropython": self.error.board.name
            if isinstance(self.error, ReplaceMicroPythonError)
            else None,
        }

    def run(self) -> Ticks[None]:
        yield from install(self, self._provider, self._options)

    def clock(self) -> float:
        return self.now

    def say(self, words: Words, hint: str = "") -> None:
        self._messages.append(words)

    @contextmanager
    def progress(self, task: Words, total: int = 0) -> Iterator[Advance]:
        done = 0

        def advance(amount: int) -> None:
            nonlocal done
            done += amount
            self._show(task, done, total)

        advance(0)
        yield advance
        self._show(_PREPARING)

    def confirm_replace(self, question: Words, declined: EjdError) -> Ticks[None]:
        self.ask(question, ("replace", "leave"))
        deadline = self.now + _QUESTION_TIMEOUT_S
        while not (answer := self.take_answer()) and self.now < deadline:
            yield
        self.drop_question()
        if answer != "replace":
            raise declined

    def program_saved(self, folder: Path) -> None:
        self.say(_SAVED)

    def find_drive(self) -> Ticks[Drive | None]:
        if self._options.board is None:
            return None
        # Entering BOOTSEL mode disconnects a Pico. One that stayed would be mistaken for the new one.
        self._show(_UNPLUG)
        while self.session.status:
            yield
        self.devices.forget_last_pico()
        return (yield from self.await_drive_again())

    def await_drive_again(self) -> Ticks[Drive]:
        with self.progress(_AWAITING_DRIVE):
            return (yield from self._provider.await_drive())

    def choose_board(self, drive: Drive) -> Board:
        assert self._options.board, "the page looks for a drive only once a board is picked"
        return self._options.board

    def confirm_write(self, board: Board, erase: bool) -> None:
        """The user confirmed by pressing Write, or Erase and write."""

    def listen(self) -> Ticks[Session]:
        yield  # The application steps the session.
        while self.devices.rolling:
            yield
        return self.session

    def with_link(self, task: Callable[[Link], Ticks[Result]]) -> Ticks[Result]:
        with self.devices.lent() as connector:
            self._show(_PREPARING)
            with closing((yield from self._connect(connector))) as link:
                link.exclude_others()
                return (yield from task(link))

    def await_status(self, timeout_s: float) -> Ticks[Status]:
        self._show(_AWAITING_ANSWER)
        deadline, earlier = self.now + timeout_s, self.session.problem
        while self.session.status is None:
            yield
            problem = self.session.problem
            if self.now > deadline or (problem is not earlier and isinstance(problem, NotOurFirmwareError)):
                raise EjdError(sentences(_NO_ANSWER, problem.words) if problem else _NO_ANSWER)
        return self.session.status

    def _show(self, task: Words, done: int = 0, total: int = 0) -> None:
        self._progress = (task, done, total)
        self.may_stop = not total and not self.devices.is_lent  # A write must not be cancelled.

    def _connect(self, connector: Connector) -> Ticks[Link]:
        deadline = self.now + (PORT_TIMEOUT_S if self._options.board else NEW_PORT_GRACE_S)
        while True:
            try:
                return connector.connect()
            except LinkError:
                if self.now > deadline:
                    raise
            yield
