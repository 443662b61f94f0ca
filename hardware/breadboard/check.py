"""Follows the breadboard's strips and wires, and holds what they join against the schematic."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import networkx  # type: ignore[import-untyped, unused-ignore]

from ejd.charts import card
from hardware.breadboard.cells import FRESH_CELLS, on_cells
from hardware.breadboard.layout import BUILDS, Item, Step
from hardware.pcb.board import LAMPS
from hardware.pcb.circuit import GROUND, PICO, Circuit

HOLE_PITCH = 2.54
MOST_VOLTS = 5.5  # on VSYS


def _check_holes(items: Sequence[Item]) -> Iterator[str]:
    pico = [hole.column for item in items if item.reference == PICO for hole in item.holes]
    for hole, leads in Counter(hole for item in items for hole in item.holes).items():
        if not hole.exists:
            yield f"there is no hole {hole.row}{hole.column}"
        if leads > 1:
            yield f"{hole} holds {leads} leads"
        if not hole.small and hole.row in "defg" and hole.column in pico:
            yield f"{hole} is under the Pico"
    columns = {item.reference: item.holes[1].column for item in items if item.reference in LAMPS}
    for left, right in pairwise(sorted(columns)):
        if abs((columns[right] - columns[left]) * HOLE_PITCH - card.PITCH) > 0.01:
            yield f"{right} is not {card.PITCH} mm to the right of {left}"


def _check_nets(items: Sequence[Item], circuit: Circuit) -> Iterator[str]:
    graph = networkx.Graph()
    nets = {}
    for item in items:
        if not item.reference:
            graph.add_edge(item.holes[0].strip, item.holes[1].strip)
            continue
        for pin, hole in item.leads:
            lead = f"{item.reference} pin {pin}"
            nets[lead] = circuit.net(item.reference, pin)
            graph.add_edge(lead, hole.strip)
            if item.reference == PICO and nets[lead] == GROUND:
                graph.add_edge(lead, "the Pico's ground plane")

    pieces: Counter[str] = Counter()
    for joined in networkx.connected_components(graph):
        names = sorted({nets[lead] for lead in joined if lead in nets})
        pieces.update(names)
        if len(names) > 1:
            yield f"{' and '.join(names)} are shorted"
    yield from (f"{name} is not joined up" for name, count in pieces.items() if count > 1)


def _check_misplaced_wires(items: Sequence[Item], circuit: Circuit) -> Iterator[str]:
    """Wherever one end of one wire lands, the Pico may get no more than the cells or USB alone give.

    Only the two in series give more, and that takes a wire that lifts the cells' black lead off ground.
    """
    if FRESH_CELLS > MOST_VOLTS:
        yield f"the battery's {FRESH_CELLS:g} V would harm the Pico"
    leads = [
        (item.reference, pin, hole.strip) for item in items for pin, hole in item.leads if item.reference
    ]
    grounds = {strip for name, pin, strip in leads if name == PICO and circuit.net(name, pin) == GROUND}
    black = next(strip for name, pin, strip in leads if (name, pin) == ("BT1", "2"))
    wires = [item for item in items if not item.reference]
    for moved in wires:
        graph = networkx.Graph([[hole.strip for hole in wire.holes] for wire in wires if wire is not moved])
        graph.add_node(black)
        if not grounds & networkx.node_connected_component(graph, black):
            yield f"misplaced, the wire from {moved.holes[0]} could stack the cells on USB"


def check_breadboard(steps: Sequence[Step], schematic: Circuit) -> list[str]:
    circuit = on_cells(schematic)
    everything = [item for step in steps for item in step.items]
    placed = {item.reference for item in everything} - {""}
    wanted = set(circuit.parts)
    if placed != wanted:
        return [f"{name} is in only one of the breadboard and the schematic" for name in placed ^ wanted]
    faults = list(_check_holes(everything))
    for build in BUILDS:
        items = [item for step in steps if step.name in build for item in step.items]
        faults += _check_nets(items, circuit)
        faults += _check_misplaced_wires(items, circuit) if "battery" in build else ()
    return list(dict.fromkeys(faults))
