"""An installation, carried out on the page: through the drive, the port, or both."""

from collections.abc import Mapping
from typing import Any

from ejd import __version__
from ejd.app.table import Table
from ejd.app.workbench.job import Job
from ejd.errors import EjdError
from ejd.flash import repl
from ejd.flash.boards import Board
from ejd.flash.installing import OldMicroPythonError, installing
from ejd.flash.remote import converse
from ejd.flash.work import Confirm, Keep, Restart, Run, Say, Step
from ejd.flash.workshop import Workshop
from ejd.link.base import NEW_PORT_GRACE_S, Connector, Link
from ejd.link.problems import LinkError, NotOurFirmwareError
from ejd.link.session import Session
from ejd.steps import Ticks, carry_out_in_ticks
from ejd.words import Words, sentences

__all__ = ["Installer"]

_PORT_LIMIT_S = 45.0  # Windows may first have to set up its driver
_SETTLE_LIMIT_S = 30.0
_QUESTION_LIMIT_S = 600.0  # The Pico's own program is stopped meanwhile.
_PREPARING = Words("Preparing the firmware", "ファームウェアを準備しています")
_UNPLUG = Words("Waiting for the connected Pico to be unplugged", "接続中の Pico が外されるのを待っています")
_WAITING = Words("Waiting for the device to answer", "装置の応答を待っています")
_SAVED = Words(
    "The Pico holds another program. It is saved, with its other files, under Saved programs below.",
    "Pico には別のプログラムが入っています。下の「保存したプログラム」に一式を保存しました。",
)
_NO_ANSWER = Words(
    "The firmware is on the Pico, but has not answered.",
    "ファームウェアは書き込みましたが、応答がありません。",
)
_ANOTHER = Words(
    "The device that answered runs firmware {theirs}, not {ours}. If another Pico is attached, unplug it.",
    "応答した装置のファームウェアは {ours} ではなく {theirs} です。ほかの Pico があれば外してください。",
)


class Installer(Job):
    """With a `board`, it begins at that board's boot drive."""

    def __init__(
        self, table: Table, session: Session, workshop: Workshop, board: Board | None, keep_files: bool
    ) -> None:
        super().__init__(table, session)
        self._workshop, self._board, self._keep_files = workshop, board, keep_files
        self._progress = (_PREPARING, 0, 0)
        self._said: list[Words] = []

    def describe(self) -> dict[str, Any]:
        task, done, total = self._progress
        return super().describe() | {
            "task": task,
            "percent": min(100, 100 * done // total) if total else None,
            "said": self._said,
            "through_drive": self._board is not None,
            "needs_micropython": self.error.board.name
            if isinstance(self.error, OldMicroPythonError)
            else None,
        }

    def work(self) -> Ticks[None]:
        has_firmware = False
        if self._board:
            # Entering BOOTSEL mode unplugs this Pico. Any other would be taken for it afterwards.
            self._show(_UNPLUG)
            while self.session.status:
                yield
            self.table.devices.welcome_another()
            has_firmware = yield from self._workshop.write_drive(self._board, self._keep_files, self._show)
        if not has_firmware:
            self._show(_PREPARING)
            yield from self._over_the_port((yield from self._workshop.firmware()))
        yield from self._prove(_PORT_LIMIT_S if has_firmware else repl.RESTART_LIMIT_S)

    def _show(self, task: Words, done: int = 0, total: int = 0) -> None:
        self._progress = (task, done, total)
        self.may_stop = not total and not self.table.devices.is_lent  # Writing is never cut short.

    def _over_the_port(self, files: Mapping[str, bytes]) -> Ticks[None]:
        devices, deadline = self.table.devices, self.now + _SETTLE_LIMIT_S
        # Stopping the firmware must cost no roll: neither a running one, nor one that is only in its RAM.
        while (
            devices.rolling or (self.session.status and not self.session.caught_up)
        ) and self.now < deadline:
            yield
        with devices.lent() as connector:
            self._show(_PREPARING)
            link = yield from self._open(connector)
            try:
                work = installing(files, self._board, self.table.home)
                yield from carry_out_in_ticks(work, lambda step: self._do(step, link))
            finally:
                link.close()

    def _open(self, connector: Connector) -> Ticks[Link]:
        deadline = self.now + (_PORT_LIMIT_S if self._board else NEW_PORT_GRACE_S)
        while True:
            try:
                return connector.connect()
            except LinkError:
                if self.now > deadline:
                    raise
            yield

    def _do(self, step: Step, link: Link) -> Ticks[None]:
        match step:
            case Run():
                done = 0
                for answers in converse(link, step.scripts, lambda: self.now):
                    done += sum(step.hear(kind, value) for kind, value in answers)
                    self._show(step.task, done, step.total)
                    yield
            case Say(words):
                self._said.append(words)
            case Keep():
                self._said.append(_SAVED)
            case Confirm(question, refusal):
                self.ask(question, ("replace", "leave"))
                deadline = self.now + _QUESTION_LIMIT_S
                while not (answer := self.take_answer()) and self.now < deadline:
                    yield
                self.drop_question()
                if answer != "replace":
                    raise refusal
            case Restart(await_firmware):
                self._show(_WAITING)
                link.write(repl.REBOOT)
                heard, deadline = b"", self.now + repl.RESTART_LIMIT_S
                while not repl.has_restarted(heard, await_firmware) and self.now < deadline:
                    yield
                    heard += link.read()

    def _prove(self, limit_s: float) -> Ticks[None]:
        self._show(_WAITING)
        deadline, earlier = self.now + limit_s, self.session.problem
        while self.session.status is None:
            yield
            problem = self.session.problem
            if self.now > deadline or (problem is not earlier and isinstance(problem, NotOurFirmwareError)):
                raise EjdError(sentences(_NO_ANSWER, problem.words) if problem else _NO_ANSWER)
        if self.session.status.firmware != __version__:
            raise EjdError(_ANOTHER.fill(theirs=self.session.status.firmware, ours=__version__))
