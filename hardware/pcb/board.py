"""Where things are on the board. Needs no KiCad.

Millimetres from the board's rear left corner, seen from above: x to the right, y to the rear.
KiCad's own y runs the other way.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import sexpdata

from ejd.core.errors import EjdError

Point = tuple[float, float]
Node = list[Any]

LAMPS = tuple(f"D{face}" for face in range(1, 7))
BUTTONS = ("SW1", "SW2")
HOLES = ("H1", "H2", "H3", "H4")
BRIDGEABLE = 5.0  # between pads


@dataclass(frozen=True)
class Box:
    left: float
    front: float
    right: float
    rear: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def at(cls, centre: Point, width: float, depth: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.front + self.rear) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def depth(self) -> float:
        return self.rear - self.front


@dataclass(frozen=True)
class Footprint:
    name: str
    origin: Point
    degrees: float
    local_pads: tuple[Point, ...]
    pad_numbers: tuple[str, ...]  # empty for a bare hole
    local_body: tuple[Point, ...]
    keep_outs: tuple[str, ...]

    def on_board(self, local: Point) -> Point:
        """Where a point of the library footprint, in KiCad's coordinates, ends up."""
        x, y = local[0], -local[1]
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        return self.origin[0] + x * cos - y * sin, self.origin[1] + x * sin + y * cos

    @property
    def pads(self) -> list[Point]:
        return [self.on_board(pad) for pad in self.local_pads]

    @property
    def centre(self) -> Point:
        return Box.around(self.pads).centre

    @property
    def neighbours(self) -> list[tuple[str, str]]:
        """The pairs of pins that one blob of solder could join."""
        pins = [
            (number, pad) for number, pad in zip(self.pad_numbers, self.local_pads, strict=True) if number
        ]
        gaps = [(math.dist(p, q), (a, b)) for (a, p), (b, q) in combinations(pins, 2) if a != b]
        pitch = min([BRIDGEABLE, *(gap for gap, _ in gaps)])
        return list(dict.fromkeys(pair for gap, pair in gaps if gap < pitch + 0.1))

    @property
    def body(self) -> Box:
        return Box.around(self.on_board(point) for point in self.local_body)


@dataclass(frozen=True)
class Board:
    outline: Box
    thickness: float
    copper_layers: int
    footprints: dict[str, Footprint]

    def centres(self, references: Iterable[str]) -> list[Point]:
        return [self.footprints[reference].centre for reference in references]


def _children(node: Node, *tags: str) -> list[Node]:
    return [child for child in node if isinstance(child, list) and str(child[0]) in tags]


def _values(node: Node, tag: str) -> Node:
    return _children(node, tag)[0][1:]


def _drawn(node: Node, layer: str, prefix: str) -> list[Point]:
    """The points that bound the lines, arcs and circles on a layer."""
    points: list[Point] = []
    for shape in _children(node, *(prefix + kind for kind in ("line", "rect", "arc", "circle", "poly"))):
        if _values(shape, "layer") != [layer]:
            continue
        corners = _children(shape, "start", "mid", "end", "center")
        corners += [corner for outline in _children(shape, "pts") for corner in _children(outline, "xy")]
        found = [(corner[1], corner[2]) for corner in corners]
        if _children(shape, "center"):
            (x, y), radius = found[0], math.dist(*found)
            found = [(x - radius, y - radius), (x + radius, y + radius)]
        points += found
    return points


def _footprint(node: Node, corner: Point) -> Footprint:
    x, y, *degrees = _values(node, "at")
    pads = tuple((at[0], at[1]) for at in (_values(pad, "at") for pad in _children(node, "pad")))
    return Footprint(
        name=node[1].partition(":")[2],
        origin=(x - corner[0], corner[1] - y),
        degrees=degrees[0] if degrees else 0,
        local_pads=pads,
        pad_numbers=tuple(str(pad[1]) for pad in _children(node, "pad")),
        local_body=tuple(_drawn(node, "F.Fab", "fp_")) or pads,
        keep_outs=tuple(name[1] for zone in _children(node, "zone") for name in _children(zone, "name")),
    )


def read_board(path: Path) -> Board:
    try:
        tree = sexpdata.loads(path.read_text(encoding="utf-8-sig"), nil=None, true=None)
        edge = Box.around(_drawn(tree, "Edge.Cuts", "gr_"))
        footprints = {
            field[2]: _footprint(node, (edge.left, edge.front))
            for node in _children(tree, "footprint")
            for field in _children(node, "property")
            if field[1] == "Reference"
        }
        return Board(
            outline=Box(0, -edge.depth, edge.width, 0),
            thickness=_values(_children(tree, "general")[0], "thickness")[0],
            copper_layers=sum(layer[1].endswith(".Cu") for layer in _values(tree, "layers")),
            footprints=footprints,
        )
    except Exception as error:  # sexpdata's errors share no narrower base
        raise EjdError(
            f"{path} cannot be read as a KiCad board with an outline ({type(error).__name__}). "
            "Open it in KiCad 9 and save it again."
        ) from error
