import signal

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.support.browser", "tests.support.fixtures"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and would hand that down to the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_itemcollected(item):
    if "open_page" in item.fixturenames:
        item.add_marker(pytest.mark.browser)


@pytest.fixture(autouse=True)
def ejd_home(tmp_path, monkeypatch):
    """Keep every test, and every command it starts, away from the user's own logbook and charts."""
    home = tmp_path / "ejd-home"
    monkeypatch.setenv("EJD_HOME", str(home))
    return home
