"""Measures the meshes that a builder prints, against the board file."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

from manifold3d import JoinType, Manifold
from trimesh import Trimesh

from ejd.charts import card
from hardware.case import assembly, dimensions
from hardware.case.dimensions import Plan
from hardware.case.model import GUIDE_POCKET
from hardware.case.solids import block, disc, from_mesh, rectangle, union
from hardware.pcb.board import BUTTONS, HOLES, LAMPS, Box, Point
from hardware.pcb.circuit import PICO

ALIGNED = 0.05  # mm
TOUCHING = 0.05  # mm3 of overlap, which is rounding
MOST_TILT = 2.5  # degrees
WIDEST_LIP = 2.5  # the card keeps its print further than this from its edges


def _check_overhangs(name: str, solid: Manifold) -> Iterator[str]:
    """Each millimetre of height may reach a millimetre beyond the one below it."""
    below = solid.slice(0.03)
    for step in range(1, math.ceil(solid.bounding_box()[5])):
        layer = solid.slice(step + 0.03)
        if (layer - below.offset(1.05, JoinType.Round)).area() > 0.05:
            yield f"the {name} needs support at {step} mm"
        below = layer


def _check_room(pieces: dict[str, Manifold], plan: Plan) -> Iterator[str]:
    placed = assembly.assembled(pieces, plan)
    for thing, space in (assembly.contents(plan) | assembly.ways_in(plan)).items():
        for name, solid in placed.items():
            if (name, thing) != ("door", "the battery's way out") and (solid ^ space).volume() > TOUCHING:
                yield f"the {name} is in the way of {thing}"
    # A switch may stand 0.4 mm taller than its drawing; its button must not then be held down.
    for pressed in (-0.4, dimensions.PUSH_TRAVEL):
        for (a, first), (b, second) in combinations(assembly.assembled(pieces, plan, pressed).items(), 2):
            if (first ^ second).volume() > TOUCHING:
                yield f"the {a} and the {b} collide"


def _check_fitting(base: Manifold, plan: Plan) -> Iterator[str]:
    """The board goes in tilted, switch first, and then swings down."""
    things = assembly.contents(plan)
    board = union(things[name] for name in ("the board", "the solder joints", "SW3", PICO))
    hinged = board.translate((0, 0, -plan.board_bottom))
    for degrees, out in ((3, 0), (7, 0.2), (11, 0.5), (15, 0.8), (15, 3), (15, 6)):
        swung = hinged.rotate((0, -degrees, 0)).translate((out, 0, plan.board_bottom + out * 0.27))
        if (swung ^ base).volume() > TOUCHING:
            yield "the board cannot be tilted into the base"


def _check_nuts(base: Manifold, plan: Plan) -> Iterator[str]:
    for seated, lifted, spun in zip(
        assembly.nuts(plan),
        assembly.nuts(plan, lift=plan.rim),
        assembly.nuts(plan, turned_by=30),
        strict=True,
    ):
        if (Manifold.batch_hull([seated, lifted]) ^ base).volume() > TOUCHING:
            yield "a nut cannot be dropped into the base"
        if (spun ^ base).volume() <= TOUCHING:
            yield "a nut can spin in the base"


def _check_baffle(placed: dict[str, Manifold], plan: Plan) -> Iterator[str]:
    """Between each two lamps there must be a wall, from their feet to just under the lid."""
    for (left, a), (right, b) in pairwise(zip(LAMPS, plan.board.centres(LAMPS), strict=True)):
        between = Box.at(Box.around((a, b)).centre, 1, dimensions.LAMP_RIM)
        wall = block(between, plan.board_top + plan.spacer_height, plan.rim - 0.3)
        if (wall - placed["baffle"]).volume() > TOUCHING:
            yield f"{left} can shine on {right}"


def _radius(solid: Manifold, centre: Point, z: float) -> float:
    """From a point to the nearest outline, at one height."""
    corners = (corner for outline in solid.slice(z).to_polygons() for corner in outline)
    return min((math.dist(corner, centre) for corner in corners), default=math.inf)


def button_tilt(pieces: dict[str, Manifold], plan: Plan) -> float:
    """How many degrees a button can lean, from its play at the top of the lid and the bottom of its guide."""
    placed, centre = assembly.assembled(pieces, plan), plan.board.footprints[BUTTONS[0]].centre
    high, low = plan.rim + plan.size.lid + plan.size.collar - 0.1, plan.board_top + GUIDE_POCKET + 0.1
    play = sum(
        _radius(placed[holder], centre, z) - _radius(placed["left button"], centre, z)
        for holder, z in (("lid", high), ("left guide", low))
    )
    # The guide itself can slide on the switch.
    return math.degrees(math.atan((play + plan.size.fit) / (high - low)))


def _holes(solid: Manifold, z: float) -> list[Point]:
    """The centres of the outlines that wind clockwise."""
    centres = []
    for outline in solid.slice(z).to_polygons():
        x, y = outline.T
        if x[:-1] @ y[1:] - x[1:] @ y[:-1] + x[-1] * y[0] - x[0] * y[-1] < 0:
            centres.append(Box.around(outline).centre)
    return centres


def _check_holes(pieces: dict[str, Manifold], plan: Plan) -> Iterator[str]:
    parts = plan.board.footprints
    in_lid = _holes(pieces["lid"], plan.size.lid - 0.7)
    in_standoffs = _holes(pieces["base"], plan.board_bottom - 0.5)
    in_spacer, in_posts = _holes(pieces["spacer"], 1), _holes(pieces["base"], plan.rim - 1)
    wanted = [("base", in_standoffs, name, parts[name].centre) for name in HOLES]
    wanted += [("lid", in_lid, name, parts[name].centre) for name in LAMPS + BUTTONS]
    wanted += [("spacer", in_spacer, name, pad) for name in LAMPS for pad in parts[name].pads]
    wanted += [("lid", in_lid, "BOOTSEL", plan.bootsel)]
    for screw in plan.lid_screws:
        wanted += [("lid", in_lid, "a lid screw", screw), ("base", in_posts, "a lid screw", screw)]
    for piece, holes, name, centre in wanted:
        if all(math.dist(hole, centre) > ALIGNED for hole in holes):
            yield f"the {piece} has no hole in line with {name}"

    x, y = parts["BZ1"].centre
    over_piezo = disc((x, y), 12) - pieces["lid"].slice(plan.size.lid / 2)
    if over_piezo.area() < 30 or x > plan.lamp_row[0]:
        yield "the piezo is not behind the left grille"


def _check_card(lid: Manifold, plan: Plan) -> Iterator[str]:
    """Finds where the rails hold the card, and so where its columns fall."""
    across = rectangle(Box.at(plan.card.centre, plan.outside.width + 20, 1))

    def between_rails(z: float) -> Box:
        return max((Box(*gap.bounds()) for gap in (across - lid.slice(z)).decompose()), key=lambda b: b.width)

    slot = between_rails(plan.size.lid + 0.2)
    if not 0 < slot.width - card.CARD_WIDTH <= 1:
        yield f"the card's slot is {slot.width:.1f} mm wide"
    for column, (x, _) in enumerate(plan.board.centres(LAMPS), 1):
        if abs(slot.centre[0] + (column - 3.5) * card.PITCH - x) > ALIGNED:
            yield f"the card's column {column} is not over its lamp"
    lips = between_rails(plan.size.lid + plan.size.card_slot + plan.size.lip + 0.2)
    if not 1 <= (cover := (slot.width - lips.width) / 2) <= WIDEST_LIP:
        yield f"the holder's lips cover {cover:.1f} mm of the card"


def check_case(meshes: dict[str, Trimesh], plan: Plan) -> list[str]:
    faults = [f"the {name} is not watertight" for name, mesh in meshes.items() if not mesh.is_volume]
    if faults:
        return faults  # Nothing else can be measured on a leaking mesh.
    pieces = {name: from_mesh(mesh) for name, mesh in meshes.items()}
    for name, solid in pieces.items():
        if len(solid.decompose()) != 1:
            faults.append(f"the {name} is not one piece")
        faults += _check_overhangs(name, solid)
    faults += [*_check_room(pieces, plan), *_check_holes(pieces, plan), *_check_card(pieces["lid"], plan)]
    faults += _check_fitting(pieces["base"], plan)
    faults += [*_check_nuts(pieces["base"], plan), *_check_baffle(assembly.assembled(pieces, plan), plan)]
    # A looser fit is the builder's choice, and is allowed its share.
    if (tilt := button_tilt(pieces, plan)) > MOST_TILT * max(1, plan.size.fit / dimensions.Parameters.fit):
        faults.append(f"a button can tilt by {tilt:.1f} degrees")
    return list(dict.fromkeys(faults))
