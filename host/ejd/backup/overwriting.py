"""What would be lost if a command's output replaced a file that is already there."""

import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ejd.backup.summary import amounts
from ejd.core.messages import Words, msg

if TYPE_CHECKING:
    from ejd.logbook import Logbook

__all__ = ["FileKind", "loss_from_replacing"]

FileKind = Literal["backup", "game", "export", "image", "card", "plot", "database", "chart or map"]

_NAMES: dict[FileKind, Words] = {
    "backup": msg("a backup"),
    "game": msg("a saved game"),
    "export": msg("an export of rolls"),
    "image": msg("a firmware image"),
    "card": msg("a chart's card"),
    "plot": msg("a fairness plot"),
    "database": msg("a logbook, or another database"),
    "chart or map": msg("a chart or a map"),
}
_OTHER_KIND = msg("{path} is {old}, not {new}.")
_HOLDS_MORE = msg("{path} holds records that this logbook lacks: {what}.")
_IMPORT_FIRST = msg("{loss} To keep them, import that file first.")
_UNCHECKED = msg(
    "{path} is {old} that cannot be read in full, so it may hold records that this logbook lacks."
)

_EXAMINED = 1_000_000  # bytes at a file's start
_OUR_SVG = rb'<\?xml [^>]*>\n<svg xmlns="http://www.w3.org/2000/svg" width='
_SIGNATURES: dict[FileKind, bytes] = {
    "database": rb"SQLite format 3\0",
    "backup": rb"PK\x03\x04.*(manifest\.json|logbook\.sqlite)",
    "image": rb"UF2\n",
    # Its columns' names, in any order and below any title: a spreadsheet may have saved it again.
    "export": rb"(?i)(?=.{0,2000}\bjournal\b)(?=.{0,2000}\bface\b)(?=.{0,2000}\boscillator\b)",
    "plot": rb"%PDF.*/Title \(Fairness\)|" + _OUR_SVG + rb'"190mm"',
    "card": rb"%PDF.*/PrintScaling /None|" + _OUR_SVG + rb'"(210|215\.9)mm"',
}
# For a file with no signature, or a damaged one.
_SUFFIXES: dict[str, FileKind] = {".toml": "chart or map", ".ejd": "backup"}


def loss_from_replacing(path: Path, new: FileKind, logbook: "Logbook | None", home: Path) -> Words | None:
    """None if nothing of ours would be lost. `logbook` is where a backup, a game or an export comes from."""
    old = _kind_of(path)
    if old is None:
        return None
    if old != new:
        return _OTHER_KIND.fill(path=path, old=_NAMES[old], new=_NAMES[new])
    if logbook is None:
        return None
    if new == "export":
        lacking = _lacking_from_export(path, logbook)
    else:
        lacking = _lacking_from_archive(path, logbook, home)
    if lacking is None:
        return _UNCHECKED.fill(path=path, old=_NAMES[old])
    if not any(lacking.values()):
        return None
    loss = _HOLDS_MORE.fill(path=path, what=amounts(lacking))
    return loss if new == "export" else _IMPORT_FIRST.fill(loss=loss)


def _kind_of(path: Path) -> FileKind | None:
    """None for an empty file, or another program's."""
    with path.open("rb") as file:
        start = file.read(_EXAMINED)
    kind = next((kind for kind, mark in _SIGNATURES.items() if re.match(mark, start, re.DOTALL)), None)
    if kind == "backup":
        from ejd.backup.archive import (
            holds_one_game,  # Slow to load, and a card or an image needs none of it.
        )

        return "game" if holds_one_game(path) else "backup"
    if kind is None and start:
        return _SUFFIXES.get(path.suffix.lower()) or _SUFFIXES.get(path.resolve().suffix.lower())
    return kind


def _lacking_from_export(path: Path, logbook: "Logbook") -> dict[str, int] | None:
    from ejd.logbook.copies import count_lacking_rolls

    try:
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            return {"rolls": count_lacking_rolls(logbook, _exported_rolls(file))}
    except (ValueError, LookupError, TypeError, OverflowError, csv.Error):
        return None


def _exported_rolls(file: io.TextIOWrapper) -> Iterator[tuple[str, str, int, int]]:
    """Each roll's device, journal, number and face."""
    is_json = file.read(1) == "{"
    file.seek(0)
    rows = (json.loads(line) for line in file if line.strip()) if is_json else csv.DictReader(file)
    for row in rows:
        # The export puts an apostrophe before text that a spreadsheet would take for a number.
        device, journal = (str(row[key]).removeprefix("'") for key in ("device", "journal"))
        yield device, journal, int(row["number"]), int(row["face"])


def _lacking_from_archive(path: Path, logbook: "Logbook", home: Path) -> dict[str, int] | None:
    """What an import of the file would add. It is tried on a copy of the logbook."""
    from ejd.backup.archive import unpacked
    from ejd.backup.errors import RefusedFileError
    from ejd.backup.importing import import_archive
    from ejd.backup.staged_files import place
    from ejd.logbook import Logbook
    from ejd.logbook.copies import salvaged_copy

    try:
        with unpacked(path) as old, salvaged_copy(logbook.path) as (copy, _):
            if old.losses:
                return None
            lacking = import_archive(old._replace(files=[]), copy, copy.path.parent).counts()
            with Logbook(old.logbook) as theirs:
                has_records = bool(theirs.count_rolls() or theirs.count_games())
    except RefusedFileError:
        return None
    # If we hold all its rolls and games, it is our own backup, and a differing chart is just older.
    is_own = has_records and not any(lacking[key] for key in ("rolls", "games"))
    lost = ("new",) if is_own else ("new", "beside")
    folders = [placed.file.folder for placed in place(old.files, home) if placed.outcome in lost]
    return lacking | {"choices": 0, "charts": folders.count("charts"), "maps": folders.count("maps")}
