"""The token in a tablet's link. It outlasts a restart, so that open pages are let in again."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from ejd.core.paths import data_dir
from ejd.core.safe_write import save_whole

__all__ = ["new_token", "stored_token"]


def stored_token() -> str:
    with suppress(OSError, UnicodeError):
        if re.fullmatch(r"[\w-]{22,}", token := _path().read_text(encoding="ascii").strip()):
            return token
    return new_token()


def new_token() -> str:
    """Every earlier link stops working."""
    token, path = secrets.token_urlsafe(16), _path()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    save_whole(path, token.encode())
    return token


def _path() -> Path:
    return data_dir() / "tablet-token"
