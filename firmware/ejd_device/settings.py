"""The owner's settings. They are text everywhere: in the file, on the wire and on the command line."""

import errno
import json

from ejd_device import pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.board import Storage

FILE = "settings.json"
FORMATS = (1, 2)
BATTERIES = ("9v", "3aa")
BUZZERS = ("passive", "active")

_LARGEST_FILE = 2048
_FORMAT_2_KEYS = ("chirp_hz", "buzzer")
_LAST_PIN = 29
_ANALOGUE_PINS = (26, 27, 28, 29)


def _list(numbers: "tuple[int, ...]") -> str:
    return ",".join([str(number) for number in numbers])


DEFAULTS = {
    "sound": "on",
    "chirp_hz": "3800",  # near 4 kHz, where the piezo is loudest
    "spin_ms": "1050",
    "sleep_minutes": "5",
    "naps": "on",
    "battery": "9v",
    "buzzer": "passive",
    "lamps_active_low": "off",
    "shared_button": "off",
    "lamp_pins": _list(pins.LAMPS),
    "button_pins": _list(pins.BUTTONS),
    "piezo_pins": _list(pins.PIEZO),
    "oscillator_pins": _list(pins.OSCILLATOR),
    "power_pins": _list(pins.POWER),
}


class Settings:
    """The defaults with some changes. A bad change raises ValueError, with its cause and fix."""

    def __init__(self, changes: "dict[str, str] | None" = None) -> None:
        self.values = dict(DEFAULTS)
        for key, value in (changes or {}).items():
            if key not in DEFAULTS:
                raise ValueError("there is no setting called %s" % key)
            self.values[key] = value
        self._owners: dict[int, str] = {}
        self.sound = self._switch("sound")
        self.chirp_hz = self._number("chirp_hz", 200, 8000)
        self.spin_ms = self._number("spin_ms", 0, 5000)
        self.sleep_minutes = self._number("sleep_minutes", 0, 240)
        self.naps = self._switch("naps")
        self.battery = self._choice("battery", BATTERIES)
        self.active_buzzer = self._choice("buzzer", BUZZERS) == "active"
        self.lamps_active_low = self._switch("lamps_active_low")
        self.shared_button = self._switch("shared_button")
        self.lamp_pins = self._pins("lamp_pins", (6,))
        self.button_pins = self._pins("button_pins", (2,))
        self.piezo_pins = self._pins("piezo_pins", (2, 1, 0))
        self.oscillator_pins = self._pins("oscillator_pins", (2, 0))
        self.power_pins = self._pins("power_pins", (2, 0))
        self._check_peripherals()
        # What the board sounds at a press.
        self.press_hz = 0 if not self.sound else pins.STEADY if self.active_buzzer else self.chirp_hz
        self.wiring = [self.values[key] for key in DEFAULTS if key.endswith("_pins")], self.lamps_active_low

    def changed(self, changes: dict[str, str]) -> "Settings":
        values = dict(self.values)
        values.update(changes)
        return Settings(values)

    def to_bytes(self) -> bytes:
        """The settings file. Only changes are kept, and in order, so an image is the same every time."""
        changed = [key for key in sorted(self.values) if self.values[key] != DEFAULTS[key]]
        # Format 1 where it will do, so that the wiring survives a return to an older firmware.
        version = 2 if any(key in changed for key in _FORMAT_2_KEYS) else 1
        lines = ['"format": %d' % version] + ['"%s": "%s"' % (key, self.values[key]) for key in changed]
        return ("{%s}\n" % ", ".join(lines)).encode()

    def _switch(self, key: str) -> bool:
        return self._choice(key, ("on", "off")) == "on"

    def _choice(self, key: str, choices: "tuple[str, ...]") -> str:
        if self.values[key] not in choices:
            raise ValueError("%s takes %s" % (key, " or ".join(choices)))
        return self.values[key]

    def _number(self, key: str, least: int, largest: int) -> int:
        number = _whole_number(self.values[key])
        if not least <= number <= largest:
            raise ValueError("%s takes a whole number from %d to %d" % (key, least, largest))
        return number

    def _pins(self, key: str, lengths: "tuple[int, ...]") -> "tuple[int, ...]":
        text = self.values[key]
        numbers = () if text == "none" else tuple([_whole_number(part) for part in text.split(",")])
        if len(numbers) not in lengths or -1 in numbers:
            choices = " or ".join([str(length) for length in lengths if length])
            ending = ", or none" if 0 in lengths else ""
            raise ValueError("%s takes %s GPIO numbers, like %s%s" % (key, choices, DEFAULTS[key], ending))
        for pin in numbers:
            if pin > _LAST_PIN:
                raise ValueError("%s: there is no GP%d; use 0-29" % (key, pin))
            if pin in self._owners:
                raise ValueError("%s: GP%d is already in %s; use another" % (key, pin, self._owners[pin]))
            self._owners[pin] = key
        return numbers

    def _check_peripherals(self) -> None:
        piezo = self.piezo_pins
        if len(piezo) == 2 and piezo[0] ^ piezo[1] != 1:
            raise ValueError("piezo_pins: antiphase needs an even GPIO and the next one, like 12,13")
        if self.oscillator_pins:
            counted = self.oscillator_pins[0]
            if not counted & 1:
                raise ValueError("oscillator_pins: only an odd GPIO can count edges; put one first")
            if piezo and pwm_slice(piezo[0]) == pwm_slice(counted):
                raise ValueError(
                    "GP%d and the piezo's GP%d share a PWM slice; move one" % (counted, piezo[0])
                )
        if self.power_pins and self.power_pins[1] not in _ANALOGUE_PINS:
            raise ValueError("power_pins: the second reads the battery; use 26-29")


def pwm_slice(pin: int) -> int:
    return pin >> 1 & 7


def _whole_number(text: str) -> int:
    """-1 unless the text is a few ASCII digits."""
    return int(text) if 0 < len(text) < 6 and not text.strip("0123456789") else -1


def load(storage: "Storage") -> "tuple[Settings, str]":
    """The saved settings; or the defaults, and why, if the file cannot be used. The file is left alone."""
    try:
        saved = json.loads(storage.read(FILE, 0, _LARGEST_FILE))
        if not isinstance(saved, dict) or saved.pop("format", 0) not in FORMATS:
            raise ValueError("not format %d or %d" % FORMATS)
        return Settings({key: str(value) for key, value in saved.items()}), ""
    except OSError as error:
        return Settings(), "" if error.errno == errno.ENOENT else repr(error)
    except (ValueError, RuntimeError) as error:  # RuntimeError: nested too deeply
        return Settings(), str(error) or repr(error)


def save(storage: "Storage", settings: Settings) -> None:
    storage.write(FILE + ".new", 0, settings.to_bytes())
    storage.replace(FILE + ".new", FILE)
