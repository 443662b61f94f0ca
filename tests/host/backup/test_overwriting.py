"""No command's output replaces records, or another kind of our files, unasked."""

import shutil
from pathlib import Path

import pytest

from ejd.logbook import Logbook

FIXTURES = Path(__file__).parents[2] / "fixtures"
WRITERS = {
    "backup": ["backup", "-o"],
    "game": ["backup", "--game", "1", "-o"],
    "export": ["export", "-o"],
    "card": ["chart", "card", "practice", "-o"],
    "plot": ["fairness", "--no-fetch", "--plot"],
}


@pytest.fixture
def owner(laptop):
    return laptop(released=True)


def assert_refused(laptop, command, path, cause):
    before = path.read_bytes()
    result = laptop.run(*command, path, keys="y\n")  # A piped yes is no yes.
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert cause in result.stderr
    assert "--force" in result.stderr


@pytest.mark.parametrize(
    ("kind", "name"), [("backup", "a.ejd"), ("game", "a.ejd"), ("export", "a.csv"), ("export", "a.jsonl")]
)
def test_records_that_this_logbook_lacks_are_replaced_only_by_force(laptop, owner, tmp_path, kind, name):
    path, other = tmp_path / name, laptop()
    other.logbook.append("game", owner.logbook.entries("game")[0].body)
    assert owner.run(*WRITERS[kind], path).exit_code == 0
    before = path.read_bytes()
    assert_refused(other, WRITERS[kind], path, "holds records that this logbook lacks")
    assert other.run(*WRITERS[kind], path, "--force").exit_code == 0
    assert path.read_bytes() != before


@pytest.mark.parametrize(
    ("old", "suffix"),
    [(kind, ".svg") for kind in WRITERS] + [("card", ".pdf"), ("plot", ".pdf")],
)
def test_a_file_is_renewed_by_its_own_command_and_by_no_other(owner, tmp_path, old, suffix):
    path = tmp_path / f"file{suffix}"
    assert [owner.run(*WRITERS[old], path).exit_code for _ in range(2)] == [0, 0]
    for new in WRITERS.keys() - {old}:
        assert_refused(owner, WRITERS[new], path, ", not a")
    assert_refused(owner, ["image", "--board", "pico", "-o"], path, "not a firmware image")


@pytest.mark.parametrize("name", ["logbook.sqlite", "river.toml"])
def test_another_logbook_and_a_chart_are_protected(owner, tmp_path, name):
    path = Path(shutil.copy(FIXTURES / "release-0.1" / name, tmp_path))
    for command in (WRITERS["backup"], WRITERS["export"], ["image", "--board", "pico", "-o"]):
        assert_refused(owner, command, path, ", not a")


def test_not_even_force_replaces_the_logbook_in_use(owner, tmp_path):
    Logbook(tmp_path / "other").close()
    for command in (["image", "--board", "pico"], ["backup", "--db", tmp_path / "other"], ["export"]):
        assert "logbook itself" in owner.run(*command, "--force", "-o", owner.logbook.path).stderr
    assert len(owner.exported()) == 7


def test_a_logbook_renews_its_backup_after_more_play_and_an_edited_chart(owner):
    path = owner.backup()
    owner.judge(owner.roll(1))
    owner.put("charts/river.toml", (owner.home / "charts/river.toml").read_text("utf-8") + "\n# edited")
    assert "8 rolls" in owner.run("backup", "-o", path).stdout


def test_a_laptop_that_imported_a_backup_may_renew_it(laptop, owner):
    path, new = owner.backup(), laptop()
    new.take(path)
    assert new.run("backup", "-o", path).exit_code == 0


def test_a_backup_of_charts_alone_is_protected(laptop):
    old, new = laptop(), laptop()
    old.put("charts/panel.toml", "# my panel")
    assert_refused(new, WRITERS["backup"], old.backup(), "lacks: 1 chart")
    new.put("charts/panel.toml", "# another panel")
    assert_refused(new, WRITERS["backup"], old.backup(), "lacks: 1 chart")


def test_a_file_of_ours_that_cannot_be_checked_is_protected(owner, tmp_path):
    path = owner.backup()
    sound = path.read_bytes()
    for damaged in (sound[:-50], bytes(50) + sound[50:]):
        path.write_bytes(damaged)
        assert_refused(owner, WRITERS["backup"], path, "cannot be read in full")
    resaved = tmp_path / "rolls.csv"
    exported = owner.run("export").stdout
    for text in (exported.replace(",", ";"), f"Club night\n{exported}", exported.upper()):
        resaved.write_text(text, "utf-8")
        assert_refused(owner, WRITERS["export"], resaved, "cannot be read in full")


@pytest.mark.parametrize(("keys", "replaced"), [("y\n", True), ("\n", False), ("", False)])
def test_a_terminal_is_asked(laptop, owner, monkeypatch, keys, replaced):
    monkeypatch.setattr("ejd.cli.output._has_terminal", lambda: True)
    path = owner.backup()
    before = path.read_bytes()
    result = laptop().run("backup", "-o", path, keys=keys)
    assert "lacks: 7 rolls" in result.stderr
    assert (result.exit_code == 0, path.read_bytes() != before) == (replaced, replaced)
