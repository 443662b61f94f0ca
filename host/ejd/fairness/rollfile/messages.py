"""What the reader says, in English and Japanese."""

from ejd.core.messages import msg

# What was read.
READ = msg("Read {name} as {how}.")
SUMMARY = msg("{rolls}; faces 1-6: {counts}")
A_LIST = msg("a list of faces")
AN_EXPORT = msg("an ejd export")
SIX_COUNTS = msg("a table of six counts")
FACES_IN = msg("a table with the faces in {columns}")
COUNTS_IN = msg("a table with the counts in {columns}")
MATCHES = msg("the faces in {patterns}")
IN_SHEET = msg("{how} ({sheet})")
COLUMN = msg("column {number}")
TITLED_COLUMN = msg("column {number} ({title})")
SHEET = msg("sheet {name}")

# What was left out.
LEFT_OUT = msg("Left out: {kinds}.")
TIMES = msg("{kind} ({times:,})")
TITLES = msg("title lines")
TOTALS = msg("rows of totals")
EMPTY = msg("rows with no face")
OTHER_LINES = msg("other lines")
OTHER_DICE = msg("rolls of other dice")
REPEATS = msg("rows that repeated an earlier roll")
TAKEN_BACK = msg("rolls taken back")

# Places.
AT = msg("{place}: {message}")
LINE = msg("line {line}")
CELL = msg("cell {cell}")

# Questions.
CHOOSE = msg("{sample}\nSay how to read it, for example:")
OFFER = msg("\n  {flags}  {summary} ({how})")
USE_MATCH = msg("{sample}\nGive the words around each face, as in --match 'rolled a {{}}'.")
USE_COLUMN = msg("{sample}\nSay what to read with --column, --as or --sheet.")
ROLLS_OR_COUNTS = msg("these numbers could be rolls, or a count for each face.")
RUNS = msg("each digit of these numbers could be a roll.")
WHICH_COLUMN = msg("the column titles do not show which column holds the faces.")
WHICH_COUNTS = msg("several rows or columns could hold the counts.")
UNEXPLAINED = msg("{column} holds {cell}, which may change what counts as a roll.")
HAS_WORDS = msg("{text} has words in it, so it is not clear which numbers are rolls.")
NUMBER_AS_TITLE = msg("{text} could be a title, or part of the data.")
WHICH_SHEET = msg("several sheets hold numbers.")

# Refusals.
NO_ROLLS = msg("it holds no rolls.")
NOT_A_FACE = msg("{cell} is not a face of a six-sided die. Correct it or remove it.")
NOT_SIX_COUNTS = msg("{cell} is not a face of a six-sided die, and counts would be exactly six numbers.")
REMARK = msg("{text} is neither a face nor a count. Remove it, or put # before it.")
NOT_A_COUNT = msg("{cell} is not a count. Write a whole number.")
NO_COUNTS = msg("it does not hold counts. Give six numbers, or each face with its count.")
OTHER_DIE = msg("{die} is not a six-sided die.")
ONLY_OTHER_DICE = msg("none of its rolls is of a six-sided die.")
ONLY_SUMS = msg("it shows only sums of several dice, not each die's face.")
NO_COLUMN = msg("it has no column {name}.")
NO_SHEET = msg("it has no sheet {name}.")
NO_MATCH = msg("no line holds {patterns}.")
NO_PLACEHOLDER = msg("{pattern} does not say where the face is. Put {{}} in its place.")
BAD_JSON = msg("this is not a roll. Write an array of JSON objects, or one object a line.")
OPEN_QUOTE = msg("a cell opens a quotation mark that is never closed, or goes on after it.")
NOT_TEXT = msg("it is not a text file in a known encoding. Save the rolls as UTF-8 text, CSV or .xlsx.")
DATABASE = msg("it is a database, not a file of rolls.")
BAD_WORKBOOK = msg(
    "it is an archive, a damaged or locked workbook, or another spreadsheet's own format. "
    "Save the sheet as CSV, or as .xlsx."
)
TOO_LARGE = msg("it is over the limit of {megabytes} MB. Give six counts instead.")
TOO_LARGE_UNPACKED = msg("it is over the limit of {megabytes} MB when unpacked. Save the sheet as CSV.")
TOO_LONG = msg("a line or a JSON array is over the limit of {most:,} characters. Put one roll a line.")
TOO_MANY_DEVICES = msg("it names over {most} devices. Split the file.")
