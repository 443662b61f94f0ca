"""Installing on a board that runs MicroPython, as steps. The journal and the settings are never touched."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ejd.errors import EjdError
from ejd.flash.boards import BYTECODE_VERSION, MICROPYTHON_VERSION, OLDEST_VERSION, Board, runs_the_firmware
from ejd.flash.drive import ENTER_BOOTSEL
from ejd.flash.remote import InterruptedWorkError
from ejd.flash.survey import Survey, surveying
from ejd.flash.transfer import copying, fetching, save_program
from ejd.flash.work import Confirm, Keep, Restart, Say, Work
from ejd.words import Words, as_typed, listed

__all__ = ["OldMicroPythonError", "installing"]

_NEW_MICROPYTHON = f"{ENTER_BOOTSEL}, then run `ejd flash --keep-files`."
_UP_TO_DATE = Words(
    "The firmware is up to date: every file has the right SHA-256.",
    "ファームウェアは最新です。すべてのファイルを SHA-256 で確認しました。",
)
_INSTALLED = Words(
    "Installed {count} files, each verified by SHA-256.",
    "{count} 個のファイルを書き込み、SHA-256 で確認しました。",
)


class OldMicroPythonError(EjdError):
    """The way forward is a new MicroPython for `board`, written so that the files stay."""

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


def installing(files: Mapping[str, bytes], expected: Board | None, home: Path | None = None) -> Work[None]:
    """Leaves the board running its program, old or new. Another's program is first saved under `home`."""
    survey = yield from surveying()
    try:
        yield from _check_board(survey, expected)
        in_the_way = survey.in_the_way()
        if in_the_way:
            yield from _save_and_ask(survey, in_the_way, home)
        if survey.holds_exactly(files) and not in_the_way:
            yield Say(_UP_TO_DATE)
        else:
            yield from copying(files, in_the_way)
            yield Say(_INSTALLED.fill(count=len(files)))
    except InterruptedWorkError:
        raise
    except EjdError:
        with suppress(EjdError):
            yield Restart(await_firmware=False)
        raise
    yield Restart(await_firmware=True)


def _check_board(survey: Survey, expected: Board | None) -> Work[None]:
    board = survey.board
    if board is None:
        raise EjdError(
            Words(
                "This board is a {machine}, and the firmware is for a Pico, Pico W, Pico 2 or Pico 2 W. "
                "Nothing was changed. Attach one of those.",
                "このボードは {machine} です。ファームウェアは Pico、Pico W、Pico 2、Pico 2 W 用です。"
                "何も変更していません。いずれかをつないでください。",
            ).fill(machine=survey.machine),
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
    if survey.bytecode != BYTECODE_VERSION or not runs_the_firmware(survey.version):
        raise OldMicroPythonError(board, survey.version)
    found = Words(
        "Found a {board} with MicroPython {version}, which is kept.",
        "MicroPython {version} の入った {board} が見つかりました。MicroPython はそのまま使います。",
    )
    yield Say(found.fill(board=board.title, version=survey.version))
    if survey.version != MICROPYTHON_VERSION:
        warning = Words(
            "Warning: the firmware is made for MicroPython {version}.",
            "注意：ファームウェアは MicroPython {version} 向けに作られています。",
        )
        yield Say(warning.fill(version=MICROPYTHON_VERSION), f"You can install it. {_NEW_MICROPYTHON}")


def _save_and_ask(survey: Survey, in_the_way: list[str], home: Path | None) -> Work[None]:
    names = survey.other_files()
    program = yield from fetching(names, sum(survey.sizes[name] for name in names))
    yield Keep(save_program(program, home))
    question = Words(
        "Replace {names} with the ejd firmware?", "{names} を判定装置のファームウェアに置き換えますか？"
    )
    yield Confirm(
        question.fill(names=listed(as_typed(name.lstrip("/")) for name in in_the_way)),
        EjdError(
            Words("The Pico's program was left as it is.", "Pico のプログラムはそのままにしました。"),
            hint="To replace it, answer y, or give --yes.",
        ),
    )
