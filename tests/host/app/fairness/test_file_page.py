"""The Fairness tab's files and pasted text."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.roll_file_shapes import workbook

pytestmark = pytest.mark.browser

SEND = """([kind, text, name]) => {
  const data = new DataTransfer();
  if (name) data.items.add(new File([text], name));
  else data.setData("text/plain", text);
  const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
}"""


def bars(page):
    return page.locator(".histogram[data-side=all] .column small")


def test_typed_text_is_asked_about_with_buttons_on_a_phone_in_japanese(serve, open_page):
    page = open_page(serve(), "fairness/file", (390, 664), "ja-JP")
    page.get_by_role("textbox").click()
    page.keyboard.type("3 1 4 1 5 2")
    page.get_by_role("button", name="調べる").dblclick()
    expect(page.locator(".suggested")).to_have_count(2)
    assert not re.search("[a-z]{2}|--", page.locator("#view").inner_text())
    page.get_by_role("button", name="3, 1, 4, 1, 5, 2").click()
    expect(bars(page)).to_have_text(list("314152"))
    page.get_by_role("button", name="読み方を選び直す").click()
    page.get_by_role("button", name="2, 1, 1, 1, 1, 0").click()
    expect(bars(page)).to_have_text(list("211110"))
    expect(page.get_by_role("textbox")).to_have_value("3 1 4 1 5 2")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_tapped_column_or_number_shows_its_counts_before_the_report(serve, open_page):
    page = open_page(serve(), "fairness/file", (390, 664))
    page.evaluate(SEND, ["paste", "Die,Number\n1,6\n2,6\n1,3\n", None])
    page.get_by_role("button", name="Column 2", exact=True).click()
    expect(page.locator("#file-counts")).to_contain_text("0, 0, 1, 0, 0, 2")
    expect(bars(page)).to_have_count(0)
    page.get_by_role("button", name="Show the report").click()
    expect(bars(page)).to_have_text(list("001002"))
    page.evaluate(SEND, ["paste", "Ann rolled 5\nBob takes 1 damage\nBob threw 4\nAnn rolled 5\n", None])
    page.locator(".sample").get_by_role("button", name="5").first.click()
    expect(page.locator("#file-counts")).to_contain_text("0, 0, 0, 0, 2, 0")
    page.locator(".sample").get_by_role("button", name="4").click()
    expect(page.locator("#file-counts")).to_contain_text("0, 0, 0, 1, 2, 0")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_drop_a_paste_and_a_chosen_workbook_each_replace_the_last_result(serve, open_page):
    served = serve()
    page = open_page(served, "fairness")
    page.evaluate(SEND, ["drop", "My die\n1 1 2 6\n6 6 6 3\n", "red & blue.txt"])
    expect(page.locator(".read")).to_have_text(
        "Read red & blue.txt as a list of faces. Left out: title lines (1)."
    )
    expect(bars(page)).to_have_text(list("211004"))
    page.evaluate(SEND, ["paste", "4\n4\n9\n", None])
    expect(page.locator(".problem")).to_contain_text("Your text, line 3: '9' is not a face")
    expect(bars(page)).to_have_count(0)
    data = workbook({"Red": [["Face", "Count"], *([face, face + 3] for face in range(1, 7))]})
    page.locator("#file-form input").set_input_files(
        {"name": "t.xlsx", "mimeType": "text/plain", "buffer": data}
    )
    expect(bars(page)).to_have_text(list("456789"))
    assert served.api("/api/fairness")["reports"] == []
