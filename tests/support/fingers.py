"""Taps and keys with their own times, so that a double tap is one however busy the machine is."""

import time

from playwright.sync_api import expect


def double_tap(locator, gap_ms, touch=False):
    """Two taps on the spot where the control is now, whatever is there by the second."""
    # Not a trial click: the page would take that for a first tap.
    locator.hover()
    expect(locator).to_be_enabled()
    box, page = locator.bounding_box(), locator.page
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    browser, first = page.context.new_cdp_session(page), time.time()
    for at in (first, first + gap_ms / 1000):
        time.sleep(max(0, at - time.time()))
        if touch:
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                browser.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at}
                )
        else:
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at}
                browser.send("Input.dispatchMouseEvent", click | point)


def tap_later(locator, delay_ms):
    """A tap that the page takes to be made this long from now, with no wait for it."""
    box, page = locator.bounding_box(), locator.page
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    browser, at = page.context.new_cdp_session(page), time.time() + delay_ms / 1000
    for kind in ("mousePressed", "mouseReleased"):
        click = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at}
        browser.send("Input.dispatchMouseEvent", click | point)


def end_double_tap(page):
    """Makes the next tap count at once. With a key between them, the page takes two taps as two."""
    page.keyboard.press("Shift")


def double_enter(page, gap_ms):
    browser, first = page.context.new_cdp_session(page), time.time()
    for at in (first, first + gap_ms / 1000):
        time.sleep(max(0, at - time.time()))
        key = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13, "timestamp": at}
        browser.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": "\r"} | key)
        browser.send("Input.dispatchKeyEvent", {"type": "keyUp"} | key)


def all_sent(page):
    """Returns once every request that the page has made is answered: they go in order."""
    page.evaluate("import('/static/lib/api.js').then((api) => api.ask('/api/judge', {pairing: {}, face: 1}))")
