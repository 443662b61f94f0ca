"""Known rolls, in many shapes, languages and encodings: the result is exact or a question, never wrong."""

import io
import json
import random

import pytest
from click.testing import CliRunner

from ejd.cli import cli
from ejd.fairness.rollfile import Choice, RollFileError, UnclearFileError, layout, read_file
from ejd.fairness.rollfile.collector import Collector
from ejd.fairness.rollfile.counts import find_counts
from tests.host.fairness.shapes import SHAPES, workbook, written

FILES_OF_EACH_SHAPE = 40
FLAGS = {"--column": "column", "--as": "form", "--notes": "notes", "--sheet": "sheet"}


def followed(advice):
    """What each line of the terminal's advice says to add, and the counts that it promises."""
    for line in advice.splitlines()[1:]:
        flags, promise = line.strip().split("  ", 1)
        words = flags.split()
        counts = promise.split("faces 1-6: ")[1].split(" (")[0]
        options = {FLAGS[flag]: value for flag, value in zip(words[::2], words[1::2], strict=True)}
        yield Choice(**options), [int(count) for count in counts.split(", ")]


def outcome(shape, seed):
    """One of: exact, asked, or what went wrong; and the file's text."""
    chance = random.Random(f"{shape.__name__} {seed}")
    weights = chance.choice([[1] * 6] * 3 + [[1, 1, 1, 1, 1, 4]])
    faces = chance.choices(
        range(1, 7), weights, k=chance.choice([12, 20, 30, 36, 60, 100, chance.randint(7, 150)])
    )
    truth = [faces.count(face) for face in range(1, 7)]
    data, text, plain = written(shape, faces, chance)
    try:
        account = read_file(io.BytesIO(data), "f", Choice())
        in_order = account.sets[0].table or list(account.sets[0].faces) == faces
        return "exact" if account.counts == truth and in_order else "misread", text
    except UnclearFileError as question:
        offers = list(followed(question.hint))
        for choice, promised in offers:
            try:
                if read_file(io.BytesIO(data), "f", choice).counts != promised:
                    return f"{choice} gives other counts than it promised", text
            except RollFileError as error:
                return f"{choice} is refused: {error}", text
        if truth not in [promised for _, promised in offers]:
            return f"no answer is right: {question}", text
        return f"plain, but asked: {question}" if plain else "asked", text
    except RollFileError as error:
        return f"refused: {error}", text


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)
def test_exact_or_a_question_whose_advice_works(shape):
    found = [outcome(shape, seed) for seed in range(FILES_OF_EACH_SHAPE)]
    assert [one for one in found if one[0] not in ("exact", "asked")] == []
    assert sum(result == "exact" for result, _ in found) > FILES_OF_EACH_SHAPE / 3


FACES = random.Random(5).choices(range(1, 7), k=40)
COUNTS = [FACES.count(face) for face in range(1, 7)]


def rows(pattern, top="", bottom="", values=FACES):
    made = (pattern.format(n=n, v=v, p=n % 2 + 1, high=v + 7 * (n % 3)) for n, v in enumerate(values, 1))
    return top + "\n".join(made) + "\n" + bottom


def read(content, **choice):
    data = content if isinstance(content, bytes) else content.encode()
    return read_file(io.BytesIO(data), "f", Choice(**choice))


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (rows("{v}"), "Read f as a list of faces. Nothing was left out."),
        (rows("{v}", "6-sided die\n# new\n"), "1 title line ('6-sided die'), 1 comment ('# new')."),
        (rows("Player {p} rolled a {v}"), "Left out: 40 numbers in names ('Player 2', ...)."),
        (rows("{n},{v}", "No,Roll\n", "Min,1\nMax,6\n"), "column 1 ('No'), 2 rows of totals ('Min 1', ...)"),
        (rows("{n},{v}", "No,Roll\n", f",{sum(FACES)}\n"), "1 row of totals"),
        (rows("Max,{v}", "Name,Roll\n"), "in column 2 ('Roll'). Nothing was left out."),
        (rows("Ann d6: {v}\nAnn d8: {p}"), "40 rolls of other dice ('Ann d8: 2', ...)"),
        (rows("{n}: {v} times", values=COUNTS), "as a table of six counts"),
        ("".join(f"{face} {'|' * count}\n" for face, count in enumerate(COUNTS, 1)), "six counts"),
    ],
)
def test_the_account_says_what_was_read_and_what_was_left_out(content, told):
    account = read(content)
    assert account.counts == COUNTS
    assert told in account.told("f").en


