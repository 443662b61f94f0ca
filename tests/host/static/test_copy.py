import pytest
from playwright.sync_api import expect

import ejd
from tests.support.browser import PHONE


@pytest.mark.parametrize("is_secure", [True, False], ids=["localhost", "plain http"])
def test_copy_puts_the_whole_verdict_on_the_clipboard(serve, open_page, pico, is_secure):
    page = open_page(serve(pico), size=PHONE, locale="en-US" if is_secure else "ja-JP")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("window.board = navigator.clipboard; board.writeText('')")
    if not is_secure:
        page.evaluate("delete Navigator.prototype.clipboard")
    expect(page.locator("#status")).to_contain_text("Pico")
    pico.press(1)
    page.get_by_role("button", name="Copy" if is_secure else "コピー", exact=True).click()
    expect(page.locator("#announcer")).to_have_text("Copied" if is_secure else "完了")
    verdict = ejd.load_chart(language="en" if is_secure else "ja").attack("heike", "yoshitsune").verdict(1)
    assert page.evaluate("board.readText()") == str(verdict)
