"""The journals that hold one device journal's rolls.

A device whose flash was restored from a copy uses roll numbers again. The rolls that it makes from then on
are stored in a branch: a journal with the same name and the suffix `.2`, `.3` and so on. Undone rolls that
arrive later, by an import, get `.01`, `.02` and so on.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ejd.core.roll import Roll
from ejd.logbook.book import Logbook

__all__ = ["Branch", "branches", "first_different", "new_branch_name"]

_CONFLICT_KEYS = ("device", "journal", "number", "face", "side", "boot", "count", "draw", "oscillator")


class Branch(NamedTuple):
    name: str
    first: int  # the lowest roll number that belongs in it


def branches(logbook: Logbook, device: str, journal: str) -> list[Branch]:
    """Any imported undone rolls, the journal itself, then its branches. New rolls go to the last."""
    rows = logbook.query(
        "SELECT name, (SELECT min(number) FROM rolls WHERE journal = journals.id) AS first FROM journals "
        "WHERE device = ? AND name GLOB ? AND first NOT NULL ORDER BY length(name), name",
        (device, f"{journal}.[0-9]*"),
    )
    found = [Branch._make(row) for row in rows]
    undone = [branch for branch in found if branch.name.startswith(f"{journal}.0")]
    return [*undone, Branch(journal, 1), *(branch for branch in found if branch not in undone)]


def new_branch_name(existing: Sequence[Branch]) -> str:
    newest = existing[-1].name
    journal, dot, suffix = newest.rpartition(".")
    is_branch = len(existing) > 1 and dot and suffix.isdecimal()
    return f"{journal}.{int(suffix) + 1}" if is_branch else f"{newest}.2"


def first_different(logbook: Logbook, rolls: Sequence[Roll], among: Sequence[Branch]) -> int | None:
    """The number at which a device's rolls, given in order, stop matching these branches. None if all match.

    Restoring the flash needs a restart, so all the rolls of one power-on are in one branch. The result is
    therefore the first roll of the first power-on that matches no branch.
    """
    if not rolls:
        return None
    stored = [_contents(logbook, branch, rolls) for branch in among]
    # A roll that is recorded as a conflict is known already.
    conflicts = {tuple(entry.body[key] for key in _CONFLICT_KEYS) for entry in logbook.entries("conflict")}
    for _, group in groupby(rolls, lambda roll: roll.boot):
        power_on = list(group)
        compared = [r for r in power_on if r not in conflicts and any(r.number in held for held in stored)]
        if not any(all(held.get(roll.number) == roll[2:] for roll in compared) for held in stored):
            return power_on[0].number
    return None


def _contents(logbook: Logbook, branch: Branch, rolls: Sequence[Roll]) -> dict[int, tuple[object, ...]]:
    """What the branch holds under these rolls' numbers. A damaged row proves nothing, so it is left out."""
    rows = logbook.query(
        """SELECT number, face, side, boot, count, draw, oscillator
           FROM rolls JOIN journals ON journals.id = journal
           WHERE device = ? AND name = ? AND number BETWEEN ? AND ?
           AND face = (count + draw) % 6 + 1 AND side IN ('left', 'right', 'either', 'host')
           AND oscillator IN ('healthy', 'absent', 'faulty', 'untested')""",
        (rolls[0].device, branch.name, rolls[0].number, rolls[-1].number),
    )
    return {row[0]: row for row in rows}
