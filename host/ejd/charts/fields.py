"""A chart's fields, as people type them: keys in any letter case or width, and numbers in quotes."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any, Self

from ejd.charts import errors
from ejd.charts.model import fold
from ejd.core.fields import Field
from ejd.core.messages import Words, as_typed

__all__ = ["GROUPS", "MAX_NAME", "ChartField"]

MAX_NAME = 60
GROUPS = ("units", "tables", "contests")


class ChartField(Field):
    UNKNOWN_KEY = errors.UNKNOWN_KEY
    NOT_A_CHOICE = errors.NOT_A_CHOICE
    NOT_TEXT = errors.NOT_TEXT

    def __getitem__(self, key: str) -> Self:
        """Its path has the key as the file spells it."""
        if key not in self.value:
            key = next((typed for typed in self.value if fold(typed) == fold(key)), key)
        return super().__getitem__(key)

    def label(self) -> Words:
        path = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.where)
        return as_typed(repr(path[1:101])[1:-1])

    def table(self, known: Collection[str] | None = None) -> Self:
        if not isinstance(self.value, dict | None):
            example = self.label().en + (".NAME" if fold(self.label().en) in GROUPS else "")
            raise self.error(errors.NOT_A_SECTION, example=example)
        table = self.otherwise({})
        spellings: dict[str, str] = {}
        for key in table.value:
            if (first := spellings.setdefault(fold(key), key)) != key:
                raise table[key].error(errors.REPEATS, first=repr(first))
        if known is not None:
            for key in sorted(spellings.keys() - set(map(fold, known))):
                raise table[spellings[key]].error(self.UNKNOWN_KEY, keys=", ".join(known))
        return table

    def rows(self, most: int) -> list[Self]:
        """The sections under this one, whose keys the owner chooses."""
        table = self.table()
        if len(table.value) > most:
            raise self.error(errors.TOO_MANY_ROWS, most=most)
        rows = [table[key] for key in table.value]
        for row in rows:
            if not fold(row.key()):
                raise row.error(errors.EMPTY_KEY)
        return rows

    def key(self) -> str:
        return type(self)(self.where[-1], *self.where).text()

    def name(self) -> str:
        """A row's name: failing that its Japanese one, or its key."""
        return self["name"].text() or self["name_ja"].text() or self.key()

    def six(self, example: str) -> list[Self]:
        """A list with one value for each lamp."""
        if not isinstance(self.value, list):
            raise self.error(errors.NOT_A_LIST, example=example)
        if len(self.value) != 6:
            raise self.error(errors.NOT_SIX, count=len(self.value), example=example)
        return self.items(6)

    def is_unknown(self) -> bool:
        """Whether the value is marked as one that the owner has yet to enter."""
        return isinstance(self.value, str) and fold(self.value) in ("unknown", "?", "不明")

    def text(self, longest: int = MAX_NAME) -> str:
        """A whole number counts as text. A control character is refused."""
        value = self.otherwise("").value
        if type(value) is int and value.bit_length() > 64:
            raise self.error(errors.FAR_TOO_LONG)
        if type(value) in (str, int):
            value = re.sub(r"[ \t\r\n\xa0]+", " ", unicodedata.normalize("NFC", str(value))).strip()
        text = type(self)(value, *self.where).string(longest)
        if any(unicodedata.category(letter) == "Cc" or letter in "\ufffe\uffff" for letter in text):
            raise self.error(errors.CONTROL_CHARACTER)
        return text

    def folded(self) -> Self:
        """This field's text, in the form in which names are compared."""
        return type(self)(fold(self.text()), *self.where)

    def whole(self) -> int:
        value = self.numeral()
        if type(value) is not int or value.bit_length() > 32:
            raise self.error(errors.NOT_WHOLE)
        return value

    def whole_or_none(self) -> int | None:
        return None if self.value is None else self.whole()

    def numeral(self) -> Any:
        """A number in quotes, or with a needless point, as the number that it is."""
        value = self.value
        if isinstance(value, str) and len(value) < 10:
            typed = unicodedata.normalize("NFKC", value).replace("−", "-").strip()
            value = float(typed) if re.fullmatch(r"[+-]?\d+(\.\d+)?", typed) else value
        return int(value) if isinstance(value, float) and value.is_integer() else value
