"""Finds each game's newest step, and which games are copies, without reading the games."""

from ejd.logbook.book import Logbook

__all__ = ["copied_games", "last_steps"]


def copied_games(logbook: Logbook) -> dict[int, int]:
    """For each diverged copy that an import added, the number of the game that was here first."""
    first: dict[tuple[str, str], int] = {}
    beginnings = logbook.query("SELECT time, body FROM entries WHERE kind = 'game' ORDER BY id")
    originals = {number: first.setdefault(row, number) for number, row in enumerate(beginnings, 1)}
    return {number: original for number, original in originals.items() if number != original}


def last_steps(logbook: Logbook) -> dict[int, int]:
    """The id of each game's newest step, by the id of the entry that began it."""
    return dict(
        logbook.query(
            """SELECT id, coalesce((SELECT id FROM entries WHERE game = beginning.id
                                    AND +kind = 'game-step' ORDER BY id DESC LIMIT 1), id)
               FROM entries AS beginning WHERE kind = 'game'"""
        )
    )
