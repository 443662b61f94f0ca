"""Why a file of rolls is refused or unclear. Each sentence completes "FILE: "."""

import re

from ejd.fairness.rollfile.cells import RollFileError, shown
from ejd.words import Words, sentences

__all__ = [
    "ALL_ZERO", "DECIMAL_OR_THOUSANDS", "FOUR_OR_FIVE", "LIST_OR_COUNTS", "NAMED_COUNTS", "NOT_A_COUNT",
    "NOT_SIX_COUNTS", "NO_ROLLS", "NO_SHEETS", "NUMBERED_OR_COUNTS", "NUMBERING_OR_ROLLS",
    "ODD_NUMBERING",
    "ONE_A_ROW",
    "ROLLS_OR_COUNTS", "SEVERAL_COLUMNS", "SEVERAL_SHEETS", "SHARES_OR_THOUSANDS", "SHORT_RUNS",
    "UNEVEN_TALLY", "UNEXPLAINED", "UNSURE_ROW", "another_die", "missing_face", "no_column",
    "no_such_column", "no_such_sheet", "not_a_face", "sheet_named", "stray_number",
]  # fmt: skip

ONE_A_ROW = "If each row is a roll, add --as rolls."  # for a terminal
NO_ROLLS = Words(
    "it holds no rolls. Write one face, 1 to 6, on each line; or six counts.",
    "出目がありません。1〜6 の目を1行に1つずつ、または6つの目の回数を書いてください。",
)
NOT_SIX_COUNTS = Words(
    "it is not six counts. Give six numbers, or a row for each face with its count.",
    "6つの目の回数ではありません。6つの数か、目ごとに回数を書いた行にしてください。",
)
SHORT_RUNS = Words(
    "its numbers are not faces, unless each digit is a roll.",
    "数字の1桁ずつが出目でないかぎり、6面ダイスの目ではありません。",
)
ODD_NUMBERING = Words(
    "its rows could be numbered rolls, but look like counts of more than one six-sided die.",
    "番号付きの出目とも読めますが、6面ダイス1個のものではない回数の表のようです。",
)
UNEVEN_TALLY = Words(
    "{column} looks like counts, but the faces 1 to 6 do not have one row each.",
    "{column} は回数のようですが、1〜6 の目が1行ずつになっていません。",
)
UNEXPLAINED = Words(
    "nothing says what {column} is. If those are the rolls, it is not a six-sided die.",
    "{column} が何の数か分かりません。それが出目なら、6面ダイスではありません。",
)
UNSURE_ROW = Words(
    "line {line} ({text}) is not like the other rows, and its numbers may or may not be rolls.",
    "{line}行目（{text}）は他の行と形が違い、その数字が出目かどうか分かりません。",
)
NAMED_COUNTS = Words(
    "it has six numbers, but nothing says that they count the faces 1 to 6, in that order.",
    "数は6つありますが、順に 1〜6 の目の回数かどうか分かりません。",
)
ROLLS_OR_COUNTS = Words(
    "its six numbers could be six rolls, or a count for each face.",
    "6つの数は、6回の出目とも、目ごとの回数とも読めます。",
)
NUMBERED_OR_COUNTS = Words(
    "it could be six numbered rolls, or a count for each face.",
    "番号付きの6回の出目とも、目ごとの回数とも読めます。",
)
LIST_OR_COUNTS = Words(
    "it could be rolls, or a count for each face.", "出目の並びとも、目ごとの回数とも読めます。"
)
NUMBERING_OR_ROLLS = Words(
    "its first numbers in each row could be rolls, or could number the rows or the players.",
    "各行の最初の数は、出目とも、行やプレイヤーの番号とも読めます。",
)
SEVERAL_COLUMNS = Words(
    "columns {columns} could each be the {what}.", "列 {columns} のどれが{what}か分かりません。"
)
SEVERAL_SHEETS = Words("more than one of its sheets could be the rolls.", "どのシートが出目か分かりません。")
NO_SHEETS = Words("it is not a workbook, and has no sheets.", "ブックではないので、シートはありません。")
NOT_A_COUNT = Words(
    "{text} is not a count. Give how many times each face came up, as a whole number from 0 to {most:,}.",
    "{text} は回数ではありません。目ごとの出た回数を、0〜{most:,} の整数で書いてください。",
)
DECIMAL_OR_THOUSANDS = Words(
    "{text} could be a decimal or thousands. Write plain digits.",
    "{text} は小数とも桁区切りとも読めます。数字だけで書いてください。",
)
SHARES_OR_THOUSANDS = Words(
    "its numbers could be percentages or thousands. Write counts in plain digits.",
    "百分率とも桁区切りとも読めます。回数を数字だけで書いてください。",
)
FOUR_OR_FIVE = Words(
    "a group of four strokes could stand for four or for five. Write the counts in digits.",
    "4本の線のまとまりは、4 とも 5 とも読めます。回数を数字で書いてください。",
)
ALL_ZERO = Words(
    "every count is 0. Give how many times each face came up.",
    "回数がすべて 0 です。目ごとの出た回数を書いてください。",
)


