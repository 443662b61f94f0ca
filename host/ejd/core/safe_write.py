"""Atomic file writes: the file is either replaced completely, or left unchanged."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ejd.core.scratch import create_locked, remove_abandoned

__all__ = ["save_whole", "writing_whole"]

_PARTIAL = ".ejd-partial"


@contextmanager
def writing_whole(path: Path) -> Iterator[BinaryIO]:
    """A file to write to, which takes the place of `path` only if the block ends without an exception."""
    if path.exists() and not path.is_file():
        with path.open("wb") as stream:  # A pipe or a device must not be replaced by a file.
            yield stream
        return
    path = path.resolve()  # A link keeps pointing at the file.
    remove_abandoned(path.parent, f".*{_PARTIAL}")
    # The name is shortened, so that the temporary name stays within the length limit.
    file = create_locked(path.parent, f".{path.name[:50]}.", _PARTIAL)
    partial = Path(file.name)
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, partial)
            if sys.platform == "win32":
                file.close()  # Windows cannot move an open file. Elsewhere it stays locked until it is moved.
            partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def save_whole(path: Path, data: bytes) -> None:
    with writing_whole(path) as file:
        file.write(data)
