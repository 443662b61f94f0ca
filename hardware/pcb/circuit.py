"""The schematic, as parts and the nets between their pins."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from ejd.core.errors import EjdError
from hardware.tools import run, scratch

PICO = "A1"
GROUND = "GND"
_PREFIXES = {"p": 1e-12, "n": 1e-9, "u": 1e-6, "": 1.0, "k": 1e3, "M": 1e6}


@dataclass(frozen=True)
class Part:
    reference: str
    value: str
    footprint: str
    fields: dict[str, str]
    nets: dict[str, str]  # by pin number; a pin that goes nowhere has a net to itself
    pin_names: dict[str, str]

    @property
    def kind(self) -> str:
        return self.reference.rstrip("0123456789")

    @property
    def magnitude(self) -> float:
        """A resistor's ohms or a capacitor's farads."""
        match = re.fullmatch(r"(\d+(?:\.\d+)?)([pnukM]?)F?", self.value)
        if not match:
            raise EjdError(
                f"{self.reference} has the value {self.value!r}, which is not a quantity. "
                "Write it like 330, 2.2k or 100nF."
            )
        return float(match[1]) * _PREFIXES[match[2]]


@dataclass(frozen=True)
class Circuit:
    parts: dict[str, Part]

    def net(self, reference: str, pin: str | int) -> str:
        return self.parts[reference].nets[str(pin)]

    def pico_pin(self, gpio: int) -> str:
        """The number of the Pico's pin that carries this GPIO."""
        names = self.parts[PICO].pin_names
        return next(pin for pin, name in names.items() if name.split("_")[0] == f"GPIO{gpio}")

    def gpio_net(self, gpio: int) -> str:
        return self.net(PICO, self.pico_pin(gpio))

    def changed(self, reference: str, **changes: Any) -> "Circuit":
        return Circuit(self.parts | {reference: replace(self.parts[reference], **changes)})

    def without(self, *references: str) -> "Circuit":
        return Circuit({name: part for name, part in self.parts.items() if name not in references})


def in_order(reference: str) -> tuple[str, int]:
    """Sorts R2 before R10."""
    kind = reference.rstrip("0123456789")
    return kind, int(reference.removeprefix(kind) or 0)


def read_circuit(schematic: Path) -> Circuit:
    with scratch() as folder:
        run("kicad-cli", "sch", "export", "netlist", "--format=kicadxml", "-o", folder / "net.xml", schematic)
        netlist = ElementTree.parse(folder / "net.xml")
    parts = {}
    for symbol in netlist.iter("comp"):
        reference = symbol.attrib["ref"]
        fields = {field.attrib["name"]: field.text or "" for field in symbol.iter("field")}
        value, footprint = symbol.findtext("value", ""), symbol.findtext("footprint", "")
        parts[reference] = Part(reference, value, footprint, fields, {}, {})
    for net in netlist.iter("net"):
        for node in net:
            part, pin = parts[node.attrib["ref"]], node.attrib["pin"]
            part.nets[pin] = net.attrib["name"].lstrip("/")
            part.pin_names[pin] = node.get("pinfunction", pin)
    return Circuit({reference: parts[reference] for reference in sorted(parts, key=in_order)})
