"""Finds the GPIO chip behind a Raspberry Pi's header by its label, since its number changes with the kernel.

On a Pi 5 it has been 4, then 0, then above 10. gpiozero tries only the first two, and may get another chip.
"""

import os
from contextlib import suppress
from pathlib import Path

__all__ = ["header_chip", "locked_chips"]

DEVICES = Path("/dev")
_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def header_chip() -> int | None:
    """Raises ImportError without lgpio."""
    import lgpio

    for path in sorted(DEVICES.glob("gpiochip*")):
        with suppress(lgpio.error, ValueError):
            number = int(path.name.removeprefix("gpiochip"))
            handle = lgpio.gpiochip_open(number)
            try:
                if lgpio.gpio_get_chip_info(handle)[3] in _HEADER_LABELS:
                    return number
            finally:
                lgpio.gpiochip_close(handle)
    return None


def locked_chips() -> list[Path]:
    return [path for path in sorted(DEVICES.glob("gpiochip*")) if not os.access(path, os.R_OK | os.W_OK)]
