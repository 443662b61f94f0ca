"""Writes the file that `-o` names. Every command uses this, so none overwrites records without asking."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from ejd.core.errors import EjdError
from ejd.core.messages import Language, msg, sentences
from ejd.core.paths import data_dir, default_logbook
from ejd.core.safe_write import writing_whole

if TYPE_CHECKING:
    from ejd.backup.overwriting import FileKind
    from ejd.logbook import Logbook

__all__ = ["check_output", "force_option", "output_file"]

force_option = click.option(
    "--force",
    is_flag=True,
    help="Replace the file even if it holds records that you lack, or is another kind of ejd file.",
)

_THE_LOGBOOK = msg("{path} is the logbook itself. Name another file.")
_REPLACE = msg("Replace it?")
_NOT_REPLACED = msg("{path} is unchanged. Name another file, or replace it with --force.")


def check_output(
    path: Path, kind: "FileKind", force: bool, logbook: "Logbook | None" = None, language: Language = "en"
) -> None:
    """Raise unless it is safe to overwrite `path` with this kind of file, or the user confirms it."""
    logbooks = [default_logbook(), click.get_current_context().params.get("db") or default_logbook()]
    if any(_is_same_file(path, in_use) for in_use in logbooks):
        raise EjdError(_THE_LOGBOOK.fill(path=path).say(language))
    if force or not path.is_file():
        return
    from ejd.backup.overwriting import loss_from_replacing

    loss = loss_from_replacing(path, kind, logbook, data_dir())
    if loss is None:
        return
    not_replaced = _NOT_REPLACED.fill(path=path)
    if not _has_terminal():
        raise EjdError(sentences(loss, not_replaced).say(language))
    with suppress(click.Abort):
        if click.confirm(sentences(loss, _REPLACE).say(language), err=True):
            return
    raise EjdError(not_replaced.say(language))


@contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """A file that has passed `check_output`. It appears whole or not at all."""
    try:
        with writing_whole(path) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        as_it_was = " The existing file is unchanged." if path.is_file() else ""
        raise EjdError(
            f"{path} cannot be written ({error.strerror}).{as_it_was} Name another file."
        ) from error


def _has_terminal() -> bool:
    """Piped input may be rolls or keys, and must not be taken for a yes."""
    return sys.stdin is not None and sys.stdin.isatty()


def _is_same_file(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.samefile(other)
    return path.resolve() == other.resolve()
