"""The real firmware under the MicroPython interpreter, for far longer than a test can wait."""

from collections import Counter
from collections.abc import Iterator

from scipy.stats import kstest  # type: ignore[import-untyped]

from benchmarks.figure import Figure
from ejd.charts.model import FACES
from ejd.fairness.classical import fit
from ejd.fairness.report import assess
from tests.support import fault_runs

MILLION = 1_000_000
# Rolls in the journal at the start, and rolls to make. These pass the first roll, the end of a flash
# block, the removal of the oldest segment, the start of a new one, and several directory compactions.
_CUT_AT = [(0, 60), (500, 30), (10_980, 60)]


def device_fairness() -> Iterator[Figure]:
    for condition, faults in [
        *fault_runs.CONDITIONS.items(),
        ("everything working, second seed", ["seed=1985"]),
        ("oscillator dead, second seed", ["seed=1985", "dead"]),
        ("control: no rejection sampling", ["careless", "dead"]),
    ]:
        rolls = fault_runs.many_rolls(MILLION, faults)
        [report] = assess([rolls])
        # One p-value may be extreme by chance. Those of a hundred stretches must be spread evenly.
        stretches = (rolls.faces[start : start + 10_000] for start in range(0, MILLION, 10_000))
        p_values = [fit([stretch.count(face) for face in FACES]).p_value for stretch in stretches]
        off = max(abs(edge - 1 / 6) for edges in report["chances"] for edge in edges)
        note = (
            f"chi-square {report['chi_square']:.2f}, p {report['p_value']:.4g}; buttons p "
            f"{report['buttons']['p_value']:.2g}; order p {report['order']['p_value']:.2g}; longest streak "
            f"{report['streak']['length']}; every face within {100 * off:.2f} points; "
            f"stretches p {kstest(p_values, 'uniform').pvalue:.2g}"
        )
        if "careless" in faults:
            yield Figure(f"Bias overlooked, {condition}", int(not report["biased"]), "", 0, note)
        else:
            yield Figure(
                f"Alarms in {report['rolls']:,} rolls, {condition}",
                len(fault_runs.alarms(report)),
                "",
                0,
                note,
            )


def power_cuts() -> Iterator[Figure]:
    cuts = [
        cut
        for journalled, rolls in _CUT_AT
        for cut in fault_runs.power_cuts(journalled, rolls, settings=True)
    ]
    kinds = Counter(cut["write"] for cut in cuts if cut["tear"] == "before")
    note = f"{kinds['program']:,} page programs and {kinds['erase']:,} erases, each cut in three ways"
    faulty = sum(bool(cut["faults"]) for cut in cuts)
    yield Figure(f"Faults after {len(cuts):,} power cuts", faulty, "", 0, note)


def heap() -> Iterator[Figure]:
    used = fault_runs.heap_in_use(100_000, every=1000, journalled=10_000)
    note = f"{min(used):,} to {max(used):,} bytes in use"
    yield Figure("Heap growth from roll 1,000 to roll 100,000", max(used) - used[0], "bytes", 256, note)


EVIDENCE = {"device-fairness": device_fairness, "power-cuts": power_cuts, "heap": heap}
