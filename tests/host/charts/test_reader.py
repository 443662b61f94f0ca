import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ejd.charts.editing import change_chart
from ejd.charts.reader import parse_chart
from ejd.charts.store import BUILT_IN, load_chart
from ejd.core.errors import EjdError

PLAIN = """\
title = "関ヶ原 # 1600"
[left]
name = "West"
[units.ishida]
side = "left"
name_ja = "石田三成"
white = 3
yellow = 2
unnamed = false
[tables.weather]
cells = ["霧", "Rain", 1, "＋２", "a.b.c.d.e.f.g.h.i.j", "it's"]
"""

AS_TYPED = {
    "bom": PLAIN.encode("utf-8-sig"),
    "crlf": PLAIN.replace("\n", "\r\n").encode(),
    "cr": PLAIN.replace("\n", "\r").encode(),
    "utf-16": PLAIN.encode("utf-16"),
    "shift-jis": PLAIN.encode("cp932"),
    "euc-jp": PLAIN.encode("euc_jp"),
    "full-width": PLAIN.replace("white = 3", "ｗｈｉｔｅ　＝　３　＃ it's white").encode(),
    "quoted-digit": PLAIN.replace("= 3", '= "３"').encode(),
    "letter-case": PLAIN.replace("units.ishida", "Units.ISHIDA")
    .replace('side = "left"', 'SIDE = "Left"')
    .replace("false", "False")
    .encode(),
    "curly-quotes": PLAIN.replace('"West"', "“West”").encode(),
    "side-by-name": PLAIN.replace('"left"', '"west"').encode(),
    "side-in-japanese": PLAIN.replace('"left"', "左").encode(),
}


@pytest.mark.parametrize("form", AS_TYPED)
def test_a_chart_as_people_type_it_reads_the_same_and_can_be_changed(form, tmp_path):
    assert parse_chart(AS_TYPED[form], "mine") == parse_chart(PLAIN.encode(), "mine")
    path = tmp_path / "mine.toml"
    path.write_bytes(AS_TYPED[form])
    change_chart(str(path), {"units": {"ishida": {"white": 4}}})
    assert parse_chart(path.read_bytes(), "mine") == parse_chart(PLAIN.replace("= 3", "= 4").encode(), "mine")


def test_text_is_kept_as_typed():
    chart = parse_chart(PLAIN.encode(), "mine")
    assert chart.title == "関ヶ原 # 1600"
    assert chart.table("weather").cells == ("霧", "Rain", "1", "＋２", "a.b.c.d.e.f.g.h.i.j", "it's")
    assert (chart.unit("石田三成").white, chart.unit("ishida").yellow) == (3, 2)


def test_a_japanese_key_needs_no_quotes():
    assert parse_chart('[units.義経]\nside = "right"'.encode(), "mine").unit("義経").side == "right"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("white = 3", "white = 7", "line 7: units.ishida.white is 7, but this chart's bars cover 0 to 6"),
        ("white = 3", "white = 2.5", "line 7: units.ishida.white must be a small whole number"),
        ("white = 3", "white = true", "line 7: units.ishida.white must be a small whole number"),
        ("white = 3", "whiet = 3", "line 7: units.ishida.whiet is not a known key.*white"),
        ("white = 3", "white 3", "line 7: 'white 3' cannot be read"),
        ("yellow = 2", "white = 2", "line 8: .*given twice"),
        ("yellow = 2", "WHITE = 2", "line 8: units.ishida.WHITE repeats 'white'"),
        ('side = "left"', 'side = "up"', "line 5: units.ishida.side is 'up'"),
        ('side = "left"', "", "line 4: units.ishida has no side"),
        ('"Rain", ', "", "line 11: tables.weather.cells has 5 cells"),
        ('"West"', '"\\u001b[2J"', "line 3: left.name holds a control character"),
        ('"West"', f'"{"W" * 61}"', "line 3: left.name is 61 characters long"),
        ("[units.ishida]", "[[units]]", r"line 4: units must be a section.*\[units.NAME\]"),
        ("[left]", "format = 3\nnovelty = 1\n[left]", "line 2: format is 3.*Upgrade ejd"),
        ("[left]", '[rules]\narrows = "always"\n[left]', "line 3: rules.arrows is 'always'.*win, covered"),
        ("[left]", "bar_range = [5, 1]\n[left]", "line 2: bar_range must be"),
    ],
)
def test_a_mistake_gets_its_place_and_cause(old, new, message):
    with pytest.raises(EjdError, match=f"^mine.toml, {message}"):
        parse_chart(PLAIN.replace(old, new).encode(), "mine", "mine.toml")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", r"no \[units.NAME\]"),
        (b'title = "\x81 \x8d"', "^mine: This is not text.*UTF-8"),
        (b"a = " + b"[" * 100_000, "too deeply nested"),
        (b"format = " + b"9" * 5000, "far too long"),
        (b"format = 0x" + b"f" * 5000, "small whole number"),
        (b'"a".' * 200_000 + b"a = 1", "line 1: this is not TOML"),
        (b"\r" * 900_000, r"no \[units.NAME\]"),
        (("a" + "\u0301\u0316" * 200_000).encode(), "line 1: this text is far too long"),
    ],
    ids=["empty", "no-encoding", "nested", "long-number", "long-hex", "long-key", "returns", "accents"],
)
def test_what_is_no_chart_is_refused(data, message):
    with pytest.raises(EjdError, match=message):
        parse_chart(data, "mine")


def test_the_limit_is_one_megabyte(tmp_path):
    path = tmp_path / "big.toml"
    path.write_bytes(PLAIN.encode().ljust(1_000_000, b"#"))
    assert load_chart(str(path)).unit("ishida").white == 3
    path.write_bytes(PLAIN.encode().ljust(1_000_001, b"#"))
    with pytest.raises(EjdError, match="over 1 MB"):
        load_chart(str(path))


PRACTICE = (BUILT_IN / "practice.toml").read_text(encoding="utf-8")


@settings(max_examples=200)
@given(st.integers(0, len(PRACTICE)), st.integers(0, 20), st.text("[]{}\"'“”=.,#\\\n 09a義３\0", max_size=6))
def test_a_damaged_file_gives_a_whole_chart_or_a_message(start, length, junk):
    with contextlib.suppress(EjdError):
        chart = parse_chart((PRACTICE[:start] + junk + PRACTICE[start + length :]).encode(), "mine")
        assert all(unit.white in (None, *range(7)) for unit in chart.units)
        assert all(len(table.cells) == 6 for table in chart.tables)
