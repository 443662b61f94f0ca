"""Arithmetic on MicroPython's clocks, which wrap at 30 bits."""

TICKS_MASK = 0x3FFFFFFF
NEVER = TICKS_MASK  # the wait of a part that needs no step


def ticks_since(then: int, now: int) -> int:
    return (now - then) & TICKS_MASK
