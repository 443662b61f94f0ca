"""Adds the rolls of an attached logbook, and sorts them in among our own."""

from array import array
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from ejd.logbook.book import Logbook
from ejd.logbook.merge_branches import pair_journals

__all__ = ["OURS_BY_IDENTITY", "SAME_CONTENTS", "AddedRolls", "merge_rolls"]

# For a query on `other.rolls AS theirs`, while a merge lasts.
OURS_BY_IDENTITY = """CROSS JOIN temp.journal_pairs AS pair ON pair.theirs = theirs.journal
        AND theirs.number BETWEEN pair.first AND pair.last
    LEFT JOIN main.rolls AS ours ON (ours.journal, ours.number) = (pair.ours, theirs.number)"""
SAME_CONTENTS = """(ours.face, ours.side, ours.boot, ours.count, ours.draw, ours.oscillator)
    = (theirs.face, theirs.side, theirs.boot, theirs.count, theirs.draw, theirs.oscillator)"""

_REINDEX_ABOVE_MOVES = 100_000


class AddedRolls(NamedTuple):
    last_held: int  # a roll with a higher id is new
    new: int
    timed: int  # rolls that we had without a time, and that now have one


def merge_rolls(logbook: Logbook) -> AddedRolls:
    [(last_held, last_place)] = logbook.query(
        "SELECT (SELECT coalesce(max(id), 0) FROM rolls), (SELECT coalesce(max(place), 0) FROM rolls)"
    )
    shared = _pair_journals(logbook)
    logbook.query("CREATE TEMP TABLE arriving (turn INTEGER PRIMARY KEY, theirs, journal, ours)")
    logbook.query(
        f"""INSERT INTO arriving SELECT NULL, theirs.id, pair.ours, ours.id
            FROM other.rolls AS theirs {OURS_BY_IDENTITY}
            WHERE ours.id IS NULL OR ours.time IS NULL AND theirs.time NOT NULL AND {SAME_CONTENTS}
            ORDER BY theirs.place, theirs.number"""
    )
    [(arriving, timed)] = logbook.query("SELECT count(*), count(ours) FROM arriving")
    with_theirs = "FROM arriving CROSS JOIN other.rolls AS theirs ON theirs.id = arriving.theirs"
    logbook.query(
        f"""INSERT INTO main.rolls SELECT NULL, arriving.journal, number, face, side, boot, count, draw,
                   oscillator, time, stored, ? + turn {with_theirs} WHERE ours IS NULL ORDER BY turn""",
        (last_place,),
    )
    if arriving and last_held:
        with logbook.temporarily_dropped("rolls_no_update"):
            # A new laptop often fetches the device's rolls before it imports the backup that has their times.
            logbook.execute_many(
                "UPDATE rolls SET time = ?, stored = ?, place = ? WHERE id = ?",
                logbook.stream(
                    f"SELECT time, stored, ? + turn, ours {with_theirs} WHERE ours NOT NULL", (last_place,)
                ),
            )
            _move(logbook, _interleaved(logbook, last_place))
            for journal in shared:
                _move(logbook, _in_order_of_number(logbook, journal))
    logbook.query("DROP TABLE arriving")
    return AddedRolls(last_held, arriving - timed, timed)


def _pair_journals(logbook: Logbook) -> list[int]:
    """Returns the ids of our journals that already existed and receive rolls."""
    [(last_held,)] = logbook.query("SELECT coalesce(max(id), 0) FROM main.journals")
    pairings = pair_journals(logbook)
    logbook.query("DROP TABLE IF EXISTS temp.journal_pairs")
    logbook.query(
        """CREATE TEMP TABLE journal_pairs (
               theirs INTEGER, first INTEGER, last INTEGER, ours INTEGER, PRIMARY KEY (theirs, first)
           ) WITHOUT ROWID"""
    )
    logbook.execute_many("INSERT INTO journal_pairs VALUES (?, ?, ?, ?)", pairings)
    return sorted({pairing.ours for pairing in pairings if pairing.ours <= last_held})


def _interleaved(logbook: Logbook, last_place: int) -> Iterator[tuple[int, int]]:
    """New places and ids that sort the rolls above `last_place` in by time. Each side keeps its own order.

    It goes from the newest back, since a fetched roll was made some time before it was stored.
    """
    newest_first = "SELECT id, place, julianday(stored) FROM rolls WHERE {} ORDER BY place DESC, number DESC"
    with closing(logbook.stream(newest_first.format("place <= ?"), (last_place,))) as own:
        next_own, passed = next(own, None), None
        for roll, place, day in logbook.stream(newest_first.format("place > ?"), (last_place,)):
            still_to_place = place - last_place
            while next_own and ((next_own[2] or 0) > day or next_own[1] == passed):
                passed = next_own[1]
                yield passed + still_to_place, next_own[0]
                next_own = next(own, None)
            if (wanted := still_to_place + (next_own[1] if next_own else 0)) != place:
                yield wanted, roll


def _in_order_of_number(logbook: Logbook, journal: int) -> Iterator[tuple[int, int]]:
    """New places and ids that put a journal's rolls in order of number, even if their times disagree."""
    following = None
    for roll, place in logbook.stream(
        "SELECT id, place FROM rolls WHERE journal = ? ORDER BY number DESC", (journal,)
    ):
        if following is not None and place > following:
            yield following, roll
        else:
            following = place


def _move(logbook: Logbook, moves: Iterator[tuple[int, int]]) -> None:
    # Collect the moves first, since they are read from the table that they change. Arrays save memory.
    places, rolls = array("q"), array("q")
    for place, roll in moves:
        places.append(place)
        rolls.append(roll)
    if len(rolls) <= _REINDEX_ABOVE_MOVES:
        logbook.execute_many("UPDATE rolls SET place = ? WHERE id = ?", zip(places, rolls, strict=True))
        return
    # One pass in the table's own order, and a new index, are far quicker than so many single changes.
    by_id = array("q", [0]) * (logbook.query("SELECT max(id) FROM rolls")[0][0] + 1)
    for place, roll in zip(places, rolls, strict=True):
        by_id[roll] = place
    with logbook.temporarily_dropped("rolls_in_order"), logbook.sql_function("new_place", by_id.__getitem__):
        logbook.query("UPDATE rolls SET place = coalesce(nullif(new_place(id), 0), place)")
