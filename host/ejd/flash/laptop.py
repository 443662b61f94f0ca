"""The workshop of `ejd play`: it downloads, compiles and writes in threads, while the page carries on."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import TypeVar

from ejd.errors import EjdError
from ejd.flash import drive as drives
from ejd.flash.boards import Board
from ejd.flash.dialogue import Dialogue
from ejd.flash.firmware import firmware_files
from ejd.flash.image import drive_image
from ejd.flash.micropython import official_micropython
from ejd.flash.workshop import Progress, Workshop
from ejd.steps import Ticks
from ejd.words import Words

__all__ = ["LaptopWorkshop"]

Result = TypeVar("Result")

_LOOK_EVERY_S = 0.3
_MOUNT_LIMIT_S = 8.0  # A desktop takes a moment to mount a new drive.
_DRIVE_LIMIT_S = 300.0  # A tap that was forgotten must not erase a Pico that is plugged in hours later.
_FETCHING = Words("Getting MicroPython", "MicroPython を取得しています")
_LOOKING = Words("Waiting for the Pico's drive", "Pico のドライブを待っています")
_WRITING = Words("Writing to the Pico's drive", "Pico のドライブに書き込んでいます")
_NO_DRIVE = Words(
    "No Pico's drive appeared. Try another cable: many carry only power.",
    "Pico のドライブが現れませんでした。充電専用のケーブルかもしれません。別のケーブルで試してください。",
)
_SEVERAL = Words(
    "Several Picos are in BOOTSEL mode. Unplug the others.",
    "BOOTSEL モードの Pico が複数あります。使わないものを外してください。",
)
_OTHER_CHIP = Words(
    "The {board} has an {wanted}, and this board has an {found}. Nothing was written. Pick another board.",
    "{board} のチップは {wanted} ですが、このボードは {found} です。何も書き込んでいません。"
    "ボードを選び直してください。",
)


class LaptopWorkshop(Workshop):
    writes_drives = True

    def firmware(self) -> Ticks[dict[str, bytes]]:
        return _in_a_thread(firmware_files)

    def write_drive(self, board: Board, keep_files: bool, progress: Progress) -> Ticks[bool]:
        fetching = _Quiet(_FETCHING, progress)
        image, has_firmware = yield from _in_a_thread(
            lambda: drive_image(official_micropython(board, fetching), keep_files)
        )
        progress(_LOOKING, 0, 0)
        drive = yield from _await_drive()
        if drive.chip != board.chip:
            raise EjdError(_OTHER_CHIP.fill(board=board.title, wanted=board.chip, found=drive.chip))

        def write() -> None:
            drives.check_room(drive, len(image))
            with writing.progress("", len(image)) as advance:
                drives.write_to_drive(drive, image, advance)

        writing = _Quiet(_WRITING, progress, len(image))
        yield from _in_a_thread(write)
        return has_firmware


def _await_drive() -> Ticks[drives.Drive]:
    began = clear_at = time.monotonic()
    while True:
        found, problem = yield from _in_a_thread(_look)
        now = time.monotonic()
        if len(found) > 1:
            raise EjdError(_SEVERAL)
        if found:
            return found[0]
        if problem is None:
            clear_at = now
        elif now - clear_at > _MOUNT_LIMIT_S:
            raise problem
        if now - began > _DRIVE_LIMIT_S:
            raise EjdError(_NO_DRIVE)


def _look() -> tuple[list[drives.Drive], EjdError | None]:
    if found := drives.find_drives():
        return found, None
    time.sleep(_LOOK_EVERY_S)
    return [], drives.unreachable_drive()


class _Quiet(Dialogue):
    """Shows progress on the page, and prints nothing."""

    def __init__(self, task: Words, progress: Progress, total: int = 0) -> None:
        super().__init__()
        self._task, self._progress = task, progress
        progress(task, 0, total)

    def say(self, text: str) -> None:
        pass

    @contextmanager
    def progress(self, label: str, total: int | None) -> Iterator[Callable[[int], None]]:
        done = 0

        def advance(amount: int) -> None:
            nonlocal done
            done += amount
            self._progress(self._task, done, total or 0)

        yield advance


def _in_a_thread(work: Callable[[], Result]) -> Ticks[Result]:
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="workshop", daemon=True).start()
    while not future.done():
        yield
    return future.result()
