"""The whole installation, from BOOTSEL mode or a running MicroPython to a device that answers.

`ejd flash` and the page both run `install`, each with its own Frontend.
"""

from dataclasses import dataclass
from pathlib import Path

from ejd import __version__
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.steps import Ticks
from ejd.flash.boards import Board
from ejd.flash.drive import ENTER_BOOTSEL, Drive, check_room, write_to_drive
from ejd.flash.firmware import firmware_sources
from ejd.flash.frontend import PORT_TIMEOUT_S, Frontend
from ejd.flash.provider import FirmwareProvider
from ejd.flash.remote import RemoteBoard
from ejd.flash.repl import RESTART_LIMIT_S
from ejd.flash.update import update_firmware
from ejd.link.base import Link
from ejd.link.messages import Status

_WRITING = msg("Writing to {drive}")
_OTHER_CHIP = msg(
    "The {board} has an {wanted}, and this board has an {found}. Nothing was written. Pick another board."
)
_ERASE_NEEDS_BOOTSEL = msg("A Pico can be erased only in BOOTSEL mode. Nothing was changed.")
_OTHER_VERSION = msg(
    "The device that answered runs firmware {theirs}, not {ours}. If another Pico is attached, unplug it."
)


@dataclass(frozen=True)
class InstallOptions:
    board: Board | None = None  # None if the user has not named one
    erase: bool = False  # in BOOTSEL mode, delete the journal, the settings and every other file
    home: Path | None = None  # the data folder, where another program found on the Pico is saved
    source: bool = False  # install .py files, which can be edited on the board, instead of compiled ones


def install(frontend: Frontend, provider: FirmwareProvider, options: InstallOptions) -> Ticks[Status]:
    """Returns the status that the installed firmware reports."""
    board, has_firmware = options.board, False
    if drive := (yield from frontend.find_drive()):
        board = board or frontend.choose_board(drive)
        has_firmware = yield from _write_image(frontend, provider, drive, board, options.erase)
    elif options.erase:
        raise EjdError(_ERASE_NEEDS_BOOTSEL, hint=f"{ENTER_BOOTSEL}, then run `ejd flash --erase`.")

    has_firmware = has_firmware and not options.source  # An image holds the compiled files.
    if not has_firmware:
        files = firmware_sources() if options.source else (yield from provider.firmware())

        def update(link: Link) -> Ticks[None]:
            return update_firmware(RemoteBoard(link, frontend.clock), files, board, frontend, options.home)

        yield from frontend.with_link(update)

    status = yield from frontend.await_status(PORT_TIMEOUT_S if has_firmware else RESTART_LIMIT_S)
    if status.firmware != __version__:
        raise EjdError(
            _OTHER_VERSION.fill(theirs=status.firmware, ours=__version__), hint="Then run `ejd flash` again."
        )
    return status


def _write_image(
    frontend: Frontend, provider: FirmwareProvider, drive: Drive, board: Board, erase: bool
) -> Ticks[bool]:
    """Returns whether the image held the firmware as well as MicroPython."""
    if board.chip != drive.chip:
        raise EjdError(
            _OTHER_CHIP.fill(board=board.title, wanted=board.chip, found=drive.chip),
            hint="Correct --board or --micropython.",
        )
    image, has_firmware = yield from provider.drive_image(board, erase, frontend)
    yield from provider.call(lambda: check_room(drive, len(image)))
    frontend.confirm_write(board, erase)
    with frontend.progress(_WRITING.fill(drive=drive.path), len(image)) as advance:
        yield from provider.call(lambda: write_to_drive(drive, image, advance))
    return has_firmware
