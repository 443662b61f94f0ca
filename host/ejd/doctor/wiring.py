"""Diagnoses the wiring from each symptom. Pin numbers come from the device's settings."""

from ejd.core.messages import Words, listed, msg
from ejd.doctor.report import Report, pin_words
from ejd_device.oscillator import ABSENT, HEALTHY, MAX_HZ, MIN_HZ
from ejd_device.settings import Settings

SIDES = {"left": msg("left"), "right": msg("right"), "shared": msg("shared")}

_GROUND = msg("ground")


def judge_lamp(face: int, lit: set[int], settings: Settings, findings: Report) -> None:
    pin = pin_words(settings.lamp_pins[face - 1])
    lamp = msg("Lamp {face}, {pin}").fill(face=face, pin=pin)
    part = f"lamp-{face}"
    if lit == {face}:
        findings.good(_works(lamp), part)
    elif not lit:
        far_end = msg("3V3 (pin 36)") if settings.lamps_active_low else _GROUND
        findings.fault(
            msg("{lamp}, stays dark.").fill(lamp=lamp),
            msg(
                "Turn the LED round. If it is still dark, follow {pin} through 330 ohm and the LED to {end}."
            ).fill(pin=pin, end=far_end),
            part=part,
        )
    elif lit == set(range(1, 7)) - {face}:
        findings.fault(
            msg("{lamp}, is dark while all the others are lit: the lamps' on and off are reversed.").fill(
                lamp=lamp
            ),
            part=part,
            change={"lamps_active_low": "off" if settings.lamps_active_low else "on"},
        )
    elif len(lit) == 1:
        findings.fault(
            msg("{lamp}: that pin lights lamp {other} instead.").fill(lamp=lamp, other=min(lit)),
            msg("Move its wire to lamp {face}, or put the pins in the lamps' order in the settings.").fill(
                face=face
            ),
            "`ejd config lamp_pins` shows and sets them.",
            part=part,
        )
    else:
        others = listed(pin_words(settings.lamp_pins[other - 1]) for other in sorted(lit - {face}))
        findings.fault(
            msg("{lamp}: other lamps are lit too.").fill(lamp=lamp),
            msg("Look for a solder bridge or a stray wire that joins {others} to {pin} or to a supply.").fill(
                others=others, pin=pin
            ),
            part=part,
        )


def stuck_button(side: str, gpio: int, findings: Report) -> None:
    findings.fault(
        msg("{button}, stays down.").fill(button=_button(side, gpio)),
        msg(
            "The pin is shorted to ground. A four-legged switch may need a quarter turn: use two "
            "diagonal legs."
        ),
        part=_button_part(side),
    )


def judge_button(side: str, index: int, pressed: int, settings: Settings, findings: Report) -> None:
    own, others = settings.button_pins[index], settings.button_pins[1 - index]
    names = {"button": _button(side, own), "pin": pin_words(own), "other": pin_words(others)}
    part = _button_part(side)
    if pressed == 1 << index or (pressed and settings.shared_button):
        findings.good(_works(names["button"]), part)
    elif not pressed:
        findings.fault(
            msg("{button}: no press was seen.").fill(**names),
            msg("Pressing it must join {pin} to ground. Check both wires.").fill(**names),
            part=part,
        )
    elif pressed >> index & 1:
        findings.fault(
            msg("{button}, pulls {other} down too.").fill(**names),
            msg(
                "Separate the two buttons' wires. "
                "If your original device has one circuit for both, turn on “Shared button” in the settings."
            ),
            part=part,
            change={"shared_button": "on"},
        )
    else:
        left, right = settings.button_pins
        findings.fault(
            msg("{button}, is wired to {other} instead.").fill(**names),
            msg("Swap the two wires, or the two pins in the settings."),
            part=part,
            change={"button_pins": f"{right},{left}"},
        )


def judge_piezo(heard: bool, settings: Settings, findings: Report) -> None:
    first, *second = map(pin_words, settings.piezo_pins)
    piezo = _piezo(settings)
    if not heard:
        if settings.active_buzzer:
            fix = msg("An active buzzer works one way round: it must get power while {first} is high.")
        else:
            fix = msg(
                "It goes from {first} to {second}, with 470 ohm in series. A buzzer with its own tone "
                "needs a transistor instead, and “Buzzer” set to active."
            )
        findings.fault(
            msg("{piezo}, is silent.").fill(piezo=piezo),
            fix.fill(first=first, second=second[0] if second else _GROUND),
            part="piezo",
        )
    elif settings.sound:
        findings.good(_works(piezo), "piezo")
    else:
        muted = msg("{piezo}, works, but rolls are muted.")
        findings.note(muted.fill(piezo=piezo), "piezo", {"sound": "on"})


def other_buzzer(settings: Settings, findings: Report) -> None:
    """It sounded only when driven as the kind that the settings do not name."""
    if settings.active_buzzer:
        kind, cause = "passive", msg("{piezo}, is a passive piezo, but is set as an active buzzer.")
    else:
        kind, cause = "active", msg("{piezo}, is an active buzzer, which makes its own tone.")
    findings.fault(cause.fill(piezo=_piezo(settings)), part="piezo", change={"buzzer": kind})


def judge_oscillator(health: str, hz: int, settings: Settings, findings: Report) -> None:
    output, enable = map(pin_words, settings.oscillator_pins)
    facts = {"output": output, "enable": enable, "rate": f"{hz / 1000:.1f} kHz"}
    if health == HEALTHY:
        good = msg("Oscillator, {output} and {enable}: {rate}.")
        findings.good(good.fill(**facts), "oscillator")
        return
    if health == ABSENT:
        absent = msg(
            "Oscillator: absent. It is optional. If you fitted one, its output (the 555's pin 3) does not "
            "reach {output}."
        )
        findings.note(absent.fill(**facts), "oscillator")
        return
    if not hz:
        cause = msg("The oscillator does not run: {output} stays low.")
        fix = msg(
            "Check that {enable} reaches the 555's pin 4, that its pin 8 has 3.3 V, and that it is a CMOS "
            "type such as the TLC555."
        )
    elif MIN_HZ <= hz <= MAX_HZ:
        cause = msg("The oscillator runs at {rate} on {output}, but does not stop.")
        fix = msg("The 555's pin 4 must go to {enable}, not to the supply.")
    else:
        facts["span"] = f"{MIN_HZ // 1000}-{MAX_HZ // 1000} kHz"
        cause = msg("The oscillator runs at {rate} on {output}, outside {span}.")
        fix = msg("Check its 10 k resistor, and its 1 nF capacitor (marked 102).")
    findings.fault(cause.fill(**facts), fix.fill(**facts), part="oscillator")


def _works(part: Words) -> Words:
    return msg("{part}.").fill(part=part)


def _piezo(settings: Settings) -> Words:
    first, *second = map(pin_words, settings.piezo_pins)
    return msg("Piezo, {pins}").fill(pins=_both(first, *second) if second else first)


def _both(first: Words, second: Words) -> Words:
    return msg("{first} and {second}").fill(first=first, second=second)


def _button(side: str, gpio: int) -> Words:
    return msg("The {side} button, {pin}").fill(side=SIDES[side], pin=pin_words(gpio))


def _button_part(side: str) -> str:
    return "right" if side == "right" else "left"
