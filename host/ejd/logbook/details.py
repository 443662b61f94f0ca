"""Rolls with their current verdicts and their games, one object each. `export` writes the same as text."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from ejd.core.roll import StoredRoll
from ejd.logbook.book import CurrentVerdict, Logbook
from ejd.logbook.export import InGame, verdict_and_corrected, verdict_fields

__all__ = ["DetailedRoll", "with_details"]

_PAGE = 250


class DetailedRoll(NamedTuple):
    roll: StoredRoll
    current: CurrentVerdict | None
    in_game: InGame | None

    def verdict(self) -> dict[str, Any]:
        """Empty if it has none."""
        return self._verdict_and_corrected()[0]

    def to_json(self) -> dict[str, Any]:
        fields = self.roll.to_json()
        if self.current:
            fields |= verdict_fields(*self._verdict_and_corrected())
        if self.in_game:
            fields |= self.in_game._asdict()
        return fields

    def _verdict_and_corrected(self) -> tuple[dict[str, Any], bool]:
        if self.current is None:
            return {}, False
        return verdict_and_corrected(json.loads(self.current.text), self.current.replaced_another)


def with_details(
    logbook: Logbook, rolls: Iterable[StoredRoll], games: Mapping[int, InGame]
) -> Iterator[DetailedRoll]:
    @lru_cache(maxsize=1024)
    def checked(current: CurrentVerdict) -> CurrentVerdict:
        logbook.body_of(current.text, current.crc)
        return current

    remaining = iter(rolls)
    while page := list(islice(remaining, _PAGE)):
        ids = [roll.id for roll in page]
        verdicts = {roll: checked(current) for roll, current in logbook.current_verdicts(ids).items()}
        yield from map(
            DetailedRoll._make, zip(page, map(verdicts.get, ids), map(games.get, ids), strict=True)
        )
