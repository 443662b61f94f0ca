"""Firmware providers for a laptop, which can download MicroPython, compile, and reach a boot drive."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.steps import Ticks
from ejd.flash import image
from ejd.flash.boards import Board
from ejd.flash.drive import Drive, find_drive, unreachable_drive
from ejd.flash.frontend import Reporter, Result
from ejd.flash.micropython import MicroPython, official_micropython
from ejd.flash.provider import FirmwareProvider

_POLL_EVERY_S = 0.3
_MOUNT_TIMEOUT_S = 8.0  # A desktop takes a moment to mount a new drive.
DRIVE_TIMEOUT_S = 300.0  # A forgotten tap on Write must not affect a Pico that is plugged in hours later.
_NO_DRIVE = msg("No Pico's drive appeared. Try another cable: many carry only power.")


class LaptopProvider(FirmwareProvider):
    """Uses the official MicroPython, unless it is given the user's own."""

    writes_drives = True

    def __init__(self, micropython: MicroPython | None = None) -> None:
        super().__init__()
        self._micropython = micropython
        self.has_every_micropython = micropython is None

    def drive_image(self, board: Board, erase: bool, reporter: Reporter) -> Ticks[tuple[bytes, bool]]:
        micropython = self._micropython or (
            yield from self.call(lambda: official_micropython(board, reporter))
        )
        return (yield from self.call(lambda: image.drive_image(micropython, erase)))

    def await_drive(self) -> Ticks[Drive]:
        started = last_without_problem = time.monotonic()
        while not (drive := (yield from self.call(find_drive))):
            problem = yield from self.call(unreachable_drive)
            now = time.monotonic()
            if problem is None:
                last_without_problem = now
            elif now - last_without_problem > _MOUNT_TIMEOUT_S:
                raise problem
            if now - started > DRIVE_TIMEOUT_S:
                raise EjdError(_NO_DRIVE)
            yield from self.call(lambda: time.sleep(_POLL_EVERY_S))
        return drive


class ThreadedProvider(LaptopProvider):
    """For `ejd play`: slow calls run in a thread, so that the page stays responsive."""

    def call(self, function: Callable[[], Result]) -> Ticks[Result]:
        future: Future[Result] = Future()

        def run() -> None:
            try:
                future.set_result(function())
            except Exception as error:
                future.set_exception(error)

        threading.Thread(target=run, name="firmware-provider", daemon=True).start()
        while not future.done():
            yield
        return future.result()
