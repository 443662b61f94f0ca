"""The application's events as server-sent events: published from any thread, streamed to every open page."""

import asyncio
import threading
from collections.abc import AsyncGenerator
from contextlib import suppress

from ejd.app.events import EventBus, Listener

_MOST_QUEUED = 1000
_KEEP_ALIVE_S = 15


class Events(EventBus):
    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.RLock()
        self._pages: dict[Listener, tuple[asyncio.Queue[str | None], asyncio.AbstractEventLoop]] = {}
        self._closed = False

    def publish(self, topic: str, data: object, *, keep: bool = False, seat: str | None = None) -> None:
        with self._lock:
            super().publish(topic, data, keep=keep, seat=seat)

    def close(self) -> None:
        """End every stream, so that the server need not wait for the pages to leave."""
        with self._lock:
            self._closed = True
            self.cut_off()

    def cut_off(self) -> None:
        """End the streams that are open now. A page that may come back gets the whole state."""
        with self._lock:
            for page in list(self._pages):
                self._end(page)

    async def stream(self, seat: str | None = None) -> AsyncGenerator[bytes, None]:
        queue: asyncio.Queue[str | None] = asyncio.Queue()
        loop = asyncio.get_running_loop()
        state: list[str] = []

        def page(message: str) -> None:
            if page not in self._pages:
                state.append(message)
            elif queue.qsize() > _MOST_QUEUED:  # It has stopped reading.
                self._end(page)
            else:
                _hand_over(queue, loop, message)

        with self._lock:
            if self._closed:
                return
            self.listen(page, seat)
            self._pages[page] = (queue, loop)
        try:
            yield b"retry: 500\n\n" + b"".join(map(_event, state))
            while True:
                try:
                    async with asyncio.timeout(_KEEP_ALIVE_S):
                        message = await queue.get()
                except TimeoutError:
                    yield b":\n\n"
                    continue
                if message is None:
                    return
                yield _event(message)
        finally:
            with self._lock:
                self._end(page)

    def _end(self, page: Listener) -> None:
        self.forget(page)
        if page in self._pages:
            _hand_over(*self._pages.pop(page), None)


def _hand_over(
    queue: asyncio.Queue[str | None], loop: asyncio.AbstractEventLoop, message: str | None
) -> None:
    with suppress(RuntimeError):  # the server has already stopped
        loop.call_soon_threadsafe(queue.put_nowait, message)


def _event(message: str) -> bytes:
    return f"data: {message}\n\n".encode()
