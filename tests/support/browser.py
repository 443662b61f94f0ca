"""The table page in the system's Chromium.

Under the plugin tests.support.site.page_tests, the same fixtures give the browser edition.
"""

import http.client
import json
import os
import threading
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from ejd.core.errors import EjdError
from ejd.server.listening import listen
from ejd.server.server import PageServer
from tests.support.chromium import launch_options
from tests.support.site import in_browser
from tests.support.site.player import wait_until_ready
from tests.support.tools import PATIENCE_S, wait_until

LAPTOP, TABLET, PHONE = (1366, 768), (820, 1180), (390, 844)
IN_BROWSER = os.environ.get("EJD_EDITION") == "browser"


class Client:
    """Talks to the page's server as a page would."""

    def __init__(self, url):
        self.url = url
        self.port = urlsplit(url).port

    def request(self, method, path, body=None, headers=None):
        """The response, with its bytes as `.body`."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        try:
            data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
            connection.request(method, path, data, headers or {})
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def api(self, path, body=None, status=200):
        """The JSON answer to a GET, or with a body to a POST."""
        response = self.request("GET" if body is None else "POST", path, body)
        assert response.status == status, response.body
        return json.loads(response.body)

    @contextmanager
    def events(self, screen="client"):
        """The stream's (topic, data) pairs, starting with each topic's state."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)) as connection:
            connection.request("GET", f"/api/events?screen={screen}")
            lines = (line for line in connection.getresponse() if line.startswith(b"data: "))
            yield (tuple(json.loads(line[6:]).values()) for line in lines)

    def state(self, wanted):
        """What a page that opens now is told of a topic."""
        with self.events() as events:
            return next(data for topic, data in events if topic == wanted)


class Served(Client):
    """`ejd play` in this process, on a free loopback port."""

    def __init__(self, listening, **options):
        super().__init__(listening.link)
        self.failure = None
        self.server = PageServer(listening, **options)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self):
        try:
            self.server.run()
        except EjdError as error:
            self.failure = error

    def call(self, job):
        """The result of `job(app)`, run in the owner thread."""
        return self.server.app_thread.call(job).result(PATIENCE_S)

    def skip_ahead(self, seconds):
        """Puts the application's clock forward, in place of a wait."""
        clock = self.call(lambda app: app.clock)
        self.call(lambda app: setattr(app, "clock", lambda: clock() + seconds))

    def stop(self):
        self.server.stop()
        self._thread.join(PATIENCE_S)
        self.server.__exit__()


def connected(served):
    """The same server, once its device has connected."""
    wait_until(lambda: served.state("device")["state"] == "connected")
    return served


@pytest.fixture
def serve(request):
    """serve(real=None, virtual=True, chart=None, db=None, port=0) -> Served. Reuse a port to restart."""
    started = []

    def start(real=None, virtual=None, chart=None, db=None, port=0, listening=None):
        if IN_BROWSER:
            return start_in_browser(real, chart, db, port, listening)
        virtual = real is None if virtual is None else virtual
        listening = listening or listen(f"127.0.0.1:{port}")
        started.append(Served(listening, db=db, chart=chart, real=real, virtual=virtual))
        return started[-1]

    def start_in_browser(real, chart, db, port, listening):
        if db or listening:
            in_browser.only_under_ejd_play("address or logbook to name")
        if earlier := next((served for served in started if served.port == port and served.page), None):
            earlier.restart()
            return earlier
        desktop = Served(listen("127.0.0.1:0"), db=None, chart=None, real=None, virtual=True)
        started.append(in_browser.InBrowser(desktop, real))
        request.addfinalizer(started[-1].close)
        if chart:
            desktop.api("/api/chart/choose", {"chart": chart})
        return started[-1]

    yield start
    for served in started:
        served.stop()


@pytest.fixture(scope="session")
def browser():
    """One Chromium for all tests. Its event loop takes the main thread, so `asyncio.run` needs another."""
    options = launch_options()
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**options)


@pytest.fixture
def open_page(browser):
    """open_page(served, view="table", size=LAPTOP, locale="en-US") -> Page.

    The test fails if a page throws, breaks its content policy, or asks anything of another server.
    """
    contexts, faults = [], []

    def open_(served, view="table", size=LAPTOP, locale="en-US"):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, locale=locale, service_workers="block")
        contexts.append(context)
        context.set_default_timeout(PATIENCE_S * 1000)
        page = context.new_page()
        if IN_BROWSER:
            served.hand_over(page)
        own = (f"http://127.0.0.1:{served.port}/", "data:", "blob:")
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(served.url + (f"#{view}" if view else ""))
        page.wait_for_selector("#view > div > *")
        if IN_BROWSER:
            wait_until_ready(page)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not faults, faults
