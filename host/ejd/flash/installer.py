"""The whole installation, from BOOTSEL mode or a running MicroPython to a device that answers.

`ejd flash` and the page both run `install`, each with its own Frontend.
"""

from dataclasses import dataclass
from pathlib import Path

from ejd import __version__
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.steps import Ticks
from ejd.flash.board_info import BoardInfo, read_board_info
from ejd.flash.boards import Board, sibling_of
from ejd.flash.drive import ENTER_BOOTSEL, Drive, check_room, write_to_drive
from ejd.flash.firmware import firmware_sources
from ejd.flash.frontend import PORT_TIMEOUT_S, Frontend
from ejd.flash.provider import FirmwareProvider
from ejd.flash.remote import RemoteBoard
from ejd.flash.repl import RESTART_LIMIT_S
from ejd.flash.update import update_firmware
from ejd.link.base import Link
from ejd.link.messages import Status

_FETCH_TIMEOUT_S = 60.0
_NOT_FETCHED = msg(
    "The device holds rolls only in RAM, and they could not be fetched. Nothing was changed. Try again; or, "
    "to give those rolls up, switch it off and on first."
)
_CHECKING_FIRST = msg(
    "MicroPython for the {plain} is written first, to look for files that the {named}'s would overwrite."
)
_PLAIN_IS_KEPT = msg(
    "This board holds files from a {plain}, which MicroPython for the {named} would overwrite. "
    "MicroPython for the {plain} is used instead."
)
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
        _check_chip(board, drive)
        if board.has_radio and not options.erase and provider.has_every_micropython:
            board = yield from _write_without_losing_files(frontend, provider, drive, board)
        else:
            image, has_firmware = yield from _image_for(frontend, provider, drive, board, options.erase)
            frontend.confirm_write(board, options.erase)
            yield from _write(frontend, provider, drive, image)
    elif options.erase:
        raise EjdError(_ERASE_NEEDS_BOOTSEL, hint=f"{ENTER_BOOTSEL}, then run `ejd flash --erase`.")

    has_firmware = has_firmware and not options.source  # An image holds the compiled files.
    if not has_firmware:
        files = firmware_sources() if options.source else (yield from provider.firmware())
        if not drive:
            yield from _fetch_rolls(frontend)

        def update(link: Link) -> Ticks[None]:
            return update_firmware(RemoteBoard(link, frontend.clock), files, board, frontend, options.home)

        yield from frontend.with_link(update)

    status = yield from frontend.await_status(PORT_TIMEOUT_S if has_firmware else RESTART_LIMIT_S)
    if status.firmware != __version__:
        raise EjdError(
            _OTHER_VERSION.fill(theirs=status.firmware, ours=__version__), hint="Then run `ejd flash` again."
        )
    return status


def _fetch_rolls(frontend: Frontend) -> Ticks[None]:
    """Stopping the firmware loses the rolls that it could not write to flash, so they are logged first."""
    session = yield from frontend.listen()
    has_unsaved_rolls = bool(session.status and session.status.flash_error)
    deadline = frontend.clock() + _FETCH_TIMEOUT_S
    while not session.caught_up and (session.status or has_unsaved_rolls) and frontend.clock() < deadline:
        session = yield from frontend.listen()
    if has_unsaved_rolls and not session.caught_up:
        raise EjdError(_NOT_FETCHED)


def _check_chip(board: Board, drive: Drive) -> None:
    if board.chip != drive.chip:
        raise EjdError(
            _OTHER_CHIP.fill(board=board.title, wanted=board.chip, found=drive.chip),
            hint="Correct --board or --micropython.",
        )


def _write_without_losing_files(
    frontend: Frontend, provider: FirmwareProvider, drive: Drive, named: Board
) -> Ticks[Board]:
    """Writes MicroPython for a board that was named as a W. Returns the board whose MicroPython it has now.

    A W's MicroPython would damage a plain board's files, and the drive cannot tell the two apart. The plain
    board's harms neither's files, so it goes first, and is replaced only if it finds none of its own.
    """
    plain = sibling_of(named)
    plain_image, _ = yield from _image_for(frontend, provider, drive, plain, erase=False)
    named_image, _ = yield from _image_for(frontend, provider, drive, named, erase=False)
    frontend.confirm_write(named, erase=False)
    frontend.say(_CHECKING_FIRST.fill(plain=plain.title, named=named.title))
    yield from _write(frontend, provider, drive, plain_image)

    def return_to_bootsel_unless_plain(link: Link) -> Ticks[bool]:
        remote = RemoteBoard(link, frontend.clock)
        if _was_used_as_plain((yield from read_board_info(remote)), named):
            return False
        yield from remote.enter_bootsel()
        return True

    if not (yield from frontend.with_link(return_to_bootsel_unless_plain)):
        frontend.say(_PLAIN_IS_KEPT.fill(plain=plain.title, named=named.title))
        return plain
    drive = yield from frontend.await_drive_again()
    _check_chip(named, drive)
    yield from _write(frontend, provider, drive, named_image)
    return named


def _was_used_as_plain(info: BoardInfo, named: Board) -> bool:
    # A Pico 2 W's MicroPython ends below a Pico 2's filesystem, so files there may be left from before it.
    may_be_stale = named.chip == "RP2350" and named.filesystem_start in info.filesystems
    return bool(info.sizes) and not may_be_stale


def _image_for(
    frontend: Frontend, provider: FirmwareProvider, drive: Drive, board: Board, erase: bool
) -> Ticks[tuple[bytes, bool]]:
    """An image that fits on the drive, and whether it holds the firmware as well as MicroPython."""
    image, has_firmware = yield from provider.drive_image(board, erase, frontend)
    yield from provider.call(lambda: check_room(drive, len(image)))
    return image, has_firmware


def _write(frontend: Frontend, provider: FirmwareProvider, drive: Drive, image: bytes) -> Ticks[None]:
    with frontend.progress(_WRITING.fill(drive=drive.path), len(image)) as advance:
        yield from provider.call(lambda: write_to_drive(drive, image, advance))
