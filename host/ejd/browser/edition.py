"""The application as the browser edition's worker calls it: plain values in, plain values out."""

import itertools
import logging
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from ejd.app.app import App
from ejd.app.events import EventBus
from ejd.app.requests import File, Reply, error_reply
from ejd.app.router import answer, find_route
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.link import errors
from ejd.link.pipe import PipeConnector
from ejd.logbook import Logbook, LogbookError

__all__ = ["LOGBOOK", "Edition", "last_failure", "set_logbook_aside"]

LOGBOOK = "logbook.sqlite"
_PORT = "USB"


class Edition:
    """`tell` gets each event as JSON, and `send` the bytes for the device."""

    def __init__(self, home: str, tell: Callable[[str], object], send: Callable[[bytes], object]) -> None:
        self._pipe = PipeConnector(send)
        events = EventBus()
        logbook = Logbook(Path(home, LOGBOOK))
        try:
            self.app = App(logbook, events, real=self._pipe, home=Path(home))
        except BaseException:
            logbook.close()
            raise
        events.listen(lambda message: tell(message))

    def step(self) -> float:
        """Returns the seconds until the next step is due."""
        return self.app.step(time.time())

    def must_wait(self, method: str, url: str) -> bool:
        """There is one thread, so slow work waits for the running light to stop."""
        found = find_route(method, url) if self.app.devices.light_runs else None
        return found is not None and found[0].slow

    def request(self, method: str, url: str, body: bytes) -> tuple[int, dict[str, str], bytes]:
        """The status, headers and body that `ejd play` would answer with."""
        try:
            reply = self._answer(method, url, bytes(body))
        except Exception as error:
            reply = error_reply(EjdError(_explain(error)), 500)
        if not isinstance(reply.body, File):
            return reply.status, {"Content-Type": "application/json"}, reply.body.encode()
        file, content = reply.body, reply.body.content
        if isinstance(scratch := content, Path):
            content = scratch.read_bytes()
            scratch.unlink()
        assert isinstance(content, bytes)
        return (
            reply.status,
            {"Content-Type": file.media_type, "Content-Disposition": file.disposition},
            content,
        )

    def port_opened(self) -> None:
        self._pipe.opened(_PORT)

    def port_received(self, data: bytes) -> None:
        self._pipe.received(bytes(data))

    def port_closed(self, refused: bool, is_linux: bool) -> None:
        """`refused`: it would not open. Web Serial never says why."""
        problem = errors.no_permission_or_busy() if is_linux else errors.port_busy(_PORT)
        self._pipe.closed(problem if refused else None)

    def _answer(self, method: str, url: str, body: bytes) -> Reply:
        found = find_route(method, url)
        if found is None or not found[0].spooled:
            return answer(self.app, method, url, body)
        with tempfile.TemporaryDirectory() as folder:
            spooled = Path(folder, "upload")
            spooled.write_bytes(body)
            return answer(self.app, method, url, spooled)


def last_failure(home: str) -> tuple[list[str], bytes | None]:
    """Why the last call raised; and the logbook's file, if the fault is there."""
    error, logbook = sys.last_value, Path(home, LOGBOOK)
    at_fault = isinstance(error, LogbookError) and logbook.exists()
    return list(_explain(error)), logbook.read_bytes() if at_fault else None


def _explain(error: BaseException | None) -> Words:
    if isinstance(error, EjdError):
        return error.words
    logging.getLogger(__name__).error("An unexpected fault", exc_info=error)
    return msg("ejd met a fault of its own ({fault}). What was stored is safe. Reload the page.").fill(
        fault=f"{type(error).__name__}: {error}"
    )


def set_logbook_aside(home: str) -> None:
    """Keeps a logbook that will not open under another name, so that a new one can begin."""
    names = (Path(home, f"set-aside-{number}.sqlite") for number in itertools.count(1))
    Path(home, LOGBOOK).rename(next(name for name in names if not name.exists()))
