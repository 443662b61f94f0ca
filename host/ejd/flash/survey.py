"""What is on a board that runs MicroPython, and which of it is not ours."""

import ast
import base64
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ejd.errors import EjdError
from ejd.flash.boards import Board, board_named_in
from ejd.flash.firmware import DATA, MAIN, PACKAGE, firmware_sources
from ejd.flash.remote import GARBLED_WORDS, call, work_on_board
from ejd.flash.work import Run, Work
from ejd.words import Words

STAGING = "/ejd_staging"


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@dataclass(frozen=True)
class Survey:
    machine: str
    version: str
    bytecode: int
    sizes: Mapping[str, int]  # of every file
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

    def in_the_way(self) -> list[str]:
        """Files that ejd did not put there, and that the firmware cannot run beside."""
        sources = firmware_sources()
        hiding = {f"/{module}{suffix}" for module in _imported(sources) for suffix in (".py", ".mpy")}
        found = [path for path, size in self.sizes.items() if size and path in {"/boot.py", *hiding}]
        # A start of ours is ours too: that is what a copy leaves when it is cut short.
        if not _code(sources[MAIN]).startswith(_code(self.main)) or self.sizes.get(MAIN, 0) > len(self.main):
            found.append(MAIN)
        found += [
            path for path, digest in self.digests.items()
            if path != MAIN and not path.endswith((".mpy", ".pyi", ".pyc"))
            and digest not in _copies(sources.get(path, b""))
        ]  # fmt: skip
        return sorted(found)

    def other_files(self) -> list[str]:
        """All that belongs to the program in the way: its libraries and data too."""
        ours = (f"{PACKAGE}/", f"{DATA}/", f"{STAGING}/")
        rest = {path for path in self.sizes if path != MAIN and not path.startswith(ours)}
        return sorted(rest.union(self.in_the_way()))


def surveying() -> Work[Survey]:
    """Leaves the board at MicroPython's prompt."""
    answers: dict[str, Any] = {}

    def hear(kind: str, value: Any) -> int:
        answers[kind] = value
        return 0

    yield Run([call("survey")], hear, Words("Looking at the Pico", "Pico を調べています"))
    try:
        facts = answers["survey"]
        return Survey(**facts | {"main": base64.b64decode(facts["main"])})
    except (KeyError, TypeError, ValueError) as error:
        raise EjdError(GARBLED_WORDS) from error


def take_survey(port: str) -> Survey:
    return work_on_board(port, surveying())


def _code(source: bytes) -> bytes:
    return b"\n".join(line.rstrip() for line in source.splitlines() if line.strip())


def _copies(source: bytes) -> set[str]:
    return {sha256(source), sha256(source.replace(b"\n", b"\r\n"))}


def _imported(sources: Mapping[str, bytes]) -> set[str]:
    """The modules that the firmware imports. A file of the same name would be imported instead."""
    modules: set[str] = set()
    for source in sources.values():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                modules.add(node.module)
    return modules
