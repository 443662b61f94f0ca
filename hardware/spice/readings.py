"""What is simulated, and the limits that each reading must keep."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from ejd_device import oscillator, pins, power
from hardware.breadboard.cells import FRESH_CELLS, on_cells
from hardware.pcb.circuit import PICO, Circuit
from hardware.retrofit import tables as wiring
from hardware.spice.bench import RAIL_VOLTS, Conditions, across, node, simulate, steady, volts

FRESH, FLAT = 9.6, 5.4
USB_LOW, USB_HIGH = 4.4, 5.5
PEAK_WATTS = 0.25  # a flash write with all six lamps lit: an estimate
VSYS_LIMITS = (1.8, 5.5)
LOGIC_LOW, LOGIC_HIGH = (-0.3, 0.8), (2.0, RAIL_VOLTS + 0.3)
STRONG_PULL, WEAK_PULL = 32e3, 86e3
# Each board's strongest pull-up, its own load on VBUS, and what erratum RP2350-E9 leaks from an input.
BOARDS = {
    "Pico": (50e3, 15.6e3, 0),
    "Pico W": (50e3, 20e3, 0),
    "Pico 2": (STRONG_PULL, 15.6e3, 120e-6),
    "Pico 2 W": (STRONG_PULL, 20e3, 120e-6),
}
REGULATOR_VOLTS, THRESHOLD_VOLTS = (4.85, 5.15), (1.0, 2.4)
LEAST_OUTPUT_UF = 1.0  # that keeps the MCP1702 stable
GPIO_MA = 12

COUNT_PIN, ENABLE_PIN = pins.OSCILLATOR
USB_PIN, BATTERY_PIN = pins.POWER
BATTERY_MA = "-1000 * i(Vbattery)"
# A load of constant power has more than one steady state. Rising from nothing finds the one that occurs.
RISING_LOAD = "dc Vshare 0 1 0.125"


@dataclass(frozen=True)
class Reading:
    name: str
    value: float
    unit: str
    limits: tuple[float, float]

    @property
    def passes(self) -> bool:
        return self.limits[0] <= self.value <= self.limits[1]

    @property
    def allowed(self) -> str:
        return f"{self.limits[0]:g} to {self.limits[1]:g} {self.unit}"

    @property
    def shown(self) -> str:
        return f"{round(self.value, 2) + 0:.3g} {self.unit}"


def corners(base: Conditions) -> list[Conditions]:
    """The extremes of the regulator, of Q1, and of both Schottky diodes' leakage."""
    leaky = (base, replace(base, schottky_leak_ohms=1e9, pico_leak_ohms=1e9))
    return [
        replace(conditions, regulator_volts=regulator, fet_threshold_volts=threshold)
        for conditions, regulator, threshold in product(leaky, REGULATOR_VOLTS, THRESHOLD_VOLTS)
    ]


def supply(circuit: Circuit) -> Iterator[Reading]:
    vsys, vin, vout = (volts(circuit.net(*pin)) for pin in ((PICO, 39), ("U2", 2), ("U2", 3)))
    for battery in (FRESH, FLAT):
        found = steady(circuit, Conditions(battery=battery), vsys)
        yield Reading(f"VSYS, battery at {battery} V", found, "V", VSYS_LIMITS)
    found = max(across(circuit, corners(Conditions(battery=FRESH, load_watts=0.005)), vsys))
    yield Reading("VSYS, asleep: highest", found, "V", VSYS_LIMITS)
    peak = Conditions(battery=FLAT, load_watts=PEAK_WATTS)
    found = min(across(circuit, corners(peak), f"vecmin({vsys})", RISING_LOAD))
    yield Reading("VSYS, flat battery, peak load: lowest", found, "V", VSYS_LIMITS)
    found = max(across(circuit, corners(peak), f"vecmax({BATTERY_MA})", RISING_LOAD))
    yield Reading("Current through the switch, flat battery, peak load: highest", found, "mA", (1, 100))
    heat = f"vecmax(({vin} - {vout}) * {BATTERY_MA})"
    found = max(across(circuit, corners(replace(peak, battery=FRESH)), heat, RISING_LOAD))
    yield Reading("Heat in the regulator, fresh battery, peak load: highest", found, "mW", (1, 400))
    found = min(across(circuit, [replace(peak, battery=power.LOW_MV / 1000)], f"vecmin({vout})", RISING_LOAD))
    yield Reading("Regulator output at the low-battery warning, peak load", found, "V", REGULATOR_VOLTS)
    found = circuit.parts["C4"].magnitude * 1e6 * 0.9 * 0.85 * 0.5
    name = "C4, less 10% for tolerance, 15% for temperature and half for bias and age (calculated)"
    yield Reading(name, found, "µF", (LEAST_OUTPUT_UF, 22))


