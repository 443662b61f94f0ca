"""The application with no transport, on a clock of the test's own, for the Device tab's tests."""

import json

from ejd.app import router
from ejd.app.app import App
from ejd.app.events import EventBus
from ejd.app.requests import File
from ejd.flash.provider import FirmwareProvider
from ejd.logbook import Logbook
from tests.support.pico_files import firmware


class CompiledOnce(FirmwareProvider):
    def firmware(self):
        yield
        return firmware()


class SteppedDeviceScreen:
    """`tick` runs before each step, to move bytes and the time. `state` is what the Device tab is told."""

    def __init__(self, home, real, clock, tick=lambda: None):
        home.mkdir(exist_ok=True)
        self.latest, self._tick, self._clock = {}, tick, clock
        news = EventBus()
        news.listen(lambda message: self.latest.update([json.loads(message).values()]))
        self.logbook = Logbook(home / "logbook.sqlite")
        self.app = App(self.logbook, news, real=real, virtual=False, home=home, clock=clock)
        self.app.device_screen.provider = CompiledOnce(home / "images")

    @property
    def state(self):
        return self.latest["workbench"]

    def close(self):
        self.app.close()
        self.logbook.close()

    def api(self, path, body=None, status=200):
        method = "GET" if body is None else "POST"
        reply = router.answer(self.app, method, f"/api/device/{path}", json.dumps(body or {}).encode())
        assert reply.status == status, reply.body
        return reply.body if isinstance(reply.body, File) else json.loads(reply.body)

    def until(self, condition, most_steps=20_000):
        for _ in range(most_steps):
            self._tick()
            self.app.step()
            if found := condition():
                return found
        raise AssertionError(f"never happened: {self.state}")

    def run(self, seconds):
        end = self._clock() + seconds
        self.until(lambda: self._clock() >= end)

    def ended(self, job):
        self.until(lambda: not self.state[job]["running"])
        return self.state[job]

    def question(self, job):
        """The next one; None if the job ends first."""
        self.until(lambda: self.state[job]["question"] or not self.state[job]["running"])
        return self.state[job]["question"]

    def answer(self, job, answer):
        self.api(f"{job}/answer", {"id": self.question(job)["id"], "answer": answer})
