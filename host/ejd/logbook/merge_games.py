"""Adds the games of an attached logbook.

A game has no id. It is recognised by the time and body of its first entry, and copies are compared step by
step. If their copy extends ours, its further steps are added. If it has diverged, it is added as a separate
game.
"""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Literal, NamedTuple

from ejd.logbook.book import Logbook
from ejd.logbook.entry_kinds import GAME, GAME_CHART, SCREEN_STATE
from ejd.logbook.merge_rolls import OURS_BY_IDENTITY, SAME_CONTENTS

__all__ = ["MergedGame", "merge_games"]

Outcome = Literal["new", "known", "continued", "diverged"]

_DIGEST_SIZE = 16  # bytes


class MergedGame(NamedTuple):
    number: int  # in our logbook
    outcome: Outcome
    steps: int  # how many were added
    beside: int | None  # the number of the copy that it diverged from
    chart_changed: bool = False  # of a game that was here already


@dataclass
class _Copy:
    entry: int
    beginning: bytes
    steps: bytes  # the digests of its steps, concatenated


@dataclass
class _Plan:
    outcome: Outcome
    ours: int | None = None  # the entry that begins it in our logbook
    beside: int | None = None
    to_skip: int = 0
    added: int = 0
    outdated: bool = False  # ours has gone further
    chart_changed: bool = False


def merge_games(logbook: Logbook) -> list[MergedGame]:
    """What became of each of their games, in their order."""
    theirs = _copies(logbook, "other", None)
    plans = _plan(theirs, _copies(logbook, "main", {copy.beginning for copy in theirs}))
    # In the order written, so that their last played game becomes our last played game.
    for entry, game, roll, time, kind, text, crc in logbook.stream(
        f"""SELECT id, game, (SELECT ours.id FROM other.rolls AS theirs {OURS_BY_IDENTITY}
                              WHERE theirs.id = entry.roll AND {SAME_CONTENTS}), time, kind, body, crc
            FROM other.entries AS entry WHERE (kind = ? OR game NOT NULL) AND kind NOT GLOB ? ORDER BY id""",
        (GAME, SCREEN_STATE),
    ):
        plan = plans[entry if game is None else game]
        if game is None:
            plan.ours = plan.ours or logbook.append_raw(time, kind, text, crc)
        elif kind == GAME_CHART:
            if not plan.outdated and not _has_chart_entry(logbook, plan.ours, time, text):
                logbook.append_raw(time, kind, text, crc, None, plan.ours)
                plan.chart_changed = plan.outcome in ("known", "continued")
        elif plan.to_skip:
            plan.to_skip -= 1
        else:
            logbook.append_raw(time, kind, text, crc, roll, plan.ours)
            plan.added += 1
    beginnings = logbook.query("SELECT id FROM main.entries WHERE kind = ? ORDER BY id", (GAME,))
    numbers = {entry: number for number, (entry,) in enumerate(beginnings, 1)}
    return [
        MergedGame(numbers[plan.ours], plan.outcome, plan.added, numbers.get(plan.beside), plan.chart_changed)
        for plan in (plans[copy.entry] for copy in theirs)
    ]


def _has_chart_entry(logbook: Logbook, game: int | None, time: str, chart: str) -> bool:
    return bool(
        logbook.query(
            "SELECT 1 FROM main.entries WHERE game = ? AND kind = ? AND time = ? AND body = ?",
            (game, GAME_CHART, time, chart),
        )
    )


def _plan(theirs: list[_Copy], ours: list[_Copy]) -> dict[int, _Plan]:
    families: dict[bytes, list[_Copy]] = {}
    for own in sorted(ours, key=lambda own: len(own.steps)):
        families.setdefault(own.beginning, []).append(own)
    plans: dict[int, _Plan] = {}
    matched: set[int] = set()
    # Shortest first, so that an exact match claims our copy before a longer one can extend it.
    for copy in sorted(theirs, key=lambda copy: len(copy.steps)):
        family = families.get(copy.beginning, [])
        holding = [own for own in family if own.steps.startswith(copy.steps)]
        behind = [own for own in family if copy.steps.startswith(own.steps) and own.entry not in matched]
        if holding:
            plans[copy.entry] = _Plan("known", holding[0].entry, to_skip=len(copy.steps) // _DIGEST_SIZE)
            plans[copy.entry].outdated = holding[0].steps != copy.steps
            matched.update(own.entry for own in holding if own.steps == copy.steps)
        elif behind:
            plans[copy.entry] = _Plan(
                "continued", behind[-1].entry, to_skip=len(behind[-1].steps) // _DIGEST_SIZE
            )
            matched.add(behind[-1].entry)
        elif family:
            plans[copy.entry] = _Plan("diverged", beside=min(own.entry for own in family))
        else:
            plans[copy.entry] = _Plan("new")
    return plans


def _copies(logbook: Logbook, schema: str, only: set[bytes] | None) -> list[_Copy]:
    entries = f"SELECT id, time, kind, body FROM {schema}.entries"
    copies = [
        _Copy(entry, _digest(fields), b"")
        for entry, *fields in logbook.stream(f"{entries} WHERE kind = ? ORDER BY id", (GAME,))
    ]
    copies = [copy for copy in copies if only is None or copy.beginning in only]
    for copy in copies:
        steps = logbook.stream(
            f"{entries} WHERE game = ? AND kind != ? AND kind NOT GLOB ? ORDER BY id",
            (copy.entry, GAME_CHART, SCREEN_STATE),
        )
        copy.steps = b"".join(_digest(fields) for _, *fields in steps)
    return copies


def _digest(fields: list[str]) -> bytes:
    return blake2b("\n".join(map(str, fields)).encode(), digest_size=_DIGEST_SIZE).digest()
