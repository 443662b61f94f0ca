"""Simple shapes, lettering, and meshes in and out of manifold3d."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont
from manifold3d import CrossSection, JoinType, Manifold, Mesh, OpType
from trimesh import Trimesh

from hardware.pcb.board import Box, Point

SEGMENTS = 48


def rectangle(box: Box) -> CrossSection:
    return CrossSection.square((box.width, box.depth)).translate((box.left, box.front))


def rounded(shape: CrossSection, radius: float) -> CrossSection:
    return shape.offset(-radius).offset(radius, JoinType.Round, 2, SEGMENTS)


def disc(centre: Point, diameter: float) -> CrossSection:
    return CrossSection.circle(diameter / 2, SEGMENTS).translate(centre)


def hexagon(centre: Point, width: float) -> CrossSection:
    """`width` is across the flats, which face left and right."""
    return CrossSection.circle(width / 3**0.5, 6).rotate(30).translate(centre)


def prism(shape: CrossSection, bottom: float, top: float) -> Manifold:
    return shape.extrude(top - bottom).translate((0, 0, bottom))


def block(box: Box, bottom: float, top: float) -> Manifold:
    return prism(rectangle(box), bottom, top)


def post(centre: Point, diameter: float, bottom: float, top: float) -> Manifold:
    return prism(disc(centre, diameter), bottom, top)


def turned(centre: Point, *profile: Point) -> Manifold:
    """A solid of revolution, from its (diameter, z) pairs, bottom first."""
    outline = [(0, profile[0][1]), *((diameter / 2, z) for diameter, z in profile), (0, profile[-1][1])]
    return CrossSection([outline]).revolve(SEGMENTS).translate((*centre, 0))


def along_x(shape: CrossSection, left: float, right: float) -> Manifold:
    """Extrudes a shape drawn in y and z."""
    return prism(shape, left, right).rotate((90, 0, 90))


def along_y(shape: CrossSection, front: float, rear: float) -> Manifold:
    """Extrudes a shape drawn in x and z."""
    return prism(shape, -rear, -front).rotate((90, 0, 0))


def gabled(shape: CrossSection, shoulder: Point, half_width: float) -> CrossSection:
    """Roofs a hole in a wall at 45 degrees, so that it prints without support."""
    x, z = shoulder
    return shape + CrossSection([[(x - half_width, z), (x + half_width, z), (x, z + half_width)]])


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


class _Outliner(BasePen):  # type: ignore[misc]
    """Flattens a glyph's curves into polygons."""

    def __init__(self, glyphs: Any) -> None:
        super().__init__(glyphs)
        self.contours: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:  # noqa: N802
        self.contours.append([point])

    def _lineTo(self, point: Point) -> None:  # noqa: N802
        self.contours[-1].append(point)

    def _curveToOne(self, *controls: Point) -> None:  # noqa: N802
        points = np.array([self.contours[-1][-1], *controls])
        for t in (1 / 3, 2 / 3, 1):
            x, y = np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ points
            self.contours[-1].append((x, y))


@cache
def _font() -> TTFont:
    """Bitstream Vera Bold comes with reportlab, so the lettering is the same everywhere."""
    return TTFont(str(files("reportlab") / "fonts" / "VeraBd.ttf"))


def lettering(words: str, centre: Point, height: float) -> CrossSection:
    glyphs, names = _font().getGlyphSet(), _font().getBestCmap()
    line, advance = CrossSection(), 0
    for character in words:
        glyph, pen = glyphs[names[ord(character)]], _Outliner(glyphs)
        glyph.draw(pen)
        # TrueType winds its outlines clockwise.
        line += CrossSection([contour[::-1] for contour in pen.contours]).translate((advance, 0))
        advance += glyph.width
    box = Box(*line.bounds())
    x, y = box.centre
    return line.translate((-x, -y)).scale((height / box.depth,) * 2).translate(centre)


def to_mesh(solid: Manifold) -> Trimesh:
    # Slivers thinner than this would collapse in an STL's single precision.
    mesh = solid.as_original().simplify(0.002).to_mesh()
    return Trimesh(mesh.vert_properties[:, :3], mesh.tri_verts)


def from_mesh(mesh: Trimesh) -> Manifold:
    return Manifold(Mesh(np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32)))