def missing_face(face: int) -> RollFileError:
    words = Words(
        "it looks like a table of counts, with no row for face {face}. Add one, with 0 if it never came up.",
        "回数の表のようですが、{face} の目の行がありません。一度も出ていなければ 0 として加えてください。",
    )
    return RollFileError(words.fill(face=face), hint=ONE_A_ROW)


def sheet_named(name: object) -> Words:
    return Words("sheet {name}", "シート {name}").fill(name=shown(str(name)))


def no_such_sheet(wanted: str, names: list[str]) -> RollFileError:
    words = Words(
        "it has no sheet {wanted}. It has {names}.",
        "{wanted} というシートはありません。あるのは {names} です。",
    )
    return RollFileError(words.fill(wanted=shown(wanted), names=", ".join(map(shown, names[:20]))))


def not_a_face(text: str, line: int | None, many: bool = False) -> RollFileError:
    """`many`: it is no slip, since a good part of the file is like it."""
    cause = Words("{text} is not a face.", "{text} はダイスの目ではありません。").fill(text=shown(text))
    if many:
        fix = Words(
            "Many of its numbers are not 1 to 6: this is not a six-sided die, and no other is judged.",
            "1〜6 以外の数が多いので、6面ダイスの出目ではありません。調べられるのは6面ダイスだけです。",
        )
    else:
        fix = Words(
            "Write a whole number from 1 to 6, or remove it.", "1〜6 の整数に直すか、削除してください。"
        )
    counts = Words("A table of counts has exactly six.", "回数の表なら、数はちょうど6つです。")
    return RollFileError(
        sentences(cause, fix, *([counts] if re.fullmatch(r"\d{2,}", text.strip()) else [])), line
    )


def another_die(text: str, line: int | None = None) -> RollFileError:
    words = Words(
        "{text} is not a six-sided die. Only single rolls of one, faces 1 to 6, can be judged.",
        "{text} は6面ダイスではありません。調べられるのは、6面ダイス1個ずつの出目（1〜6）だけです。",
    )
    return RollFileError(words.fill(text=shown(text)), line)


def stray_number(text: str, line: int) -> RollFileError:
    words = Words(
        "this row is not like the others, and its {text} may be a roll. Write it as they are, or remove it.",
        "この行は他の行と形が違い、{text} が出目かどうか分かりません。他の行に合わせるか、削除してください。",
    )
    return RollFileError(words.fill(text=shown(text)), line)


def no_column(columns: Words) -> RollFileError:
    words = Words(
        "no column holds faces, 1 to 6; it has {columns}. Title the column of rolls 'face'. A table of "
        "counts needs all six faces, and only those, down its side or along its top.",
        "1〜6 の目の列がありません（あるのは{columns}）。出目の列の見出しを「出目」にしてください。"
        "回数の表には、縦か横に 1〜6 の目がすべて必要です。",
    )
    return RollFileError(words.fill(columns=columns), hint="Or name a column with --column.")


def no_such_column(wanted: str, columns: Words) -> RollFileError:
    words = Words(
        "it has no column {wanted} of numbers. It has {columns}.",
        "{wanted} という数の列はありません。あるのは{columns} です。",
    )
    return RollFileError(words.fill(wanted=shown(wanted), columns=columns))
