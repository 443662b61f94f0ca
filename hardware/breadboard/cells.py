"""The breadboard's circuit: the schematic, with a switched box of three AA cells for its 9 V supply."""

from dataclasses import replace

from hardware.pcb.circuit import PICO, Circuit

__all__ = ["FRESH_CELLS", "on_cells"]

FRESH_CELLS = 3 * 1.65  # alkaline, with no load

# The box has its own switch, and cells need no regulator. They are too low to turn Q1 on.
_LEFT_OUT = ("SW3", "D7", "U2", "C3", "C4", "Q1")


def on_cells(circuit: Circuit) -> Circuit:
    """The cells feed the battery divider and D8, which feeds VSYS."""
    joined = {circuit.net(*pin): circuit.net("BT1", 1) for pin in (("D7", 1), ("U2", 3))}
    joined[circuit.net("Q1", 1)] = circuit.net(PICO, 39)
    kept = {
        name: replace(part, nets={pin: joined.get(net, net) for pin, net in part.nets.items()})
        for name, part in circuit.without(*_LEFT_OUT).parts.items()
        if part.kind not in ("H", "J", "TP")
    }
    return Circuit(kept).changed("BT1", value="3 x AA")
