"""The standard wiring, as GPIO numbers. Settings can move any of it."""

LAMPS = (16, 17, 18, 19, 20, 21)  # faces 1-6, left to right
BUTTONS = (5, 6)  # left, right
PIEZO = (12, 13)  # driven in antiphase
OSCILLATOR = (7, 8)  # its output, its enable
POWER = (22, 26)  # USB present, battery voltage

# The buttons as bits. They are not in `buttons`, which loads only after the first lamps are lit.
LEFT = 1
RIGHT = 2
BOTH = LEFT | RIGHT

# Given to a board in place of a pitch: hold the first piezo pin high, to sound an active buzzer.
STEADY = 1
