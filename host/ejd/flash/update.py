"""Copies the firmware to a board that runs MicroPython. The journal and the settings are never touched."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ejd.core.errors import EjdError
from ejd.core.messages import as_typed, listed, msg
from ejd.core.steps import Ticks
from ejd.flash.board_info import BoardInfo, read_board_info
from ejd.flash.boards import (
    BYTECODE_VERSION,
    MICROPYTHON_VERSION,
    OLDEST_VERSION,
    Board,
    known_faults,
    runs_the_firmware,
    sibling_of,
)
from ejd.flash.drive import ENTER_BOOTSEL
from ejd.flash.frontend import Frontend
from ejd.flash.remote import RemoteBoard, ScriptInterruptedError
from ejd.flash.transfer import download_files, save_program, upload_files

_NEW_MICROPYTHON = f"{ENTER_BOOTSEL}, then run `ejd flash`."
_INSPECTING = msg("Checking the Pico")
_SAVING = msg("Saving the Pico's program")
_COPYING = msg("Copying the firmware")
_RESTARTING = msg("Restarting the Pico")
_UP_TO_DATE = msg("The firmware is up to date: every file has the right SHA-256.")
_INSTALLED = msg("Installed {count} files, each verified by SHA-256.")


class ReplaceMicroPythonError(EjdError):
    """MicroPython must first be replaced, from BOOTSEL mode. `board` says which image to write."""

    board: Board


class WrongMicroPythonError(ReplaceMicroPythonError):
    """MicroPython was written for the wrong board. Copying the firmware could overwrite the old files."""

    def __init__(self, running: Board, sibling: Board) -> None:
        words = msg(
            "This board has MicroPython for the {running}, but holds files from a {sibling}. The firmware "
            "was not copied, since it could overwrite them. Write MicroPython for the {sibling} to get "
            "them back."
        ).fill(running=running.title, sibling=sibling.title)
        hint = (
            f"{ENTER_BOOTSEL}, then run `ejd flash --board {sibling.name}`. "
            f"To delete them instead, run `ejd flash --erase --board {running.name}`."
        )
        super().__init__(words, hint=hint)
        self.board = sibling


class OldMicroPythonError(ReplaceMicroPythonError):
    def __init__(self, board: Board, version: str) -> None:
        words = msg(
            "This board's MicroPython, {version}, cannot run the firmware, which needs {oldest} or later. "
            "Nothing was changed. Replace MicroPython first: the board's files stay."
        ).fill(version=version, oldest=".".join(map(str, OLDEST_VERSION)))
        super().__init__(
            words, hint=f"{ENTER_BOOTSEL}, then run `ejd flash --keep-files --board {board.name}`."
        )
        self.board = board


def update_firmware(
    remote: RemoteBoard,
    files: Mapping[str, bytes],
    expected: Board | None,
    frontend: Frontend,
    home: Path | None,
) -> Ticks[None]:
    """Leaves the board running its program, old or new. Any other program is first saved under `home`."""
    with frontend.progress(_INSPECTING):
        info = yield from read_board_info(remote)
    try:
        _check_board(info, expected, frontend)
        conflicting = info.conflicting_files()
        if conflicting:
            yield from _save_program(remote, info, frontend, home)
            yield from _confirm_replace(conflicting, frontend)
        if info.holds_exactly(files) and not conflicting:
            frontend.say(_UP_TO_DATE)
        else:
            with frontend.progress(_COPYING, sum(map(len, files.values()))) as advance:
                yield from upload_files(remote, files, conflicting, advance)
            frontend.say(_INSTALLED.fill(count=len(files)))
    except ScriptInterruptedError:
        raise
    except EjdError:
        with suppress(EjdError):
            yield from remote.restart(await_firmware=False)
        raise
    with frontend.progress(_RESTARTING):
        yield from remote.restart(await_firmware=True)


def _check_board(info: BoardInfo, expected: Board | None, frontend: Frontend) -> None:
    board = info.board
    if board is None:
        raise EjdError(
            msg(
                "This board is a {machine}, and the firmware is for a Pico, Pico W, Pico 2 or Pico 2 W. "
                "Nothing was changed. Attach one of those."
            ).fill(machine=info.machine),
            hint="Name it with --port.",
        )
    if expected and expected != board:
        raise EjdError(
            msg("This board runs MicroPython for the {found}, not the {expected}. Nothing was changed.").fill(
                found=board.title, expected=expected.title
            ),
            hint=f"Leave out --board and --micropython. Or replace MicroPython. {_NEW_MICROPYTHON}",
        )
    sibling = sibling_of(board)
    if not info.sizes and sibling.filesystem_start in info.filesystems:
        raise WrongMicroPythonError(board, sibling)
    if info.bytecode != BYTECODE_VERSION or not runs_the_firmware(info.version):
        raise OldMicroPythonError(board, info.version)
    found = msg("Found a {board} with MicroPython {version}, which is kept.")
    frontend.say(found.fill(board=board.title, version=info.version))
    if info.version != MICROPYTHON_VERSION:
        warning = msg("Warning: the firmware is made for MicroPython {version}.")
        frontend.say(warning.fill(version=MICROPYTHON_VERSION), f"You can install it. {_NEW_MICROPYTHON}")
    for fault in known_faults(board, info.version):
        frontend.say(fault)


def _save_program(remote: RemoteBoard, info: BoardInfo, frontend: Frontend, home: Path | None) -> Ticks[None]:
    names = info.program_files()
    with frontend.progress(_SAVING, sum(info.sizes[name] for name in names)) as advance:
        program = yield from download_files(remote, names, advance)
    frontend.program_saved(save_program(program, home))


def _confirm_replace(conflicting: list[str], frontend: Frontend) -> Ticks[None]:
    question = msg("Replace {names} with the ejd firmware?")
    yield from frontend.confirm_replace(
        question.fill(names=listed(as_typed(name.lstrip("/")) for name in conflicting)),
        EjdError(
            msg("The Pico's program was left as it is."), hint="To replace it, answer y, or give --yes."
        ),
    )
