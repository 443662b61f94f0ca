"""Reads and appends. A Logbook belongs to the thread that opened it."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Self

from ejd.core.messages import msg
from ejd.core.paths import default_logbook
from ejd.core.roll import Roll, StoredRoll
from ejd.logbook.entry_kinds import GAME, GAME_STEP, TAKEN_BACK
from ejd.logbook.errors import BAD_CHECKSUM, LogbookError, absent, changed_meanwhile, damaged, explain
from ejd.logbook.file import connect

_PAGE = 5000
_ROLL_COLUMNS = (
    "device, name, number, face, side, boot, count, draw, oscillator, kind, time, stored, rolls.id"
)
_WITH_JOURNALS = "CROSS JOIN journals ON journals.id = rolls.journal"
_ROLLS = f"SELECT {_ROLL_COLUMNS} FROM rolls {_WITH_JOURNALS}"
_NOT_TAKEN_BACK = (
    f"NOT EXISTS (SELECT 1 FROM entries WHERE entries.kind = '{TAKEN_BACK}' AND roll = rolls.id)"
)
_ENTRIES = "SELECT id, time, kind, roll, game, body, crc FROM entries"


class Entry(NamedTuple):
    """Any record other than a roll: a verdict, a hole (missing rolls), a conflict, or a game's event."""

    id: int
    time: str
    kind: str
    roll: int | None  # the id of the roll that it is about
    game: int | None  # the id of the entry that began its game
    body: dict[str, Any]


class CurrentVerdict(NamedTuple):
    """A roll's newest verdict, as unparsed JSON. Most are alike, so a reader can cache the parsing."""

    text: str
    crc: int
    replaced_another: bool


def timestamp() -> str:
    return datetime.now().astimezone().isoformat(timespec="milliseconds")


