import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from ejd.charts import fonts
from ejd.charts.card import card_pdf, card_svg
from ejd.charts.model import Chart, Force, Table, Unit
from ejd.charts.store import load_chart
from tests.support.tools import missing, need

SVG = "{http://www.w3.org/2000/svg}"
LONG, LONG_JA = "W" * 60, "源" * 60
CROWDED = Chart(
    "crowded",
    LONG,
    LONG_JA,
    left=Force(LONG, LONG_JA),
    right=Force(LONG, LONG_JA),
    units=tuple(
        Unit(f"{side}{n}", side, LONG, LONG_JA, 6, 0) for side in ("left", "right") for n in range(4)
    ),
    tables=(Table("t", "<b>&", (LONG,) * 6, LONG_JA, (LONG_JA,) * 6),),
)


def boxes(chart, paper="a4"):
    root = ElementTree.fromstring(card_svg(chart, paper).data)
    return [
        (*(float(rect.get(key)) for key in ("x", "y", "width", "height")), rect.get("fill"))
        for rect in root.iter(f"{SVG}rect")
    ]


def poppler(program, pdf, *options, output=("-",)):
    command = [need(program), *options, "-", *output]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


def embedded(chart):
    printed = card_pdf(chart)
    if printed.warning:
        missing("no Japanese font is installed")
    return printed.data


@pytest.mark.parametrize(("paper", "width", "height"), [("a4", 210, 297), ("letter", 215.9, 279.4)])
def test_the_card_is_true_size_with_its_columns_over_the_lamps(paper, width, height):
    root = ElementTree.fromstring(card_svg(load_chart(), paper).data)
    assert (root.get("width"), root.get("viewBox")) == (f"{width}mm", f"0 0 {width} {height}")
    card, *inside = boxes(load_chart(), paper)
    assert card[2:4] == (110, 55)
    centres = [x + across / 2 - card[0] for x, _, across, _, _ in inside[-6:]]
    assert centres == pytest.approx([55 + (lamp - 2.5) * 10.16 for lamp in range(6)], abs=0.01)


def test_only_known_bars_are_drawn():
    card, *inside = boxes(load_chart())
    yellow = [(x - card[0], across) for x, _, across, _, fill in inside if fill == "#ffd21f"]
    assert yellow == [pytest.approx((24.52, 20.32)), pytest.approx((34.68, 50.8))]
    assert "leader" not in card_svg(load_chart()).data.decode()


def test_a_large_chart_gets_more_cards_and_loses_no_row():
    tables = tuple(Table(f"t{n}", f"Table {n}", tuple("abcdef")) for n in range(17))
    chart = Chart("many", "Many", tables=tables)
    assert sum(box[2:4] == (110, 55) for box in boxes(chart)) == 4
    text = poppler("pdftotext", card_pdf(chart).data)
    assert text.count("\f") == 2
    assert all(f"Table {n}\n" in text for n in range(17))


@pytest.mark.parametrize("name", ["dan-no-ura", "crowded"])
def test_the_print_keeps_3_mm_clear_of_the_edges(name, tmp_path):
    pdf = embedded(CROWDED if name == "crowded" else load_chart(name))
    poppler("pdftoppm", pdf, "-r", "254", "-gray", "-singlefile", output=[str(tmp_path / "page")])
    # At 10 dots a mm: the card, less its own outline.
    card = Image.open(tmp_path / "page.pgm").crop((505, 565, 1595, 1105))
    left, top, right, bottom = ImageChops.invert(card).getbbox()
    assert 30 <= min(left + 5, top + 5, 1095 - right, 545 - bottom) <= 33


def test_japanese_names_are_in_the_pdf_with_their_glyphs():
    chart = load_chart()
    pdf = embedded(replace(chart, units=(*chart.units, Unit("k", "left", "Kagekiyo Jōdai"))))
    text = poppler("pdftotext", pdf)
    assert all(name in text for name in ("決戦壇の浦", "義経", "知盛", "Jōdai"))
    assert b"/FontFile2" in pdf
    assert b"Heisei" not in pdf


def test_without_a_japanese_font_the_card_says_so(monkeypatch):
    monkeypatch.setattr(fonts, "font_folders", list)
    printed = card_pdf(load_chart())
    assert "Install a Japanese font" in printed.warning
    assert b"HeiseiKakuGo" in printed.data


def test_the_instructions_are_in_japanese_too_unless_the_chart_is_all_english():
    assert "実際のサイズ" in card_svg(load_chart()).data.decode()
    english = Chart("mine", "Mine", tables=(Table("t", "Tide", tuple("abcdef")),))
    assert card_svg(english).data.isascii()


def test_names_stay_text_in_the_svg():
    root = ElementTree.fromstring(card_svg(CROWDED).data)
    assert "<b>&" in [text.text for text in root.iter(f"{SVG}text")]
