"""Writes known rolls as people do. A shape gives its rows, and whether it is too plain to ask about."""

import io
import json
from typing import NamedTuple

import openpyxl

FULL_WIDTH = str.maketrans("0123456789:,", "０１２３４５６７８９：，")


class Tongue(NamedTuple):
    known: bool  # whether the reader has its words
    encodings: tuple[str, ...]
    titles: tuple[str, ...]
    number: str
    player: str
    face: str
    count: str
    total: str
    summary: tuple[str, ...]
    log: str
    names: tuple[str, ...]


UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")
TONGUES = [
    Tongue(
        True, (*UNICODE, "cp1252"),
        ("My red die", "Die 2", "Dice night, 3 May 2024", "Test of 2024-05-03 19:30", "d6 rolls",
         "Game 1 of 3"),
        "No", "Player", "Roll", "Count", "Total", ("Min", "Max", "Median"), "{who} rolled a {face}!",
        ("Ann", "Max", "Mary Lou"),
    ),
    Tongue(
        True, (*UNICODE, "cp932", "euc_jp"),
        ("赤いサイコロ", "2024年5月3日の記録", "第2回テスト", "サイコロ 1"),
        "番号", "プレイヤー", "出目", "回数", "合計", ("最小", "最大", "中央値"),
        "{who}さんの出目は{face}でした",
        ("田中", "鈴木", "佐藤"),
    ),
    Tongue(
        True, (*UNICODE, "cp1252"), ("Roter Würfel", "Würfel 1", "Spielabend 03.05.2024"),
        "Nr", "Spieler", "Augenzahl", "Anzahl", "Summe", ("Minimum", "Maximum"), "{who} würfelt eine {face}",
        ("Jörg", "Max", "Anna"),
    ),
    Tongue(
        False, (*UNICODE, "cp1250"), ("Czerwona kostka", "Kostka 3", "Wieczór gier"),
        "Lp", "Gracz", "Oczka", "Liczba", "Razem", ("Najmniej", "Mediana"), "{who} wyrzuca {face}",
        ("Ola", "Paweł", "Jan"),
    ),
    Tongue(
        False, (*UNICODE, "cp1251"), ("Красный кубик", "Кубик 2"),
        "Номер", "Игрок", "Бросок", "Частота", "Итого", ("Минимум", "Медиана"), "{who} выбросил {face}",
        ("Иван", "Олег", "Пётр"),
    ),
]  # fmt: skip


def chunks(faces, width):
    return [faces[at : at + width] for at in range(0, len(faces), width)]


def tallied(faces):
    return [(face, faces.count(face)) for face in range(1, 7)]


def one_a_line(faces, chance, tongue):
    return [str(face) for face in faces], True


def one_line(faces, chance, tongue):
    return [chance.choice([" ", ",", ", ", ";", "+", "-", " / ", "\t", ""]).join(map(str, faces))], True


def grid(faces, chance, tongue):
    width, mark = chance.choice([2, 3, 4, 5, 6, 10, 12, 20]), chance.choice([" ", "  ", ",", ";", "\t", "+"])
    return [mark.join(map(str, row)) for row in chunks(faces, width)], width > 4 and len(faces) > 6 * width


def runs(faces, chance, tongue):
    width = chance.choice([5, 10, 20])
    groups = ["".join(map(str, row)) for row in chunks(faces, width)]
    return [" ".join(row) for row in chunks(groups, chance.choice([1, 1, 2, 4]))], width > 5


def numbered(faces, chance, tongue):
    form = chance.choice(
        ["{}. {}", "{}) {}", "{}: {}", "#{} {}", "{} {}", "{}\t{}", "Roll {}: {}", "{}回目 {}"]
    )
    return [form.format(*pair) for pair in enumerate(faces, 1)], True


