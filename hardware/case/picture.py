"""Pictures of the case, from a small depth-buffer renderer that needs no display or graphics card."""

import io

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from PIL import Image

from ejd.charts import card
from hardware.case import assembly
from hardware.case.dimensions import Plan
from hardware.case.solids import block, lettering, prism, union
from hardware.pcb.board import LAMPS, Box

Colour = tuple[int, int, int]
Scene = list[tuple[Manifold, Colour]]

SHELL, RED, WHITE = (92, 104, 124), (225, 45, 40), (250, 248, 240)
_COLOURS = {"the board": (30, 120, 70), "A1": (60, 165, 100), "the battery": (215, 160, 60), "spacer": WHITE}
_LIFTS = {"button": 104, "guide": 80, "baffle": 84, "nuts": 26}
_PIXELS_PER_MM = 14
_LIGHT = np.array([-0.35, 0.55, 0.76])


def _paint(corners: NDArray[np.float64], shade: NDArray[np.float64], canvas: NDArray[np.float64]) -> None:
    """Paints a triangle wherever it is the nearest so far. A pixel is red, green, blue and depth."""
    (left, top), (right, bottom) = corners[:, :2].min(0).astype(int), corners[:, :2].max(0).astype(int) + 1
    y, x = np.ogrid[top:bottom, left:right]
    a, b, c = (u * x + v * y + w for u, v, w in np.linalg.inv(np.c_[corners[:, :2], np.ones(3)]).T)
    depth = a * corners[0, 2] + b * corners[1, 2] + c * corners[2, 2]
    patch = canvas[top:bottom, left:right]
    nearer = (a >= -1e-9) & (b >= -1e-9) & (c >= -1e-9) & (depth > patch[..., 3])
    patch[nearer, :3], patch[nearer, 3] = shade, depth[nearer]


def _render(scene: Scene, turn: float, tilt: float) -> bytes:
    triangles, colours = [], []
    for solid, colour in scene:
        mesh = solid.rotate((0, 0, turn)).rotate((-tilt, 0, 0)).to_mesh()
        triangles.append(np.array(mesh.vert_properties[:, :3], float)[mesh.tri_verts])
        colours += [colour] * len(mesh.tri_verts)
    corners = np.concatenate(triangles)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facing = normals[:, 2] > 1e-6
    light = normals[facing] @ _LIGHT / np.linalg.norm(normals[facing], axis=1)
    shades = np.array(colours)[facing] * (0.5 + 0.55 * light.clip(0))[:, None]

    corners = corners[facing] * (1, -1, 1) * _PIXELS_PER_MM
    corners += 40 - corners.min((0, 1))
    width, height = corners.max((0, 1))[:2].astype(int) + 40
    canvas = np.full((height, width, 4), (255.0, 255, 255, 0))
    for triangle, shade in zip(corners, shades, strict=True):
        _paint(triangle, shade, canvas)
    # Ink the steps in depth, which shading alone leaves invisible between parallel faces.
    depth = canvas[..., 3]
    bend = sum(abs(np.roll(depth, 1, axis) + np.roll(depth, -1, axis) - 2 * depth) for axis in (0, 1))
    canvas[np.asarray(bend) > 2.5, :3] *= 0.55

    png = io.BytesIO()
    image = Image.fromarray(canvas[..., :3].clip(0, 255).astype(np.uint8)).reduce(2)
    image.quantize(128, Image.Quantize.FASTOCTREE).save(png, "PNG", optimize=True)
    return png.getvalue()


def _two_tone(lid: Manifold, plan: Plan) -> Scene:
    """As it prints with a change of filament at the lid's top face."""
    above, below = lid.split_by_plane((0, 0, 1), plan.rim + plan.size.lid + 0.01)
    return [(below, SHELL), (above, WHITE)]


def _blank_card(plan: Plan) -> Scene:
    (x, y), z = plan.card.centre, plan.rim + plan.size.lid
    rules = [
        block(Box.at((x + n * card.PITCH, y), 0.4, card.CARD_HEIGHT - 7), z, z + 0.35) for n in range(-3, 4)
    ]
    places = {str(n): (x + (n - 3.5) * card.PITCH, plan.card.front + 7) for n in range(1, 7)}
    rules += [prism(lettering(column, at, 3), z, z + 0.35) for column, at in places.items()]
    return [(block(plan.card, z, z + 0.3), (245, 232, 190)), (union(rules), (70, 60, 50))]


def closed(pieces: dict[str, Manifold], plan: Plan) -> bytes:
    placed, things = assembly.assembled(pieces, plan), assembly.contents(plan)
    scene = _two_tone(placed.pop("lid"), plan) + _blank_card(plan)
    scene += [(solid, RED if "button" in name else SHELL) for name, solid in placed.items()]
    scene += [(things[lamp], RED) for lamp in LAMPS] + [(things["SW3"], (190, 190, 190))]
    return _render(scene, turn=24, tilt=48)


def exploded(pieces: dict[str, Manifold], plan: Plan) -> bytes:
    """From the rear right, to show the battery bay and the USB opening."""
    placed, things = assembly.assembled(pieces, plan), assembly.contents(plan)
    del things["the card"], things["the solder joints"]
    scene = [(half.translate((0, 0, 168)), colour) for half, colour in _two_tone(placed.pop("lid"), plan)]
    moves = {"base": (0, 0, 0), "door": (0, 62, 0), "the battery": (0, 40, 0)}
    for name, solid in (placed | things).items():
        lift = _LIFTS.get(name.split()[-1], 58)
        plain = RED if "button" in name or name in LAMPS else SHELL if name in placed else (150, 150, 150)
        scene.append((solid.translate(moves.get(name, (0, 0, lift))), _COLOURS.get(name, plain)))
    return _render(scene, turn=-150, tilt=60)
