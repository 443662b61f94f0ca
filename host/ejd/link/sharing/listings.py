"""How a guest finds an owner: each owner keeps a file that only this user can read."""

import json
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ejd.core.paths import cache_dir

__all__ = ["Listing", "all_listings", "publish", "withdraw"]


class Listing(NamedTuple):
    address: str  # of a Unix socket, or of a named pipe on Windows
    secret: str  # each end proves to the other that it knows this
    is_page: bool
    port: str | None  # as --port named it
    device_key: str | None  # the key of the lock that the owner holds; or, for the page, waits for


def publish(listing: Listing) -> Path:
    """Each listing is a new file, since Windows cannot replace one that is being read."""
    _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    path = _folder() / f"{secrets.token_hex(8)}.json"
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="utf-8") as file:
        json.dump(listing._asdict(), file)
    return path


def withdraw(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def all_listings() -> dict[Path, Listing]:
    """Pages come first. A listing may have been left by an owner that was killed."""
    found = {}
    for path in _folder().glob("*.json"):
        with suppress(OSError, ValueError, TypeError):  # It is being written or removed.
            found[path] = Listing(**json.loads(path.read_bytes()))
    return dict(sorted(found.items(), key=lambda item: not item[1].is_page))


def _folder() -> Path:
    return cache_dir() / "sharing-1"  # numbered, so that programs with other messages never meet
