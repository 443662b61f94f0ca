"""The frontend of `ejd flash`. Unlike the page's, it may block while it waits."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from ejd.cli.terminal.console import Console
from ejd.core.errors import EjdError
from ejd.core.messages import Words
from ejd.core.steps import Ticks, run_to_end
from ejd.flash import drive as drives
from ejd.flash.boards import BOARDS, Board
from ejd.flash.drive import ENTER_BOOTSEL, Drive
from ejd.flash.frontend import PORT_TIMEOUT_S, Result
from ejd.flash.handshake import describe, open_port, shake_hands
from ejd.flash.installer import InstallOptions, install
from ejd.flash.laptop_provider import DRIVE_TIMEOUT_S
from ejd.flash.provider import FirmwareProvider
from ejd.link.base import Link
from ejd.link.borrowed import BorrowedConnector
from ejd.link.errors import LinkError, NoDeviceError, NotOurFirmwareError
from ejd.link.messages import Status
from ejd.link.notices import notices
from ejd.link.ports import Port, SerialLink, attached_picos, find_port
from ejd.link.session import Session
from ejd.logbook import Logbook

_HELLO_TIMEOUT_S = 3.0  # Our firmware answers at once. Another program never does.


class TerminalFrontend(Console):
    """`port`, `drive` and `db` are those named on the command line, if any."""

    def __init__(
        self,
        assume_yes: bool = False,
        port: str | None = None,
        drive: Path | None = None,
        db: Path | None = None,
    ) -> None:
        super().__init__(assume_yes)
        self._named_port, self._named_drive, self._db = port, drive, db
        self._picos_before_write: list[Port] | None = None  # None unless a drive is written
        self._link: Link | None = None
        self._session: Session | None = None
        self._held = ExitStack()  # the device's lock, its open port, and the logbook

    def run(self, provider: FirmwareProvider, options: InstallOptions) -> str:
        """Installs the firmware, and returns a line that describes the running device."""
        with self._held:
            status = run_to_end(install(self, provider, options))
            for notice in notices(status):
                self.say(str(notice))
            return describe(status, self._held_link().name)

    def clock(self) -> float:
        return time.monotonic()

    def confirm_replace(self, question: Words, declined: EjdError) -> Ticks[None]:
        yield
        self.confirm(question.en, str(declined))

    def program_saved(self, folder: Path) -> None:
        self.say(f"The Pico holds another program. It is saved, with its other files, in {folder}")

    def find_drive(self) -> Ticks[Drive | None]:
        """A Pico in BOOTSEL mode is preferred to a running one, since nobody holds that button by chance."""
        yield
        if self._named_drive:
            drive: Drive | None = drives.require_drive(self._named_drive)
        elif self._named_port:
            return None
        else:
            drive = drives.find_drive()
        if drive:
            self.say(f"Found an {drive.chip} in BOOTSEL mode at {drive.path}.")
        elif problem := drives.unreachable_drive():
            raise problem
        elif not attached_picos():
            raise NoDeviceError(
                f"No Pico was found. {ENTER_BOOTSEL}, then run this again. If no drive appears, try another "
                "cable: many carry only power."
            )
        return drive

    def choose_board(self, drive: Drive) -> Board:
        plain, wireless = (board for board in BOARDS.values() if board.chip == drive.chip)
        question = (
            f"A {wireless.title} has a silver metal box on the half away from the USB socket; a "
            f"{plain.title} has none. Which is it?"
        )
        unanswered = (
            f"ejd cannot tell a {plain.title} from a {wireless.title}. "
            f"Give --board {plain.name} or --board {wireless.name}."
        )
        return BOARDS[self.choose(question, [plain.name, wireless.name], unanswered)]

    def confirm_write(self, board: Board, erase: bool) -> None:
        if erase:
            self.say("Warning: --erase replaces every file on the Pico, its journal and settings too.")
        else:
            self.say(
                f"A journal, settings and other files from MicroPython for the {board.title} are kept. "
                "A C or CircuitPython program is replaced."
            )
        self.confirm(
            f"Write to this {board.title}?", "Nothing was written. To go ahead, answer y, or give --yes."
        )
        self._picos_before_write = attached_picos()

    def await_drive_again(self) -> Ticks[Drive]:
        yield
        self._held.close()
        self._link = None
        self.say("Waiting for the Pico's drive to come back. If you mounted it by hand, mount it again.")
        deadline = time.monotonic() + DRIVE_TIMEOUT_S
        while not (drive := drives.drive_at(self._named_drive) if self._named_drive else drives.find_drive()):
            if time.monotonic() >= deadline:
                raise NoDeviceError(f"The drive did not come back. {ENTER_BOOTSEL}, then run this again.")
            time.sleep(0.2)
        self._picos_before_write = attached_picos()
        return drive

    def listen(self) -> Ticks[Session]:
        yield
        self._session = self._session or self._start_session()
        self._session.poll()
        return self._session

    def with_link(self, task: Callable[[Link], Ticks[Result]]) -> Ticks[Result]:
        return task(self._held_link())

    def await_status(self, timeout_s: float) -> Ticks[Status]:
        yield
        connector = BorrowedConnector(self._held_link())
        self.say("Waiting for the device to answer...")
        try:
            return shake_hands(Session(connector, None), silence_s=timeout_s)
        except NotOurFirmwareError as error:
            raise EjdError(
                f"The firmware is on the Pico, but does not start. {ENTER_BOOTSEL}, and run `ejd flash` "
                "again. If that does not help, add --erase, which deletes its journal and settings."
            ) from error
        except LinkError as error:
            raise EjdError(f"The firmware is on the Pico, but has not answered. {error}") from error

    def _start_session(self) -> Session:
        """It has a logbook only if rolls would be lost. Rolls in flash are left for `ejd log` to show."""
        connector = BorrowedConnector(self._held_link())
        session, deadline = Session(connector, None), time.monotonic() + _HELLO_TIMEOUT_S
        while not (session.status or session.problem) and time.monotonic() < deadline:
            session.poll()
        if not (session.status and session.status.flash_error):
            return session
        logbook = self._held.enter_context(Logbook(self._db))
        self.say(f"The device may hold rolls only in RAM. Fetching its rolls into {logbook.path}...")
        session = Session(connector, logbook)
        session.wait_until_connected()
        return session

    def _held_link(self) -> Link:
        """Opens the Pico's port on first use, and keeps other programs off it until `run` ends."""
        if self._link is None:
            if self._picos_before_write is None:
                port = find_port(self._named_port)
            else:
                port = self._await_new_port(self._picos_before_write)
            self._held.enter_context(port.lock())
            self._link = self._held.enter_context(closing(open_port(port)))
            self._link.exclude_others()
            self.say(f"Using the Pico on {port.device}.")
        return self._link

    def _await_new_port(self, others: list[Port]) -> Port:
        self.say("Written. Waiting for the Pico's serial port...")
        deadline = time.monotonic() + PORT_TIMEOUT_S
        while not (port := self._new_port(others)):
            if time.monotonic() >= deadline:
                raise NoDeviceError(
                    "The image was written, but no serial port appeared. Unplug the Pico and plug it in "
                    "again, without BOOTSEL; then run `ejd flash` to finish."
                )
            time.sleep(0.2)
        return port

    def _new_port(self, others: list[Port]) -> Port | None:
        if not self._named_port:
            return next((pico for pico in attached_picos() if pico not in others), None)
        port = find_port(self._named_port)
        try:
            SerialLink(port).close()
        except LinkError as error:
            if isinstance(error, NoDeviceError):
                return None
        return port
