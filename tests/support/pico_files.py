"""What is in a Pico's flash, for the rigs that run the firmware."""

import functools
import posixpath

from littlefs import LittleFS, UserContext

from ejd.flash.boards import BOARDS, SECTOR
from ejd.flash.filesystem import build_filesystem
from ejd.flash.firmware import firmware_files, firmware_sources
from ejd_device import record

PICO = BOARDS["pico"]

_compiled = functools.cache(firmware_files)


def firmware(compiled=True):
    """The firmware as {path: bytes}: as the tools install it, or as if firmware/ had been copied."""
    return dict(_compiled()) if compiled else firmware_sources()


def filesystem_with(files):
    """The bytes of a whole littlefs that holds {path: bytes}."""
    image = bytearray(b"\xff" * PICO.filesystem_size)
    for address, sector in build_filesystem(PICO, files).items():
        offset = address - PICO.filesystem_start
        image[offset : offset + len(sector)] = sector
    return bytes(image)


def records_in(files):
    """The journal's records among {path: bytes}, oldest first, read without the device's help."""
    segments = [path for path in files if path.endswith(".v1")]
    segments.sort(key=lambda path: int(path.removesuffix(".v1").rpartition("-")[2]))
    data = b"".join(files[path] for path in segments)
    return [record.unpack(data[offset : offset + 8]) for offset in range(0, len(data), 8)]


def read_filesystem(board, content):
    """Every file in the bytes of a board's filesystem, by absolute path."""
    filesystem = LittleFS(
        UserContext(buffer=bytearray(content)),
        mount=False,
        block_size=SECTOR,
        block_count=board.filesystem_blocks,
        read_size=32,
        prog_size=256,
        cache_size=1024,
        lookahead_size=32,
    )
    filesystem.mount()
    files = {}
    for folder, _, names in filesystem.walk("/"):
        for name in names:
            path = posixpath.join(folder, name)
            with filesystem.open(path, "rb") as file:
                files[path] = file.read()
    return files
