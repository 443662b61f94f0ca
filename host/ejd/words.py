"""A sentence, with its Japanese beside it. In JSON it is [English, Japanese]."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

__all__ = ["Language", "Words", "as_typed", "counted", "listed", "sentences"]

Language = Literal["en", "ja"]


class Words(NamedTuple):
    en: str
    ja: str

    def fill(self, **values: object) -> "Words":
        """Put each value, in the same language, in place of its {name}."""
        english = {key: value.en if isinstance(value, Words) else value for key, value in values.items()}
        japanese = {key: value.ja if isinstance(value, Words) else value for key, value in values.items()}
        return Words(self.en.format_map(english), self.ja.format_map(japanese))

    def say(self, language: Language) -> str:
        return self.ja if language == "ja" else self.en


def as_typed(text: str) -> Words:
    """For what is the same in both languages: a player's own text, a number, a file's name."""
    return Words(text, text)


def listed(parts: Iterable[Words]) -> Words:
    items = list(parts)
    return Words(", ".join(item.en for item in items), "、".join(item.ja for item in items))


def sentences(*parts: Words) -> Words:
    return Words(" ".join(part.en for part in parts), "".join(part.ja for part in parts))


def counted(count: int, one: str, many: str, japanese: str) -> Words:
    """counted(1, "point", "points", "点") is "1 point" and "1点"."""
    return Words(f"{count:,} {one if count == 1 else many}", f"{count:,}{japanese}")
