"""The device's settings as an owner reads and types them, for the terminal and the page."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from ejd.core.errors import EjdError
from ejd.core.fields import FieldError
from ejd.core.messages import Words, msg
from ejd_device.settings import DEFAULTS, Settings

__all__ = [
    "SETTINGS",
    "Setting",
    "checked_changes",
    "known_settings",
    "not_offered",
    "setting_key",
    "setting_value",
]


class Setting(NamedTuple):
    label: Words
    meaning: Words
    choices: Mapping[str, Words] = {}  # none for a number or a list of pins
    is_wiring: bool = False


_SWITCH = {"on": msg("On"), "off": msg("Off")}
_SWITCH_WORDS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}
_LONGEST_VALUE = 32
# The firmware has no room for Japanese, so its error texts are matched here and translated.
_REASONS = {
    r"number from (?P<least>\d+) to (?P<most>\d+)": msg("takes a whole number from {least} to {most}"),
    r"GPIO numbers, like (?P<pins>[\d,]*\d)": msg("takes GPIO numbers, like {pins}"),
    r"there is no (?P<pin>GP\d+)": msg("there is no {pin}; use 0-29"),
    r"(?P<pin>GP\d+) is already in (?P<key>\w+)": msg("{pin} is already in {key}; use another"),
    r"antiphase needs": msg("antiphase needs an even GPIO and the next one, like 12,13"),
    r"only an odd GPIO": msg("only an odd GPIO can count edges; put one first"),
    r"(?P<pin>GP\d+) and the piezo's (?P<piezo>GP\d+)": msg(
        "{pin} and the piezo's {piezo} share a PWM slice; move one"
    ),
    r"the second reads the battery": msg("the second pin measures the battery; use 26-29"),
}

SETTINGS = {
    "sound": Setting(msg("Sound"), msg("beeps while the light runs: on or off"), _SWITCH),
    "chirp_hz": Setting(
        msg("Beep pitch (Hz)"), msg("the pitch of the beeps, 200-8000; the final tone changes with it")
    ),
    "spin_ms": Setting(msg("Slow-down (ms)"), msg("how long the light takes to stop, 0-5000")),
    "sleep_minutes": Setting(
        msg("Sleep after (minutes)"), msg("idle time on battery before sleep, up to 240; 0 for never")
    ),
    "naps": Setting(msg("Naps"), msg("on to save the battery between rolls; the result stays lit"), _SWITCH),
    "battery": Setting(
        msg("Battery"),
        msg("the kind fitted, for the low-battery warning: 9v or 3aa"),
        {"9v": msg("9 V"), "3aa": msg("Three AA")},
    ),
    "buzzer": Setting(
        msg("Buzzer"),
        msg("passive for a piezo, or active for a buzzer with its own tone"),
        {"passive": msg("Passive piezo"), "active": msg("Active buzzer")},
        is_wiring=True,
    ),
    "lamps_active_low": Setting(
        msg("Lamps light on low"), msg("on if a lamp lights when its pin is low"), _SWITCH, is_wiring=True
    ),
    "shared_button": Setting(
        msg("Shared button"), msg("on if both players' buttons are one circuit"), _SWITCH, is_wiring=True
    ),
    "lamp_pins": Setting(msg("Lamp pins"), msg("GPIOs of lamps 1-6"), is_wiring=True),
    "button_pins": Setting(msg("Button pins"), msg("GPIOs of the left and right buttons"), is_wiring=True),
    "piezo_pins": Setting(msg("Piezo pins"), msg("two GPIOs in antiphase, one, or none"), is_wiring=True),
    "oscillator_pins": Setting(
        msg("Oscillator pins"),
        msg("GPIOs of the oscillator's output and enable pins, or none"),
        is_wiring=True,
    ),
    "power_pins": Setting(
        msg("Power pins"), msg("GPIOs that sense USB and the battery, or none"), is_wiring=True
    ),
}


def known_settings(values: Mapping[str, str]) -> Settings:
    """A newer firmware may have more settings, and an older one fewer."""
    return Settings({key: value for key, value in values.items() if key in DEFAULTS})


def checked_changes(current: Mapping[str, str], typed: Mapping[str, str]) -> dict[str, str]:
    """Validate typed changes with the firmware's own rules, and return them in the device's spelling."""
    changes = {setting_key(word): setting_value(setting_key(word), value) for word, value in typed.items()}
    if missing := [key for key in changes if key not in current]:
        raise not_offered(missing[0])
    try:
        known_settings({**current, **changes})
    except ValueError as error:
        at_fault = next((key for key in SETTINGS if str(error).startswith(key)), "")
        raise FieldError(_in_both_languages(str(error)), at_fault) from error
    return changes


def _in_both_languages(reason: str) -> Words:
    """The firmware's reason, with settings called by their labels."""
    matches = ((re.search(pattern, reason), words) for pattern, words in _REASONS.items())
    known = (words.fill(**found.groupdict()) for found, words in matches if found)
    why = next(known, msg("it cannot have this value"))
    if key := next((key for key in SETTINGS if reason.startswith(key)), None):
        why = msg("{key}: {reason}").fill(key=key, reason=why)
    keys = rf"^(?:{'|'.join(SETTINGS)})|[a-z]+_pins"

    def label(found: re.Match[str]) -> Words:
        return msg("“{label}”").fill(label=SETTINGS[found[0]].label)

    english = re.sub(keys, lambda found: label(found).en, reason)
    japanese = re.sub(keys, lambda found: label(found).ja, why.ja)
    return msg("{reason}.").fill(reason=Words(english, japanese))


def setting_key(word: str) -> str:
    key = _plain(word).replace("-", "_")
    if key not in DEFAULTS:
        unknown = msg("There is no setting called {word}. The settings are {keys}.")
        raise EjdError(unknown.fill(word=word, keys=", ".join(DEFAULTS)))
    return key


def setting_value(key: str, word: str) -> str:
    """The value in the device's spelling. The device does the final validation."""
    value = ",".join(_plain(word).replace("gp", "").replace(",", " ").replace("、", " ").split())
    if not 0 < len(value) <= _LONGEST_VALUE or not (value.isascii() and value.replace(",", "").isalnum()):
        raise _cannot_be(key, word)
    return _SWITCH_WORDS.get(value, value) if DEFAULTS[key] in _SWITCH else value


def _cannot_be(key: str, word: str) -> EjdError:
    setting = SETTINGS[key]
    words = msg("{name} cannot be {word!r} ({meaning}). The default is {default}.")
    name = Words(key, setting.label.ja)
    cause = msg("The device does not accept this value. The default is {default}.").fill(
        default=DEFAULTS[key]
    )
    words = words.fill(name=name, word=word, meaning=setting.meaning, default=DEFAULTS[key])
    return FieldError(words, key, cause=cause)


def not_offered(key: str) -> EjdError:
    words = msg("This device's firmware is too old to have the setting {key}. Update it.")
    return EjdError(words.fill(key=key), hint="`ejd flash` does that.")


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower()
