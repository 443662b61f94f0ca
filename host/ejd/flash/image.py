"""One drag-and-drop file: MicroPython, and a filesystem that holds the firmware."""

from importlib.util import find_spec
from pathlib import Path

from ejd.core.errors import EjdError
from ejd.core.safe_write import save_whole
from ejd.flash.boards import SECTOR, sibling_of
from ejd.flash.drive import drive_at
from ejd.flash.firmware import DATA, firmware_files
from ejd.flash.micropython import MicroPython
from ejd.flash.uf2 import ERASED, PAGE
from ejd_device import settings

REPLACES_EVERYTHING = "Warning: an image replaces every file on the Pico, its journal and settings too."


def can_build_images() -> bool:
    """littlefs-python is left out where it has no wheel."""
    return find_spec("littlefs") is not None


def build_image(micropython: MicroPython, baked: settings.Settings | None = None) -> bytes:
    if not can_build_images():
        raise EjdError(
            "An image needs littlefs-python, which has no wheel for this Python. `ejd flash` works without "
            "it. For an image, run `pip install littlefs-python` with a C compiler, or use Python 3.14."
        )
    from ejd.flash.filesystem import build_filesystem

    files = firmware_files()
    if baked and baked.values != settings.DEFAULTS:
        files[f"{DATA}/{settings.FILE}"] = baked.to_bytes()
    return micropython.uf2.overlaid(build_filesystem(micropython.board, files)).to_bytes()


def drive_image(micropython: MicroPython, erase: bool) -> tuple[bytes, bool]:
    """What to write to a boot drive, and whether it has the firmware. If not, that follows over USB."""
    start = micropython.board.filesystem_start
    if not erase:
        # On a Pico 2 the preamble would erase the filesystem's last sector, so it is moved below it.
        return micropython.uf2.with_preamble_at(start - PAGE).to_bytes(), False
    if can_build_images():
        return build_image(micropython), True
    # MicroPython formats the filesystem when it finds both superblocks blank. Those of the sibling board are
    # blanked too, or the update that follows would stop to protect its files.
    starts = (start, sibling_of(micropython.board).filesystem_start)
    blanks = {address: ERASED * 2 * SECTOR for address in starts if address > max(micropython.uf2.pages)}
    return micropython.uf2.overlaid(blanks).to_bytes(), False


def check_target(target: Path, source: Path | None) -> None:
    if drive_at(target.parent):
        raise EjdError(
            f"{target.parent} is a Pico's boot drive. Use `ejd flash`, which checks the chip first."
        )
    if target.exists() and not target.is_file():
        raise EjdError(f"{target} is not an ordinary file. Name a file after -o, such as ejd-pico.uf2.")
    if source and source.exists() and target.exists() and target.samefile(source):
        raise EjdError(f"{target} is the file given with --micropython. Name another file after -o.")


def save_image(target: Path, image: bytes) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        save_whole(target, image)
    except OSError as error:
        raise EjdError(
            f"{target} cannot be written ({error.strerror}). Name a place with room that you may write to."
        ) from error
