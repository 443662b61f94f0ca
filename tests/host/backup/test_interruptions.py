"""Imports and backups that overlap, or are killed."""

import os
import subprocess
import sys

import pytest

from ejd.backup import importing
from ejd.core.safe_write import save_whole, writing_whole
from ejd.core.scratch import scratch_folder
from tests.support.command import EJD

KILLED_WHILE_CHECKING = """
import os
from ejd.cli import main
from ejd.logbook import validation

validation._check_schema = lambda connection: os._exit(9)
main()
"""


def test_two_imports_at_once_bring_a_chart_once(laptop, monkeypatch):
    ours, path = laptop(), laptop(released=True).backup()
    with monkeypatch.context() as patch:  # Both commit before either has moved its files.
        patch.setattr(importing, "finish_staged", lambda home: None)
        ours.take(path)
        ours.take(path)
    importing.finish_staged(ours.home)
    assert [chart.name for chart in ours.home.rglob("*.toml")] == ["river.toml"]


@pytest.mark.parametrize("command", ["backup", "import"])
def test_the_next_run_removes_what_a_killed_one_left(laptop, tmp_path, command):
    owner, temporary = laptop(released=True), tmp_path / "temporary"
    temporary.mkdir()
    arguments = ["import", owner.backup()] if command == "import" else ["backup", "-o", temporary / "a.ejd"]
    env = os.environ | {"EJD_HOME": str(owner.home), "TMPDIR": str(temporary)}
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_CHECKING, *arguments], env=env).returncode == 9
    assert list(temporary.rglob("logbook.sqlite"))
    subprocess.run([*EJD, *arguments], env=env, check=True, capture_output=True)
    assert [path.name for path in temporary.iterdir()] == (["a.ejd"] if command == "backup" else [])


def test_the_files_of_a_living_process_are_left_alone(laptop, tmp_path):
    env = os.environ | {"EJD_HOME": str(laptop().home)}
    with scratch_folder() as folder, writing_whole(tmp_path / "slow") as file:
        subprocess.run([*EJD, "backup", "-o", tmp_path / "a.ejd"], env=env, check=True, capture_output=True)
        save_whole(tmp_path / "quick", b"")
        file.write(b"whole")
        assert folder.is_dir()
    assert (tmp_path / "slow").read_bytes() == b"whole"


def test_an_import_that_died_before_its_note_is_cleared_away(laptop):
    ours = laptop()
    (waiting := ours.home / "arriving" / "0123").mkdir(parents=True)
    os.utime(waiting, (0, 0))
    ours.run("chart", "list")
    assert not waiting.parent.exists()
