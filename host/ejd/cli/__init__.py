"""The `ejd` command. Each subcommand is the `command` of the module with its name."""

import importlib
import io
import os
import sys
from contextlib import suppress
from typing import Any

import click

from ejd import __version__
from ejd.core.errors import EjdError

COMMANDS = (
    "play", "log", "roll", "judge", "chart", "fairness", "game",
    "backup", "import", "export", "flash", "image", "doctor", "config", "pi", "completion",
)  # fmt: skip

_MODULES = {"import": "import_", "completion": "shell"}  # where a command's name cannot be its module's
# Hints for command names that people try, but that do not exist.
_SUGGESTIONS = {
    "odds": "`ejd judge` without --roll gives the odds. Try: ejd judge heike yoshitsune",
    "restore": "`ejd import FILE` brings back a backup.",
    "merge": "`ejd import FILE` merges another logbook into yours.",
}


class LazyGroup(click.Group):
    """Imports only the subcommand that runs, so that a verdict does not wait for a web server to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = _MODULES.get(cmd_name, cmd_name)
        command: click.Command = importlib.import_module(f"ejd.cli.{module}").command
        _prevent_truncated_summaries(command)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from difflib import get_close_matches

            alike = [f"Did you mean `ejd {name}`?" for name in get_close_matches(args[0], COMMANDS, 1)]
            ctx.fail(f"No such command {args[0]!r}. {_SUGGESTIONS.get(args[0], ''.join(alike))}".strip())
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            _finish_an_interrupted_import()
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except EjdError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # click ends quietly, as `ejd export | head` expects
        except OSError as error:
            raise click.ClickException(_os_error_message(error)) from error


def _prevent_truncated_summaries(command: click.Command) -> None:
    """click cuts off a summary that it takes from the help, but wraps one that it is given."""
    command.short_help = command.get_short_help_str(limit=200)
    for subcommand in getattr(command, "commands", {}).values():
        _prevent_truncated_summaries(subcommand)


def _finish_an_interrupted_import() -> None:
    from ejd.core.paths import ARRIVING, data_dir

    if (data_dir() / ARRIVING).exists():
        from ejd.backup.staged_files import finish_staged

        # If the logbook cannot be opened, the commands that need it will report that.
        with suppress(EjdError, OSError):
            finish_staged(data_dir())


def _os_error_message(error: OSError) -> str:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes once more as it exits, and would complain after our message.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    what = error.filename or "the output, or one of ejd's files"
    return f"The system refused {what}: {error.strerror or error}. Check for a full disk, and permissions."


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="ejd")
def cli() -> None:
    """Log the rolls of an electronic judgment device, and show each one's verdict."""


def main() -> None:
    # Windows encodes a pipe in its ANSI code page, which cannot hold the charts' Japanese names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    cli(prog_name="ejd")
