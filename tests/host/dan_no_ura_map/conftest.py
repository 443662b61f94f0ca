from tests.host.web.conftest import browser, open_page, pico, serve  # noqa: F401
