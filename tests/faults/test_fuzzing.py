"""Every reader, given damaged, random and oversized input. Only its own kind of error may come out."""

import io
import json
import random
import struct
import sys
from contextlib import suppress
from importlib.resources import files

import pytest
from click.testing import CliRunner

from ejd.charts.questions import all_six, attack, lookup
from ejd.charts.reader import parse_chart
from ejd.charts.store import load_chart
from ejd.cli import cli
from ejd.core.errors import EjdError
from ejd.fairness.report import assess
from ejd.fairness.rollfile import Choice, read_file, source
from ejd.flash.boards import BOARDS, FLASH_START
from ejd.flash.micropython import _identify
from ejd.flash.uf2 import Uf2, Uf2Error
from ejd.link.client import Client
from ejd.logbook import Logbook
from ejd_device import protocol
from ejd_device.settings import DEFAULTS
from tests.support.bench import Bench, Cable, poll_for

ODD_VALUES = [
    "", "0", "1", "6", "7", "-1", "256", "65536", "999999999", "9" * 30, "1e9", "nan", "1.5", "²", "٣", "１",
    "on", "none", "null", "true", "left", "host", "[]", "{}", '"', "1:1:1", "j1:1:999999999", "é", "\ufeff",
]  # fmt: skip
_MARKS = [*b',;\t|"#=[]{}.\r\n\0 ', 0xFF]