class Logbook:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_logbook()
        self._connection = connect(self.path)

    @classmethod
    def to_read(cls, path: Path | None) -> Self:
        """For commands that only read. A named file that does not exist is an error, and is not created."""
        if path and not path.exists():
            raise absent(path)
        return cls(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it is stored, or none. An inner one joins the outer."""
        if self._connection.in_transaction:
            yield
            return
        self.query("BEGIN IMMEDIATE")
        try:
            yield
            self.query("COMMIT")
        finally:
            self._connection.rollback()

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Inside a transaction: an exception rolls back only this block."""
        self.query("SAVEPOINT attempt")
        try:
            yield
        except LogbookError:
            raise  # SQLite may have ended the whole transaction already.
        except Exception:
            self.query("ROLLBACK TO attempt")
            self.query("RELEASE attempt")
            raise
        self.query("RELEASE attempt")

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        try:
            return self._connection.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise explain(self.path, error) from error

    def stream(self, sql: str, parameters: Sequence[object] = ()) -> Generator[Any, None, None]:
        """Rows one at a time. It holds a lock until they end, so it is for use inside a transaction."""
        try:
            yield from self._connection.execute(sql, parameters)
        except sqlite3.Error as error:
            raise explain(self.path, error) from error

    def execute_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        try:
            self._connection.executemany(sql, rows)
        except sqlite3.Error as error:
            raise explain(self.path, error) from error

    @contextmanager
    def sql_function(self, name: str, function: Callable[[int], int]) -> Iterator[None]:
        """Let SQL call a function by this name."""
        self._connection.create_function(name, 1, function)
        try:
            yield
        finally:
            self._connection.create_function(name, 1, None)

    @contextmanager
    def temporarily_dropped(self, name: str) -> Iterator[None]:
        """Drop a trigger or an index for this block.

        It is one transaction, so other connections never notice.
        """
        with self.transaction():
            [(kind, sql)] = self.query("SELECT type, sql FROM main.sqlite_master WHERE name = ?", (name,))
            self.query(f"DROP {kind} main.{name}")
            yield
            self.query(sql)

    # Rolls

    def add_roll(self, roll: Roll, kind: str, live: bool) -> StoredRoll | Entry | None:
        """Store a roll, unless its device, journal and number are stored already.

        For a duplicate it returns None. If the stored roll has other contents, it records a conflict and
        returns that Entry, the first time only.
        """
        with self.transaction():
            journal = self._journal_id(roll.device, roll.journal) or self._insert(
                "INSERT INTO journals VALUES (NULL, ?, ?, ?)", (roll.device, roll.journal, kind)
            )
            following = self.query(
                "SELECT number, face, side, boot, count, draw, oscillator, id, place FROM rolls "
                "WHERE journal = ? AND number >= ? ORDER BY number LIMIT 1",
                (journal, roll.number),
            )
            if following and following[0][0] == roll.number:
                return None if following[0][:7] == roll[2:] else self._conflict(roll, following[0][7])
            now = timestamp()
            time = now if live else None
            # A roll that arrives late takes the place of the next one in its journal, and sorts before it.
            roll_id = self._insert(
                "INSERT INTO rolls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                "coalesce(?, (SELECT max(place) + 1 FROM rolls), 1))",
                (journal, *roll[2:], time, now, following[0][8] if following else None),
            )
            return StoredRoll(*roll, kind, time, now, roll_id)

    def scan(
        self, columns: str, joins: str = "", parameters: Sequence[object] = (), where: str = ""
    ) -> Iterator[list[Any]]:
        """Pages of rows, oldest first: each roll's place and number, then these columns.

        No lock is held between pages, so a slow reader never blocks a logger. Like every list of rolls, it
        leaves out those that were taken back.
        """
        unseen = self.newest_roll_id()
        order = self.query("PRAGMA schema_version")  # An import that moves rolls changes it.
        wanted = f"{where} AND " if where else ""
        sql = f"SELECT place, number, {columns} FROM rolls {joins} WHERE {wanted}(place, number) > (?, ?) "
        if self.count_taken_back():
            sql += f"AND rolls.id NOT IN (SELECT roll FROM entries WHERE entries.kind = '{TAKEN_BACK}') "
        after = (0, 0)
        while rows := self.query(f"{sql} ORDER BY place, number LIMIT {_PAGE}", (*parameters, *after)):
            yield rows
            unseen -= len(rows)
            after = rows[-1][:2]
        if self.query("PRAGMA schema_version") != order:
            raise changed_meanwhile(self.path)
        # The check at opening does not compare an index with its table: that would take too long.
        if not where and unseen > self.count_taken_back():
            raise damaged(self.path, msg("its index has lost some rolls"))

    def rolls(self) -> Iterator[StoredRoll]:
        """Every roll, oldest first."""
        for page in self.scan(_ROLL_COLUMNS, _WITH_JOURNALS):
            yield from (StoredRoll._make(row[2:]) for row in page)

    def newest_rolls(self, count: int) -> list[StoredRoll]:
        """The last few, oldest first."""
        rows = self.query(
            f"{_ROLLS} WHERE {_NOT_TAKEN_BACK} ORDER BY place DESC, number DESC LIMIT ?", (count,)
        )
        return [StoredRoll._make(row) for row in reversed(rows)]

    def rolls_before(self, roll_id: int, count: int) -> list[StoredRoll]:
        """The few that come just before this one, oldest first."""
        rows = self.query(
            f"{_ROLLS} WHERE (place, number) < (SELECT place, number FROM rolls WHERE id = ?) "
            f"AND {_NOT_TAKEN_BACK} ORDER BY place DESC, number DESC LIMIT ?",
            (roll_id, count),
        )
        return [StoredRoll._make(row) for row in reversed(rows)]

    def rolls_after(
        self, after: int, through: int, device: str | None = None, limit: int = _PAGE
    ) -> list[StoredRoll]:
        """A page of the rolls with ids in this range, in the order in which they were stored."""
        rows = self.query(
            f"{_ROLLS} WHERE rolls.id > ? AND rolls.id <= ? AND device = coalesce(?, device) "
            f"AND {_NOT_TAKEN_BACK} ORDER BY rolls.id LIMIT ?",
            (after, through, device, limit),
        )
        return [StoredRoll._make(row) for row in rows]

    def newest_roll_id(self) -> int:
        """0 if there is no roll."""
        return int(self.query("SELECT coalesce(max(id), 0) FROM rolls")[0][0])

    def games_with_rolls(self, roll_ids: Iterable[int]) -> set[int]:
        """The ids of the games that have a step for any of these rolls."""
        rows = self.query(
            "SELECT game FROM entries WHERE kind = ? AND roll IN (SELECT value FROM json_each(?))",
            (GAME_STEP, json.dumps(list(roll_ids))),
        )
        return {game for (game,) in rows}

    def roll(self, roll_id: int) -> StoredRoll | None:
        rows = self.query(f"{_ROLLS} WHERE rolls.id = ?", (roll_id,))
        return StoredRoll._make(rows[0]) if rows else None

    def count_rolls(self) -> int:
        return int(self.query("SELECT count(*) FROM rolls")[0][0]) - self.count_taken_back()

    def count_taken_back(self) -> int:
        return int(self.query("SELECT count(DISTINCT roll) FROM entries WHERE kind = ?", (TAKEN_BACK,))[0][0])

    def is_taken_back(self, roll_id: int) -> bool:
        return bool(self.query("SELECT 1 FROM entries WHERE kind = ? AND roll = ?", (TAKEN_BACK, roll_id)))

    def knows_device(self, device: str) -> bool:
        return bool(self.query("SELECT 1 FROM journals WHERE device = ? LIMIT 1", (device,)))

    def highest(self, device: str, journal: str, up_to: int) -> int:
        """The highest number held of a journal, not above `up_to`; 0 if none."""
        [(number,)] = self.query(
            "SELECT max(number) FROM rolls WHERE journal = ? AND number <= ?",
            (self._journal_id(device, journal), up_to),
        )
        return number or 0

    def missing(self, device: str, journal: str, numbers: range) -> list[range]:
        """The runs of these numbers that the logbook lacks."""
        if not numbers:
            return []
        gaps = self.query(
            """SELECT previous + 1, number FROM (
                   SELECT number, lag(number, 1, ?2 - 1) OVER (ORDER BY number) AS previous FROM (
                       SELECT number FROM rolls WHERE journal = ?1 AND number >= ?2 AND number < ?3
                       UNION ALL SELECT ?3))
               WHERE number > previous + 1""",
            (self._journal_id(device, journal), numbers.start, numbers.stop),
        )
        return [range(start, stop) for start, stop in gaps]

    # Entries

    def append(
        self, kind: str, body: dict[str, Any], roll: int | None = None, game: int | None = None
    ) -> Entry:
        now, text = timestamp(), json.dumps(body)
        entry_id = self.append_raw(now, kind, text, zlib.crc32(text.encode()), roll, game)
        return Entry(entry_id, now, kind, roll, game, body)

    def append_raw(
        self, time: str, kind: str, text: str, crc: int, roll: int | None = None, game: int | None = None
    ) -> int:
        """Append an entry with this exact time and text, which identify it in every logbook.

        Returns its id.
        """
        return self._insert(
            "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?)", (time, kind, roll, game, text, crc)
        )

    def count_games(self) -> int:
        return int(self.query("SELECT count(*) FROM entries WHERE kind = ?", (GAME,))[0][0])

    def entries(self, *kinds: str) -> list[Entry]:
        """Those of these kinds, oldest first."""
        return self._entries(f"kind IN ({', '.join('?' * len(kinds))})", kinds)

    def last_entry(self, kind: str) -> Entry | None:
        """The newest of this kind, among those that are about no roll."""
        where = "id = (SELECT max(id) FROM entries WHERE kind = ? AND roll IS NULL)"
        return next(iter(self._entries(where, (kind,))), None)

    def has_entry(self, kind: str) -> bool:
        return bool(self.query("SELECT 1 FROM entries WHERE kind = ? LIMIT 1", (kind,)))

    def game_entries(self, game: int, after: int = 0) -> list[Entry]:
        """A game's steps, oldest first; with `after`, those whose id is higher."""
        return self._entries("game = ? AND id > ?", (game, after))

    def verdicts(self, roll_ids: Iterable[int]) -> dict[int, list[Entry]]:
        """Each roll's verdicts, oldest first. The last is the current one, and corrects the earlier ones."""
        found: dict[int, list[Entry]] = {}
        where = "kind = 'verdict' AND roll IN (SELECT value FROM json_each(?))"
        for entry in self._entries(where, (json.dumps(list(roll_ids)),)):
            assert entry.roll is not None
            found.setdefault(entry.roll, []).append(entry)
        return found

    def current_verdicts(self, roll_ids: Sequence[int]) -> dict[int, CurrentVerdict]:
        """The newest verdict of each roll in a page of `scan`. The result may include other rolls too."""
        found: dict[int, CurrentVerdict] = {}
        ends = min(roll_ids), max(roll_ids)
        scattered = ends[1] - ends[0] > 2 * max(len(roll_ids), _PAGE)  # as they are after an import
        which = "IN (SELECT value FROM json_each(?))" if scattered else "BETWEEN ? AND ?"
        for roll, text, crc in self.query(
            f"SELECT roll, body, crc FROM entries WHERE kind = 'verdict' AND roll {which} ORDER BY roll, id",
            (json.dumps(list(roll_ids)),) if scattered else ends,
        ):
            found[roll] = CurrentVerdict(text, crc, roll in found)
        return found

    def journal(self, journal_id: int) -> tuple[str, str, str]:
        """Its device, its name and its device's kind."""
        for device, name, kind in self.query(
            "SELECT device, name, kind FROM journals WHERE id = ?", (journal_id,)
        ):
            return str(device), str(name), str(kind)
        raise damaged(self.path, msg("a roll's journal is missing"))

    def add_holes(self, device: str, journal: str, numbers: range) -> list[Entry]:
        """Record that these rolls are lost. Skips those that are stored, or are in a recorded hole."""
        with self.transaction():
            gaps = self.missing(device, journal, numbers)
            for entry in self.entries("hole") if gaps else ():
                hole = entry.body
                if (hole["device"], hole["journal"]) == (device, journal):
                    gaps = without(gaps, range(hole["first"], hole["last"] + 1))
            return [
                self.append("hole", {"device": device, "journal": journal, "first": gap[0], "last": gap[-1]})
                for gap in gaps
            ]

    def body_of(self, text: object, crc: object) -> dict[str, Any]:
        """SQLite checks its own structure but not what is stored in it, so each body has a checksum."""
        if not isinstance(text, str) or zlib.crc32(text.encode()) != crc:
            raise damaged(self.path, BAD_CHECKSUM)
        body: dict[str, Any] = json.loads(text)
        return body

    def _entries(self, where: str, parameters: Sequence[object]) -> list[Entry]:
        rows = self.query(f"{_ENTRIES} WHERE {where} ORDER BY id", parameters)
        return [Entry._make((*row[:5], self.body_of(*row[5:]))) for row in rows]

    def _journal_id(self, device: str, journal: str) -> int | None:
        rows = self.query("SELECT id FROM journals WHERE device = ? AND name = ?", (device, journal))
        return rows[0][0] if rows else None

    def _insert(self, sql: str, parameters: Sequence[object]) -> int:
        self.query(sql, parameters)
        return int(self.query("SELECT last_insert_rowid()")[0][0])

    def _conflict(self, roll: Roll, held_id: int) -> Entry | None:
        body = {("count" if key == "edges" else key): value for key, value in roll._asdict().items()}
        if any(entry.body == body for entry in self._entries("kind = 'conflict' AND roll = ?", (held_id,))):
            return None
        return self.append("conflict", body, roll=held_id)


def without(runs: Iterable[range], taken: range) -> list[range]:
    """These ranges, with the numbers in `taken` removed."""
    left = (
        part
        for run in runs
        for part in (
            range(run.start, min(run.stop, taken.start)),
            range(max(run.start, taken.stop), run.stop),
        )
    )
    return [part for part in left if part]
