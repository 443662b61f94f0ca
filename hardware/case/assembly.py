"""The pieces put together, and stand-ins for everything that they must leave room for."""

from manifold3d import Manifold

from ejd.core.errors import EjdError
from hardware.case import dimensions
from hardware.case.dimensions import Plan
from hardware.case.solids import along_y, block, disc, hexagon, post, prism, rectangle, rounded, turned, union
from hardware.pcb.board import BUTTONS, LAMPS, Box, Footprint

# Height above the board, by the start of the footprint's name. Parts on legs get room for careless seating.
HEIGHTS = {
    "R_Axial": 4.0,
    "D_DO-41": 4.5,
    "C_Disc": 10.0,
    "TO-92": 11.0,
    "DIP-8": 9.0,  # in a socket
    "Buzzer_TDK_PS1240": 7.0,
    "PinHeader": 8.6,
    "TestPoint": 0.1,
    "SolderWire": 6.0,
    "SW_Slide_SPDT_Angled": 4.7,
    "RaspberryPi_Pico": 16.5,  # sockets, pins and the Pico H's debug connector
}
LEAD_STUBS = 3.3  # the chip's and the sockets' legs, untrimmed


def assembled(pieces: dict[str, Manifold], plan: Plan, pressed: float = 0) -> dict[str, Manifold]:
    door = pieces["door"].rotate((90, 0, 180)).translate((2 * plan.door.centre[0], plan.door.front, 0))
    placed = {
        "base": pieces["base"],
        "lid": pieces["lid"].translate((0, 0, plan.rim)),
        "door": door,
        "spacer": pieces["spacer"].translate((0, 0, plan.board_top)),
    }
    top = plan.board_top + plan.spacer_height + pieces["baffle"].bounding_box()[5]
    placed["baffle"] = pieces["baffle"].rotate((180, 0, 0)).translate((0, 2 * plan.lamp_row[1], top))
    guide = pieces["guide"].rotate((180, 0, 0)).translate((0, 0, pieces["guide"].bounding_box()[5]))
    face = plan.board_top + dimensions.PUSH_HEIGHT + pieces["button"].bounding_box()[5] - pressed
    for side, centre in zip(("left", "right"), plan.board.centres(BUTTONS), strict=True):
        placed[f"{side} button"] = pieces["button"].rotate((180, 0, 0)).translate((*centre, face))
        placed[f"{side} guide"] = guide.translate((*centre, plan.board_top))
    return placed


def _body(reference: str, footprint: Footprint, plan: Plan) -> Manifold:
    top = plan.board_top
    if reference in LAMPS:
        foot, wide = top + plan.spacer_height, dimensions.LAMP_DIAMETER
        tip = foot + dimensions.LAMP_HEIGHT
        rim = [(dimensions.LAMP_RIM, foot), (dimensions.LAMP_RIM, foot + 1)]
        dome = [(wide, tip - 2.5), (4.6, tip - 1.5), (3.6, tip - 0.75), (2, tip - 0.2), (0.5, tip)]
        legs = [post(pad, 0.8, top, foot) for pad in footprint.pads]
        return union([turned(footprint.centre, *rim, (wide, foot + 1), *dome), *legs])
    if footprint.name.startswith("MountingHole"):
        return post(footprint.centre, 6, top, top + 2.6)  # a screw's head
    if reference in BUTTONS:
        pins = [pad for pad, number in zip(footprint.pads, footprint.pad_numbers, strict=True) if number]
        legs = [block(Box.at(pad, 3, 2), top, top + 3) for pad in pins]
        return union([block(footprint.body, top, top + dimensions.PUSH_HEIGHT), *legs])
    for start, height in HEIGHTS.items():
        if footprint.name.startswith(start):
            body = footprint.body
            return block(body if body.width else Box.at(body.centre, 2, 2), top, top + height)
    raise EjdError(
        f"The height of {reference} ({footprint.name}) is unknown. "
        "Add it to HEIGHTS in hardware/case/assembly.py."
    )


def nuts(plan: Plan, lift: float = 0, turned_by: float = 0) -> list[Manifold]:
    shape = (hexagon((0, 0), dimensions.NUT_WIDTH) - disc((0, 0), 3)).rotate(turned_by)
    back = plan.nut_face - dimensions.NUT_THICKNESS
    return [along_y(shape.translate((x, z + lift)), back, plan.nut_face) for x, z in plan.door_screws]


def contents(plan: Plan) -> dict[str, Manifold]:
    board, bottom = plan.board, plan.board_bottom
    things = {"the board": prism(rounded(rectangle(board.outline), 3), bottom, plan.board_top)}
    things |= {name: _body(name, footprint, plan) for name, footprint in board.footprints.items()}
    pads = [pad for name, footprint in board.footprints.items() if name[0] != "H" for pad in footprint.pads]
    things["the solder joints"] = union(block(Box.at(pad, 2, 2), bottom - LEAD_STUBS, bottom) for pad in pads)
    length, width, height = dimensions.BATTERY
    things["the battery"] = block(
        Box.at(plan.bay.centre, length, width), plan.bay_floor, plan.bay_floor + height
    )
    things["the door's nuts"] = union(nuts(plan))
    top = plan.rim + plan.size.lid
    things["the card"] = block(plan.card, top, top + 0.4)
    return things


def ways_in(plan: Plan) -> dict[str, Manifold]:
    """Clear paths from the outside, with the lid on. The battery's is taken with the door off."""
    outside, top, (usb_x, usb_y) = plan.outside, plan.board_top, plan.usb
    width, height = dimensions.USB_PLUG
    low = top + dimensions.USB_HEIGHT - height / 2
    plug = Box(usb_x + 0.5, usb_y - width / 2, outside.right + 20, usb_y + width / 2)
    knob = plan.board.footprints["SW3"].body.left
    finger = Box(outside.left - 20, plan.switch[1] - 8, knob + 1.2, plan.switch[1] + 8)
    length, _, thickness = dimensions.BATTERY
    battery = Box.at((plan.bay.centre[0], plan.bay.rear), length, plan.bay.depth)
    return {
        "a USB plug": block(plug, low, low + height),
        "a finger on the switch": block(finger, top - 3, top + 9),
        "a pen on BOOTSEL": post(plan.bootsel, 4, top + 14.5, plan.rim + 30),
        "the battery's way out": block(battery, plan.bay_floor, plan.bay_floor + thickness),
    }
