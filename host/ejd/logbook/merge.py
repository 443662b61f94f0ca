"""Merges another logbook into ours. Nothing of ours is replaced, and merging it again adds nothing."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from ejd.core.messages import Words
from ejd.core.roll import Roll
from ejd.logbook import game_rolls, notices
from ejd.logbook.book import Entry, Logbook
from ejd.logbook.copies import attached
from ejd.logbook.entry_kinds import CHOICE, GAME, GAME_STEP, SCREEN_STATE, TAKEN_BACK, VERDICT_ASIDE
from ejd.logbook.merge_branches import renamed_runs
from ejd.logbook.merge_games import MergedGame, merge_games
from ejd.logbook.merge_rolls import OURS_BY_IDENTITY, SAME_CONTENTS, merge_rolls
from ejd.logbook.trials import TRIAL

__all__ = ["Merged", "merge", "merging"]

_MAX_CONFLICTS_LISTED = 20
_ABOUT_ROLLS = f"""other.entries AS said CROSS JOIN other.rolls AS theirs ON theirs.id = said.roll
    {OURS_BY_IDENTITY} WHERE said.game IS NULL AND said.kind NOT GLOB '{SCREEN_STATE}'"""


@dataclass
class Merged:
    """What was added, and what the two logbooks disagree on."""

    rolls: int = 0
    times: int = 0
    verdicts: int = 0
    taken_back: int = 0  # rolls of ours that were taken back in the other logbook
    notes: int = 0  # holes, conflicts, and entries of any other kind
    choices: int = 0
    games: list[MergedGame] = field(default_factory=list)
    # their choices that were not applied
    other_choices: dict[str, dict[str, Any]] = field(default_factory=dict)
    conflicts: list[Words] = field(default_factory=list)  # the first few
    conflict_count: int = 0
    contradictions: Words | None = None

    def add_conflict(self, conflict: Words) -> None:
        self.conflict_count += 1
        if self.conflict_count <= _MAX_CONFLICTS_LISTED:
            self.conflicts.append(conflict)


class _RawEntry(NamedTuple):
    """With the roll that it is about, this is an entry's identity in every logbook."""

    time: str
    kind: str
    body: str
    crc: int


@contextmanager
def merging(logbook: Logbook, inspected: Path) -> Iterator[None]:
    """One transaction, in which `merge` can read a scratch copy that has passed `inspect`."""
    with attached(logbook, inspected), logbook.transaction():
        yield


def merge(
    logbook: Logbook, chart_names: Mapping[str, str], *, one_game: bool = False, take_choices: bool = True
) -> Merged:
    """`chart_names` gives the name that each of their charts has here."""
    [(last_entry,)] = logbook.query("SELECT coalesce(max(id), 0) FROM main.entries")
    rolls = merge_rolls(logbook)
    merged = Merged(rolls=rolls.new, times=rolls.timed)
    merged.contradictions = notices.contradictions(logbook, after=rolls.last_held)
    merged.games = merge_games(logbook)  # first, since games decide which verdicts are current
    merged.notes += sum(game.chart_changed for game in merged.games)
    if rolls.last_held:
        _note_conflicts(logbook, merged, rolls.last_held)
        _add_to_held_rolls(logbook, merged, rolls.last_held)
    _add_to_new_rolls(logbook, merged, rolls.last_held)
    _reconcile(logbook, last_entry, rolls.last_held, one_game)
    _add_standalone_entries(logbook, merged)
    _add_choices(logbook, merged, chart_names, take_choices)
    return merged


def _reconcile(logbook: Logbook, last_entry: int, last_held: int, one_game: bool) -> None:
    """Make verdicts agree with the games, for each game roll that this merge affected.

    A roll is affected if it, or its game, has an entry newer than `last_entry`.
    """
    touched = logbook.query(
        """SELECT DISTINCT roll FROM main.entries AS step WHERE kind = ?2 AND roll NOT NULL AND (
               game IN (SELECT game FROM main.entries WHERE id > ?1)
               OR EXISTS (SELECT 1 FROM main.entries WHERE kind IN ('verdict', ?3) AND roll = step.roll
                          AND id > ?1))""",
        (last_entry, GAME_STEP, TAKEN_BACK),
    )
    if one_game:  # Its verdicts may be those of another copy of the game, which was not sent.
        game_rolls.reconcile(logbook, [roll for (roll,) in touched], distrust_after=last_entry)
    else:
        game_rolls.reconcile(logbook, [roll for (roll,) in touched if roll <= last_held])


