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
from tests.support.bench import journal_files
from tests.support.emulator import EmulatedPico, image_with
from tests.support.pico_files import firmware

_FULL_JOURNAL = 10_999  # the most that it ever holds


def awake() -> Iterator[Figure]:
    pico = _switched_on(_FULL_JOURNAL, spin_ms=0)
    pico.run_until(lambda: any(map(pico.level, pins.LAMPS)))
    first_lamp = next(change.ms for change in pico.changes if change.pin in pins.LAMPS and change.level)
    yield Figure("Power to first lamp, with a full journal", first_lamp, "ms", 200)
    pico.run(1000)

    shares = {}
    for mode in ("reading", "stalled", "closed"):
        pico.usb.mode = mode
        shares[f"port {mode}"] = pico.busy_share(2000)
    pico.drive(pins.POWER[0], 0)
    pico.set_voltage(pins.POWER[1], 2.0)
    shares["battery"] = pico.busy_share(2000)
    pico.drive(pins.POWER[0], None)
    pico.usb.mode = "reading"
    pico.run(600)
    shares["with a logger"] = sum(_hello_then_idle(pico) for _ in range(2)) / 2
    note = ", ".join(f"{name} {100 * share:.1f}" for name, share in shares.items())
    yield Figure("CPU busy while idle, worst state", 100 * max(shares.values()), "%", 6, note)

    delays: dict[str, list[float]] = {"as a roll lands": [], "idle": [], "answering the host": []}
    _tap_until_landed(pico)
    for phase in range(12):
        pico.run(0.9 * phase)
        delays["as a roll lands"].append(_tap_until_landed(pico))
        pico.run(100)
        while pico.busy_share(0.1) < 0.9:  # until a poll is under way
            pass
        pico.run(0.35 * phase)
        delays["idle"].append(_tap_until_landed(pico))
        pico.run(100)
        pico.write(protocol.encode(protocol.COMMAND, "hello", [("tag", 1)]))
        pico.run(2.5 * phase)
        delays["answering the host"].append(_tap_until_landed(pico))
    note = ", ".join(f"{state} {max(found):.2f}" for state, found in delays.items())
    yield Figure("Press to lamp, worst of 36", max(map(max, delays.values())), "ms", 5, note)


def fetch() -> Iterator[Figure]:
    pico = _switched_on(10_000)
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
    yield Figure("Fetching 10,000 journalled rolls", seconds, "s", 15)
    worst = max(_delay_ms(pico, pressed) for pressed in presses)
    yield Figure(f"Press to lamp meanwhile, worst of {len(presses)}", worst, "ms", 5)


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


def _switched_on(journalled: int, spin_ms: int | None = None) -> Any:
    files = journal_files(journalled)
    if spin_ms is not None:
        files["settings.json"] = b'{"format": 1, "spin_ms": "%d"}' % spin_ms
    data = {f"/ejd_data/{path}": content for path, content in files.items()}
    return EmulatedPico(image_with(firmware() | data))


def _hello_then_idle(pico: Any) -> float:
    pico.write(protocol.encode(protocol.COMMAND, "hello", [("tag", 1)]))
    return float(pico.busy_share(2000))


def _tap_until_landed(pico: Any) -> float:
    pressed = pico.now_ms
    pico.press(pins.BUTTONS[0], 20)
    pico.run(54)
    # The piezo is silent through the write, and sounds again as the lamp lands.
    silent = len(pico.changes)
    pico.run_until(lambda: any(change.pin in pins.PIEZO for change in pico.changes[silent:]), step_ms=0.1)
    return _delay_ms(pico, pressed)


def _delay_ms(pico: Any, pressed: float) -> float:
    rises = (
        change.ms
        for change in pico.changes
        if change.ms >= pressed and change.level and change.pin in pins.LAMPS
    )
    return float(next(rises) - pressed)


SPEED = {"pico": awake, "fetch": fetch}