def mutated(data, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        end = min(len(data), at + chance.choice([0, 1, 1, 2, 8, 60]))
        new = chance.choice(
            [
                b"",
                chance.randbytes(1),
                bytes([chance.choice(_MARKS)]),
                chance.choice(ODD_VALUES).encode(),
                data[at:end] * 3,
            ]
        )
        data = data[:at] + new + (data[end:] if chance.random() < 0.97 else b"")
    return data


def outcomes(read, samples, times, error=EjdError):
    """Some mutants must be read and some refused, or the fuzzing reaches nothing."""
    chance, refused = random.Random(1), 0
    for _ in range(times):
        data = mutated(chance.choice(samples), chance)
        try:
            read(data)
        except error as refusal:
            assert 0 < len(str(refusal)) < 1000  # noqa: PT017
            refused += 1
        except Exception as crash:
            raise AssertionError(f"crashed on {data[:2000]!r}") from crash
    assert times / 100 < refused < times * 99 / 100


def test_roll_files():
    verdict = attack(load_chart("dan-no-ura"), "heike", "yoshitsune").read(3)
    samples = [
        "3\n1\n4\n1\n5\n2\n6\n",
        "Dice\nn;side;face\n1;left;3\n2;right;1\n3;left;4\nTotal;;8\n",
        'face,count\n1,"3,246"\n2,3449\n3,2897\n4,2841\n5,3635\n6,3932\n',
        "Face,1,2,3,4,5,6\nCount,331,336,308,348,316,351\n",
        "331 336 308 348 316 351",
        "Ann rolled a 5\n(2D6) ＞ 5[2,3] ＞ 5\n",
        "31415263\n26535141\n",
        "device,journal,number,face,side,kind\ne661,j1,1,3,left,pico\ne661,j1,2,5,host,pico\n",
        json.dumps({"device": "e661", "journal": "j1", "number": 1, "side": "left"} | verdict),
        '[{"face": 1}, {"face": 2}]',
    ]
    options = random.Random(2)

    def read(data):
        column, form = options.choice([(None, None)] * 6 + [("2", None), ("all", "rolls"), (None, "counts")])
        for report in assess(read_file(io.BytesIO(data), "f", Choice(column, form)).sets):
            assert report["rolls"] == sum(report["counts"]) > 0
            json.dumps(report, allow_nan=False)

    outcomes(read, [*map(str.encode, samples), samples[1].encode("utf-16")], 2000)


def test_charts():
    def read(data):
        chart = parse_chart(data, "fuzzed")
        for table in chart.tables:
            all_six(lookup(chart, table.key))
        for left, right in zip(chart.units_of("left"), chart.units_of("right"), strict=False):
            with suppress(EjdError):  # an unknown bar
                all_six(attack(chart, left.key, right.key))

    outcomes(read, [file.read_bytes() for file in (files("ejd.charts") / "builtin").iterdir()], 1500)


def test_uf2_images():
    pico = BOARDS["pico"]
    table = struct.pack("<4I", 0x7188EBF2, FLASH_START + 12, FLASH_START + 16, FLASH_START + 16)
    program = (table + b"MicroPython v1.28.0 on 2026-04-06; Raspberry Pi Pico with RP2040\0").ljust(
        256, b"\0"
    )
    sound = Uf2(pico.family, {FLASH_START: program}).to_bytes()
    assert _identify(Uf2.parse(sound)).board == pico
    chance = random.Random(3)

    def read(data):
        if (
            len(data) != len(sound) and chance.random() < 0.9
        ):  # Keep the length, and aim at a header or the table.
            at = chance.choice([0, 0, 512, len(sound) - 512]) + 4 * chance.randrange(16)
            word = chance.choice(
                [0, 1, 256, 0xFFFFFF00, FLASH_START, FLASH_START + 20, chance.getrandbits(32)]
            )
            data = sound[:at] + struct.pack("<I", word) + sound[at + 4 :]
        image = _identify(Uf2.parse(data)).uf2
        assert Uf2.parse(image.to_bytes()).pages.items() >= image.pages.items()

    outcomes(read, [sound], 3000, Uf2Error)


def test_the_device_survives_any_command_and_still_rolls():
    chance, bench = random.Random(4), Bench()
    faces = [bench.roll()]
    names = ["hello", "replay", "roll", "mode", "get", "set", "reset", "show", "probe", "init", "", "é"]
    keys = [
        "tag",
        "journal",
        "first",
        "last",
        "count",
        "animate",
        "name",
        "seconds",
        "lamps",
        "hz",
        "ms",
        *DEFAULTS,
    ]
    values = [*ODD_VALUES, "1", "2", "watch", "quick", bench.device.rolls.flash.id]
    answers = set()
    for _ in range(2500):
        fields = [
            (key, chance.choice(values)) for key in chance.sample(keys, chance.choice([0, 1, 1, 3, 12]))
        ]
        line = protocol.encode(protocol.COMMAND, chance.choice(names), fields)
        bench.board.to_device += mutated(line, chance) if chance.random() < 0.3 else line
        bench.run(10)
        answers |= {name for name, _ in bench.reports()}
    assert answers >= {"status", "settings", "ok", "error"}
    bench.run(70_000)
    bench.device.host_rolls.owed = 0
    bench.land()
    faces.append(bench.roll())
    assert [made.face for made in bench.journal()] == faces


def test_the_logger_survives_any_report_with_a_sound_checksum(tmp_path):
    chance, bench = random.Random(5), Bench()
    bench.command("set", spin_ms=0)
    cable, rest = Cable(bench), b""

    def falsify(data):
        nonlocal rest
        *lines, rest = (rest + data).split(b"\r\n")
        out = b""
        for name, fields in filter(None, (protocol.decode(protocol.REPORT, line) for line in lines)):
            if chance.random() < 0.5:
                key = chance.choice(list(fields))
                fields[key] = chance.choice(
                    [*ODD_VALUES, mutated(fields[key].encode(), chance).decode("latin-1")]
                )
                name = chance.choice([name] * 9 + ["roll", "batch", "status", "buttons", "crash", "error"])
            out += protocol.encode(protocol.REPORT, name, list(fields.items()))
        return out

    cable.to_host_filter = falsify
    with Logbook(tmp_path / "logbook.sqlite") as logbook:
        logbook.query("PRAGMA synchronous = OFF")
        session = cable.session(logbook)
        for _ in range(1200):
            bench.press(ms=8)
            poll_for(session, 0.2)
        rolls = list(logbook.rolls())
    assert len(rolls) > 600
    assert all(roll.face == (roll.edges + roll.draw) % 6 + 1 for roll in rolls)


def test_neither_end_of_the_protocol_keeps_more_than_its_longest_line():
    client, bench = Client(random.Random(1)), Bench()
    for _ in range(20):
        assert client.feed(b"x" * 5000, 0) == []
    assert len(client._partial) == protocol.LONGEST_REPORT == 768
    assert bench.command("get", padding="x" * (protocol.LONGEST_COMMAND - 40))[0] == "settings"
    assert bench.command("get", padding="x" * protocol.LONGEST_COMMAND) is None


@pytest.mark.parametrize(
    ("name", "command", "limit"),
    [
        ("rolls.csv", ["fairness"], "500 MB"),
        ("chart.toml", ["chart", "check"], "1 MB"),
        ("micropython.uf2", ["image", "--board", "pico", "-o", "unwritten.uf2", "--micropython"], "10 MB"),
    ],
)
@pytest.mark.skipif(sys.platform == "win32", reason="needs sparse files")
def test_a_file_far_larger_than_memory_is_refused_with_its_limit(tmp_path, name, command, limit):
    with (tmp_path / name).open("wb") as sparse:
        sparse.truncate(200 * 10**9)
    result = CliRunner().invoke(cli, [*command, str(tmp_path / name)], catch_exceptions=False)
    (tmp_path / name).unlink()
    assert result.exit_code
    assert limit in result.output


class Endless(io.RawIOBase):
    def __init__(self, start, pattern):
        self.start, self.pattern, self.given = start, pattern, 0

    def read(self, size):
        data = (b"" if self.given else self.start) + self.pattern * (size // len(self.pattern))
        self.given += len(data)
        return data


@pytest.mark.parametrize(
    ("start", "pattern", "cause"),
    [
        (b"", b"1", "a line or a JSON array is over the limit"),
        (b"", b"1" + b" " * 200 + b"\n", "over the limit of 5 MB"),
        (b"", b" " * 200 + b"\n", "over the limit of 5 MB"),
        (b'Roll,Note\n1,"', b"1,2\n", "quotation mark that is never closed"),
        (b"[\n", b'{"face": 1},\n', "array is over the limit"),
    ],
)
def test_an_endless_pipe_of_rolls_is_cut_off(monkeypatch, start, pattern, cause):
    monkeypatch.setattr(source, "MAX_BYTES", 5_000_000)
    stream = Endless(start, pattern)
    with pytest.raises(EjdError, match="over the limit of 5 MB"):
        read_file(stream, "standard input", Choice())
    assert stream.given < source.MAX_BYTES + 300_000
    if "5 MB" not in cause:  # Short of the limit, it has a fault of its own.
        with pytest.raises(EjdError, match=cause):
            read_file(io.BytesIO(Endless(start, pattern).read(4_900_000)), "standard input", Choice())
