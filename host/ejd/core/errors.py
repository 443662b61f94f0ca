"""The one kind of error that users see."""

from ejd.core.messages import Words, as_typed

__all__ = ["EjdError"]


class EjdError(Exception):
    """Something that the user can put right. The message gives the cause, then the fix.

    The page shows `words`, which name no command. `hint` is further advice for a terminal, and ends `str()`.
    """

    def __init__(self, message: Words | str = "", *more: object, hint: str = "") -> None:
        self.words = message if isinstance(message, Words) else as_typed(str(message))
        self.hint = hint
        super().__init__(f"{self.words.en} {hint}" if hint else self.words.en, *more)
