"""The printed pieces, each the way up that it prints. Nothing leans out by more than 45 degrees."""

from manifold3d import CrossSection, JoinType, Manifold

from hardware.case import dimensions
from hardware.case.dimensions import Plan
from hardware.case.solids import (
    along_x,
    along_y,
    block,
    disc,
    gabled,
    hexagon,
    lettering,
    post,
    prism,
    rectangle,
    rounded,
    turned,
    union,
)
from hardware.pcb.board import BUTTONS, HOLES, LAMPS, Box, Point

CORNER = 4.5
SCREW_HOLE = 3.3
ALCOVE = 36
CAP, CAP_RIM, CAP_STEM = 13.0, 16.0, 6.4
CAP_PLAY = 0.8  # how far a button can lift before the lid stops it
COUNTERSINK = 1.2  # for the button's rim, under the lid
GUIDE_HEIGHT, GUIDE_POCKET = 12.0, 5.5
BAFFLE_GAP = 0.2  # under the lid
ENGRAVED, RAISED = 0.4, 0.6


def _shell(plan: Plan) -> Manifold:
    """The walls step in at the switch and the USB socket, to bring both within reach."""
    size, outside, board = plan.size, plan.outside, plan.board.outline
    reach = size.gap + size.wall
    outline = rounded(rectangle(outside), CORNER)
    for y, left, right in (
        (plan.switch[1], outside.left - 1, board.left - reach),
        (plan.usb[1], board.right + reach, outside.right + 1),
    ):
        outline -= rectangle(Box(left, y - ALCOVE / 2, right, y + ALCOVE / 2))
    door = plan.door
    outline -= rectangle(Box(door.left - size.fit, door.front, door.right + size.fit, door.rear + 1))
    inside = outline.offset(-size.wall, JoinType.Miter)
    return prism(outline, 0, plan.rim) - prism(inside, size.floor, plan.rim + 1)


def _battery_bay(plan: Plan) -> tuple[Manifold, Manifold]:
    """What the bay adds to the base, and what it cuts away."""
    size, bay, door = plan.size, plan.bay, plan.door
    walls = block(
        Box(bay.left - size.wall, bay.front - size.wall, bay.right + size.wall, bay.rear), 0, plan.rim
    )
    walls += block(Box(door.left, bay.rear - 7, door.right, bay.rear), 0, plan.rim)

    hollow = block(Box(bay.left, bay.front, bay.right, bay.rear + 1), size.floor, plan.rim + 1)
    for x in (bay.centre[0] - 14, bay.centre[0] + 14):
        hollow -= block(Box.at((x, bay.centre[1]), 2, bay.depth + 4), 0, plan.bay_floor)
    # Open at the top, so that the snap's leads drop in after they are soldered.
    hollow += block(
        Box(bay.left - size.wall - 1, bay.front, bay.left + 1, bay.front + 8), size.floor, plan.rim + 1
    )
    shoulder, width = SCREW_HOLE / 2 * 0.5**0.5, dimensions.NUT_WIDTH + size.fit
    for x, z in plan.door_screws:
        hole = gabled(disc((x, z), SCREW_HOLE), (x, z + shoulder), shoulder)
        hollow += along_y(hole, bay.rear - 6, bay.rear + 1)
        # A nut drops down this slot, cannot turn in it, and is shut in by the lid.
        slot = CrossSection.batch_hull([hexagon((x, z), width), hexagon((x, plan.rim + 5), width)])
        hollow += along_y(slot, plan.nut_face - dimensions.NUT_THICKNESS - size.fit, plan.nut_face)
    return walls, hollow


def _openings(plan: Plan) -> Manifold:
    size, outside, board = plan.size, plan.outside, plan.board.outline
    y, top = plan.switch[1], plan.board_top + 5.5
    window = gabled(rectangle(Box(y - 5.5, plan.board_bottom, y + 5.5, top)), (y, top), 5.5)
    # Seen from outside the left wall, y runs to the left.
    words = lettering("ON", (-y - 11.5, top - 2), 3.2) + lettering("OFF", (-y + 11.5, top - 2), 3.2)
    face = board.left - size.gap - size.wall

    width, height = (side + 1 for side in dimensions.USB_PLUG)
    usb = Box(board.right, plan.usb[1] - width / 2, outside.right, plan.usb[1] + width / 2)
    return union(
        [
            along_x(window, outside.left, board.left),
            along_x(words.mirror((1, 0)), face - 1, face + ENGRAVED),
            block(usb, plan.board_top + dimensions.USB_HEIGHT - height / 2, plan.rim + 1),
        ]
    )


