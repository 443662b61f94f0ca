"""Changes and creates charts. A built-in chart is never written: its first change makes the user's copy."""

import re
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit
from filelock import FileLock, Timeout
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from ejd.charts.reader import FORMAT, parse_chart
from ejd.charts.shelf import ChartFile, chart_files, find_chart, own_folder
from ejd.charts.typed import ChartError, strict_toml
from ejd.errors import EjdError
from ejd.rules.chart import fold
from ejd.saving import save_whole

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def change_chart(name_or_path: str, changes: Mapping[str, Any], home: Path | None = None) -> ChartFile:
    """Merge `changes`, shaped like the file, into a chart. None removes a key; comments are kept."""
    with _one_writer(home):
        file = find_chart(name_or_path, home)
        file.load()  # a mistake that is already in the file is reported with its own line
        try:
            document = tomlkit.parse(strict_toml(file.read(), str(file.path)))
            _merge(document, changes)
        except (TOMLKitError, ValueError, TypeError) as error:
            raise EjdError(f"{file.path} cannot be changed like that ({error}). Edit it as text.") from error
        if file.origin == "built-in":
            file = ChartFile(file.name, own_folder(home) / file.path.name, "yours")
        _save(file, tomlkit.dumps(document))
        return file


def create_chart(title: str, contents: Mapping[str, Any], home: Path | None = None) -> ChartFile:
    """A new chart of the user's own, from contents shaped like the file."""
    document = tomlkit.document()
    try:
        _merge(document, {"format": FORMAT, "title": title, **contents})
    except (TOMLKitError, ValueError, TypeError) as error:
        raise EjdError(f"That is not a chart ({error}). See `ejd chart show practice --toml`.") from error
    return _add(title, tomlkit.dumps(document), home)


def import_chart(file_name: str, data: bytes, home: Path | None = None) -> ChartFile:
    """Keep a shared file among the user's charts, under a name that no chart has yet."""
    parse_chart(data, file_name)
    return _add(Path(file_name).stem, strict_toml(data, file_name), home)


def _add(wanted: str, text: str, home: Path | None) -> ChartFile:
    stem = "-".join(re.findall(r"[^\W_]+", fold(wanted)))[:40].strip("-") or "chart"
    with _one_writer(home):
        taken = chart_files(home)
        name, copy = stem, 1
        while name in taken or _WINDOWS_DEVICES.fullmatch(name):
            copy += 1
            name = f"{stem}-{copy}"
        file = ChartFile(name, own_folder(home) / f"{name}.toml", "yours")
        _save(file, text)
        return file


def _merge(table: MutableMapping[str, Any], changes: Mapping[str, Any]) -> None:
    for wanted, value in changes.items():
        key = next((typed for typed in table if fold(typed) == fold(wanted)), wanted)
        if value is None:
            table.pop(key, None)
        elif isinstance(value, Mapping):
            if not isinstance(table.get(key), MutableMapping):
                table[key] = tomlkit.inline_table() if isinstance(table, InlineTable) else tomlkit.table()
            _merge(table[key], value)
        elif table.get(key) != value:
            table[key] = value


def _save(file: ChartFile, text: str) -> None:
    """Replace the file in one step, and only with a chart that reads back."""
    data = text.encode(errors="replace")
    try:
        parse_chart(data, file.name)
    except ChartError as error:
        raise EjdError(f"Nothing was saved: {error.cause}") from error
    try:
        save_whole(file.path, data)
    except OSError as error:
        raise _cannot_write(file.path, error) from error


@contextmanager
def _one_writer(home: Path | None) -> Iterator[None]:
    """The page and the command line may both be changing a chart."""
    lock = FileLock(own_folder(home) / ".lock", timeout=10)
    try:
        own_folder(home).mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise EjdError("Another ejd is still saving a chart. Try again in a moment.") from error
    except OSError as error:
        raise _cannot_write(own_folder(home), error) from error
    try:
        yield
    finally:
        lock.release()


def _cannot_write(path: Path, error: OSError) -> EjdError:
    return EjdError(
        f"Cannot write {path}: {error.strerror}. The chart is as it was. "
        "Check the folder's permissions and free space."
    )
