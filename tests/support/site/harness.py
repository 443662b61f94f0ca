"""Hosts the built site under a sub-path, and joins the page's stand-in serial port to a device."""

import base64
import json
import math
import os
import queue
import threading
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ejd.link.errors import LinkError
from tests.support.tools import ROOT, missing

HERE = Path(__file__).parent
_SUB_PATH = "/someone/%E9%9B%BB%E5%AD%90%20games"


def built():
    """The folder with site/ and ejd.html."""
    folder = Path(os.environ.get("EJD_DIST") or ROOT / "dist")
    return folder if (folder / "ejd.html").exists() else missing("the site is not built: run `make site`")


def encoded(data):
    return base64.b64encode(data).decode()


class Harness:
    """`device` is a Connector: it is plugged in whenever it connects. `granted`: it was chosen before.

    A method `on_NAME` answers the page's `harness.call("NAME")`.
    """

    def __init__(self, device=None, granted=False, site=None):
        self.site = site or built() / "site"
        self.busy = False  # another program has the port
        self.asked = []
        self.bytes_sent = 0  # of the site's files
        self.byte_limit = math.inf  # past this, the link is cut
        self.bytes_a_second = math.inf
        self._link_free_at = 0.0
        self._granted, self._device = granted, device
        self._link, self._open = None, False
        self._page, self._events = 0, queue.SimpleQueue()
        self._lock, self._stopping = threading.RLock(), threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self._server.handle_error = lambda *_: None  # a page that closes drops its requests
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{_SUB_PATH}/"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        self._cable = threading.Thread(target=self._carry, daemon=True)
        self._cable.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._stopping.set()
        self._cable.join()
        self._events.put(None)
        self._server.shutdown()
        self._server.server_close()

    def script(self, *names, mirrors=True):
        """What to run in a page before its own scripts. By default, the stand-in serial port."""
        parts = [
            (HERE / f"{name}.js").read_text("utf-8") for name in ("harness-client", *(names or ["serial"]))
        ]
        values = f'const HARNESS = "http://127.0.0.1:{self.port}/harness", MIRRORS = {json.dumps(mirrors)};'
        return f"if (/^(http|file):/.test(location.href)) {{ {values}\n{''.join(parts)} }}"

    def instead_of(self, path):
        """A media type and a body to answer with, or None for the site's own file."""

    def wait_to_send(self, count):
        """All connections share one link. Raises if it is cut."""
        with self._lock:
            if self.bytes_sent >= self.byte_limit:
                raise ConnectionAbortedError
            self.bytes_sent += count
            # Carrying a little lateness over keeps the rate exact although sleeps overrun.
            start = max(self._link_free_at, time.monotonic() - 0.02)
            self._link_free_at = sent_at = start + count / self.bytes_a_second
        time.sleep(max(0, sent_at - time.monotonic()))

    def tell(self, name, data=None):
        with self._lock:
            self._events.put([name, data])

    def send_junk(self, data):
        self.tell("received", encoded(data))

    def called(self, name, page, data):
        if name == "hello":
            return self._new_page()
        with self._lock:
            events = self._events if page == str(self._page) else None
        if events is None:
            return None
        if name != "next":
            return getattr(self, f"on_{name}")(data)
        batch = [events.get()]
        with suppress(queue.Empty):
            while True:
                batch.append(events.get_nowait())
        return None if None in batch else batch

    def on_open(self, _):
        self._open = self._link is not None and not self.busy
        return self._open

    def on_close(self, _):
        self._open = False

    def on_write(self, text):
        with suppress(LinkError):
            if link := self._link:
                link.write(base64.b64decode(text))

    def _new_page(self):
        with self._lock:
            self._events.put(None)
            self._page, self._events, self._open = self._page + 1, queue.SimpleQueue(), False
            if self._granted:
                self.tell("granted")
            self.tell("plugged", self._link is not None)
            return self._page

    def _carry(self):
        while self._device and not self._stopping.is_set():
            try:
                if self._link is None:
                    self._plug(self._device.connect())
                if (data := self._link.read()) and self._open:
                    self.tell("received", encoded(data))
            except LinkError:
                if self._link:
                    self._link.close()
                    self._plug(None)
                time.sleep(0.05)
        if self._link:
            self._link.close()
            self._device.close()

    def _plug(self, link):
        with self._lock:
            self._link, self._open = link, False
            self.tell("plugged", link is not None)


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, harness, *arguments):
        self.harness = harness
        super().__init__(*arguments, directory=harness.site)

    def do_GET(self):
        self.harness.asked.append(self.path)
        if replaced := self.harness.instead_of(self.path):
            return self._answer(*replaced)
        if not self.path.startswith(f"{_SUB_PATH}/"):
            return self.send_error(404)
        self.path, self.directory = self.path.removeprefix(_SUB_PATH), str(self.harness.site)
        return super().do_GET()

    def copyfile(self, source, outputfile):
        while chunk := source.read(16384):
            self.harness.wait_to_send(len(chunk))
            outputfile.write(chunk)

    def do_POST(self):
        name, _, page = self.path.removeprefix("/harness/").partition("?")
        data = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self._answer("application/json", json.dumps(self.harness.called(name, page, data)).encode())

    def _answer(self, media_type, answer):
        self.send_response(200)
        self.send_header("Content-Type", media_type)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *_):
        pass
