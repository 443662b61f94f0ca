"""The device's own code, run inside this process: for the virtual device and for a Raspberry Pi's pins."""

import errno
import os
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

from ejd.core.messages import msg
from ejd.link.base import READ_WAIT_S, Connector, Link
from ejd.link.errors import LinkLostError
from ejd_device.device import Device
from ejd_device.storage import FileStorage
from ejd_device.ticks import TICKS_MASK

if TYPE_CHECKING:
    from ejd_device.board import Storage
    from ejd_device.settings import Settings

_MAX_UNREAD = 65_536
_BUTTON_POLL_MS = 4
_STOPPED = msg("The device's code has stopped, and is being started again.")


class MemoryStorage:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def names(self, folder: str) -> list[str]:
        return [path.removeprefix(folder + "/") for path in self.files if path.startswith(folder + "/")]

    def size(self, path: str) -> int:
        return len(self._content(path))

    def read(self, path: str, offset: int, length: int) -> bytes:
        return self._content(path)[offset : offset + length]

    def write(self, path: str, offset: int, data: bytes) -> None:
        old = self._content(path) if offset else b""
        self.files[path] = old[:offset].ljust(offset, b"\0") + data + old[offset + len(data) :]

    def replace(self, source: str, target: str) -> None:
        self.files[target] = self._content(source)
        del self.files[source]

    def remove(self, path: str) -> None:
        self._content(path)
        del self.files[path]

    def _content(self, path: str) -> bytes:
        if path not in self.files:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        return self.files[path]


class DiskStorage(FileStorage):
    """A folder on this computer, where closing a file is not yet enough to survive a power cut."""

    def __init__(self, folder: Path) -> None:
        super().__init__(str(folder))
        self._folder = folder

    def write(self, path: str, offset: int, data: bytes) -> None:
        file = self._folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("r+b" if offset else "wb") as stream:
            stream.seek(offset)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if not offset and os.name == "posix":
            folder = os.open(file.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def replace(self, source: str, target: str) -> None:
        (self._folder / source).replace(self._folder / target)


class LocalBoard:
    """A board that is always on USB and has no oscillator. A subclass adds lamps, piezo and buttons."""

    def __init__(self, kind: str, device_id: str, storage: "Storage") -> None:
        self.kind = kind
        self.device_id = device_id
        self.storage = storage
        self.to_device = bytearray()
        self.to_host = bytearray()
        self.traffic = threading.Condition()

    def wire(self, settings: "Settings") -> None:
        pass

    def show(self, lamps: int) -> None:
        pass

    def tone(self, hz: int) -> None:
        pass

    def buttons(self) -> int:
        return 0

    def arm(self, buttons: int, lamps: int, hz: int) -> None:
        pass

    def run_oscillator(self, enabled: bool) -> None:
        pass

    def oscillator_level(self) -> int:
        return 1

    def oscillator_edges(self) -> int:
        return 0

    def on_usb(self) -> bool:
        return True

    def battery_raw(self) -> int:
        return 0

    def readable(self) -> bool:
        return bool(self.to_device)

    def read_byte(self) -> int:
        return self.to_device.pop(0) if self.to_device else -1

    def writable(self) -> bool:
        return len(self.to_host) < _MAX_UNREAD

    def write(self, data: bytes, start: int, end: int) -> int:
        if not self.writable():
            return start
        with self.traffic:
            self.to_host += data[start:end]
            self.traffic.notify()
        return end

    def micros(self) -> int:
        return time.monotonic_ns() // 1000 & TICKS_MASK

    def entropy(self) -> bytes:
        return os.urandom(16)

    def collect(self) -> None:
        pass

    def stop_at_repl(self) -> None:
        pass


class LocalLink(Link):
    """Steps the device in a thread of its own, so that no tap is missed during a slow commit."""

    def __init__(self, board: LocalBoard, name: str) -> None:
        self.name = name
        self._board = board
        self._device = Device(board, _milliseconds())
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="device", daemon=True)
        self._thread.start()

    def read(self) -> bytes:
        board = self._board
        with board.traffic:
            board.traffic.wait_for(lambda: board.to_host, READ_WAIT_S)
            data = bytes(board.to_host)
            board.to_host.clear()
        if not data and not self._thread.is_alive():
            raise LinkLostError(_STOPPED)
        return data

    def write(self, data: bytes) -> None:
        self._board.to_device += data

    def close(self) -> None:
        self._stop.set()
        self._thread.join()
        self._board.show(0)
        self._board.tone(0)

    def _run(self) -> None:
        while not self._stop.is_set():
            if wait_ms := self._device.step(_milliseconds()):
                self._stop.wait(min(wait_ms, _BUTTON_POLL_MS) / 1000)


class LocalConnector(Connector):
    def __init__(self, board: LocalBoard, name: str) -> None:
        self._board = board
        self._name = name

    def connect(self) -> Link:
        return LocalLink(self._board, self._name)


def _milliseconds() -> int:
    return time.monotonic_ns() // 1_000_000 & TICKS_MASK
