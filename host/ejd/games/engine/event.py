"""Reads an event's fields, checking each. Only what a game has read is stored."""

import json
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from ejd.core.errors import EjdError
from ejd.core.fields import Field, one_line
from ejd.core.messages import Words, msg

Choice = TypeVar("Choice")
_LONGEST_LIST = 99

_LABEL = msg('The event\'s "{key}"')
_EMPTY = msg("must be a list that is not empty.")
_NO_OBJECT = msg('An event is an object, such as {"type": "note", "text": "Tea break"}.')


class _EventField(Field):
    __slots__ = ()

    NOT_A_TABLE = msg("must be an object.")
    TOO_LONG = Field.NOT_TEXT

    def label(self) -> Words:
        return _LABEL.fill(key=next(step for step in reversed(self.where) if isinstance(step, str)))

    def quote(self, choice: object) -> str:
        return json.dumps(choice)


class Event:
    def __init__(self, fields: object, *where: str | int) -> None:
        if not isinstance(fields, Mapping):
            raise EjdError(_NO_OBJECT)
        self._fields, self._where = fields, where
        self.read: dict[str, Any] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._fields

    def choice(self, key: str, choices: Collection[Choice]) -> Choice:
        return self._record(key, self._field(key).choice(choices))

    def flag(self, key: str) -> bool:
        return key in self and self._record(key, self._field(key).required().flag())

    def number(self, key: str, lowest: int, highest: int) -> int:
        return self._record(key, self._field(key).number(lowest, highest))

    def number_or_none(self, key: str, lowest: int, highest: int) -> int | None:
        return self._record(key, None) if self._fields.get(key) is None else self.number(key, lowest, highest)

    def numbers(self, key: str, lowest: int, highest: int) -> list[int]:
        if not (items := self._items(key)):
            raise self._field(key).error(_EMPTY)
        return self._record(key, [item.number(lowest, highest) for item in items])

    def text(self, key: str, longest: int) -> str:
        return self._record(key, one_line(self._field(key).string(longest)))

    def part(self, key: str) -> "Event":
        """A nested object."""
        field = self._field(key).required().table()
        part = Event(field.value, *field.where)
        self._record(key, part.read)
        return part

    def parts(self, key: str) -> list["Event"]:
        parts = [Event(item.value, *item.where) for item in self._items(key)]
        self._record(key, [part.read for part in parts])
        return parts

    def whole(self, key: str) -> Any:
        """An unchecked value, such as a verdict that the program made."""
        return self._record(key, self._fields[key])

    def _field(self, key: str) -> _EventField:
        return _EventField(self._fields.get(key), *self._where, key)

    def _items(self, key: str) -> list[_EventField]:
        return self._field(key).required().items(_LONGEST_LIST)

    def _record(self, key: str, value: Choice) -> Choice:
        self.read[key] = value
        return value
