"""How much of each thing a backup holds, or an import added, in words."""

from collections.abc import Mapping

from ejd.core.messages import Plural, Words, listed

__all__ = ["amounts"]

_NOUNS = {
    "rolls": Plural("{count} roll", "{count} rolls", context="in a backup"),
    "times": Plural("{count} time of a fetched roll", "{count} times of fetched rolls"),
    "verdicts": Plural("{count} verdict or correction", "{count} verdicts and corrections"),
    "taken_back": Plural("{count} roll taken back", "{count} rolls taken back"),
    "games": Plural("{count} game", "{count} games"),
    "steps": Plural("{count} step of a game", "{count} steps of games"),
    "charts": Plural("{count} chart", "{count} charts"),
    "maps": Plural("{count} map", "{count} maps"),
    "trials": Plural("{count} result of a trial", "{count} results of trials"),
    "choices": Plural("{count} choice", "{count} choices"),
    "notes": Plural("{count} note of a gap or conflict", "{count} notes of gaps or conflicts"),
}


def amounts(counts: Mapping[str, int]) -> Words:
    """List the non-zero counts; or, if all are zero, the first."""
    keys = [key for key, count in counts.items() if count] or list(counts)[:1]
    return listed(_NOUNS[key].of(counts[key]) for key in keys)
