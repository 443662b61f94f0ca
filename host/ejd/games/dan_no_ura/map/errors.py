"""What can be wrong with a map."""

from ejd.core.messages import msg

# These four follow the name of a key.
UNKNOWN_KEY = msg("is not a key of a map. Use one of: {keys}.")
NOT_TEXT = msg("needs text of 1 to {longest} characters.")
NOT_A_NUMBER = msg("needs a whole number from {lowest} to {highest}.")
NOT_ROWS = msg("needs a list of 1 to {largest} rows in quotes, each of 1 to {largest} hexes.")

RAGGED = msg(
    "Row {row} of the {key} has {found} hexes, but each row of the board has {wanted}. Make them equal."
)
UNKNOWN_SIGN = msg("“{sign}” in row {row} of the board is not a map symbol. Use one of: {signs}")
TIDE_ROWS = msg("The tide has {found} rows, and the board has {wanted}. Make them equal.")
NO_TIDE = msg(
    "Hex {hex} is water, so it needs a tide. Give its direction as an hour of the clock, from 1 to 12."
)
NO_LINE = msg("The board has no western line. Mark the hexes beyond it (<).")
NO_SHIP = msg("The map needs [ships.{key}], with its name and bars.")
BAD_KEY = msg("cannot be a ship's key. Use a short name, such as tomomori.")
TWO_EMPERORS = msg("Antoku (A) is on the board more than once. Keep one.")
HEADS = msg("The {side} start in three formations. Mark three leaders' hexes ({sign}), not {found}.")
LEADERS = msg(
    "The {side} need three leaders, not {found} ({keys}). Antoku is one unless he has his own hex (A)."
)
FLEET = msg("The {side} have {wanted} ships, leaders included. Mark {wanted} starting hexes, not {found}.")

# For the editor, where a message above names a file's key or sign.
UNNAMED_SHIP = msg("Every map has this ship, so it needs a name.")
LEADER_ROWS = msg(
    "The {side} need three named leaders, not {found}. Antoku counts as one unless he has his own hex."
)
LEADER_HEXES = msg("The {side} start in three formations. Paint three leaders' hexes, not {found}.")
PAINT_THE_LINE = msg("The board has no western line. Paint the hexes beyond it.")
PAINT_THE_TIDE = msg("Every sea hex needs a tide. Tap one of the tide arrows.")
TWO_EMPEROR_HEXES = msg("Antoku is on the board more than once. Keep one.")
