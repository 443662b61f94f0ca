"""Progress and questions in the terminal. All of it goes to standard error."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from ejd.core.errors import EjdError
from ejd.core.messages import Words
from ejd.flash.frontend import Advance


class Console:
    def __init__(self, assume_yes: bool = False) -> None:
        self.assume_yes = assume_yes

    def say(self, words: Words | str, hint: str = "") -> None:
        text = words.en if isinstance(words, Words) else words
        click.echo(f"{text} {hint}".rstrip(), err=True)

    def confirm(self, question: str, declined: str) -> None:
        """Raises `declined` unless the answer is yes. End of input, as in a script, counts as no."""
        try:
            if self.assume_yes or click.confirm(question, err=True):
                return
        except click.Abort:
            self.say("")
        raise EjdError(declined)

    def choose(self, question: str, choices: Sequence[str], unanswered: str) -> str:
        """With --yes this raises `unanswered`: nothing may be asked, and a guess could be wrong."""
        if not self.assume_yes:
            try:
                return str(click.prompt(question, type=click.Choice(choices, case_sensitive=False), err=True))
            except click.Abort:
                self.say("")
        raise EjdError(unanswered)

    @contextmanager
    def progress(self, task: Words, total: int = 0) -> Iterator[Advance]:
        """Draws a bar on a terminal. Otherwise it prints the task once."""
        import rich.console
        import rich.progress

        output = rich.console.Console(stderr=True)
        if not output.is_terminal:
            self.say(f"{task.en}...")
        with rich.progress.Progress(console=output, disable=not output.is_terminal) as bar:
            task_id = bar.add_task(task.en, total=total or None)
            yield lambda amount: bar.advance(task_id, amount)
