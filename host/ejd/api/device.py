"""A connected device."""

import math
import os
import queue
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from numbers import Real
from pathlib import Path
from typing import Self, TypeVar

from ejd.api.errors import path_text, require
from ejd.api.listener import Listener, RollRequest
from ejd.api.roll import Roll
from ejd.core.errors import EjdError
from ejd.link.virtual import VirtualBoard

__all__ = ["Device", "connect"]

Item = TypeVar("Item")

_WAIT_SLICE_S = 0.1  # On Windows, Ctrl-C does not interrupt a wait.
_CLOSED = "The device is closed. Use it inside the `with` block, or call ejd.connect() again."


class Device:
    """Logs every roll from `connect` until `close`, through any unplugging. Any thread may use it."""

    def __init__(self, port: str | None, virtual: bool, db: Path | None) -> None:
        self._board = VirtualBoard() if virtual else None
        self._one_roll_at_a_time = threading.Lock()
        self._listener = Listener(port, self._board, db)
        self._listener.start()
        try:
            self._wait_for(self._listener.ready)
        except BaseException:
            self.close()
            raise

    @property
    def connected(self) -> bool:
        """False while the device is unplugged, and after `close`."""
        return self._listener.is_alive() and self._listener.status is not None

    def roll(self, *, animate: bool = True) -> Roll:
        """Have the device roll, and return the roll. It never decides a fight on the page.

        Without `animate` the light does not run, and the roll comes at once.
        """
        request = RollRequest(bool(animate))
        with self._one_roll_at_a_time:
            self._listener.requests.put(request)
            try:
                answer = self._wait_for(request.answer)
            finally:
                request.is_cancelled = True
        if isinstance(answer, EjdError):
            raise answer
        return answer

    def rolls(self, timeout: float | None = None) -> Iterator[Roll]:
        """Each roll since `connect` that `roll` has not returned, once and in order.

        The first are those that the device made while no program was listening: see `Roll.fetched`. It ends
        when no roll has come for `timeout` seconds, at Ctrl-C, or at `close`. A later call carries on.
        """
        is_valid = timeout is None or (isinstance(timeout, Real) and timeout >= 0)
        require(is_valid, "timeout", timeout, "a number of seconds, or None")
        if self._listener.should_stop:
            raise EjdError(_CLOSED)
        return self._rolls(math.inf if timeout is None else timeout)

    def press(self, side: str = "left") -> Roll:
        """Press a button of the virtual device, and wait for the roll. It also comes from `rolls`."""
        require(side in ("left", "right"), "side", side, '"left" or "right"')
        if self._board is None:
            raise EjdError("Only a virtual device can be pressed from code. Use ejd.connect(virtual=True).")
        with self._one_roll_at_a_time:
            self._board.tap(side)
            return self._wait_for(self._listener.virtual_presses)

    def close(self) -> None:
        """Stop logging, and let other programs have the port."""
        self._listener.should_stop = True
        self._listener.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        status = self._listener.status
        if not self._listener.is_alive():
            return "<ejd.Device closed>"
        return f"<ejd.Device {status.device!r} kind={status.kind!r}>" if status else "<ejd.Device unplugged>"

    def _rolls(self, timeout: float) -> Iterator[Roll]:
        while True:
            try:
                roll = self._wait_for(self._listener.rolls, timeout)
            except (queue.Empty, KeyboardInterrupt):
                return
            except EjdError:
                if self._listener.should_stop:
                    return
                raise
            yield roll

    def _wait_for(self, source: queue.SimpleQueue[Item], timeout: float = math.inf) -> Item:
        """Raises queue.Empty after the timeout, and whatever has stopped the listener."""
        deadline = time.monotonic() + timeout
        while True:
            was_alive = self._listener.is_alive()
            with suppress(queue.Empty):
                return source.get(timeout=max(0.0, min(_WAIT_SLICE_S, deadline - time.monotonic())))
            if not was_alive:
                raise self._listener.failure or EjdError(_CLOSED)
            if time.monotonic() >= deadline:
                raise queue.Empty


def connect(
    port: str | os.PathLike[str] | None = None,
    *,
    virtual: bool = False,
    db: str | os.PathLike[str] | None = None,
) -> Device:
    """Connect to the device, and fetch the rolls that the logbook lacks. It waits up to 10 s for a device.

    `port` is a name such as "COM3", or a pyserial URL. Without it, the Pico is found by its USB id. If
    `ejd play` or another script has the device, it is shared. `virtual` gives a device of the script's own,
    with no Pico. `db` names a logbook other than the usual one.
    """
    if port is not None and virtual:
        raise EjdError("port and virtual name two devices. Give one of them.")
    return Device(
        None if port is None else path_text("port", port),
        bool(virtual),
        None if db is None else Path(path_text("db", db)),
    )
