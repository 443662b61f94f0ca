"""What an installation needs from whoever runs it: the terminal, or the page's Device tab."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol, TypeVar

from ejd.core.errors import EjdError
from ejd.core.messages import Words
from ejd.core.steps import Ticks
from ejd.flash.boards import Board
from ejd.flash.drive import Drive
from ejd.link.base import Link
from ejd.link.messages import Status
from ejd.link.session import Session

PORT_TIMEOUT_S = 45.0  # for a new serial port; Windows may first have to set up its driver

Result = TypeVar("Result")
Advance = Callable[[int], None]  # called with each further amount done


class Reporter(Protocol):
    """Shows messages and progress."""

    def say(self, words: Words, hint: str = "") -> None:
        """`hint` is advice that only a terminal shows."""

    def progress(self, task: Words, total: int = 0) -> AbstractContextManager[Advance]:
        """`total` is 0 if it is unknown."""


class Frontend(Reporter, Protocol):
    """Asks the user, and reaches the Pico. A method that returns Ticks yields while it waits."""

    def clock(self) -> float:
        """The time, in seconds."""

    def confirm_replace(self, question: Words, declined: EjdError) -> Ticks[None]:
        """Raises `declined` unless the user agrees to replace their own program."""

    def program_saved(self, folder: Path) -> None:
        """Tells the user where their own program was saved."""

    def find_drive(self) -> Ticks[Drive | None]:
        """The boot drive to write to, or None to update a Pico that already runs MicroPython."""

    def choose_board(self, drive: Drive) -> Board:
        """Which board this is. The drive tells only its chip."""

    def confirm_write(self, board: Board, erase: bool) -> None:
        """Called just before the drive is written. Raises if the user declines."""

    def await_drive_again(self) -> Ticks[Drive]:
        """Waits for the drive of the Pico that the installer has just sent back to BOOTSEL mode."""

    def listen(self) -> Ticks[Session]:
        """Lets the session that logs the device's rolls work for a moment, and returns it."""

    def with_link(self, task: Callable[[Link], Ticks[Result]]) -> Ticks[Result]:
        """Runs `task` on the Pico's serial port, which no other program may open meanwhile."""

    def await_status(self, timeout_s: float) -> Ticks[Status]:
        """Waits for the firmware to answer."""
