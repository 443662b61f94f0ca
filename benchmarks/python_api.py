"""The Python API: its import, a roll's way to a script, and a large logbook. Needs Linux or macOS."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.commands import fill, median_cost
from benchmarks.figure import Figure
from benchmarks.page_latency import device_on_a_port
from ejd.link.virtual import VirtualBoard

_ROLLS = 50
_IMPORT = "import time; start = time.perf_counter(); import ejd; print(time.perf_counter() - start)"
_LISTEN = """
import sys, time, ejd
with ejd.connect(sys.argv[1]) as device:
    print(flush=True)
    for roll in device.rolls():
        print(time.time() * 1000, flush=True)
"""
_ITERATE = """
import ejd
with ejd.open_logbook() as logbook:
    print(sum(1 <= {face} <= 6 for roll in logbook.rolls()))
"""


def importing() -> Iterator[Figure]:
    times = [float(subprocess.check_output([sys.executable, "-c", _IMPORT])) for _ in range(15)]
    yield Figure("import ejd, median of 15", 1000 * statistics.median(times), "ms", 30)


def latency() -> Iterator[Figure]:
    for way, through_page in (("directly", False), ("through ejd play", True)):
        times = _times_to_a_script(through_page)
        median = f"median {statistics.median(times):.1f} ms"
        yield Figure(f"Serial line to a script, {way}, worst of {_ROLLS}", max(times), "ms", 20, median)


def _times_to_a_script(through_page: bool) -> list[float]:
    board, chance = VirtualBoard(), random.Random(1)
    board.kind = "pico"
    written_ms: list[float] = []
    with ExitStack() as stack:
        environment = os.environ | {"EJD_HOME": stack.enter_context(tempfile.TemporaryDirectory())}
        port = stack.enter_context(device_on_a_port(board, written_ms))

        def start(*arguments: str) -> Iterator[bytes]:
            """The lines of a Python process, after its first."""
            command = [sys.executable, *arguments]
            process = stack.enter_context(
                subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.terminate)
            assert process.stdout is not None
            process.stdout.readline()
            return process.stdout

        start("-m", "ejd", "config", "spin_ms", "0", "--port", port)
        if through_page:
            start("-m", "ejd", "play", "--port", port, "--listen", "127.0.0.1:0", "--no-browser")
        arrivals = start("-c", _LISTEN, port)
        times = []
        for _ in range(_ROLLS):
            time.sleep(chance.uniform(0.1, 0.14))  # out of step with any polling
            board.tap("left")
            times.append(float(next(arrivals)) - written_ms[-1])
        return times


def million() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as home:
        fill(Path(home), 1_000_000)
        output = Path(home, "count")
        for name, face, seconds in (("faces", "roll.face", 5), ("as_dict()", "roll.as_dict()['face']", None)):
            cost = median_cost(3, output, "-c", _ITERATE.format(face=face), program=Path(sys.executable))
            assert int(output.read_text()) == 1_000_000
            yield Figure(f"1,000,000 rolls from the logbook: {name}", cost.wall_s, "s", seconds)
            yield Figure("  peak memory", cost.peak_mb, "MB", 100)


SPEED = {"api-import": importing, "api-latency": latency, "api-million": million}
