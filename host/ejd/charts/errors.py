"""Error messages for chart files. Most are printed after the name of a key."""

from ejd.core.messages import msg

# The file as a whole
AT_LINE = msg("{file}, line {line}: {cause}")
IN_FILE = msg("{file}: {cause}")
OVERSIZED = msg("it is over 1 MB. Check that it is the right file.")
LONG_TEXT = msg("this text is far too long. Shorten it.")
NOT_TOML = msg("this is not TOML. Put text in quotes, or # before a comment.")
UNREADABLE = msg('{shown} cannot be read ({cause}). Write key = 3, key = "text" or [section].')
GIVEN_TWICE = msg("{shown} cannot be read ({cause}). It is given twice; keep one.")
TOO_DEEP = msg("a value is far too long or too deeply nested. Check the file.")
NO_ROWS = msg("it has no [units.NAME], [tables.NAME] or [contests.NAME]. A chart needs at least one row.")
NEWER_FORMAT = msg("is {version}, but this ejd reads formats up to {newest}. Upgrade ejd to open the chart.")
NO_SUCH_FORMAT = msg("is {version}. Write format = 1.")
NEEDS_FORMAT_2 = msg('is 1, but contests and "unknown" tables need format 2. Write format = 2.')

# Any key
REPEATS = msg("repeats {first}. Keep one of them.")
UNKNOWN_KEY = msg("is not a known key. The keys here are: {keys}.")
NOT_A_SECTION = msg("must be a section. Start it with [{example}] on a line of its own.")
TOO_MANY_ROWS = msg("has more than {most} rows. Split the chart in two.")
EMPTY_KEY = msg("has an empty key. Give the row a short name.")
NOT_TEXT = msg("must be text. Put it in quotes.")
FAR_TOO_LONG = msg("is far too long. Shorten it.")
CONTROL_CHARACTER = msg("holds a control character. Type it again as plain text.")
NOT_WHOLE = msg("must be a small whole number, such as 3.")
NOT_A_CHOICE = msg("is {typed}. Choose one of: {choices}.")

# Bars
CROWDED_SIDE = msg("has more than {most} rows on one side. Split the chart in two.")
BAR_RANGE = msg("must be the shortest and the longest bar, within 0-6, such as [1, 5].")
BAR_LENGTH = msg("is {length}, but this chart's bars cover {shortest} to {longest} columns.")
NO_SIDE = msg('has no side. Add side = "left" or side = "right".')
NOT_A_SIDE = msg('is {typed}. Write "left" or "right".')

# Tables
NO_CELLS = msg('has no cells. Add cells = ["a", "b", "c", "d", "e", "f"].')
NOT_SIX = msg("has {count} cells. Give six, one for each lamp: {example}.")
NOT_A_LIST = msg("is not a list. Give six, one for each lamp: {example}.")

# Contests
LACKS = msg('has no {key}. Add {key} = {example}, or {key} = "unknown" to enter it later.')
BONUS = msg("gives lamp {face} a bonus that is not a whole number from -{most} to {most}. Write 0 for none.")
NO_OUTCOMES = msg(
    'needs a list of 1 to {most} outcomes, such as outcomes = [{{ from = 1, result = "retreats" }}].'
)
NO_RESULT = msg('has no result. Say what happens to the loser: result = "retreats".')
THRESHOLD = msg("must be a number from 1 to {most}, since equal totals are always a tie.")
PART_OF_A_POINT = msg("is {start}, but a difference is a whole number. Round it, or compare by ratio.")
OUT_OF_ORDER = msg(
    "is {start}, but an earlier outcome starts from {before}. Each must start higher than the one before."
)
