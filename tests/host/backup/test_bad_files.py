import io
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import threading
import zipfile
import zlib
from contextlib import closing

import pytest

from ejd.backup import archive as parcel
from ejd.core.errors import EjdError
from ejd.core.roll import Roll
from ejd.logbook import Logbook, LogbookError


@pytest.fixture
def ours(laptop):
    ours = laptop()
    ours.roll(1)
    return ours


@pytest.fixture
def theirs(laptop):
    return laptop(released=True)


def repacked(data, changes, listed=True, method=zipfile.ZIP_DEFLATED, **manifest):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    members = {name: content for name, content in members.items() if content is not None}
    parts = {"parts": [name for name in members if name != "manifest.json"]} if listed else {}
    members["manifest.json"] = json.dumps(json.loads(members["manifest.json"]) | parts | manifest)
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def refusal(ours, path):
    before = ours.files()
    with pytest.raises(EjdError) as refused:
        ours.take(path)
    assert ours.files() == before
    assert "何も変更していません" in refused.value.words.ja
    return str(refused.value)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "cut short"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:900] + bytes(50) + data[950:], "is damaged"),
        (lambda data: b"device,journal\n", "not a backup"),
        (lambda data: data.replace(b"manifest.json", b"workbook.json"), "not a backup"),
        (lambda data: repacked(data, {}, format=2), "newer ejd"),
        (lambda data: repacked(data, {}, format="1"), "list of contents cannot be read"),
        (lambda data: repacked(data, {}, method=zipfile.ZIP_BZIP2), "compression method is unknown"),
        (lambda data: repacked(data, {"charts/river.toml": None}, listed=False), "do not match its list"),
        (lambda data: repacked(data, {"logbook.sqlite": None}), "do not match its list"),
        (lambda data: repacked(data, {"../start.sh": "x"}), "do not match its list"),
        (lambda data: repacked(data, {"logbook.sqlite": bytes(500_000)}), "incomplete"),
        (
            lambda data: repacked(data, {"maps/big.toml": bytes(1_000_001)}),
            "unpacked, is over the limit of 1 MB",
        ),
        (lambda data: repacked(data, {f"maps/{n}.toml": "" for n in range(1000)}), "limit of 1,000"),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause(ours, theirs, spoil, cause):
    path = theirs.backup()
    path.write_bytes(spoil(path.read_bytes()))
    assert cause in refusal(ours, path)


def test_the_limit_holds_packed_and_unpacked(ours, theirs, monkeypatch):
    path = theirs.backup()
    monkeypatch.setattr(parcel, "LARGEST", path.stat().st_size)
    assert "its logbook, unpacked, is over the limit" in refusal(ours, path)
    assert "its size is over the limit" in refusal(ours, theirs.logbook.path)
    assert "too large to be imported" in theirs.run("backup", "-o", path, "--force").stderr


def entry(kind, text, roll="NULL"):
    crc = zlib.crc32(text.encode())
    return f"INSERT INTO entries VALUES (NULL, '2026-05-01T19:00Z', '{kind}', {roll}, NULL, '{text}', {crc})"


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 99", "newer ejd"),
        ("PRAGMA application_id = 7", "not a backup"),
        ("ALTER TABLE rolls ADD COLUMN more", "tables are not a logbook's"),
    ],
)
def test_a_logbook_that_would_spoil_ours_is_refused(ours, theirs, statement, cause):
    with closing(sqlite3.connect(theirs.logbook.path)) as database:
        database.executescript(statement)
    assert cause in refusal(ours, theirs.logbook.path)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("DROP TRIGGER rolls_no_update; UPDATE rolls SET side = '=1+1'", "impossible value"),
        ("DROP TRIGGER rolls_no_update; UPDATE rolls SET time = 'evening'", "impossible value"),
        ("DROP TRIGGER journals_no_delete; DELETE FROM journals", "is missing"),
        ("DROP TRIGGER entries_no_update; UPDATE entries SET body = '{}'", "checksum"),
        (entry("verdict", '{"question": "attack"}', 1), "impossible value"),
        (entry("hole", "{}"), "impossible value"),
        (entry("game", "[]"), "impossible value"),
        (entry("game", '{"x": NaN}'), "impossible value"),
        (entry("taken-back", "{}", 1), "impossible value"),
    ],
)
def test_records_that_would_spoil_ours_are_left_out(ours, theirs, statement, cause):
    with closing(sqlite3.connect(theirs.logbook.path)) as database:
        database.executescript(statement)
    finding, first_loss, *_ = ours.take(theirs.logbook.path).conflicts()
    assert (cause in finding.en, "Left out" in first_loss.en) == (True, True)
    assert ours.run("backup", "-o", ours.home / "sound.ejd").stderr == ""


@pytest.mark.parametrize("length", [1, 99, 4096, -4096, -1])
def test_a_logbook_that_is_cut_short_is_refused(ours, theirs, tmp_path, length):
    (tmp_path / "cut").write_bytes(theirs.logbook.path.read_bytes()[:length])
    assert "cut short" in refusal(ours, tmp_path / "cut")


