"""Stand-ins for MicroPython's image and a Pico's boot drive, and a way to run `ejd` against them."""

import struct

from click.testing import CliRunner

from ejd.cli import cli
from ejd.flash.boards import BOARDS, FLASH_START
from ejd.flash.uf2 import Uf2
from tests.support.pico_files import read_filesystem

MACHINES = {
    "pico": "Raspberry Pi Pico with RP2040",
    "pico-w": "Raspberry Pi Pico W with RP2040",
    "pico2": "Raspberry Pi Pico2 with RP2350",
    "pico2-w": "Raspberry Pi Pico 2 W with RP2350",
}


def ejd(*arguments, typed=None):
    """Runs the command in this process. An exception that would be a traceback fails the test."""
    return CliRunner().invoke(cli, [str(word) for word in arguments], input=typed, catch_exceptions=False)


def uf2_block(address, payload, number, total, family, flags=0x2000):
    head = struct.pack("<8I", 0x0A324655, 0x9E5D5157, flags, address, 256, number, total, family)
    return head + payload.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


def micropython_uf2(name="pico", *, machine=None, version="MicroPython-1.28.0", family=None, filesystem=None):
    """Shaped like an official image: its strings, its binary info, an end in mid-sector. Cannot boot."""
    board = BOARDS[name]
    program = bytearray(21 * 256)
    start, size = filesystem or (board.filesystem_start, board.filesystem_size)
    struct.pack_into("<3I", program, 0x1D4, 0x7188EBF2, FLASH_START + 0x400, FLASH_START + 0x404)
    struct.pack_into("<IH2s3I", program, 0x400, FLASH_START + 0x404, 7, b"MP", 0, start, size)
    strings = f"{version}\0; {machine or MACHINES[name]}\0".encode()
    program[0x5E0 : 0x5E0 + len(strings)] = strings  # across the end of a block
    blocks = [
        uf2_block(FLASH_START + 256 * n, program[256 * n : 256 * (n + 1)], n, 21, family or board.family)
        for n in range(21)
    ]
    if board.chip == "RP2350":
        blocks.insert(0, uf2_block(0x10FFFF00, b"\xef" * 256, 0, 2, 0xE48BFF57, flags=0xA000))
    return b"".join(blocks)


def micropython_file(folder, name="pico", **changes):
    path = folder / f"micropython-{name}.uf2"
    path.write_bytes(micropython_uf2(name, **changes))
    return path


def files_in_image(image, name="pico"):
    board = BOARDS[name]
    return read_filesystem(board, Uf2.parse(image).read(board.filesystem_start, board.filesystem_size))


def macos_mount(folder, mounts):
    """A program that lists (device, path, flags) in the format of prmount, in Apple's diskdev_cmds."""
    listing = "".join(f"{device} on {path} ({flags})\n" for device, path, flags in mounts)
    program = folder / "mount"
    program.write_text(f"#!/bin/sh\ncat <<'END'\n{listing}END\n")
    program.chmod(0o755)
    return str(program)


def boot_drive(path, chip="RP2040"):
    path.mkdir(parents=True)
    board_id = {"RP2040": "RPI-RP2"}.get(chip, chip)
    (path / "INFO_UF2.TXT").write_text(f"UF2 Bootloader v3.0\nModel: Raspberry Pi\nBoard-ID: {board_id}\n")
    return path
