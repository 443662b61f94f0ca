"""What `serve` gives when the page's tests run against the browser edition. See page_tests.py."""

import base64
import itertools
import json
import sqlite3
import tempfile
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from ejd.app.app import App
from ejd.app.events import EventBus
from ejd.browser.edition import LOGBOOK
from ejd.core import paths
from ejd.core.messages import script_translations
from ejd.core.safe_write import save_whole
from ejd.logbook import Logbook
from ejd.server.server import STATIC
from tests.support.site.harness import Harness, encoded
from tests.support.site.player import wait_until_ready
from tests.support.tools import PATIENCE_S, wait_until


def only_under_ejd_play(what):
    pytest.skip(f"the browser edition has no {what}")


def _copy(data, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.name != LOGBOOK:
        return save_whole(path, data)
    # Through SQLite, for a test that has the logbook open.
    with closing(sqlite3.connect(":memory:")) as stored, closing(sqlite3.connect(path)) as copy:
        stored.deserialize(data)
        return stored.backup(copy)


class InBrowser(Harness):
    """Until its page opens, `desktop` sets the scene in EJD_HOME. From then on that folder is a copy of the
    browser's storage, so a test reads it as it always does.
    """

    def __init__(self, desktop, device):
        self._desktop, self.page = desktop, None
        self._home = paths.data_dir()
        self._files, self._state, self._replies = {}, {}, {}
        self._numbers = itertools.count(-1, -1)  # the page's own are positive
        self._ready = False
        super().__init__(device, granted=True)

    def hand_over(self, page):
        if self.page:
            only_under_ejd_play("second screen")
        self._desktop.stop()
        self._desktop, self.page = None, page
        page.add_init_script(self.script("serial", "mirror"))

    def restart(self):
        """The edition's restart is a reload."""
        self.page.reload()
        wait_until_ready(self.page)

    def stop(self):
        if self._desktop:
            self._desktop.stop()

    def request(self, method, path, body=None, headers=None):
        if self._desktop:
            return self._desktop.request(method, path, body, headers)
        wait_until(lambda: self._ready)
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        number = next(self._numbers)
        reply = self._replies[number] = Future()
        self.tell("request", {"id": number, "method": method, "url": path, "body": encoded(data)})
        return reply.result(PATIENCE_S)

    def api(self, path, body=None, status=200):
        response = self.request("GET" if body is None else "POST", path, body)
        assert response.status == status, response.body
        return json.loads(response.body)

    def state(self, wanted):
        return self._desktop.state(wanted) if self._desktop else self._state[wanted]

    def call(self, job):
        """The result of `job(app)`, on an App that is opened from a copy of the browser's storage."""
        if self._desktop:
            return self._desktop.call(job)
        with tempfile.TemporaryDirectory() as home:
            for name, data in self._files.items():
                Path(home, name).parent.mkdir(parents=True, exist_ok=True)
                Path(home, name).write_bytes(data)
            with (
                Logbook(Path(home, LOGBOOK)) as logbook,
                closing(App(logbook, EventBus(), virtual=False, home=Path(home))) as app,
            ):
                before = logbook.path.read_bytes()
                result = job(app)
                if logbook.path.read_bytes() != before:
                    only_under_ejd_play("table to change from inside")
        return result

    def instead_of(self, path):
        """Tests import scripts for their functions, and api.js to wait until all is answered."""
        if path == "/static/lib/api.js":
            return "text/javascript", b"export const ask = harness.allAnswered;"
        if path == "/static/lib/ja.js":
            return "text/javascript", f"export default {json.dumps(script_translations())};".encode()
        if path.startswith("/static/"):
            return "text/javascript", (STATIC / path.removeprefix("/static/")).read_bytes()
        if self.url.endswith(path):
            return "text/html", (self.site / "index.html").read_bytes().replace(
                b"script-src", b"script-src 'self'"
            )
        return None

    def __getattr__(self, name):
        if name not in ("events", "server", "failure"):
            raise AttributeError(name)
        return getattr(self._desktop, name) if self._desktop else only_under_ejd_play("server to reach into")

    def on_files(self, _):
        self._ready = False
        found = (path for path in self._home.rglob("*") if path.is_file())
        self._files = {path.relative_to(self._home).as_posix(): path.read_bytes() for path in found}
        return {name: encoded(data) for name, data in self._files.items()}

    def on_told(self, told):
        files = {}
        for name, (size, blocks) in told["files"].items():
            files[name] = b"".join(map(base64.b64decode, blocks))[:size]
            if files[name] != self._files.get(name):
                _copy(files[name], self._home / name)
        for name in self._files.keys() - files.keys():
            (self._home / name).unlink(missing_ok=True)
        self._files = files
        for message in told["messages"]:
            self._hear(message)

    def _hear(self, message):
        if message["kind"] == "ready":
            self._ready = True
        elif message["kind"] == "event":
            event = json.loads(message["json"])
            self._state[event["topic"]] = event["data"]
        elif reply := self._replies.pop(message["id"], None):
            headers, body = message["headers"], base64.b64decode(message["body"])
            reply.set_result(
                SimpleNamespace(status=message["status"], headers=headers, getheader=headers.get, body=body)
            )
