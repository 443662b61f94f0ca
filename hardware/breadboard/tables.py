"""The breadboard guide's parts lists and hole tables."""

import re
from collections.abc import Sequence

from hardware.breadboard.layout import PICO_HOLES, Hole, Item, Step
from hardware.pcb import bom
from hardware.pcb.board import BUTTONS, LAMPS
from hardware.pcb.circuit import PICO, Circuit, Part, in_order

# The board's own switches do not fit a breadboard.
_SUBSTITUTES = (
    bom.Line(BUTTONS, 2, "PUSH", "Tactile switch, 6 x 6 mm, four legs", "Omron", "B3F-1000", 0.35),
    bom.Line(
        ("BT1",), 1, "3 x AA", "Battery box with a switch, whose leads end in jumper pins", "", "Any", 2.50
    ),
)
_MAIN_BOARD = bom.Line((), 1, "830", "Breadboard, 830 holes, 63 columns", "BusBoard", "BB830", 8.00)
_SMALL_BOARD = bom.Line((), 1, "400", "Breadboard, 400 holes, 30 columns", "BusBoard", "BB400", 5.50)


def parts_list(steps: Sequence[Step], circuit: Circuit, optional: bool) -> list[bom.Line]:
    items = [item for step in steps if step.optional == optional for item in step.items]
    names = {item.reference for item in items} - {""}
    substitutes = [line for line in _SUBSTITUTES if names.issuperset(line.references)]
    names -= {name for line in substitutes for name in line.references}
    wires = sum(not item.reference for item in items)
    return [
        *bom.group(circuit.parts[name] for name in sorted(names, key=in_order)),
        *substitutes,
        *([bom.TEST_LOAD] if optional else []),
        _SMALL_BOARD if optional else _MAIN_BOARD,
        bom.Line((), wires, "wire", "Jumper wire, male to male, 200 mm", "", "Any", 0.10),
    ]


def _with_gpio(hole: Hole, circuit: Circuit) -> str:
    """The hole, with the GPIO that shares its strip if there is one."""
    for pin, name in enumerate(PICO_HOLES, 1):
        gpio = re.match(r"GPIO(\d+)", circuit.parts[PICO].pin_names[str(pin)])
        if gpio and Hole.named(name).strip == hole.strip:
            return f"{hole} (GP{gpio[1]})"
    return str(hole)


def _directions(item: Item, part: Part, circuit: Circuit) -> str:
    holes = item.holes
    if part.reference == PICO:
        return f"USB to the right; corner pins in {holes[19]}, {holes[0]}, {holes[20]} and {holes[39]}"
    if part.reference in LAMPS:
        return f"long leg {holes[1]}, short leg {holes[0]}"
    if part.kind == "D":
        return f"band end {holes[0]}, plain end {holes[1]}"
    if part.kind == "BT":
        return f"red {holes[0]}, black {holes[1]}"
    if part.reference == "U1":
        return f"notch to the left; pin 1 {holes[0]}, pin 8 {holes[7]}"
    if part.kind == "SW":
        holes = sorted(holes, key=str)
    return ", ".join(_with_gpio(hole, circuit) for hole in holes)


def hole_table(step: Step, circuit: Circuit) -> str:
    rows = ["| Part | Holes |", "|---|---|"]
    for item in step.items:
        if item.reference:
            part = circuit.parts[item.reference]
            value = f"{part.value} LED" if part.reference in LAMPS else part.value
            rows.append(f"| {part.reference}, {value} | {_directions(item, part, circuit)} |")
        else:
            start, end = (_with_gpio(hole, circuit) for hole in item.holes)
            rows.append(f"| Wire, {item.purpose} | {start} to {end} |")
    return "\n".join(rows)
