"""A Raspberry Pi's own pins as a board, through gpiozero. Pins are BCM numbers.

Python cannot count a 69 kHz oscillator, so the Pi rolls as a build without one does.
"""

import os
import secrets
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

import gpiozero

from ejd.core.errors import EjdError
from ejd.core.paths import data_dir
from ejd.link.local import DiskStorage, LocalBoard, LocalConnector
from ejd.link.lock import DeviceLock
from ejd.link.pi_chip import header_chip, locked_chips
from ejd_device.pins import STEADY
from ejd_device.settings import Settings

NAME = "this Raspberry Pi"

_ID_FILE = "device-id"


class PiBoard(LocalBoard):
    """Keeps its journal and settings in `folder`, and lets go of its pins on leaving a `with`."""

    def __init__(self, folder: Path) -> None:
        storage = DiskStorage(folder)
        super().__init__("pi", _device_id(storage, folder), storage)
        self.folder = folder
        self.warning = ""  # why gpiozero fell back to a poorer back end
        self._parts = ExitStack()
        self._lamps: list[gpiozero.OutputDevice] = []
        self._buttons: list[gpiozero.InputDevice] = []
        self._piezo: gpiozero.PWMOutputDevice | None = None
        self._hz = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()

    def connector(self) -> LocalConnector:
        return LocalConnector(self, NAME)

    def wire(self, settings: Settings) -> None:
        self._parts.close()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", gpiozero.GPIOZeroWarning)  # one for each back end that fails
            try:
                self._take_pins(settings, self._header_factory())
            except gpiozero.BadPinFactory as error:
                raise EjdError(
                    f"There are no GPIO pins to use here{_reasons(caught)}. {_advice()} With a Pico, use "
                    "`ejd log`."
                ) from error
            except Exception as error:  # Each back end raises classes of its own.
                fix = _advice() if caught else "Stop the program that has it, or move it with --set."
                raise EjdError(f"A pin cannot be used ({error}){_reasons(caught)}. {fix}") from error
        if caught:
            self.warning = f"Warning: the pins may be silent or slow{_reasons(caught)}. {_advice()}"

    def _header_factory(self) -> gpiozero.Factory | None:
        """None leaves the choice to gpiozero, as when the owner has named a back end."""
        if gpiozero.Device.pin_factory or "GPIOZERO_PIN_FACTORY" in os.environ:
            return None
        try:
            chip = header_chip()
            from gpiozero.pins.lgpio import LGPIOFactory
        except ImportError:
            return None
        return None if chip is None else self._parts.enter_context(closing(LGPIOFactory(chip)))

    def show(self, lamps: int) -> None:
        for index, lamp in enumerate(self._lamps):
            lamp.value = lamps >> index & 1

    def tone(self, hz: int) -> None:
        if self._piezo is not None and hz != self._hz:
            self._hz = hz
            if hz > STEADY:
                self._piezo.frequency = hz
                self._piezo.value = 0.5
            else:
                self._piezo.value = int(hz == STEADY)

    def buttons(self) -> int:
        return sum(int(button.value) << index for index, button in enumerate(self._buttons))

    def _take_pins(self, settings: Settings, factory: gpiozero.Factory | None) -> None:
        def take(kind: Any, pin: int, **options: bool) -> Any:
            return self._parts.enter_context(kind(pin, pin_factory=factory, **options))

        active_high = not settings.lamps_active_low
        self._lamps = [
            take(gpiozero.OutputDevice, pin, active_high=active_high) for pin in settings.lamp_pins
        ]
        # Plain inputs: the device does its own debouncing, and gpiozero's differs between back ends.
        self._buttons = [take(gpiozero.InputDevice, pin, pull_up=True) for pin in settings.button_pins]
        self._piezo, self._hz = None, 0
        # Software PWM cannot keep two pins in antiphase, so the second one is the piezo's ground.
        for pin in settings.piezo_pins[1:]:
            take(gpiozero.OutputDevice, pin)
        if settings.piezo_pins:
            with suppress(gpiozero.PinPWMUnsupported):  # gpiozero's last-resort back end: roll in silence
                self._piezo = take(gpiozero.PWMOutputDevice, settings.piezo_pins[0])


@contextmanager
def own_the_pins() -> Iterator[PiBoard]:
    """This computer's one board, which no other command may use meanwhile."""
    folder = data_dir() / "pi"
    with DeviceLock(str(folder.resolve()), "This Raspberry Pi's device"), PiBoard(folder) as board:
        yield board


def _reasons(caught: list[warnings.WarningMessage]) -> str:
    fallbacks = [str(each.message) for each in caught if each.category is gpiozero.PinFactoryFallback]
    return f" (gpiozero: {'; '.join(fallbacks)})" if fallbacks else ""


def _advice() -> str:
    if locked := locked_chips():
        return f"You may not open {locked[0]}: run `sudo usermod -aG gpio $USER`, and log in again."
    if "lgpio" not in sys.modules and not find_spec("lgpio"):
        return "On a Raspberry Pi, install ejd with its extra: `pip install '.[pi]'` in its folder."
    return "No GPIO chip here is a Raspberry Pi's header; `gpiodetect` lists the chips."


def _device_id(storage: DiskStorage, folder: Path) -> str:
    with suppress(OSError):
        if (saved := storage.read(_ID_FILE, 0, 16)).isalnum():
            return saved.decode()
    device_id = secrets.token_hex(8)
    try:
        storage.write(f"{_ID_FILE}.new", 0, device_id.encode())
        storage.replace(f"{_ID_FILE}.new", _ID_FILE)
    except OSError as error:
        raise EjdError(
            f"The journal cannot be kept in {folder} ({error.strerror}). Set EJD_HOME to a folder of your "
            "own."
        ) from error
    return device_id
