"""Lamp patterns other than rolls. No warning lights a single lamp, so none reads as a roll."""

from ejd_device.panel import lamp_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.panel import Frames

ALL = 0b111111
LOW_BATTERY = 0b100001
FLASH_FAILED = 0b001100
SAFE_MODE = 0b110011
CRASHED = 0b101101
WARNING_HZ = 1200


def sweep() -> "Frames":
    for face in range(1, 7):
        yield lamp_of(face), 0, 70
    yield 0, 0, 120


def steady(lamps: int, hz: int, ms: int) -> "Frames":
    yield lamps, hz, ms


def blink(lamps: int, hz: int, times: int) -> "Frames":
    for _ in range(times):
        yield lamps, hz, 150
        yield 0, 0, 150