def labelled_grid(faces, chance, tongue):
    form = chance.choice(["{n}: ", "Turn {n}: ", "{n} ", "{first}-{last}: ", "{who}: "])
    rows = [
        form.format(n=n, first=10 * n - 9, last=10 * n, who=tongue.names[n % 3]) + " ".join(map(str, row))
        for n, row in enumerate(chunks(faces, 10), 1)
    ]
    # Two rows that begin with 1 and 2 cannot be told from rolls.
    return (rows, False) if len(rows) > 2 else one_a_line(faces, chance, tongue)


def framed_grid(faces, chance, tongue):
    width = chance.choice([5, 10])
    rows = [[n, *row] for n, row in enumerate(chunks(faces, width), 1)]
    return ([["", *range(1, width + 1)], *rows], False) if len(rows) > 2 else one_line(faces, chance, tongue)


def sections(faces, chance, tongue):
    heading = chance.choice(["Game {}", "{}日目", tongue.titles[0] + ":", "Kolejka {}"])
    rows = []
    for n, part in enumerate(chunks(faces, 15), 1):
        rows += ["", heading.format(n), *(" ".join(map(str, row)) for row in chunks(part, 5))]
    return rows, False


def log(faces, chance, tongue):
    clock = chance.choice(["", "[19:{m:02}] ", "2024-05-03 19:{m:02}:07 ", "{h}:{m:02} PM "])
    said = chance.choice([tongue.log, tongue.log, "{who}: {face}", "{who} (1D6) > {face}"])
    by_number = chance.random() < 0.4
    rows = []
    for n, face in enumerate(faces):
        who = f"{tongue.player} {n % 2 + 1}" if by_number else chance.choice(tongue.names)
        rows.append((clock + said).format(who=who, face=face, h=n // 60 + 1, m=n % 60))
    return rows, False


def table(faces, chance, tongue):
    players = chance.choice([2, 3, 6])
    others = {
        tongue.number: lambda n: n,
        tongue.player: chance.choice([lambda n: n % players + 1, lambda n: chance.randint(1, players)]),
        "Name": lambda n: chance.choice(tongue.names),
        "Time": lambda n: f"19:{n % 60:02}",
        "Turn": lambda n: n // 4 + 1,
        "Notes": lambda n: chance.choice(["", "", "", "hit 2 ships", "miss"]),
    }
    titles = chance.sample(list(others), chance.randint(1, 3))
    titles.insert(chance.randint(0, len(titles)), tongue.face)
    rows = [
        [others[title](n) if title in others else face for title in titles] for n, face in enumerate(faces, 1)
    ]
    at = titles.index(tongue.face)
    if at and chance.random() < 0.4:
        labels = chance.choice([[tongue.total], tongue.summary])
        rows += [[label, *[""] * (at - 1), sum(faces) if label == tongue.total else 3] for label in labels]
    if chance.random() < 0.2 and "Notes" not in titles:
        return rows, False
    return [titles, *rows], tongue.known and titles[0] != "Name"


def blocks(faces, chance, tongue):
    half = (len(faces) + 1) // 2
    pairs = list(enumerate(faces, 1))
    rows = [[*left, *right] for left, right in zip(pairs[:half], [*pairs[half:], ()], strict=False)]
    return [[tongue.number, tongue.face] * 2, *rows], tongue.known


def sideways(faces, chance, tongue):
    rows = [[tongue.number, *range(1, len(faces) + 1)], [tongue.face, *faces]]
    if chance.random() < 0.5 and len(faces) > 15:
        rows.insert(1, [tongue.player, *(n % 2 + 1 for n in range(len(faces)))])
    return rows, tongue.known


def beside_their_tally(faces, chance, tongue):
    rows = [[face] for face in faces]
    for row, pair in zip(rows, tallied(faces), strict=False):
        row += ["", *pair]
    return [[tongue.face, "", tongue.face, tongue.count], *rows], False


def above_their_tally(faces, chance, tongue):
    return [*map(str, faces), "", *(f"{face}: {count}" for face, count in tallied(faces))], False


def tally_down(faces, chance, tongue):
    pairs = tallied(faces)
    if chance.random() < 0.3:
        pairs.sort(key=lambda pair: -pair[1])
    extras = {
        "%": lambda count: round(100 * count / len(faces)),
        "Share": lambda count: f"{count / len(faces):.1%}",
        "Expected": lambda count: len(faces) // 6,
        "Tally": lambda count: "|" * count,
    }
    titles = chance.sample(list(extras), chance.choice([0, 0, 1, 2]))
    rows = [[face, count, *(extras[title](count) for title in titles)] for face, count in pairs]
    total = [[tongue.total, len(faces)]] * chance.randint(0, 1)
    return [[tongue.face, tongue.count, *titles], *rows, *total], tongue.known


def tally_across(faces, chance, tongue):
    labels, counts = zip(*tallied(faces), strict=True)
    total = chance.randint(0, 1)
    rows = [[tongue.face, *labels, *[tongue.total] * total], [tongue.count, *counts, *[len(faces)] * total]]
    return rows, tongue.known


def tally_in_words(faces, chance, tongue):
    form = chance.choice(
        ["{f}: {c}", "{f} = {c}", "{f} - {c}", "{f}の目 {c}回", "{c} x {f}", "{f}s: {c}", "{w}: {c}"]
    )
    spelled = ["ones", "twos", "threes", "fours", "fives", "sixes"]
    parts = [form.format(f=face, c=count, w=spelled[face - 1]) for face, count in tallied(faces)]
    return parts if chance.random() < 0.5 else [", ".join(parts)], len(faces) > 60


def six_counts(faces, chance, tongue):
    counts = [str(count) for _, count in tallied(faces)]
    return counts if chance.random() < 0.5 else [chance.choice([" ", ", "]).join(counts)], len(faces) > 60


def as_json(faces, chance, tongue):
    if chance.random() < 0.3:
        return [json.dumps({"player": n % 2 + 1, "roll": face}) for n, face in enumerate(faces)], True
    value = chance.choice(
        [
            faces,
            {"die": "red", "rolls": faces},
            dict(tallied(faces)),
            [{"face": face, "count": count} for face, count in tallied(faces)],
        ]
    )
    return [json.dumps(value, indent=chance.choice([None, 2]))], len(faces) > 60


SHAPES = [
    one_a_line, one_line, grid, runs, numbered, labelled_grid, framed_grid, sections, log, table, blocks,
    sideways, beside_their_tally, above_their_tally, tally_down, tally_across, tally_in_words, six_counts,
    as_json,
]  # fmt: skip


def written(shape, faces, chance):
    """The file's bytes, its text, and whether it is plain."""
    tongue = chance.choice(TONGUES)
    rows, plain = shape(faces, chance, tongue)
    has_cells = not isinstance(rows[0], str)
    if shape is not as_json and chance.random() < 0.5:
        title = chance.choice(tongue.titles)
        rows = [[title] if has_cells else title, *[[] if has_cells else ""] * chance.randint(0, 1), *rows]
    if has_cells and chance.random() < 0.05:
        return workbook({"Sheet": rows}), f"workbook of {rows}", plain
    mark = chance.choice(",;\t")
    lines = [row if isinstance(row, str) else mark.join(_quoted(cell, mark) for cell in row) for row in rows]
    text = chance.choice(["\n", "\r\n"]).join(lines) + "\n" * chance.randint(0, 1)
    if tongue.face == "出目" and shape is not as_json and chance.random() < 0.3:
        text = text.translate(FULL_WIDTH)
    try:
        return text.encode(chance.choice(tongue.encodings)), text, plain
    except UnicodeEncodeError:
        return text.encode(), text, plain


def _quoted(cell, mark):
    return f'"{cell}"' if mark in str(cell) else str(cell)


def workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()
