"""Supplies the firmware and its images. The browser edition has only those that were packaged with it."""

from collections.abc import Callable
from pathlib import Path

from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.steps import Ticks
from ejd.flash.boards import Board
from ejd.flash.drive import Drive
from ejd.flash.firmware import PACKAGED, firmware_files
from ejd.flash.frontend import Reporter, Result

_NO_DRIVE_ACCESS = msg("This page cannot reach the Pico's drive. Drag the file onto it yourself.")


class FirmwareProvider:
    writes_drives = False
    has_every_micropython = True  # False if it was given one board's file, and is to download nothing

    def __init__(self, images: Path = PACKAGED / "images") -> None:
        self._images = images

    def call(self, function: Callable[[], Result]) -> Ticks[Result]:
        """Runs something slow. A subclass may run it in a thread."""
        yield  # lets the page show the task first
        return function()

    def image_file(self, board: Board) -> Path | None:
        """The packaged file to drag, if there is one for this board."""
        path = self._images / f"ejd-{board.name}.uf2"
        return path if path.is_file() else None

    def firmware(self) -> Ticks[dict[str, bytes]]:
        return self.call(firmware_files)

    def await_drive(self) -> Ticks[Drive]:
        """Waits for a Pico in BOOTSEL mode."""
        raise EjdError(_NO_DRIVE_ACCESS)

    def drive_image(self, board: Board, erase: bool, reporter: Reporter) -> Ticks[tuple[bytes, bool]]:
        """What to write to the boot drive, and whether that includes the firmware."""
        raise EjdError(_NO_DRIVE_ACCESS)
