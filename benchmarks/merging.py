"""Backing up and merging a million rolls, with the `ejd` command. Needs Linux or macOS."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import MOST_MB, fill, median_cost
from benchmarks.figure import Figure

_ROLLS = 1_000_000
_MOST_S = 30


def merge() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        theirs, empty, other = homes = [Path(folder, name) for name in ("theirs", "empty", "other")]
        for home in homes:
            home.mkdir()
        fill(theirs, _ROLLS, seconds_apart=2)
        cost = median_cost(1, theirs / "said", "backup", "-o", "backup.ejd")
        backup = theirs / "backup.ejd"
        packed, unpacked = (path.stat().st_size / 1e6 for path in (backup, theirs / "logbook.sqlite"))
        note = f"{packed:.0f} MB, of a logbook of {unpacked:.0f} MB"
        yield Figure("1,000,000 rolls: backup", cost.wall_s, "s", None, note)
        yield Figure("  peak memory", cost.peak_mb, "MB", MOST_MB)
        cost = median_cost(1, theirs / "said", "backup", "-o", "backup.ejd")
        yield Figure("1,000,000 rolls: backup over the last one", cost.wall_s, "s", _MOST_S)
        yield Figure("  peak memory", cost.peak_mb, "MB", MOST_MB)
        yield from _imported("into an empty folder", backup, empty, _ROLLS)
        yield from _imported("again, adding nothing", backup, empty, 0)
        shutil.rmtree(empty)
        # The worst case: the two were logged turn and turn about, so that every roll changes its place.
        fill(other, _ROLLS, "j-other", seconds_apart=2)
        yield from _imported("between another million", backup, other, _ROLLS)


def _imported(how: str, backup: Path, home: Path, rolls: int) -> Iterator[Figure]:
    cost = median_cost(1, home / "said", "import", str(backup), "--json")
    added = json.loads((home / "said").read_text("utf-8"))["added"]
    assert (added["rolls"], added["verdicts"]) == (rolls, rolls // 10), added
    yield Figure(f"1,000,000 rolls: import {how}", cost.wall_s, "s", _MOST_S, f"CPU {cost.cpu_s:.1f} s")
    yield Figure("  peak memory", cost.peak_mb, "MB", MOST_MB)


SPEED = {"merge": merge}