@pytest.mark.parametrize("bare", [False, True])
def test_a_flipped_bit_is_refused_or_named_or_harmless(laptop, theirs, tmp_path, bare):
    sound, chance = (theirs.logbook.path if bare else theirs.backup()).read_bytes(), random.Random(1)
    ours, refused, named = laptop(), [], 0
    if bare:
        # It has no checksum, so a flip can go unseen. It must still not alter or add to the sound rolls.
        ours.take(theirs.logbook.path)
    # A ZIP's own structure is at its two ends.
    used = [at for at, byte in enumerate(sound) if (byte if bare else not 300 < at < len(sound) - 300)]
    for offset in chance.sample(used, 150):
        damaged = bytearray(sound)
        damaged[offset] ^= 1 << chance.randrange(8)
        (tmp_path / "flipped").write_bytes(damaged)
        try:
            named += bool(ours.take(tmp_path / "flipped").losses)
        except EjdError as error:
            refused.append(str(error))
    assert len(refused) + named > 50
    assert [cause for cause in refused if str(tmp_path / "flipped") not in cause] == []
    assert ours.exported() == theirs.exported()


@pytest.mark.parametrize(
    "name", ["../../out", "/tmp/out", "..\\..\\out", "C:out", "NUL", "..", "a" * 300, "a\nb"]
)
def test_no_name_decides_where_a_file_goes(ours, theirs, tmp_path, name):
    path = theirs.backup()
    path.write_bytes(repacked(path.read_bytes(), {f"maps/{name}.toml": "# a map"}))
    before = set(tmp_path.rglob("*.toml"))
    ours.take(path)
    [new] = set(tmp_path.rglob("*.toml")) - before - {ours.home / "charts/river.toml"}
    assert new.parent == ours.home / "maps"
    assert new.stem in ("out", "tmp-out", "c-out", "imported-nul", "imported", "a" * 40, "a-b")


KILLED_AT = """
import os, sys
from ejd.cli import main
from ejd.logbook import merge
from ejd.backup import importing, staged_files

module, name = globals()[sys.argv.pop(1)], sys.argv.pop(1)
work = getattr(module, name)
setattr(module, name, lambda *values: (name == "_move_in" or work(*values), os._exit(9)))
main()
"""


@pytest.mark.parametrize(
    ("step", "committed"),
    [("merge merge_rolls", False), ("importing stage", False), ("staged_files _move_in", True)],
)
def test_an_import_that_is_killed_leaves_all_of_it_or_none(ours, theirs, step, committed):
    before = ours.run("export").stdout
    command = [sys.executable, "-c", KILLED_AT, *step.split(), "import", theirs.backup()]
    assert subprocess.run(command, env=os.environ | {"EJD_HOME": str(ours.home)}).returncode == 9
    assert ("river" in ours.run("chart", "list").stdout) == committed
    assert (ours.run("export").stdout != before) == committed
    assert not (ours.home / "arriving").exists()


def test_a_damaged_logbook_does_not_replace_the_last_good_backup(theirs):
    path = theirs.backup()
    good = path.read_bytes()
    theirs.logbook.path.write_bytes(theirs.logbook.path.read_bytes().replace(b'"Aki"', b'"Aka"'))
    assert "holds records that this logbook lacks" in theirs.run("backup", "-o", path).stderr
    assert path.read_bytes() == good


def test_charts_that_cannot_be_stored_stop_the_whole_import(ours, theirs):
    (ours.home / "charts").write_text("a file in the folder's place")
    assert "cannot be stored" in refusal(ours, theirs.backup())


def test_a_logbook_whose_laptop_died_while_writing_is_read_as_it_was(ours, theirs, tmp_path):
    theirs.logbook.query("PRAGMA cache_size = 1")
    with theirs.logbook.transaction():
        for number in range(1, 2000):
            theirs.roll(number, journal="unfinished")
        rescued = shutil.copytree(theirs.home, tmp_path / "rescued")
    assert ours.take(rescued / "logbook.sqlite").counts()["rolls"] == 7


def test_a_backup_is_of_one_moment_while_rolls_are_logged(laptop, ours):
    stop = threading.Event()

    def log():
        with Logbook(ours.logbook.path) as logbook:
            for number in range(2, 100_000):
                with logbook.transaction():
                    roll = logbook.add_roll(
                        Roll("e661", "j1", number, 1, "left", 1, 0, 0, "absent"), "pico", True
                    )
                    logbook.append("verdict", {"face": 1, "question": None}, roll=roll.id)
                if stop.wait(0.002):
                    return

    logger, copy = threading.Thread(target=log), laptop()
    logger.start()
    try:
        grew = 0
        while grew < 4 and logger.is_alive():
            grew += copy.take(ours.backup()).counts()["rolls"] > 0
            assert all("corrected" in roll for roll in copy.exported()[1:])
    finally:
        stop.set()
        logger.join()
    assert grew == 4


@pytest.mark.parametrize("length", [0, 1])
def test_a_logbook_cut_to_nothing_is_not_taken_for_a_new_one(ours, length):
    os.truncate(ours.logbook.path, length)
    for command in (["export"], ["roll", "--virtual"], ["backup", "-o", ours.home / "backup"]):
        result = ours.run(*command)
        assert (result.exit_code, "is empty: it has been cut short" in result.stderr) == (1, True)
    assert [len(data) for data in ours.files().values()] == [length]


def test_a_logbook_whose_making_was_interrupted_is_made_again(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("ejd.logbook.file.MIGRATIONS", [["no statement"]])
        with pytest.raises(LogbookError):
            Logbook(tmp_path / "new")
    assert (tmp_path / "new").stat().st_size == 0
    Logbook(tmp_path / "new").close()
    assert [path.name for path in tmp_path.iterdir()] == ["new"]
