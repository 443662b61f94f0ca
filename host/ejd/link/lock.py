"""One command owns a device at a time. The system frees the lock when its process ends, however it ends."""

import getpass
import hashlib
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Self

import filelock

from ejd.core.messages import msg
from ejd.core.safe_write import save_whole
from ejd.link.errors import DeviceOwnedError, LinkError


class DeviceLock:
    """`key` identifies the device. `name` is what messages call it."""

    def __init__(self, key: str, name: str) -> None:
        self.key = key
        self._name = name
        user = os.getuid() if sys.platform != "win32" else getpass.getuser()
        stem = Path(tempfile.gettempdir(), f"ejd-{user}", hashlib.sha256(key.encode()).hexdigest()[:16])
        self._lock = filelock.FileLock(stem.with_suffix(".lock"), thread_local=False)
        self._owner = stem.with_suffix(".owner")  # a separate file: Windows cannot read a locked one

    def __enter__(self) -> Self:
        self.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def acquire(self) -> None:
        try:
            self._owner.parent.mkdir(mode=0o700, exist_ok=True)
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise self._in_use() from None
        except OSError as error:
            raise LinkError(
                msg(
                    "The device's lock file cannot be made in {folder} ({cause}). Free some space there."
                ).fill(folder=self._owner.parent, cause=error.strerror),
                hint="Or set TMPDIR to a folder of your own.",
            ) from error
        with suppress(OSError):
            command = " ".join(["ejd", *sys.argv[1:2]])
            save_whole(self._owner, f"`{command}` (process {os.getpid()})".encode())

    def release(self) -> None:
        self._lock.release()

    def _in_use(self) -> DeviceOwnedError:
        owner = ""
        with suppress(OSError):
            owner = self._owner.read_text(encoding="utf-8")
        words = msg("{name} is in use by {owner}. Stop that first.")
        return DeviceOwnedError(words.fill(name=self._name, owner=owner or msg("another ejd command")))
