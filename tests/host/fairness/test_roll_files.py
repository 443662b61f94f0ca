"""Files of rolls: what is read, what is asked about, and what is refused."""

import io
import json
import random
import shlex

import openpyxl
import pytest
from click.testing import CliRunner

from ejd.cli import cli
from ejd.fairness.rollfile import Choice, RollFileError, UnclearFileError, read_file, source
from tests.support.roll_file_shapes import counts_of, workbook

FACES = random.Random(1).choices(range(1, 7), k=40)
COUNTS = counts_of(FACES)
WOLF = [3246, 3449, 2897, 2841, 3635, 3932]


def read(content, **choice):
    data = content if isinstance(content, bytes) else content.encode()
    return read_file(io.BytesIO(data), "rolls.csv", Choice(**choice))


def asked(content, **choice):
    with pytest.raises(UnclearFileError) as question:
        read(content, **choice)
    return question.value


def offers(content):
    return {choice.flags(): reading.counts for choice, reading in asked(content).offers}


def lines(pattern, values=FACES, top="", bottom=""):
    made = (pattern.format(n=n, v=v, p=n % 2 + 1) + "\n" for n, v in enumerate(values, 1))
    return top + "".join(made) + bottom


def rows_of(width, mark, pattern="{v}", top=""):
    rows = [mark.join(map(str, FACES[at : at + width])) for at in range(0, len(FACES), width)]
    return lines(pattern, rows, top)


ROLL_FILES = {
    "old mac": lines("{v}").replace("\n", "\r"),
    "blank lines and padding": lines("  {v}\t\n"),
    "title with a comma": lines("{v}", top="My red die, 3 May 2024\n\nface\n"),
    "comments": lines("{v} # noted", top="# Tuesday\n"),
    "decimals": lines("{v}.0"),
    "exponents": lines("{n},{v}E+00", top="No,Roll\n"),
    "decimal commas": lines("{n};{v},00", top="Nr;Wurf\n"),
    "quoted": lines('"{n}","{v}"', top='"Roll","Result"\n'),
    "count numbers the rows": lines("{n},{v}", top="count,face\n"),
    "hash heads the numbers": lines("{n},{v}", top="#,Roll\n"),
    "excel's hint": lines("{n};{v};;", top="sep=;\nDice night;;;\nn;face;;\n", bottom=";;;\n"),
    "preamble": lines("2024-05-03 19:{n:02},{v},ok", top="Rolls:,40\nDie,red\n\ntime,result,note\n"),
    "totals": lines("{n},{v}", top="n,face\n", bottom="Min,1\nTotal,140\nAverage,3\n"),
    "a player called Max": lines("Max,{v}", top="Name,Roll\n"),
    "header again": lines("{n},{v}", top="n,face\n").replace("\n21,", "\nn,face\n21,"),
    "an empty cell": lines("{n},{v}", top="n,face\n", bottom="41,\n"),
    "markdown": lines("| {n} | {v} |", top="| n | face |\n|---|---|\n"),
    "spaces": lines("Ann  {v}", top="Name Roll\n"),
    "several faces in a cell": rows_of(4, " ", "{n},{v}", "Game,Rolls\n"),
    "several faces in each of a few cells": rows_of(10, " ", "{n},{v}", "Game,Rolls\n"),
    "a line break in a note": lines('"fell off,\nrolled again",{v}', top="Note,Roll\n"),
    "json lines in a fence": lines('{{"face": {v}}}', top="```json\n", bottom="```\n"),
    "slashes": rows_of(8, " / "),
    "json array": json.dumps(FACES, indent=2),
    "a day as the title": lines("{v}", top="5/3\n"),
    "a year as the title": lines("{v}", top="2026\n"),
    "json with its die": json.dumps({"sides": 6, "rolls": FACES}),
    "a wide comma in a note": lines("はい、次，{n}番,{v}", top="メモ,出目\n"),
    "a wide backslash in json": lines('{{"note": "＼(^o^)／", "face": {v}}}'),
    "a year above the header": lines("{n},{v}", top="2026,\nNo,Roll\n"),
    "json lines": lines('{{"face": {v}}}'),
    "json lines, spaced out": lines('{{"face": {v}}}\n', top="\n# Tuesday\n"),
    "dashes": rows_of(8, "-"),
    "pips": "".join("⚀⚁⚂⚃⚄⚅"[face - 1] for face in FACES),
    "western code page": lines("{n};{v}", top="Würfel\nN°;Résultat\n").encode("cp1252"),
}


@pytest.mark.parametrize("name", ROLL_FILES)
def test_rolls_are_read_in_order(name):
    [rolls] = read(ROLL_FILES[name]).sets
    assert list(rolls.faces) == FACES


