"""Runs on the Pico, through its raw REPL, never on the laptop. Each answer is one marked line of JSON."""

import binascii
import hashlib
import json
import os
import sys

import machine  # type: ignore[import-not-found]

STAGING = "/ejd_staging"
PACKAGE = "/ejd_device"


def answer(kind: str, value: object) -> None:
    print("\n@ejd", json.dumps([kind, value]))


def stop_watchdog() -> None:
    """A watchdog that another program started still runs, and would reset the board during the copy."""
    for chip, control in (("RP2040", 0x40058000), ("RP2350", 0x400D8000)):
        if chip in os.uname().machine:
            machine.mem32[control + 0x3000] = 1 << 30  # the alias that clears bits; the bit is ENABLE


def exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def entries(folder: str) -> list[tuple[str, bool, int]]:
    """Each path, whether it is a folder, and its size. Avoids `stat`, which rereads the whole folder."""
    listing = os.ilistdir(folder or "/")  # type: ignore[attr-defined]
    # An entry with no size is another filesystem, such as an SD card, and is skipped.
    return [(folder + "/" + entry[0], entry[1] == 0x4000, entry[3]) for entry in listing if len(entry) > 3]


def sizes_in(folder: str) -> dict[str, int]:
    sizes: dict[str, int] = {}
    for path, is_folder, size in entries(folder):
        sizes.update(sizes_in(path) if is_folder else {path: size})
    return sizes


def digest(path: str, send: bool = False) -> str:
    sha256 = hashlib.sha256()
    with open(path, "rb") as file:
        while chunk := file.read(1536):
            sha256.update(chunk)
            if send:
                answer("chunk", binascii.b2a_base64(chunk).decode())
    return binascii.hexlify(sha256.digest()).decode()


def remove_folder(folder: str) -> None:
    for path, is_folder, _ in entries(folder):
        if is_folder:
            remove_folder(path)
        else:
            os.remove(path)
    os.rmdir(folder)


def has_filesystem(address: int) -> bool:
    """Whether either of the two sectors at this flash address is a littlefs superblock."""
    return any(
        machine.mem32[sector + 8] == 0x7474696C and machine.mem32[sector + 12] == 0x7366656C  # "littlefs"
        for sector in (address, address + 4096)
    )


def send_info(addresses: list[int]) -> None:
    paths = sizes_in("")
    main = b""
    if "/main.py" in paths:
        with open("/main.py", "rb") as file:
            main = file.read(2048)
    info = {
        "machine": os.uname().machine,
        "version": os.uname().release,
        "bytecode": getattr(sys.implementation, "_mpy", 0) & 0xFF,
        "sizes": paths,
        "filesystems": [address for address in addresses if has_filesystem(address)],
        "digests": {
            path: digest(path) for path in paths if path == "/main.py" or path.startswith(PACKAGE + "/")
        },
        "main": binascii.b2a_base64(main).decode(),
    }
    answer("info", info)


def send(path: str) -> None:
    answer("file", [path, digest(path, send=True)])


def begin(sizes: list[int]) -> None:
    if exists(STAGING):
        remove_folder(STAGING)
    block, _, _, free = os.statvfs("/")[:4]
    # Each folder takes two blocks, and littlefs needs a few spare ones to rewrite its own records.
    needed = sum(size // (block - 8) + 1 for size in sizes) + 8
    if free < needed:
        answer("full", [needed * block, free * block])
        raise OSError("full")
    os.mkdir(STAGING)
    os.mkdir(STAGING + PACKAGE)


def stage(path: str, encoded: str) -> None:
    with open(STAGING + path, "ab") as file:
        answer("staged", file.write(binascii.a2b_base64(encoded)))


def commit(digests: dict[str, str], conflicting: list[str]) -> None:
    for path, expected in digests.items():
        if digest(STAGING + path) != expected:
            answer("corrupt", path)
            remove_folder(STAGING)
            raise OSError("corrupt")
    for path in conflicting:
        if path != "/main.py":  # The rename below replaces it in one step.
            os.remove(path)
    # The folder is swapped whole, so two versions never mix and no stale .py hides its .mpy.
    if exists(PACKAGE):
        os.rename(PACKAGE, STAGING + "/old")
    os.rename(STAGING + PACKAGE, PACKAGE)
    os.rename(STAGING + "/main.py", "/main.py")
    remove_folder(STAGING)
    answer("committed", len(digests))