def base(plan: Plan) -> Manifold:
    size, holes = plan.size, plan.board.centres(HOLES)
    bay_walls, bay_hollow = _battery_bay(plan)
    solid = [_shell(plan), bay_walls]
    solid += [post(hole, 6.4, 0, plan.board_bottom) for hole in holes]
    solid += [post(screw, 7.6, 0, plan.rim) for screw in plan.lid_screws]
    cuts = [bay_hollow, _openings(plan)]
    # Blind, so that no screw can touch the game's metal board.
    cuts += [post(hole, size.pilot, 0.8, plan.board_bottom + 1) for hole in holes]
    cuts += [post(screw, size.pilot, plan.rim - 11, plan.rim + 1) for screw in plan.lid_screws]
    # Rings show where the feet go. A recess would need support.
    rings = (disc(at, dimensions.FOOT + 2) - disc(at, dimensions.FOOT + 0.4) for at in plan.feet)
    cuts += [prism(ring, -1, ENGRAVED) for ring in rings]
    return union(solid) - union(cuts)


def _card_holder(plan: Plan) -> Manifold:
    """Three undercut rails. The card slides in from the rear and drops behind a low ridge."""
    size, card, top = plan.size, plan.card, plan.size.lid
    slot = Box.at(card.centre, card.width + 2 * size.fit, card.depth + 2 * size.fit)
    knee = top + size.card_slot

    def rail(lip: float, thickness: float) -> CrossSection:
        """In section, with the card's edge at 0 and the card on the positive side."""
        crest = knee + lip + 0.4
        return CrossSection(
            [[(-thickness, 0), (0, 0), (0, knee), (lip, knee + lip), (lip, crest), (-thickness, crest)]]
        )

    side = rail(size.lip, slot.left - plan.outside.left)
    return union(
        [
            along_y(side.translate((slot.left, 0)), slot.front - 1.6, slot.rear),
            along_y(side.mirror((1, 0)).translate((slot.right, 0)), slot.front - 1.6, slot.rear),
            along_x(rail(size.lip / 2, 1.6).translate((slot.front, 0)), slot.left - 1, slot.right + 1),
            block(Box(slot.left + 20, slot.rear, slot.right - 20, slot.rear + 1.2), 0, top + 0.4),
        ]
    )


def _grille(centre: Point) -> CrossSection:
    x, y = centre
    slots = CrossSection()
    for row, width in zip(range(-2, 3), (10, 15, 17, 15, 10), strict=True):
        slots += rounded(rectangle(Box.at((x, y + 2.8 * row), width, 1.4)), 0.6)
    return slots


def lid(plan: Plan) -> Manifold:
    size, board, outside, top = plan.size, plan.board, plan.outside, plan.size.lid
    lamps, buttons = board.centres(LAMPS), board.centres(BUTTONS)
    middle = plan.lamp_row[0]
    bore = CAP + 2 * size.fit

    legend = [lettering(str(face), (x, y - 7.2), 5) for face, (x, y) in enumerate(lamps, 1)]
    legend += [lettering("PUSH", (x, y - 12.6), 4) for x, y in buttons]
    solid = [prism(rounded(rectangle(outside), CORNER), 0, top), _card_holder(plan)]
    solid += [prism(words, 1, top + RAISED) for words in legend]
    solid += [post(button, bore + 3.2, 0, top + size.collar) for button in buttons]

    x, y = board.footprints["BZ1"].centre
    cuts = [prism(_grille(centre), -1, top + 1) for centre in ((x, y - 1), (2 * middle - x, y - 1))]
    lamp = dimensions.LAMP_DIAMETER + 2 * size.fit
    # The chamfer steers each lamp in as the lid goes on.
    cuts += [turned(at, (lamp + 4, -1), (lamp, 1), (lamp, top + 1)) for at in lamps]
    mouth = (bore + 2 * COUNTERSINK + 2, -1)
    cuts += [turned(at, mouth, (bore, COUNTERSINK), (bore, top + size.collar + 1)) for at in buttons]
    head = [(SCREW_HOLE, -1), (SCREW_HOLE, top - 1.9), (6.3, top - 0.4), (6.3, top + 1)]
    cuts += [turned(at, *head) for at in plan.lid_screws]
    cuts.append(post(plan.bootsel, 5, -1, top + 1))
    # A dish for the fingernail that lifts the card over its ridge.
    cuts.append(post((middle, plan.card.rear), 14, top - 0.8, top + 1))
    title_y = (plan.card.rear + outside.rear) / 2 + 2
    for words in (
        lettering("ELECTRONIC JUDGMENT DEVICE", (middle, title_y), 4),
        lettering("BOOTSEL", (plan.bootsel[0], plan.bootsel[1] - 6.5), 3.5),
    ):
        cuts.append(prism(words, top - ENGRAVED, top + 1))
    return union(solid) - union(cuts)


