"""Reads an event's fields, checking each. Only what a game has read is stored."""

import json
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from ejd.errors import EjdError
from ejd.words import Words

Choice = TypeVar("Choice")
_LONGEST_LIST = 99


class Event:
    def __init__(self, fields: object) -> None:
        if not isinstance(fields, Mapping):
            raise EjdError(
                Words(
                    'An event is an object, such as {"type": "note", "text": "Tea break"}.',
                    'イベントは {"type": "note", "text": "休憩"} のようなオブジェクトです。',
                )
            )
        self._fields = fields
        self.read: dict[str, Any] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._fields

    def choice(self, key: str, choices: Collection[Choice]) -> Choice:
        value = self._fields.get(key)
        for choice in choices:
            if type(choice) is type(value) and choice == value:
                return self._keep(key, choice)
        raise _must_be(
            key,
            Words("one of: {choices}", "{choices} のいずれか"),
            choices=", ".join(map(json.dumps, choices)),
        )

    def flag(self, key: str) -> bool:
        return key in self and self.choice(key, (True, False))

    def number(self, key: str, lowest: int, highest: int) -> int:
        value = self._fields.get(key)
        if type(value) is not int or not lowest <= value <= highest:
            raise _must_be(
                key,
                Words("a whole number from {lowest} to {highest}", "{lowest} から {highest} の整数"),
                lowest=lowest,
                highest=highest,
            )
        return self._keep(key, value)

    def number_or_none(self, key: str, lowest: int, highest: int) -> int | None:
        return self._keep(key, None) if self._fields.get(key) is None else self.number(key, lowest, highest)

    def numbers(self, key: str, lowest: int, highest: int) -> list[int]:
        values = self._list(key)
        if not values or not all(type(value) is int and lowest <= value <= highest for value in values):
            raise _must_be(
                key,
                Words(
                    "a list of whole numbers from {lowest} to {highest}, and not empty",
                    "{lowest} から {highest} の整数を1つ以上並べたもの",
                ),
                lowest=lowest,
                highest=highest,
            )
        return self._keep(key, values)

    def text(self, key: str, longest: int) -> str:
        value = self._fields.get(key)
        if not isinstance(value, str) or len(value) > longest:
            raise _must_be(
                key,
                Words("text of at most {longest} characters", "{longest} 文字以内の文字列"),
                longest=longest,
            )
        return self._keep(key, one_line(value))

    def part(self, key: str) -> "Event":
        """An object within this one."""
        if not isinstance(self._fields.get(key), Mapping):
            raise _must_be(key, Words("an object", "オブジェクト"))
        part = Event(self._fields[key])
        self._keep(key, part.read)
        return part

    def parts(self, key: str) -> list["Event"]:
        parts = [Event(fields) for fields in self._list(key)]
        self._keep(key, [part.read for part in parts])
        return parts

    def whole(self, key: str) -> Any:
        """A value that the program made, such as a verdict."""
        return self._keep(key, self._fields[key])

    def _list(self, key: str) -> list[Any]:
        values = self._fields.get(key)
        if not isinstance(values, list) or len(values) > _LONGEST_LIST:
            raise _must_be(
                key, Words("a list of at most {most} items", "{most} 個以内のリスト"), most=_LONGEST_LIST
            )
        return values

    def _keep(self, key: str, value: Choice) -> Choice:
        self.read[key] = value
        return value


def one_line(text: str) -> str:
    """With nothing left in it that a terminal would obey."""
    plain = (
        text
        if text.isprintable()
        else "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    )
    return " ".join(plain.split())


def _must_be(key: str, what: Words, **values: object) -> EjdError:
    words = Words('The event\'s "{key}" must be {what}.', "イベントの「{key}」は{what}にしてください。")
    return EjdError(words.fill(key=key, what=what.fill(**values)))
