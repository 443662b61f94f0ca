"""The fairness report's queries: every face in order, and when the rolls were made."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ejd.logbook.book import Logbook
from ejd.logbook.entry_kinds import TAKEN_BACK

Place = tuple[int, int]  # a roll's place and number, by which the logbook orders it
PowerOn = tuple[int, int]  # a journal's id, and a boot

_FACES = "id, journal, side, face * ((count + draw) % 6 + 1 = face)"
_NOT_TAKEN_BACK = f"id NOT IN (SELECT roll FROM entries WHERE kind = '{TAKEN_BACK}')"
_NEWEST_FIRST = "ORDER BY place DESC, number DESC"


class LiveRoll(NamedTuple):
    place: Place
    power_on: PowerOn
    time: str
    day: float  # the same time as a Julian day, so that time zones do not matter


class NewestRoll(NamedTuple):
    power_on: PowerOn
    stored_day: float  # when it reached the logbook, as a Julian day


def pages(logbook: Logbook) -> Iterator[list[Any]]:
    """Pages of rolls, oldest first: place, number, id, journal, side and face.

    The face is 0 if it contradicts the count and draw.
    """
    return logbook.scan(_FACES)


def pages_since(logbook: Logbook, time: str | None, place: Place | None) -> Iterator[list[Any]]:
    """Like `pages`, with three more columns.

    They are the boot, whether the roll was seen live, and whether it came at or after `place` or `time`.
    """
    by_clock = "(time IS NULL OR ?) AND julianday(stored) >= julianday(?)"
    since = f"coalesce((place, number) >= (?, ?), 0) OR ({by_clock})"
    parameters = [*(place or (None, None)), place is None, time]
    return logbook.scan(f"{_FACES}, boot, time IS NOT NULL, {since}", parameters=parameters)


def newest_press(logbook: Logbook) -> NewestRoll | None:
    """The newest pressed roll or, if there is none, the newest roll."""
    return _newest(logbook, "side != 'host'") or _newest(logbook, "TRUE")


def newest_live_press(logbook: Logbook) -> NewestRoll | None:
    return _newest(logbook, "side != 'host' AND time IS NOT NULL")


def _newest(logbook: Logbook, where: str) -> NewestRoll | None:
    for journal, boot, day in logbook.query(
        f"SELECT journal, boot, julianday(stored) FROM rolls "
        f"WHERE {where} AND {_NOT_TAKEN_BACK} {_NEWEST_FIRST} LIMIT 1"
    ):
        return NewestRoll((journal, boot), day or 0.0)
    return None


def power_ons_fetched(logbook: Logbook, journal: int, after_number: int, before_day: float) -> set[PowerOn]:
    return set(
        logbook.query(
            "SELECT DISTINCT journal, boot FROM rolls "
            "WHERE journal = ? AND number > ? AND time IS NULL AND julianday(stored) < ?",
            (journal, after_number, before_day),
        )
    )


def stored_between(logbook: Logbook, journal: int, first_day: float, last_day: float) -> bool:
    """Whether any roll of this journal reached the logbook then."""
    sql = "SELECT 1 FROM rolls WHERE journal = ? AND julianday(stored) BETWEEN ? AND ? LIMIT 1"
    return bool(logbook.query(sql, (journal, first_day, last_day)))


def live_rolls_back(logbook: Logbook, power_on: PowerOn, page_size: int) -> Iterator[LiveRoll]:
    """The rolls that were seen live, going back from the last one of this power-on."""
    edges = logbook.query(
        "SELECT place, number + 1 FROM rolls WHERE journal = ? AND boot = ? AND time IS NOT NULL "
        f"AND {_NOT_TAKEN_BACK} ORDER BY number DESC LIMIT 1",
        power_on,
    )
    while edges := edges and logbook.query(
        "SELECT place, number, journal, boot, time, julianday(time) AS day FROM rolls "
        f"WHERE (place, number) < (?, ?) AND day IS NOT NULL AND {_NOT_TAKEN_BACK} {_NEWEST_FIRST} LIMIT ?",
        (*edges[-1][:2], page_size),
    ):
        for place, number, journal, boot, time, day in edges:
            yield LiveRoll((place, number), (journal, boot), str(time), day)
