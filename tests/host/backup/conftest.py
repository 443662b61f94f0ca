import io
import json
import shutil
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner

from ejd.backup.archive import unpacked
from ejd.backup.importing import import_archive
from ejd.backup.writing import write_backup, write_game
from ejd.charts.questions import attack
from ejd.charts.store import load_chart
from ejd.cli import cli
from ejd.core.roll import Roll
from ejd.logbook import Logbook
from ejd.logbook.export import write_jsonl

RELEASED = Path(__file__).parents[2] / "fixtures" / "release-0.1"


class Laptop:
    """A data folder of its own."""

    def __init__(self, home):
        self.home = home
        self.logbook = Logbook(home / "logbook.sqlite")
        self.logbook.query("PRAGMA synchronous = OFF")

    def roll(self, number, face=1, journal="j1", live=True):
        return self.logbook.add_roll(
            Roll("e661", journal, number, face, "left", 1, 0, face - 1, "absent"), "pico", live
        )

    def judge(self, roll, *damaged):
        verdict = attack(load_chart("practice"), "spearmen", "sailors", damaged).read(roll.face)
        self.logbook.append("verdict", verdict, roll=roll.id)

    def put(self, name, text):
        (self.home / name).parent.mkdir(exist_ok=True)
        (self.home / name).write_text(text, "utf-8")

    def backup(self, game=None):
        path = self.home.with_suffix(".ejd")
        with path.open("wb") as file:
            if game is None:
                write_backup(self.logbook, self.home, file)
            else:
                write_game(self.logbook, self.home, game, file)
        return path

    def take(self, path):
        with unpacked(path) as parcel:
            return import_archive(parcel, self.logbook, self.home)

    def exported(self):
        text = io.StringIO()
        write_jsonl(self.logbook, text)
        return [json.loads(line) for line in text.getvalue().splitlines()]

    def files(self):
        paths = (path for path in self.home.rglob("*") if path.is_file())
        return {path.relative_to(self.home).as_posix(): path.read_bytes() for path in paths}

    def run(self, *arguments, keys=None):
        return CliRunner().invoke(
            cli, list(map(str, arguments)), keys, {"EJD_HOME": str(self.home)}, catch_exceptions=False
        )


@pytest.fixture
def clock(monkeypatch):
    """Each thing is stored a second after the one before."""
    seconds = count()

    def timestamp():
        minutes, second = divmod(next(seconds), 60)
        return f"2026-05-01T{minutes // 60:02}:{minutes % 60:02}:{second:02}.000+09:00"

    monkeypatch.setattr("ejd.logbook.book.timestamp", timestamp)


@pytest.fixture
def laptop(tmp_path):
    made = []

    def make(released=False):
        home = tmp_path / f"laptop-{len(made)}"
        if released:
            (home / "charts").mkdir(parents=True)
            shutil.copy(RELEASED / "logbook.sqlite", home)
            shutil.copy(RELEASED / "river.toml", home / "charts")
        made.append(Laptop(home))
        return made[-1]

    yield make
    for each in made:
        each.logbook.close()
