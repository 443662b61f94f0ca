"""Real `ejd` commands that are killed, run at once, or run out of disk."""

import random
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from ejd.logbook import Logbook
from tests.support.bench import journal_files
from tests.support.command import EJD, ejd, exported, json_lines, running
from tests.support.pico_files import records_in
from tests.support.unix_pico import UnixPico

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

JOURNAL = journal_files(4000)
FACES = [made.face for made in records_in(JOURNAL)]


@pytest.fixture
def pico(tmp_path):
    with UnixPico(tmp_path, {f"/ejd_data/{path}": data for path, data in JOURNAL.items()}) as pico:
        yield pico.switch_on()


def everything_is_fetched(pico):
    [report] = json_lines(ejd("fairness", "--port", pico.port, "--json").stdout)
    assert report["counts"] == [FACES.count(face) for face in range(1, 7)]
    assert [(roll["number"], roll["face"]) for roll in exported()] == list(enumerate(FACES, 1))


@pytest.mark.micropython
def test_loggers_killed_in_mid_fetch_leave_every_roll_that_they_printed(pico):
    chance, printed = random.Random(1), []
    for _ in range(4):
        with running("log", "--port", pico.port, "--json") as log:
            printed += json_lines("".join(log.stdout.readline() for _ in range(chance.randint(1, 60))))
    with Logbook() as logbook:
        kept = {roll.number: roll.face for roll in logbook.rolls()}
    assert len({roll["number"] for roll in printed}) == len(printed) > 4
    assert all(kept[roll["number"]] == roll["face"] for roll in printed)
    everything_is_fetched(pico)


@pytest.mark.micropython
def test_a_command_that_cannot_share_is_refused_and_fairness_reads_what_the_logger_has_stored(pico):
    with running("log", "--port", pico.port, "--count", len(FACES) + 1, "--json") as first:
        printed = first.stdout.readline()
        second = ejd("flash", "--port", pico.port)
        assert (second.returncode, f"`ejd log` (process {first.pid})" in second.stderr) == (1, True)
        assert json_lines(ejd("fairness", "--json", "--no-fetch").stdout)[0]["rolls"] > 0
        printed += "".join(first.stdout.readline() for _ in FACES[1:])
    assert [roll["face"] for roll in json_lines(printed)] == FACES


def test_two_loggers_of_two_devices_share_a_new_logbook():
    with ExitStack() as stack:
        both = [stack.enter_context(running("roll", "--virtual", "--count", 150, "--json")) for _ in range(2)]
        printed = [roll for process in both for roll in json_lines(process.stdout.read())]
        assert [process.wait() for process in both] == [0, 0]
    assert len(printed) == 300
    assert sorted(map(str, exported())) == sorted(map(str, printed))


@pytest.mark.micropython
def test_a_disk_that_fills_in_mid_fetch_stops_the_logger_with_its_cause(pico):
    limited = ["sh", "-c", 'ulimit -f 300; exec "$@"', "sh", *EJD, "log", "--port", pico.port, "--json"]
    result = subprocess.run(limited, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert result.returncode == 1
    assert "stay on the device" in result.stderr
    assert "Traceback" not in result.stderr
    assert exported() == json_lines(result.stdout)
    everything_is_fetched(pico)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's /dev/full")
@pytest.mark.parametrize(
    "command", [["export"], ["fairness", "--no-fetch"], ["roll", "--virtual", "--count", "2"]]
)
def test_results_that_a_full_disk_will_not_take_get_a_message(command):
    ejd("roll", "--virtual", "--count", 2)
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*EJD, *command], stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 1
    assert "No space left" in result.stderr
    assert "Traceback" not in result.stderr
    assert "Exception ignored" not in result.stderr
