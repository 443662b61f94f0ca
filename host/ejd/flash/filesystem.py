"""The Pico's littlefs filesystem, built on the laptop."""

import posixpath
from collections.abc import Mapping
from typing import Any

from littlefs import LittleFS, UserContext

from ejd.flash.boards import SECTOR, Board

# Every MicroPython mounts disk version 2.0, and 1.28 raises it to 2.1 at its first write.
_DISK_2_0 = 0x00020000


class _Flash(UserContext):
    """Records the blocks that littlefs uses. Blocks that it only reads count too, as they must be blank."""

    def __init__(self, content: bytes) -> None:
        super().__init__(buffer=bytearray(content))
        self.used: set[int] = set()

    def read(self, cfg: Any, block: int, off: int, size: int) -> bytearray:
        self.used.add(block)
        return super().read(cfg, block, off, size)

    def erase(self, cfg: Any, block: int) -> int:
        self.used.add(block)
        return super().erase(cfg, block)


def _littlefs(flash: _Flash, board: Board) -> LittleFS:
    # MicroPython's own geometry. With any other it fails to mount, and silently reformats.
    return LittleFS(
        flash, mount=False, block_size=SECTOR, block_count=board.filesystem_blocks, read_size=32,
        prog_size=256, cache_size=1024, lookahead_size=32, disk_version=_DISK_2_0,
    )  # fmt: skip


def build_filesystem(board: Board, files: Mapping[str, bytes]) -> dict[int, bytes]:
    """The sectors to write, by flash address. What the other sectors hold does not matter."""
    flash = _Flash(b"\xff" * board.filesystem_size)
    filesystem = _littlefs(flash, board)
    filesystem.format()
    filesystem.mount()
    for name, content in sorted(files.items()):
        path = posixpath.join("/", name)
        if (folder := posixpath.dirname(path)) != "/":
            filesystem.makedirs(folder, exist_ok=True)
        with filesystem.open(path, "wb") as file:
            file.write(content)
    filesystem.unmount()
    return {
        board.filesystem_start + block * SECTOR: bytes(flash.buffer[block * SECTOR : (block + 1) * SECTOR])
        for block in sorted(flash.used)
    }
