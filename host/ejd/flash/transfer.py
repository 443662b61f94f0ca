"""Files to and from a board that runs MicroPython, each checked by SHA-256."""

import base64
import re
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ejd.core import paths
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.safe_write import save_whole
from ejd.core.steps import Ticks
from ejd.flash.board_info import sha256
from ejd.flash.frontend import Advance
from ejd.flash.remote import RemoteBoard, call

SAVED_PROGRAMS = "saved-programs"

_CHUNK = 4000  # one round trip and about one flash block, and a small part of the board's memory
_NOT_ON_WINDOWS = re.compile(r'[<>:"\\|?*%\x00-\x1f]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).', re.I)


def upload_files(
    remote: RemoteBoard, files: Mapping[str, bytes], conflicting: Sequence[str], advance: Advance
) -> Ticks[None]:
    """Copies to a staging folder and verifies there. Only then is anything replaced, by renaming."""
    scripts = [call("begin", [len(content) for content in files.values()])]
    for path, content in files.items():
        for start in range(0, len(content) or 1, _CHUNK):
            scripts.append(call("stage", path, base64.b64encode(content[start : start + _CHUNK]).decode()))
    scripts.append(
        call("commit", {path: sha256(content) for path, content in files.items()}, list(conflicting))
    )
    errors: list[EjdError] = []

    def on_answer(kind: str, value: Any) -> None:
        if kind == "staged":
            advance(int(value))
        elif kind == "full":
            errors.append(_full(*value))
        elif kind == "corrupt":
            errors.append(_damaged(value))

    try:
        yield from remote.run(scripts, on_answer)
    except EjdError as error:
        if errors:
            raise errors[0] from error
        raise


def download_files(remote: RemoteBoard, names: Sequence[str], advance: Advance) -> Ticks[dict[str, bytes]]:
    files = {}
    content = bytearray()

    def on_answer(kind: str, value: Any) -> None:
        if kind == "chunk":
            with suppress(ValueError):  # The file then fails its checksum.
                chunk = base64.b64decode(value)
                content.extend(chunk)
                advance(len(chunk))
        elif kind == "file":
            name, digest = value
            if sha256(bytes(content)) == digest:
                files[name] = bytes(content)
            content.clear()

    yield from remote.run(["".join(call("send", name) for name in names)], on_answer)
    if damaged := [name for name in names if name not in files]:
        raise _damaged(damaged[0])
    return files


def save_program(files: Mapping[str, bytes], home: Path | None = None) -> Path:
    """The folder is named by its content, so no saved program ever replaces a different one."""
    listing = "".join(f"{name} {sha256(content)}\n" for name, content in sorted(files.items()))
    folder = (home or paths.data_dir()) / SAVED_PROGRAMS / sha256(listing.encode())[:12]
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        if folder.exists():
            _write_files(files, folder)
        else:
            # Written under a temporary name, so that a failure leaves no partial program.
            with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as partial:
                _write_files(files, Path(partial, folder.name))
                Path(partial, folder.name).rename(folder)
    except OSError as error:
        raise EjdError(
            msg(
                "The Pico's program cannot be saved in {folder} ({cause}), so it was not replaced. "
                "Make room there."
            ).fill(folder=folder, cause=error.strerror),
            hint="Or set EJD_HOME to another folder.",
        ) from error
    return folder


def _write_files(files: Mapping[str, bytes], folder: Path) -> None:
    taken: set[str] = set()
    folder.mkdir(exist_ok=True)
    for name, content in sorted(files.items()):
        path = folder.joinpath(*(_portable(part) for part in name.strip("/").split("/")))
        while str(path).casefold() in taken:  # Windows and macOS take A.py for a.py
            path = path.with_name(f"{path.name}~")
        taken.add(str(path).casefold())
        path.parent.mkdir(parents=True, exist_ok=True)
        save_whole(path, content)


def _portable(name: str) -> str:
    return _NOT_ON_WINDOWS.sub(lambda match: f"%{ord(match[0]):02X}", name)


def _full(needed: int, free: int) -> EjdError:
    return EjdError(
        msg(
            "The Pico's storage is full: the firmware needs {needed:,} bytes and {free:,} are free. Nothing "
            "was replaced. Delete files that you do not need, or erase it from BOOTSEL mode."
        ).fill(needed=needed, free=free),
        hint="`mpremote ls` lists them, and `mpremote rm` deletes one.",
    )


def _damaged(name: str) -> EjdError:
    return EjdError(
        msg("{name} arrived damaged, so nothing was replaced. Try another cable, and then try again.").fill(
            name=name
        )
    )
