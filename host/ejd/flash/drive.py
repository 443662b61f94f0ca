"""The drive that a Pico shows in BOOTSEL mode."""

import contextlib
import errno
import os
import re
import shutil
import string
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ejd.errors import EjdError
from ejd.words import Words, sentences

BOOTSEL = Words(
    "Switch the battery off, unplug the Pico, and hold its BOOTSEL button while you plug it in",
    "電池のスイッチを切って Pico を外し、BOOTSEL ボタンを押したままつないでください",
)
ENTER_BOOTSEL = BOOTSEL.en

MOUNT_TABLE = Path("/proc/mounts")
DISK_LABELS = Path("/dev/disk/by-label")
VOLUMES = Path("/Volumes")

_CHIPS = {"RPI-RP2": "RP2040", "RP2350": "RP2350"}  # by board id, which is also the drive's label
_CHUNK = 64 * 1024
_AGAIN = Words("{bootsel}, and try again.", "{bootsel}。そのあと、やり直してください。").fill(bootsel=BOOTSEL)
_ALLOW_ON_MACOS = Words(
    "In System Settings, under Privacy & Security > Files & Folders, switch on Removable Volumes for your "
    "terminal. Then try again.",
    "システム設定の「プライバシーとセキュリティ」>「ファイルとフォルダ」で、ターミナルの"
    "「リムーバブルボリューム」をオンにして、やり直してください。",
)
_MOUNT_AS_YOURSELF = Words(
    "Mount it as your own user, with write permission.",
    "書き込みできるよう、自分のユーザーでマウントしてください。",
)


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
        Words(
            "{path} is not a Pico's boot drive: it has no INFO_UF2.TXT that names an RP2040 or RP2350. "
            "{bootsel}; the drive is called RPI-RP2 or RP2350.",
            "{path} は Pico のドライブではありません。{bootsel}。ドライブの名前は RPI-RP2 か RP2350 です。",
        ).fill(path=path, bootsel=BOOTSEL)
    )


def unreachable_drive() -> EjdError | None:
    """Why a Pico that is in BOOTSEL mode cannot be used. Call it when no drive was found."""
    for path in mount_points(sys.platform):
        # Unrelated volumes may be unreadable too, so go by name. macOS sometimes shows a Pico's as NO NAME.
        if path.name.startswith((*_CHIPS, "NO NAME")) and (error := _permission_error(path)):
            return error
    if advice := unmounted_drive_advice():
        return EjdError(
            Words(
                "A Pico is in BOOTSEL mode, but its drive is not mounted.",
                "Pico は BOOTSEL モードですが、ドライブがマウントされていません。",
            ),
            hint=advice,
        )
    return None


def _permission_error(path: Path) -> EjdError | None:
    try:
        (path / "INFO_UF2.TXT").read_bytes()
    except PermissionError:
        cause = Words(
            "The system does not let ejd read the drive {path}.",
            "ドライブ {path} を読む許可が ejd にありません。",
        )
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
        several = Words(
            "Several Picos are in BOOTSEL mode ({names}). Unplug the others.",
            "BOOTSEL モードの Pico が複数あります（{names}）。使わないものを外してください。",
        )
        names = ", ".join(str(drive.path) for drive in found)
        raise EjdError(several.fill(names=names), hint="Choose one with --drive if you need them all.")
    return found[0] if found else None


def mount_points(platform: str) -> list[Path]:
    if platform == "win32":
        return [Path(f"{letter}:\\") for letter in string.ascii_uppercase[2:]]
    try:
        if platform == "darwin":
            return sorted(VOLUMES.iterdir())
        mounts = [line.split() for line in os.fsdecode(MOUNT_TABLE.read_bytes()).splitlines()]
    except OSError:
        return []
    # Only FAT volumes, since a dead network share would hang. Keyed by device: one may be mounted twice.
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
        gone = Words("{path} has gone ({cause}).", "{path} が見つかりません（{cause}）。")
        raise EjdError(sentences(gone.fill(path=drive.path, cause=error.strerror), _AGAIN)) from error
    if free < size:
        raise EjdError(
            Words(
                "{path} is full: the image needs {size:,} bytes and {free:,} are free. Nothing was written. "
                "{bootsel}: that empties the drive.",
                "{path} の空きが足りません（必要 {size:,} 、空き {free:,} バイト）。何も書き込んでいません。"
                "{bootsel}。ドライブが空になります。",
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
        failed = Words(
            "The image could not be written to {path} ({cause}).",
            "{path} に書き込めませんでした（{cause}）。",
        ).fill(path=drive.path, cause=error.strerror)
        raise EjdError(sentences(failed, _how_to_allow() if refused else _AGAIN)) from error
