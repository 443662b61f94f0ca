"""Chooses the rolls of an export, gives each its game and turn, and writes them as a file."""

import io
import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from typing import IO, TYPE_CHECKING, Any, Literal, TextIO

from ejd.core.errors import EjdError
from ejd.core.messages import Language, msg
from ejd.logbook import Logbook, game_rolls
from ejd.logbook.entry_kinds import GAME
from ejd.logbook.export import InGame, Selection, write_csv, write_jsonl

if TYPE_CHECKING:
    from ejd.games.engine.storage import StoredGame

__all__ = ["Form", "moment", "select", "write_file", "write_text"]

Form = Literal["csv", "jsonl"]

_DATE = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[T ] *(\d\d?)(:.*))?")


def moment(typed: str) -> datetime:
    """Parse a date, or a date and time, with the year first. Without a zone it is local time."""
    text = unicodedata.normalize("NFKC", typed).strip()
    if found := _DATE.fullmatch(text):
        year, month, day, hour, rest = found.groups()
        text = f"{year}-{month:0>2}-{day:0>2}" + (f"T{hour:0>2}{rest}" if hour else "")
    try:
        when = datetime.fromisoformat(text)
        return when if when.tzinfo else when.astimezone()
    except (ValueError, OverflowError, OSError) as error:
        words = msg("“{typed}” is not a date. Write the year first, as in 2026-05-01 or 2026-05-01 19:00.")
        raise EjdError(words.fill(typed=typed)) from error


def select(
    logbook: Logbook,
    game: int | None = None,
    since: datetime | None = None,
    for_rolls: list[int] | None = None,
) -> Selection:
    """If copies of a game share a roll, a whole export lists it under the oldest one that uses it.

    With `for_rolls`, only the games of those rolls are replayed.
    """
    games: dict[int, InGame] = {}
    verdicts: dict[int, dict[str, Any]] = {}
    needed = None if for_rolls is None else logbook.games_with_rolls(for_rolls)
    if game is not None or (logbook.count_games() if needed is None else needed):
        from ejd.games.engine.storage import stored_game, stored_games  # The games' rules are slow to load.

        beginnings = logbook.entries(GAME)
        shared = game_rolls.uses_of(logbook, game_rolls.shared_rolls(logbook))
        for stored in reversed(stored_games(logbook) if game is None else [stored_game(logbook, game)]):
            if needed is not None and stored.id not in needed:
                continue
            for roll, turn in _turns(logbook, stored, beginnings[stored.number - 1].id).items():
                own_use = next((use for use in shared.get(roll, ()) if use.game == stored.id), None)
                if own_use is None or own_use is shared[roll][0]:
                    games[roll] = InGame(stored.number, turn)
                elif game is not None and not own_use.taken_back:
                    games[roll] = InGame(stored.number, turn)
                    if own_use.undone or not game_rolls.agrees(logbook, roll, own_use):
                        verdicts[roll] = own_use.verdict if own_use.decides else {}
    return Selection(games, game is not None, since, verdicts)


def _turns(logbook: Logbook, stored: "StoredGame", beginning: int) -> dict[int, int | None]:
    """The turn that each of a game's rolls was made in, by the roll's id."""
    turns: dict[int, int | None] = {step.roll: None for step in logbook.game_entries(beginning) if step.roll}
    if not turns:
        return turns
    with suppress(EjdError):  # A game that cannot be replayed still has its rolls.
        record = stored.read()
        before = record.opening
        for step in record.steps:
            # A roll may end its turn, so it is the position before it that counts.
            if step.roll:
                turns[step.roll] = (step if step.undone else before).position.game.turn_number()
            before = before if step.undone else step
    return turns


def write_text(logbook: Logbook, output: TextIO, form: Form, selection: Selection, language: Language) -> int:
    if form == "csv":
        return write_csv(logbook, output, selection, language)
    return write_jsonl(logbook, output, selection)


def write_file(
    logbook: Logbook, output: IO[bytes], form: Form, selection: Selection, language: Language
) -> int:
    """A CSV is marked as UTF-8, which Excel needs in order to show Japanese names."""
    text = io.TextIOWrapper(output, "utf-8-sig" if form == "csv" else "utf-8", newline="")
    try:
        return write_text(logbook, text, form, selection, language)
    finally:
        text.detach()