COUNT_FILES = {
    "no header": lines("{n} {v}", WOLF),
    "colons": lines("{n}: {v} times", WOLF),
    "braces": str(dict(enumerate(WOLF, 1))),
    "json": json.dumps(dict(enumerate(WOLF, 1))),
    "json list": json.dumps({"counts": WOLF}),
    "named faces": lines("Face {n};{v}", WOLF, top="Wolf's white die\n", bottom="Total;20000\n"),
    "counts first": lines("{v},{n}", WOLF, top="frequency,face\n"),
    "with shares": lines("{n},{v},16.2%", WOLF, top="face,n,share\n"),
    "with expected": lines("{n},{v},3333", WOLF, top="face,observed,expected\n"),
    "across": "1,2,3,4,5,6\n3246,3449,2897,2841,3635,3932\n",
    "across, labelled": "Face;1;2;3;4;5;6;Total\nCount;3246;3449;2897;2841;3635;3932;20000\n",
    "across, in words": "ones,twos,threes,fours,fives,sixes\n3246,3449,2897,2841,3635,3932\n",
    "thousands": lines('{n},"{v:,}"', WOLF, top="face,count\n"),
    "bare thousands": lines("{v:,}", WOLF),
}


@pytest.mark.parametrize("name", COUNT_FILES)
def test_six_counts(name):
    assert read(COUNT_FILES[name]).counts == WOLF


def test_a_face_with_no_row_never_came_up():
    assert read("Face,Count\n1,2\n2,正一\n6,5\n").counts == [2, 6, 0, 0, 0, 5]


@pytest.mark.parametrize(
    ("content", "flags", "counts"),
    [
        ("3\n1\n4\n1\n5\n2\n", "--as counts", [3, 1, 4, 1, 5, 2]),
        ("3\n1\n4\n1\n5\n2\n", "--as rolls", [2, 1, 1, 1, 1, 0]),
        (lines("{n}. {v}"), "--column 2", COUNTS),
        (lines("Ann,{v}", WOLF, "Name,Number\n"), "--column 2 --as counts", WOLF),
        (rows_of(4, ",", top="1,2,3,4\n"), "--column all", COUNTS),
        (
            rows_of(4, " ", top="1 2 3 4\n"),
            "--as list",
            [a + b for a, b in zip(COUNTS, [1, 1, 1, 1, 0, 0], strict=True)],
        ),
        (rows_of(20, " ", "{n} {v}"), "--column all --as rolls", COUNTS),
        (rows_of(20, " ", "[{n}] {v}"), "--column all --as rolls", COUNTS),
        (lines("Ann: {v}", FACES[1:], f"Bob: {FACES[0]}\n"), "--match ': {}'", COUNTS),
        (
            f"Roll,,Face,Count\n{lines('{v},,{n},{p}', FACES[:6])}{lines('{v}', FACES[6:])}",
            "--column 1 --as rolls",
            COUNTS,
        ),
        (json.dumps({"data": [{"roll": face} for face in FACES]}), "--match 'roll\": {}'", COUNTS),
        (lines("{v} ({v})"), "--column 1", COUNTS),
        (lines("{v}+1"), "--column 1", COUNTS),
        ("".join(f"{n // 7 + 1},{face}\n" for n, face in enumerate(FACES)), "--column 2", COUNTS),
        ("Ann " + rows_of(10, " "), "--match '{}'", COUNTS),
        (lines("Ann,rolled a {v}", top="Who,Message\n"), "--match 'rolled a {}'", COUNTS),
        (lines("Result: 1d6 ({v})\nTotal: {v}"), "--match '1d6 ({}'", COUNTS),
        (lines("{p},{v}"), "--column 2", COUNTS),
        (lines("{p},{v}", top="Player,Roll\n"), "--column 2", COUNTS),
        (lines("{v},{v}", top="red,blue\n"), "--column all", [2 * count for count in COUNTS]),
        (lines("6,{v}\n4,{p}", top="Sides,Result\n"), "--column 2", COUNTS),
        (lines("d6,{v}\nd4,{p}", top="Die,Result\n"), "--column 2", COUNTS),
        (lines("Max,{n},2\nAnn,{n},1", WOLF, "Who,Face,Count\n"), "--as counts", [3] * 6),
        ("Who,1,2,3,4,5,6\nMax,1,2,3,3,2,1\nAnn,4,4,4,4,4,4\n", "--as counts", [5, 6, 7, 7, 6, 5]),
        (lines("{n},{v},9", WOLF, "face,white,red\n"), "--column 2 --as counts", WOLF),
        (lines("{v}", bottom="4 (cocked)\n"), "--as list", COUNTS),
        (lines("{v}", FACES[1:], f"{FACES[0]} (cocked)\n"), "--column 1", COUNTS),
        (lines("[19:02] Player {p} rolled a {v}"), "--match 'rolled a {}'", COUNTS),
        (lines("Ann rolled {v}\nBob takes {p} damage"), "--match 'rolled {}'", COUNTS),
        (lines("Ann:\nrolling 1d6\n(\n{v}\n)\n= {v}"), "--match '= {}'", COUNTS),
        (lines("Ann d6: {v}\nAnn d8: {p}"), "--match 'd6: {}'", COUNTS),
        (lines("花子は{v}を出した"), "--match 'は{}を'", COUNTS),
    ],
)
def test_a_question_offers_the_right_reading(content, flags, counts):
    assert offers(content)[flags] == counts


