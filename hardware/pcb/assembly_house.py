"""The parts list and the placement file that an assembly house takes."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import replace

from hardware.pcb import bom
from hardware.pcb.board import Board, Box, Point
from hardware.pcb.circuit import PICO, Circuit

__all__ = ["parts_csv", "placement_csv"]

# The owner pushes the Pico in. J1's bare pads serve the checks.
_NOT_FITTED = (PICO, "J1")
_PICO_SOCKETS, _CHIP_SOCKET = ("XA1", "XA2"), "XU1"
_INSTRUCTIONS = {
    "BT1": "Leads up through the two large holes, then into the pads: red to RED, black to BLACK",
    "D1": "Stand each LED's underside {lamp_height:g} mm above the board, upright; anode to +",
    "U1": f"Push into {_CHIP_SOCKET}; do not solder",
}


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _fitted(circuit: Circuit) -> list[str]:
    return [part.reference for part in bom.bought(circuit) if part.reference not in _NOT_FITTED]


def parts_csv(circuit: Circuit, board: Board, lamp_height: float) -> str:
    lines = bom.group(circuit.parts[name] for name in _fitted(circuit))
    lines += [
        replace(bom.PICO_SOCKETS, references=_PICO_SOCKETS),
        replace(bom.CHIP_SOCKET, references=(_CHIP_SOCKET,)),
    ]
    rows: list[Iterable[object]] = [
        (
            "Comment",
            "Designator",
            "Footprint",
            "Quantity",
            "Manufacturer",
            "MPN",
            "Description",
            "Type",
            "Instruction",
        )
    ]
    for line in lines:
        first = line.references[0]
        package = board.footprints[first].name if first in board.footprints else line.value
        instruction = _INSTRUCTIONS.get(first, "").format(lamp_height=lamp_height)
        what = (line.manufacturer, line.mpn, line.description, "Through-hole", instruction)
        rows.append((line.value, ",".join(line.references), package, line.quantity, *what))
    return _csv(rows)


def _places(circuit: Circuit, board: Board) -> Iterator[tuple[str, Point, float]]:
    for name in _fitted(circuit):
        footprint = board.footprints[name]
        pins = [pad for pad, number in zip(footprint.pads, footprint.pad_numbers, strict=True) if number]
        yield name, Box.around(pins).centre, footprint.degrees
    pico, chip = board.footprints[PICO], board.footprints["U1"]
    for name, first in zip(_PICO_SOCKETS, (1, 21), strict=True):
        row = [pico.pads[pico.pad_numbers.index(str(pin))] for pin in (first, first + 19)]
        yield name, Box.around(row).centre, pico.degrees
    yield _CHIP_SOCKET, chip.centre, chip.degrees


def placement_csv(circuit: Circuit, board: Board) -> str:
    """The middle of each part's pins, from the Gerbers' origin: the board's front left corner."""
    rows = [
        (name, f"{x:.3f}mm", f"{y + board.outline.depth:.3f}mm", "Top", f"{degrees % 360:g}")
        for name, (x, y), degrees in _places(circuit, board)
    ]
    return _csv([("Designator", "Mid X", "Mid Y", "Layer", "Rotation"), *rows])
