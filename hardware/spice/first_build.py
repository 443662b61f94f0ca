"""What a first builder's meter should show on a typical board with the Pico in."""

from dataclasses import replace

from ejd_device import pins
from hardware.pcb.circuit import PICO, Circuit
from hardware.spice.bench import RAIL_VOLTS, Conditions, measured, values, volts
from hardware.spice.readings import BATTERY_MA, Reading

__all__ = ["as_table"]


def as_table(circuit: Circuit, readings: list[Reading]) -> str:
    awake = Conditions(battery=9, pull_up={pins.POWER[0]: 60e3})
    usb, lit = replace(awake, usb=5), replace(awake, drive={pins.LAMPS[0]: str(RAIL_VOLTS)})
    vin, five, vsys = (volts(circuit.net(f"TP{n}", 1)) for n in (2, 3, 5))
    sense, battery = (volts(circuit.net(PICO, pin)) for pin in (29, 31))
    across_r1 = " - ".join(volts(circuit.net("R1", pin)) for pin in (1, 2))
    rows = [
        ("TP2", "battery, naps off", awake, vin, "V"),
        ("TP3", "battery, naps off", awake, five, "V"),
        ("TP5", "battery, naps off", awake, vsys, "V"),
        ("Pin 31", "battery, naps off", awake, battery, "V"),
        ("Pin 29", "battery; it must be under 0.5 V", replace(awake, pico_leak_ohms=1e9), sense, "V or more"),
        ("Pin 29", "USB", usb, sense, "V"),
        ("TP5", "USB", usb, vsys, "V"),
        ("Across R1", "lamp 1 lit", lit, across_r1, "V"),
        ("Battery current", "USB, switch on; it must be under 100 µA", usb, f"1000 * {BATTERY_MA}", "µA"),
    ]
    found = values([(circuit, conditions, measured(what)) for _, _, conditions, what, _ in rows])
    shown = [
        (place, state, f"{value:.2g} {unit}")
        for (place, state, _, _, unit), value in zip(rows, found, strict=True)
    ]
    typical = next(reading for reading in readings if reading.name == "Oscillator, typical")
    shown.append(("U1 pin 3, on the Hz range", "a PUSH held down", typical.shown))
    lines = [f"| {place} | {state} | {value} | |" for place, state, value in shown]
    return "\n".join(["| Measure | With | Simulated | Yours |", "|---|---|---|---|", *lines])
