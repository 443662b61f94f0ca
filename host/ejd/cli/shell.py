"""`ejd completion`: the script with which a shell completes commands, flags, charts and units."""

import os
import sys
from pathlib import Path

import click
from click.shell_completion import get_completion_class

from ejd.core.errors import EjdError

_SHELLS = ("bash", "zsh", "fish", "powershell")


@click.command()
@click.argument("shell", type=click.Choice(_SHELLS, case_sensitive=False), required=False)
@click.pass_context
def command(context: click.Context, shell: str | None) -> None:
    """Have the Tab key complete commands and units.

    This prints a script for your shell. Add its line to the shell's start-up file:

    \b
      ~/.bashrc                   eval "$(ejd completion bash)"
      ~/.zshrc                    eval "$(ejd completion zsh)"
      ~/.config/fish/config.fish  ejd completion fish | source
      $PROFILE                    ejd completion powershell | Out-String | iex
    """
    shell = shell or Path(os.environ.get("SHELL", "powershell" if sys.platform == "win32" else "")).stem
    if shell not in _SHELLS:
        raise click.UsageError(f"Name your shell: {', '.join(_SHELLS)}.")
    completer = get_completion_class(shell)
    if completer is None:
        raise EjdError(f"This version of click cannot complete in {shell}. Run `pip install -U click`.")
    # As bytes, since bash cannot read the line ends that Windows would give to text.
    click.echo(completer(context.find_root().command, {}, "ejd", "_EJD_COMPLETE").source().encode())