def cap_length(plan: Plan) -> float:
    size = plan.size
    return size.headroom + size.lid + size.collar + 2.5 - dimensions.PUSH_HEIGHT


def button(plan: Plan) -> Manifold:
    """Face down. Its stem rests on the switch, and its rim keeps it under the lid."""
    size = plan.size
    neck = 2.5 + size.collar + size.lid - COUNTERSINK - size.fit + CAP_PLAY
    rim = neck + (CAP_RIM - CAP) / 2
    head = [(CAP - 1.6, 0), (CAP, 0.8), (CAP, neck), (CAP_RIM, rim), (CAP_RIM, rim + 1)]
    return turned((0, 0), *head, (CAP_STEM, rim + 1), (CAP_STEM, cap_length(plan)))


def guide(plan: Plan) -> Manifold:
    """Top down. It stands over a switch, and holds the button's stem far below the lid."""
    fit, centre = plan.size.fit, (0, 0)
    pocket = dimensions.PUSH_WIDTH + 2 * fit
    body = prism(rounded(rectangle(Box.at(centre, pocket + 3.2, pocket + 3.2)), 1), 0, GUIDE_HEIGHT)
    # Open on all four sides for the switch's legs, so that it fits any way round.
    hollow = rectangle(Box.at(centre, pocket, pocket))
    hollow += rectangle(Box.at(centre, 30, 8)) + rectangle(Box.at(centre, 8, 30))
    body -= prism(hollow, GUIDE_HEIGHT - GUIDE_POCKET, GUIDE_HEIGHT + 1)
    bore = CAP_STEM + 2 * fit
    return body - turned(centre, (bore + 3.2, -1), (bore, 0.6), (bore, GUIDE_HEIGHT))


def baffle(plan: Plan) -> Manifold:
    """Top down. It rests on the lamps' rims, and walls each lamp off from the next as far as the lid."""
    lamps, fit = plan.board.centres(LAMPS), plan.size.fit
    row, height = Box.around(lamps), plan.size.headroom - BAFFLE_GAP - plan.spacer_height
    bar = prism(rounded(rectangle(Box.at(row.centre, row.width + 8.8, 8.8)), 1), 0, height)
    bore, rim = dimensions.LAMP_DIAMETER + 2 * fit, dimensions.LAMP_RIM + 2 * fit
    steps = ((bore, -1), (bore, height - 1), (rim, height - 1), (rim, height + 1))
    return bar - union(turned(at, *steps) for at in lamps)


def spacer(plan: Plan) -> Manifold:
    """Holds the lamps upright at the lid's height, and their legs apart. It stays on the board."""
    row = Box.around(plan.board.centres(LAMPS))
    bar = rounded(rectangle(Box.at(row.centre, row.width + 6.4, 5.6)), 1)
    for lamp in LAMPS:
        for pad in plan.board.footprints[lamp].pads:
            bar -= rectangle(Box.at(pad, 1.6, 1.6))
    return prism(bar, 0, plan.spacer_height)


def door(plan: Plan) -> Manifold:
    """Outer face up; its y becomes the case's z."""
    box = plan.door
    plate = rectangle(Box(box.left, 0, box.right, plan.rim - plan.size.fit))
    for screw in plan.door_screws:
        plate -= disc(screw, SCREW_HOLE)
    words = lettering("9V", (box.centre[0], plan.rim / 2), 7)
    return prism(plate, 0, box.depth) - prism(words, box.depth - ENGRAVED, box.depth + 1)


def pieces(plan: Plan) -> dict[str, Manifold]:
    return {make.__name__: make(plan) for make in (base, lid, door, spacer, baffle, button, guide)}
