"""A page that shows where each part goes. Links and style sheets do the work, so it needs no script."""

from collections.abc import Iterator
from html import escape

from hardware import svg
from hardware.pcb import bom
from hardware.pcb.board import LAMPS, Board, Box, Footprint, Point
from hardware.pcb.circuit import PICO, Circuit

__all__ = ["draw"]

_SCALE = 10
# Which way round a part goes, and the pin that the map marks.
_WAYS = {
    PICO: ("Its two sockets go here. USB to the right; pin 1 is marked", "1"),
    "BT1": ("Red lead in the marked hole", "1"),
    **dict.fromkeys(LAMPS, ("Long leg in the marked hole", "2")),
    **dict.fromkeys(("D7", "D8"), ("Band towards the marked hole", "1")),
    **dict.fromkeys(("Q1", "U2"), ("Flat face towards the lamps; pin 1 is marked", "1")),
    "U1": ("In its socket, notch to the left; pin 1 is marked", "1"),
}
_STYLE = """
body { margin: 0; font: 16px system-ui, sans-serif; background: white; color: #222 }
figure { position: sticky; top: 0; margin: 0; background: white; z-index: 1 }
svg { display: block; width: 100%; max-height: 50vh }
main { padding: 0 12px 50vh }
ul { padding: 0 }
li { display: flex; border-top: 1px solid #ccc; scroll-margin-top: 52vh }
li a { flex: 1; padding: 8px; color: inherit; text-decoration: none }
li label { display: grid; place-items: center; min-width: 48px }
li input { width: 24px; height: 24px }
li:target { background: #ffe066 }
small { display: block }
svg a { --body: #dfe8df }
@media (min-width: 800px) {
  body { display: grid; grid-template-columns: 3fr 2fr; align-items: start }
  svg { max-height: 100vh }
  li { scroll-margin-top: 40vh }
}
"""


def _at(point: Point) -> Point:
    return point[0] * _SCALE, -point[1] * _SCALE


def _plate(box: Box, fill: str) -> str:
    return svg.rect(_at(box.centre), box.width * _SCALE, box.depth * _SCALE, fill, rx=8, stroke=svg.INK)


def _shapes(name: str, footprint: Footprint) -> Iterator[str]:
    body = footprint.body
    yield _plate(body, "var(--body)")
    marked = _WAYS[name][1] if name in _WAYS else None
    for number, pad in zip(footprint.pad_numbers, footprint.pads, strict=True):
        yield svg.circle(_at(pad), *((9, "#d00") if number == marked else (6, "#888")), stroke="white")
    x, y = _at(body.centre)
    if any(abs(_at(pad)[0] - x) < 22 and abs(_at(pad)[1] - y) < 16 for pad in footprint.pads):
        yield svg.text(_at((footprint.centre[0], body.rear + 1.3)), name, 20, "white", font_weight="bold")
    else:
        turn = -90 if body.width < 3 else 0
        yield svg.text((x, y), name, 20, font_weight="bold", transform=f"rotate({turn} {x:.0f} {y:.0f})")


def _row(line: bom.Line) -> str:
    key, names = line.references[0], " ".join(line.references)
    way = f"<small><b>{_WAYS[key][0]}.</b></small>" if key in _WAYS else ""
    about = escape(". ".join(filter(None, (line.description, f"{line.manufacturer} {line.mpn}", line.note))))
    return (
        f'<li id="{key}"><label><input type="checkbox" aria-label="{names} fitted"></label>'
        f'<a href="#{key}"><b>{names}</b>: {escape(line.value)}{way}<small>{about}</small></a></li>'
    )


def draw(circuit: Circuit, board: Board) -> str:
    lines = bom.group(bom.bought(circuit))
    shapes, rules = [_plate(board.outline, "#1d6a40")], []
    for line in lines:
        key = line.references[0]
        parts = "".join(shape for name in line.references for shape in _shapes(name, board.footprints[name]))
        shapes.append(svg.element("a", f"<title>{escape(line.value)}</title>{parts}", href=f"#{key}"))
        rules.append(f'body:has(#{key} :checked) svg [href="#{key}"] {{ opacity: 0.45 }}')
        rules.append(f'body:has(#{key}:target) svg [href="#{key}"] {{ --body: #ffd400; opacity: 1 }}')
    for name in (name for name, part in circuit.parts.items() if part.kind == "TP"):
        x, y = _at(board.footprints[name].centre)
        shapes += [svg.circle((x, y), 9, "#ccc"), svg.text((x, y - 20), name, 15, "white")]
    right, bottom = _at((board.outline.right, board.outline.front))
    picture = svg.page("The board from above", -50, -10, right + 30, bottom + 10, shapes)
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            "<title>ejd: parts map</title>",
            f"<style>{_STYLE}",
            *rules,
            f"</style>\n<figure>{picture}</figure>",
            "<main><h1>Parts map</h1>",
            "<p>Choose a line or a part to find the other. Tick off what you have fitted.</p><ul>",
            *map(_row, lines),
            "</ul></main>\n</html>\n",
        ]
    )
