"""Decides which of our journals each roll of an attached logbook belongs in.

Usually it is the journal of the same name. But after a flash restore (see `branches`), two logbooks may store
one roll under different journal names, and different rolls under one name and number. Such journals are
matched by their contents, one power-on at a time.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, groupby
from typing import Any, NamedTuple

from ejd.logbook.book import Logbook

__all__ = ["Pairing", "pair_journals", "renamed_runs"]

_ALL_NUMBERS = (0, 2**63 - 1)
_ROLLS_COMPARED = 30  # at the end of what both journals hold
_ROLLS_PER_DAMAGED_ROLL = 10  # A power-on still matches if up to one roll in this many differs.
_CONTENTS = "boot, face, side, count, draw, oscillator"
_IS_CONSISTENT = "face = (count + draw) % 6 + 1"

_Rolls = dict[int, tuple[object, ...]]  # each roll's _CONTENTS by its number; () if it contradicts itself


class Pairing(NamedTuple):
    """The rolls `first` to `last` of their journal belong in ours."""

    theirs: int
    first: int
    last: int
    ours: int


class _Journal(NamedTuple):
    id: int
    name: str
    kind: str


def pair_journals(logbook: Logbook) -> list[Pairing]:
    """Covers every roll of theirs, and adds the journals that we lack."""
    ours = _families(logbook, "main")
    pairings: list[Pairing] = []
    for (device, base), theirs in _families(logbook, "other").items():
        own = ours.get((device, base), [])
        if own and (len(own) > 1 or len(theirs) > 1 or _have_diverged(logbook, own[0], theirs[0])):
            pairings += _pair_by_contents(logbook, device, base, own, theirs)
        else:
            pairings += [
                Pairing(journal.id, *_ALL_NUMBERS, _our_id(logbook, device, journal.name, journal.kind))
                for journal in theirs
            ]
    return pairings


def renamed_runs(logbook: Logbook, runs: list[list[Any]]) -> list[list[Any]]:
    """Translate their runs of rolls, each [device, journal, first, last], to our journals' names."""
    renamed: list[list[Any]] = []
    for run in runs:
        parts = logbook.query(
            """SELECT ours.device, ours.name, max(first, ?3), min(last, ?4) FROM other.journals AS theirs
               JOIN temp.journal_pairs AS pair ON pair.theirs = theirs.id
               JOIN main.journals AS ours ON ours.id = pair.ours
               WHERE theirs.device = ?1 AND theirs.name = ?2 AND first <= ?4 AND last >= ?3 ORDER BY first""",
            run,
        )
        for device, name, first, last in parts or [run]:
            if renamed and renamed[-1][:2] == [device, name] and renamed[-1][3] + 1 == first:
                renamed[-1][3] = last
            else:
                renamed.append([device, name, first, last])
    return renamed


def _families(logbook: Logbook, schema: str) -> dict[tuple[str, str], list[_Journal]]:
    """Each journal with its branches, by device and name without a suffix."""
    families = defaultdict(list)
    for device, *row in logbook.query(f"SELECT device, id, name, kind FROM {schema}.journals ORDER BY id"):
        journal = _Journal(*row)
        families[device, re.sub(r"\.\d+$", "", journal.name)].append(journal)
    return families


def _have_diverged(logbook: Logbook, ours: _Journal, theirs: _Journal) -> bool:
    """Whether they continue with different rolls. A single roll that differs is only a conflict."""
    newest = "(SELECT max(number) FROM {}.rolls WHERE journal = {})"
    last_common = f"min({newest.format('main', '?1')}, {newest.format('other', '?2')})"
    [(different,)] = logbook.query(
        f"""SELECT count(*) FROM (
                SELECT number, {_CONTENTS} FROM other.rolls WHERE journal = ?2 AND {_IS_CONSISTENT}
                    AND number > {last_common} - ?3 AND number <= {last_common}) AS theirs
            WHERE EXISTS (
                SELECT 1 FROM main.rolls WHERE journal = ?1 AND number = theirs.number AND {_IS_CONSISTENT}
                    AND ({_CONTENTS}) != (theirs.{_CONTENTS.replace(", ", ", theirs.")}))""",
        (ours.id, theirs.id, _ROLLS_COMPARED),
    )
    return bool(different > 1 or ours.name != theirs.name)


