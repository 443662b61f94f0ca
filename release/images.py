"""The drag-and-drop image of each board whose MicroPython can be had."""

import os
from pathlib import Path

from ejd.cli.terminal.console import Console
from ejd.core import paths
from ejd.core.errors import EjdError
from ejd.flash.boards import BOARDS, Board
from ejd.flash.image import build_image
from ejd.flash.micropython import MicroPython, local_micropython, official_micropython

__all__ = ["board_images"]


def board_images(download: bool) -> tuple[dict[str, bytes], dict[str, str]]:
    """{file name: image}, and {board: why it has none}. EJD_MICROPYTHON_UF2 may name one board's file."""
    console = Console(assume_yes=True)
    named = os.environ.get("EJD_MICROPYTHON_UF2")
    given = local_micropython(Path(named), None, console) if named else None
    images, missing = {}, {}
    for board in BOARDS.values():
        try:
            micropython = given if given and given.board == board else _official(board, download, console)
            images[f"ejd-{board.name}.uf2"] = build_image(micropython)
        except EjdError as error:
            missing[board.title] = str(error).partition(". ")[0]
    return images, missing


def _official(board: Board, download: bool, console: Console) -> MicroPython:
    if download:
        return official_micropython(board, console)
    cached = paths.cache_dir() / board.micropython_file
    if not cached.is_file():
        raise EjdError(f"{board.micropython_file} is not in {cached.parent}")
    return local_micropython(cached, board, console)