def _note_conflicts(logbook: Logbook, merged: Merged, last_held: int) -> None:
    for kind, *fields in logbook.stream(
        f"""SELECT kind, device, name, theirs.number, theirs.face, theirs.side, theirs.boot, theirs.count,
                   theirs.draw, theirs.oscillator
            FROM other.rolls AS theirs {OURS_BY_IDENTITY}
            CROSS JOIN main.journals ON journals.id = pair.ours
            WHERE ours.id <= ? AND NOT {SAME_CONTENTS}""",
        (last_held,),
    ):
        _note_conflict(logbook, merged, Roll(*fields), kind)


def _note_conflict(logbook: Logbook, merged: Merged, roll: Roll, kind: str) -> None:
    if isinstance(noted := logbook.add_roll(roll, kind, live=False), Entry):
        merged.notes += 1
        merged.add_conflict(notices.words(noted))


def _add_to_new_rolls(logbook: Logbook, merged: Merged, last_held: int) -> None:
    [(before,)] = logbook.query("SELECT coalesce(max(id), 0) FROM entries")
    logbook.query(
        "INSERT INTO main.entries SELECT NULL, said.time, said.kind, ours.id, NULL, said.body, said.crc "
        f"FROM {_ABOUT_ROLLS} AND ours.id > ? ORDER BY said.id",
        (last_held,),
    )
    added = dict(logbook.query("SELECT kind, count(*) FROM entries WHERE id > ? GROUP BY kind", (before,)))
    merged.verdicts += added.pop("verdict", 0)
    merged.rolls -= added.pop(TAKEN_BACK, 0)
    merged.notes += sum(added.values())


def _add_to_held_rolls(logbook: Logbook, merged: Merged, last_held: int) -> None:
    uses = game_rolls.uses_of(logbook, _held_rolls_in_games(logbook, last_held))
    in_use = {roll: use for roll, (use, *_) in uses.items() if use.counts}
    unknown = logbook.stream(
        f"""SELECT ours.id, theirs.id, {SAME_CONTENTS}, said.time, said.kind, said.body, said.crc
            FROM {_ABOUT_ROLLS} AND ours.id <= ? AND NOT EXISTS (
                SELECT 1 FROM main.entries AS own WHERE own.roll = ours.id
                AND own.kind IN (said.kind, '{VERDICT_ASIDE}', 'verdict')
                AND (own.time, own.body) = (said.time, said.body))
            ORDER BY ours.id, said.id""",
        (last_held,),
    )
    for (ours, theirs, same), rows in groupby(unknown, lambda row: row[:3]):
        entries = [_RawEntry(*row[3:]) for row in rows]
        # Their verdict cannot become current if it is for another face, or one of our games disagrees.
        may_be_current = same and not (ours in in_use and game_rolls.agrees(logbook, ours, in_use[ours]))
        if may_be_current and (verdicts := [entry for entry in entries if entry.kind == "verdict"]):
            _add_verdicts(logbook, merged, ours, theirs, verdicts)
        for entry in entries:
            if entry.kind == "conflict":
                _add_their_conflict(logbook, merged, ours, entry)
            elif entry.kind == TAKEN_BACK:
                if same and ours not in in_use and not logbook.is_taken_back(ours):
                    logbook.append_raw(*entry, roll=ours)
                    merged.taken_back += 1
            elif entry.kind != "verdict" or not may_be_current:
                kind = VERDICT_ASIDE if entry.kind == "verdict" else entry.kind
                logbook.append_raw(*entry._replace(kind=kind), roll=ours)
                merged.notes += 1


def _held_rolls_in_games(logbook: Logbook, last_held: int) -> list[int]:
    rows = logbook.query("SELECT roll FROM main.entries WHERE kind = ? AND roll <= ?", (GAME_STEP, last_held))
    return [roll for (roll,) in rows]


def _add_their_conflict(logbook: Logbook, merged: Merged, roll_id: int, entry: _RawEntry) -> None:
    held, body = logbook.roll(roll_id), json.loads(entry.body)
    assert held is not None
    contents = (body[key] for key in ("face", "side", "boot", "count", "draw", "oscillator"))
    _note_conflict(logbook, merged, Roll(held.device, held.journal, held.number, *contents), held.kind)


