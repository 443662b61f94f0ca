"""The standard wiring, as GPIO numbers. Settings can move any of it."""

LAMPS = (16, 17, 18, 19, 20, 21)  # faces 1-6, left to right
BUTTONS = (5, 6)  # left, right
PIEZO = (12, 13)  # driven in antiphase
OSCILLATOR = (7, 8)  # its output, its enable
POWER = (22, 26)  # USB present, battery voltage

# These belong to `buttons` and `spin`. They are here so that the first lamp need not wait for those.
LEFT = 1
RIGHT = 2
BOTH = LEFT | RIGHT
CHIRP_HZ = 3800  # near 4 kHz, where the piezo is loudest
