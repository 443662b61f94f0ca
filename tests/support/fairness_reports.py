"""Fills a logbook with rolls, and runs `ejd fairness` on it."""

import json

from click.testing import CliRunner

from ejd.charts.questions import attack
from ejd.charts.store import load_chart
from ejd.cli import cli
from ejd.core.roll import Roll


class Diary:
    """Fills a logbook. `at` is when the next rolls reach it."""

    def __init__(self, logbook):
        self.logbook = logbook
        self.at = "2026-05-01T19:00:00.000+09:00"
        self.number = 0

    def add(self, faces, side="left", device="e661", kind="pico", live=True, boot=1, question=None):
        with self.logbook.transaction():
            for face in faces:
                self.number += 1
                roll = Roll(device, "j1", self.number, face, side, boot, 0, face - 1, "absent")
                stored = self.logbook.add_roll(roll, kind, live)
                if question:
                    self.logbook.append("verdict", question.read(face), roll=stored.id)
        return stored


def run(*arguments, **options):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False, **options)


def reports(*arguments):
    result = run("fairness", "--json", *arguments)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def words(*arguments):
    return " ".join(run("fairness", *arguments).stdout.split())


def example():
    return attack(load_chart("dan-no-ura"), "heike", "yoshitsune")


def mixed(diary):
    diary.add([1] * 2, device="virtual", kind="virtual")
    diary.add([2] * 3, side="host")
    diary.add([3] * 4, question=example())
    diary.add([4] * 5, device="e662", side="either", live=False)
    diary.add([5] * 6, side="right")
    diary.add([6] * 7, device="virtual", kind="virtual", side="host")
