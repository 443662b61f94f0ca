"""A link whose I/O is done elsewhere, such as by a browser's Web Serial. It only buffers bytes."""

import math
from collections.abc import Callable

from ejd.link import errors
from ejd.link.base import Connector, Link
from ejd.link.errors import LinkError

__all__ = ["PipeConnector"]


class PipeConnector(Connector):
    """The transport calls `opened`, `received` and `closed`, and then steps whatever uses the pipe.

    Bytes for the device go to `send` at once or, without it, wait for `take`.
    """

    def __init__(self, send: Callable[[bytes], object] | None = None) -> None:
        self._outgoing = bytearray()
        self._send = send or self._outgoing.extend
        self._link: _PipeLink | None = None
        self._problem: LinkError = errors.no_pico()

    @property
    def ready(self) -> bool:
        return self._link is not None

    def opened(self, name: str = "USB", serial_number: str | None = None) -> None:
        self.closed()
        self._link = _PipeLink(name, serial_number, self._send)

    def received(self, data: bytes) -> None:
        if self._link:
            self._link.incoming += data

    def take(self) -> bytes:
        data = bytes(self._outgoing)
        self._outgoing.clear()
        return data

    def closed(self, problem: LinkError | None = None) -> None:
        """The port has closed, or would not open. `problem` says why, such as `errors.port_busy(name)`."""
        if self._link:
            self._link.gone = True
        self._link = None
        self._outgoing.clear()
        self._problem = problem or errors.no_pico()

    def connect(self) -> Link:
        if self._link is None:
            raise self._problem.with_traceback(None)
        return self._link


class _PipeLink(Link):
    def __init__(self, name: str, serial_number: str | None, send: Callable[[bytes], object]) -> None:
        self.name = name
        self.serial_number = serial_number
        self.incoming = bytearray()
        self.gone = False
        self._send = send

    @property
    def wait_s(self) -> float:
        return 0.0 if self.incoming or self.gone else math.inf

    def read(self) -> bytes:
        if self.gone and not self.incoming:
            raise errors.link_lost(self.name)
        data = bytes(self.incoming)
        self.incoming.clear()
        return data

    def write(self, data: bytes) -> None:
        if not self.gone:  # `read` reports the loss, after returning any buffered bytes.
            self._send(data)

    def close(self) -> None:
        """The transport owns the port, and keeps it open for the next link."""
