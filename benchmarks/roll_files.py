"""Known rolls, written in the stated forms with and without a stray number or line, and read back."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.figure import Figure
from tests.support.roll_file_shapes import SHAPES, outcome

_SEEDS = range(1000, 1400)  # none of the test's own


def roll_files() -> Iterator[Figure]:
    for disturbed, kind in ((False, "in the stated forms"), (True, "with a stray number or line")):
        found = Counter(outcome(shape, seed, disturbed)[0] for shape in SHAPES for seed in _SEEDS)
        yield Figure(f"Of {found.total():,} files {kind}, read exactly", found["exactly"], "files")
        yield Figure("  asked about or refused", found["asked"] + found["refused"], "files")
        yield Figure("  misread", found["misread"], "files", 0)


EVIDENCE = {"roll-files": roll_files}
