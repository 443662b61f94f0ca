"""Keeps each deleted or replaced chart and map, so that it can be brought back.

Format 1: `trash/NUMBER/charts/NAME.toml` or `trash/NUMBER/maps/NAME.GAME.toml` in the data folder.
The file is as it was, and its time of modification is when it was put there.
"""

import shutil
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from ejd.charts.model import fold
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.safe_write import save_whole

__all__ = ["Trashed", "keep_copy", "restore", "trashed"]

_NOT_THERE = msg("No deleted chart or map has the number {number}. It may have been brought back already.")
_CANNOT_RESTORE = msg("Cannot bring back {name}: {why}. Check the folder's permissions and free space.")


class Trashed(NamedTuple):
    number: int
    path: Path

    @property
    def game(self) -> str | None:
        """A map's game; None for a chart."""
        return self.path.stem.rpartition(".")[2] if self.path.parent.name == "maps" else None

    @property
    def name(self) -> str:
        return self.path.stem.rpartition(".")[0] if self.game else self.path.stem

    @property
    def when(self) -> str:
        """In local time, to the minute."""
        return datetime.fromtimestamp(self.path.stat().st_mtime).isoformat(" ", "minutes")


def trashed(home: Path) -> list[Trashed]:
    """The newest first."""
    paths = (home / "trash").glob("*/*/[!.]*.toml")
    found = [Trashed(int(path.parts[-3]), path) for path in paths if path.parts[-3].isdecimal()]
    return sorted(found, reverse=True)


def keep_copy(path: Path, kind: Literal["charts", "maps"], home: Path) -> None:
    """Call it before a chart's or a map's file is deleted or replaced. It may raise OSError."""
    if not path.is_file():
        return
    data = path.read_bytes()
    (home / "trash").mkdir(exist_ok=True)
    for number in count(max((item.number for item in trashed(home)), default=0) + 1):
        folder = home / "trash" / str(number)
        try:
            folder.mkdir()
        except FileExistsError:  # another ejd has just taken the number
            continue
        (folder / kind).mkdir()
        save_whole(folder / kind / f"{path.stem}.toml", data)
        return


def restore(number: int, home: Path) -> str:
    """Restore a file, and return its name. If the old name is taken, a number is added."""
    item = next((item for item in trashed(home) if item.number == number), None)
    if item is None:
        raise EjdError(_NOT_THERE.fill(number=number))
    folder, ending = home / item.path.parent.name, item.path.name.removeprefix(item.name)
    taken = {fold(path.name) for path in folder.glob("*")}
    names = (f"{item.name}-{copy}" if copy > 1 else item.name for copy in count(1))
    name = next(name for name in names if fold(name + ending) not in taken)
    try:
        folder.mkdir(exist_ok=True)
        save_whole(folder / (name + ending), item.path.read_bytes())
        shutil.rmtree(item.path.parents[1])
    except OSError as error:
        raise EjdError(_CANNOT_RESTORE.fill(name=item.name, why=error.strerror)) from error
    return name
