"""Whether a step that was chosen on an earlier revision of a game may still be made."""

from typing import Any

from ejd.games.engine.record import BOOKKEEPING, Record

_COMMENTS = ("note", "player")  # they mean the same in any position


def still_applies(record: Record, shown: int, event: dict[str, Any]) -> bool:
    """True if only book-keeping and the game's independent events have come since, in the same stage."""
    if event.get("type") in _COMMENTS:
        return True
    unseen, steps = record.revision - shown, [record.opening, *record.steps]
    if event.get("type") == "undo" or not 0 < unseen < len(steps):
        return False  # An undo would take back a step that its screen has not shown.
    # An unseen undo adds no step, but it leaves an undone one among these.
    harmless = (*BOOKKEEPING, *record.game.independent_events)
    if any(step.undone or step.event["type"] not in harmless for step in steps[-unseen:]):
        return False
    seen = next(step for step in reversed(steps[:-unseen]) if not step.undone)
    only_bookkeeping = all(step.event["type"] in BOOKKEEPING for step in steps[-unseen:])
    return only_bookkeeping or seen.position.game.stage() == record.game.stage()
