"""Makes every failure of the API an EjdError."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from ejd.core.errors import EjdError

__all__ = ["path_text", "require", "system_errors"]


def require(holds: bool, name: str, value: object, wanted: str) -> None:
    if not holds:
        raise EjdError(f"{name} cannot be {value!r}. Give {wanted}.")


def path_text(name: str, value: str | os.PathLike[str]) -> str:
    is_path = isinstance(value, str | os.PathLike) and "\0" not in str(value) and value != ""
    require(is_path, name, value, "a name or a path")
    return os.path.expanduser(value)


@contextmanager
def system_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        what = error.filename or "a file of ejd's own"
        raise EjdError(
            f"The system refused {what}: {error.strerror or error}. Check for a full disk, and permissions."
        ) from error
