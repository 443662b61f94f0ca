"""The application as the browser edition's worker calls it: plain values in, plain values out."""

import importlib
import itertools
import logging
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from ejd.app.app import App
from ejd.app.events import EventBus
from ejd.app.requests import File, Reply, error_reply
from ejd.app.router import answer, find_route
from ejd.browser.deferred import DeferredParts, NotLoaded
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.link import errors
from ejd.link.base import Connector
from ejd.link.pipe import PipeConnector
from ejd.link.virtual import NAME
from ejd.logbook import Logbook, LogbookError

__all__ = [
    "LOGBOOK",
    "Edition",
    "after_snapshot",
    "last_failure",
    "part_loaded",
    "part_unavailable",
    "set_logbook_aside",
]

LOGBOOK = "logbook.sqlite"
_PORT = "USB"
_IMAGES = "/api/device/images/"
_NOT_DOWNLOADED = msg("This needs a part of ejd that is not downloaded yet. Go online, and try again.")

_Response = tuple[int, dict[str, str], bytes]

_parts = DeferredParts()


class _DeviceWorker:
    """The virtual device, which the page runs in a worker of its own."""

    def __init__(self, send: Callable[[str], object], push: Callable[[str, bool], object]) -> None:
        self.pipe = PipeConnector(lambda data: send(data.decode()))
        self._push = push

    def stepped_connector(self) -> Connector:
        self.pipe.opened(NAME)
        return self.pipe

    def press(self, side: str) -> None:
        self._push(side, True)

    def release(self, side: str) -> None:
        self._push(side, False)


class Edition:
    """`on_event` gets each event as JSON. The other callbacks reach a Pico's port and the virtual device."""

    def __init__(
        self,
        home: str,
        on_event: Callable[[str], object],
        write_to_port: Callable[[bytes], object],
        write_to_device: Callable[[str], object],
        push: Callable[[str, bool], object],
    ) -> None:
        self._pipe = PipeConnector(write_to_port)
        self._device = _DeviceWorker(write_to_device, push)
        events = EventBus()
        logbook = Logbook(Path(home, LOGBOOK))
        try:
            self.app = App(logbook, events, real=self._pipe, virtual=False, home=Path(home))
        except BaseException:
            logbook.close()
            raise
        self.app.devices.use_virtual(self._device)
        events.listen(lambda message: on_event(message))

    @property
    def is_ready(self) -> bool:
        """Whether the rolls that were made without the application are in the logbook."""
        return self.app.devices.caught_up

    def step(self) -> float:
        """Returns the seconds until the next step is due."""
        return self.app.step(time.time())

    def request(self, method: str, url: str, body: bytes) -> _Response | str:
        """The status, headers and body that `ejd play` would answer with; or the part to load first."""
        try:
            if url.startswith(_IMAGES):
                _parts.require("images")
            return _response(self._answer(method, url, bytes(body)))
        except NotLoaded as missing:
            return missing.part
        except Exception as error:
            return _response(error_reply(EjdError(_explain(error)), 500))

    def serial_received(self, text: str) -> None:
        if self.app.devices.is_virtual:
            self._device.pipe.received(text.encode())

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


def after_snapshot() -> None:
    """Every start resumes the same memory, so whatever must differ is renewed here."""
    random.seed()
    importlib.invalidate_caches()
    sys.meta_path.insert(0, _parts)


def part_loaded(part: str) -> None:
    _parts.mark_loaded(part)


def part_unavailable() -> _Response:
    return _response(error_reply(EjdError(_NOT_DOWNLOADED), 503))


def _response(reply: Reply) -> _Response:
    if not isinstance(reply.body, File):
        return reply.status, {"Content-Type": "application/json"}, reply.body.encode()
    file, content = reply.body, reply.body.content
    if isinstance(scratch := content, Path):
        content = scratch.read_bytes()
        scratch.unlink()
    assert isinstance(content, bytes)
    return reply.status, {"Content-Type": file.media_type, "Content-Disposition": file.disposition}, content


def last_failure(home: str) -> tuple[list[str], bytes | None]:
    """Why the last call raised; and the logbook's file, if the fault is there."""
    error, logbook = sys.last_value, Path(home, LOGBOOK)
    at_fault = isinstance(error, LogbookError) and logbook.exists()
    return list(_explain(error)), logbook.read_bytes() if at_fault else None


def _explain(error: BaseException | None) -> Words:
    if isinstance(error, EjdError):
        return error.words
    logging.getLogger(__name__).error("An unexpected fault", exc_info=error)
    return msg("ejd had an internal error ({fault}). Your saved records are safe. Reload the page.").fill(
        fault=f"{type(error).__name__}: {error}"
    )


def set_logbook_aside(home: str) -> None:
    """Keeps a logbook that will not open under another name, so that a new one can begin."""
    names = (Path(home, f"set-aside-{number}.sqlite") for number in itertools.count(1))
    Path(home, LOGBOOK).rename(next(name for name in names if not name.exists()))