@pytest.mark.parametrize(
    "content",
    [
        rows("{high}"),
        rows("{p},{high}"),
        rows("{p},{high}", "Gracz,Rzut\n"),
        rows("{p},{high}", "Player,d20\n"),
        rows("Player {p} rolled a {high}"),
        rows("{p}", "My d4\n"),
        rows("2d6: {v}"),
        "".join(f"{total},{total % 5 + 1}\n" for total in range(2, 13)),
    ],
)
def test_another_die_is_never_judged(content):
    with pytest.raises(RollFileError, match="six-sided die"):
        read(content)


@pytest.mark.parametrize("bottom", ["2401,8\n", "2401,n/a\n", ",3\n", "Mediana,3\n", "2401,2,4\n"])
def test_an_odd_row_far_beyond_the_sample_is_still_noticed(bottom):
    with pytest.raises(RollFileError, match="line 2402"):
        read(rows("{n},{v}", "No,Roll\n", bottom, FACES * 60))


def test_a_slip_among_the_rolls_does_not_leave_the_players_as_the_only_reading():
    with pytest.raises(RollFileError, match="line 41: '7' is not a face"):
        read(rows("{p},{v}", bottom="1,7\n"))


def test_a_workbook_is_asked_about_only_if_its_sheets_disagree():
    rolls = [["Roll"], *([face] for face in FACES)]
    tally = [[], [None, "Face", "Count"], *([None, *pair] for pair in enumerate(COUNTS, 1))]
    assert list(read(workbook({"Rolls": rolls, "Tally": tally, "Spare": []})).sets[0].faces) == FACES
    two_dice = workbook({"Red": rolls[:9], "Blue": [*tally, [None, "Total", "=SUM(C3:C8)"]]})
    with pytest.raises(UnclearFileError, match=r"--sheet 2 .*40 rolls.*sheet 'Blue'"):
        read(two_dice)
    assert read(two_dice, sheet="blue").counts == COUNTS
    assert "Left out: sheet 'Red'" in read(two_dice, sheet="2").told("f").en


def test_a_workbook_that_is_uncomputed_damaged_or_too_large_is_refused(monkeypatch):
    rolls = [[face] for face in FACES]
    with pytest.raises(RollFileError, match="line 41: '=FORMULA"):
        read(workbook({"Rolls": [*rolls, ["=RANDBETWEEN(1,6)"]]}))
    sound = workbook({"Rolls": rolls})
    with pytest.raises(RollFileError, match="damaged or locked workbook"):
        read(sound[: len(sound) // 2])
    monkeypatch.setattr("ejd.fairness.rollfile.workbook.MAX_UNPACKED", 1000)
    with pytest.raises(RollFileError, match="over the limit of 200 MB when unpacked"):
        read(sound)


def test_the_command_reports_its_reading_and_asks_in_either_language(tmp_path):
    (path := tmp_path / "rolls.csv").write_text(rows("{p},{v}"))
    asked = CliRunner().invoke(cli, ["fairness", str(path), "--language", "ja"])
    assert asked.exit_code == 1
    assert "--column 2    40回。1〜6 の目：" in asked.stderr
    assert "Left out: column 1." in CliRunner().invoke(cli, ["fairness", str(path), "--column", "2"]).stdout
    piped = CliRunner().invoke(cli, ["fairness", "-", "--json"], input=rows("{v}", "My die\n"))
    assert "1 title line" in json.loads(piped.stdout)["read"]


def test_the_released_parts_of_the_reader_still_work():
    table = [(1, ["Dice"]), (2, ["n", "face"]), *((n + 2, [str(n), str(v)]) for n, v in enumerate(FACES, 1))]
    sample = layout.find_data(table)
    assert (sample.header, layout.face_columns(sample, None)) == (["n", "face"], [1])
    collector = Collector()
    collector.read_table(sample.rows, sample, [1])
    collector.read_list([(50, ["1 2", "3"])], [])
    [rolls], how = collector.finish("a table")
    assert (list(rolls.faces), how) == ([*FACES, 1, 2, 3], "a table")
    assert find_counts(table, None, False) is None
    assert find_counts([(1, ["9", "8", "7", "9", "8", "7"])], None, False) == [9, 8, 7, 9, 8, 7]
