"""How much of each thing a backup holds, or an import added, in words."""

from collections.abc import Mapping

from ejd.words import Words, listed

__all__ = ["amounts"]

# One, many, and the Japanese round the number.
_NOUNS = {
    "rolls": ("roll", "rolls", "出目 {}個"),
    "times": ("time of a fetched roll", "times of fetched rolls", "出目の時刻 {}件"),
    "verdicts": ("verdict or correction", "verdicts and corrections", "判定・訂正 {}件"),
    "taken_back": ("roll taken back", "rolls taken back", "出目の取り消し {}件"),
    "games": ("game", "games", "対局 {}局"),
    "steps": ("step of a game", "steps of games", "対局の続き {}手"),
    "charts": ("chart", "charts", "判定表 {}枚"),
    "maps": ("map", "maps", "マップ {}枚"),
    "trials": ("result of a trial", "results of trials", "公平性のテストの結果 {}件"),
    "choices": ("choice", "choices", "選択 {}件"),
    "notes": ("note of a hole or conflict", "notes of holes or conflicts", "欠番・食い違いの記録 {}件"),
}


def amounts(counts: Mapping[str, int]) -> Words:
    """Those that are not zero; or, if all are, the first."""
    keys = [key for key, count in counts.items() if count] or list(counts)[:1]
    return listed(_amount(counts[key], *_NOUNS[key]) for key in keys)


def _amount(count: int, one: str, many: str, japanese: str) -> Words:
    return Words(f"{count:,} {one if count == 1 else many}", japanese.format(f"{count:,}"))
