"""Writing a file on the laptop so that it is whole, or as it was."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

__all__ = ["save_whole", "writing_whole"]


@contextmanager
def writing_whole(path: Path) -> Iterator[BinaryIO]:
    """A file to write to, which takes the place of `path` only if the block ends without an exception."""
    if path.exists() and not path.is_file():
        with path.open("wb") as file:  # A pipe or a device must not be replaced by a file.
            yield file
        return
    path = path.resolve()  # A link keeps pointing at the file.
    # Only the name's start, so that a name as long as the system allows still has room for its partial file.
    partial = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def save_whole(path: Path, data: bytes) -> None:
    with writing_whole(path) as file:
        file.write(data)
