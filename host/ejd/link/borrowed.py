"""Lets a session use a link that someone else keeps open."""

from ejd.link.base import Connector, Link

__all__ = ["BorrowedConnector"]


class BorrowedConnector(Connector):
    def __init__(self, link: Link) -> None:
        self._link = link

    def connect(self) -> Link:
        return _BorrowedLink(self._link)


class _BorrowedLink(Link):
    def __init__(self, link: Link) -> None:
        self._link = link
        self.name, self.serial_number = link.name, link.serial_number

    def read(self) -> bytes:
        return self._link.read()

    def write(self, data: bytes) -> None:
        self._link.write(data)

    def close(self) -> None:
        """Its owner closes it."""
