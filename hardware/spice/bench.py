"""Turns the schematic's netlist, under stated conditions, into an ngspice run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ejd.core.errors import EjdError
from hardware.pcb.circuit import GROUND, PICO, Circuit, Part
from hardware.tools import run, scratch

MODELS = Path(__file__).with_name("models.lib")
RAIL_VOLTS = 3.3
BATTERY_OHMS = 2
GPIO_OHMS = 40
_NEXT = "end-of-run"
# When all else fails, ngspice takes the end of a short transient for the operating point, settled or not.
_NO_GUESSING = "optran 1 1 1 0 0 0"


@dataclass(frozen=True)
class Conditions:
    battery: float | None = None  # volts; None with the switch off
    usb: float | None = None
    drive: dict[int, str] = field(default_factory=dict)  # GPIO: a SPICE source
    pull_up: dict[int, float] = field(default_factory=dict)  # GPIO: ohms
    scale: dict[str, float] = field(default_factory=dict)  # reference: its share of the marked value
    leak: dict[int, float] = field(default_factory=dict)  # GPIO: amperes that it sources
    pico: bool = True  # False with its sockets empty
    extra: tuple[str, ...] = ()  # SPICE lines: a meter, a load, a blob of solder
    # The parameters of models.lib.
    load_watts: float = 0.12
    regulator_volts: float = 5
    schottky_leak_ohms: float = 20e3
    pico_leak_ohms: float = 10e3
    vbus_ohms: float = 15.6e3
    fet_threshold_volts: float = 1.7
    trigger_share: float = 1 / 3
    threshold_share: float = 2 / 3
    timer_high_ohms: float = 200
    timer_low_ohms: float = 30


Run = tuple[Circuit, Conditions, list[str]]  # the last is ngspice's commands


def node(net: str) -> str:
    return "0" if net == GROUND else "n_" + re.sub(r"\W", "_", net)


def volts(net: str) -> str:
    return "0" if net == GROUND else f"v({node(net)})"


def _elements(part: Part, conditions: Conditions) -> list[str]:
    name = part.reference
    nodes = [node(part.nets[pin]) for pin in sorted(part.nets, key=int)]
    if part.kind in ("R", "C"):
        return [f"{name} {' '.join(nodes)} {part.magnitude * conditions.scale.get(name, 1):g}"]
    if part.kind in ("D", "Q", "U", "BZ"):
        return [f"X{name} {' '.join(nodes)} {part.value.replace('-', '_')}"]
    if part.kind == "BT":
        return [
            f"Vbattery cell {nodes[1]} {conditions.battery or 0}",
            f"Rcell cell {nodes[0]} {1e12 if conditions.battery is None else BATTERY_OHMS}",
        ]
    if name == "SW3" and conditions.battery is not None:
        return [f"R{name} {nodes[0]} {nodes[1]} 0.02"]
    return []  # an open switch, the header, a test point, a mounting hole or the Pico


def _pico(circuit: Circuit, conditions: Conditions) -> list[str]:
    vbus, vsys, rail = (node(circuit.net(PICO, pin)) for pin in (40, 39, 36))
    lines = [f"Xpico {vbus} {vsys} share PICO", "Vshare share 0 1", f"Vrail {rail} 0 {RAIL_VOLTS}"]
    if conditions.usb is not None:
        lines += [f"Vusb cable 0 {conditions.usb}", f"Rcable cable {vbus} 0.3"]
    for gpio, source in conditions.drive.items():
        pin = node(circuit.gpio_net(gpio))
        lines += [f"Vgp{gpio} gp{gpio} 0 {source}", f"Rgp{gpio} gp{gpio} {pin} {GPIO_OHMS}"]
    for gpio, ohms in conditions.pull_up.items():
        lines.append(f"Rpull{gpio} {rail} {node(circuit.gpio_net(gpio))} {ohms}")
    for gpio, amperes in conditions.leak.items():
        lines.append(f"Ileak{gpio} {rail} {node(circuit.gpio_net(gpio))} {amperes}")
    return lines


def deck(circuit: Circuit, conditions: Conditions) -> str:
    parameters = [f".param {k}={v:g}" for k, v in vars(conditions).items() if isinstance(v, int | float)]
    parts = [line for part in circuit.parts.values() for line in _elements(part, conditions)]
    parts += _pico(circuit, conditions) if conditions.pico else []
    # rshunt gives unconnected pins a path to ground.
    head = [
        "ejd",
        ".options method=gear rshunt=1e12 itl1=500",
        *parameters,
        MODELS.read_text(encoding="utf-8"),
    ]
    return "\n".join([*head, *parts, *conditions.extra, ".end", ""])


def simulate_all(runs: Sequence[Run]) -> list[dict[str, float]]:
    """For each run, every `name = value` that it prints. One process does them all: starting is slow."""
    script = ["ejd", ".control", "set num_threads=1", _NO_GUESSING]
    with scratch() as folder:
        for number, (circuit, conditions, commands) in enumerate(runs):
            (folder / f"{number}.cir").write_text(deck(circuit, conditions), encoding="utf-8")
            script += [f"source {number}.cir", *commands, f"echo {_NEXT}", "destroy all", "remcirc"]
        (folder / "all.cir").write_text("\n".join([*script, "quit", ".endc", ".end", ""]), encoding="utf-8")
        outputs = run("ngspice", "--batch", "--no-spiceinit", "all.cir", folder=folder).split(_NEXT)[:-1]
    return [
        {name: float(value) for name, value in re.findall(r"^(\w+) += +([-+.e\d]+)", output, re.M)}
        for output, _ in zip(outputs, runs, strict=True)
    ]


def simulate(circuit: Circuit, conditions: Conditions, commands: list[str]) -> dict[str, float]:
    return simulate_all([(circuit, conditions, commands)])[0]


def measured(expression: str, analysis: str = "op") -> list[str]:
    """The commands that `values` expects."""
    return [analysis, f"let found = {expression}", "print found"]


def values(runs: Sequence[Run]) -> list[float]:
    results = simulate_all(runs)
    for (_, _, commands), result in zip(runs, results, strict=True):
        if "found" not in result:
            raise EjdError(
                f"ngspice found no value for `{commands[-2]}`. "
                f"Check the schematic's wiring, and that each part's value has a model in {MODELS.name}."
            )
    return [result["found"] for result in results]


def across(
    circuit: Circuit, corners: Sequence[Conditions], expression: str, analysis: str = "op"
) -> list[float]:
    """An expression's value at each corner."""
    return values([(circuit, corner, measured(expression, analysis)) for corner in corners])


def steady(circuit: Circuit, conditions: Conditions, expression: str) -> float:
    """An expression's value at the operating point."""
    return across(circuit, [conditions], expression)[0]
