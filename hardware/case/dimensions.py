"""The case's parameters, and the positions that follow from them and the board. All in millimetres.

x and y are the board's (see `hardware.pcb.board`); z is up from the table.
"""

from dataclasses import dataclass

from ejd.charts import card
from hardware.pcb.board import LAMPS, Board, Box, Point
from hardware.pcb.circuit import PICO

# Bought parts. ../parts.md says where each figure comes from.
BATTERY = (48.5 + 7, 26.5, 17.5)  # with its snap
LAMP_HEIGHT, LAMP_DIAMETER, LAMP_RIM = 8.6, 5.0, 5.9
PUSH_HEIGHT, PUSH_TRAVEL, PUSH_WIDTH = 4.3, 0.5, 12.0
NUT_WIDTH, NUT_THICKNESS = 5.5, 2.4  # M3, across its flats
FOOT = 10.0
USB_HEIGHT = 13.4  # of the socket's centre above the board
USB_PLUG = (12.0, 8.5)  # the width and height of a generous moulding
# In the Pico footprint's own coordinates.
USB_MOUTH, BOOTSEL = (8.89, -2.67), (5.39, 10.63)


@dataclass(frozen=True)
class Parameters:
    wall: float = 1.6
    floor: float = 2.0
    lid: float = 2.4
    standoff: float = 4.0  # under the board
    headroom: float = 18.5  # from the board to the lid
    gap: float = 0.4  # round the board
    fit: float = 0.25  # on each side of a button, a lamp and the card
    pilot: float = 2.7  # the hole in which an M3 screw cuts its thread
    lip: float = 1.8  # how far the holder's rails reach over the card's slot
    card_slot: float = 0.7
    lamp_rise: float = 3.0  # above the lid
    collar: float = 4.0  # round each button, above the lid


@dataclass(frozen=True)
class Plan:
    board: Board
    size: Parameters

    @property
    def board_bottom(self) -> float:
        return self.size.floor + self.size.standoff

    @property
    def board_top(self) -> float:
        return self.board_bottom + self.board.thickness

    @property
    def rim(self) -> float:
        """The top of the base, and the underside of the lid."""
        return self.board_top + self.size.headroom

    @property
    def spacer_height(self) -> float:
        return self.size.headroom + self.size.lid + self.size.lamp_rise - LAMP_HEIGHT

    @property
    def lamp_row(self) -> Point:
        return Box.around(self.board.centres(LAMPS)).centre

    @property
    def card(self) -> Box:
        x, y = self.lamp_row
        return Box.at((x, y + 5.4 + card.CARD_HEIGHT / 2), card.CARD_WIDTH, card.CARD_HEIGHT)

    @property
    def bay(self) -> Box:
        width, depth = BATTERY[0] + 4, BATTERY[1] + 1
        front = self.board.outline.rear + self.size.gap + self.size.wall
        return Box.at((self.board.outline.centre[0], front + depth / 2), width, depth)

    @property
    def bay_floor(self) -> float:
        """The top of the ribs that hold the battery just under the lid."""
        return self.rim - BATTERY[2] - 1

    @property
    def door(self) -> Box:
        bay = self.bay
        return Box(bay.left - 8, bay.rear, bay.right + 8, bay.rear + self.size.floor)

    @property
    def door_screws(self) -> list[Point]:
        """As x and z."""
        return [(x, self.rim / 2) for x in (self.door.left + 4, self.door.right - 4)]

    @property
    def nut_face(self) -> float:
        """The y of the wall that the door's nuts pull against. An M3x6 screw just passes through them."""
        return self.bay.rear - 1.4

    @property
    def outside(self) -> Box:
        front = self.board.outline.front - self.size.gap - self.size.wall
        return Box(self.card.left - 4, front, self.card.right + 4, self.door.rear)

    @property
    def lid_screws(self) -> list[Point]:
        box = self.outside
        return [(x, y) for x in (box.left + 4.5, box.right - 4.5) for y in (box.front + 4.5, box.rear - 4.5)]

    @property
    def feet(self) -> list[Point]:
        box = self.outside
        return [(x, y) for x in (box.left + 9, box.right - 9) for y in (box.front + 17, box.rear - 9)]

    @property
    def usb(self) -> Point:
        return self.board.footprints[PICO].on_board(USB_MOUTH)

    @property
    def bootsel(self) -> Point:
        return self.board.footprints[PICO].on_board(BOOTSEL)

    @property
    def switch(self) -> Point:
        return self.board.footprints["SW3"].centre
