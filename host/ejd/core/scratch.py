"""Temporary files that are cleaned up even if their process is killed.

A process locks its files, and the system frees the locks however it ends. The next process removes any file
that is not locked.
"""

import atexit
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

__all__ = ["create_locked", "process_folder", "remove_abandoned", "scratch_folder"]

_PREFIX = "ejd-scratch-"
_locks: dict[Path, BinaryIO] = {}  # this process's lock file in each temporary folder


def create_locked(folder: Path, prefix: str, suffix: str) -> BinaryIO:
    """A new file, which `remove_abandoned` leaves alone for as long as it is open."""
    while True:
        path = folder / f"{prefix}{os.urandom(4).hex()}{suffix}"
        file = path.open("xb")
        with suppress(OSError):  # Where locks are unsupported, `remove_abandoned` removes nothing.
            _lock(file, wait=True)
        if path.exists():
            return file
        file.close()  # Another process removed it just before it was locked.


def remove_abandoned(folder: Path, pattern: str) -> None:
    """Remove the files of `create_locked` that match, unless a living process has them open."""
    if sys.platform == "emscripten":
        return  # A browser has no other process, and no locks.
    for path in folder.glob(pattern):
        with suppress(OSError):
            if sys.platform == "win32":
                path.unlink()  # Windows refuses while the file is open.
            elif path.is_file():
                with path.open("rb") as file:
                    _lock(file, wait=False)
                    path.unlink()


def process_folder() -> Path:
    """This process's own folder in the system's temporary folder. It is removed at exit."""
    system = Path(tempfile.gettempdir())
    if system not in _locks or not Path(_locks[system].name).exists():
        _remove_abandoned_folders(system)
        _locks[system] = create_locked(system, _PREFIX, ".lock")
        atexit.register(_release, _locks[system])
    folder = Path(_locks[system].name).with_suffix("")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=process_folder()) as folder:
        yield Path(folder)


def _remove_abandoned_folders(system: Path) -> None:
    remove_abandoned(system, f"{_PREFIX}*.lock")
    for folder in system.glob(f"{_PREFIX}*/"):
        if not folder.with_suffix(".lock").exists():
            shutil.rmtree(folder, ignore_errors=True)


def _release(lock: BinaryIO) -> None:
    lock.close()
    shutil.rmtree(Path(lock.name).with_suffix(""), ignore_errors=True)
    Path(lock.name).unlink(missing_ok=True)


def _lock(file: BinaryIO, wait: bool) -> None:
    if sys.platform != "win32" and sys.platform != "emscripten":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
