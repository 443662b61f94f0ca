"""The shapes of a printed sheet, in millimetres from its top left corner, and their SVG and PDF."""

import io
import re
import unicodedata
from dataclasses import dataclass
from typing import Literal
from xml.sax.saxutils import escape

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from ejd.charts.fonts import register_font_for

INK = "#1a1a1a"
LINE_HEIGHT = 1.15
Anchor = Literal["start", "middle", "end"]


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None


@dataclass(frozen=True)
class Line:
    x1: float
    y1: float
    x2: float
    y2: float
    stroke: str = INK


@dataclass(frozen=True)
class Label:
    x: float
    baseline: float
    text: str
    size: float
    anchor: Anchor = "start"
    fill: str = INK


Shape = Box | Line | Label
_STROKE = 0.15


def text_width(text: str, size: float) -> float:
    """An upper estimate that needs no font file, so that the SVG and the PDF break lines alike."""
    if is_western(text):
        return stringWidth(text, "Helvetica", size)
    return size * sum(
        1.12 * stringWidth(letter, "Helvetica", 1) if is_western(letter) else 1 for letter in text
    )


def fitted(
    texts: list[str], box: Box, size: float, anchor: Anchor = "middle", fill: str = INK
) -> list[Label]:
    """The texts one under another in the box, wrapped and shrunk until they fit. None is cut short."""
    while True:
        lines = [line for text in texts for line in _wrapped(text, size, box.width)]
        too_wide = any(text_width(line, size) > box.width for line in lines)
        if not too_wide and len(lines) * size * LINE_HEIGHT <= box.height:
            break
        size *= 0.95
    x = box.x + box.width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
    top = box.y + (box.height - len(lines) * size * LINE_HEIGHT) / 2
    return [
        Label(x, top + size * (row * LINE_HEIGHT + 0.92), line, size, anchor, fill)
        for row, line in enumerate(lines)
    ]


def to_svg(pages: list[list[Shape]], width: float, height: float) -> bytes:
    """One drawing, with any further pages below the first."""
    total = height * len(pages)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}mm" height="{total:g}mm" '
        f'viewBox="0 0 {width:g} {total:g}" stroke-width="{_STROKE}" xml:lang="ja" '
        "font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\">"
    ]
    for number, page in enumerate(pages):
        parts += [f'<g transform="translate(0 {number * height:g})">', *map(_svg_element, page), "</g>"]
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *parts, "</svg>\n"]).encode()


def to_pdf(pages: list[list[Shape]], width: float, height: float, title: str) -> tuple[bytes, set[str]]:
    """The PDF, and the letters for which it has to rely on the reader's fonts."""
    texts = [shape.text for page in pages for shape in page if isinstance(shape, Label)]
    font, missing = register_font_for({letter for text in texts if not is_western(text) for letter in text})
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(width * mm, height * mm), invariant=True)
    canvas.setTitle(title)
    canvas.setViewerPreference("PrintScaling", "None")
    for page in pages:
        canvas.setLineWidth(_STROKE * mm)
        for shape in page:
            _draw(canvas, shape, height, font)
        canvas.showPage()
    canvas.save()
    return file.getvalue(), missing


def is_western(text: str) -> bool:
    return len(text.encode("cp1252", errors="ignore")) == len(text)


def _wrapped(text: str, size: float, width: float) -> list[str]:
    # Japanese may break anywhere, but a short name reads better a little smaller and whole.
    breakable = len(text) > 8 and any(unicodedata.east_asian_width(letter) == "W" for letter in text)
    lines = [""]
    for word in re.findall(r"[!-~]{1,16} ?|." if breakable else r"\S{1,16}\s?", text):
        if lines[-1] and text_width((lines[-1] + word).rstrip(), size) > width:
            lines.append("")
        lines[-1] += word
    return [line.strip() for line in lines]


def _svg_element(shape: Shape) -> str:
    if isinstance(shape, Box):
        return (
            f'<rect x="{shape.x:g}" y="{shape.y:g}" width="{shape.width:g}" height="{shape.height:g}" '
            f'fill="{shape.fill or "none"}" stroke="{shape.stroke or "none"}"/>'
        )
    if isinstance(shape, Line):
        return f'<path d="M{shape.x1:g} {shape.y1:g}L{shape.x2:g} {shape.y2:g}" stroke="{shape.stroke}"/>'
    return (
        f'<text x="{shape.x:g}" y="{shape.baseline:g}" font-size="{shape.size:.3f}" '
        f'text-anchor="{shape.anchor}" fill="{shape.fill}">{escape(shape.text)}</text>'
    )


def _draw(canvas: Canvas, shape: Shape, height: float, font: str) -> None:
    if isinstance(shape, Box):
        canvas.setFillColor(shape.fill or INK)
        canvas.setStrokeColor(shape.stroke or INK)
        bottom = height - shape.y - shape.height
        size = (shape.x * mm, bottom * mm, shape.width * mm, shape.height * mm)
        canvas.rect(*size, stroke=bool(shape.stroke), fill=bool(shape.fill))
    elif isinstance(shape, Line):
        canvas.setStrokeColor(shape.stroke)
        canvas.line(shape.x1 * mm, (height - shape.y1) * mm, shape.x2 * mm, (height - shape.y2) * mm)
    else:
        canvas.setFillColor(shape.fill)
        canvas.setFont("Helvetica" if is_western(shape.text) else font, shape.size * mm)
        write = {
            "start": canvas.drawString,
            "middle": canvas.drawCentredString,
            "end": canvas.drawRightString,
        }
        write[shape.anchor](shape.x * mm, (height - shape.baseline) * mm, shape.text)
