"""The journals that hold one device journal's rolls.

A device whose flash was restored from a copy uses roll numbers again. The rolls that it makes from then on
are stored in a branch: a journal with the same name and the suffix `.2`, `.3` and so on.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ejd.logbook.book import Logbook
from ejd.roll import Roll

__all__ = ["Branch", "branches", "differing", "new_branch_name"]


class Branch(NamedTuple):
    name: str
    first: int  # the lowest roll number that belongs in it


def branches(logbook: Logbook, device: str, journal: str) -> list[Branch]:
    """The journal itself, then its branches from oldest to newest."""
    rows = logbook.query(
        "SELECT name, (SELECT min(number) FROM rolls WHERE journal = journals.id) AS first FROM journals "
        "WHERE device = ? AND name GLOB ? AND first NOT NULL ORDER BY length(name), name",
        (device, f"{journal}.[1-9]*"),
    )
    return [Branch(journal, 1), *map(Branch._make, rows)]


def new_branch_name(existing: Sequence[Branch]) -> str:
    journal, newest = existing[0].name, existing[-1].name
    suffix = newest.removeprefix(f"{journal}.")
    return f"{journal}.{int(suffix) + 1 if len(existing) > 1 and suffix.isdecimal() else 2}"


def differing(logbook: Logbook, rolls: Sequence[Roll], among: Sequence[Branch]) -> list[Roll]:
    """Those of a device's rolls, given in order, whose number these branches hold only for other rolls.

    A damaged row proves nothing, and a roll that is recorded as a conflict is known already.
    """
    if not rolls:
        return []
    stored: dict[int, list[tuple[object, ...]]] = {}
    for branch in among:
        for row in logbook.query(
            """SELECT number, face, side, boot, count, draw, oscillator
               FROM rolls JOIN journals ON journals.id = journal
               WHERE device = ? AND name = ? AND number BETWEEN ? AND ?
               AND face = (count + draw) % 6 + 1 AND side IN ('left', 'right', 'either', 'host')
               AND oscillator IN ('healthy', 'absent', 'faulty', 'untested')""",
            (rolls[0].device, branch.name, rolls[0].number, rolls[-1].number),
        ):
            stored.setdefault(row[0], []).append(row)
    found = [roll for roll in rolls if roll.number in stored and roll[2:] not in stored[roll.number]]
    if not found:
        return []
    keys = ("device", "journal", "number", "face", "side", "boot", "count", "draw", "oscillator")
    conflicts = {tuple(entry.body[key] for key in keys) for entry in logbook.entries("conflict")}
    return [roll for roll in found if roll not in conflicts]
