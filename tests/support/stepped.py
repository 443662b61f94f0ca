"""The application as a transport drives it: one thread, a clock that the test moves, and no server."""

import json

from ejd.app import router
from ejd.app.app import App
from ejd.app.events import EventBus
from ejd.logbook import Logbook


class Stepped:
    def __init__(self, **options):
        self.now, self._options = 1000.0, options
        self._open()

    def _open(self):
        self.latest, self.told = {}, []
        news = EventBus()
        news.listen(self._hear)
        self.logbook = Logbook()
        self.app = App(self.logbook, news, clock=lambda: self.now, **self._options)
        self.app.presence.show("stepped", ["combat"])
        self.until(lambda: self.latest.get("device", {}).get("state") == "connected")

    def _hear(self, message):
        topic, data = json.loads(message).values()
        self.latest[topic] = data
        if topic == "word":
            self.told.append((data["words"][0], data["but_to"]))

    def close(self):
        self.app.close()
        self.logbook.close()

    def restart(self):
        self.close()
        self._open()

    def until(self, condition):
        for _ in range(5000):
            wait = self.app.step(self.now)
            if condition():
                return
            self.now += max(wait, 0.001)
        raise AssertionError("the condition never came true")

    def ask(self, url, body=None, status=200):
        """The JSON answer to a GET, or with a body to a POST."""
        method, data = ("GET", b"") if body is None else ("POST", json.dumps(body).encode())
        reply = router.answer(self.app, method, url, data)
        assert reply.status == status, reply.body
        return json.loads(reply.body) if isinstance(reply.body, str) else reply.body.content.decode()

    def press(self):
        """Returns while the light runs."""
        self.ask("/api/push", {"side": "left", "down": True})
        self.until(lambda: self.latest["table"]["rolling"])
        self.ask("/api/push", {"side": "left", "down": False})

    def land(self):
        self.until(lambda: not self.latest["table"]["rolling"])
        return self.latest["table"]["last"]

    def enter(self, face, **more):
        self.ask("/api/rolls", {"face": face, **more})
        return self.latest["table"]["last"]
