"""Checks the fields of a chart, a map or an event. An error carries the path of its field."""

import unicodedata
from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Self, TypeVar

from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg

__all__ = ["Field", "FieldError", "one_line"]

Choice = TypeVar("Choice")

_ABOUT = msg("{name} {complaint}")
_ABOUT_THIS = msg("This {complaint}")
_WRONG_TYPE = object()


class FieldError(EjdError):
    """A mistake in one field.

    `where` holds the keys and the indexes (from 0) that lead to the field. `cause` says what is wrong
    without that path, for an editor to show beside the field's box.
    """

    def __init__(self, words: Words, *where: str | int, cause: Words | None = None, hint: str = "") -> None:
        super().__init__(words, hint=hint)
        self.where = where
        self.cause = cause or words


class Field:
    """A value and its path. Each check returns the value, or raises FieldError. None is a missing value.

    A subclass may word the complaints, and write the path, in the terms of its own format.
    """

    __slots__ = ("value", "where")

    NOT_A_TABLE: ClassVar = msg("must be a table of keys and values.")
    UNKNOWN_KEY: ClassVar = msg("is not known. The keys here are: {keys}.")
    NOT_A_LIST: ClassVar = msg("must be a list of at most {most} items.")
    NOT_A_NUMBER: ClassVar = msg("must be a whole number from {lowest} to {highest}.")
    NOT_A_FLAG: ClassVar = msg("must be true or false, without quotes.")
    NOT_A_CHOICE: ClassVar = msg("must be one of: {choices}.")
    NOT_TEXT: ClassVar = msg("must be text of at most {longest} characters.")
    TOO_LONG: ClassVar = msg("is {length} characters long. Shorten it to {longest}.")

    def __init__(self, value: Any, *where: str | int) -> None:
        self.value, self.where = value, where

    def __getitem__(self, key: str) -> Self:
        """A field of this table."""
        return type(self)(self.value.get(key), *self.where, key)

    def otherwise(self, default: object) -> Self:
        """This field, with `default` in place of a missing value."""
        return self if self.value is not None else type(self)(default, *self.where)

    def required(self) -> Self:
        """This field, which now fails every check if it is missing."""
        return self.otherwise(_WRONG_TYPE)

    def label(self) -> Words:
        """What a message calls this field."""
        path = ".".join(str(step + 1) if isinstance(step, int) else step for step in self.where)[:100]
        return Words(path, path)

    def quote(self, choice: object) -> str:
        """How a message writes a choice."""
        return str(choice)

    def error(self, complaint: Words, **values: object) -> FieldError:
        """`complaint` follows the field's name, as in "must be text"."""
        complaint = complaint.fill(**values)
        words = _ABOUT.fill(name=self.label(), complaint=complaint)
        return FieldError(words, *self.where, cause=_ABOUT_THIS.fill(complaint=complaint))

    def sentence_error(self, sentence: Words, *, cause: Words | None = None, **values: object) -> FieldError:
        """Like `error`, for a complete sentence. `cause` says it with no key of a file, for an editor."""
        return FieldError(sentence.fill(**values), *self.where, cause=cause)

    def table(self, known: Collection[str] | None = None) -> Self:
        """A missing table is empty. With `known`, no other key is allowed."""
        table = self.otherwise({})
        if not isinstance(table.value, Mapping):
            raise self.error(self.NOT_A_TABLE)
        if known is not None:
            for key in table.value:
                if key not in known:
                    raise table[key].error(self.UNKNOWN_KEY, keys=", ".join(known))
        return table

    def items(self, most: int) -> list[Self]:
        """A missing list is empty."""
        values = [] if self.value is None else self.value
        if not isinstance(values, list) or len(values) > most:
            raise self.error(self.NOT_A_LIST, most=most)
        return [type(self)(value, *self.where, index) for index, value in enumerate(values)]

    def number(self, lowest: int, highest: int) -> int:
        if type(self.value) is not int or not lowest <= self.value <= highest:
            raise self.error(self.NOT_A_NUMBER, lowest=lowest, highest=highest)
        return self.value

    def flag(self) -> bool:
        """A missing flag is false."""
        if not isinstance(self.value, bool | None):
            raise self.error(self.NOT_A_FLAG)
        return bool(self.value)

    def choice(self, choices: Collection[Choice]) -> Choice:
        value = self.value
        for choice in choices:
            if type(choice) is type(value) and choice == value:  # True is not 1
                return choice
        raise self.error(self.NOT_A_CHOICE, choices=", ".join(map(self.quote, choices)), typed=repr(value))

    def string(self, longest: int) -> str:
        """Text exactly as it was given."""
        if not isinstance(self.value, str):
            raise self.error(self.NOT_TEXT, longest=longest)
        if len(self.value) > longest:
            raise self.error(self.TOO_LONG, length=len(self.value), longest=longest)
        return self.value

    def text(self, longest: int) -> str:
        """Text on one line. Missing text is empty."""
        return one_line(self.otherwise("").string(longest))


def one_line(text: str) -> str:
    """The text on one line, with control characters replaced by spaces."""
    plain = (
        text
        if text.isprintable()
        else "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    )
    return " ".join(plain.split())
