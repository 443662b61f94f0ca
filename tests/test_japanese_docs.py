"""The Japanese pages say what the English ones do, where a slip would cost a part or an evening."""

import re

import pytest

from ejd.core.messages import script_translations
from tests.support.tools import ROOT

ENGLISH = (ROOT / "hardware/breadboard/README.md").read_text("utf-8")
JAPANESE = (ROOT / "docs/breadboard.ja.md").read_text("utf-8")
JAPANESE_ROWS = [row for row in JAPANESE.splitlines() if row.startswith("|")]
PLACE = re.compile(r"\b(?:[a-j]\d+|[A-Z]+\d|\d{3}|top|bottom|long|short)\b|上|下|長い|短い", re.ASCII)
IN_ENGLISH = {"上": "top", "下": "bottom", "長い": "long", "短い": "short"}


def english_rows(table):
    return re.search(rf"<!-- {table} -->(.*?)<!-- end -->", ENGLISH, re.DOTALL)[1].strip().splitlines()[2:]


def places(row):
    return [IN_ENGLISH.get(word, word) for word in PLACE.findall(row)]


@pytest.mark.parametrize("table", ["lamps", "buttons"])
def test_the_guide_puts_every_part_in_the_same_holes(table):
    wanted, given = list(map(places, english_rows(table))), list(map(places, JAPANESE_ROWS))
    start = given.index(wanted[0])
    assert given[start : start + len(wanted)] == wanted


def test_the_guide_lists_the_same_parts():
    def counted(rows):
        return [match.groups() for row in rows if (match := re.match(r"\| *([A-Z\d ]*?) *\| (\d+) \|", row))]

    assert counted(JAPANESE_ROWS) == counted(english_rows("parts")) != []


def test_every_button_and_tab_that_the_guide_names_is_on_the_page():
    on_the_page = script_translations().values()
    labels = {bold for bold in re.findall(r"\*\*(.+?)\*\*", JAPANESE) if not bold.endswith(("。", "："))}
    assert len(labels) > 4
    assert [label for label in labels if label not in on_the_page] == []
