"""The steps that an installation is made of. The terminal and the page each do them in their own way."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from ejd.errors import EjdError
from ejd.words import Words

__all__ = ["Confirm", "Keep", "Restart", "Run", "Say", "Step", "Work"]


@dataclass(frozen=True)
class Run:
    """Run scripts on the board. `hear` takes each answer, and returns how much of `total` it stands for."""

    scripts: Sequence[str]
    hear: Callable[[str, Any], int]
    task: Words
    total: int = 0  # 0 if it cannot be told


@dataclass(frozen=True)
class Say:
    words: Words
    hint: str = ""


@dataclass(frozen=True)
class Keep:
    """Tell the owner where their own program has been saved."""

    folder: Path


@dataclass(frozen=True)
class Confirm:
    """Anything but a yes raises `refusal`."""

    question: Words
    refusal: EjdError


@dataclass(frozen=True)
class Restart:
    """From MicroPython's prompt, run main.py."""

    await_firmware: bool


Step = Run | Say | Keep | Confirm | Restart
Result = TypeVar("Result")
Work = Generator[Step, Any, Result]