def _add_verdicts(logbook: Logbook, merged: Merged, ours: int, theirs: int, new: list[_RawEntry]) -> None:
    """Add their verdicts for one roll.

    Theirs becomes current if their logbook already had ours when it was written. Otherwise ours is appended
    again after theirs, so that it stays current.
    """
    own, other = _verdicts(logbook, "main", ours), _verdicts(logbook, "other", theirs)
    supersedes_ours = not own or (own[-1] in other and other.index(own[-1]) < other.index(other[-1]))
    current = other[-1] if supersedes_ours else own[-1]
    if not supersedes_ours and _comparable(other[-1]) == _comparable(current):
        current = other[-1]  # They agree, so there is nothing to write twice.
    elif not supersedes_ours:
        roll = logbook.roll(ours)
        assert roll is not None
        merged.add_conflict(notices.two_verdicts(roll, json.loads(current.body), json.loads(other[-1].body)))
    for entry in new if new[-1] == current else [*new, current]:
        logbook.append_raw(*entry, roll=ours)
    merged.verdicts += len(new)


def _verdicts(logbook: Logbook, schema: str, roll: int) -> list[_RawEntry]:
    rows = logbook.query(
        f"SELECT time, kind, body, crc FROM {schema}.entries WHERE kind = 'verdict' AND roll = ? ORDER BY id",
        (roll,),
    )
    return [_RawEntry(*row) for row in rows]


def _comparable(verdict: _RawEntry) -> dict[str, Any]:
    return {key: value for key, value in json.loads(verdict.body).items() if key != "afterwards"}


def _add_standalone_entries(logbook: Logbook, merged: Merged) -> None:
    """Entries that belong to no roll and no game."""
    for row in logbook.stream(
        """SELECT time, kind, body, crc FROM other.entries AS said
           WHERE roll IS NULL AND game IS NULL AND kind != ? AND kind NOT GLOB ? AND kind NOT GLOB ?
           AND (time, kind, body) NOT IN (
               SELECT time, kind, body FROM main.entries WHERE roll IS NULL AND game IS NULL)
           ORDER BY id""",
        (GAME, SCREEN_STATE, CHOICE),
    ):
        entry = _RawEntry(*row)
        if entry.kind == "hole":  # Record only the rolls that we lack too.
            hole = json.loads(entry.body)
            numbers = range(hole["first"], hole["last"] + 1)
            merged.notes += len(logbook.add_holes(hole["device"], hole["journal"], numbers))
        elif entry.kind == TRIAL:
            merged.notes += _add_trial(logbook, entry)
        else:
            logbook.append_raw(*entry)
            merged.notes += 1


def _add_trial(logbook: Logbook, entry: _RawEntry) -> bool:
    """Add a trial under our names for its rolls. False if we already have it under those names."""
    trial = json.loads(entry.body)
    runs = renamed_runs(logbook, trial["rolls"])
    if runs != trial["rolls"]:
        body = json.dumps(trial | {"rolls": runs})
        entry = entry._replace(body=body, crc=zlib.crc32(body.encode()))
    if logbook.query("SELECT 1 FROM main.entries WHERE time = ? AND kind = ? AND body = ?", entry[:3]):
        return False
    logbook.append_raw(*entry)
    return True


def _add_choices(logbook: Logbook, merged: Merged, chart_names: Mapping[str, str], take: bool) -> None:
    """With `take`, their choice is taken where the owner has made none."""
    for kind, text, _ in logbook.query(
        "SELECT kind, body, max(id) FROM other.entries WHERE kind GLOB ? AND roll IS NULL AND game IS NULL "
        "GROUP BY kind",
        (CHOICE,),
    ):
        theirs, own = json.loads(text), logbook.last_entry(kind)
        chosen = theirs
        if theirs.get("chart") in chart_names:
            chosen = theirs | {"chart": chart_names[theirs["chart"]]}
        # If their chart was renamed to avoid a clash, do not switch the owner to it.
        if take and own is None and chosen == theirs:
            logbook.append(kind, chosen)
            merged.choices += 1
        elif own is None or own.body not in (chosen, theirs):
            merged.other_choices[kind] = chosen
