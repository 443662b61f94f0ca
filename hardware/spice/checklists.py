"""The guides' checks, in the order that a builder makes them, with the Pico out."""

from dataclasses import dataclass
from math import inf

from ejd_device import pins
from hardware.breadboard.cells import FRESH_CELLS
from hardware.breadboard.layout import PICO_HOLES
from hardware.pcb.board import BUTTONS, LAMPS
from hardware.pcb.circuit import PICO, Circuit
from hardware.spice.meter import Check, Probe, Range, pico_pin

__all__ = ["Checklist", "breadboard", "replica"]


@dataclass(frozen=True)
class Checklist:
    circuit: Circuit
    parts: tuple[str, ...]  # whose slips it must catch
    battery: tuple[float, float]  # a new one's lowest and highest volts
    tables: dict[str, list[Check]]  # by their names in the guide
    beeped: tuple[str, ...] = ()  # first, these parts' neighbouring joints are tried for continuity

    @property
    def checks(self) -> list[Check]:
        return [check for table in self.tables.values() for check in table]


def _resistor(circuit: Circuit, name: str, red: Probe, black: Probe) -> Check:
    low, high = (float(f"{circuit.parts[name].magnitude * share:.2g}") for share in (0.9, 1.1))
    return Check(Range.OHMS, red, black, (low, high), (name,))


def _capacitor(circuit: Circuit, name: str, red: Probe, black: Probe) -> Check:
    return Check(Range.CAPACITANCE, red, black, (circuit.parts[name].magnitude / 2, inf), (name,))


def replica(circuit: Circuit) -> Checklist:
    on, vin, five, feed, vsys, ground = (Probe(f"TP{n}", f"TP{n}", 1) for n in range(1, 7))
    a, b = Probe("J1's A", "J1", 1), Probe("J1's B", "J1", 2)
    timing, output = (Probe(f"U1's socket, hole {n}", "U1", n) for n in (2, 3))
    pin, junction = pico_pin, (0.35, 0.85)
    resistors = {
        "R7": (pin(16), a),
        "R8": (pin(17), b),
        "R9": (output, timing),
        "R10": (output, pin(10)),
        "R11": (pin(40), pin(29)),
        "R12": (pin(29), ground),
        "R13": (vin, pin(31)),
        "R14": (pin(31), ground),
    }
    capacitors = {"C1": timing, "C2": pin(36), "C3": vin, "C4": five, "C5": pin(31)}
    unpowered = [
        *(_resistor(circuit, name, *ends) for name, ends in resistors.items()),
        *(
            Check(Range.OHMS, pin(number), ground, (0, 5), (name,), pressed=name)
            for name, number in zip(BUTTONS, (7, 9), strict=True)
        ),
        *(_capacitor(circuit, name, red, ground) for name, red in capacitors.items()),
        Check(Range.CAPACITANCE, a, b, (1e-9, inf), ("BZ1",)),
        Check(Range.DIODE, on, vin, (0.4, 0.8), ("D7",), "its band, and that it reads 1N4001"),
        Check(Range.DIODE, five, feed, (0.08, 0.35), ("D8",), "its band, and that it reads 1N5817"),
        Check(Range.DIODE, ground, five, junction, ("U2",), "its flat face, and that it reads 1702"),
        Check(Range.DIODE, vsys, feed, junction, ("Q1",), "its flat face, and that it reads 0604"),
    ]
    chip = [
        Check(Range.DIODE, ground, pin(36), junction, ("U1",), "its notch, and a folded leg", with_chip=True)
    ]
    loaded = [
        Check(
            Range.VOLTS, on, ground, (8, 10), ("BT1", "SW3"), "the battery, the leads' colours, the joints"
        ),
        Check(Range.VOLTS, vin, ground, (7, 9.3), ("D7",)),
        Check(Range.VOLTS, five, ground, (4.8, 5.2), ("U2",)),
        Check(Range.VOLTS, feed, ground, (4.4, 5.1), ("D8",)),
        Check(Range.VOLTS, vsys, ground, (4.2, 5.1), ("Q1",)),
    ]
    lamps = [
        Check(Range.LAMP, pin(39), pin(int(circuit.pico_pin(gpio))), (3, 8), (lamp, f"R{lamp[1]}"))
        for lamp, gpio in zip(LAMPS, pins.LAMPS, strict=True)
    ]
    # J1 is optional, and the Pico comes after the checks.
    parts = tuple(name for name, part in circuit.parts.items() if part.kind not in ("A", "H", "J", "TP"))
    beeped = (PICO, "J1", "U1", "U2", "Q1", "SW3", "BT1", *BUTTONS, "BZ1", *capacitors, *LAMPS)
    tables = {"unpowered": unpowered, "chip": chip, "loaded": loaded, "lamps": lamps}
    return Checklist(circuit, parts, (8.6, 9.6), tables, beeped)


def breadboard(circuit: Circuit) -> Checklist:
    """At the holes that the Pico has left, so that the wires to it are tried too."""
    vbus, vsys, ground, usb, sense = (Probe(PICO_HOLES[n - 1], PICO, n) for n in (40, 39, 38, 29, 31))
    unpowered = [
        _resistor(circuit, "R11", vbus, usb),
        _resistor(circuit, "R12", usb, ground),
        _resistor(circuit, "R14", sense, ground),
        _capacitor(circuit, "C5", sense, ground),
    ]
    loaded = [
        Check(
            Range.VOLTS, Probe("D8's plain end", "D8", 2), ground, (4.2, 5), ("BT1",), "its cells and leads"
        ),
        Check(Range.VOLTS, vsys, ground, (3.9, 4.9), ("D8",), "its band, and the VSYS wire"),
        Check(Range.VOLTS, sense, ground, (1, 1.3), ("R13",)),
    ]
    parts = ("BT1", "D8", "C5", "R11", "R12", "R13", "R14")
    return Checklist(circuit, parts, (4.5, FRESH_CELLS), {"unpowered": unpowered, "loaded": loaded})
