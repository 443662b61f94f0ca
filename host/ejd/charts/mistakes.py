"""What can be wrong in a chart file. Most of these follow the name of a key."""

from ejd.words import Words

# The file as a whole
AT_LINE = Words("{file}, line {line}: {cause}", "{file} の {line} 行目：{cause}")
IN_FILE = Words("{file}: {cause}", "{file}：{cause}")
OVERSIZED = Words(
    "it is over 1 MB. Check that it is the right file.",
    "1 MB を超えています。正しいファイルか確かめてください。",
)
LONG_TEXT = Words("this text is far too long. Shorten it.", "文字列が長すぎます。短くしてください。")
NOT_TOML = Words(
    "this is not TOML. Put text in quotes, or # before a comment.",
    "TOML の書式ではありません。文字列は引用符で囲み、コメントの前には # を付けてください。",
)
UNREADABLE = Words(
    '{shown} cannot be read ({cause}). Write key = 3, key = "text" or [section].',
    '{shown} を読み取れません。key = 3、key = "文字列"、[section] のいずれかの形で書いてください。',
)
GIVEN_TWICE = Words(
    "{shown} cannot be read ({cause}). It is given twice; keep one.",
    "{shown} が重複しています。どちらか一方を消してください。",
)
TOO_DEEP = Words(
    "a value is far too long or too deeply nested. Check the file.",
    "値が長すぎるか、入れ子が深すぎます。ファイルを確かめてください。",
)
NO_ROWS = Words(
    "it has no [units.NAME], [tables.NAME] or [contests.NAME]. A chart needs at least one row.",
    "[units.名前]、[tables.名前]、[contests.名前] がどれもありません。判定表には1行以上が必要です。",
)
NEWER_FORMAT = Words(
    "is {version}, but this ejd reads formats up to {newest}. Upgrade ejd to open the chart.",
    "が {version} ですが、この ejd が読めるのは {newest} までです。ejd を更新してください。",
)
NO_SUCH_FORMAT = Words("is {version}. Write format = 1.", "が {version} です。format = 1 と書いてください。")
NEEDS_FORMAT_2 = Words(
    'is 1, but contests and "unknown" tables need format 2. Write format = 2.',
    'が 1 ですが、contests や "unknown" の表には形式 2 が必要です。format = 2 と書いてください。',
)

# Any key
REPEATS = Words(
    "repeats {first}. Keep one of them.", "は {first} と重複しています。どちらかを消してください。"
)
UNKNOWN_KEY = Words(
    "is not a known key. The keys here are: {keys}.", "というキーはありません。ここで使えるキー：{keys}。"
)
NOT_A_SECTION = Words(
    "must be a section. Start it with [{example}] on a line of its own.",
    "はセクションにしてください。[{example}] だけの行で始めます。",
)
TOO_MANY_ROWS = Words(
    "has more than {most} rows. Split the chart in two.",
    "が {most} 行を超えています。判定表を2つに分けてください。",
)
EMPTY_KEY = Words(
    "has an empty key. Give the row a short name.", "のキーが空です。短い名前を付けてください。"
)
NOT_TEXT = Words("must be text. Put it in quotes.", "は文字列にしてください。引用符で囲みます。")
FAR_TOO_LONG = Words("is far too long. Shorten it.", "が長すぎます。短くしてください。")
CONTROL_CHARACTER = Words(
    "holds a control character. Type it again as plain text.",
    "に制御文字が含まれています。普通の文字で入力し直してください。",
)
NOT_WHOLE = Words("must be a small whole number, such as 3.", "は 3 のような小さな整数にしてください。")
NOT_A_CHOICE = Words(
    "is {typed}. Choose one of: {choices}.", "が {typed} です。次のどれかにしてください：{choices}。"
)

# Bars
CROWDED_SIDE = Words(
    "has more than {most} rows on one side. Split the chart in two.",
    "が片側で {most} 行を超えています。判定表を2つに分けてください。",
)
BAR_RANGE = Words(
    "must be the shortest and the longest bar, within 0-6, such as [1, 5].",
    "には、最短と最長のバーを 0〜6 の範囲で [1, 5] のように書いてください。",
)
BAR_LENGTH = Words(
    "is {length}, but this chart's bars cover {shortest} to {longest} columns.",
    "が {length} ですが、この判定表のバーは {shortest}〜{longest} 列です。",
)
NO_SIDE = Words(
    'has no side. Add side = "left" or side = "right".',
    'に side がありません。side = "left" か side = "right" を加えてください。',
)
NOT_A_SIDE = Words(
    'is {typed}. Write "left" or "right".', 'が {typed} です。"left" か "right" と書いてください。'
)

# Tables
NO_CELLS = Words(
    'has no cells. Add cells = ["a", "b", "c", "d", "e", "f"].',
    'に cells がありません。cells = ["a", "b", "c", "d", "e", "f"] を加えてください。',
)
NOT_SIX = Words(
    "has {count} cells. Give six, one for each lamp: {example}.",
    "が {count} 個あります。ランプごとに1つ、{example} のように6個書いてください。",
)
NOT_A_LIST = Words(
    "is not a list. Give six, one for each lamp: {example}.",
    "がリストではありません。ランプごとに1つ、{example} のように6個書いてください。",
)

# Contests
LACKS = Words(
    'has no {key}. Add {key} = {example}, or {key} = "unknown" to enter it later.',
    "に {key} がありません。{key} = {example} を加えてください。"
    '後で入力するなら {key} = "unknown" とします。',
)
BONUS = Words(
    "gives lamp {face} a bonus that is not a whole number from -{most} to {most}. Write 0 for none.",
    "のランプ {face} の値が -{most}〜{most} の整数ではありません。加算がなければ 0 と書いてください。",
)
NO_OUTCOMES = Words(
    'needs a list of 1 to {most} outcomes, such as outcomes = [{{ from = 1, result = "retreats" }}].',
    'には、outcomes = [{{ from = 1, result = "退却" }}] のように結果を 1〜{most} 個書いてください。',
)
NO_RESULT = Words(
    'has no result. Say what happens to the loser: result = "retreats".',
    'に result がありません。result = "退却" のように、負けた側がどうなるかを書いてください。',
)
THRESHOLD = Words(
    "must be a number from 1 to {most}, since equal totals are always a tie.",
    "は 1〜{most} の数にしてください。合計が同じなら常に引き分けです。",
)
PART_OF_A_POINT = Words(
    "is {start}, but a difference is a whole number. Round it, or compare by ratio.",
    "が {start} ですが、差は整数です。整数に直すか、比で比べてください。",
)
OUT_OF_ORDER = Words(
    "is {start}, but an earlier outcome starts from {before}. Each must start higher than the one before.",
    "が {start} ですが、前の結果は {before} からです。後の結果ほど大きい値にしてください。",
)