def on_usb(circuit: Circuit) -> Iterator[Reading]:
    """USB together with a battery that is switched on."""
    vsys, sweep = volts(circuit.net(PICO, 39)), f"dc Vusb {USB_LOW} {USB_HIGH + 0.01} 0.05"
    both = Conditions(battery=FRESH, usb=5)
    drains = corners(replace(both, load_watts=PEAK_WATTS, scale={"R13": 0.99, "R14": 0.99}))
    found = max(across(circuit, drains, f"1000 * vecmax({BATTERY_MA})", sweep))
    yield Reading(f"USB from {USB_LOW} to {USB_HIGH} V: most drawn from the battery", found, "µA", (0, 100))
    found = steady(circuit, both, f"1000 * {BATTERY_MA}")
    yield Reading("USB at 5 V: drawn from the battery", found, "µA", (0, 100))
    found = steady(circuit, replace(both, usb=USB_HIGH), vsys)
    yield Reading(f"USB at {USB_HIGH} V and a fresh battery: VSYS", found, "V", VSYS_LIMITS)


def misuse(circuit: Circuit) -> Iterator[Reading]:
    """A reversed battery, and one source feeding the other."""
    vbus, vin = (volts(circuit.net(*pin)) for pin in ((PICO, 40), ("U2", 2)))
    backwards = Conditions(battery=-FRESH)
    found = steady(circuit, backwards, f"-1000 * {BATTERY_MA}")
    yield Reading("Reversed battery: current", found, "µA", (0, 10))
    yield Reading("Reversed battery: regulator input", steady(circuit, backwards, vin), "V", (-0.3, 0.3))
    found = steady(circuit, Conditions(battery=FRESH, usb=USB_LOW), "-1000 * i(Vusb)")
    yield Reading(f"USB at {USB_LOW} V and a fresh battery: drawn from USB", found, "mA", (0, 100))
    found = steady(circuit, Conditions(battery=3, usb=USB_HIGH), f"-1000 * {BATTERY_MA}")
    yield Reading("USB and a dead (3 V) battery: pushed into the battery", found, "µA", (-100, 10))
    found = steady(circuit, Conditions(battery=FRESH), vbus)
    yield Reading("Battery alone: leaked onto VBUS", found, "V", (0, 1.5))


def usb_sense(circuit: Circuit) -> Iterator[Reading]:
    pin = volts(circuit.gpio_net(USB_PIN))
    tolerances = [{"R11": top, "R12": bottom} for top, bottom in product((0.95, 1.05), repeat=2)]
    weak = [Conditions(usb=USB_LOW, pull_up={USB_PIN: WEAK_PULL}, scale=scale) for scale in tolerances]
    strong = []
    for board, (pull_up, vbus_ohms, leak) in BOARDS.items():
        fitted = Conditions(pull_up={USB_PIN: pull_up}, leak={USB_PIN: leak}, vbus_ohms=vbus_ohms)
        strong += [replace(fitted, usb=USB_HIGH, scale=scale) for scale in tolerances]
        # Asleep with the regulator high, VSYS is at its highest and the Pico's diode leaks most.
        asleep = replace(fitted, battery=FRESH, load_watts=0.005, regulator_volts=max(REGULATOR_VOLTS))
        found = max(across(circuit, [replace(asleep, scale=scale) for scale in tolerances], pin))
        yield Reading(f"GP{USB_PIN} on battery, {board}: highest", found, "V", (-0.3, 0.5))
    yield Reading(
        f"GP{USB_PIN}, USB at {USB_LOW} V: lowest", min(across(circuit, weak, pin)), "V", LOGIC_HIGH
    )
    found = max(across(circuit, strong, pin))
    yield Reading(f"GP{USB_PIN}, USB at {USB_HIGH} V: highest", found, "V", LOGIC_HIGH)


