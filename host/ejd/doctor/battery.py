"""What the battery's readings say about its wiring, for each kind of battery."""

from typing import NamedTuple

from ejd.core.messages import Words, msg, sentences
from ejd.doctor.report import Report, pin_words
from ejd.link.messages import Status
from ejd_device.settings import Settings

__all__ = ["battery_of", "judge_battery"]


class Battery(NamedTuple):
    name: Words
    plausible_mv: range  # A reading outside this range means that the voltage divider is wrong.
    path: Words
    divider: Words


_BATTERIES = {
    "9v": Battery(
        msg("9 V", context="within a sentence"),
        range(3000, 10_500),
        msg(
            "Follow it through the switch, the 1N4001, the regulator, the 1N5817 and the TP0604 to VSYS "
            "(pin 39). Both diodes' bands point towards the Pico."
        ),
        msg("{pin} needs 100 k to the band of the 1N4001, and 33 k to ground."),
    ),
    "3aa": Battery(
        msg("three-AA"),
        range(2000, 5600),
        msg(
            "Follow the box's red wire through the 1N5817 to VSYS (pin 39). The diode's band points towards "
            "the Pico. Check the box's switch, and that each cell is the right way round."
        ),
        msg("{pin} needs 100 k to the box's red wire, and 33 k to ground."),
    ),
}
_KIND = msg("If it is not a {kind} battery, correct the battery setting.")


def battery_of(settings: Settings) -> Battery:
    return _BATTERIES[settings.values.get("battery", "9v")]


def judge_battery(status: Status, stayed_on: bool, settings: Settings, findings: Report) -> None:
    usb, pin = map(pin_words, settings.power_pins)
    battery = battery_of(settings)
    facts = {
        "usb": usb,
        "pin": pin,
        "volts": f"{(status.battery_mv or 0) / 1000:.1f} V",
        "kind": battery.name,
    }
    fix = msg("{usb} needs its divider: the smaller resistor to VBUS (pin 40), and the larger to ground.")
    if not status.on_usb:
        cause = msg("{usb} reads low, so the device mistakes USB power for its battery.")
    elif not stayed_on:
        cause = msg("The battery does not power the Pico.")
        fix = battery.path
    elif status.battery_mv is None:
        cause = msg("{usb} stayed high without USB, so the battery was not measured.")
    elif status.battery_mv not in battery.plausible_mv:
        cause = msg(
            "The battery input, {pin}, read {volts}, which is impossible for a working {kind} battery."
        )
        fix = sentences(battery.divider, _KIND)
    elif status.battery_low:
        cause = msg("The battery, read on {pin}, was low when last in use: {volts}.")
        fix = sentences(msg("Replace it."), _KIND)
    else:
        good = msg("Battery, {pin} and {usb}: {volts} when last in use.")
        findings.good(good.fill(**facts), "battery")
        return
    findings.fault(cause.fill(**facts), fix.fill(**facts), part="battery")
