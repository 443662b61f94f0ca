"""Known rolls, written in each form that is read without a question, and then disturbed."""

import io
import json
import random

import openpyxl

from ejd.fairness.rollfile import Choice, RollFileError, UnclearFileError, read_file

TITLES = ["My red die", "サイコロの記録", "Dice night, 3 May 2026", "2026-05-03", "6-sided die", "Die 1"]
STRAY_LINES = [
    "Bob takes 2 damage",
    "ダメージ 3",
    "17",
    "0",
    "2.5",
    "6x3",
    "Turn 4",
    "4 (cocked)",
    "(1D6) ＞ 5",
]
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def counts_of(faces):
    return [faces.count(face) for face in range(1, 7)]


def grid(chance, faces):
    width = chance.choice([1, 1, 7, 10, 25, len(faces)])
    mark = chance.choice([" ", ",", ", ", ";", "\t", "+", "、", *[""] * (width > 1)])
    return [mark.join(map(str, faces[at : at + width])) for at in range(0, len(faces), width)]


def table(chance, faces):
    others = {
        "No": lambda n: n,
        "Name": lambda _: chance.choice(["Ann", "Max", "花子", "Player 2"]),
        "Date": lambda n: f"2026-05-03 19:{n % 60:02}",
        "Side": lambda _: chance.choice(["left", "right"]),
    }
    titles = [*chance.sample(sorted(others), chance.randint(1, 3)), chance.choice(["Face", "Roll", "出目"])]
    chance.shuffle(titles)
    rows = [
        [others[title](n) if title in others else face for title in titles] for n, face in enumerate(faces, 1)
    ]
    return _delimited(chance, [titles, *rows])


def tally(chance, faces):
    write = chance.choice([str, "{}回".format, lambda count: "|" * count])
    rows = [[face, write(count)] for face, count in enumerate(counts_of(faces), 1) if count]
    chance.shuffle(rows)
    return _delimited(chance, [chance.choice([["Face", "Count"], ["出目", "回数"]]), *rows])


def six_numbers(chance, faces):
    return chance.choice([" ", ", ", "\n", ";"]).join(map(str, counts_of(faces))).split("\n")


def json_objects(chance, faces):
    objects = [{"n": n, "who": "Ann", "roll": face} for n, face in enumerate(faces, 1)]
    return chance.choice([list(map(json.dumps, objects)), json.dumps(objects, indent=1).split("\n")])


def _delimited(chance, rows):
    mark, case = chance.choice(",;\t"), chance.choice([str, str.upper, str.lower])
    return [case(mark.join(map(str, row))) for row in rows]


SHAPES = [grid, table, tally, six_numbers, json_objects]


def outcome(shape, seed, disturbed=False):
    """Whether the file was read "exactly", "asked" about, "refused" or "misread"; and its text."""
    chance = random.Random(f"{shape.__name__} {seed}")
    faces = chance.choices(range(1, 7), k=chance.choice([60, 90, 400]))
    lines = shape(chance, faces)
    if disturbed:
        at = chance.randrange(len(lines))
        if chance.random() < 0.5:
            lines.insert(at + chance.randint(0, 1), chance.choice(STRAY_LINES))
        else:  # Not a face, which in a list would be one more roll.
            lines[at] += chance.choice(" ,;\t") + chance.choice(["17", "0", "2.5", "x2"])
    if shape is not json_objects:
        for _ in range(chance.randint(0, 2)):
            lines.insert(chance.randint(0, len(lines)), chance.choice(["", "# 2 fell off the table"]))
        lines = chance.sample(TITLES, chance.randint(0, 1)) + lines
        lines += [f"Total{next((m for m in ';,' if m in lines[-1]), chr(9))}{len(faces)}"] * chance.randint(
            0, 1
        )
    text = chance.choice(["\n", "\r\n"]).join(lines)
    if shape is not json_objects and chance.random() < 0.2:
        text = text.translate(_FULL_WIDTH)
    data = text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"]))
    try:
        counts = read_file(io.BytesIO(data), "f", Choice()).counts
    except UnclearFileError:
        return "asked", text
    except RollFileError:
        return "refused", text
    return "exactly" if counts == counts_of(faces) else "misread", text
