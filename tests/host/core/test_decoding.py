from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ejd
from ejd.core.decoding import decode_text

# Mostly ASCII, and nothing like prose: a guess by language takes these for Windows-1252, or for no text.
BUILT_IN = sorted(Path(ejd.__file__).parent.glob("**/*.toml"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("title", ["平家", "壇ノ浦", "狭い海峡", "騎馬武者"])
def test_a_chart_or_map_with_one_japanese_name_is_read_exactly(title, encoding):
    assert BUILT_IN
    for path in BUILT_IN:
        text = f'title = "{title}"\r\n' + path.read_bytes().decode("ascii", errors="ignore")
        assert decode_text(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8")))
def test_valid_utf_8_is_never_taken_for_another_encoding(text):
    text = "# coding: cp1252\n" + text
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize(("text", "encoding"), [("出目\n1\n2\n", "euc_jp"), ("Café\n1\n2\n", "cp1252")])
def test_other_encodings_are_read(text, encoding):
    assert decode_text(text.encode(encoding)) == text