# BCDice's output: alone, as Udonarium shows it, and in CCFOLIA's text and HTML logs.
@pytest.mark.parametrize(
    "frame",
    [
        "{}",
        "DiceBot : {}",
        "[メイン] 探索者2 : ダイス {}",
        '<p style="color:#888888;">\n  <span> [main]</span>\n  <span>PC1</span> :\n'
        "  <span>\n    {}\n  </span>\n</p>",
    ],
)
@pytest.mark.parametrize(
    ("results", "faces"),
    [
        (["(1D6) ＞ 5", "1d6 (1D6) ＞ 2"], [5, 2]),
        (["(1D6) → 5", "(1D6) → 2"], [5, 2]),
        (["(2D6) ＞ 5[2,3] ＞ 5", "2d6 (2D6) ＞ 4[3,1] ＞ 4"], [2, 3, 3, 1]),
        (["(3D6) ＞ 9[2,3,4] ＞ 9", "(3D6) ＞ 3[1,1,1] ＞ 3"], [2, 3, 4, 1, 1, 1]),
        (["1d6+2 (1D6+2) ＞ 2[2]+2 ＞ 4", "(1D6+1D6) ＞ 6[6]+4[4] ＞ 10"], [2, 6, 4]),
        (["(1D6) ＞ 3", "(1D6+1D6) ＞ 6[6]+4[4] ＞ 10"], [3, 6, 4]),
        (["(K20+3) ＞ 2D:[4,3]=7 ＞ 5+3 ＞ 8", "(K20) ＞ 2D:[1,2]=3 ＞ 1"], [4, 3, 1, 2]),
        (["1d6>=4 (1D6>=4) ＞ 2 ＞ 失敗", "(2D6+3>=10) ＞ 8[3,5]+3 ＞ 11 ＞ 成功"], [2, 3, 5]),
        (["(3B6>=4) ＞ 2,2,5 ＞ 成功数1", "(3B6) ＞ 3,4,6"], [2, 2, 5, 3, 4, 6]),
        (
            ["(1D100<=50) ＞ 3 ＞ 成功", "(2D4) ＞ 3[1,2] ＞ 3", "(2D6) ＞ 7[6,1] ＞ 7", "(1D6) ＞ 4"],
            [6, 1, 4],
        ),
    ],
)
def test_a_dice_bots_log_gets_a_match_that_fits(frame, results, faces):
    [(choice, reading)] = asked("\n".join(map(frame.format, results * 3))).offers
    assert choice.match
    assert list(reading.sets[0].faces) == faces * 3


