"""The compiled firmware on the official MicroPython image, on an emulated RP2040. All times are emulated."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.figure import Figure
from ejd.link.base import Connector, Link
from ejd.link.session import Session
from ejd.logbook import Logbook
from ejd_device import pins, protocol
from tests.support.emulated_device import answer_ms, lamp_ms, on_battery, switched_on

_FULL_JOURNAL = 10_999  # the most that it ever holds
_RESPONSES = (("lamp", lamp_ms, 60), ("chirp", answer_ms, 500))  # each with its limit in microseconds
_HELLO = protocol.encode(protocol.COMMAND, "hello", [("tag", 1)])


def awake() -> Iterator[Figure]:
    pico = switched_on(_FULL_JOURNAL, spin_ms=0)
    pico.run_until(lambda: any(map(pico.level, pins.LAMPS)))
    first_lamp = next(change.ms for change in pico.changes if change.pin in pins.LAMPS and change.level)
    yield Figure("Power to first lamp, with a full journal", first_lamp, "ms", 100)
    pico.run(1200)

    shares = {}
    for mode in ("reading", "stalled", "closed", "suspended"):
        pico.usb.mode = "reading" if mode == "suspended" else mode
        pico.write(_HELLO * 3)  # Unless the port is read, replies are left waiting.
        pico.run(5)
        pico.usb.mode = mode
        pico.run(100)
        shares[mode] = pico.busy_share(2000)
    note = ", ".join(f"{name} {100 * share:.2f}" for name, share in shares.items())
    yield Figure("CPU busy while idle, worst state of USB", 100 * max(shares.values()), "%", 1, note)
    pico.usb.mode = "reading"
    pico.run(100)
    share = sum(_hello_then_idle(pico) for _ in range(2)) / 2
    yield Figure("CPU busy while idle, with a logger", 100 * share, "%", 2)

    presses: dict[str, list[float]] = {"landing": [], "idle": [], "answering": [], "suspended": []}
    _tap_until_landed(pico)
    for phase in range(12):
        pico.run(0.03 * phase)
        presses["landing"].append(_tap_until_landed(pico))
        pico.run(89 + 0.2 * phase)  # across the step that ends the landing's tone
        presses["idle"].append(_tap_until_landed(pico))
        pico.run(100)
        pico.write(_HELLO)
        pico.run(1.5 * phase)
        presses["answering"].append(_tap_until_landed(pico))
    pico.usb.mode = "suspended"
    for phase in range(12):
        pico.run(0.5 * phase)
        presses["suspended"].append(_tap_until_landed(pico))
    for part, delay_ms, limit in _RESPONSES:
        worst = {state: 1000 * max(delay_ms(pico, at) for at in times) for state, times in presses.items()}
        note = ", ".join(f"{state} {us:.0f}" for state, us in worst.items())
        yield Figure(f"Press to {part} on USB, worst of 48", max(worst.values()), "µs", limit, note)


def napping() -> Iterator[Figure]:
    pico = on_battery(spin_ms=0)
    pico.deaf_naps = True
    delays = []
    for phase in range(16):
        naps = pico.naps.count
        pico.run_until(lambda naps=naps: pico.naps.count > naps, step_ms=0.05)
        pico.run(0.9 * phase)
        delays.append(answer_ms(pico, _tap_until_landed(pico)))
    yield Figure("Press to lamp and chirp during a nap, worst of 16", max(delays), "ms", 15)
    pico.run(200)
    rolls = sum(len(data) // 8 for path, data in pico.files().items() if path.endswith(".v1"))
    yield Figure("Of those taps of 20 ms, missed", len(delays) - rolls, "", 0)


def fetch() -> Iterator[Figure]:
    pico = switched_on(10_000)
    pico.run(1000)
    cable = _Cable(pico)
    began = pico.now_ms
    presses: list[float] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Logbook(Path(folder, "logbook.sqlite")) as logbook,
        Session(cable, logbook, clock=lambda: pico.now_ms / 1000, chance=random.Random(1)) as session,
    ):
        while not session.caught_up:
            assert pico.now_ms - began < 60_000, "the fetch does not end"
            if pico.now_ms - began > 300 + 1900 * len(presses):
                presses.append(pico.now_ms + 1.3 * len(presses))
                pico.press(pins.BUTTONS[len(presses) % 2], at_ms=presses[-1])
            session.poll()
        seconds = (pico.now_ms - began) / 1000
        while pico.now_ms < presses[-1] + 2000:
            session.poll()
        rolls = list(logbook.rolls())
    assert [roll.number for roll in rolls] == list(range(1, 10_001 + len(presses)))
    assert sum(not roll.fetched for roll in rolls) == len(presses), "a press was not logged as it landed"
    yield Figure("Fetching 10,000 journalled rolls", seconds, "s", 12.5)
    for part, delay_ms, limit in _RESPONSES:
        worst = max(delay_ms(pico, pressed) for pressed in presses)
        yield Figure(f"Press to {part} meanwhile, worst of {len(presses)}", 1000 * worst, "µs", limit)


class _Cable(Connector, Link):
    """Emulated time passes only while the session reads, so the laptop's own work is not in the figure."""

    def __init__(self, pico: Any) -> None:
        self._pico = pico

    def connect(self) -> Link:
        return self

    def read(self) -> bytes:
        self._pico.run(20)
        return bytes(self._pico.read())

    def write(self, data: bytes) -> None:
        self._pico.write(data)

    def close(self) -> None:
        pass


def _hello_then_idle(pico: Any) -> float:
    pico.write(_HELLO)
    return float(pico.busy_share(2000))


def _tap_until_landed(pico: Any) -> float:
    """Returns the time of the press."""
    pressed = pico.now_ms
    pico.press(pins.BUTTONS[0], 20)
    writes = pico.flash_writes
    pico.run_until(lambda: pico.flash_writes > writes)
    # No pin moves from the write until the landing: its lamp, unless that is lit already, then its tone.
    changes = len(pico.changes)
    pico.run_until(lambda: len(pico.changes) > changes, step_ms=0.01)
    return float(pressed)


SPEED = {"pico": awake, "nap": napping, "fetch": fetch}
