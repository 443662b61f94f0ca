"""Keeps each roll's verdict consistent with the games that use the roll.

Copies of a game that have diverged share their earlier rolls. A roll counts while any copy uses it, and takes
its verdict from the oldest such copy.
"""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

from ejd.logbook.book import Logbook
from ejd.logbook.entry_kinds import GAME_STEP, TAKEN_BACK

__all__ = ["Use", "agrees", "reconcile", "shared_rolls", "uses_of"]

Verdict = dict[str, Any]


class Use(NamedTuple):
    """How one game uses a roll."""

    game: int  # the id of the entry that began it
    verdict: Verdict  # from its last step that was not undone, or else from its last step
    undone: bool

    @property
    def taken_back(self) -> bool:
        return not self.undone and bool(self.verdict.get("taken_back"))

    @property
    def counts(self) -> bool:
        return not self.undone and not self.taken_back

    @property
    def decides(self) -> bool:
        return self.counts and bool(self.verdict.get("question"))


def uses_of(logbook: Logbook, rolls: Collection[int]) -> dict[int, list[Use]]:
    """The uses of each of these rolls that is in a game. The first use decides the roll's verdict."""
    found: dict[int, list[Use]] = {}
    wanted = set(rolls)
    for (game,) in logbook.query(
        "SELECT DISTINCT game FROM main.entries WHERE kind = ? AND game NOT NULL "
        "AND roll IN (SELECT value FROM json_each(?))",
        (GAME_STEP, json.dumps(list(wanted))),
    ):
        for roll, use in _uses_in(logbook, game, wanted).items():
            found.setdefault(roll, []).append(use)
    for uses in found.values():
        uses.sort(key=lambda use: (not use.decides, not use.counts, use.game))
    return found


def shared_rolls(logbook: Logbook) -> list[int]:
    """The rolls that are in more than one game."""
    rows = logbook.query(
        "SELECT roll FROM entries WHERE kind = ? AND roll NOT NULL "
        "GROUP BY roll HAVING min(game) < max(game)",
        (GAME_STEP,),
    )
    return [roll for (roll,) in rows]


def agrees(logbook: Logbook, roll: int, use: Use) -> bool:
    """Whether the roll's current verdict is the one that this game gave it."""
    verdicts = logbook.verdicts([roll]).get(roll)
    current = verdicts[-1].body if verdicts else {}
    return current == use.verdict or not (current.get("question") or use.verdict.get("question"))


def reconcile(logbook: Logbook, rolls: Collection[int], distrust_after: int | None = None) -> None:
    """Give each roll the verdict of the game that uses it, or withdraw one that only an undone step has.

    A verdict that was given outside the games after an undo stays, unless its entry is newer than
    `distrust_after`.
    """
    for roll, uses in uses_of(logbook, rolls).items():
        if uses[0].counts:
            _reinstate(logbook, roll)
            if not agrees(logbook, roll, uses[0]):
                _make_current(logbook, roll, uses[0].verdict)
        else:
            _withdraw(logbook, roll, uses, distrust_after)


def _uses_in(logbook: Logbook, game: int, rolls: set[int]) -> dict[int, Use]:
    """Reads the steps without the game's rules, so it also works for a game that cannot be replayed."""
    steps = logbook.query(
        "SELECT id, roll, json_extract(body, '$.type'), json_extract(body, '$.verdict') "
        "FROM main.entries WHERE game = ? AND +kind = ? ORDER BY id",
        (game, GAME_STEP),
    )
    current: list[int] = []
    for entry, _, event_type, _ in steps:
        if event_type != "undo":
            current.append(entry)
        elif current:
            current.pop()
    not_undone = set(current)
    uses: dict[int, Use] = {}
    for entry, roll, _, verdict in steps:
        is_verdict = roll in rolls and isinstance(verdict, str) and verdict.startswith("{")
        if is_verdict and (entry in not_undone or roll not in uses or uses[roll].undone):
            uses[roll] = Use(game, json.loads(verdict), undone=entry not in not_undone)
    return uses


def _withdraw(logbook: Logbook, roll: int, uses: list[Use], distrust_after: int | None) -> None:
    """Withdraw the verdict of a roll that no game uses any more."""
    stored = logbook.roll(roll)
    assert stored is not None
    taken_back = any(use.taken_back for use in uses)
    for current in logbook.verdicts([roll]).get(roll, [])[-1:]:
        from_a_game = current.body.get("view") or any(use.verdict == current.body for use in uses)
        distrusted = distrust_after is not None and current.id > distrust_after
        if current.body.get("question") and (from_a_game or taken_back or distrusted):
            _make_current(logbook, roll, {"face": stored.face, "question": None, "afterwards": True})
    if taken_back and stored.by_hand and not logbook.is_taken_back(roll):
        logbook.append(TAKEN_BACK, {"face": stored.face}, roll=roll)


def _reinstate(logbook: Logbook, roll: int) -> None:
    if logbook.is_taken_back(roll):
        with logbook.temporarily_dropped("entries_no_delete"):
            logbook.query("DELETE FROM main.entries WHERE kind = ? AND roll = ?", (TAKEN_BACK, roll))


def _make_current(logbook: Logbook, roll: int, verdict: Verdict) -> None:
    """Make this the roll's newest verdict.

    An identical earlier entry is repeated with its original time, so that a merge does not take it for a new
    one.
    """
    for time, text, crc in logbook.query(
        "SELECT time, body, crc FROM main.entries WHERE kind = 'verdict' AND roll = ? ORDER BY id DESC",
        (roll,),
    ):
        if logbook.body_of(text, crc) == verdict:
            logbook.append_raw(time, "verdict", text, crc, roll)
            return
    logbook.append("verdict", verdict, roll=roll)
