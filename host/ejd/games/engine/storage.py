"""Games in the logbook: one entry begins a game, and each of its events is another."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from ejd.charts.model import Chart
from ejd.charts.questions import Verdict
from ejd.core.errors import EjdError
from ejd.core.messages import Language, msg
from ejd.core.roll import StoredRoll
from ejd.games.engine.event import Event
from ejd.games.engine.game import Game
from ejd.games.engine.notices import NOTICE_FORMAT, NoticeKind, Notices, notices_by_step
from ejd.games.engine.record import BOOKKEEPING, Record, advance, begin
from ejd.games.engine.report import overview, report, standing
from ejd.games.engine.secret import Secret, holds_secrets
from ejd.games.registry import GAMES, game_called
from ejd.logbook import Entry, Logbook, LogbookError
from ejd.logbook.entry_kinds import GAME, GAME_NOTICE, GAME_STEP
from ejd.logbook.game_charts import has_chart, source_of
from ejd.logbook.game_index import copied_games, last_steps
from ejd.logbook.game_rolls import reconcile

__all__ = [
    "FORMAT",
    "StoredGame",
    "UnreadableGameError",
    "last_played",
    "outlines",
    "start_game",
    "stored_game",
    "stored_games",
]  # fmt: skip

FORMAT = 1  # of a game's first entry and of all its steps
_OUTLINE, _OUTLINE_FORMAT = "kept-outline", 2  # raised whenever an outline would read differently
_MIN_STEPS_TO_CACHE = 40  # fewer are replayed about as fast as an outline is read


class UnreadableGameError(EjdError):
    """One game cannot be replayed. The others can."""


class StoredGame:
    """One game. Its record is always read back from the logbook, so a rolled-back step leaves no trace."""

    def __init__(self, logbook: Logbook, number: int, beginning: Entry) -> None:
        self.number = number  # counted from 1, in the order in which the games began
        self.id = beginning.id
        self.name: str | None = beginning.body.get("game")
        self.began = beginning.time
        self.last_play = 0  # the revision of the newest event that was more than book-keeping
        self._logbook, self._beginning = logbook, beginning
        self._record: Record | None = None
        self._read_through = beginning.id
        self._step_ids: list[int] = []

    def read(self) -> Record:
        body, entries = self._beginning.body, self._logbook.game_entries(self.id, self._read_through)
        steps = [entry for entry in entries if entry.kind == GAME_STEP]
        if body.get("format") != FORMAT:
            raise UnreadableGameError(
                msg(
                    "Game {number} was recorded by a newer ejd (format {found}; this one reads {known}). "
                    "It is untouched. Upgrade ejd."
                ).fill(number=self.number, found=body.get("format"), known=FORMAT)
            )
        try:
            if self._record is None:
                # The first release wrote no version: its rules are version 1.
                game = game_called(body["game"]).under(body.get("rules", 1))
                self._record = begin(game, body["settings"])
            for step in steps:
                self._record, _ = advance(self._record, step.body, step.roll)
                self._advance_cursor(step, self._record.revision)
        except (EjdError, LookupError, TypeError) as error:
            raise UnreadableGameError(
                msg(
                    "Game {number} cannot be replayed. It is untouched. If a newer ejd has played it, "
                    "upgrade this one. The cause: {cause}"
                ).fill(number=self.number, cause=error.words if isinstance(error, EjdError) else error)
            ) from error
        return self._record

    def add(self, event: dict[str, Any], chart: Chart | None = None, roll: int | None = None) -> None:
        """Validate an event and store it."""
        with self._logbook.transaction():
            record = self.read()
            _, stored = advance(record, event | _taken_from(record.game, chart), roll)
            self._logbook.append(GAME_STEP, stored, roll=roll, game=self.id)
            if stored["type"] == "undo" and (undone := record.last) and undone.roll is not None:
                reconcile(self._logbook, [undone.roll])  # The roll stays, but this verdict no longer counts.
            elif roll is not None and stored.get("afterwards"):
                reconcile(self._logbook, [roll])  # Another copy of the game may use it.

    def answer(self, declared: dict[str, Any], roll: StoredRoll, verdict: Verdict, chart: Chart) -> None:
        """Apply a roll's verdict to what was declared."""
        event: dict[str, Any] = {"type": "roll", "declared": declared, "verdict": verdict}
        if roll.by_hand:
            event["by_hand"] = True
        self.add(event | ({"afterwards": True} if verdict.get("afterwards") else {}), chart, roll.id)

    def report(self, language: Language) -> str:
        played = msg("Game {number}, begun {when}")
        return report(
            self.read(), played.fill(number=self.number, when=self.began_at), language, self.notices()
        )

    def holds_players_secrets(self) -> bool:
        """Whether two people are still keeping secrets in it. If it cannot be replayed, they may be."""
        if not any(name == self.name and issubclass(game, Secret) for name, game in GAMES.items()):
            return False
        try:
            record = self.read()
        except UnreadableGameError:
            return True
        return isinstance(record.game, Secret) and not record.game.computer and holds_secrets(record)

    def add_notice(self, what: NoticeKind, side: str | None = None) -> Entry:
        """Add a notice to the report that secrets were exposed to someone else."""
        with suppress(UnreadableGameError):
            self.read()
        steps = len(self._record.steps) if self._record else 0
        body = {"format": NOTICE_FORMAT, "game": self.began, "steps": steps, "what": what, "side": side}
        return self._logbook.append(GAME_NOTICE, body)

    def notice_entries(self) -> list[Entry]:
        return [entry for entry in self._logbook.entries(GAME_NOTICE) if entry.body.get("game") == self.began]

    def notices(self) -> Notices:
        record = self.read()
        if not isinstance(record.game, Secret):
            return {}
        return notices_by_step(record, (entry.body for entry in self.notice_entries()))

    @property
    def began_at(self) -> str:
        """By the clock of the place where it was played."""
        return f"{datetime.fromisoformat(self.began):%Y-%m-%d %H:%M}"

    def answers(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """The settings that were changed during play and still stand, each with its entry's id."""
        for step, entry_id in zip(self.read().steps, self._step_ids, strict=True):
            if step.event["type"] == "settings" and not step.undone:
                yield entry_id, step.event

    def outline(self) -> dict[str, Any]:
        """The summary that a list of games shows."""
        record = self.read()
        return overview(record) | {"standing": standing(record)}

    def stamp(self) -> dict[str, Any] | None:
        """The cache key of this game's outline, as last read. None if the game is too short to cache."""
        if self._record is None or self._record.revision < _MIN_STEPS_TO_CACHE:
            return None
        return {"format": _OUTLINE_FORMAT, "game": self.id, "through": self._read_through}

    def _advance_cursor(self, step: Entry, revision: int) -> None:
        self._read_through = step.id
        if step.body["type"] != "undo":
            self._step_ids.append(step.id)
        if step.body["type"] not in BOOKKEEPING:
            self.last_play = revision


def stored_games(logbook: Logbook) -> list[StoredGame]:
    return [StoredGame(logbook, number, entry) for number, entry in enumerate(logbook.entries(GAME), 1)]


def stored_game(logbook: Logbook, number: int) -> StoredGame:
    games = stored_games(logbook)
    if not 1 <= number <= len(games):
        missing = msg("There is no game {number} in {path}.")
        raise EjdError(
            missing.fill(number=number, path=logbook.path), hint="`ejd game list` shows those there are."
        )
    return games[number - 1]


def last_played(logbook: Logbook) -> StoredGame | None:
    newest = last_steps(logbook)
    return max(stored_games(logbook), key=lambda each: newest.get(each.id, 0), default=None)


def outlines(logbook: Logbook, newest: int | None = None, only: int | None = None) -> list[dict[str, Any]]:
    """Each game's `number`, `began`, `began_at`, and its outline or an `error`, oldest first.

    A diverged copy also has `copy_of` and `copy_words`.
    Every game, the `newest` few, or `only` the one with that id. A long game's outline is stored, so that the
    next list need not replay it.
    """
    stored = {
        (body["game"], body["through"]): body["outline"]
        for body in (entry.body for entry in logbook.entries(_OUTLINE))
        if body["format"] == _OUTLINE_FORMAT
    }
    last, rows, fresh = last_steps(logbook), [], []
    originals = copied_games(logbook)
    games = [each for each in reversed(stored_games(logbook)) if only in (None, each.id)][:newest]
    while games:
        game = games.pop()  # Only one replayed game is in memory at a time.
        try:
            outline = stored.get((game.id, last.get(game.id))) or game.outline()
            if stamp := game.stamp():
                fresh.append(stamp | {"outline": outline})
        except UnreadableGameError as error:
            outline = {"error": str(error), "error_words": error.words}
        row: dict[str, Any] = {"number": game.number, "began": game.began, "began_at": game.began_at}
        if original := originals.get(game.number):
            words = msg("imported copy of game {number}").fill(number=original)
            row |= {"copy_of": original, "copy_words": words}
        rows.append(row | outline)
    if fresh:
        with suppress(LogbookError), logbook.transaction():  # a read-only logbook can still be listed
            for body in fresh:
                logbook.append(_OUTLINE, body)
    return rows


def start_game(
    logbook: Logbook, game: type[Game], chart: Chart | None = None, settings: Mapping[str, Any] | None = None
) -> StoredGame:
    """Start a game with `settings`, or else with the owner's latest settings for this kind of game."""
    with logbook.transaction():
        given = _taken_from(game(), chart) | dict(settings or {})
        record = begin(game, given)
        earlier = stored_games(logbook)
        if settings is None and (same_kind := [each for each in earlier if each.name == game.name]):
            with suppress(EjdError):  # settings that no longer fit the chart are asked for again
                last = same_kind[-1].read()
                unplayed = last.revision == 0 and last.game.rules_version == game.rules_version
                imported = has_chart(logbook, same_kind[-1].id) and not source_of(logbook, same_kind[-1].id)
                unplayed = unplayed and not imported
                answers = _latest_settings(logbook, same_kind)
                if unplayed and not _taken_from(last.game, chart) and answers == last.game.remembered():
                    return same_kind[-1]
                if stamp := same_kind[-1].stamp():
                    logbook.append(_OUTLINE, stamp | {"outline": same_kind[-1].outline()})
                record = begin(game, answers | given)
        opening = {key: value for key, value in record.opening.event.items() if key != "type"}
        body = {"format": FORMAT, "game": game.name, "rules": game.rules_version, "settings": opening}
        return StoredGame(logbook, len(earlier) + 1, logbook.append(GAME, body))


def _latest_settings(logbook: Logbook, same_kind: list[StoredGame]) -> dict[str, Any]:
    """The newest game's settings, overridden by later changes in any older game that was resumed."""
    *older, last = same_kind
    game, newest = last.read().game, last_steps(logbook)
    since: list[tuple[int, dict[str, Any]]] = []
    for resumed in (each for each in older if newest[each.id] > last.id):
        with suppress(UnreadableGameError):
            since += [answer for answer in resumed.answers() if answer[0] > last.id]
    for _, event in sorted([*since, *last.answers()], key=lambda answer: answer[0]) if since else ():
        with suppress(EjdError):
            game, _ = game.after(Event(event))
    return game.remembered()


def _taken_from(game: Game, chart: Chart | None) -> dict[str, Any]:
    return game.taken_from(chart) if chart and game.fits(chart) else {}
