"""The drive that a Pico shows in BOOTSEL mode."""

import contextlib
import ctypes
import errno
import os
import re
import shutil
import string
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg, sentences

BOOTSEL = msg("Switch the battery off, unplug the Pico, and hold its BOOTSEL button while you plug it in")
ENTER_BOOTSEL = BOOTSEL.en

MOUNT_TABLE = Path("/proc/mounts")
DISK_LABELS = Path("/dev/disk/by-label")
MACOS_MOUNT = "/sbin/mount"

_CHIPS = {"RPI-RP2": "RP2040", "RP2350": "RP2350"}  # by board id, which is also the drive's label
_DRIVE_REMOVABLE, _DRIVE_FIXED = 2, 3  # from GetDriveTypeW
_CHUNK = 64 * 1024
_AGAIN = msg("{bootsel}, and try again.").fill(bootsel=BOOTSEL)
_ALLOW_ON_MACOS = msg(
    "In System Settings, under Privacy & Security > Files & Folders, switch on Removable Volumes for your "
    "terminal. Then try again."
)
_MOUNT_AS_YOURSELF = msg("Mount it as your own user, with write permission.")


@dataclass(frozen=True)
class Drive:
    path: Path
    chip: str


def drive_at(path: Path) -> Drive | None:
    try:
        info = (path / "INFO_UF2.TXT").read_text(encoding="ascii", errors="replace")
    except OSError:
        return None
    chip = next((chip for name, chip in _CHIPS.items() if re.search(rf"Board-ID:\s*{name}", info)), None)
    return Drive(path, chip) if chip else None


def require_drive(path: Path) -> Drive:
    if drive := drive_at(path):
        return drive
    raise _permission_error(path) or EjdError(
        msg(
            "{path} is not a Pico's boot drive: it has no INFO_UF2.TXT that names an RP2040 or RP2350. "
            "{bootsel}; the drive is called RPI-RP2 or RP2350."
        ).fill(path=path, bootsel=BOOTSEL)
    )


def unreachable_drive() -> EjdError | None:
    """Why a Pico that is in BOOTSEL mode cannot be used. Call it when no drive was found."""
    for path in mount_points(sys.platform):
        # Unrelated volumes may be unreadable too, so go by name. macOS sometimes shows a Pico's as NO NAME.
        if path.name.startswith((*_CHIPS, "NO NAME")) and (error := _permission_error(path)):
            return error
    if advice := unmounted_drive_advice():
        return EjdError(msg("A Pico is in BOOTSEL mode, but its drive is not mounted."), hint=advice)
    return None


def _permission_error(path: Path) -> EjdError | None:
    try:
        (path / "INFO_UF2.TXT").read_bytes()
    except PermissionError:
        cause = msg("The system does not let ejd read the drive {path}.")
        return EjdError(sentences(cause.fill(path=path), _how_to_allow()))
    except OSError:
        pass
    return None


def _how_to_allow() -> Words:
    return _ALLOW_ON_MACOS if sys.platform == "darwin" else _MOUNT_AS_YOURSELF


def find_drives() -> list[Drive]:
    return [drive for path in mount_points(sys.platform) if (drive := drive_at(path))]


def find_drive() -> Drive | None:
    """The only Pico in BOOTSEL mode, if there is one."""
    found = find_drives()
    if len(found) > 1:
        several = msg("Several Picos are in BOOTSEL mode ({names}). Unplug the others.")
        names = ", ".join(str(drive.path) for drive in found)
        raise EjdError(several.fill(names=names), hint="Choose one with --drive if you need them all.")
    return found[0] if found else None


def mount_points(platform: str) -> list[Path]:
    """Local volumes only, listed without touching any: reading a dead network share can hang."""
    try:
        if platform == "win32":
            return _windows_drives()
        return _macos_volumes() if platform == "darwin" else _linux_fat_volumes()
    except OSError:
        return []


def _windows_drives() -> list[Path]:
    drive_type = ctypes.windll.kernel32.GetDriveTypeW  # type: ignore[attr-defined, unused-ignore]
    roots = (f"{letter}:\\" for letter in string.ascii_uppercase[2:])
    return [Path(root) for root in roots if drive_type(root) in (_DRIVE_REMOVABLE, _DRIVE_FIXED)]


def _macos_volumes() -> list[Path]:
    """With no arguments, `mount` prints the kernel's cached list, as "DEVICE on PATH (TYPE, FLAG, ...)"."""
    listing = os.fsdecode(subprocess.run([MACOS_MOUNT], capture_output=True, check=False).stdout)
    mounts = re.findall(r"^.+? on (/.*) \((.*)\)$", listing, re.MULTILINE)
    return [Path(path) for path, flags in mounts if "local" in flags.split(", ")]


def _linux_fat_volumes() -> list[Path]:
    mounts = [line.split() for line in os.fsdecode(MOUNT_TABLE.read_bytes()).splitlines()]
    # Keyed by device, since one may be mounted twice.
    fat = {device: path for device, path, kind, *_ in mounts if kind in ("vfat", "msdos")}
    return [Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), path)) for path in fat.values()]


def unmounted_drive_advice() -> str | None:
    """Linux without a desktop sees the drive but does not mount it. Call it when no drive was found."""
    for label in _CHIPS:
        if (disk := DISK_LABELS / label).exists():
            return f"Mount it with `udisksctl mount -b {disk}`, then run `ejd flash`."
    return None


def check_room(drive: Drive, size: int) -> None:
    try:
        free = shutil.disk_usage(drive.path).free
    except OSError as error:
        gone = msg("{path} is no longer there ({cause}).")
        raise EjdError(sentences(gone.fill(path=drive.path, cause=error.strerror), _AGAIN)) from error
    if free < size:
        raise EjdError(
            msg(
                "{path} is full: the image needs {size:,} bytes and {free:,} are free. Nothing was written. "
                "{bootsel}: that empties the drive."
            ).fill(path=drive.path, size=size, free=free, bootsel=BOOTSEL)
        )


def write_to_drive(drive: Drive, image: bytes, advance: Callable[[int], None]) -> None:
    target = drive.path / "ejd.uf2"
    sent = 0
    try:
        with target.open("wb") as file:
            for start in range(0, len(image), _CHUNK):
                chunk = image[start : start + _CHUNK]
                sent += len(chunk)
                file.write(chunk)
                file.flush()
                os.fsync(file.fileno())
                advance(len(chunk))
    except OSError as error:
        # The Pico restarts as the last block lands, so the drive vanishes before the write returns.
        if sent == len(image) and error.errno != errno.ENOSPC:
            return
        with contextlib.suppress(OSError):
            target.unlink()
        refused = isinstance(error, PermissionError) or error.errno == errno.EROFS
        failed = msg("The image could not be written to {path} ({cause}).").fill(
            path=drive.path, cause=error.strerror
        )
        raise EjdError(sentences(failed, _how_to_allow() if refused else _AGAIN)) from error
