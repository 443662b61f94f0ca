import os
import signal

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.chromium import launch_options
from tests.support.site.harness import Harness, built
from tests.support.site.player import wait_until_ready
from tests.support.tools import PATIENCE_S


class Chromium:
    """Chromium with a profile on disk, which outlives `close` as a user's does."""

    def __init__(self, playwright, profile):
        self._playwright, self._profile = playwright, profile
        self.context, self.faults = None, []

    def start(self, whole=False, **options):
        launch = self._playwright.chromium.launch_persistent_context
        self.context = launch(self._profile, **launch_options(whole), **{"locale": "en-US", **options})
        self.context.set_default_timeout(PATIENCE_S * 1000)
        own = ("http://127.0.0.1:", "file:", "data:", "blob:")
        self.context.on(
            "weberror", lambda fault: self.faults.append(fault.error.stack or fault.error.message)
        )
        self.context.on(
            "console", lambda line: "Content Security" in line.text and self.faults.append(line.text)
        )
        self.context.on("request", lambda asked: asked.url.startswith(own) or self.faults.append(asked.url))
        return self

    def open(self, address, script="", ready=True):
        page = (self.context or self.start().context).new_page()
        page.add_init_script(script)
        page.goto(address)
        if ready:
            wait_until_ready(page)
        return page

    def kill(self):
        """Ends this test's own browser without warning."""
        processes = self.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        [own] = [process["id"] for process in processes["processInfo"] if process["type"] == "browser"]
        with self.context.expect_event("close"):
            os.kill(own, signal.SIGKILL)
        self.context = None

    def close(self):
        if self.context:
            self.context.close()
        self.context = None


@pytest.fixture
def chromium(tmp_path):
    """The test fails if a page throws, breaks its content policy, or asks anything of another host."""
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        browser = Chromium(playwright, tmp_path / "profile")
        yield browser
        browser.close()
    assert not browser.faults


@pytest.fixture
def single_file():
    return (built() / "ejd.html").as_uri()


@pytest.fixture
def host():
    with Harness() as harness:
        yield harness
