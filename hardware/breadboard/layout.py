"""Which lead goes in which hole. Values and nets are the schematic's, and are not repeated here.

Column 1 is on the left and row a nearest the builder. `T7` and `B7` are holes of the top and bottom
ground rails, and `s:` marks the small second breadboard.
"""

from dataclasses import dataclass

from hardware.pcb.circuit import PICO

ROWS = "abcdefghij"


@dataclass(frozen=True)
class Hole:
    small: bool
    row: str
    column: int

    @classmethod
    def named(cls, name: str) -> "Hole":
        place = name.removeprefix("s:")
        return cls(place != name, place[0], int(place[1:]))

    @property
    def on_rail(self) -> bool:
        return self.row in ("T", "B")

    @property
    def exists(self) -> bool:
        last = 30 if self.small else 63
        if self.on_rail:  # in fives, from column 3
            return 3 <= self.column <= min(last, 61) and self.column % 6 != 2
        return self.row in ROWS and 1 <= self.column <= last

    @property
    def strip(self) -> str:
        """The metal strip under the hole."""
        board = "small" if self.small else "main"
        return f"{board} {self.row}" if self.on_rail else f"{board} {self.column} {self.row < 'f'}"

    def __str__(self) -> str:
        place = {"T": "top − rail", "B": "bottom − rail"}.get(self.row, f"{self.row}{self.column}")
        return f"small {place}" if self.small else place


@dataclass(frozen=True)
class Item:
    """A part of the schematic, or a wire, which has no reference."""

    reference: str
    leads: tuple[tuple[str, Hole], ...]  # (pin, hole)
    purpose: str = ""
    colour: str = ""
    lane: float | None = None  # where the picture runs a wire across, in holes down from row j

    @property
    def holes(self) -> list[Hole]:
        return [hole for _, hole in self.leads]


@dataclass(frozen=True)
class Step:
    name: str
    items: tuple[Item, ...]
    optional: bool = False


def part(reference: str, *holes: str) -> Item:
    """A part, with the holes of pins 1, 2, 3 and so on."""
    return Item(reference, tuple((str(pin), Hole.named(hole)) for pin, hole in enumerate(holes, 1)))


def wire(start: str, end: str, purpose: str, colour: str = "black", lane: float | None = None) -> Item:
    return Item("", (("", Hole.named(start)), ("", Hole.named(end))), purpose, colour, lane)


def button(reference: str, column: int) -> Item:
    """Each pin has a leg on either side of the channel."""
    legs = [("1", column), ("2", column + 2)]
    return Item(reference, tuple((pin, Hole(False, row, at)) for pin, at in legs for row in "ef"))


def _lamp(face: int, pico_column: int, colour: str) -> tuple[Item, ...]:
    column = 3 + 4 * face
    return (
        part(f"R{face}", f"d{column}", f"g{column}"),
        part(f"D{face}", f"T{column}", f"j{column}"),
        wire(f"a{pico_column}", f"a{column}", f"lamp {face}", colour, lane=23 - face * 0.9),
    )


PICO_HOLES = (*(f"h{63 - n}" for n in range(20)), *(f"c{44 + n}" for n in range(20)))
_PICO = part(PICO, *PICO_HOLES)
_LAMP_WIRES = ((44, "brown"), (45, "red"), (47, "orange"), (48, "gold"), (49, "green"), (50, "blue"))

STEPS = (
    Step(
        "lamps",
        (
            _PICO,
            wire("j61", "T61", "ground"),
            wire("a61", "B61", "ground"),
            *(item for face, feed in enumerate(_LAMP_WIRES, 1) for item in _lamp(face, *feed)),
        ),
    ),
    Step(
        "buttons",
        (
            button("SW1", 1),
            wire("j57", "j1", "left PUSH", "purple", lane=-8),
            wire("a3", "B3", "ground"),
            button("SW2", 31),
            wire("j55", "j31", "right PUSH", "teal", lane=-7),
            wire("a33", "B33", "ground"),
            part("BZ1", "f38", "f40"),
            part("R7", "j48", "j38"),
            part("R8", "i47", "i40"),
        ),
    ),
    Step(
        "grounds",
        (wire("B29", "s:T3", "ground"), wire("s:T15", "s:B15", "ground")),
        optional=True,
    ),
    Step(
        "oscillator",
        (
            part("U1", *(f"s:e{n}" for n in (5, 6, 7, 8)), *(f"s:f{n}" for n in (8, 7, 6, 5))),
            wire("s:a5", "s:B5", "ground"),
            part("C1", "s:a6", "s:B6"),
            part("C2", "s:j5", "s:T5"),
            part("R9", "s:c7", "s:c11"),
            part("R10", "s:a7", "s:a13"),
            wire("s:b11", "s:b6", "timing", "orange"),
            wire("s:e11", "s:h7", "timing", "orange"),
            wire("a59", "s:h5", "3.3 V", "red"),
            wire("j54", "s:e13", "count", "green"),
            wire("i53", "s:d8", "enable", "blue"),
        ),
        optional=True,
    ),
    Step(
        "battery",
        (
            # A second way to ground: if one lands on a supply pin, the cells cannot stack on that supply.
            wire("a46", "s:B28", "second ground"),
            part("D8", "s:c24", "s:c19"),
            part("R13", "s:e19", "s:g19"),
            part("R14", "s:j19", "s:T19"),
            wire("s:i19", "s:i22", "divider", "purple"),
            part("C5", "s:j22", "s:T22"),
            part("R11", "s:g30", "s:g27"),
            part("R12", "s:j27", "s:T27"),
            wire("a54", "s:g22", "battery sense", "purple"),
            wire("a52", "s:h27", "USB sense", "teal"),
            wire("a63", "s:j30", "VBUS", "brown"),
            wire("a62", "s:a24", "VSYS", "red"),
            part("BT1", "s:a19", "s:B19"),
        ),
        optional=True,
    ),
)

# The sets of steps that the guide lets a builder stop at.
BUILDS = (
    ("lamps", "buttons"),
    ("lamps", "buttons", "grounds", "oscillator"),
    ("lamps", "buttons", "grounds", "battery"),
    ("lamps", "buttons", "grounds", "oscillator", "battery"),
)
