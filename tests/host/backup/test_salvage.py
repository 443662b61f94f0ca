"""A damaged logbook gives up every record that can be read, and names the others."""

import sqlite3
import zlib
from contextlib import closing

import pytest

from ejd.app import router
from ejd.logbook import Logbook
from tests.support.stepped import Stepped

ROLLS = 400


@pytest.fixture
def owner(laptop):
    owner = laptop()
    with owner.logbook.transaction():
        for number in range(1, ROLLS + 1):
            roll = owner.roll(number, face=number % 6 + 1)
            if number % 100 == 0:
                owner.judge(roll)
    return owner


def change_bytes(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new, 1))


def change_rows(path, statement):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"DROP TRIGGER rolls_no_update; DROP TRIGGER entries_no_update; {statement}")


def rescue(laptop, owner, way):
    """A new laptop with what could be saved, and what the command said."""
    new, before = laptop(), owner.logbook.path.read_bytes()
    if way == "import":
        result = new.run("import", owner.logbook.path)
    else:
        result = owner.run("backup", "-o", new.home / "saved.ejd")
        assert not new.take(new.home / "saved.ejd").conflicts()
    assert (result.exit_code, owner.logbook.path.read_bytes()) == (0, before)
    return new, result.output


@pytest.mark.parametrize("way", ["backup", "import"])
@pytest.mark.parametrize("side", [b"meft", b"\xffeft"])
def test_one_damaged_roll_costs_only_that_roll(laptop, owner, way, side):
    sound = owner.exported()
    change_bytes(owner.logbook.path, b"\x05left", b"\x05" + side)
    new, said = rescue(laptop, owner, way)
    [lost] = [roll for roll in sound if roll not in new.exported()]
    assert f"Left out as damaged: roll {lost['number']} of journal j1 on e661." in said


@pytest.mark.parametrize("way", ["backup", "import"])
def test_a_lost_page_costs_only_its_rolls(laptop, owner, way):
    data = bytearray(owner.logbook.path.read_bytes())
    pages = [start for start in range(0, len(data), 4096) if b"absent" in data[start : start + 4096]]
    start = pages[len(pages) // 2]
    on_that_page = data[start : start + 4096].count(b"absent")
    data[start : start + 4096] = bytes(4096)
    owner.logbook.path.write_bytes(data)
    new, said = rescue(laptop, owner, way)
    lost = sorted(set(range(1, ROLLS + 1)) - {roll["number"] for roll in new.exported()})
    assert len(lost) == on_that_page
    assert f"row {lost[0]}-{lost[-1]} of the table rolls" in said


def test_a_logbook_that_is_cut_short_can_be_backed_up(laptop, owner):
    owner.logbook.path.write_bytes(owner.logbook.path.read_bytes()[:-20_000])
    assert "`ejd backup --db" in laptop().run("import", owner.logbook.path).stderr
    new, said = rescue(laptop, owner, "backup")
    assert ROLLS / 2 < len(new.exported()) < ROLLS
    assert "Left out as unreadable" in said


def test_a_damaged_verdict_leaves_its_roll(laptop, owner):
    change_rows(owner.logbook.path, "UPDATE entries SET crc = 1 WHERE roll = 200")
    new, said = rescue(laptop, owner, "import")
    assert [roll["number"] for roll in new.exported() if "chart" in roll] == [100, 300, 400]
    assert (len(new.exported()), "a verdict or note on roll 200 " in said) == (ROLLS, True)


def test_a_game_ends_before_its_damaged_step(laptop):
    owner = laptop(released=True)
    game = owner.logbook.entries("game")[0].id
    steps = owner.logbook.game_entries(game)
    change_rows(owner.logbook.path, f"UPDATE entries SET crc = {zlib.crc32(b'')} WHERE id = {steps[1].id}")
    new, said = rescue(laptop, owner, "backup")
    assert "game 1 from its step 2 on" in said
    assert [step.body for step in new.logbook.game_entries(new.logbook.entries("game")[0].id)] == [
        steps[0].body
    ]
    assert new.run("game", "report", "1").exit_code == 0


def test_the_advice_keeps_the_play_since_the_last_backup(laptop, owner):
    backup = owner.backup()
    owner.roll(ROLLS + 1)
    sound = owner.exported()
    change_rows(owner.logbook.path, "UPDATE entries SET crc = 1 WHERE roll = 200")
    assert "and then import the damaged file" in owner.run("export").stderr
    new = laptop()
    new.take(backup)
    new.take(owner.logbook.path)
    assert new.exported() == sound


def test_the_page_saves_the_rest_and_names_the_loss(laptop):
    app = Stepped()
    try:
        for face in (1, 2, 3):
            app.enter(face)
        with Logbook() as logbook, logbook.temporarily_dropped("rolls_no_update"):
            logbook.query("UPDATE rolls SET side = 'meft' WHERE face = 2")
        saved = router.answer(app.app, "GET", "/api/records/backup", b"").body.content
        assert laptop().take(saved).counts()["rolls"] == 2
        assert "Left out as damaged: roll 2 " in app.ask("/api/records")["last_backup"][1][0]
        assert "saved with warnings" in app.told[-1][0]
    finally:
        app.close()
