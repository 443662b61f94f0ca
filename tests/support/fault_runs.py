"""Starts the scripts in tests/faults/on_micropython/: briefly for tests, and at length for benchmarks."""

import json
import subprocess
import tempfile
from pathlib import Path

from ejd.fairness.sets import RollSet
from ejd_device import protocol
from tests.support.bench import journal_files
from tests.support.pico_files import filesystem_with, firmware
from tests.support.tools import ROOT, need
from tests.support.unix_pico import HEAP

SCRIPTS = ROOT / "tests" / "faults" / "on_micropython"
CONDITIONS = {
    "everything working": [],
    "oscillator dead": ["dead"],
    "urandom constant": ["constant"],
    "a robot's identical presses": ["robot"],
    "all three at once": ["dead", "constant", "robot"],
}


def many_rolls(count, faults):
    """The lamps of so many presses, left and right in turn."""
    command = [need("micropython"), SCRIPTS / "many_rolls.py", ROOT / "firmware", str(count), *faults]
    lamps = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    rolls = RollSet("buttons", "pico")
    for number, lamp in enumerate(lamps):
        rolls.add(int(lamp), ("left", "right")[number % 2])
    return rolls


def alarms(report):
    questions = [
        key for key in ("buttons", "order", "streak", "luck") if report[key] and report[key]["alarm"]
    ]
    return ["bias"] * report["biased"] + questions


def on_littlefs(script, journalled=0, spin_ms=0, heap="16M", files=None, **arguments):
    """What the script told, and the (name, fields) of the lines that the firmware sent."""
    data = journal_files(journalled) | {"settings.json": b'{"format": 1, "spin_ms": "%d"}' % spin_ms}
    files = firmware() | {f"/ejd_data/{path}": content for path, content in data.items()} | (files or {})
    with tempfile.TemporaryDirectory() as folder:
        flash, results, sent = (Path(folder, name) for name in ("flash", "results", "sent"))
        flash.write_bytes(filesystem_with(files))
        command = [need("micropython"), "-X", f"heapsize={heap}", SCRIPTS / script]
        command += [ROOT / "tests/support/unix_port", flash, results, json.dumps(arguments)]
        # Its input is a pipe that stays open and silent, like a host that only listens.
        with (
            sent.open("wb") as port,
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=port) as process,
        ):
            try:
                assert process.wait() == 0, sent.read_bytes()[-1000:].decode()
            finally:
                process.kill()
        reports = [protocol.decode(protocol.REPORT, line) for line in sent.read_bytes().splitlines()]
        return list(map(json.loads, results.read_text().splitlines())), list(filter(None, reports))


def power_cuts(journalled, rolls, **options):
    """One result for each cut, with its `faults`."""
    cuts, sent = on_littlefs("power_cuts.py", journalled, spin_ms=40, rolls=rolls, **options)
    assert not [fields for name, fields in sent if name == "crash" or "flash_error" in fields]
    return cuts


def heap_in_use(rolls, every, journalled=0, **options):
    """Bytes in use after each `every` rolls."""
    told, sent = on_littlefs("heap.py", journalled, heap=HEAP, rolls=rolls, every=every, **options)
    numbers = [int(fields["number"]) for name, fields in sent if name == "roll"]
    assert numbers == list(range(journalled + 1, journalled + rolls + 1))
    return [result["used"] for result in told]