def battery_sense(circuit: Circuit) -> Iterator[Reading]:
    pin, terminals = volts(circuit.gpio_net(BATTERY_PIN)), volts(circuit.net("BT1", 1))
    adc = (0, RAIL_VOLTS)
    found = steady(circuit, Conditions(battery=FRESH, load_watts=0.005), pin)
    yield Reading(f"GP{BATTERY_PIN}, fresh battery", found, "V", adc)
    found = steady(circuit, Conditions(usb=USB_HIGH), pin)
    yield Reading(f"GP{BATTERY_PIN}, on USB with the switch off: the ghost", found, "V", adc)

    errors = []
    for battery in (FRESH, power.LOW_MV / 1000):
        for top, bottom, watts in ((0.99, 1.01, 0.005), (1.01, 0.99, 0.12)):
            corner = Conditions(battery=battery, load_watts=watts, scale={"R13": top, "R14": bottom})
            raw = min(65535, round(steady(circuit, corner, pin) / RAIL_VOLTS * 65535))
            errors.append(power.battery_mv(raw) / 1000 - steady(circuit, corner, terminals))
    yield Reading("The firmware's battery reading: worst error", max(errors, key=abs), "V", (-0.35, 0.35))


def outputs(circuit: Circuit) -> Iterator[Reading]:
    lit = Conditions(usb=5, drive=dict.fromkeys(pins.LAMPS, str(RAIL_VOLTS)))
    lamps = [steady(circuit, lit, f"-1000 * i(Vgp{gpio})") for gpio in pins.LAMPS]
    yield Reading("Dimmest lamp", min(lamps), "mA", (2, GPIO_MA))
    yield Reading("Brightest lamp", max(lamps), "mA", (2, GPIO_MA))

    a, b = pins.PIEZO
    edges = "10u 10n 10n 125u 250u"  # 4 kHz
    tone = Conditions(usb=5, drive={a: f"PULSE(0 {RAIL_VOLTS} {edges})", b: f"PULSE({RAIL_VOLTS} 0 {edges})"})
    ends = f"{volts(circuit.net('BZ1', 1))} - {volts(circuit.net('BZ1', 2))}"
    commands = ["tran 0.5u 400u", f"let peak = 1000 * vecmax(abs(i(Vgp{a})))", f"let across = {ends}"]
    commands += ["let swing = vecmax(across) - vecmin(across)", "print peak swing"]
    found = simulate(circuit, tone, commands)
    peak = found.get("peak", math.nan)
    yield Reading("Piezo at 4 kHz: peak current", peak, "mA", (1, GPIO_MA))
    yield Reading("Piezo at 4 kHz: swing", found.get("swing", math.nan), "V", (6, 7))
    yield Reading("All six lamps and the piezo", sum(lamps) + peak, "mA", (0, 50))


def _counted(circuit: Circuit, corner: Conditions, enabled: bool) -> dict[str, float]:
    """What the counting pin sees over 300 microseconds, once the oscillator has settled."""
    pin = volts(circuit.gpio_net(COUNT_PIN))
    enable = f"PWL(0 0 5u 0 5.01u {RAIL_VOLTS if enabled else 0})"
    conditions = replace(corner, usb=5, drive={ENABLE_PIN: enable}, pull_up={COUNT_PIN: STRONG_PULL})
    commands = ["tran 20n 300u", *(f"meas tran {n}volts {n} {pin} from=100u" for n in ("min", "max"))]
    if enabled:
        commands.append(f"meas tran periods trig {pin} val=1.4 rise=3 targ {pin} val=1.4 rise=6")
    return simulate(circuit, conditions, commands)


def randomizer(circuit: Circuit) -> Iterator[Reading]:
    # The comparators' extremes are the datasheet's at 5 V, as shares of the supply.
    slow = Conditions(trigger_share=1.36 / 5, threshold_share=3.8 / 5, scale={"R9": 1.05, "C1": 1.1})
    fast = Conditions(trigger_share=1.96 / 5, threshold_share=2.8 / 5, scale={"R9": 0.95, "C1": 0.9})
    corners = {
        "slowest": replace(slow, timer_high_ohms=1500, timer_low_ohms=150),
        "typical": Conditions(),
        "fastest": replace(fast, timer_high_ohms=100, timer_low_ohms=15),
    }
    window = (oscillator.MIN_HZ / 1000, oscillator.MAX_HZ / 1000)
    runs = {name: _counted(circuit, corner, enabled=True) for name, corner in corners.items()}
    for name, found in runs.items():
        yield Reading(f"Oscillator, {name}", 3e-3 / found.get("periods", math.inf), "kHz", window)
    stopped = _counted(circuit, corners["slowest"], enabled=False)
    for name, level, limits in (
        ("running, high", runs["slowest"].get("maxvolts"), LOGIC_HIGH),
        ("running, low", runs["slowest"].get("minvolts"), LOGIC_LOW),
        ("disabled, against its pull-up", stopped.get("maxvolts"), LOGIC_LOW),
    ):
        yield Reading(f"GP{COUNT_PIN}, {name}", math.nan if level is None else level, "V", limits)


