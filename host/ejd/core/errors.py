"""The one kind of error that users see."""

from ejd.core.messages import Words, as_typed

__all__ = ["EjdError"]


class EjdError(Exception):
    """An error that the user can fix. The message gives the cause, then the fix.

    The page shows `words`, which must not name a command. `hint` is extra advice for a terminal, and is
    appended in `str()`.
    """

    def __init__(self, message: Words | str = "", *more: object, hint: str = "") -> None:
        self.words = message if isinstance(message, Words) else as_typed(str(message))
        self.hint = hint
        super().__init__(f"{self.words.en} {hint}" if hint else self.words.en, *more)
