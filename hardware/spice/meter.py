"""One check that a builder makes with a multimeter, and what the meter would show."""

from dataclasses import dataclass, replace
from enum import Enum

from hardware.pcb.bom import TEST_LOAD
from hardware.pcb.circuit import PICO, Circuit
from hardware.spice.bench import Conditions, Run, measured, node

__all__ = ["Check", "Probe", "Range", "as_table", "pico_pin"]


class Range(Enum):
    OHMS = "ohms"
    CAPACITANCE = "capacitance"
    DIODE = "diode"
    VOLTS = "DC volts"
    LAMP = "no meter"  # the load goes between the two probes' places, and a lamp lights


@dataclass(frozen=True)
class Probe:
    label: str
    reference: str
    pin: int | str


def pico_pin(number: int) -> Probe:
    return Probe(f"pin {number}", PICO, number)


def _scaled(value: float, unit: str) -> str:
    size, prefix = next(step for step in ((1e3, "k"), (1, ""), (1e-6, "µ"), (0, "n")) if value >= step[0])
    return f"{value / (size or 1e-9):g} {prefix}{unit}"


@dataclass(frozen=True)
class Check:
    range: Range
    red: Probe
    black: Probe
    limits: tuple[float, float]
    suspects: tuple[str, ...]  # the parts that the guide blames
    hint: str = ""
    pressed: str = ""  # a button that is held down
    with_chip: bool = False  # U1 is in its socket

    def passes(self, value: float) -> bool:
        return self.limits[0] <= value <= self.limits[1]

    @property
    def expected(self) -> str:
        low, high = self.limits
        if self.range is Range.LAMP:
            return f"{self.suspects[0]} lights, and no other"
        if self.range is Range.CAPACITANCE:
            return f"over {_scaled(low, 'F')}"
        if self.range is not Range.OHMS:
            return f"{low:g} to {high:g} V"
        if self.pressed:
            return f"under {_scaled(high, 'Ω')} while you press {self.pressed}"
        return f"{_scaled(low, 'Ω')} to {_scaled(high, 'Ω')}"

    def run(self, design: Circuit, built: Circuit, conditions: Conditions) -> Run:
        """The probes go where the design says; what they find there is what was built."""
        red, black = (node(design.net(probe.reference, probe.pin)) for probe in (self.red, self.black))
        shown = "v(shown)"
        lines = [f"Emeter shown 0 {red} {black} 1", f"Rmeter {red} {black} 10Meg"]
        analysis, battery = "op", None
        if self.range is Range.OHMS:  # at too low a voltage to turn a junction on
            scale = min(self.limits[1], 1e6)
            lines += [f"Vtest test {black} 0.2", f"Rtest test {red} {scale}"]
            shown = f"{scale} * v(shown) / (0.2 - v(shown))"
        elif self.range is Range.DIODE:
            lines += [f"Vtest test {black} 3", f"Rtest test {red} 2.2k"]
        elif self.range is Range.CAPACITANCE:
            lines.append(f"Vtest {red} {black} 0 AC 1")
            analysis, shown = "ac lin 1 1k 1k", "-imag(i(Vtest)) / (2 * pi * 1000)"
        elif self.range is Range.VOLTS:
            battery = conditions.battery
            lines.append(f"Rload {node(design.net(PICO, 39))} 0 {TEST_LOAD.value}")
        else:  # in milliamperes
            battery = conditions.battery
            lines.append(f"Rload {red} {black} {TEST_LOAD.value}")
            shown = f"1000 * v(shown) / {TEST_LOAD.value}"
        if self.pressed in built.parts:
            lines.append(f"Rpressed {' '.join(map(node, built.parts[self.pressed].nets.values()))} 0.1")
        conditions = replace(conditions, pico=False, battery=battery, extra=(*conditions.extra, *lines))
        return built if self.with_chip else built.without("U1"), conditions, measured(shown, analysis)


def as_table(checks: list[Check]) -> str:
    lamps = checks[0].range is Range.LAMP
    head = ("Load from", "To") if lamps else ("Range", "Red probe", "Black probe")
    rows = [f"| {' | '.join(head)} | Expect | If not, look at |", "|---" * (len(head) + 2) + "|"]
    for check in checks:
        places = (check.range.value, check.red.label, check.black.label)[-len(head) :]
        blame = " and ".join(check.suspects) + (f": {check.hint}" if check.hint else "")
        rows.append(f"| {' | '.join(places)} | {check.expected} | {blame} |")
    return "\n".join(rows)