def _pair_by_contents(
    logbook: Logbook, device: str, base: str, own: list[_Journal], theirs: list[_Journal]
) -> Iterator[Pairing]:
    held: dict[str, _Rolls] = defaultdict(dict, {it.name: _rolls(logbook, "main", it) for it in own})
    our_last_day = max(_last_day(logbook, "main", journal) for journal in own)
    for journal in theirs:
        # A device's new rolls are compared with its last branch. Rolls that a restore has undone must not
        # take that place, so they get the suffix .01, .02 and so on, which `branches` lists first.
        was_undone = _last_day(logbook, "other", journal) < our_last_day
        suffixes = (f"0{n}" for n in count(1)) if was_undone else map(str, count(2))
        unused_names = (name for suffix in suffixes if not held[name := f"{base}.{suffix}"])
        first_choice = None if was_undone and not held[journal.name] else journal.name
        names = _place(_rolls(logbook, "other", journal), first_choice, held, unused_names)
        for name, run in groupby(names, names.__getitem__):
            numbers = list(run)
            yield Pairing(journal.id, numbers[0], numbers[-1], _our_id(logbook, device, name, journal.kind))


def _place(
    rolls: _Rolls, first_choice: str | None, held: dict[str, _Rolls], unused_names: Iterator[str]
) -> dict[int, str]:
    """The name of our journal for each roll's number. The rolls that are new are added to `held`."""
    names: dict[int, str] = {}
    current = first_choice
    for power_on in _power_ons(rolls):
        matches = {name: _count_matches(power_on, stored) for name, stored in held.items()}
        matching = sorted(filter(matches.get, matches), key=matches.__getitem__, reverse=True)
        known = {number: name for name in reversed(matching) for number in power_on if number in held[name]}
        if known:
            current = known[max(known)]
        new = {number: contents for number, contents in power_on.items() if number not in known}
        if current is None or not held[current].keys().isdisjoint(new):
            current = next(unused_names)
        held[current] |= new
        names |= {number: known.get(number, current) for number in power_on}
    return names


def _power_ons(rolls: _Rolls) -> Iterator[_Rolls]:
    """Split the rolls where their boot number changes. A damaged roll stays with those before it."""
    power_on: _Rolls = {}
    boot: object = None
    for number, contents in rolls.items():
        if contents and contents[0] != boot:
            if boot is not None:
                yield power_on
                power_on = {}
            boot = contents[0]
        power_on[number] = contents
    yield power_on


def _count_matches(power_on: _Rolls, stored: _Rolls) -> int:
    """How many of these rolls the journal holds. 0 if it holds other rolls under their numbers."""
    same = [stored[number] == roll for number, roll in power_on.items() if roll and stored.get(number)]
    return sum(same) if same.count(False) * _ROLLS_PER_DAMAGED_ROLL <= len(same) else 0


def _rolls(logbook: Logbook, schema: str, journal: _Journal) -> _Rolls:
    rows = logbook.stream(
        f"SELECT number, {_IS_CONSISTENT}, {_CONTENTS} FROM {schema}.rolls WHERE journal = ? ORDER BY number",
        (journal.id,),
    )
    return {row[0]: row[2:] if row[1] else () for row in rows}


def _last_day(logbook: Logbook, schema: str, journal: _Journal) -> float:
    """When its last roll was stored, as a Julian day."""
    [(day,)] = logbook.query(
        f"SELECT max(julianday(stored)) FROM {schema}.rolls WHERE journal = ?", (journal.id,)
    )
    return float(day or 0)


def _our_id(logbook: Logbook, device: str, name: str, kind: str) -> int:
    logbook.query("INSERT OR IGNORE INTO main.journals VALUES (NULL, ?, ?, ?)", (device, name, kind))
    [(journal,)] = logbook.query("SELECT id FROM main.journals WHERE device = ? AND name = ?", (device, name))
    return int(journal)
