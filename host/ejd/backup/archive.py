"""The file of a backup or of one game: a ZIP of a manifest, a logbook, and charts and maps.

Member names only identify the contents. They are never used as paths, so none can escape a folder.
"""

import json
import re
import shutil
import sqlite3
import struct
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple

from ejd import __version__
from ejd.backup import errors
from ejd.backup.staged_files import FOLDERS, LARGEST_FILE, UserFile
from ejd.core.messages import Words, msg
from ejd.core.scratch import scratch_folder
from ejd.logbook import Logbook, validation
from ejd.logbook.book import timestamp
from ejd.logbook.copies import copy_even_if_damaged
from ejd.logbook.salvage import salvage
from ejd.logbook.trials import record_finished_trials

__all__ = [
    "LARGEST",
    "SUFFIX",
    "Archive",
    "Holds",
    "holds_one_game",
    "unpacked",
    "within_limits",
    "write_archive",
]

FORMAT = 1
SUFFIX = ".ejd"  # Not .zip, which Safari unpacks as it arrives.
LARGEST = 2_000_000_000  # bytes: the file, and its logbook unpacked
MAX_FILES = 1000  # charts and maps
LARGEST_FILES = 20_000_000  # bytes: all of those together, unpacked

_MANIFEST, _LOGBOOK = "manifest.json", "logbook.sqlite"
_FILE_MEMBER = re.compile(rf"({'|'.join(FOLDERS)})/(.+)\.toml", re.DOTALL)
_SQLITE, _ZIP, _ZIP_END = b"SQLite format 3\0", b"PK\x03\x04", b"PK\x05\x06"
_SQLITE_HEADER, _ZIP_END_RECORD = 100, 22  # bytes
_LARGEST_ZIP_DIRECTORY = 1_000_000
_BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, struct.error)
_WRONG_PARTS = msg("its files do not match its list of contents")

Holds = Literal["backup", "game", "logbook"]


class Archive(NamedTuple):
    """An archive or a bare logbook, unpacked and validated."""

    name: str
    holds: Holds
    logbook: Path  # a scratch copy
    files: list[UserFile]
    losses: Sequence[Words] = ()  # the damaged records that the copy leaves out


def write_archive(output: IO[bytes], holds: Holds, logbook: Path, files: Sequence[UserFile]) -> None:
    members = {f"{file.folder}/{file.name}.toml": file.data for file in files}
    manifest = {
        "ejd": holds,
        "format": FORMAT,
        "version": __version__,
        "made": timestamp(),
        "parts": [_LOGBOOK, *members],
    }
    # The fastest compression, because the page waits for the file.
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as file:
        file.writestr(_MANIFEST, json.dumps(manifest, ensure_ascii=False, indent=1))
        file.write(logbook, _LOGBOOK)
        for name, data in members.items():
            file.writestr(name, data)


def within_limits(logbook: Path, files: Sequence[UserFile]) -> bool:
    files_size = sum(len(file.data) for file in files)
    return logbook.stat().st_size <= LARGEST and len(files) <= MAX_FILES and files_size <= LARGEST_FILES


@contextmanager
def unpacked(path: Path, name: str | None = None) -> Iterator[Archive]:
    """A backup, a game or a bare logbook, told apart by their contents. `name` is what errors call it."""
    name = name or str(path)
    with scratch_folder() as folder:
        scratch = folder / _LOGBOOK
        try:
            archive = _unpack(path, name, scratch)
            archive = archive._replace(losses=salvage(scratch))
        except OSError as error:
            raise errors.unreadable(name, error) from error
        except validation.ForeignError:
            raise errors.foreign(name) from None
        except validation.NewerError as error:
            raise errors.newer(name, error.version, error.known) from None
        except validation.CorruptLogbookError as error:
            raise errors.damaged(name, error.finding) from error
        if archive.holds == "logbook":
            with Logbook(scratch) as copy:
                record_finished_trials(copy)
        yield archive


def holds_one_game(path: Path) -> bool:
    """From the manifest alone. False if that cannot be read."""
    try:
        _check_directory(path, path.name)
        with zipfile.ZipFile(path) as archive:
            return bool(_manifest(_read(archive, archive.getinfo(_MANIFEST)), path.name)["ejd"] == "game")
    except (errors.RefusedFileError, KeyError, *_BROKEN_ZIP):
        return False


def _unpack(path: Path, name: str, scratch: Path) -> Archive:
    if path.exists() and not path.is_file():
        raise errors.foreign(name)
    if path.stat().st_size > LARGEST:
        raise errors.oversized(name, msg("its size"), errors.size(LARGEST))
    with path.open("rb") as file:
        start = file.read(_SQLITE_HEADER)
    if start.startswith(_ZIP):
        _check_directory(path, name)
        try:
            with zipfile.ZipFile(path) as archive:
                return _unzip(archive, name, scratch)
        except _BROKEN_ZIP as error:
            raise errors.damaged(name, str(error)[:200] or _WRONG_PARTS) from error
    if _ZIP.startswith(start):
        raise errors.cut_short(name)
    _copy_logbook(path, name, start, scratch)
    return Archive(name, "logbook", scratch, [])


