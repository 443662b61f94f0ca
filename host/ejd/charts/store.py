"""Finds charts. The user's own copy of a chart hides the built-in one of the same name."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ejd.charts.lenient_toml import MAX_BYTES
from ejd.charts.model import Chart, fold
from ejd.charts.reader import parse_chart
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.paths import data_dir

DEFAULT_CHART = "dan-no-ura"
BUILT_IN = Path(__file__).with_name("builtin")

_CANNOT_READ = msg("Cannot read the chart {path}: {why}. Check the path.")
_NO_CHART = msg("There is no chart called {name}. The charts are: {names}.")


@dataclass(frozen=True)
class ChartFile:
    name: str
    path: Path
    origin: Literal["built-in", "yours", "file"]

    def read(self) -> bytes:
        """The file's bytes; of an oversized file, just enough for the reader to refuse it."""
        try:
            with self.path.open("rb") as file:
                return file.read(MAX_BYTES + 1)
        except OSError as error:
            raise EjdError(_CANNOT_READ.fill(path=self.path, why=error.strerror)) from error

    def load(self) -> Chart:
        data = self.read()
        # Ours are UTF-8, which spares `ejd judge` the import of the decoder.
        chart = parse_chart(data.decode() if self.origin == "built-in" else data, self.name, str(self.path))
        return replace(chart, path=str(self.path)) if self.origin == "file" else chart


def own_folder(home: Path | None = None) -> Path:
    """Where the user's charts are, within the data folder `home`."""
    return (home or data_dir()) / "charts"


def built_in_files() -> dict[str, ChartFile]:
    return {path.stem: ChartFile(path.stem, path, "built-in") for path in sorted(BUILT_IN.glob("*.toml"))}


def chart_files(home: Path | None = None) -> dict[str, ChartFile]:
    """Every chart that has a name, the built-in ones first."""
    found = built_in_files()
    for path in sorted(own_folder(home).glob("*.[tT][oO][mM][lL]")):
        if not path.name.startswith("."):
            found[fold(path.stem)] = ChartFile(fold(path.stem), path, "yours")
    return found


def find_chart(name_or_path: str, home: Path | None = None) -> ChartFile:
    path = Path(name_or_path)
    named = chart_files(home)
    is_path = path.name != name_or_path or path.suffix.lower() == ".toml"
    if not is_path and fold(name_or_path) in named:
        return named[fold(name_or_path)]
    if is_path or os.path.isfile(path):
        return ChartFile(fold(path.stem), path, "file")
    raise EjdError(_NO_CHART.fill(name=repr(name_or_path), names=", ".join(named)), hint="Or give a file.")


def load_chart(name_or_path: str = DEFAULT_CHART, home: Path | None = None) -> Chart:
    return find_chart(name_or_path, home).load()
