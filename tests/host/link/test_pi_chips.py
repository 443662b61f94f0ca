"""gpiozero's own lgpio back end, over a stand-in for lgpio with a Pi 5's chips as kernels number them."""

import sys
from types import ModuleType

import gpiozero
import pytest
from gpiozero.pins.local import LocalPiFactory

from ejd.link import pi_chip
from ejd.link.pi import PiBoard
from ejd_device.settings import Settings
from tests.support.stand_ins import ejd

PI_5 = 0xD04170
HEADER, OTHER = "pinctrl-rp1", "gpio-brcmstb@107d508500"


class Lgpio(ModuleType):
    SET_PULL_NONE, SET_PULL_UP, SET_PULL_DOWN = 128, 32, 64
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    error = type("error", (Exception,), {})

    def __init__(self, chips):
        super().__init__("lgpio")
        self.chips, self.open, self.modes, self.levels = chips, [], {}, {}

    def gpiochip_open(self, number):
        if number not in self.chips:
            raise self.error("'can not open gpiochip'")
        self.open.append(number)
        return number << 16

    def gpiochip_close(self, handle):
        self.open.remove(handle >> 16)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle >> 16}", self.chips[handle >> 16]]

    def gpio_claim_input(self, handle, gpio, flags=0):
        self.modes[handle, gpio] = flags

    def gpio_claim_output(self, handle, gpio, level=0, flags=0):
        self.modes[handle, gpio] = 2

    def gpio_get_mode(self, handle, gpio):
        return self.modes[handle, gpio]

    def gpio_write(self, handle, gpio, level):
        self.levels[self.chips[handle >> 16], gpio] = level

    def gpio_free(self, handle, gpio):
        del self.modes[handle, gpio]

    def tx_pwm(self, *_):
        pass


@pytest.fixture
def pi_5(tmp_path, monkeypatch):
    def with_chips(chips):
        for number in chips:
            (tmp_path / f"gpiochip{number}").touch()
        monkeypatch.setitem(sys.modules, "lgpio", lgpio := Lgpio(chips))
        return lgpio

    monkeypatch.setattr(pi_chip, "DEVICES", tmp_path)
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda _: PI_5)
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    yield with_chips
    sys.modules.pop("gpiozero.pins.lgpio", None)
    vars(gpiozero.pins).pop("lgpio", None)
    LocalPiFactory.pins.clear()
    if gpiozero.Device.pin_factory:
        gpiozero.Device.pin_factory.close()


@pytest.mark.parametrize(
    "chips",
    [
        {0: OTHER, 4: HEADER},
        {0: HEADER, 10: OTHER},
        {11: OTHER, 15: HEADER},
        {0: OTHER, 4: OTHER, 15: HEADER},
    ],
    ids=str,
)
def test_the_lamps_are_on_the_headers_chip_whatever_its_number(pi_5, tmp_path, chips):
    lgpio = pi_5(chips)
    with PiBoard(tmp_path / "pi") as board:
        board.wire(Settings())
        board.wire(Settings())
        board.show(0b100)
        assert [place for place, level in lgpio.levels.items() if level] == [(HEADER, 18)]
        assert board.warning == ""
    assert lgpio.open == []


def test_gpiozeros_reason_is_told_with_advice_that_fits(pi_5, monkeypatch):
    pi_5({11: OTHER})
    told = ejd("pi").stderr
    assert ("can not open gpiochip" in told, "gpiodetect" in told, "Stop the" in told) == (
        True,
        True,
        False,
    ), told
    monkeypatch.setattr(pi_chip.os, "access", lambda *_: False)
    assert "usermod -aG gpio" in ejd("pi").stderr
