"""A PDF font for text that Helvetica lacks, made from a font on this computer.

Readers differ in what they put in place of a Japanese font that is only named, and some put nothing.
reportlab embeds TrueType outlines only, while Noto and Hiragino have PostScript ones; so the few glyphs
that a card needs are redrawn into a small TrueType font.
"""

import hashlib
import io
import os
import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

READERS_OWN = "HeiseiKakuGo-W5"

# Best first: Japanese faces of Linux, macOS and Windows, then faces that at least have accents.
_FILES = (
    "notosanscjk*regular*", "notosansjp*regular*", "sourcehansans*regular*", "ヒラギノ角ゴシック w3*",
    "biz-udpgothic*", "yugothm*", "meiryo.*", "msgothic*",
    "ipaexg*", "ipag*", "takao*gothic*", "vl-*gothic*", "notosanscjk*",
    "notosansjp*", "hiragino sans*", "arial unicode*", "droidsansfallback*", "wqy*",
    "dejavusans.*", "arial.*",
)  # fmt: skip


def font_folders() -> list[Path]:
    folders = [
        "/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts",
        "/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts",
        "%WINDIR%/Fonts", "%LOCALAPPDATA%/Microsoft/Windows/Fonts",
    ]  # fmt: skip
    return [Path(os.path.expanduser(os.path.expandvars(folder))) for folder in folders]


def register_font_for(letters: set[str]) -> tuple[str, set[str]]:
    """The name of a reportlab font for these letters, and the letters that it does not embed."""
    best, missing = None, letters
    for font in _installed() if letters else ():
        lacking = {letter for letter in letters if ord(letter) not in (font.getBestCmap() or {})}
        if len(lacking) < len(missing):
            best, missing = font, lacking
        if not missing:
            break
    # With no Japanese font installed, rely on the PDF reader's own.
    if best is None or (missing and not any(_is_wide(letter) for letter in letters - missing)):
        pdfmetrics.registerFont(UnicodeCIDFont(READERS_OWN))
        return READERS_OWN, {letter for letter in letters if not letter.isascii()}
    embedded = sorted(letters - missing)
    name = "Card-" + hashlib.sha256("".join(embedded).encode()).hexdigest()[:12]
    pdfmetrics.registerFont(TTFont(name, _truetype_subset(best, embedded, name)))
    return name, missing


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) == "W"


def _installed() -> Iterator[ttLib.TTFont]:
    paths = sorted(path for folder in font_folders() for path in folder.rglob("*.[oOtT][tT][fFcC]"))
    for pattern in _FILES:
        for path in paths:
            if fnmatch(unicodedata.normalize("NFC", path.name).lower(), pattern):
                try:
                    yield ttLib.TTFont(io.BytesIO(path.read_bytes()), fontNumber=0, lazy=True)
                except (OSError, ttLib.TTLibError):
                    continue


def _truetype_subset(font: ttLib.TTFont, letters: list[str], name: str) -> io.BytesIO:
    source, names, em = font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm
    glyphs, metrics = {}, {}
    for glyph in dict.fromkeys([font.getGlyphOrder()[0], *(names[ord(letter)] for letter in letters)]):
        outline, pen = DecomposingRecordingPen(source), TTGlyphPen(None)
        source[glyph].draw(outline)
        outline.replay(Cu2QuPen(pen, max_err=em / 1000))
        glyphs[glyph] = pen.glyph()
        glyphs[glyph].recalcBounds(None)
        metrics[glyph] = (source[glyph].width, glyphs[glyph].xMin)
    builder = FontBuilder(em, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(letter): names[ord(letter)] for letter in letters})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=round(0.88 * em), descent=-round(0.12 * em))
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupOS2(fsType=0)
    builder.setupPost(keepGlyphNames=False)
    file = io.BytesIO()
    builder.save(file)
    file.seek(0)
    return file
