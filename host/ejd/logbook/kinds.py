"""The kinds of entry that mean something when a logbook is copied or merged."""

__all__ = ["ASIDE", "CHOICE", "GAME", "PASSING", "TAKEN_BACK"]

GAME = "game"  # begins a game; its steps name it in their `game`
TAKEN_BACK = "taken-back"  # strikes out a roll that was entered by hand
ASIDE = "verdict-aside"  # a verdict on the other roll of a conflict

# Patterns for SQL's GLOB.
CHOICE = "*-chosen"  # the newest of its kind stands
PASSING = "kept-*"  # a screen's state, which may hold its keys: never copied out, never merged
