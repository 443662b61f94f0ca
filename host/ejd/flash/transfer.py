"""Files to and from a board that runs MicroPython, each checked by SHA-256."""

import base64
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ejd import paths
from ejd.errors import EjdError
from ejd.flash.remote import call, work_on_board
from ejd.flash.survey import sha256
from ejd.flash.work import Run, Work
from ejd.saving import save_whole
from ejd.words import Words

SAVED_PROGRAMS = "saved-programs"

_CHUNK = 4000  # one round trip and about one flash block, and a small part of the board's memory
_NOT_ON_WINDOWS = re.compile(r'[<>:"\\|?*%\x00-\x1f]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).', re.I)


def install_files(
    port: str, files: Mapping[str, bytes], in_the_way: Sequence[str], advance: Callable[[int], None]
) -> None:
    work_on_board(port, copying(files, in_the_way), advance)


def fetch_files(port: str, names: Sequence[str], advance: Callable[[int], None]) -> dict[str, bytes]:
    return work_on_board(port, fetching(names, 0), advance)


def copying(files: Mapping[str, bytes], in_the_way: Sequence[str]) -> Work[None]:
    """Copies to a staging folder and verifies there. Only then is anything replaced, by renaming."""
    scripts = [call("begin", [len(content) for content in files.values()])]
    for path, content in files.items():
        for start in range(0, len(content) or 1, _CHUNK):
            scripts.append(call("stage", path, base64.b64encode(content[start : start + _CHUNK]).decode()))
    scripts.append(
        call("commit", {path: sha256(content) for path, content in files.items()}, list(in_the_way))
    )
    refusals = []

    def hear(kind: str, value: Any) -> int:
        if kind in ("full", "corrupt"):
            refusals.append(_full(*value) if kind == "full" else _damaged(value))
        return int(value) if kind == "staged" else 0

    task = Words("Copying the firmware", "ファームウェアを書き込んでいます")
    try:
        yield Run(scripts, hear, task, sum(map(len, files.values())))
    except EjdError as error:
        if refusals:
            raise refusals[0] from error
        raise


def fetching(names: Sequence[str], total: int) -> Work[dict[str, bytes]]:
    files = {}
    content = bytearray()

    def hear(kind: str, value: Any) -> int:
        before = len(content)
        if kind == "chunk":
            with suppress(ValueError):  # The checksum then tells.
                content.extend(base64.b64decode(value))
            return len(content) - before
        if kind == "file" and sha256(bytes(content)) == value[1]:
            files[value[0]] = bytes(content)
        content.clear()
        return 0

    task = Words("Saving the Pico's program", "Pico のプログラムを保存しています")
    yield Run(["".join(call("send", name) for name in names)], hear, task, total)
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
            # Half a program must not look like a saved one.
            with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as partial:
                _write_files(files, Path(partial, folder.name))
                Path(partial, folder.name).rename(folder)
    except OSError as error:
        raise EjdError(
            Words(
                "The Pico's program cannot be saved in {folder} ({cause}), so it was not replaced. "
                "Make room there.",
                "Pico のプログラムを {folder} に保存できないため（{cause}）、置き換えませんでした。"
                "空き容量を増やしてください。",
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
        Words(
            "The Pico's storage is full: the firmware needs {needed:,} bytes and {free:,} are free. Nothing "
            "was replaced. Delete files that you do not need, or start afresh from BOOTSEL mode.",
            "Pico の空き容量が足りません（必要 {needed:,} 、空き {free:,} バイト）。何も置き換えていません。"
            "不要なファイルを削除するか、新しい Pico として書き込み直してください。",
        ).fill(needed=needed, free=free),
        hint="`mpremote ls` lists them, and `mpremote rm` deletes one.",
    )


def _damaged(name: str) -> EjdError:
    return EjdError(
        Words(
            "{name} arrived damaged, so nothing was replaced. Try another cable, and then try again.",
            "{name} が壊れて届いたため、何も置き換えていません。ケーブルを替えて、やり直してください。",
        ).fill(name=name)
    )
