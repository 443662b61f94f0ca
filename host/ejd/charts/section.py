"""A part of a chart file, which knows where it is: every value is checked, and a mistake gets its line."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any, NoReturn

from ejd.charts import mistakes
from ejd.charts.typed import ChartError, item_line, key_lines
from ejd.rules.chart import fold
from ejd.words import Words

__all__ = ["GROUPS", "MAX_NAME", "Section", "is_unknown"]

MAX_NAME = 60
GROUPS = ("units", "tables", "contests")


def is_unknown(value: Any) -> bool:
    """Whether a value is marked as one that the owner has yet to enter."""
    return isinstance(value, str) and fold(value) in ("unknown", "?", "不明")


class Section:
    """A TOML table whose keys are matched as `fold` matches names. `item` is its place in a list."""

    def __init__(
        self, values: dict[str, Any], path: tuple[str, ...], text: str, file: str, item: int | None = None
    ) -> None:
        self.path, self._text, self._file, self._item = path, text, file, item
        self.values: dict[str, Any] = {}
        self._typed: dict[str, str] = {}
        for key, value in values.items():
            if fold(key) in self.values:
                self.fail(key, mistakes.REPEATS.fill(first=repr(self._typed[fold(key)])), last=True)
            self.values[fold(key)], self._typed[fold(key)] = value, key

    def fail(self, key: str | None, cause: Words, last: bool = False) -> NoReturn:
        own = [] if key is None else [key]
        if self._item is None:
            place, lines = [*self.path, *own], self._lines([*self.path, *own])
            line = lines[-1 if last else 0] if lines else None
        else:
            place = [*self.path[:-1], f"{self.path[-1]}[{self._item + 1}]", *own]
            line = item_line(self._text, self._lines(list(self.path)), self._item, key)
        shown = repr(".".join(place)[:100])[1:-1]
        raise ChartError(self._file, line, Words(f"{shown} {cause.en}", f"{shown} {cause.ja}"))

    def _lines(self, path: list[str]) -> list[int]:
        """The lines that give this path; failing that, those of the nearest section around it."""
        lines = [([fold(part) for part in found], line) for found, line in key_lines(self._text)]
        wanted = [fold(part) for part in path]
        matches: list[int] = []
        while wanted and not matches:
            matches = [line for found, line in lines if found == wanted]
            matches = matches or [line for found, line in lines if found[: len(wanted)] == wanted]
            wanted.pop()
        return matches

    def allow(self, keys: Collection[str]) -> None:
        for key in sorted(self.values.keys() - set(map(fold, keys))):
            self.fail(self._typed[key], mistakes.UNKNOWN_KEY.fill(keys=", ".join(keys)))

    def get(self, key: str) -> Any:
        return self.values.get(fold(key))

    def section(self, key: str) -> "Section":
        value = self.values.get(fold(key), {})
        if not isinstance(value, dict):
            example = ".".join((*self.path, key)) + (".NAME" if key in GROUPS else "")
            self.fail(key, mistakes.NOT_A_SECTION.fill(example=example))
        return Section(value, (*self.path, key), self._text, self._file)

    def item(self, key: str, place: int) -> "Section":
        """One of the tables in the list under `key`."""
        return Section(self.get(key)[place], (*self.path, key), self._text, self._file, place)

    def rows(self, key: str, most: int) -> list["Section"]:
        rows = self.section(key)
        if len(rows.values) > most:
            self.fail(key, mistakes.TOO_MANY_ROWS.fill(most=most))
        for typed in rows._typed.values():
            if not fold(rows.clean(typed, typed, MAX_NAME)):
                rows.fail(typed, mistakes.EMPTY_KEY)
        return [rows.section(typed) for typed in rows._typed.values()]

    def six(self, key: str, example: str) -> list[Any]:
        """A list with one value for each lamp."""
        values = self.get(key)
        if not isinstance(values, list):
            self.fail(key, mistakes.NOT_A_LIST.fill(example=example))
        if len(values) != 6:
            self.fail(key, mistakes.NOT_SIX.fill(count=len(values), example=example))
        return values

    def name(self) -> str:
        """A row's name: failing that its Japanese one, or its key."""
        return self.text("name") or self.text("name_ja") or self.clean("name", self.path[-1], MAX_NAME)

    def text(self, key: str, most: int = MAX_NAME) -> str | None:
        value = self.get(key)
        return None if value is None else self.clean(key, value, most) or None

    def clean(self, key: str, value: Any, most: int) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            self.fail(key, mistakes.NOT_TEXT)
        if isinstance(value, int) and value.bit_length() > 64:
            self.fail(key, mistakes.FAR_TOO_LONG)
        text = re.sub(r"[ \t\r\n\xa0]+", " ", unicodedata.normalize("NFC", str(value))).strip()
        if len(text) > most:
            self.fail(key, mistakes.TOO_LONG.fill(length=len(text), most=most))
        if any(unicodedata.category(letter) == "Cc" or letter in "\ufffe\uffff" for letter in text):
            self.fail(key, mistakes.CONTROL_CHARACTER)
        return text

    def number(self, key: str) -> int | None:
        value = self.get(key)
        return None if value is None else self.whole(key, value)

    def whole(self, key: str, value: Any) -> int:
        value = self.numeral(value)
        if isinstance(value, bool) or not isinstance(value, int) or value.bit_length() > 32:
            self.fail(key, mistakes.NOT_WHOLE)
        return value

    @staticmethod
    def numeral(value: Any) -> Any:
        """A number in quotes, or with a needless point, as the number that it is."""
        if isinstance(value, str) and len(value) < 10:
            typed = unicodedata.normalize("NFKC", value).replace("−", "-").strip()
            value = float(typed) if re.fullmatch(r"[+-]?\d+(\.\d+)?", typed) else value
        return int(value) if isinstance(value, float) and value.is_integer() else value
