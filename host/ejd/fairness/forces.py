"""The names of the left and right armies, in the attacks that a report covers."""

from pathlib import Path

from ejd.charts.model import SIDES, Force
from ejd.charts.store import load_chart
from ejd.core.errors import EjdError
from ejd.core.messages import Words
from ejd.fairness.report import Report

_UNNAMED = {"left": Force("the left side", "左軍"), "right": Force("the right side", "右軍")}


def forces_of(report: Report, home: Path | None = None) -> dict[str, Force]:
    """The armies' names if every attack's chart is found and they all agree. Otherwise generic names."""
    names = report["luck"]["charts"] if report["luck"] else []
    try:
        # A name out of someone's file must not be taken for a path.
        charts = [load_chart(name, home) for name in names if not set(name) & set("./\\")]
    except EjdError:
        return _UNNAMED
    pairs = {(chart.left, chart.right) for chart in charts}
    return (
        dict(zip(SIDES, pairs.pop(), strict=True))
        if len(pairs) == 1 and len(charts) == len(names)
        else _UNNAMED
    )


def force_names(report: Report, home: Path | None = None) -> dict[str, Words]:
    forces = forces_of(report, home)
    return {side: Words(force.name, force.name_ja or force.name) for side, force in forces.items()}
