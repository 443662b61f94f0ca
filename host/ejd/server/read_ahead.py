"""Reads a blocking link in a thread of its own, so that the application never blocks."""

import math
import threading
from collections import deque
from collections.abc import Callable

from ejd.link.base import Connector, Link

__all__ = ["ReadAhead"]


class ReadAhead(Connector):
    """`wake` is called, from the reading thread, whenever a link has something new."""

    def __init__(self, inner: Connector, wake: Callable[[], object]) -> None:
        self.inner, self._wake = inner, wake

    def connect(self) -> Link:
        return _Reader(self.inner.connect(), self._wake)

    def remember_device(self) -> None:
        self.inner.remember_device()

    def forget(self) -> None:
        self.inner.forget()

    def close(self) -> None:
        self.inner.close()


class _Reader(Link):
    def __init__(self, link: Link, wake: Callable[[], object]) -> None:
        self.name, self.serial_number = link.name, link.serial_number
        self._link, self._wake = link, wake
        self._arrived: deque[bytes] = deque()
        self._failure: Exception | None = None
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="reader", daemon=True)
        self._thread.start()

    @property
    def wait_s(self) -> float:
        return 0.0 if self._arrived or self._failure else math.inf

    def read(self) -> bytes:
        failure = self._failure
        data = b"".join(self._arrived.popleft() for _ in range(len(self._arrived)))
        if failure and not data:
            raise failure
        return data

    def write(self, data: bytes) -> None:
        self._link.write(data)

    def close(self) -> None:
        self._closing = True
        self._thread.join()
        self._link.close()

    def _run(self) -> None:
        while not self._closing and not self._failure:
            try:
                if not (data := self._link.read()):
                    continue
                self._arrived.append(data)
            except Exception as error:
                self._failure = error
            self._wake()
