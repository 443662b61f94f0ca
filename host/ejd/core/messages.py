"""Text in English and Japanese. The code holds the English of each message, and ja.po its Japanese."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    import polib

__all__ = [
    "CATALOGUE",
    "Language",
    "Plural",
    "Words",
    "as_typed",
    "listed",
    "message_key",
    "msg",
    "script_translations",
    "sentences",
]

Language = Literal["en", "ja"]

CATALOGUE = Path(__file__).parents[1] / "locale" / "ja.po"

_translations: dict[str, str] = {}  # by message_key; empty until Japanese is first needed


class Words(NamedTuple):
    """A text in both languages. In JSON it is [English, Japanese]."""

    en: str
    ja: str

    def fill(self, **values: object) -> "Words":
        """Put each value, in the same language, in place of its {name}."""

        def japanese() -> str:
            return self.ja.format_map({k: v.ja if isinstance(v, Words) else v for k, v in values.items()})

        english = self.en.format_map({k: v.en if isinstance(v, Words) else v for k, v in values.items()})
        return _words(english, japanese)

    def capitalized(self) -> "Words":
        return _words(self.en[:1].upper() + self.en[1:], lambda: self.ja)

    def say(self, language: Language) -> str:
        return self.ja if language == "ja" else self.en


def msg(english: str, context: str | None = None) -> Words:
    """A message of the catalogue. `context` tells apart two uses of one English text."""
    return _words(english, lambda: _translate(english, context))


class Plural(NamedTuple):
    """A message with a {count}: Plural("{count} point", "{count} points").of(2)."""

    one: str
    many: str
    context: str | None = None

    def of(self, count: int, **values: object) -> Words:
        # Japanese has one form for every count.
        form = _words(self.one if count == 1 else self.many, lambda: _translate(self.one, self.context))
        return form.fill(count=f"{count:,}", **values)


def as_typed(text: str) -> Words:
    """For what is the same in both languages: a player's own text, a number, a file's name."""
    return Words(text, text)


def listed(parts: Iterable[Words]) -> Words:
    items = list(parts)
    return _words(", ".join(item.en for item in items), lambda: "、".join(item.ja for item in items))


def sentences(*parts: Words) -> Words:
    return _words(" ".join(part.en for part in parts), lambda: "".join(part.ja for part in parts))


def message_key(english: str, context: str | None) -> str:
    """As gettext joins the two. The page's messages.js does the same."""
    return f"{context}\x04{english}" if context else english


def script_translations() -> dict[str, str]:
    """The Japanese that the page's scripts need, by message_key."""
    in_scripts = (
        entry for entry in _read_catalogue() if any(path.endswith(".js") for path, _ in entry.occurrences)
    )
    return _by_key(in_scripts)


def _read_catalogue() -> "list[polib.POEntry]":
    import polib

    return polib.pofile(str(CATALOGUE), encoding="utf-8").translated_entries()


def _by_key(entries: "Iterable[polib.POEntry]") -> dict[str, str]:
    return {
        message_key(entry.msgid, entry.msgctxt): entry.msgstr or entry.msgstr_plural[0] for entry in entries
    }


def _translate(english: str, context: str | None) -> str:
    if not _translations:
        _translations.update(_by_key(_read_catalogue()))
    return _translations.get(message_key(english, context), english)


def _words(english: str, japanese: Callable[[], str]) -> Words:
    """Reading the catalogue would slow the start of every command, so it waits until Japanese is needed."""
    return Words(english, japanese()) if _translations else tuple.__new__(_LazyWords, (english, japanese))


class _LazyWords(Words):
    """Holds a function in place of its Japanese, and otherwise behaves as the pair of strings."""

    __slots__ = ()

    @property
    def ja(self) -> str:
        japanese: Callable[[], str] | str = tuple.__getitem__(self, 1)
        # dataclasses.asdict and copy rebuild a named tuple from its items, which are strings.
        return japanese if isinstance(japanese, str) else japanese()

    def __iter__(self) -> Iterator[str]:
        return iter((self.en, self.ja))

    def __getitem__(self, index: Any) -> Any:
        return (self.en, self.ja)[index]

    def __contains__(self, text: object) -> bool:
        return text in (self.en, self.ja)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Words):
            return self is other or (self.en == other.en and self.ja == other.ja)
        return isinstance(other, tuple) and (self.en, self.ja) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.en, self.ja))

    def __repr__(self) -> str:
        return repr(Words(self.en, self.ja))
