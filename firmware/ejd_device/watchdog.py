"""Restarts the board if a nap hangs. The watchdog runs only during naps, so it never resets the REPL."""

import sys

from machine import WDT, mem32

__all__ = ["COUNTS_IN_NAPS", "face_before_hang", "start", "stop"]

_RP2350 = "RP2350" in sys.implementation._machine

# Before 1.29, lightsleep stops the RP2350's watchdog (micropython#17229).
COUNTS_IN_NAPS = not _RP2350 or sys.implementation.version[:2] >= (1, 29)

_CTRL = 0x400D8000 if _RP2350 else 0x40058000
_SCRATCH = _CTRL + 0x0C  # It outlives the watchdog's reset, but not a loss of power.
_NAPPING = 0x0E1D0000
_FACE = 7

# lightsleep stops the ring oscillator, and an RP2040 cannot boot until it is reset too (micropython#17228).
_RP2040_RESET_CHOICE = 0x40010008
_RING_OSCILLATOR = 1


def start(ms: int, face: int) -> None:
    """Restart the board unless `stop` is called within this time."""
    mem32[_SCRATCH] = _NAPPING | face
    WDT(timeout=ms)
    if not _RP2350:
        mem32[_RP2040_RESET_CHOICE] |= _RING_OSCILLATOR


def stop() -> None:
    mem32[_CTRL] = 0  # `WDT` has no way to stop, but the hardware has.
    mem32[_SCRATCH] = 0
    if not _RP2350:
        mem32[_RP2040_RESET_CHOICE] &= ~_RING_OSCILLATOR


def face_before_hang() -> int:
    """The face that `start` was given, if the watchdog is why the board has started; otherwise -1."""
    scratch = mem32[_SCRATCH]
    return scratch & _FACE if scratch & ~_FACE == _NAPPING else -1
