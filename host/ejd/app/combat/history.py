"""The logbook's rolls as the page lists and corrects them."""

from typing import Any

from ejd.app.combat.pairing import pairing_of
from ejd.charts.model import Chart
from ejd.charts.questions import Question, Verdict
from ejd.charts.verdict_text import full_verdict, verdict_texts
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.roll import StoredRoll
from ejd.logbook import Logbook, game_rolls

__all__ = [
    "PAGE",
    "check_that_games_followed",
    "check_that_no_game_used",
    "correction",
    "describe",
    "newest",
    "stored_roll",
    "unpaired",
    "with_words",
]

PAGE = 20
_LONGEST_LIST = 2000


def newest(
    logbook: Logbook, before: int | None = None, *, through: int | None = None, chart: Chart | None = None
) -> dict[str, Any]:
    """A page of rolls, newest first: the last ones, those `before` a roll's id, or all back `through` one."""
    count = PAGE if through is None else _LONGEST_LIST
    rolls = logbook.newest_rolls(count + 1) if before is None else logbook.rolls_before(before, count + 1)
    rolls.reverse()
    count = next((index + 1 for index, roll in enumerate(rolls) if roll.id == through), count)
    return {"rolls": describe(logbook, rolls[:count], chart), "more": len(rolls) > count}


def describe(logbook: Logbook, rolls: list[StoredRoll], chart: Chart | None = None) -> list[dict[str, Any]]:
    """Each roll with its current verdict and the `earlier` ones. None means that it had no pairing.

    `pairing` is the taps that would ask its question of `chart` again.
    """
    entries = logbook.verdicts(roll.id for roll in rolls)
    described = []
    for roll in rolls:
        bodies = [entry.body for entry in entries.get(roll.id, ())]
        verdicts = [with_words(body) if body.get("question") else None for body in bodies]
        if not bodies or bodies[0].get("afterwards"):
            verdicts.insert(0, None)
        *earlier, verdict = verdicts
        view = verdict.get("view") if verdict else None
        pairing = pairing_of(chart, verdict) if chart and verdict else None
        judged = {"verdict": verdict, "earlier": earlier, "view": view, "pairing": pairing}
        described.append({**roll.to_json(), "id": roll.id, **judged})
    return described


def with_words(verdict: Verdict) -> Verdict:
    """Adds the text of the verdict, which the page does not compose itself."""
    return {**verdict, "words": {**verdict_texts(verdict), "sentence": full_verdict(verdict)}}


def stored_roll(logbook: Logbook, roll_id: int) -> StoredRoll:
    roll = logbook.roll(roll_id)
    if roll is None:
        raise EjdError(msg("That roll is not in the logbook. Reload the page."))
    return roll


def check_that_no_game_used(described: dict[str, Any]) -> None:
    if described["view"]:
        raise EjdError(msg("That roll belongs to a game. Undo or overrule it under Games."))


def check_that_games_followed(logbook: Logbook, roll_id: int) -> None:
    """After a correction or a take-back, in its transaction. A closed or finished game records neither."""
    for use, *_ in game_rolls.uses_of(logbook, [roll_id]).values():
        if use.counts and (logbook.is_taken_back(roll_id) or not game_rolls.agrees(logbook, roll_id, use)):
            raise EjdError(
                msg("That roll is in a game. Open the game under Games first. If it is over, choose Play on.")
            )


def unpaired(roll: StoredRoll) -> Verdict:
    return {"face": roll.face, "question": None}


def correction(logbook: Logbook, roll: StoredRoll, question: Question | None) -> Verdict | None:
    """The entry that changes a stored roll's question, or removes it. None if nothing would change."""
    [before] = describe(logbook, [roll])
    check_that_no_game_used(before)
    verdict = question.read(roll.face) if question else unpaired(roll)
    same = verdict.items() <= (before["verdict"] or unpaired(roll)).items()
    return None if same else {**verdict, "afterwards": True}
