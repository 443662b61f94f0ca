from tests.support.browser import browser, open_page, serve  # noqa: F401
