"""The `ejd` command from start to exit, in a process of its own. Needs Linux or macOS."""

import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.figure import Figure
from ejd.charts.model import SIDES
from ejd.charts.questions import attack
from ejd.charts.store import load_chart
from ejd.logbook import Logbook

MOST_MB = 150
_LINEAR = 11  # ten times the rolls, with a tenth to spare for noise
_JUDGED_EVERY = 10
_EJD = Path(sys.executable).with_name("ejd")

# Measured from a small process of its own: a child's peak memory starts at its parent's.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
output = [(os.POSIX_SPAWN_OPEN, 1, sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ, file_actions=output), 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(bool(status))
"""


class Cost(NamedTuple):
    wall_s: float
    cpu_s: float
    peak_mb: float


def judge() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as home:
        cost = median_cost(31, Path(home, "out"), "judge", "heike", "yoshitsune", "--roll", "1", "--json")
        assert json.loads(Path(home, "out").read_text("utf-8"))["right"] == "eliminated"
    yield Figure(
        "ejd judge --json, median of 31", 1000 * cost.wall_s, "ms", 150, f"CPU {1000 * cost.cpu_s:.0f} ms"
    )


def million() -> Iterator[Figure]:
    tasks: dict[str, tuple[int | None, str, list[str]]] = {
        "fairness of the logbook": (5, "report", ["fairness", "--json", "--no-fetch"]),
        "export as CSV": (10, "rolls.csv", ["export"]),
        "export as JSON lines": (10, "rolls.jsonl", ["export", "--format", "jsonl"]),
        "fairness of that CSV": (5, "report", ["fairness", "--json", "rolls.csv"]),
        "fairness of those JSON lines": (None, "report", ["fairness", "--json", "rolls.jsonl"]),
        "fairness of one face a line": (5, "report", ["fairness", "--json", "faces.txt"]),
        "fairness of a numbered table": (5, "report", ["fairness", "--json", "table.csv"]),
        "fairness of a log": (5, "report", ["fairness", "--json", "log.txt", "--match", "rolled a {}"]),
    }
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        homes = {100_000: Path(small), 1_000_000: Path(large)}
        for rolls, home in homes.items():
            fill(home, rolls)
            numbered = list(enumerate((home / "faces.txt").read_text().split(), 1))
            (home / "table.csv").write_text("No,Roll\n" + "".join(f"{n},{face}\n" for n, face in numbered))
            (home / "log.txt").write_text("".join(f"Turn {n}: rolled a {face}\n" for n, face in numbered))
        for name, (seconds, output, arguments) in tasks.items():
            before, cost = (median_cost(3, home / output, *arguments) for home in homes.values())
            for rolls, home in homes.items():
                with (home / output).open(encoding="utf-8") as file:
                    found = (
                        json.load(file)["rolls"] if output == "report" else sum("e661" in row for row in file)
                    )
                assert found == rolls, f"{name} covered {found} of {rolls} rolls"
            yield Figure(f"1,000,000 rolls: {name}", cost.wall_s, "s", seconds, f"CPU {cost.cpu_s:.2f} s")
            yield Figure("  peak memory", cost.peak_mb, "MB", MOST_MB)
            yield Figure("  CPU time, against 100,000 rolls", cost.cpu_s / before.cpu_s, "times", _LINEAR)


def fill(home: Path, rolls: int, journal: str = "j0123456789a", seconds_apart: int = 0) -> None:
    """A logbook of live presses, one in ten with a verdict; and their faces as a list."""
    faces = random.Random(1).choices(range(1, 7), k=rolls)
    (home / "faces.txt").write_text("".join(f"{face}\n" for face in faces))
    fight = attack(load_chart("dan-no-ura"), "heike", "yoshitsune")
    bodies = {face: json.dumps(fight.read(face)) for face in range(1, 7)}
    verdicts = {face: (body, zlib.crc32(body.encode())) for face, body in bodies.items()}
    when = "2026-05-01T19:00:00.000+09:00"
    Logbook(home / "logbook.sqlite").close()
    with closing(sqlite3.connect(home / "logbook.sqlite")) as database, database:
        database.execute("INSERT INTO journals VALUES (1, 'e6613852831a2b2c', ?, 'pico')", (journal,))
        database.executemany(
            "INSERT INTO rolls SELECT ?1, 1, ?1, ?2, ?3, 1, 5520, ?2 - 1, 'healthy', time, time, ?1 "
            "FROM (SELECT strftime('%Y-%m-%dT%H:%M:%f+09:00', '2026-05-01 19:00', ?4 || ' seconds') AS time)",
            (
                (number, face, SIDES[number % 2], number * seconds_apart)
                for number, face in enumerate(faces, 1)
            ),
        )
        database.executemany(
            "INSERT INTO entries VALUES (NULL, ?, 'verdict', ?, NULL, ?, ?)",
            ((when, index + 1, *verdicts[faces[index]]) for index in range(0, rolls, _JUDGED_EVERY)),
        )


def median_cost(times: int, output: Path, *arguments: str, program: Path = _EJD) -> Cost:
    command = [sys.executable, "-S", "-c", _MEASURE, str(output), str(program)]
    # An installed ejd has its modules compiled. Where the environment forbids that, the first run does it.
    environment = os.environ | {"EJD_HOME": str(output.parent)}
    if environment.pop("PYTHONDONTWRITEBYTECODE", None):
        environment["PYTHONPYCACHEPREFIX"] = str(output.parent / "compiled")
    environment.pop("PYTHONUNBUFFERED", None)
    costs = []
    for _ in range(times):
        result = subprocess.run(
            [*command, *arguments],
            cwd=output.parent,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stderr
        wall_s, cpu_s, peak = map(float, result.stdout.split())
        costs.append(Cost(wall_s, cpu_s, peak * (1 if sys.platform == "darwin" else 1024) / 1e6))
    return Cost._make(sorted(column)[times // 2] for column in zip(*costs, strict=True))


SPEED = {"judge": judge, "million": million}
