"""The manual's links lead somewhere, and it agrees with the firmware."""

import re

import pytest

from ejd_device.settings import DEFAULTS
from tests.support.tools import ROOT

PAGES = [
    page for pattern in ("README*.md", "docs/*.md", "hardware/**/*.md") for page in sorted(ROOT.glob(pattern))
]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_owners_guide_lists_every_setting_with_its_default():
    rows = re.findall(
        r"^\| `(\w+)` \| `([^`]+)` \|", (ROOT / "docs/device.md").read_text("utf-8"), re.MULTILINE
    )
    assert dict(rows) == DEFAULTS
