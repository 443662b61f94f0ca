"""What is on a board that runs MicroPython, and which of its files ejd did not install."""

import ast
import base64
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ejd.core.errors import EjdError
from ejd.core.steps import Ticks
from ejd.flash.boards import BOARDS, Board, board_named_in
from ejd.flash.firmware import DATA, MAIN, PACKAGE, firmware_sources
from ejd.flash.remote import GARBLED, RemoteBoard, call

STAGING = "/ejd_staging"


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class BoardInfo:
    machine: str
    version: str
    bytecode: int
    sizes: Mapping[str, int]  # of every file
    filesystems: Sequence[int]  # the flash addresses, of any board's, at which a filesystem starts
    digests: Mapping[str, str]  # of main.py and the firmware's folder
    main: bytes  # the start of main.py

    @property
    def board(self) -> Board | None:
        return board_named_in(self.machine)

    @property
    def starts_our_firmware(self) -> bool:
        return b"ejd_device" in self.main

    def holds_exactly(self, files: Mapping[str, bytes]) -> bool:
        leftovers = any(path.startswith(f"{STAGING}/") for path in self.sizes)
        return not leftovers and self.digests == {path: sha256(content) for path, content in files.items()}

    def conflicting_files(self) -> list[str]:
        """Files that ejd did not put there, and that the firmware cannot run beside."""
        sources = firmware_sources()
        shadowing = {
            f"/{module}{suffix}" for module in _imported_modules(sources) for suffix in (".py", ".mpy")
        }
        found = [path for path, size in self.sizes.items() if size and path in {"/boot.py", *shadowing}]
        # An interrupted copy leaves a truncated main.py, so a prefix of ours counts as ours.
        is_our_main = _without_blanks(sources[MAIN]).startswith(_without_blanks(self.main))
        is_longer_than_read = self.sizes.get(MAIN, 0) > len(self.main)
        if is_longer_than_read or not is_our_main:
            found.append(MAIN)
        found += [
            path for path, digest in self.digests.items()
            if path != MAIN and not path.endswith((".mpy", ".pyi", ".pyc"))
            and digest not in _digests_with_either_newline(sources.get(path, b""))
        ]  # fmt: skip
        return sorted(found)

    def program_files(self) -> list[str]:
        """The conflicting files, with the libraries and data that their program may need."""
        ours = (f"{PACKAGE}/", f"{DATA}/", f"{STAGING}/")
        rest = {path for path in self.sizes if path != MAIN and not path.startswith(ours)}
        return sorted(rest.union(self.conflicting_files()))


def read_board_info(remote: RemoteBoard) -> Ticks[BoardInfo]:
    """Leaves the board at MicroPython's prompt."""
    answers: dict[str, Any] = {}
    addresses = [board.filesystem_start for board in BOARDS.values()]
    yield from remote.run([call("send_info", addresses)], answers.__setitem__)
    try:
        info = answers["info"]
        return BoardInfo(**info | {"main": base64.b64decode(info["main"])})
    except (KeyError, TypeError, ValueError) as error:
        raise EjdError(GARBLED) from error


def _without_blanks(source: bytes) -> bytes:
    return b"\n".join(line.rstrip() for line in source.splitlines() if line.strip())


def _digests_with_either_newline(source: bytes) -> set[str]:
    return {sha256(source), sha256(source.replace(b"\n", b"\r\n"))}


def _imported_modules(sources: Mapping[str, bytes]) -> set[str]:
    """The modules that the firmware imports. A file of the same name would be imported instead."""
    modules: set[str] = set()
    for source in sources.values():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                modules.add(node.module)
    return modules
