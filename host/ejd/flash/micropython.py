"""MicroPython's UF2 image: downloaded once, or the user's own file, and checked either way."""

import hashlib
import http.client
import os
import re
import ssl
import struct
import urllib.error
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from ejd.core import paths
from ejd.core.errors import EjdError
from ejd.core.messages import as_typed, msg
from ejd.core.safe_write import save_whole
from ejd.flash import boards
from ejd.flash.boards import BOARDS, DOWNLOADS, FLASH_START, MICROPYTHON_VERSION, Board, board_named_in
from ejd.flash.frontend import Reporter
from ejd.flash.uf2 import PAGE, Uf2, Uf2Error

LARGEST_UF2 = 10 * 1024 * 1024  # more than the largest board's whole flash takes as UF2

_BINARY_INFO_MARKER = struct.pack("<I", 0x7188EBF2)
_BLOCK_DEVICE_ENTRY = struct.pack("<H2s", 7, b"MP")

_DOWNLOADING = msg("Downloading MicroPython {version}")
_NOT_CACHED = msg("Warning: the download cannot be kept in {folder} ({cause}).")
_NOT_DOWNLOADED = msg("MicroPython cannot be downloaded: {cause}.")
_UNTRUSTED = msg(
    "this Python does not trust the server's certificate. Check the computer's date; "
    'on macOS, run "Install Certificates.command" in Python\'s folder under Applications'
)
_UNREACHED = msg("there is no network, or the server is out of reach ({reason}). Connect, and try again")
_NOT_OFFICIAL = msg(
    "The download is not the official MicroPython image: its SHA-256 is wrong, so it was discarded. "
    "It may have been cut short, or replaced by a Wi-Fi sign-in page. Try again."
)


@dataclass(frozen=True)
class MicroPython:
    board: Board
    version: str
    uf2: Uf2


def download_url(board: Board) -> str:
    return f"{(os.environ.get('EJD_MICROPYTHON_MIRROR') or DOWNLOADS).rstrip('/')}/{board.micropython_file}"


def official_micropython(board: Board, reporter: Reporter) -> MicroPython:
    cached = paths.cache_dir() / board.micropython_file
    try:
        data = cached.read_bytes()
    except OSError:
        data = b""
    if not _is_official(data, board):
        data = _download(board, reporter)
        try:
            cached.parent.mkdir(parents=True, exist_ok=True)
            save_whole(cached, data)
        except OSError as error:
            reporter.say(_NOT_CACHED.fill(folder=cached.parent, cause=error.strerror))
    return MicroPython(board, MICROPYTHON_VERSION, Uf2.parse(data))


def local_micropython(path: Path, board: Board | None, reporter: Reporter) -> MicroPython:
    """Reads the user's file. Without `board`, the file says which board it is for."""
    source = download_url(board) if board else "https://micropython.org/download/"
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_UF2 + 1)
        if len(data) > LARGEST_UF2:
            raise Uf2Error(f"is over {LARGEST_UF2 >> 20} MB, which is more than any Pico holds")
        micropython = _identify(Uf2.parse(data))
    except OSError as error:
        raise EjdError(
            f"{path} cannot be read ({error.strerror}). Check the name after --micropython."
        ) from error
    except Uf2Error as error:
        raise EjdError(f"{path} {error}. Leave out --micropython, or fetch {source}") from error
    if board and micropython.board != board:
        raise EjdError(
            f"{path} is MicroPython for the {micropython.board.title} ({micropython.board.chip}), not the "
            f"{board.title} ({board.chip}). Correct --board, or fetch {source}"
        )
    if not _is_official(data, micropython.board):
        warning = (
            f"Warning: {path} is MicroPython {micropython.version}, but its SHA-256 is not that of the "
            f"official {MICROPYTHON_VERSION} image, which the firmware is made for."
        )
        reporter.say(as_typed(warning))
    for fault in boards.known_faults(micropython.board, micropython.version):
        reporter.say(fault)
    return micropython


def _is_official(data: bytes, board: Board) -> bool:
    return hashlib.sha256(data).hexdigest() == board.sha256


def _identify(uf2: Uf2) -> MicroPython:
    if uf2.family not in {board.family for board in BOARDS.values()}:
        raise Uf2Error(f"is for another chip, or for a Pico 2's RISC-V cores (UF2 family {uf2.family:#010x})")
    text = b"".join(page for _, page in sorted(uf2.pages.items())).decode("latin-1")
    if not (version := re.search(r"MicroPython[ -]v?((\d+)\.(\d+)(\.\d+)?)", text)):
        raise Uf2Error("is not MicroPython")
    board = board_named_in(text)
    if board is None or board.family != uf2.family:
        raise Uf2Error("is MicroPython for another board than a Pico, Pico W, Pico 2 or Pico 2 W")
    if not boards.runs_the_firmware(version[1]):
        raise Uf2Error(f"is MicroPython {version[1]}, which cannot run the firmware")
    if max(uf2.pages) + PAGE > board.filesystem_start:
        raise Uf2Error("holds more than MicroPython: it reaches into the board's filesystem")
    if _declared_filesystem(uf2) not in (None, (board.filesystem_start, board.filesystem_size)):
        raise Uf2Error("keeps its filesystem in another place than the official image does")
    return MicroPython(board, version[1], uf2)


def _declared_filesystem(uf2: Uf2) -> tuple[int, int] | None:
    """Its start and size, from the table of "binary info" that the Pico SDK puts near a program's start."""
    head = uf2.read(FLASH_START, 1024)
    if (marker := head.find(_BINARY_INFO_MARKER)) < 0:
        return None
    start, end = struct.unpack("<2I", uf2.read(FLASH_START + marker + 4, 8))
    for pointer in range(start, min(end, start + 4096), 4):
        entry = uf2.read(int.from_bytes(uf2.read(pointer, 4), "little"), 16)
        if entry.startswith(_BLOCK_DEVICE_ENTRY):
            address, size = struct.unpack_from("<2I", entry, 8)
            return address, size
    return None


def _download(board: Board, reporter: Reporter) -> bytes:
    url = download_url(board)
    by_hand = f"Or fetch {url} some other way, and give the file with --micropython."
    data = bytearray()
    try:
        with urllib.request.urlopen(url, timeout=30) as response:
            size = int(response.headers.get("Content-Length") or 0)
            with reporter.progress(_DOWNLOADING.fill(version=MICROPYTHON_VERSION), size) as advance:
                while len(data) < LARGEST_UF2 and (chunk := response.read(65536)):
                    data += chunk
                    advance(len(chunk))
    except urllib.error.HTTPError as error:
        cause = msg("the server answers {code} {reason}. Try again later").fill(
            code=error.code, reason=error.reason
        )
        raise EjdError(_NOT_DOWNLOADED.fill(cause=cause), hint=by_hand) from error
    except (OSError, ValueError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error) if isinstance(error, urllib.error.URLError) else error
        cause = _UNTRUSTED if isinstance(reason, ssl.SSLCertVerificationError) else _UNREACHED
        raise EjdError(_NOT_DOWNLOADED.fill(cause=cause.fill(reason=reason)), hint=by_hand) from error
    if not _is_official(bytes(data), board):
        raise EjdError(_NOT_OFFICIAL, hint=by_hand)
    return bytes(data)
