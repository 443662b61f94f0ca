"""The points that no source settles. Until a map or the players choose, the first choice is assumed."""

from ejd.rules.chart import RULE_WORDS
from ejd.words import Words

__all__ = ["SETTINGS", "SLANTS", "TOPICS"]

SETTINGS: dict[str, dict[str, Words]] = {
    "slant": {
        "across": Words(
            "a course 60° to 120° off the tide is across it",
            "潮から60〜120度の針路は横潮",
        ),
        "along": Words(
            "only a course square to the tide is across it",
            "潮と直角の針路だけが横潮",
        ),
        "hard": Words(
            "a course 60° off the tide is across it, and 120° is against it",
            "潮から60度の針路は横潮、120度は逆潮",
        ),
    },
    "friends": {
        "pass": Words("a ship may pass through its friends", "味方の船は通過できる"),
        "block": Words("a ship may not pass through its friends", "味方の船は通過できない"),
    },
    "coast": {
        "impassable": Words("no ship may enter a coast hex", "海岸ヘクスには入れない"),
        "sea": Words("a coast hex counts as sea", "海岸ヘクスは海として扱う"),
    },
    "attacks": {
        "each": Words("a ship may shoot once and fight once in a turn", "各船は1ターンに射撃1回と白兵戦1回"),
        "one": Words("a ship may shoot or fight once in a turn", "各船は1ターンに射撃か白兵戦のどちらか1回"),
        "any": Words("a ship may attack as often as it likes", "各船は何度でも攻撃できる"),
    },
    "line": {
        "leaves": Words(
            "a Genji ship that stops over the line leaves the map", "線を越えて止まった源氏の船は盤外へ出る"
        ),
        "stays": Words(
            "a Genji ship that stops over the line fights on", "線を越えて止まった源氏の船も戦い続ける"
        ),
    },
    **RULE_WORDS,
}

TOPICS = {
    "slant": Words("Each direction's cost", "方向ごとのコスト"),
    "friends": Words("Passing through friends", "味方の通過"),
    "coast": Words("Coast hexes", "海岸ヘクス"),
    "attacks": Words("Attacks per ship", "攻撃回数"),
    "line": Words("Over the western line", "西の線の突破"),
    "neither": Words("Under neither bar", "どちらのバーもない列"),
    "arrows": Words("Arrows", "弓矢"),
}

# How a course counts that is 0, 1, ... 6 hours of the clock off the tide.
SLANTS = {
    "across": ("with", "with", "across", "across", "across", "against", "against"),
    "along": ("with", "with", "with", "across", "against", "against", "against"),
    "hard": ("with", "with", "across", "across", "against", "against", "against"),
}