def cells(replica: Circuit) -> Iterator[Reading]:
    """The breadboard's supply."""
    circuit, low = on_cells(replica), power.BATTERIES["3aa"].low_mv / 1000
    vsys, pin = volts(circuit.net(PICO, 39)), volts(circuit.gpio_net(BATTERY_PIN))
    idle = Conditions(battery=FRESH_CELLS, load_watts=0.005)
    yield Reading("AA cells, fresh: VSYS", steady(circuit, idle, vsys), "V", VSYS_LIMITS)
    # The model's 2 ohms are a 9 V battery's; three cells have less.
    found = steady(circuit, Conditions(battery=low, load_watts=PEAK_WATTS), vsys)
    yield Reading("AA cells at the low-battery warning, peak load: VSYS", found, "V", VSYS_LIMITS)
    raw = min(65535, round(steady(circuit, idle, pin) / RAIL_VOLTS * 65535))
    found = power.battery_mv(raw, "3aa") / 1000 - FRESH_CELLS
    yield Reading("AA cells: error of the firmware's battery reading", found, "V", (-0.1, 0.1))
    found = steady(circuit, Conditions(battery=FRESH_CELLS, usb=USB_LOW), BATTERY_MA)
    yield Reading(f"AA cells, fresh, left on with USB at {USB_LOW} V: drawn from them", found, "mA", (0, 50))
    found = steady(circuit, Conditions(battery=4.2, usb=USB_LOW), f"1000 * {BATTERY_MA}")
    yield Reading("The same, once they have fallen to 4.2 V", found, "µA", (-100, 100))
    found = steady(circuit, Conditions(battery=low, usb=USB_HIGH), f"-1000 * {BATTERY_MA}")
    yield Reading(f"AA cells, low, left on with USB at {USB_HIGH} V: pushed into them", found, "µA", (0, 200))


def retrofit(circuit: Circuit) -> Iterator[Reading]:
    """Brighter lamps, and the original's switch on the pin that enables the Pico's converter."""
    lit = Conditions(usb=5, drive=dict.fromkeys(pins.LAMPS, str(RAIL_VOLTS)))
    lamp = f"-1000 * i(Vgp{pins.LAMPS[0]})"
    for ohms in (circuit.parts["R1"].value, wiring.BRIGHT_OHMS):
        found = steady(circuit.changed("R1", value=ohms).changed("D1", value="Old"), lit, lamp)
        yield Reading(f"Retrofit: an old lamp on {ohms} ohms", found, "mA", (2, GPIO_MA))
    found = 6 * steady(
        circuit.changed("R1", value=wiring.BRIGHT_OHMS), replace(lit, scale={"R1": 0.95}), lamp
    )
    name = f"Retrofit: six new lamps on {wiring.BRIGHT_OHMS} ohms, leaving the piezo 7 mA"
    yield Reading(name, found, "mA", (0, 43))
    vsys, enable = (node(circuit.net(PICO, pin)) for pin in (39, 37))
    off = (f"Ronboard {vsys} {enable} 100k", f"Rdown {enable} 0 {wiring.OFF_OHMS}")
    found = steady(circuit, Conditions(usb=USB_HIGH, load_watts=0, extra=off), f"v({enable})")
    yield Reading("Retrofit: 3V3_EN, switch open", found, "V", (0, 0.4))
    on = (*off, f"Rup {vsys} {enable} {wiring.ON_OHMS}")
    found = steady(circuit, Conditions(usb=USB_LOW, extra=on), f"v({enable})")
    yield Reading("Retrofit: 3V3_EN, switch closed", found, "V", (1.2, 5.5))


BENCHES = (supply, on_usb, misuse, usb_sense, battery_sense, outputs, randomizer, cells, retrofit)


def take_readings(circuit: Circuit) -> list[Reading]:
    return [reading for bench in BENCHES for reading in bench(circuit)]


def check_readings(readings: list[Reading]) -> list[str]:
    return [f"{r.name}: {r.shown} is outside {r.allowed}" for r in readings if not r.passes]


def as_table(readings: list[Reading]) -> str:
    rows = [f"| {reading.name} | {reading.shown} | {reading.allowed} |" for reading in readings]
    return "\n".join(["| Reading | Simulated | Must be |", "|---|---|---|", *rows])
