"""Where the page gets the firmware and its images. This one has only what was packaged with it."""

from collections.abc import Callable
from pathlib import Path

from ejd.errors import EjdError
from ejd.flash.boards import Board
from ejd.flash.firmware import PACKAGED, firmware_files
from ejd.steps import Ticks
from ejd.words import Words

__all__ = ["Progress", "Workshop"]

Progress = Callable[[Words, int, int], None]  # the task, how much is done, and the total or 0


class Workshop:
    writes_drives = False

    def __init__(self, images: Path = PACKAGED / "images") -> None:
        self._images = images

    def image_file(self, board: Board) -> Path | None:
        path = self._images / f"ejd-{board.name}.uf2"
        return path if path.is_file() else None

    def firmware(self) -> Ticks[dict[str, bytes]]:
        yield  # so that the page first hears that work has begun
        return firmware_files()

    def write_drive(self, board: Board, keep_files: bool, progress: Progress) -> Ticks[bool]:
        """Waits for a Pico in BOOTSEL mode, and writes to it. False if the firmware has yet to follow."""
        raise EjdError(
            Words(
                "This page cannot reach the Pico's drive. Drag the file onto it yourself.",
                "このページからは Pico のドライブに書き込めません。ファイルをドラッグしてください。",
            )
        )
