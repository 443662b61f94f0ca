"""Copies the firmware to a board that runs MicroPython. The journal and the settings are never touched."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ejd.errors import EjdError
from ejd.flash.board_info import BoardInfo, read_board_info
from ejd.flash.boards import (
    BYTECODE_VERSION,
    MICROPYTHON_VERSION,
    OLDEST_VERSION,
    Board,
    runs_the_firmware,
    sibling_of,
)
from ejd.flash.drive import ENTER_BOOTSEL
from ejd.flash.frontend import Frontend
from ejd.flash.remote import RemoteBoard, ScriptInterruptedError
from ejd.flash.transfer import download_files, save_program, upload_files
from ejd.steps import Ticks
from ejd.words import Words, as_typed, listed

_NEW_MICROPYTHON = f"{ENTER_BOOTSEL}, then run `ejd flash`."
_INSPECTING = Words("Looking at the Pico", "Pico を調べています")
_SAVING = Words("Saving the Pico's program", "Pico のプログラムを保存しています")
_COPYING = Words("Copying the firmware", "ファームウェアを書き込んでいます")
_RESTARTING = Words("Restarting the Pico", "Pico を再起動しています")
_UP_TO_DATE = Words(
    "The firmware is up to date: every file has the right SHA-256.",
    "ファームウェアは最新です。すべてのファイルを SHA-256 で確認しました。",
)
_INSTALLED = Words(
    "Installed {count} files, each verified by SHA-256.",
    "{count} 個のファイルを書き込み、SHA-256 で確認しました。",
)


class ReplaceMicroPythonError(EjdError):
    """MicroPython must first be replaced, from BOOTSEL mode. `board` says which image to write."""

    board: Board


class WrongMicroPythonError(ReplaceMicroPythonError):
    """MicroPython was written for the wrong board. Copying the firmware could overwrite the old files."""

    def __init__(self, running: Board, sibling: Board) -> None:
        words = Words(
            "This board has MicroPython for the {running}, but holds files from a {sibling}. The firmware "
            "was not copied, since it could overwrite them. Write MicroPython for the {sibling} to get "
            "them back.",
            "このボードの MicroPython は {running} 用ですが、{sibling} のファイルが残っています。"
            "上書きを避けるため、ファームウェアは書き込んでいません。"
            "ファイルを取り戻すには、{sibling} 用の MicroPython を書き込んでください。",
        ).fill(running=running.title, sibling=sibling.title)
        hint = (
            f"{ENTER_BOOTSEL}, then run `ejd flash --board {sibling.name}`. "
            f"To delete them instead, run `ejd flash --erase --board {running.name}`."
        )
        super().__init__(words, hint=hint)
        self.board = sibling


class OldMicroPythonError(ReplaceMicroPythonError):
    def __init__(self, board: Board, version: str) -> None:
        words = Words(
            "This board's MicroPython, {version}, cannot run the firmware, which needs {oldest} or later. "
            "Nothing was changed. Replace MicroPython first: the board's files stay.",
            "この Pico の MicroPython {version} ではファームウェアが動きません（{oldest} 以降が必要です）。"
            "何も変更していません。先に MicroPython を入れ替えてください。Pico 内のファイルは残ります。",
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
            Words(
                "This board is a {machine}, and the firmware is for a Pico, Pico W, Pico 2 or Pico 2 W. "
                "Nothing was changed. Attach one of those.",
                "このボードは {machine} です。ファームウェアは Pico、Pico W、Pico 2、Pico 2 W 用です。"
                "何も変更していません。いずれかをつないでください。",
            ).fill(machine=info.machine),
            hint="Name it with --port.",
        )
    if expected and expected != board:
        raise EjdError(
            Words(
                "This board runs MicroPython for the {found}, not the {expected}. Nothing was changed.",
                "このボードの MicroPython は {expected} 用ではなく {found} 用です。何も変更していません。",
            ).fill(found=board.title, expected=expected.title),
            hint=f"Leave out --board and --micropython. Or replace MicroPython. {_NEW_MICROPYTHON}",
        )
    sibling = sibling_of(board)
    if not info.sizes and sibling.filesystem_start in info.filesystems:
        raise WrongMicroPythonError(board, sibling)
    if info.bytecode != BYTECODE_VERSION or not runs_the_firmware(info.version):
        raise OldMicroPythonError(board, info.version)
    found = Words(
        "Found a {board} with MicroPython {version}, which is kept.",
        "MicroPython {version} の入った {board} が見つかりました。MicroPython はそのまま使います。",
    )
    frontend.say(found.fill(board=board.title, version=info.version))
    if info.version != MICROPYTHON_VERSION:
        warning = Words(
            "Warning: the firmware is made for MicroPython {version}.",
            "注意：ファームウェアは MicroPython {version} 向けに作られています。",
        )
        frontend.say(warning.fill(version=MICROPYTHON_VERSION), f"You can install it. {_NEW_MICROPYTHON}")


def _save_program(remote: RemoteBoard, info: BoardInfo, frontend: Frontend, home: Path | None) -> Ticks[None]:
    names = info.program_files()
    with frontend.progress(_SAVING, sum(info.sizes[name] for name in names)) as advance:
        program = yield from download_files(remote, names, advance)
    frontend.program_saved(save_program(program, home))


def _confirm_replace(conflicting: list[str], frontend: Frontend) -> Ticks[None]:
    question = Words(
        "Replace {names} with the ejd firmware?", "{names} を判定装置のファームウェアに置き換えますか？"
    )
    yield from frontend.confirm_replace(
        question.fill(names=listed(as_typed(name.lstrip("/")) for name in conflicting)),
        EjdError(
            Words("The Pico's program was left as it is.", "Pico のプログラムはそのままにしました。"),
            hint="To replace it, answer y, or give --yes.",
        ),
    )
