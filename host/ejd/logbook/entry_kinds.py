"""The kinds of entry that mean something when a logbook is copied or merged."""

__all__ = ["ASIDE", "CHOICE", "GAME", "GAME_CHART", "GAME_NOTICE", "GAME_STEP", "PASSING", "TAKEN_BACK"]

GAME = "game"  # begins a game; its steps name it in their `game`
GAME_STEP = "game-step"
GAME_CHART = "game-chart"  # the chart that a game is played on; its newest stands
GAME_NOTICE = "game-notice"  # its body's `game` is the time at which that game began
TAKEN_BACK = "taken-back"  # strikes out a roll that was entered by hand
ASIDE = "verdict-aside"  # an imported verdict that must not stand for our roll

# Patterns for SQL's GLOB.
CHOICE = "*-chosen"  # the newest of its kind stands
PASSING = "kept-*"  # a screen's state, which may hold its keys: never copied out, never merged
