"""Draws a step of the breadboard build, over a faint copy of the steps before it."""

import math
from collections.abc import Iterator, Sequence

from hardware import svg
from hardware.breadboard.layout import BUILDS, ROWS, Hole, Item, Step
from hardware.pcb.board import LAMPS
from hardware.pcb.circuit import PICO, Circuit, Part
from hardware.svg import Point

GRID = 20
# Rows in holes down from row j; the channel is three holes wide.
_DOWN = {"T": -3.0, "B": 14.0} | {row: float(9 - n + 2 * (n < 5)) for n, row in enumerate(ROWS)}
_SMALL_ORIGIN = (33, 30)
_LEAD = "#777"


def _at(hole: Hole) -> Point:
    across, down = _SMALL_ORIGIN if hole.small else (0, 0)
    return (hole.column + across) * GRID, (_DOWN[hole.row] + down) * GRID


def _middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def _breadboard(small: bool) -> Iterator[str]:
    columns = 30 if small else 63
    (left, top), (right, bottom) = _at(Hole(small, "j", 1)), _at(Hole(small, "a", columns))
    centre, width = _middle([(left, top), (right, bottom)]), right - left + 3.5 * GRID
    yield svg.rect(centre, width, 21.5 * GRID, "#f4f1e8", rx=8, stroke="#bbb")
    yield svg.rect(centre, width, 0.8 * GRID, "#ddd8c8")
    for row in ROWS:
        y = _at(Hole(small, row, 1))[1]
        yield svg.line([(left, y), (right + 1, y)], "#aaa", 6, stroke_dasharray=f"0 {GRID}")
        yield from (svg.text((x, y), row) for x in (left - GRID, right + GRID))
    for rail, outward in (("T", -1), ("B", 1)):
        y = _at(Hole(small, rail, 1))[1]
        for sign, colour, holes_out, stripe in (("−", "#26c", 0, -0.6), ("+", "#d33", 1, 1.6)):
            holes = (Hole(small, rail, column) for column in range(1, columns + 1))
            row_y, stripe_y = y + outward * holes_out * GRID, y + outward * stripe * GRID
            yield "".join(svg.circle((_at(hole)[0], row_y), 3, "#aaa") for hole in holes if hole.exists)
            yield svg.line([(left, stripe_y), (right, stripe_y)], colour, 1.5)
            yield svg.text((left - GRID, row_y), sign, 17, colour)
    for column in (1, *range(5, columns + 1, 5)):
        x = _at(Hole(small, "a", column))[0]
        yield from (svg.text((x, y), str(column), 11) for y in (top - 0.9 * GRID, bottom + 0.9 * GRID))


def _wire(item: Item) -> Iterator[str]:
    start, end = path = [_at(hole) for hole in item.holes]
    if item.lane is not None:
        path = [start, (start[0], item.lane * GRID), (end[0], item.lane * GRID), end]
    yield svg.line(path, "white", 7.5) + svg.line(path, item.colour, 4.5)
    yield "".join(svg.circle(point, 5.5, item.colour, stroke=svg.INK) for point in (start, end))
    if item.lane is not None:
        words = f"{item.holes[0]} to {item.holes[1]}"
        yield svg.tag((end[0] + 3 * GRID, item.lane * GRID), words, item.colour)


def _between_boards(wires: Sequence[Item]) -> Iterator[str]:
    """Drawn whole, these wires would hide the parts: their ends share a letter instead."""
    for row, (letter, item) in enumerate(zip("UVWXYZ", wires, strict=False)):
        key = (_SMALL_ORIGIN[0] * GRID, (17.2 + 1.15 * row) * GRID)
        for point in (key, *(_at(hole) for hole in item.holes)):
            yield svg.circle(point, 9.5, item.colour) + svg.text(
                point, letter, 13, "white", font_weight="bold"
            )
        words = f"Wire, {item.purpose}: {item.holes[0]} to {item.holes[1]}"
        yield svg.text((key[0] + GRID, key[1]), words, 15, text_anchor="start")


def _pico(part: Part, points: list[Point]) -> Iterator[str]:
    x, y = _middle(points)
    yield svg.rect((x, y), 20.1 * GRID, 8.2 * GRID, "#1d7a46", rx=6)
    yield svg.rect((x + 9.4 * GRID, y), 2.2 * GRID, 2.4 * GRID, "#ccc", stroke="#777")
    yield svg.text((x + 9.4 * GRID, y), "USB") + svg.text((x, y), "Pico", 18, "white")
    for pin, (px, py) in enumerate(points, 1):
        name = part.pin_names[str(pin)].split("_ADC")[0].replace("GPIO", "GP").removeprefix("ADC_")
        turn = f"rotate(-90 {px:g} {py:g})"
        inward, anchor = (-10, "end") if pin <= 20 else (10, "start")
        yield svg.circle((px, py), 5, "#e6c34a")
        yield svg.text((px + inward, py), name, 10, "white", transform=turn, text_anchor=anchor)


