"""Rules that no source gives. Until a map or the players choose, the first choice is assumed."""

from ejd.charts.model import RULE_WORDS
from ejd.core.messages import Words, msg

__all__ = ["SETTINGS", "SLANTS", "TOPICS"]

SETTINGS: dict[str, dict[str, Words]] = {
    "slant": {
        "across": msg("a course 60° to 120° off the tide is across it"),
        "along": msg("only a course at 90° to the tide is across it"),
        "hard": msg("a course 60° off the tide is across it, and 120° is against it"),
    },
    "friends": {
        "pass": msg("a ship may pass through friendly ships"),
        "block": msg("a ship may not pass through friendly ships"),
    },
    "coast": {
        "impassable": msg("no ship may enter a coast hex"),
        "sea": msg("a coast hex counts as sea"),
    },
    "attacks": {
        "each": msg("a ship may shoot once and fight once in a turn"),
        "one": msg("a ship may shoot or fight once in a turn"),
        "any": msg("a ship may attack as often as it likes"),
    },
    "line": {
        "leaves": msg("a Genji ship that ends its move past the line leaves the map"),
        "stays": msg("a Genji ship that ends its move past the line stays in play"),
    },
    **RULE_WORDS,
}

TOPICS = {
    "slant": msg("Moving across the tide"),
    "friends": msg("Passing through friendly ships"),
    "coast": msg("Coast hexes"),
    "attacks": msg("Attacks per ship"),
    "line": msg("Over the western line"),
    "neither": msg("Lamp under neither bar"),
    "arrows": msg("Arrows"),
}

# How a course counts that is 0, 1, ... 6 hours of the clock off the tide.
SLANTS = {
    "across": ("with", "with", "across", "across", "across", "against", "against"),
    "along": ("with", "with", "with", "across", "against", "against", "against"),
    "hard": ("with", "with", "across", "across", "against", "against", "against"),
}
