from dataclasses import replace

import pytest

from ejd.core.errors import EjdError
from ejd_device import oscillator, power
from hardware.retrofit import tables
from hardware.spice import readings

pytestmark = [pytest.mark.hardware, pytest.mark.usefixtures("ngspice")]


def failures(bench, circuit):
    return "\n".join(readings.check_readings(list(bench(circuit))))


def revalued(circuit, **values):
    for reference, value in values.items():
        circuit.parts[reference] = replace(circuit.parts[reference], value=value)
    return circuit


@pytest.mark.parametrize(
    ("bench", "values", "fault"),
    [
        (readings.misuse, {"D7": "1N5817"}, "Reversed battery: current"),
        (readings.usb_sense, {"R11": "220"}, "GP22, USB at 5.5 V"),
        (readings.usb_sense, {"R11": "22k", "R12": "33k"}, "GP22 on battery, Pico: highest"),
        (readings.usb_sense, {"R11": "2.2k", "R12": "3.3k"}, "GP22 on battery, Pico 2 W: highest"),
        (readings.supply, {"C4": "1uF"}, "C4, less 10%"),
        (readings.cells, {"R14": "27k"}, "AA cells: error"),
        (readings.battery_sense, {"R13": "33k", "R14": "100k"}, "GP26, fresh battery"),
        (readings.battery_sense, {"R14": "27k"}, "battery reading"),
        (readings.outputs, {"R4": "33"}, "Brightest lamp"),
        (readings.outputs, {"R4": "3.3k"}, "Dimmest lamp"),
        (readings.outputs, {"R7": "47", "R8": "47"}, "peak current"),
        (readings.randomizer, {"C1": "2.2nF"}, "Oscillator, slowest"),
        (readings.randomizer, {"R9": "6.8k"}, "Oscillator, fastest"),
        (readings.randomizer, {"R10": "47k"}, "GP7, disabled"),
    ],
)
def test_a_wrong_value_is_caught(circuit, bench, values, fault):
    assert fault in failures(bench, revalued(circuit, **values))


@pytest.mark.parametrize(
    ("bench", "reference", "nets", "fault"),
    [
        (readings.supply, "D8", {"1": "5V", "2": "VSYS"}, "VSYS, battery at 9.6 V"),
        (readings.supply, "U2", {"2": "5V", "3": "VIN"}, "VSYS, battery at 9.6 V"),
        (readings.misuse, "D8", {"1": "VBUS"}, "drawn from USB"),
        (readings.on_usb, "Q1", {"2": "GND"}, "most drawn from the battery"),
        (readings.on_usb, "Q1", {"1": "VSYS", "3": "FEED"}, "most drawn from the battery"),
        (readings.misuse, "SW3", {"1": "VIN"}, "pushed into the battery"),
        (readings.randomizer, "U1", {"2": "GND"}, "Oscillator, typical"),
        (readings.randomizer, "U1", {"4": "+3V3"}, "GP7, disabled"),
    ],
)
def test_a_wrong_connection_is_caught(circuit, bench, reference, nets, fault):
    circuit.parts[reference].nets.update(nets)
    assert fault in failures(bench, circuit)


def test_the_limits_are_the_firmwares(circuit, monkeypatch):
    monkeypatch.setattr(oscillator, "MAX_HZ", 100_000)
    monkeypatch.setattr(power, "LOW_MV", 5500)
    assert "Oscillator, fastest" in failures(readings.randomizer, circuit)
    assert "at the low-battery warning" in failures(readings.supply, circuit)


def test_the_retrofits_resistors_are_held_to_their_limits(circuit, monkeypatch):
    monkeypatch.setattr(tables, "BRIGHT_OHMS", "150")
    monkeypatch.setattr(tables, "OFF_OHMS", "10k")
    found = failures(readings.retrofit, circuit)
    assert "six new lamps on 150 ohms" in found
    assert "3V3_EN, switch open" in found


def test_the_timer_model_follows_the_textbook(circuit):
    found = {reading.name: reading.value for reading in readings.randomizer(revalued(circuit, R9="15k"))}
    assert found["Oscillator, typical"] == pytest.approx(1e-3 / (1.386 * 15e3 * 1e-9), rel=0.06)


@pytest.mark.parametrize(
    ("values", "fix"), [({"R1": "lots"}, "like 330"), ({"U2": "LM7805"}, "LM7805|model")]
)
def test_a_value_that_cannot_be_simulated_is_explained(circuit, values, fix):
    with pytest.raises(EjdError, match=f"(?i){fix}"):
        list(readings.supply(revalued(circuit, **values)))
