"""The retrofit guide's parts list, pin table and drawing of the switch."""

from dataclasses import replace

from ejd_device import pins
from hardware import svg
from hardware.pcb import bom
from hardware.pcb.circuit import Circuit

_BARE_PICO = bom.Line((), 1, "Pico", "Raspberry Pi Pico, without pins", "Raspberry Pi", "SC0915", 4.00)
BRIGHT_OHMS = "220"  # for dim lamps
OFF_OHMS, ON_OHMS = "4.7k", "1k"  # from 3V3_EN: to ground, and through the switch to VSYS


def parts_list(circuit: Circuit) -> list[bom.Line]:
    (piezo,) = bom.group([circuit.parts["BZ1"]])
    resistors = bom.group(circuit.parts[f"R{number}"] for number in range(1, 9))
    return [
        _BARE_PICO,
        *resistors,
        bom.any_resistor(OFF_OHMS, 1, "For the ON/OFF switch"),
        bom.any_resistor(ON_OHMS, 1, "For the ON/OFF switch"),
        bom.any_resistor(BRIGHT_OHMS, 6, "In place of R1 to R6, if the old lamps are dim"),
        replace(piezo, note="Only if the old one is dead"),
    ]


def draw_switch() -> str:
    shapes = [
        svg.rect((90, 110), 140, 180, "#1d7a46", rx=6),
        svg.line([(160, 50), (340, 50), (385, 28)], svg.INK, 2),
        svg.line([(390, 50), (460, 50), (460, 170), (160, 170)], svg.INK, 2),
        svg.line([(160, 110), (340, 110), (340, 170)], svg.INK, 2),
        *(svg.circle(point, 4, svg.INK) for point in ((340, 50), (390, 50), (340, 170))),
        svg.text((365, 72), "ON/OFF, closed at ON"),
    ]
    for y, pin, ohms in (
        (50, "VSYS, pin 39", ON_OHMS),
        (110, "GND, pin 38", OFF_OHMS),
        (170, "3V3_EN, pin 37", ""),
    ):
        shapes.append(svg.text((90, y), pin, fill="white"))
        if ohms:
            shapes += [
                svg.rect((215, y), 50, 18, "#e3c592", rx=5, stroke="#654"),
                svg.text((215, y), ohms, 12),
            ]
    return svg.page("Wiring the original ON/OFF switch", 0, 0, 490, 220, shapes) + "\n"


def pin_table(circuit: Circuit) -> str:
    ends = [(f"Lamp {face}: its anode (A) or cathode (B)", f"R{face}") for face in range(1, 7)]
    ends += [("Left or shared PUSH", ""), ("Right PUSH", ""), ("Piezo", "R7"), ("Piezo's other lead", "R8")]
    rows = ["| Part | Through | GPIO | Pico pin |", "|---|---|---|---|"]
    for (part, resistor), gpio in zip(ends, pins.LAMPS + pins.BUTTONS + pins.PIEZO, strict=True):
        through = f"{circuit.parts[resistor].value} ohms" if resistor else ""
        rows.append(f"| {part} | {through} | GP{gpio} | {circuit.pico_pin(gpio)} |")
    return "\n".join(rows)
