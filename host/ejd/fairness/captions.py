"""The words around a report's answers: its heading, its histograms' titles, and the figures behind it."""

from collections.abc import Sequence

from ejd.core.messages import Plural, Words, as_typed, listed, msg
from ejd.fairness.report import QUESTION_SHARES, Report
from ejd.fairness.sets import RollSet

__all__ = [
    "FAIR_LINE", "HOW_TO_READ", "LOOK_FREELY", "NO_ROLLS", "SERIES", "TOO_FEW",
    "contradictions", "evening", "figures", "heading", "histograms", "prompt", "rolls", "streaks",
]  # fmt: skip

LOOK_FREELY = msg(
    "Check as often as you like: with a fair die, the chance that any answer is ever Yes is under 5%."
)
HOW_TO_READ = msg(
    "The answers are based on the e-values. A p-value is valid only if you check once, with 30 rolls or more."
)
FAIR_LINE = msg("The line across each histogram shows what a fair die averages.")
NO_ROLLS = msg("No rolls yet. Play a game, or run a trial.")
TOO_FEW = msg("One game has too few rolls to tell.")

_SOURCES = {
    "buttons": msg("Button presses on device {device}: {rolls}"),
    "virtual": msg("Presses on the virtual device: {rolls}"),
    "host": msg("Requested by the computer from device {device}: {rolls}"),
    "host virtual": msg("Requested from the virtual device: {rolls}"),
    "hand": msg("Entered by hand: {rolls}"),
    "file": msg("{rolls}"),
}
SERIES = {
    "left": msg("Left button"),
    "right": msg("Right button"),
    "all": msg("All"),
}
_COLUMNS = (
    as_typed(""),
    msg("e-value"),
    msg("Needed for Yes"),
    msg("Chi-square"),
    msg("p-value"),
)
_ROWS = {
    "bias": msg("Bias"),
    "buttons": msg("Buttons"),
    "order": msg("Order"),
    "streak": msg("Streak"),
    "luck": msg("Luck"),
}
_PROMPTS = {
    "left": msg("Press the LEFT button"),
    "right": msg("Press the RIGHT button"),
    "shared": msg("Press the shared button"),
}


def rolls(number: int) -> Words:
    return Plural("{count} roll", "{count} rolls").of(number)


def heading(report: Report) -> Words:
    source, device = report["source"], report["device"]
    return _SOURCES.get(f"{source} {device}", _SOURCES[source]).fill(
        device=device, rolls=rolls(report["rolls"])
    )


def histograms(report: Report) -> dict[str, tuple[Words, list[int]]]:
    """The title and the counts of all the rolls, then of each button's."""
    series = {"all": report["counts"]}
    series |= {side: report["buttons"][side] for side in ("left", "right") if report["buttons"]}
    title = msg("{name}: {rolls}")
    return {
        key: (title.fill(name=SERIES[key], rolls=rolls(sum(counts))), counts)
        for key, counts in series.items()
    }


def figures(report: Report) -> list[list[Words]]:
    """A table, its column titles first."""
    table = [list(_COLUMNS)]
    for key in QUESTION_SHARES:
        if finding := report if key == "bias" else report[key]:
            cells = [f"{finding['e_value']:.3g}", f"{finding['alarm_at']:,}", "", ""]
            if "p_value" in finding:
                cells[2:] = f"{finding['chi_square']:,.3f}", f"{finding['p_value']:.3g}"
            table.append([_ROWS[key], *map(as_typed, cells)])
    return table


def streaks(report: Report) -> Words | None:
    length = msg("{length}+: {seen:,} ({expected:,.1f})")
    seen = [length.fill(**row) for row in (report["streak"]["at_least"] if report["streak"] else ())]
    said = msg("Streaks seen (and expected), by length: {seen}")
    return said.fill(seen=listed(seen)) if seen else None


def contradictions(sets: Sequence[RollSet]) -> Words | None:
    """A warning, if any roll was left out because its face is not the one that its count and draw give."""
    first = next((one.first_contradicted for one in sets if one.first_contradicted), None)
    if first is None:
        return None
    return msg(
        "Left out: {rolls} whose face contradicts its count and draw (the first is number {number} of "
        "journal {journal}). The record was changed or damaged: compare it with a backup."
    ).fill(rolls=rolls(sum(one.contradicted for one in sets)), journal=first[0], number=first[1])


def evening(began: str | None) -> Words:
    """Which rolls the last evening's are."""
    if began is None:
        return msg(
            "The newest rolls have no time recorded, so these are all the rolls since the device was last "
            "switched on."
        )
    since = msg("These are the rolls of the latest session, which began at {time}.")
    return since.fill(time=began[:16].replace("T", " "))


def prompt(side: str, shared: bool) -> Words:
    """What a trial asks for next."""
    return _PROMPTS["shared" if shared else side]
