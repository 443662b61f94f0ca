"""Finds each game's newest step, without reading the game."""

from ejd.logbook.book import Logbook

__all__ = ["last_steps"]


def last_steps(logbook: Logbook) -> dict[int, int]:
    """The id of each game's newest step, by the id of the entry that began it."""
    return dict(
        logbook.query(
            """SELECT id, coalesce((SELECT id FROM entries WHERE game = beginning.id
                                    AND +kind = 'game-step' ORDER BY id DESC LIMIT 1), id)
               FROM entries AS beginning WHERE kind = 'game'"""
        )
    )
