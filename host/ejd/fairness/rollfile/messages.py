"""What the reader says, in English and Japanese."""

from ejd.words import Words

# What was read.
READ = Words("Read {name} as {how}.", "{name} を、{how}として読みました。")
SUMMARY = Words("{rolls}; faces 1-6: {counts}", "{rolls}。1〜6 の目：{counts}")
A_LIST = Words("a list of faces", "出目の一覧")
AN_EXPORT = Words("an ejd export", "ejd の書き出しファイル")
SIX_COUNTS = Words("a table of six counts", "6つの目の回数")
FACES_IN = Words("a table with the faces in {columns}", "{columns}に出目がある表")
COUNTS_IN = Words("a table with the counts in {columns}", "{columns}に回数がある表")
MATCHES = Words("the faces in {patterns}", "{patterns} に当てはまる出目")
IN_SHEET = Words("{how} ({sheet})", "{how}（{sheet}）")
COLUMN = Words("column {number}", "{number}列目")
TITLED_COLUMN = Words("column {number} ({title})", "{number}列目（{title}）")
SHEET = Words("sheet {name}", "シート {name}")

# What was left out.
LEFT_OUT = Words("Left out: {kinds}.", "除いたもの：{kinds}。")
TIMES = Words("{kind} ({times:,})", "{kind} {times:,}件")
TITLES = Words("title lines", "表題の行")
TOTALS = Words("rows of totals", "集計の行")
EMPTY = Words("rows with no face", "出目のない行")
OTHER_LINES = Words("other lines", "その他の行")
OTHER_DICE = Words("rolls of other dice", "別のダイスの出目")
REPEATS = Words("rows that repeated an earlier roll", "重複した出目")
TAKEN_BACK = Words("rolls taken back", "取り消された出目")

# Places.
AT = Words("{place}: {message}", "{place}：{message}")
LINE = Words("line {line}", "{line}行目")
CELL = Words("cell {cell}", "セル {cell}")

# Questions.
CHOOSE = Words("{sample}\nSay how to read it, for example:", "{sample}\n読み方を指定してください。例：")
OFFER = Words("\n  {flags}  {summary} ({how})", "\n  {flags}  {summary}（{how}）")
USE_MATCH = Words(
    "{sample}\nGive the words around each face, as in --match 'rolled a {{}}'.",
    "{sample}\n出目の前後の文字を --match '出目は{{}}' のように指定してください。",
)
USE_COLUMN = Words(
    "{sample}\nSay what to read with --column, --as or --sheet.",
    "{sample}\n読む場所を --column、--as、--sheet で指定してください。",
)
ROLLS_OR_COUNTS = Words(
    "these numbers could be rolls, or a count for each face.", "出目とも、各目の回数とも読めます。"
)
RUNS = Words("each digit of these numbers could be a roll.", "数の各桁が出目かどうか分かりません。")
WHICH_COLUMN = Words(
    "the titles do not say which one column holds the faces.",
    "どの列が出目なのか、見出しからは決まりません。",
)
WHICH_COUNTS = Words(
    "several rows or columns could hold the counts.", "回数とみられる行または列が複数あります。"
)
UNEXPLAINED = Words(
    "{column} holds {cell}, which may change what counts as a roll.",
    "{column}に {cell} があり、どれを出目として数えるかが決まりません。",
)
HAS_WORDS = Words(
    "{text} has words in it, so it is not clear which numbers are rolls.",
    "{text} には文字が含まれているため、どの数が出目なのか分かりません。",
)
WHICH_SHEET = Words("several sheets hold numbers.", "数の入ったシートが複数あります。")

# Refusals.
NO_ROLLS = Words("it holds no rolls.", "出目がありません。")
NOT_A_FACE = Words(
    "{cell} is not a face of a six-sided die. Correct it or remove it.",
    "{cell} は6面ダイスの目ではありません。修正するか削除してください。",
)
NOT_SIX_COUNTS = Words(
    "{cell} is not a face of a six-sided die, and counts would be exactly six numbers.",
    "{cell} は6面ダイスの目ではありません。回数であれば、数をちょうど6つにしてください。",
)
REMARK = Words(
    "{text} is neither a face nor a count. Remove it, or put # before it.",
    "{text} は出目でも回数でもありません。削除するか、前に # を付けてください。",
)
NO_FACE = Words(
    "this row has no face. Write its face, or Total.",
    "この行には目がありません。目か「合計」を書いてください。",
)
NOT_A_COUNT = Words(
    "{cell} is not a count. Write a whole number.", "{cell} は回数として読めません。整数で書いてください。"
)
NO_COUNTS = Words(
    "it does not hold counts. Give six numbers, or each face with its count.",
    "回数の表として読めません。6つの数か、各目とその回数を書いてください。",
)
OTHER_DIE = Words("{die} is not a six-sided die.", "{die} は6面ダイスではありません。")
ONLY_OTHER_DICE = Words("none of its rolls is of a six-sided die.", "6面ダイスの出目がありません。")
ONLY_SUMS = Words(
    "it shows only sums of several dice, not each die's face.",
    "複数のダイスの合計だけで、それぞれの出目がありません。",
)
NO_COLUMN = Words("it has no column {name}.", "{name} という列はありません。")
NO_SHEET = Words("it has no sheet {name}.", "{name} というシートはありません。")
NO_MATCH = Words("no line holds {patterns}.", "{patterns} に当てはまる行がありません。")
NO_PLACEHOLDER = Words(
    "{pattern} does not say where the face is. Put {{}} in its place.",
    "{pattern} には出目の位置がありません。その位置に {{}} を書いてください。",
)
BAD_JSON = Words(
    "this is not a roll. Write an array of JSON objects, or one object a line.",
    "出目として読めません。JSON オブジェクトを配列にするか、1行に1つ書いてください。",
)
OPEN_QUOTE = Words(
    "a cell opens a quotation mark that is never closed, or goes on after it.",
    "セルの引用符が閉じていないか、閉じた後に文字が続いています。",
)
NOT_TEXT = Words(
    "it is not a text file in a known encoding. Save the rolls as UTF-8 text, CSV or .xlsx.",
    "テキストファイルとして読めません。出目を UTF-8 のテキスト、CSV、.xlsx のどれかで保存してください。",
)
DATABASE = Words(
    "it is a database, not a file of rolls.", "データベースであり、出目のファイルではありません。"
)
BAD_WORKBOOK = Words(
    "it is an archive, a damaged or locked workbook, or another spreadsheet's own format. "
    "Save the sheet as CSV, or as .xlsx.",
    "圧縮ファイル、壊れているか保護されたブック、または別の表計算の形式です。"
    "CSV か .xlsx で保存してください。",
)
TOO_LARGE = Words(
    "it is over the limit of {megabytes} MB. Give six counts instead.",
    "上限の {megabytes} MB を超えています。代わりに6つの目の回数を渡してください。",
)
TOO_LARGE_UNPACKED = Words(
    "it is over the limit of {megabytes} MB when unpacked. Save the sheet as CSV.",
    "展開すると上限の {megabytes} MB を超えます。シートを CSV で保存してください。",
)
TOO_LONG = Words(
    "a line or a JSON array is over the limit of {most:,} characters. Put one roll a line.",
    "1行（または JSON の配列）が上限の {most:,} 文字を超えています。1行に1つずつ書いてください。",
)
TOO_MANY_DEVICES = Words(
    "it names over {most} devices. Split the file.",
    "装置が {most} 台を超えています。ファイルを分けてください。",
)
