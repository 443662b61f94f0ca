import random
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from ejd.charts.questions import attack
from ejd.charts.store import load_chart
from ejd.cli import cli
from ejd.core.roll import Roll
from ejd.logbook import Logbook
from ejd.logbook.file import SCHEMA_VERSION

READERS = [["export"], ["fairness", "--no-fetch", "--last-evening"]]
COMMANDS = [*READERS, ["roll", "--virtual", "--count", "2"], ["log", "--virtual"], ["game", "list"]]
ROLLS = 150


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr("ejd.logbook.book.timestamp", lambda: "2026-05-01T19:00:00.000+09:00")
    fight = attack(load_chart("dan-no-ura"), "heike", "yoshitsune")
    with Logbook(tmp_path / "logbook.sqlite") as logbook, logbook.transaction():
        for number in range(1, ROLLS + 1):
            roll = Roll("e661", "j1", number, number % 6 + 1, "left", 1, 0, number % 6, "absent")
            stored = logbook.add_roll(roll, "pico", True)
            if number % 5 == 0:
                logbook.append("verdict", fight.read(roll.face), roll=stored.id)
    return logbook.path


def run(command, path):
    return CliRunner().invoke(cli, [*command, "--db", str(path)], catch_exceptions=False)


def newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")


def overwritten(start, stop):
    def damage(path):
        data = bytearray(path.read_bytes())
        data[start:stop] = bytes(len(data[start:stop]))
        path.write_bytes(data)

    return damage


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (newer, "written by a newer ejd"),
        (overwritten(0, 100), "not an ejd logbook, or its start is damaged"),
        (overwritten(-4096, None), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"TRIGGER", b"TRIGG\xc5R")), "is damaged"),
    ],
    ids=["newer", "no header", "a page lost", "cut short", "a broken schema"],
)
def test_it_is_refused_and_untouched(path, command, damage, cause):
    damage(path)
    before = path.read_bytes()
    result = run(command, path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
    assert "untouched" in result.stderr
    assert path.read_bytes() == before
    assert list(path.parent.glob("logbook*")) == [path]


def test_a_flipped_bit_anywhere_never_crashes_a_reader_or_drops_a_roll_unnoticed(path):
    chance, sound = random.Random(1), path.read_bytes()
    used = [offset for offset, byte in enumerate(sound) if byte]
    refusals = 0
    for offset in chance.sample(used, 250):
        damaged = bytearray(sound)
        damaged[offset] ^= 1 << chance.randrange(8)
        path.write_bytes(damaged)
        export, fairness = (run(command, path) for command in READERS)
        assert export.exit_code or export.stdout.count("\n") >= ROLLS + 1, offset
        for result in (export, fairness):
            assert not result.exit_code or str(path) in result.stderr, offset
        assert path.read_bytes() == damaged
        refusals += bool(export.exit_code)
    assert refusals > 20


@pytest.mark.parametrize("command", [["export"], ["fairness", "--no-fetch"]], ids=lambda command: command[0])
def test_a_verdict_changed_on_the_disk_is_not_believed(path, command):
    path.write_bytes(path.read_bytes().replace(b'"left": 2', b'"left": 3'))
    result = run(command, path)
    assert result.exit_code == 1
    assert "an entry does not match its checksum" in result.stderr


def test_rolls_that_the_index_has_lost_are_missed(path):
    with closing(sqlite3.connect(path)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'rolls_in_order'")
    data = path.read_bytes()
    start = (page - 1) * 4096
    # Roll 2's entry holds its place, number and id. A negative place is before where every reading starts.
    index = data[start : start + 4096].replace(bytes([4, 1, 1, 1, 2, 2, 2]), bytes([4, 1, 1, 1, 0x82, 2, 2]))
    index = index.replace(bytes([4, 9, 9, 9]), bytes([4, 8, 8, 9]))
    path.write_bytes(data[:start] + index + data[start + 4096 :])
    result = run(["export"], path)
    assert result.exit_code == 1
    assert "its index has lost some rolls" in result.stderr
