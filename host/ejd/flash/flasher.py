"""From whatever state a Pico is in to a device that answers."""

import time
from dataclasses import dataclass
from pathlib import Path

from ejd import __version__
from ejd.errors import EjdError
from ejd.flash import drive as drives
from ejd.flash.boards import BOARDS, Board
from ejd.flash.dialogue import Dialogue
from ejd.flash.drive import ENTER_BOOTSEL, Drive
from ejd.flash.handshake import describe, shake_hands
from ejd.flash.image import REPLACES_EVERYTHING, drive_image
from ejd.flash.micropython import local_micropython, official_micropython
from ejd.flash.repl import RESTART_LIMIT_S
from ejd.flash.update import update
from ejd.link.notices import notices
from ejd.link.ports import Port, SerialConnector, SerialLink, attached_picos, find_port
from ejd.link.problems import LinkError, NoDeviceError, NotOurFirmwareError
from ejd.link.session import Session

PORT_LIMIT_S = 45.0  # Windows may first have to set up its driver


@dataclass
class Flasher:
    dialogue: Dialogue
    port: str | None = None
    board: Board | None = None
    micropython: Path | None = None
    drive: Path | None = None
    keep_files: bool = False

    def run(self) -> str:
        """Returns the proof, in words, that the device runs."""
        given = local_micropython(self.micropython, self.board, self.dialogue) if self.micropython else None
        board = given.board if given else self.board
        has_firmware = False
        if drive := self._find_drive():
            board = self._settle_board(drive, board)
            image, has_firmware = drive_image(
                given or official_micropython(board, self.dialogue), self.keep_files
            )
            port = self._write(drive, board, image)
        else:
            port = find_port(self.port)
        with port.lock():
            if not has_firmware:
                update(port, board, self.dialogue)
            return self._prove(port, PORT_LIMIT_S if has_firmware else RESTART_LIMIT_S)

    def _find_drive(self) -> Drive | None:
        """A Pico in BOOTSEL mode comes before one that runs: nobody holds that button by chance."""
        if self.drive:
            return drives.require_drive(self.drive)
        if self.port:
            return None
        found = drives.find_drives()
        if len(found) > 1:
            names = ", ".join(str(drive.path) for drive in found)
            raise EjdError(f"Several Picos are in BOOTSEL mode: {names}. Choose one with --drive.")
        if found:
            return found[0]
        if problem := drives.unreachable_drive():
            raise problem
        if not attached_picos():
            raise NoDeviceError(
                f"No Pico was found. {ENTER_BOOTSEL}, then run this again. If no drive appears, try another "
                "cable: many carry only power."
            )
        return None

    def _settle_board(self, drive: Drive, board: Board | None) -> Board:
        self.dialogue.say(f"Found an {drive.chip} in BOOTSEL mode at {drive.path}.")
        plain, wireless = (each for each in BOARDS.values() if each.chip == drive.chip)
        flags = f"--board {plain.name} or --board {wireless.name}"
        if board and board.chip != drive.chip:
            raise EjdError(
                f"The {board.title} has an {board.chip}, and this board has an {drive.chip}. Nothing was "
                f"written. Give {flags}, and no --micropython file for another board."
            )
        if board:
            return board
        question = (
            f"A {wireless.title} has a silver metal box on the half away from the USB socket; a "
            f"{plain.title} has none. Which is it?"
        )
        unanswered = f"The drive does not tell a {plain.title} from a {wireless.title}. Give {flags}."
        return BOARDS[self.dialogue.choose(question, [plain.name, wireless.name], unanswered)]

    def _write(self, drive: Drive, board: Board, image: bytes) -> Port:
        drives.check_room(drive, len(image))
        if self.keep_files:
            self.dialogue.say("Files from MicroPython for this same board are kept. Anything else is lost.")
        else:
            self.dialogue.say(f"{REPLACES_EVERYTHING} A new Pico has none; --keep-files spares a used one's.")
        self.dialogue.confirm(
            f"Write to this {board.title}?",
            "Nothing was written. To go ahead, answer y, or give --yes.",
        )
        others = attached_picos()
        with self.dialogue.progress(f"Writing to {drive.path}", len(image)) as advance:
            drives.write_to_drive(drive, image, advance)
        self.dialogue.say("Written. Waiting for the Pico's serial port...")
        return self._await_port(others)

    def _await_port(self, others: list[Port]) -> Port:
        deadline = time.monotonic() + PORT_LIMIT_S
        while not (port := self._new_port(others)):
            if time.monotonic() >= deadline:
                raise NoDeviceError(
                    "The image was written, but no serial port appeared. Unplug the Pico and plug it in "
                    "again, without BOOTSEL; then run `ejd doctor`."
                )
            time.sleep(0.2)
        return port

    def _new_port(self, others: list[Port]) -> Port | None:
        if not self.port:
            return next((pico for pico in attached_picos() if pico not in others), None)
        port = find_port(self.port)
        try:
            SerialLink(port).close()
        except LinkError as error:
            if isinstance(error, NoDeviceError):
                return None
        return port

    def _prove(self, port: Port, silence_s: float) -> str:
        self.dialogue.say("Waiting for the device to answer...")
        try:
            with Session(SerialConnector(port.device, locked=True), None) as session:
                status = shake_hands(session, silence_s=silence_s)
        except NotOurFirmwareError as error:
            raise EjdError(
                f"The firmware is on the Pico, but does not start. {ENTER_BOOTSEL}, and run `ejd flash` "
                "again."
            ) from error
        except LinkError as error:
            raise EjdError(f"The firmware is on the Pico, but has not answered. {error}") from error
        if status.firmware != __version__:
            raise EjdError(
                f"{describe(status, port.device)} It should be {__version__}. If another Pico is attached, "
                "unplug it; then run `ejd flash` again."
            )
        for warning in map(str, notices(status)):
            self.dialogue.say(warning)
        return describe(status, port.device)
