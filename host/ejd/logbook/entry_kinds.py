"""The kinds of entry that copying and merging treat specially. These strings are stored: never change one."""

__all__ = [
    "CHOICE",
    "GAME",
    "GAME_CHART",
    "GAME_NOTICE",
    "GAME_STEP",
    "SCREEN_STATE",
    "TAKEN_BACK",
    "VERDICT_ASIDE",
]

GAME = "game"  # begins a game; its steps name it in their `game`
GAME_STEP = "game-step"
GAME_CHART = "game-chart"  # the chart that a game is played on; the newest applies
GAME_NOTICE = "game-notice"  # its body's `game` is the time at which that game began
TAKEN_BACK = "taken-back"  # cancels a roll that was entered by hand
VERDICT_ASIDE = "verdict-aside"  # an imported verdict that is kept, but does not apply to our roll

# Patterns for SQL's GLOB.
CHOICE = "*-chosen"  # a user's choice, such as the chart; the newest of each kind applies
SCREEN_STATE = "kept-*"  # a screen's state, which may hold secrets: never exported or merged
