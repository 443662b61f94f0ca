"""Imports chart and map files: chooses each one's name, and moves it into the data folder.

A logbook and a folder cannot be changed atomically. So the files are staged in `arriving/`, the logbook is
committed, and then they are moved. After a crash, `finish_staged` completes or discards the staged files.
"""

import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from ejd.charts.model import fold
from ejd.charts.store import built_in_files, chart_files
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.paths import ARRIVING
from ejd.core.safe_write import save_whole
from ejd.logbook import Logbook

__all__ = ["FOLDERS", "LARGEST_FILE", "Placed", "UserFile", "finish_staged", "own_files", "place", "stage"]

FOLDERS = ("charts", "maps")
LARGEST_FILE = 1_000_000  # bytes

_COMMITTED = "kept-arrival"  # the kind of entry that marks a staging folder as committed
_MANIFEST = "note.json"
_MANIFEST_TIMEOUT_S = 60
_GAME_OF_A_MAP = re.compile(r"\.[a-z][-a-z]{0,29}\Z")  # A map's file is NAME.GAME.toml.
_PORTABLE = re.compile(r"(?!(con|prn|aux|nul|(com|lpt)\d) *(\.|$))\w[\w .,'&+()（）・-]{0,69}")


class UserFile(NamedTuple):
    folder: str
    name: str  # without .toml
    data: bytes


class Placed(NamedTuple):
    file: UserFile
    name: str  # the name that it gets in this data folder
    outcome: Literal["new", "known", "beside"]


def own_files(home: Path) -> list[UserFile]:
    """The user's files, unvalidated. An oversized one is read only to one byte past the limit."""
    files = []
    for folder in FOLDERS:
        for path in sorted((home / folder).glob("*.[tT][oO][mM][lL]")):
            if path.is_file() and not path.name.startswith("."):
                with path.open("rb") as file:
                    name = path.stem.encode(errors="replace").decode()
                    files.append(UserFile(folder, name, file.read(LARGEST_FILE + 1)))
    return files


def place(arriving: Sequence[UserFile], home: Path, *, replace_built_in: bool = True) -> list[Placed]:
    """Each file keeps its name if that is free. One that differs from the owner's gets a number.

    A built-in chart's name is free only with `replace_built_in`.
    """
    own = own_files(home)
    held = {(file.folder, _name(file, 1), _text(file.data)): fold(file.name) for file in own}
    taken = {(file.folder, fold(file.name)) for file in own}
    if not replace_built_in:
        taken |= {("charts", name) for name in built_in_files()}
    wanted = {(file.folder, _name(file)) for file in arriving}
    wanted |= {("charts", name) for name in chart_files(home)}
    placed = []
    for file in arriving:
        if known_as := held.get((file.folder, _name(file, 1), _text(file.data))):
            placed.append(Placed(file, known_as, "known"))
            continue
        if (file.folder, _name(file)) in taken:
            names = ((file.folder, _name(file, copy)) for copy in count(2))
            _, name = next(name for name in names if name not in taken and name not in wanted)
            placed.append(Placed(file, name, "beside"))
        else:
            placed.append(Placed(file, _name(file), "new"))
        taken.add((file.folder, placed[-1].name))
    return placed


def stage(placed: Sequence[Placed], home: Path, logbook: Logbook) -> None:
    """Write the new files to a staging folder. Call this last in the import's transaction."""
    if not (new := [item for item in placed if item.outcome != "known"]):
        return
    token = os.urandom(8).hex()
    staging = home / ARRIVING / token
    try:
        staging.mkdir(parents=True)
        save_whole(
            staging / _MANIFEST, json.dumps({"format": 1, "logbook": str(logbook.path.resolve())}).encode()
        )
        for item in new:
            folder = home / item.file.folder
            folder.mkdir(exist_ok=True)
            (staging / folder.name).mkdir(exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()  # Fail now if it cannot be written to.
            save_whole(staging / folder.name / f"{item.name}.toml", item.file.data)
    except OSError as error:
        words = msg(
            "The charts and maps cannot be stored in {home} ({cause}). Nothing was changed. "
            "Check the folder's permissions and free space."
        )
        raise EjdError(words.fill(home=home, cause=error.strerror)) from error
    logbook.append(_COMMITTED, {"token": token})


def finish_staged(home: Path) -> None:
    """Move in the staged files of every committed import, and delete those of the others."""
    for staging in sorted((home / ARRIVING).glob("*/")):
        try:
            path = Path(json.loads((staging / _MANIFEST).read_bytes())["logbook"])
        except (OSError, ValueError):
            # The import is about to write its manifest, or crashed before staging any file.
            with suppress(OSError):
                if time.time() - staging.stat().st_mtime > _MANIFEST_TIMEOUT_S:
                    shutil.rmtree(staging)
            continue
        # An import holds the logbook's lock from before it stages until it commits.
        if path.exists():
            with Logbook(path) as logbook, logbook.transaction():
                if any(entry.body["token"] == staging.name for entry in logbook.entries(_COMMITTED)):
                    _move_in(staging, home)
        shutil.rmtree(staging, ignore_errors=True)
    with suppress(OSError):
        (home / ARRIVING).rmdir()


def _move_in(staging: Path, home: Path) -> None:
    for file in sorted(staging.glob("*/*.toml")):
        folder = home / file.parent.name
        folder.mkdir(exist_ok=True)
        # Meanwhile another import may have brought this file, or the owner may have taken its name.
        [placed] = place([UserFile(folder.name, file.stem, file.read_bytes())], home)
        if placed.outcome != "known":
            shutil.move(file, folder / f"{placed.name}.toml")


def _name(file: UserFile, copy: int | None = None) -> str:
    """The file's local name. With `copy`, the name of that numbered copy; copy 1 has no number."""
    game = _GAME_OF_A_MAP.search(file.name) if file.folder == "maps" else None
    suffix = game[0] if game else ""
    stem = _portable(file.name.removesuffix(suffix))
    if copy:
        stem = re.sub(r"(-\d{1,3})+$", "", stem) + (f"-{copy}" if copy > 1 else "")
    return stem + suffix


def _portable(name: str) -> str:
    """Turn a name into one that is a valid file name on every system."""
    folded = fold(name)
    if _PORTABLE.fullmatch(folded) and len(folded.encode()) <= 200:
        return folded
    plain = "-".join(re.findall(r"[^\W_]+", folded))[:40].strip("-")
    return plain if _PORTABLE.fullmatch(plain) else f"imported-{plain}".strip("-")


def _text(data: bytes) -> bytes:
    """Normalise the byte-order mark, line ends and surrounding space, for comparing files."""
    return data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").strip()
