"""Finds and stores maps: each game's practice map, and the user's own in `maps/` of the data folder."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ejd.charts.model import fold
from ejd.charts.trash import keep_copy
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.safe_write import save_whole
from ejd.games.engine.map_files import FORMAT, MAX_BYTES, check_map, parse_map, to_toml
from ejd.games.engine.refereed import Refereed

__all__ = [
    "PRACTICE", "add_map", "delete_map", "load_map", "map_bytes", "map_files", "read_map_file", "revision",
    "save_map",
]  # fmt: skip

PRACTICE = "practice"
_BUILT_IN = Path(__file__).parents[1] / "practice_maps"
_LONGEST_NAME = 40


def map_files(game: type[Refereed], home: Path) -> dict[str, Path]:
    """By name, the practice map first. The user's are called NAME.GAME.toml."""
    found = {PRACTICE: _BUILT_IN / f"{game.kind}.toml"}
    for path in sorted((home / "maps").glob(f"[!.]*{_suffix(game)}")):
        found.setdefault(path.name.removesuffix(_suffix(game)), path)
    return found


def load_map(game: type[Refereed], name: str, home: Path) -> dict[str, Any]:
    return read_map_file(game, _find(game, name, home))


def read_map_file(game: type[Refereed], path: Path) -> dict[str, Any]:
    return parse_map(game, _read(path), path.name)


def map_bytes(game: type[Refereed], name: str, home: Path) -> bytes:
    return _read(_find(game, name, home))


def revision(game: type[Refereed], name: str, home: Path) -> str | None:
    """Changes whenever the map's file does. None if there is no such map."""
    path = map_files(game, home).get(name)
    return hashlib.sha256(_read(path)).hexdigest()[:16] if path else None


def save_map(game: type[Refereed], name: str | None, fields: Mapping[str, Any], home: Path) -> str:
    """Replace the user's map of this name, or add one named after its title. Returns the name."""
    head = {"format": FORMAT, "game": game.kind}
    fields = {**head, **fields}
    check_map(game, fields)
    data = to_toml(fields)
    parse_map(game, data, str(fields.get("title")))  # what is saved must open again
    if name == PRACTICE or name not in map_files(game, home):
        name = _free_name(game, str(fields.get("title") or ""), home)
    return _write(game, str(name), data, home)


def add_map(game: type[Refereed], file: str, data: bytes, home: Path) -> str:
    """Store an uploaded file unchanged, unless an identical one exists. Returns its name."""
    parse_map(game, data, file)
    same = (name for name, path in map_files(game, home).items() if path.is_file() and _read(path) == data)
    return next(same, None) or _write(game, _free_name(game, file.split(".")[0], home), data, home)


def delete_map(game: type[Refereed], name: str, home: Path) -> None:
    if name == PRACTICE:
        raise EjdError(msg("The practice map cannot be deleted."))
    path = _find(game, name, home)
    try:
        keep_copy(path, "maps", home)
        path.unlink()
    except OSError as error:
        raise EjdError(_CANNOT_CHANGE.fill(file=path.name, cause=error.strerror)) from error


def _suffix(game: type[Refereed]) -> str:
    return f".{game.kind}.toml"


def _find(game: type[Refereed], name: str, home: Path) -> Path:
    files = map_files(game, home)
    if name not in files:
        words = msg("There is no map called “{name}”. Choose one of: {names}.")
        raise EjdError(words.fill(name=name, names=", ".join(files)))
    return files[name]


def _free_name(game: type[Refereed], wanted: str, home: Path) -> str:
    stem = "-".join(re.findall(r"[^\W_]+", fold(wanted)))[:_LONGEST_NAME] or "map"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):  # devices, on Windows
        stem += "-map"
    taken = {fold(name) for name in map_files(game, home)}
    names = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        words = msg("Cannot read the map {file}: {cause}. Check the file.")
        raise EjdError(words.fill(file=path, cause=error.strerror)) from error


def _write(game: type[Refereed], name: str, data: bytes, home: Path) -> str:
    path = home / "maps" / f"{name}{_suffix(game)}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() and _read(path) != data:
            keep_copy(path, "maps", home)
        save_whole(path, data)
    except OSError as error:
        raise EjdError(_CANNOT_CHANGE.fill(file=path.name, cause=error.strerror)) from error
    return name


_CANNOT_CHANGE = msg("Cannot change the map {file}: {cause}. Check the folder's permissions and free space.")
