"""JSON messages between an owner and a guest, over a Unix socket or a Windows named pipe."""

import json
import queue
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Listener, answer_challenge, deliver_challenge
from typing import Any

__all__ = ["Channel", "Message", "Server", "dial"]

Message = dict[str, Any]

_HANDSHAKE_S = 2.0
_LOOK_FOR_CLOSE_S = 0.2
_MOST_UNSENT = 10_000
_FAILURES = (OSError, EOFError, ValueError, AuthenticationError)


class Channel:
    """Its threads do all the waiting, so that a stuck program at one end never delays the other.

    `on_message` is called from one of them, and last with None when the channel has closed.
    """

    def __init__(self, connection: Any, on_message: Callable[["Channel", Message | None], object]) -> None:
        self._connection = connection
        self._on_message = on_message
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._closing = False
        self._writer = threading.Thread(target=self._write, name="sharing-writer", daemon=True)

    def start(self) -> None:
        self._writer.start()
        threading.Thread(target=self._read, name="sharing-reader", daemon=True).start()

    def send(self, message: Message) -> None:
        if self._unsent.qsize() > _MOST_UNSENT:
            self.close()  # The other end has stopped reading. It can attach again.
        elif not self._closing:
            self._unsent.put(json.dumps(message).encode())

    def close(self) -> None:
        self._closing = True
        self._unsent.put(None)

    def _write(self) -> None:
        with suppress(*_FAILURES):
            while (data := self._unsent.get()) is not None:
                self._connection.send_bytes(data)

    def _read(self) -> None:
        with suppress(*_FAILURES):
            while not self._closing:
                if self._connection.poll(_LOOK_FOR_CLOSE_S):
                    self._on_message(self, json.loads(self._connection.recv_bytes()))
        self.close()
        self._on_message(self, None)
        self._writer.join()
        self._connection.close()


class Server:
    """Accepts guests that know `secret`. A new guest's first message to `on_message` is an empty one."""

    def __init__(self, on_message: Callable[[Channel, Message | None], object]) -> None:
        self.secret = secrets.token_hex(32)
        self._on_message = on_message
        self._listener = Listener(backlog=16)
        self.address = str(self._listener.address)
        self._closing = False
        threading.Thread(target=self._accept, name="sharing-server", daemon=True).start()

    def close(self) -> None:
        self._closing = True
        with suppress(OSError):
            Client(self.address).close()  # Nothing else interrupts `accept` on every system.

    def _accept(self) -> None:
        with suppress(OSError), self._listener:
            while not self._closing:
                threading.Thread(target=self._admit, args=(self._listener.accept(),), daemon=True).start()

    def _admit(self, connection: Any) -> None:
        try:
            deliver_challenge(connection, self.secret.encode())
            answer_challenge(connection, self.secret.encode())
        except _FAILURES:
            connection.close()
            return
        if self._closing:
            connection.close()
            return
        channel = Channel(connection, self._on_message)
        self._on_message(channel, {})
        channel.start()


def dial(
    address: str, secret: str, on_message: Callable[[Channel, Message | None], object]
) -> Channel | None:
    """None if the owner does not answer. Raises FileNotFoundError or ConnectionRefusedError if it is gone."""
    connection = Client(address)
    with suppress(*_FAILURES):
        if connection.poll(_HANDSHAKE_S):
            answer_challenge(connection, secret.encode())
            deliver_challenge(connection, secret.encode())
            channel = Channel(connection, on_message)
            channel.start()
            return channel
    connection.close()
    return None
