"""Messages about holes, conflicts and damaged rolls."""

from collections.abc import Iterator, Mapping
from typing import Any

from ejd.charts.verdict_text import full_verdict
from ejd.core.messages import Words, msg, sentences
from ejd.core.roll import StoredRoll
from ejd.logbook.book import Entry, Logbook
from ejd.logbook.validation import INVALID_ROLL

__all__ = ["contradictions", "describe", "impossible_rolls", "two_verdicts", "unresolved", "words"]

_ONE_MISSING = msg(
    "Roll {first} of journal {journal} on {device} is missing: "
    "no longer on the device, or unreadable there. The logbook records the gap."
)
_SEVERAL_MISSING = msg(
    "Rolls {first}-{last} of journal {journal} on {device} are missing: "
    "no longer on the device, or unreadable there. The logbook records the gap."
)
_CONFLICT = msg(
    "Roll {number} of journal {journal} on {device} came again with other contents (face {face}), as if its "
    "flash had been restored from a copy. The logbook keeps the first and notes this one."
)
_CONTRADICTION = msg(
    "Roll {number} of journal {journal} on {device} has face {face}, which contradicts its count ({edges}) "
    "and draw ({draw}). It was damaged or edited: do not trust it."
)
_IMPOSSIBLE = msg(
    "Roll {number} of journal {journal} on {device} holds an impossible value. "
    "It was damaged or edited: do not trust it."
)
_TWO_VERDICTS = msg(
    "Roll {number} of journal {journal} on {device} was judged differently in the two logbooks. "
    "Yours stands: {standing} The other is kept as an earlier verdict: {other}"
)


def words(entry: Entry) -> Words:
    body = entry.body
    if entry.kind == "hole":
        return (_ONE_MISSING if body["first"] == body["last"] else _SEVERAL_MISSING).fill(**body)
    return _CONFLICT.fill(**body)


def describe(entry: Entry) -> str:
    return words(entry).en


def unresolved(logbook: Logbook) -> Iterator[Words]:
    """A warning for each hole, conflict and damaged roll. Holes that an import has filled are skipped."""
    for entry in logbook.entries("hole") + logbook.entries("conflict"):
        if entry.kind == "conflict":
            yield words(entry)
            continue
        hole = entry.body
        for gap in logbook.missing(hole["device"], hole["journal"], range(hole["first"], hole["last"] + 1)):
            yield words(entry._replace(body=hole | {"first": gap[0], "last": gap[-1]}))
    yield from filter(None, (contradictions(logbook), impossible_rolls(logbook)))


def contradictions(logbook: Logbook, after: int = 0) -> Words | None:
    """Of the rolls whose id is above `after`, those whose face is not what their count and draw give."""
    [(count, first)] = logbook.query(
        "SELECT count(*), min(id) FROM rolls WHERE id > ? AND face != (count + draw) % 6 + 1", (after,)
    )
    roll = logbook.roll(first) if count else None
    if roll is None:
        return None
    return _with_total(_CONTRADICTION.fill(**roll._asdict()), count)


def impossible_rolls(logbook: Logbook) -> Words | None:
    """Names the first roll with a value that no roll can have, such as an unknown side, and counts them."""
    [(count, first)] = logbook.query(f"SELECT count(*), min(id) FROM rolls WHERE {INVALID_ROLL}")
    if not count:
        return None
    [(device, journal, number)] = logbook.query(
        "SELECT device, name, number FROM rolls JOIN journals ON journals.id = journal WHERE rolls.id = ?",
        (first,),
    )
    return _with_total(_IMPOSSIBLE.fill(device=device, journal=journal, number=number), count)


def _with_total(found: Words, count: int) -> Words:
    if count == 1:
        return found
    more = msg("In all, {count:,} rolls have this problem.")
    return sentences(found, more.fill(count=count))


def two_verdicts(roll: StoredRoll, standing: Mapping[str, Any], other: Mapping[str, Any]) -> Words:
    def verdict_text(verdict: Mapping[str, Any]) -> Words:
        return full_verdict(verdict) if verdict.get("question") else msg("No verdict.")

    return _TWO_VERDICTS.fill(**roll._asdict(), standing=verdict_text(standing), other=verdict_text(other))
