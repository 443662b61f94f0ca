"""Known rolls, written in many shapes, languages and encodings, and read back."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.figure import Figure
from tests.host.fairness.shapes import SHAPES
from tests.host.fairness.test_never_misread import outcome

_SEEDS = range(1000, 1250)  # none of the test's own


def roll_files() -> Iterator[Figure]:
    found = Counter(outcome(shape, seed)[0].split(":")[0] for shape in SHAPES for seed in _SEEDS)
    files, exact, asked = found.total(), found.pop("exact", 0), found.pop("asked", 0)
    yield Figure(f"Of {files:,} generated files, read exactly", exact, "files")
    yield Figure("  asked about, with advice that gives the right counts", asked, "files")
    yield Figure(
        "  misread, refused, or asked about though plain", found.total(), "files", 0, str(dict(found))
    )


EVIDENCE = {"roll-files": roll_files}