def test_text_that_fits_two_patterns_counts_once():
    assert read("Ann rolled a 5\n", match=("a {}", "rolled a {}")).counts == [0, 0, 0, 0, 1, 0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no rolls"),
        ("face\n", "holds no rolls"),
        (lines("{n},", WOLF, "Face,Count\n"), "holds no rolls"),
        (lines("{n},xx", WOLF, "Face,Marks\n"), "does not hold counts"),
        ("Ann " + rows_of(10, ""), "line 1"),
        (lines("DiceBot : (2D6) → {v}"), "only sums"),
        ("0 0 0 0 0 0", "holds no rolls"),
        (lines("{v}", bottom="12\n"), "line 41: '12' is not a face"),
        (lines("{v}", top="0\n"), "line 1: '0' is not a face"),
        (lines("{v}", bottom="-3\n"), "line 41: '-3' is not a face"),
        (lines("{v}", bottom="#DIV/0!\n"), "line 41: '#DIV/0!' is not a face"),
        ("3 1 2x4 5", "line 1: '2x4' is not a face"),
        (lines("{p},1{v}", top="player,roll\n"), "line 2: '11' is not a face of a six-sided die"),
        (lines("{p},1{v}", top="player,d20\n"), "'d20' is not a six-sided die"),
        (lines("{p}", top="My d4\n"), "'d4' is not a six-sided die"),
        (json.dumps({"sides": 4, "rolls": [1, 2, 2]}), r"column 1 \('sides'\) holds '4'"),
        (lines("{v}", WOLF[:5]), "exactly six numbers"),
        (lines("{v}", WOLF, top="2026\n"), "line 1: '2026' .* exactly six numbers"),
        (f"{WOLF} range=1091", "'range=1091' is neither a face nor a count"),
        (lines("{n},{v}", [*WOLF, 12], "face,count\n"), "line 8: '7' is not a face"),
        (lines("{n};{n}.000", WOLF, "face;count\n"), "line 2: '1.000' is not a count"),
        (lines("{n},{v}", FACES * 60, "No,Roll\n", ",3\n"), r"line 2402: column 1 \('No'\) holds ''"),
        (lines("{n},{v}", FACES * 60, "No,Roll\n", "2401,2,4\n"), "line 2402: column 3 holds '4'"),
        (lines("Ann,{v}", FACES, "Name,Roll\n", "Max,6\n"), "line 42: column 1 .* holds 'Max'"),
        (lines("{v},ok", top='Roll,Note\n3,"cocked\n'), "line 2: a cell opens a quotation mark"),
        (lines("Ann,{v}", top="Name,Roll\nBob,n/a\n"), "line 2: 'n/a' is not a face"),
        (lines('"a\nb",{v}', [*FACES, 9], "Note,Roll\n"), "line 82: '9' is not a face"),
        ('{"face": 3}\n{"face": 9}\n', "line 2: '9' is not a face"),
        ('{"face": 3}\n{"face"\n', "line 2: this is not a roll"),
        (b"PK\x03\x04...", "Save the sheet as CSV"),
        (b"SQLite format 3\0", "name it with --db"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" * 9, "not a text file"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(RollFileError, match=f"^rolls.csv.*{cause}"):
        read(content)


def test_a_side_column_fills_the_buttons():
    [rolls] = read("button,face\nLeft,1\nR,6\nright,6\n,3\n").sets
    assert rolls.by_side == {"left": [1, 0, 0, 0, 0, 0], "right": [0, 0, 0, 0, 0, 2]}
    assert rolls.counts == [1, 0, 1, 0, 0, 2]


def test_lines_are_counted_across_blocks(monkeypatch):
    monkeypatch.setattr(source, "BLOCK", 7)
    with pytest.raises(RollFileError, match="line 41: '7'"):
        read(lines("{v}\r") + "７\r\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932"])
@pytest.mark.parametrize("mark", ["", " ", "、"])
def test_one_very_long_line(mark, encoding):
    [rolls] = read(mark.join("１２３４５６"[face - 1] for face in FACES * 2000).encode(encoding)).sets
    assert list(rolls.faces) == FACES * 2000


def test_sheets_are_asked_about_and_add_up():
    tally = [[], [None, "Face", "Count"], *([None, *pair] for pair in enumerate(WOLF, 1))]
    book = workbook(
        {"Red": [["Roll"], *zip(FACES)], "Blue": [*tally, [None, "Total", "=SUM(C3:C8)"]], "Spare": []}
    )
    both = [a + b for a, b in zip(COUNTS, WOLF, strict=True)]
    assert offers(book) == {"--sheet all": both, "--sheet 1": COUNTS, "--sheet 2": WOLF}
    assert read(book, sheet="blue").counts == WOLF


def test_a_far_formatted_cell_changes_nothing():
    book = openpyxl.load_workbook(io.BytesIO(workbook({"Rolls": list(zip(FACES))})))
    book.active["XFD1048576"].number_format = "0.00"
    book.save(data := io.BytesIO())
    assert read(data.getvalue()).counts == COUNTS


def test_a_workbook_that_is_uncomputed_damaged_or_too_large_is_refused(monkeypatch):
    with pytest.raises(RollFileError, match="sheet 'Rolls', cell A41: '140'"):
        read(workbook({"Rolls": [*zip(FACES), [140]]}))
    with pytest.raises(RollFileError, match="holds no rolls"):
        read(workbook({"Rolls": [["=RANDBETWEEN(1,6)"]]}))
    sound = workbook({"Rolls": list(zip(FACES))})
    with pytest.raises(RollFileError, match="damaged or locked workbook"):
        read(sound[: len(sound) // 2])
    monkeypatch.setattr("ejd.fairness.rollfile.source.MAX_UNPACKED", 1000)
    with pytest.raises(RollFileError, match=r"over the limit of .* when unpacked"):
        read(sound)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_commands_suggestion_can_be_pasted_back(language):
    command, log = ["fairness", "-", "--json", "--language", language], lines("Player {p} rolled a {v}")
    question = CliRunner().invoke(cli, command, input=log)
    assert question.exit_code == 1
    assert "Player 2 rolled a" in question.stderr
    flags = next(line for line in question.stderr.splitlines() if line.startswith("  --")).split("  ")[1]
    answer = CliRunner().invoke(cli, [*command, *shlex.split(flags)], input=log)
    assert json.loads(answer.stdout)["counts"] == COUNTS
