"""The keyboard as the virtual device's two buttons."""

import os
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

HELP = "Press A or ← for the left button, L or → for the right, and Q to stop."
QUIT = "quit"

_KEYS = {"a": "left", "l": "right", "q": QUIT, "\x03": QUIT, "\x04": QUIT}
_ARROWS = {"\x1b[D": "a", "\x1bOD": "a", "\xe0K": "a", "\x1b[C": "l", "\x1bOC": "l", "\xe0M": "l"}


def meanings(typed: str) -> list[str]:
    """left, right or QUIT for each key that means something."""
    if typed.startswith(("\x1b", "\xe0")):
        typed = _ARROWS.get(typed[:3], "")  # The up arrow ends in an A, and must not press.
    return [_KEYS[key] for key in typed.lower() if key in _KEYS]


@contextmanager
def keyboard() -> Iterator["queue.SimpleQueue[str]"]:
    """The meanings of keys as they are typed or piped in. The end of the input is QUIT."""
    keys: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        with suppress(OSError, ValueError):
            while typed := read_typed():
                for meaning in meanings(typed):
                    keys.put(meaning)
        keys.put(QUIT)

    with without_enter():
        threading.Thread(target=listen, name="keyboard", daemon=True).start()
        yield keys


def read_typed() -> str:
    if sys.platform == "win32" and sys.stdin.isatty():
        import msvcrt

        key = msvcrt.getwch()
        return key + msvcrt.getwch() if key == "\xe0" else key
    # Not sys.stdin.read: a thread blocked there holds a lock that Python needs in order to exit.
    return os.read(sys.stdin.fileno(), 64).decode("latin-1")


@contextmanager
def without_enter() -> Iterator[None]:
    if sys.platform != "win32" and sys.stdin.isatty():
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        try:
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)
    else:
        yield