def _axial(part: Part, points: list[Point]) -> Iterator[str]:
    """A resistor, or a diode with its band towards pin 1."""
    (x1, y1), (x2, y2) = points
    x, y = _middle(points)
    degrees = math.degrees(math.atan2(y2 - y1, x2 - x1))
    flipped = not -90 <= degrees < 90
    diode = part.kind == "D"
    length = min(math.dist(*points) - 8, 58)
    body = svg.rect((x, y), length, 17, "#333" if diode else "#e3c592", rx=6, stroke="#654")
    if diode:
        body += svg.rect((x + (length / 2 - 9) * (1 if flipped else -1), y), 7, 17, "#eee")
    words = part.reference if diode or length < 45 else f"{part.reference} {part.value}"
    body += svg.text((x, y), words, 11, "white" if diode else svg.INK, font_weight="bold")
    yield svg.element("g", body, transform=f"rotate({degrees + 180 * flipped:.0f} {x:g} {y:g})")


def _part(part: Part, points: list[Point]) -> Iterator[str]:
    name = part.reference
    x, y = centre = _middle(points)
    if name == PICO:
        yield from _pico(part, points)
        return
    if part.kind == "BT":
        box = (x - GRID, y + 5.5 * GRID)
        for point, colour, apart in zip(points, ("red", "black"), (-8, 8), strict=True):
            yield svg.line([point, (box[0] + apart, point[1] + 20), (box[0] + apart, box[1])], colour, 4)
            yield svg.circle(point, 5.5, colour)
        yield svg.tag(box, "BT1, three AA cells in a switched box")
        return
    yield "".join(svg.circle(point, 4, _LEAD) for point in points)
    if len(points) == 2:
        yield svg.line(points, _LEAD, 2.5)
    if name in LAMPS:
        yield svg.circle(centre, 19, "#e22", stroke="#800") + svg.text(centre, name[1], 20, "white")
        yield svg.text((x + 12, points[1][1] - 5), "+", 15, "#c00", font_weight="bold")
    elif part.kind in ("R", "D"):
        yield from _axial(part, points)
    elif part.kind == "C":
        yield svg.rect(centre, 18, 36, "#e8973a", rx=9, stroke="#854") + svg.text(centre, name, 11)
    elif part.kind == "BZ":
        yield svg.circle(centre, 48, "#333") + svg.text((x, y - 22), "BZ1", fill="white")
        yield "".join(svg.circle(point, 4, "#ccc") for point in points)
    elif name == "U1":
        yield svg.rect(centre, 4 * GRID, 2.5 * GRID, "#333") + svg.circle((x - 2 * GRID, y), 7, "#ddd8c8")
        yield svg.text((x + 3, y), "U1", fill="white") + svg.circle((x - 30, y + 16), 3, "white")
    else:
        yield svg.rect(centre, 48, 48, "#bbb", rx=3, stroke="#555") + svg.circle(centre, 17, "#333")
        yield svg.text(centre, name, 11, "white")


def _items(items: Sequence[Item], circuit: Circuit) -> Iterator[str]:
    for item in items:
        if item.reference:
            yield from _part(circuit.parts[item.reference], [_at(hole) for hole in item.holes])
    wires = [item for item in items if not item.reference]
    crossing = [item for item in wires if item.holes[0].small != item.holes[1].small]
    for item in wires:
        if item not in crossing:
            yield from _wire(item)
    yield from _between_boards(crossing)


def draw_step(name: str, steps: Sequence[Step], circuit: Circuit) -> str:
    build = next(build for build in BUILDS if name in build)
    step = next(step for step in steps if step.name == name)
    before = [item for s in steps if s.name in build[: build.index(name)] for item in s.items]
    # The Pico's pin names and the small board's ground wires belong in every picture that has them.
    kept = [item for item in before if item.reference == PICO or any(hole.small for hole in item.holes)]
    beneath = [item for item in before if step.optional and item.lane is not None]
    faint = "\n".join(_items([item for item in before if item not in kept + beneath], circuit))
    shapes = [*_breadboard(False), *(_breadboard(True) if step.optional else ())]
    shapes += [svg.element("g", faint, opacity=0.3 if step.optional else 0.5)]
    shapes += _items([*kept, *step.items], circuit)
    left, top, bottom = (27.5, -6, 49.5) if step.optional else (-1.5, -9, 23.5)
    return svg.page(f"Breadboard: {name}", left * GRID, top * GRID, 65.5 * GRID, bottom * GRID, shapes) + "\n"
