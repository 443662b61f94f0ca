"""The one thread that owns the device and writes the logbook. Routes hand it their work."""

import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from typing import Any, TypeVar

from ejd.app.app import App
from ejd.core.errors import EjdError
from ejd.core.messages import msg

Result = TypeVar("Result")

_PULSE_S = 1.0  # heartbeat: a page that misses a few knows that this thread is stuck
_STOPPING = msg("ejd is shutting down. Start it again to go on.")


class AppThread:
    """`open_app` runs in the thread, since a logbook belongs to the thread that opened it.

    Setting `woken` brings the next step forward.
    """

    def __init__(
        self,
        open_app: Callable[[], AbstractContextManager[App]],
        woken: threading.Event | None = None,
        after_step: Callable[[App], object] = lambda _: None,
    ) -> None:
        self._woken = woken or threading.Event()
        self._after_step = after_step
        self.failure: BaseException | None = None
        self.on_stop: Callable[[], object] = lambda: None
        self._jobs: queue.SimpleQueue[tuple[Callable[[App], Any], Future[Any]]] = queue.SimpleQueue()
        self._stopping = threading.Event()
        self._submitting = threading.Lock()
        self._thread = threading.Thread(target=self._run, args=(open_app,), name="app", daemon=True)
        self._thread.start()
        self.app = self.call(lambda app: app).result()

    def call(self, job: Callable[[App], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        with self._submitting:
            if self._stopping.is_set():
                future.set_exception(self._why_stopped())
            else:
                self._jobs.put((job, future))
        self._woken.set()
        return future

    def stop(self) -> None:
        self._stopping.set()
        self._woken.set()
        self._thread.join()

    def _run(self, open_app: Callable[[], AbstractContextManager[App]]) -> None:
        try:
            with open_app() as app:
                self._serve(app)
        except Exception as error:
            self.failure = error
        finally:
            with self._submitting:
                self._stopping.set()
            with suppress(queue.Empty):
                while True:
                    _, future = self._jobs.get_nowait()
                    if future.set_running_or_notify_cancel():
                        future.set_exception(self._why_stopped())
            self.on_stop()

    def _serve(self, app: App) -> None:
        pulse_at = 0.0
        while not self._stopping.is_set():
            wait_s = app.step()
            self._after_step(app)
            if time.monotonic() >= pulse_at:
                pulse_at = time.monotonic() + _PULSE_S
                app.events.publish("pulse", None)
            if self._jobs.empty():
                self._woken.wait(wait_s)
            self._woken.clear()
            for _ in range(self._jobs.qsize()):
                _do(app, *self._jobs.get())

    def _why_stopped(self) -> BaseException:
        return self.failure or EjdError(_STOPPING)


def _do(app: App, job: Callable[[App], Any], future: Future[Any]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job(app))
        except Exception as error:
            future.set_exception(error)
