"""The four boards, and the MicroPython release that the firmware is made for."""

import re
from dataclasses import dataclass

from ejd.core.messages import Words, msg

MICROPYTHON_VERSION = "1.28.0"
MICROPYTHON_DATE = "20260406"
BYTECODE_VERSION = 6  # of .mpy files
OLDEST_VERSION = (1, 21)  # Before it, sys.path cannot be assigned, and PWM() takes no keywords.
DOWNLOADS = "https://micropython.org/resources/firmware"

FLASH_START = 0x10000000
SECTOR = 4096  # the flash chip's erase unit, and one filesystem block

RP2040_FAMILY = 0xE48BFF56
RP2350_FAMILY = 0xE48BFF59


@dataclass(frozen=True)
class Board:
    name: str  # as given to --board
    title: str
    build: str  # MicroPython's name for it
    chip: str
    family: int  # of its UF2 blocks
    filesystem_start: int
    filesystem_blocks: int
    sha256: str  # of the official MicroPython image

    @property
    def micropython_file(self) -> str:
        return f"{self.build}-{MICROPYTHON_DATE}-v{MICROPYTHON_VERSION}.uf2"

    @property
    def has_radio(self) -> bool:
        return self.name.endswith("-w")

    @property
    def filesystem_size(self) -> int:
        return self.filesystem_blocks * SECTOR


BOARDS = {
    board.name: board
    for board in (
        Board(
            "pico", "Pico", "RPI_PICO", "RP2040", RP2040_FAMILY, 0x100A0000, 352,
            "00aedb8431ebea83b470ef909509f16432c5b1b43e8f6eaf015f6f9560bc8152",
        ),
        Board(
            "pico-w", "Pico W", "RPI_PICO_W", "RP2040", RP2040_FAMILY, 0x1012C000, 212,
            "a0210c9c8a085391cb66f530c298a5a4fb804a9d072289254c24df5fdf210f7a",
        ),
        Board(
            "pico2", "Pico 2", "RPI_PICO2", "RP2350", RP2350_FAMILY, 0x10100000, 768,
            "e65ad62ae886a4f56da8ef2c07904fe504b92de69e5ae6489acf881bcf30b6ae",
        ),
        Board(
            "pico2-w", "Pico 2 W", "RPI_PICO2_W", "RP2350", RP2350_FAMILY, 0x10180000, 640,
            "686f0d0bd427ca68d149016808f95765df7921c5845d22ff8ebaec287300fce4",
        ),
    )
}  # fmt: skip

_MACHINE_NAME = re.compile(r"Raspberry Pi Pico( ?2)?( W)? with RP(?:2040|2350)")
_SDK_HANGS = msg(
    "MicroPython 1.29.0 is built on Pico SDK 2.3.0, which is reported to hang on this board's chip "
    "(pico-sdk issue 3078). Whether that affects MicroPython is not known."
)
_NAPS_END_EARLY = msg(
    "MicroPython 1.24 and 1.25 are reported to wake early from light sleep on boards like this one "
    "(MicroPython issue 16180), which would drain the battery sooner."
)


def runs_the_firmware(version: str) -> bool:
    return OLDEST_VERSION <= _major_and_minor(version) < (2, 0)


def known_faults(board: Board, version: str) -> list[Words]:
    """What has been reported against this version of MicroPython on this board."""
    release, faults = _major_and_minor(version), []
    if release == (1, 29) and board.chip == "RP2350":
        faults.append(_SDK_HANGS)
    if release in ((1, 24), (1, 25)) and (board.has_radio or board.chip == "RP2350"):
        faults.append(_NAPS_END_EARLY)
    return faults


def _major_and_minor(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)[:2]))


def sibling_of(board: Board) -> Board:
    """The other board with the same chip. Their boot drives look alike."""
    return next(other for other in BOARDS.values() if other.chip == board.chip and other.name != board.name)


def board_named_in(text: str) -> Board | None:
    """The board that MicroPython's name for its machine means, such as "Raspberry Pi Pico W with RP2040"."""
    if not (match := _MACHINE_NAME.search(text)):
        return None
    return BOARDS["pico" + ("2" if match[1] else "") + ("-w" if match[2] else "")]
