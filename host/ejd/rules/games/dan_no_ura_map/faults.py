"""What can be wrong with a map."""

from ejd.words import Words

# These four follow the name of a key.
UNKNOWN_KEY = Words(
    "means nothing in a map. Use one of: {keys}.", "はマップでは使えません。使えるのは {keys} です。"
)
NOT_TEXT = Words("needs text of 1 to {longest} characters.", "には1〜{longest}文字の文字列が必要です。")
NOT_A_NUMBER = Words(
    "needs a whole number from {lowest} to {highest}.", "には {lowest}〜{highest} の整数が必要です。"
)
NOT_ROWS = Words(
    "needs a list of 1 to {largest} rows in quotes, each of 1 to {largest} hexes.",
    "には、引用符で囲んだ1〜{largest}行（各行1〜{largest}ヘクス）のリストが必要です。",
)

RAGGED = Words(
    "Row {row} of the {key} has {found} hexes, and the board has {wanted} to a row. Make them equal.",
    "{key} の{row}行目は{found}ヘクスですが、盤の1行は{wanted}ヘクスです。数をそろえてください。",
)
UNKNOWN_SIGN = Words(
    "“{sign}” in row {row} of the board means nothing. Use one of: {signs}",
    "盤の{row}行目の「{sign}」は使えません。使えるのは次の記号です：{signs}",
)
TIDE_ROWS = Words(
    "The tide has {found} rows, and the board has {wanted}. Make them equal.",
    "潮（tide）は{found}行ですが、盤は{wanted}行です。数をそろえてください。",
)
NO_TIDE = Words(
    "Hex {hex} is water, so it needs a tide. Give its direction as an hour of the clock, from 1 to 12.",
    "ヘクス {hex} は海なので、潮の向き（時計の1〜12時）が必要です。",
)
NO_LINE = Words(
    "The board has no western line. Mark the hexes beyond it (<).",
    "西の線がありません。線の向こう側のヘクス（<）を指定してください。",
)
NO_SHIP = Words(
    "The map needs [ships.{key}], with its name and bars.", "[ships.{key}]（名前とバー）が必要です。"
)
BAD_KEY = Words(
    "cannot be a ship's key. Use a short name, such as tomomori.",
    "は船のキーにできません。tomomori のような短い名前にしてください。",
)
TWO_EMPERORS = Words(
    "Antoku (A) is on the board more than once. Keep one.",
    "安徳天皇（A）が盤上に複数あります。1つにしてください。",
)
HEADS = Words(
    "The {side} start in three formations. Mark three leaders' hexes ({sign}), not {found}.",
    "{side}は3隊で始めます。武将のヘクス（{sign}）は{found}個でなく3個にしてください。",
)
LEADERS = Words(
    "The {side} need three leaders, not {found} ({keys}). Antoku is one unless he has his own hex (A).",
    "{side}の武将は3人必要ですが、{found}人です（{keys}）。安徳天皇は専用のヘクス（A）がなければ武将に数えます。",
)
FLEET = Words(
    "The {side} have {wanted} ships, leaders included. Mark {wanted} starting hexes, not {found}.",
    "{side}は武将を含めて{wanted}隻です。開始ヘクスを{found}個でなく{wanted}個にしてください。",
)
