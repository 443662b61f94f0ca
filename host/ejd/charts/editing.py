"""Changes, creates and removes charts. A built-in one is never written: its first change makes a copy."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tomlkit.exceptions import TOMLKitError

from ejd.charts import trash
from ejd.charts.lenient_toml import ChartError, strict_toml
from ejd.charts.model import fold
from ejd.charts.reader import FORMAT, parse_chart
from ejd.charts.rewriting import merged, swapped
from ejd.charts.store import ChartFile, chart_files, find_chart, own_folder
from ejd.core.errors import EjdError
from ejd.core.fields import FieldError
from ejd.core.messages import msg
from ejd.core.paths import data_dir
from ejd.core.safe_write import save_whole

__all__ = ["OwnCharts", "change_chart", "previous_name", "rewritten"]

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")

_NOT_LIKE_THAT = msg("{chart} cannot be changed like that ({why}). Edit its file as text.")
_NOT_SAVED = msg("Nothing was saved: {why}")
_BUSY = msg("Another copy of ejd is still saving a chart. Try again in a moment.")
_CANNOT_WRITE = msg(
    "Cannot write {path}: {why}. The chart is as it was. Check the folder's permissions and free space."
)
_NOT_YOURS = msg("{chart} is not one of your own charts, so it was not changed.")


@dataclass(frozen=True)
class OwnCharts:
    """The charts in the data folder `home`. `lock_timeout_s` is how long to wait for another writer."""

    home: Path | None = None
    lock_timeout_s: float = 10

    def change(self, name_or_path: str, changes: Mapping[str, Any]) -> ChartFile:
        return self._rewrite(name_or_path, lambda text: merged(text, changes))

    def swap_rows(self, name_or_path: str, group: str, one: str, another: str) -> ChartFile:
        return self._rewrite(name_or_path, lambda text: swapped(text, group, one, another))

    def create(self, title: str, contents: Mapping[str, Any]) -> ChartFile:
        """Create a chart."""
        with _reporting_errors(title):
            text = merged("", {"format": FORMAT, "title": title, **contents})
        return self._add(title, text)

    def receive(self, file_name: str, data: bytes) -> ChartFile:
        parse_chart(data, file_name)
        return self._add(Path(file_name).stem, strict_toml(data, file_name))

    def identical_to(self, file_name: str, data: bytes) -> ChartFile | None:
        """The chart that `receive` would only duplicate."""
        parse_chart(data, file_name)
        text = strict_toml(data, file_name).encode(errors="replace")
        files = chart_files(self.home).values()
        return next((file for file in files if file.path.is_file() and file.read() == text), None)

    def remove(self, name: str) -> None:
        """Move one of the user's charts to the trash. A built-in one that it hid comes back."""
        with self._write_lock():
            file = self._own(name)
            self.keep_copy(file)
            file.path.unlink()

    def keep_copy(self, file: ChartFile) -> None:
        """Put a copy in the trash, before a change that would lose part of the chart."""
        try:
            trash.keep_copy(file.path, "charts", self.home or data_dir())
        except OSError as error:
            raise EjdError(_CANNOT_WRITE.fill(path=error.filename, why=error.strerror)) from error

    def adopt(self, name: str, built_in: str) -> None:
        """Rename a user's chart to a built-in one's name.

        An existing copy of that one gets `previous_name`.
        """
        with self._write_lock():
            newcomer, before = self._own(name), find_chart(built_in, self.home)
            path = self._writable(before).path
            # Only renames, so that a crash at any point loses neither chart.
            if before.origin == "yours":
                before.path.rename(self._unused_file(previous_name(built_in)).path)
            newcomer.path.rename(path)

    def _own(self, name: str) -> ChartFile:
        file = chart_files(self.home).get(name)
        if file is None or file.origin != "yours":
            raise EjdError(_NOT_YOURS.fill(chart=name))
        return file

    def _writable(self, file: ChartFile) -> ChartFile:
        if file.origin == "built-in":
            return ChartFile(file.name, own_folder(self.home) / file.path.name, "yours")
        return file

    def _rewrite(self, name_or_path: str, rewrite: Callable[[str], str]) -> ChartFile:
        with self._write_lock():
            file = find_chart(name_or_path, self.home)
            return _save(self._writable(file), rewritten(file, rewrite))

    def _add(self, wanted: str, text: str) -> ChartFile:
        with self._write_lock():
            return _save(self._unused_file(wanted), text)

    def _unused_file(self, wanted: str) -> ChartFile:
        """A place for a chart, under a name that none has yet."""
        stem = "-".join(re.findall(r"[^\W_]+", fold(wanted)))[:40].strip("-") or "chart"
        taken = chart_files(self.home)
        name, copy = stem, 1
        while name in taken or _WINDOWS_DEVICES.fullmatch(name):
            copy += 1
            name = f"{stem}-{copy}"
        return ChartFile(name, own_folder(self.home) / f"{name}.toml", "yours")

    @contextmanager
    def _write_lock(self) -> Iterator[None]:
        """The page and the command line may both be changing a chart."""
        folder = own_folder(self.home)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if sys.platform == "emscripten":  # a browser has no other process, and no file locks
                yield
            else:
                from filelock import FileLock

                with FileLock(folder / ".lock", timeout=self.lock_timeout_s):
                    yield
        except TimeoutError as error:
            raise EjdError(_BUSY) from error
        except OSError as error:
            raise EjdError(_CANNOT_WRITE.fill(path=folder, why=error.strerror)) from error


def change_chart(name_or_path: str, changes: Mapping[str, Any], home: Path | None = None) -> ChartFile:
    """Merge `changes`, shaped like the file, into a chart. None removes a key; comments are kept."""
    return OwnCharts(home).change(name_or_path, changes)


def rewritten(file: ChartFile, rewrite: Callable[[str], str]) -> str:
    """The file's text after a change. Raises if the result is not a valid chart."""
    file.load()  # a mistake that is already in the file is reported with its own line
    with _reporting_errors(str(file.path)):
        text = rewrite(strict_toml(file.read(), str(file.path)))
        parse_chart(text.encode(errors="replace"), file.name)
    return text


def previous_name(built_in: str) -> str:
    """The name that `adopt` gives to the chart it replaces. A number is added if that is taken."""
    return f"{built_in}-previous"


@contextmanager
def _reporting_errors(chart: str) -> Iterator[None]:
    try:
        yield
    except ChartError as error:
        raise FieldError(_NOT_SAVED.fill(why=error.why), *error.where, cause=error.cause) from error
    except (TOMLKitError, ValueError, TypeError) as error:
        raise EjdError(_NOT_LIKE_THAT.fill(chart=chart, why=error)) from error


def _save(file: ChartFile, text: str) -> ChartFile:
    """Check that the text is a valid chart, and replace the file atomically."""
    data = text.encode(errors="replace")
    with _reporting_errors(file.name):
        parse_chart(data, file.name)
    try:
        save_whole(file.path, data)
    except OSError as error:
        raise EjdError(_CANNOT_WRITE.fill(path=file.path, why=error.strerror)) from error
    return file