def _copy_logbook(path: Path, name: str, start: bytes, scratch: Path) -> None:
    stated_size = _stated_size(start, name)
    try:
        copy_even_if_damaged(path, scratch)
    except sqlite3.Error as error:
        journal = path.with_name(f"{path.name}-journal")
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_READONLY or not journal.is_file():
            raise errors.damaged(name, str(error)) from error
        # The writer crashed mid-transaction. Copy the rollback journal too, so that SQLite rolls back.
        shutil.copyfile(path, scratch)
        shutil.copyfile(journal, scratch.with_name(f"{scratch.name}-journal"))
    else:
        # SQLite pads a truncated last page, so compare the sizes ourselves.
        if path.stat().st_size < max(scratch.stat().st_size, stated_size):
            raise errors.cut_short(
                name, hint=f"If no whole copy is left, `ejd backup --db {name}` saves the rest."
            )


def _stated_size(start: bytes, name: str) -> int:
    """From the header, as laid out in sqlite.org/fileformat.html, section 1.3."""
    if not _SQLITE.startswith(start[: len(_SQLITE)]):
        raise errors.foreign(name)
    if len(start) < _SQLITE_HEADER:
        raise errors.cut_short(name)
    page, pages = struct.unpack_from(">H10xI", start, 16)
    return int((65536 if page == 1 else page) * pages)


def _check_directory(path: Path, name: str) -> None:
    """Refuse a huge ZIP directory before `zipfile` reads all of it into memory."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 2**16 - _ZIP_END_RECORD))  # A comment may follow the record.
        end = file.read()
    record = end[end.rfind(_ZIP_END) :] if _ZIP_END in end else b""
    if len(record) < _ZIP_END_RECORD:
        raise errors.cut_short(name)
    if struct.unpack_from("<I", record, 12)[0] > _LARGEST_ZIP_DIRECTORY:
        raise _too_many_files(name)


def _unzip(archive: zipfile.ZipFile, name: str, scratch: Path) -> Archive:
    listed = [member for member in archive.infolist() if not member.filename.endswith("/")]
    members = {member.filename: member for member in listed}
    if _MANIFEST not in members:
        raise errors.foreign(name)
    # `zipfile` cannot limit the output of the other compression methods.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in listed):
        raise errors.damaged(name, msg("its compression method is unknown"))
    _check_unpacked_sizes(listed, name)
    manifest = _manifest(_read(archive, members[_MANIFEST]), name)
    if sorted(member.filename for member in listed) != sorted([_MANIFEST, *map(str, manifest["parts"])]):
        raise errors.damaged(name, _WRONG_PARTS)
    matches = [_FILE_MEMBER.fullmatch(member) for member in members if member not in (_MANIFEST, _LOGBOOK)]
    if _LOGBOOK not in members or not all(matches):
        raise errors.damaged(name, _WRONG_PARTS)
    files = [UserFile(found[1], found[2], _read(archive, members[found[0]])) for found in matches if found]
    with archive.open(members[_LOGBOOK]) as packed, scratch.open("wb") as copy:
        start = packed.read(_SQLITE_HEADER)
        if not start.startswith(_SQLITE) or _stated_size(start, name) != members[_LOGBOOK].file_size:
            raise errors.damaged(name, msg("its logbook is incomplete"))
        copy.write(start)
        shutil.copyfileobj(packed, copy)
    return Archive(name, manifest["ejd"], scratch, files)


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(LARGEST_FILE + 1)  # Without a size, `read` would decompress everything.


def _check_unpacked_sizes(members: list[zipfile.ZipInfo], name: str) -> None:
    """Checks the declared sizes. `zipfile` never returns more of a member than is declared."""
    logbook = sum(member.file_size for member in members if member.filename == _LOGBOOK)
    others = [member.file_size for member in members if member.filename != _LOGBOOK]
    if len(others) > MAX_FILES + 1:
        raise _too_many_files(name)
    for size, limit, what in (
        (logbook, LARGEST, msg("its logbook, unpacked,")),
        (
            max(others),
            LARGEST_FILE,
            msg("one of its charts or maps, unpacked,"),
        ),
        (sum(others), LARGEST_FILES, msg("the total size of its charts and maps")),
    ):
        if size > limit:
            raise errors.oversized(name, what, errors.size(limit))


def _too_many_files(name: str) -> errors.RefusedFileError:
    return errors.oversized(name, msg("the number of files in it"), f"{MAX_FILES:,}")


def _manifest(data: bytes, name: str) -> dict[str, Any]:
    manifest = json.loads(data)
    if not isinstance(manifest, dict) or "ejd" not in manifest:
        raise errors.foreign(name)
    version = manifest.get("format")
    if type(version) is int and version > FORMAT:
        raise errors.newer(name, version, FORMAT)
    if (
        version != FORMAT
        or manifest["ejd"] not in ("backup", "game")
        or type(manifest.get("parts")) is not list
    ):
        raise errors.damaged(name, msg("its list of contents cannot be read"))
    return manifest
